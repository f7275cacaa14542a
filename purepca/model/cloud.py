"""All that PCA needs to know about the rows."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice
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
        if len(X) > 1 and is_small(*X.shape):
            totals, Z = tuple(map(exact_total, X.columns)), center(X)
        else:
            totals, columns = zip(*map(centered_at_once, X.columns))
            Z = Matrix.from_columns(columns)
        return Cloud(len(X), data.names, totals, X.precision, Z)


def centered_at_once(column: Sequence[float]) -> tuple[int, Vector[float]]:
    """The total, and the deviations. With the exact mean in hand, one pass is enough."""
    total = exact_total(column)
    mean, remainder = mean_of(total, len(column))
    # The remainder is below the mean's last digit. If a value lies as far from the mean as the
    # mean does from 0, then it is below the last digit of the column's spread too.
    is_wide = any(abs(x - mean) > abs(mean) for x in islice(column, 8))
    return total, deviations(column, mean, 0.0 if is_wide else remainder)


def mean_of(total: int, n: int) -> tuple[float, float]:
    """The nearest float, and what that leaves over: near 1e14, the digits that matter."""
    mean = total / (n * GRAINS)
    return mean, (total - n * grains(mean)) / (n * GRAINS)


def deviations(column: Sequence[float], mean: float, remainder: float) -> Vector[float]:
    """The two subtractions of `center` in one pass, for when both amounts are known."""
    if remainder:
        return Vector([x - mean - remainder for x in column])
    return Vector([x - mean for x in column])
