"""How much rounding a solver adds, and so which of its results count as zero.

A column's "floor" is the size that rounding alone could account for. Floors are kept per column
and never pooled: a column in tiny units is not noise, even beside a timestamp.
"""

from collections.abc import Iterable, Sequence
from math import hypot, inf, sqrt
from operator import gt, mul

from ..linalg.precision import EPSILON
from ..linalg.vector import dot

SQUARABLE = 1e60  # the quotient of two squares is then within 1e240, with room for rounding


def solver_error(rows: int, columns: int) -> float:
    """The share of a column's length that may be rounding, after solving such a matrix."""
    # Roundings of either sign add up like the square root of their number; 8 is a margin.
    return 8 * EPSILON * sqrt(rows + columns)


def loss(square: float, weights: Sequence[float], sizes: Sequence[float]) -> float:
    """The factor by which cancellation magnifies the rounding in a matrix of inner products.

    Vectors of these sizes, combined with these weights, have the squared length `square`. Had they
    been perpendicular, it would be Σ (weight·size)². The loss is that sum over `square`, and a loss
    of 10ᵈ costs `square` d of its 16 digits.

    >>> loss(0.25, [1, -1], [3, 4])
    100.0
    """
    uncancelled = hypot(*map(mul, weights, sizes))
    if square <= 0:  # everything has cancelled, unless there was nothing but constant columns
        return inf if uncancelled else 0.0
    return uncancelled / square * uncancelled


def is_zero(variance: float, v: Sequence[float], floors: Sequence[float]) -> bool:
    """Whether the variance along a unit vector v is at most Σ (vⱼ·floorⱼ)²."""
    return variance <= 0 or sqrt(variance) <= hypot(*map(mul, v, floors))


def is_zero_eigenvalue(value: float, v: Sequence[float], spreads: Sequence[float], n: int) -> bool:
    """The same for an eigenvalue of C, whose entry (i, j) is off by a share of spreadᵢ·spreadⱼ."""
    return value <= solver_error(n, len(v)) * dot(spreads, list(map(abs, v))) ** 2


def row_floors(count: int, column_lengths: Iterable[float]) -> list[float]:
    """For each column, the rounding that rotations of `count` rows can leave in a row of zeros."""
    error = solver_error(count, 0)
    return [error * size for size in column_lengths]


def is_zero_row(row: Sequence[float], floors: Sequence[float]) -> bool:
    return not any(map(gt, map(abs, row), floors))


def are_squarable(lengths: Iterable[float]) -> bool:
    """Whether their squares, and the quotient of any two squares, are well within float range."""
    sizes = list(filter(None, lengths))
    return not sizes or (min(sizes) > 1 / SQUARABLE and max(sizes) < SQUARABLE)
