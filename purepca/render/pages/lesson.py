"""A lesson: which steps it has, and in what order. Their words are in the lesson_* modules."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ...lesson.derivation import Derivation
from ..document import Block, Heading, Prose
from . import lesson_data as data
from . import lesson_scores as scores
from . import lesson_values as values
from . import lesson_vectors as vectors
from .lesson_jacobi import rotations
from .working import Blocks

Part = Callable[[Derivation], Blocks]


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
        (samples, "The data", [data.data]),
        (samples, "The means", [data.means]),
        (samples, "Center the data", [data.centering, data.centering_check]),
        (samples and standardize, "Standardize", [data.standardizing]),
        (samples, "The covariance matrix", [data.covariance, data.turning]),
        (
            not samples and not standardize,
            "The covariance matrix",
            [data.given_covariance, data.turning],
        ),
        (not samples and standardize, "The covariance matrix", [data.given_covariance]),
        (not samples and standardize, "Standardize", [data.to_correlations, data.turning]),
        (True, "The characteristic polynomial", [values.characteristic]),
        (True, "The eigenvalues", [values.roots, values.roots_check, values.other_conventions]),
        (True, "The eigenvectors", [vectors.eigenvectors, vectors.eigenvectors_check]),
        (True, "Normalize", [vectors.normalizing, vectors.normalizing_check]),
        (True, "The covariance in the new axes", [vectors.diagonalizing]),
        (True, "Shares, and the choice of k", [scores.choosing]),
        (True, "Correlations with the columns", [scores.correlations]),
        (samples, "Project", [scores.projection, scores.projection_check]),
        (d.question.whiten, "Whiten", [scores.whitening]),
        (samples, "Reconstruct, and see what was lost", [scores.reconstruction]),
        (bool(d.new), "A new point", [scores.new_point]),
        (True, "The same answer by Jacobi rotations", [rotations]),
    ]
    return [(title, parts) for is_needed, title, parts in every if is_needed]
