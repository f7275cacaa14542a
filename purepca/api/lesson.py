"""Lessons and practice sheets."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..lesson.derivation import Derivation
from ..lesson.near import Near
from ..lesson.practice import problems
from ..lesson.question import WORKED_EXAMPLE, question
from ..lesson.rotations import off_diagonal
from ..linalg.jacobi import Rotation
from ..linalg.matrix import Matrix
from ..render.document import Block, Command, Prose
from ..render.pages import practice
from ..render.pages.lesson import lesson_page
from .page import Page


class Lesson(Page):
    """A worked derivation. Its attributes hold every step: exact, or else as a float."""

    def __init__(self, d: Derivation, notes: Sequence[Block] = ()) -> None:
        self.derivation, self.notes = d, notes
        self.names, self.divisor, self.k = d.question.names, d.divisor, d.k

        self.data, self.centered, self.Z = rows(d.data), rows(d.centered), plain(d.Z)
        self.mean, self.scale, self.covariance = plain((d.mean, d.scale, d.covariance))

        self.polynomial, self.factors = plain(d.polynomial), list(plain(d.factored[0]))
        self.eigenvalues, self.other_eigenvalues = plain((d.eigenvalues, d.other_eigenvalues))
        self.eigenvectors, self.components = plain((d.eigenvectors, d.components))
        self.diagonalized, self.correlations = plain((d.diagonalized, d.correlations))

        self.shares, self.cumulative, self.lost = plain((d.shares, d.cumulative, d.lost))
        self.scores, self.whitened = plain((d.scores, d.whitened if d.question.whiten else None))
        self.reconstruction, self.residual = plain((d.reconstruction, d.residual))
        self.squared_error = plain(d.squared_error)
        self.point_scores = plain(d.new.scores[0]) if d.new else None
        self.point_reconstruction = plain(d.new.reconstruction[0]) if d.new else None

        turns = d.jacobi.turns
        self.rotations = tuple(Rotation(i, j, angle, rows(A)) for i, j, angle, A in turns)
        self.off_diagonal = plain(
            [off_diagonal(A) for A in (d.covariance, *(t.matrix for t in turns))]
        )
        self.jacobi_values, self.jacobi_vectors = plain(d.jacobi.values), rows(d.jacobi.vectors)

    def _blocks(self) -> Sequence[Block]:
        return lesson_page(self.derivation, self.notes)


def plain(value: Any) -> Any:
    if isinstance(value, Sequence):
        return tuple(map(plain, value))
    return float(value) if isinstance(value, Near) else value


def rows(value: Any) -> Any:
    return Matrix.from_rows(plain(value)) if value else ()


class Practice(Page):
    """A sheet of problems, as `purepca practice` prints it."""

    def __init__(self, seed: int, count: int, features: int, answers: bool) -> None:
        self.problems, self.has_answers = problems(seed, count, features), answers
        self.command = f"purepca practice --seed {seed} --count {count} --features {features}"

    def _blocks(self) -> Sequence[Block]:
        sheet = practice.sheet(self.problems)
        return sheet + practice.answers(self.problems, self.command) if self.has_answers else sheet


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
    return Lesson(Derivation(asked), notes)
