"""What counts as zero. Every such decision in a fit is made here.

A floor is the length, for one column, that rounding alone could account for. Floors are kept
per column and never pooled: a column in tiny units is not noise, even beside a timestamp.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import fsum, hypot, sqrt, ulp
from operator import gt, mul

from .cells import EPSILON
from .matrix import Matrix, dot


def solver_error(rows: int, columns: int) -> float:
    """The share of a column's length that may be rounding, after solving such a matrix."""
    # Roundings of either sign add up like the square root of their number; 8 is a margin.
    return 8 * EPSILON * sqrt(rows + columns)


def input_error(mean: float, spread: float, precision: float) -> float:
    """How finely a column was known when it was given: the gap between its larger values."""
    return ulp(abs(mean) / 4 + spread) * 4 * (precision / EPSILON)  # at |mean| + 4·spread


def beyond_rounding(mean: float, spread: float, precision: float) -> float:
    """A column's spread, or 0 if that is only rounding, as between 0.3 and 0.1 + 0.2."""
    return spread if spread > input_error(mean, spread, precision) else 0.0


def is_zero(spread: float, direction: Sequence[float], floors: Sequence[float]) -> bool:
    """Whether a spread along a unit vector is within the rounding of the columns it combines."""
    # The first test is implied by the second. It is only quicker, and settles most cases.
    return spread <= max(floors) and spread <= hypot(*map(mul, direction, floors))


def row_floors(count: int, column_lengths: Iterable[float]) -> list[float]:
    """For each column, what rounding may leave in one of `count` rows that is turned to nothing."""
    error = solver_error(count, 0)
    return [error * size for size in column_lengths]


def is_zero_row(row: Sequence[float], floors: Sequence[float]) -> bool:
    """Whether nothing is left of a row, in any column."""
    return not any(map(gt, map(abs, row), floors))


def is_zero_in_products(value: float, v: Sequence[float], C: Matrix[float], n: int) -> bool:
    """Whether an eigenvalue of C = ZᵀZ is within the rounding of the products that made C."""
    spreads = [sqrt(C[j, j]) for j in range(len(C))]
    return value <= solver_error(n, len(C)) * dot(spreads, list(map(abs, v))) ** 2


def what_is_left(spreads: Sequence[float], P: Matrix[float], floors: Sequence[float]) -> float:
    """The sum of the squared spreads that the columns keep once the rows of P are taken out.

    Taking out a row of P passes its rounding on to each column that it has a share in.
    """
    passed_on = [hypot(*map(mul, v, floors)) for v in P]
    return fsum(
        spread**2
        for spread, floor, shares in zip(spreads, floors, P.columns)
        if spread > floor + dot(passed_on, list(map(abs, shares)))
    )
