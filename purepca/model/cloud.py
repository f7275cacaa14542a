"""All that PCA needs to know about the rows."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..linalg.forms import Names
from ..linalg.matrix import Matrix
from ..linalg.sums import GRAINS, exact_total, grains
from ..linalg.vector import Vector
from ..steps import center
from .data import Data
from .routes import is_small


class Cloud(NamedTuple):
    n: int
    names: Names
    totals: tuple[int, ...]  # of each column, in grains: exact, so that the mean is too
    precision: tuple[float, ...]  # of each column, as it was given
    # The centered rows. PCA depends on them only through ZᵀZ, so any matrix with the same
    # product can stand in for them. Such a "factor" is all that a fitted model keeps.
    Z: Matrix[float]

    @staticmethod
    def of(data: Data) -> Cloud:
        X = data.X
        n, totals = len(X), tuple(map(exact_total, X.columns))
        Z = center(X) if n > 1 and is_small(*X.shape) else shifted(X, *means(totals, n))
        return Cloud(n, data.names, totals, X.precision, Z)


def means(totals: Sequence[int], n: int) -> tuple[Vector[float], Vector[float]]:
    """The nearest floats, and what those leave over: near 1e14, the digits that matter."""
    nearest = Vector([total / (n * GRAINS) for total in totals])
    return nearest, Vector([(t - n * grains(m)) / (n * GRAINS) for t, m in zip(totals, nearest)])


def shifted(X: Matrix[float], mean: Sequence[float], remainder: Sequence[float]) -> Matrix[float]:
    """The two subtractions of `center` in one pass, for when both amounts are known."""
    columns = zip(X.columns, mean, remainder)
    return Matrix.from_columns([x - m - r for x in column] for column, m, r in columns)
