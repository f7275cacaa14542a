"""`check_steps`, which marks a PCA one function at a time, and stops at the first fault."""

import reprlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import inf
from typing import Any, NamedTuple

from ...linalg.matrix import Matrix
from ...linalg.vector import Vector
from ...render.document import Block, Equation, Grid, Heading, Prose, Tabular
from .attempt import Attempt, Function, Parts, Step, attempt
from .eigen_steps import EIGENPAIRS, FIRST_COMPONENT
from .results import NEARLY_RIGHT, TOLERANCE, Convert, as_table, entries
from .review import Review, advice, exception, for_arrays, grid, how_near, shown, written
from .slips import CHANGES_INPUT, RAISES, Slip
from .table_steps import CENTER, COVARIANCE, DEFLATE, MEAN, PROJECT, RECONSTRUCT

STEPS = {
    step.name: step
    for step in [
        MEAN,
        CENTER,
        COVARIANCE,
        FIRST_COMPONENT,
        DEFLATE,
        EIGENPAIRS,
        PROJECT,
        RECONSTRUCT,
    ]
}


class Mark(NamedTuple):
    """What is found in one step."""

    verdict: str
    slips: Sequence[str] = ()
    blocks: Sequence[Block] = ()  # what to tell the learner; nothing, if the step is right


class LabReview(Review):
    """Whether the functions are `correct`, the first `step` that is not, and its `slips`."""

    def __init__(self, functions: Mapping[str, Function], convert: Convert) -> None:
        self.functions, self.convert = functions, convert
        self.step: str | None = None
        marks = dict.fromkeys(functions, Mark("not tried yet"))
        for name, function in functions.items():
            marks[name] = marked(STEPS[name], function, convert)
            if marks[name].blocks:
                self.step = name
                break

        rows = [[name, mark.verdict] for name, mark in marks.items()]
        overview = Tabular(["Step", "Verdict"], rows, "ll")
        if self.step is None:
            super().__init__(True, [], [Heading("Every step is right", 1), overview])
        else:
            mark = marks[self.step]
            title = Heading(f"{self.step} is {mark.verdict}", 1)
            super().__init__(False, mark.slips, [title, overview, *mark.blocks])

    def demonstration(self) -> Review:
        """The learner's own functions at work, on the five points and on handwritten digits."""
        from .demonstration import demonstration

        if not self.correct or len(self.functions) < len(STEPS):
            raise ValueError(f"a demonstration needs all {len(STEPS)} steps, and each one right")
        return demonstration(self.functions, self.convert)


def check_steps(
    lab: Mapping[str, Any] | None = None,
    /,
    *,
    convert: Convert | None = None,
    **functions: Function,
) -> LabReview:
    """Try each function on small examples, in the order of a PCA, up to the first that is wrong.

    Give any of the steps by name. Or give `vars(lab)`, the names of a whole file, and then every
    step is required. Vectors and tables go through `convert`, which by default is the file's own,
    or else `list`.

    >>> review = check_steps(mean=lambda X: [sum(row) / len(row) for row in X])
    >>> review.correct, review.step, review.slips
    (False, 'mean', ('transposed',))
    """
    if lab is not None:
        if not isinstance(lab, Mapping):
            raise TypeError(f"give each step by name, as in check_steps(mean=mean), got {lab!r}")
        functions = {name: lab.get(name, unwritten) for name in STEPS} | functions
        convert = convert or lab.get("convert")
    convert = convert or list

    if not functions or not functions.keys() <= STEPS.keys():
        raise TypeError(f"the steps are {', '.join(STEPS)}; got {', '.join(functions) or 'none'}")
    for name, given in {**functions, "convert": convert}.items():
        if not callable(given):
            raise TypeError(f"{name} must be a function, got {reprlib.repr(given)}")
    return LabReview({name: functions[name] for name in STEPS if name in functions}, convert)


def unwritten(*_: object) -> None:
    raise NotImplementedError


def marked(step: Step, function: Function, convert: Convert) -> Mark:
    choice, failures = failures_of(step, function, convert)
    if not failures:
        return Mark(f"right, {choice}" if choice else "right")

    far = [each for each in failures if each.gap > NEARLY_RIGHT]
    if not far:
        blocks = [*how_near(failures[0].gap), *evidence(step, failures[0])]
        return Mark("nearly right", [], blocks)

    first = far[0]
    if isinstance(first.error, NotImplementedError):
        return Mark("not written yet", [], list(task(step, first)))
    if first.error:
        blocks = [*exception(first.error), Prose(mend_for(first.error, step), "To mend it")]
        if convert is list:
            blocks.extend(for_arrays(first.error))
        return Mark("wrong", [RAISES], [*blocks, *evidence(step, first)])
    if slip := slip_in(step, far):
        slips = [slip.name] if slip.name else []
        return Mark("wrong", slips, [*advice(slip), *evidence(step, first)])
    blocks = [*how_near(first.gap), Prose(step.hint, "To mend it"), *evidence(step, first)]
    return Mark("wrong", [], blocks)


def failures_of(step: Step, function: Function, convert: Convert) -> tuple[str, list[Attempt]]:
    """The right formula that the function comes closest to, and its attempts that miss it."""
    attempts = [attempt(function, arguments, convert) for arguments in step.examples]
    failures = {}
    for choice, formula in step.formulas.items():
        judged = [replace(each, right=formula(*each.arguments)) for each in attempts]
        failures[choice] = [each for each in judged if each.gap > TOLERANCE]
    choice = min(failures, key=lambda choice: badness(failures[choice]))
    return choice, failures[choice]


def badness(failures: Sequence[Attempt]) -> float:
    """Each failure counts 1, and one that is nearly right counts only its gap."""
    return sum(each.gap if each.gap <= NEARLY_RIGHT else 1 for each in failures)


def slip_in(step: Step, failures: Sequence[Attempt]) -> Slip | None:
    """What is wrong with the first failure. A mistake must explain the others too, or be chance."""
    first = failures[0]
    should_return = f"{step.signature} should return {step.returns}."
    if first.changed:
        return CHANGES_INPUT
    if first.returned is None:
        return Slip("", "left out the return, since your function gave None", should_return)
    if not first.came:
        return Slip("", "returned something else than the step asks for", should_return)
    if not first.has_numbers:
        did = "divided by 0, let the numbers grow without bound, or taken the root of a negative"
        return Slip("", did, step.on_error)

    results = [each for each in failures if not each.error]
    for mistake in step.mistakes:
        if all(each.has_numbers and mistake.shows_in(each) for each in results):
            return mistake.slip
    if first.gap == inf:
        return wrong_shape(first, should_return)
    return None


def wrong_shape(failure: Attempt, should_return: str) -> Slip:
    came, right = (sum(len(entries(A)) for A in each) for each in (failure.came, failure.right))
    if came < right:
        did = "stopped early, since there are too few numbers"
        causes = (
            "See that the return comes after the loop, and that each loop covers the whole input. "
            "A zip is empty after one loop over it, so write list(zip(...)) to use it twice."
        )
    elif came == right:
        did = "arranged the numbers in another shape"
        causes = "Make a list for each row, and add it to the table with append, and not with +=."
    else:
        did = "joined or repeated numbers, since there are too many"
        causes = (
            "On lists, + joins and * repeats, so work entry by entry. In NumPy, * goes entry by "
            "entry, and the matrix product is @."
        )
    return Slip("", did, f"{should_return} {causes}")


def mend_for(error: BaseException, step: Step) -> str:
    if isinstance(error, UnboundLocalError):
        return (
            "Give a variable its value before you use it, and give it another name than a function "
            "that you call: write m = mean(X), and not mean = mean(X)."
        )
    if isinstance(error, NameError):
        return "See that the name is spelled right. Import a module at the top of the file."
    return step.on_error


def task(step: Step, example: Attempt) -> Iterator[Block]:
    yield Heading("Your next task")
    yield Prose(f"Write {step.signature}. It should return {step.returns}. For example, take")
    yield arguments_of(step, example)
    yield from parts("It should give", example.right)


def evidence(step: Step, failure: Attempt) -> Iterator[Block]:
    yield Prose(f"The smallest input that shows it, for {step.signature}:")
    yield arguments_of(step, failure)
    if failure.changed:
        if afterwards := as_table(failure.changed[0]):
            yield from shown("What had become of it afterwards", afterwards)
        return
    if failure.came:
        yield from parts("What came", failure.came)
    elif not failure.error:
        yield Prose(f"What came: {reprlib.repr(failure.returned)}")
    yield from parts("What should have come", failure.right)


def arguments_of(step: Step, example: Attempt) -> Block:
    named = zip(step.parameters.values(), example.arguments)
    return Equation([(f"{letter} = ", number_or_grid(value), "  ") for letter, value in named])


def parts(caption: str, result: Parts) -> Iterator[Block]:
    """One table, or eigenvalues and eigenvectors side by side."""
    yield Prose(f"{caption}:")
    yield Equation([(number_or_grid(A), "  ") for A in result])


def number_or_grid(value: Matrix[float] | Vector[float] | float) -> str | Grid:
    if isinstance(value, Vector):
        return grid(Matrix([value]))
    if isinstance(value, Matrix):
        return written(value[0, 0]) if value.shape == (1, 1) else grid(value)
    return written(value)
