"""`explain`: the lesson that it returns, and which steps that has, in what order."""

from collections.abc import Callable, Sequence
from typing import Any

from ...linalg.jacobi import Rotation
from ...linalg.matrix import Matrix
from ...render.document import Block, Command, Heading, Prose
from ...render.html import asset, to_html
from ...render.page import Page
from . import to_components, to_covariance, to_eigenvalues, to_scores
from .bigfloat import BigFloat
from .by_jacobi import rotations
from .derivation import Derivation
from .notation import Blocks
from .question import WORKED_EXAMPLE, could_be_a_covariance, question
from .rotations import off_diagonal

Part = Callable[[Derivation], Blocks]


def explain(
    X: Any = None,
    k: int | None = None,
    *,
    standardize: bool = False,
    ddof: int | None = None,
    covariance: bool = False,
    point: Any = None,
    whiten: bool = False,
) -> Lesson:
    """PCA of a small table, or of a `covariance` matrix, worked exactly and step by step.

    `ddof` is 1 unless given. With no data, this is the worked example, which has `ddof=0`.

    >>> [str(value) for value in explain().eigenvalues]
    ['2', '2/5']
    """
    asked = question(
        X, k, standardize=standardize, ddof=ddof, covariance=covariance, point=point, whiten=whiten
    )
    notes: list[Block] = []
    if X is None:
        options = [
            f"--ddof {asked.ddof}",
            f"-k {k}" if k else "",
            "--standardize" if standardize else "",
        ]
        notes = [
            Prose("This is the worked example. The same command takes your own numbers:"),
            Command(f'purepca explain --data "{WORKED_EXAMPLE}" {" ".join(filter(None, options))}'),
        ]
    d = Derivation(asked)
    return Lesson(d, [*notes, *notes_on(d)])


def notes_on(d: Derivation) -> list[Block]:
    """What a reader must know about how a table that may be a covariance matrix was taken."""
    if d.question.is_rounded:
        return [Prose(to_eigenvalues.why_zero(d), "Note")]
    doubt = (
        "This table is square, and symmetric or triangular. If it is a covariance or correlation "
        "matrix, and not a list of samples, pass --covariance (in Python, covariance=True)."
    )
    return [Prose(doubt, "Note")] if could_be_a_covariance(d.question) else []


class Lesson(Page):
    """A worked derivation. Its attributes hold every step: exact, or else as a float."""

    def __init__(self, d: Derivation, notes: Sequence[Block] = ()) -> None:
        self.derivation, self.notes = d, notes
        self.names, self.divisor, self.k = d.question.names, d.divisor, d.k

        self.data, self.centered, self.Z = rows(d.data), rows(d.centered), with_floats(d.Z)
        self.mean, self.scale, self.covariance = with_floats((d.mean, d.scale, d.covariance))

        self.polynomial, self.factors = with_floats(d.polynomial), list(with_floats(d.factored[0]))
        self.eigenvalues, self.other_eigenvalues = with_floats((d.variances, d.other_eigenvalues))
        self.eigenvectors, self.components = with_floats((d.eigenvectors, d.components))
        self.diagonalized, self.correlations = with_floats((d.diagonalized, d.correlations))

        self.shares, self.cumulative, self.lost = with_floats((d.shares, d.cumulative, d.lost))
        self.scores = with_floats(d.scores)
        self.whitened = with_floats(d.whitened) if d.question.whiten else None
        self.reconstruction, self.residual = with_floats((d.reconstruction, d.residual))
        self.squared_error = with_floats(d.squared_error)
        self.point_scores = with_floats(d.new.scores[0]) if d.new else None
        self.point_reconstruction = with_floats(d.new.reconstruction[0]) if d.new else None

        turns = d.jacobi.turns
        self.rotations = tuple(Rotation(i, j, angle, rows(A)) for i, j, angle, A in turns)
        masses = [off_diagonal(d.covariance), *(off_diagonal(turn.matrix) for turn in turns)]
        self.off_diagonal = with_floats(masses)
        self.jacobi_values = with_floats(d.jacobi.values)
        self.jacobi_vectors = rows(d.jacobi.vectors)

    def _blocks(self) -> Sequence[Block]:
        return lesson_page(self.derivation, self.notes)

    def html(self) -> str:
        return to_html(self._blocks(), script=asset(__name__, "lesson.js"))


def with_floats(value: Any) -> Any:
    """The value as a caller gets it: in tuples, and with floats for what is not exact."""
    if isinstance(value, Sequence):
        return tuple(map(with_floats, value))
    return float(value) if isinstance(value, BigFloat) else value


def rows(value: Any) -> Any:
    return Matrix.from_rows(with_floats(value)) if value else ()


def lesson_page(d: Derivation, notes: Sequence[Block] = ()) -> list[Block]:
    blocks = [
        Heading("Principal Component Analysis, step by step", 1),
        Prose(
            "The goal is a new set of perpendicular axes for the data, along which nothing is "
            "correlated and the first axis holds as much variance as any can. "
            "Below, = is exact and ≈ is rounded."
        ),
        *notes,
    ]
    for number, (title, parts) in enumerate(sections(d), 1):
        blocks += [Heading(f"{number}. {title}"), *(block for part in parts for block in part(d))]
    return blocks


def sections(d: Derivation) -> list[tuple[str, list[Part]]]:
    samples, standardize = bool(d.data), d.question.standardize
    every: list[tuple[bool, str, list[Part]]] = [
        (samples, "The data", [to_covariance.data]),
        (samples, "The means", [to_covariance.means]),
        (samples, "Center the data", [to_covariance.centering, to_covariance.centering_check]),
        (samples and standardize, "Standardize", [to_covariance.standardizing]),
        (samples, "The covariance matrix", [to_covariance.covariance, to_covariance.turning]),
        (
            not samples and not standardize,
            "The covariance matrix",
            [to_covariance.given_covariance, to_covariance.turning],
        ),
        (not samples and standardize, "The covariance matrix", [to_covariance.given_covariance]),
        (
            not samples and standardize,
            "Standardize",
            [to_covariance.to_correlations, to_covariance.turning],
        ),
        (True, "The characteristic polynomial", [to_eigenvalues.characteristic]),
        (
            True,
            "The eigenvalues",
            [to_eigenvalues.roots, to_eigenvalues.roots_check, to_eigenvalues.other_conventions],
        ),
        (True, "The eigenvectors", [to_components.eigenvectors, to_components.eigenvectors_check]),
        (True, "Normalize", [to_components.normalizing, to_components.normalizing_check]),
        (True, "The covariance in the new axes", [to_components.diagonalizing]),
        (True, "Shares, and the choice of k", [to_scores.choosing]),
        (True, "Correlations with the columns", [to_scores.correlations]),
        (samples, "Project", [to_scores.projection, to_scores.projection_check]),
        (d.question.whiten, "Whiten", [to_scores.whitening]),
        (samples, "Reconstruct, and see what was lost", [to_scores.reconstruction]),
        (bool(d.new), "A new point", [to_scores.new_point]),
        (True, "The same answer by Jacobi rotations", [rotations]),
    ]
    return [(title, parts) for is_needed, title, parts in every if is_needed]
