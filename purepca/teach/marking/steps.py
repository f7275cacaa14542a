"""The one table of steps: what each is worked from, and how it is handed in.

To add a step, write its formula and give it an entry here. If a later step is worked from it,
it also needs a field on the `Sheet`.
"""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from typing import Any, NamedTuple

from ..lesson.question import Question
from . import answers, forms
from . import formulas as f
from .answers import Answer
from .layout import Clues, Form
from .sheet import StepFunction


class Noted(Enum):
    """Where a student notes a step, and so may round it."""

    NOWHERE = "it is given, or only passes on what other steps hold"
    ON_THE_SHEET = "it is a result, which is written down and worked on from"
    ASIDE = "it is a sum on the way, which many keep in the calculator"
    ONLY_BY_HAND = "it is such a sum, and a calculator that finds eigenvectors never shows it"


class Task(NamedTuple):
    """How a step is handed in. In a shape, {n} and {p} stand for the size of the table."""

    title: str
    shape: str
    forms: Callable[[Answer, Clues], Iterable[Form]] = forms.whole
    read: Callable[[Any, StepFunction], Answer] = answers.read_numbers
    needs_samples: bool = False
    shape_for_point: str = ""  # if, with a new point, the step is asked of that


class Step(NamedTuple):
    needs: Sequence[StepFunction] = ()
    noted: Noted = Noted.NOWHERE
    task: Task | None = None


STEPS: dict[StepFunction, Step] = {  # each comes after those that it needs
    f.data: Step(),
    f.divisor: Step(),
    f.mean: Step(
        [],
        Noted.ON_THE_SHEET,
        Task("Mean", "{p} numbers, one for each variable", needs_samples=True),
    ),
    f.centered: Step(
        [f.data, f.mean],
        Noted.ON_THE_SHEET,
        Task(
            "Centered data",
            "{n} rows of {p}, one for each sample",
            forms.centered,
            needs_samples=True,
        ),
    ),
    f.scale: Step([f.centered, f.divisor], Noted.ASIDE),
    f.Z: Step([f.centered, f.scale], Noted.ASIDE),
    f.covariance: Step(
        [f.Z, f.scale, f.divisor],
        Noted.ON_THE_SHEET,
        Task("Covariance matrix", "{p} rows of {p}"),
    ),
    f.polynomial: Step(
        [f.covariance],
        Noted.ONLY_BY_HAND,
        Task(
            "Characteristic polynomial",
            "a coefficient for each power of λ, from {p} down to 0",
            forms.polynomial,
            answers.read_polynomial,
        ),
    ),
    f.eigenvalues: Step(
        [f.covariance, f.polynomial],
        Noted.ON_THE_SHEET,
        Task("Eigenvalues", "at most {p} numbers", forms.eigenvalues, answers.read_eigenvalues),
    ),
    f.eigenvectors: Step(
        [f.covariance, f.eigenvalues],
        Noted.ONLY_BY_HAND,
        Task("Eigenvectors", "at most {p} vectors of {p} numbers", forms.eigenvectors),
    ),
    f.lengths: Step([f.eigenvectors], Noted.ONLY_BY_HAND),
    f.components: Step([f.eigenvectors, f.lengths], Noted.ON_THE_SHEET),
    f.variances: Step([f.eigenvalues]),
    f.total: Step([f.covariance, f.eigenvalues]),
    f.shares: Step([f.variances, f.total], Noted.ASIDE),
    f.share: Step(
        [f.shares],
        task=Task(
            "Share of the variance",
            "one number, or one for each component",
            forms.share,
            answers.read_shares,
        ),
    ),
    f.rank: Step(task=Task("Rank, or the fewest components that lose nothing", "one number")),
    f.spreads: Step([f.variances], Noted.ASIDE),
    f.correlations: Step(
        [f.covariance, f.components, f.spreads],
        task=Task(
            "Correlations with the columns", "{p} numbers for each component", forms.correlations
        ),
    ),
    f.other_axes: Step([], Noted.ON_THE_SHEET),
    f.scores: Step(
        [f.Z, f.components, f.other_axes],
        Noted.ON_THE_SHEET,
        Task(
            "Scores",
            "{n} numbers on each component that is kept, one for each sample",
            forms.scores,
            needs_samples=True,
            shape_for_point="a number for the point x on each component that is kept",
        ),
    ),
    f.whitened: Step([f.scores, f.spreads]),
    f.origin: Step([f.mean]),
    f.reconstruction: Step(
        [f.scale, f.components, f.other_axes, f.scores, f.origin],
        Noted.ON_THE_SHEET,
        Task(
            "Reconstruction",
            "{n} rows of {p}, one for each sample",
            forms.reconstruction,
            needs_samples=True,
            shape_for_point="{p} numbers, for the point x",
        ),
    ),
    f.squared_errors: Step([f.data, f.scale, f.reconstruction]),
    f.left_out: Step([f.divisor, f.variances]),
    f.error: Step(
        [f.divisor, f.squared_errors],
        task=Task("Squared error of the reconstruction", "one number", forms.error),
    ),
}

# The steps that can be handed in, in order, and the same by the names that users give them.
TASKS = {step: entry.task for step, entry in STEPS.items() if entry.task}
NAMED = {answers.name_of(step): step for step in TASKS}


def can_answer(step: StepFunction, question: Question) -> bool:
    """A covariance matrix comes with no samples, unless a point is given."""
    task = TASKS[step]
    if question.point and task.shape_for_point:
        return True
    return not (task.needs_samples and question.from_covariance)


def shape_of(step: StepFunction, question: Question) -> str:
    task = TASKS[step]
    shape = task.shape_for_point if question.point and task.shape_for_point else task.shape
    return shape.format(n=len(question.given), p=len(question.given[0]))
