"""A sheet of practice problems, its key, and compact solutions."""

from collections.abc import Callable, Iterable, Sequence
from random import randrange
from typing import NamedTuple

from ...render.document import Block, Command, Equation, Formula, Heading, NewPage, Prose
from ...render.page import Page
from ...render.text import broken
from ..lesson.derivation import Derivation
from ..lesson.explain import Part
from ..lesson.notation import Why, equals, matrix, polynomial, stated, vector
from ..lesson.question import Question
from ..lesson.to_components import eigenvectors_in_brief
from ..lesson.to_covariance import covariance, means
from ..lesson.to_eigenvalues import NAME, characteristic, roots
from ..lesson.to_scores import fewest, first_score, first_share, new_point
from .problems import Problem, problems


def practice(
    count: int = 3,
    features: int = 2,
    seed: int | None = None,
    kind: str | None = None,
    answers: bool = False,
) -> Practice:
    """A sheet of problems to solve by hand. Its `seed` repeats it, and `answers` adds the key.

    >>> "Key to problem 2" in practice(2, seed=7, answers=True).text()
    True
    """
    seed = randrange(1_000_000) if seed is None else seed
    return Practice(seed, count, features, answers, kind or "")


class Practice(Page):
    """A sheet of problems, as `purepca practice` prints it."""

    def __init__(self, seed: int, count: int, features: int, answers: bool, kind: str = "") -> None:
        self.problems, self.has_answers = problems(seed, count, features, kind), answers
        self.seed = seed
        self.command = f"purepca practice --seed {seed} --count {count} --features {features}"
        self.command += f" --kind {kind}" if kind else ""

    def _blocks(self) -> Sequence[Block]:
        blocks = sheet(self.problems)
        return blocks + answers(self.problems, self.command) if self.has_answers else blocks


class Task(NamedTuple):
    asks: str
    steps: Sequence[str]  # as `check` names them
    working: list[Part]


def named(name: str, pieces: Sequence[Formula]) -> list[Formula]:
    """One result among several on a line."""
    first, *rest = [*pieces[:-1], (*pieces[-1], "  ")]
    return [(f"{name} ", *first), *rest]


def scores(d: Derivation) -> list[Formula]:
    if d.new:
        return named("y", equals(d.new.scores[0][0]))
    return named("Yᵀ", vector(d.scores.columns[0], most=d.n))


def as_in_the_key(step: str) -> Part:
    """The key has a column for each sample, which takes less room than the lesson's rows."""
    return lambda d: iter([Equation(KEY[step](d))])


KEY: dict[str, Callable[[Derivation], list[Formula]]] = {
    "mean": lambda d: named("m", vector(d.mean)),
    "centered": lambda d: named("Zᵀ", matrix(d.Z.T, most=d.n)),
    "covariance": lambda d: named("C", matrix(d.covariance)),
    "polynomial": lambda d: [(NAME,), *stated(*polynomial(d.determinant))],
    "eigenvalues": lambda d: named("λ", vector(d.eigenvalues)),
    "eigenvectors": lambda d: named("P", matrix(d.components)),
    "share": lambda d: named("λ₁/T", equals(d.shares[0])),
    "rank": lambda d: [(f"k = {d.rank}",)],
    "scores": scores,
    "reconstruction": lambda d: named("x′", vector((d.new or d).reconstruction[0])),
}
TERMS = {  # that a step's working brings in
    "share": " T is the total variance, the sum of the eigenvalues.",
    "centered": " Z is X less its means m.",
    "reconstruction": " W is the first unit eigenvector u₁, as a row.",
}
FROM_DATA = [
    Task("Center the data.", ["mean", "centered"], [means, as_in_the_key("centered")]),
    Task("Find the covariance matrix, dividing by n − 1.", ["covariance"], [covariance]),
    Task(
        "Find its eigenvalues, which are rational, and its unit eigenvectors.",
        ["eigenvalues", "eigenvectors"],
        [characteristic, roots, eigenvectors_in_brief],
    ),
]
FROM_COVARIANCE = [
    Task("Find the characteristic polynomial.", ["polynomial"], [characteristic]),
    Task("Find the eigenvalues, which are whole.", ["eigenvalues"], [roots]),
    Task("Find the unit eigenvectors.", ["eigenvectors"], [eigenvectors_in_brief]),
]
SHARE = Task("Give the first component's share of the variance.", ["share"], [first_share])
FEWEST = Task(
    "Give the first component's share, and the fewest components k that lose nothing.",
    ["share", "rank"],
    [first_share, fewest],
)
SCORES = Task(
    "Find the scores on the first component.", ["scores"], [first_score, as_in_the_key("scores")]
)
POINT = Task(
    "Find the score of x on the first component, and reconstruct x from that score.",
    ["scores", "reconstruction"],
    [new_point],
)
TASKS = {
    "data": [*FROM_DATA, SHARE, SCORES],
    "point": [*FROM_DATA, SHARE, POINT],
    "zero": [*FROM_DATA, FEWEST, SCORES],
    "covariance": [*FROM_COVARIANCE, SHARE, POINT],
}


def as_set(problem: Problem) -> Question:
    """The question for marking, which knows what the problem asks for."""
    steps = [step for task in TASKS[problem.kind] for step in task.steps]
    return problem.question._replace(steps=steps)


def sheet(problems: Sequence[Problem]) -> list[Block]:
    blocks: list[Block] = [Heading("PCA practice", 1)]
    for number, problem in enumerate(problems, 1):
        statement = " ".join([given_as(problem.question), *lettered(problem)])
        blocks += [Heading(f"Problem {number}"), Prose(statement), shown(problem.question)]
    return blocks


def given_as(question: Question) -> str:
    if not question.from_covariance:
        return f"Each row of X is a sample{', and x is a new one' if question.point else ''}."
    if question.point:
        return "C is the covariance of data whose mean is 0, and x is one more sample."
    return "C is a covariance matrix."


def lettered(problem: Problem) -> list[str]:
    return [f"({letter}) {task.asks}" for letter, task in zip("abcde", TASKS[problem.kind])]


def shown(question: Question) -> Equation:
    decimals, point = Derivation(question).has_decimals, question.point
    given = named("C" if question.from_covariance else "X", matrix(question.given, decimals))
    return Equation([*given, *(named("x", vector(point, decimals)) if point else ())])


def answers(problems: Sequence[Problem], command: str) -> list[Block]:
    signs = "The rows of P are the unit eigenvectors. Any may be negated, along with its scores."
    note = Prose(f"{signs}{TERMS['share']} To repeat this sheet:")
    key: list[Block] = [NewPage(), Heading("Key", 1), note, Command(command)]
    solutions: list[Block] = [Heading("Solutions", 1)]
    for number, problem in enumerate(problems, 1):
        d = Derivation(problem.question)
        key.append(Heading(f"Key to problem {number}"))
        solutions.append(Heading(f"Solution {number}"))
        for letter, task in zip("abcde", TASKS[problem.kind]):
            key.append(Equation([x for step in task.steps for x in KEY[step](d)], f"({letter})"))
            terms = "".join(TERMS.get(step, "") for step in task.steps)
            solutions.append(Prose(f"({letter}) {task.asks}{terms}"))
            working = (block for part in task.working for block in part(d))
            solutions += side_by_side(block for block in working if not isinstance(block, Why))
    return key + solutions


def side_by_side(blocks: Iterable[Block]) -> list[Block]:
    """The blocks, with equations sharing a line wherever they fit on one."""
    packed: list[Block] = []
    for block in blocks:
        if isinstance(block, Equation) and packed and isinstance(before := packed[-1], Equation):
            both = Equation([*before.pieces[:-1], (*before.pieces[-1], ",  "), *block.pieces])
            if len(broken(both)) == 1 and block.pieces[0][0] not in ("= ", "≈ "):
                packed[-1] = both
                continue
        packed.append(block)
    return packed
