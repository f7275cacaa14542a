"""A sheet of practice problems, its key, and compact solutions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ...render.document import Block, Command, Equation, Formula, Heading, NewPage, Prose
from ...render.page import Page
from ...render.text import broken
from ..lesson import to_components, to_covariance, to_eigenvalues, to_scores
from ..lesson.algebra import transposed
from ..lesson.derivation import Derivation
from ..lesson.explain import Part
from ..lesson.notation import Why, equals, line, matrix, polynomial, stated, vector
from ..lesson.question import Question
from .problems import Problem, problems


class Practice(Page):
    """A sheet of problems, as `purepca practice` prints it."""

    def __init__(self, seed: int, count: int, features: int, kind: str | None, answers: bool):
        self.problems, self.has_answers = problems(seed, count, features, kind), answers
        self.command = f"purepca practice --seed {seed} --count {count} --features {features}"
        self.command += f" --kind {kind}" if kind else ""

    def _blocks(self) -> Sequence[Block]:
        blocks = sheet(self.problems)
        return blocks + answers(self.problems, self.command) if self.has_answers else blocks


class Task(NamedTuple):
    asks: str
    steps: Sequence[str]  # of `check`
    key: Callable[[Derivation], list[Formula]]
    working: list[Part]
    terms: str = ""  # the letters that the working brings in


def named(name: str, pieces: Sequence[Formula]) -> list[Formula]:
    """One result among several on a line."""
    first, *rest = [*pieces[:-1], (*pieces[-1], "  ")]
    return [(f"{name} ", *first), *rest]


def eigenvalues(d: Derivation) -> list[Formula]:
    return named("λ", vector(d.eigenvalues))


def components(d: Derivation) -> list[Formula]:
    return named("P", matrix(d.components))


def scores(d: Derivation) -> list[Formula]:
    return vector(transposed(d.scores)[0], most=d.n)


def new_point(d: Derivation) -> list[Formula]:
    assert d.new
    return [*named("y", equals(d.new.scores[0][0])), *named("x′", vector(d.new.reconstruction[0]))]


TOTAL = " T is the total variance, the sum of the eigenvalues."
AXIS = " W is the first unit eigenvector u₁, as a row."
VECTORS = to_components.eigenvectors_in_brief
CENTER = Task(
    "Center the data.",
    ["mean", "centered"],
    lambda d: [*named("m", vector(d.mean)), *named("Zᵀ", matrix(transposed(d.Z), most=d.n))],
    [to_covariance.means, to_covariance.centering],
)
COVARIANCE = Task(
    "Find the covariance matrix, dividing by n − 1.",
    ["covariance"],
    lambda d: named("C", matrix(d.covariance)),
    [to_covariance.covariance],
)
EIGENPAIRS = Task(
    "Find its eigenvalues, which are rational, and its unit eigenvectors.",
    ["eigenvalues", "eigenvectors"],
    lambda d: [*eigenvalues(d), *components(d)],
    [to_eigenvalues.characteristic, to_eigenvalues.roots, VECTORS],
)
SHARE = Task(
    "Give the first component's share of the variance.",
    ["share"],
    lambda d: named("λ₁/T", equals(d.shares[0])),
    [to_scores.first_share],
    TOTAL,
)
SCORES = Task(
    "Find the scores on the first component.",
    ["scores"],
    lambda d: named("Yᵀ", scores(d)),
    [to_scores.first_score, lambda d: iter([line("Yᵀ = W Zᵀ", scores(d))])],
    AXIS,
)
POINT = Task(
    "Find the score of x on the first component, and reconstruct x from that score.",
    ["scores", "reconstruction"],
    new_point,
    [to_scores.new_point],
    AXIS,
)
TASKS = {
    "data": [CENTER, COVARIANCE, EIGENPAIRS, SHARE, SCORES],
    "point": [CENTER, COVARIANCE, EIGENPAIRS, SHARE, POINT],
    "zero": [
        CENTER,
        COVARIANCE,
        EIGENPAIRS,
        Task(
            "Give the first component's share, and the fewest components k that lose nothing.",
            ["share"],
            lambda d: [*SHARE.key(d), (f"k = {d.p - 1}",)],
            [to_scores.first_share, to_scores.fewest],
            TOTAL,
        ),
        SCORES,
    ],
    "covariance": [
        Task(
            "Find the characteristic polynomial.",
            ["polynomial"],
            lambda d: [(to_eigenvalues.NAME,), *stated(*polynomial(d.determinant))],
            [to_eigenvalues.characteristic],
        ),
        Task(
            "Find the eigenvalues, which are whole.",
            ["eigenvalues"],
            eigenvalues,
            [to_eigenvalues.roots],
        ),
        Task("Find the unit eigenvectors.", ["eigenvectors"], components, [VECTORS]),
        SHARE,
        POINT,
    ],
}


def as_set(problem: Problem) -> Question:
    """The question for marking, which knows what the problem asks for."""
    steps = [step for task in TASKS[problem.kind] for step in task.steps]
    return problem.question._replace(steps=steps)


def sheet(problems: Sequence[Problem]) -> list[Block]:
    blocks: list[Block] = [Heading("PCA practice", 1)]
    for number, problem in enumerate(problems, 1):
        blocks += [Heading(f"Problem {number}"), *statement(problem)]
    return blocks


def statement(problem: Problem) -> list[Block]:
    question = problem.question
    given = (
        "Each row of X is a sample, and x is a new one."
        if question.point
        else "Each row of X is a sample."
    )
    if question.from_covariance:
        given = "C is the covariance of data whose mean is 0, and x is one more sample."
    parts = " ".join(
        f"({letter}) {task.asks}" for letter, task in zip("abcde", TASKS[problem.kind])
    )
    shown = named("C" if question.from_covariance else "X", matrix(question.given))
    return [
        Prose(f"{given} {parts}"),
        Equation([*shown, *(named("x", vector(question.point)) if question.point else ())]),
    ]


def answers(problems: Sequence[Problem], command: str) -> list[Block]:
    signs = "The rows of P are the unit eigenvectors. Any may be negated, along with its scores."
    key: list[Block] = [
        NewPage(),
        Heading("Key", 1),
        Prose(f"{signs}{TOTAL} To repeat this sheet:"),
        Command(command),
    ]
    solutions: list[Block] = [Heading("Solutions", 1)]
    for number, problem in enumerate(problems, 1):
        d = Derivation(problem.question)
        key.append(Heading(f"Key to problem {number}"))
        solutions.append(Heading(f"Solution {number}"))
        for letter, task in zip("abcde", TASKS[problem.kind]):
            key.append(Equation(task.key(d), f"({letter})"))
            solutions.append(Prose(f"({letter}) {task.asks}{task.terms}"))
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
