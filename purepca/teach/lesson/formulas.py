"""Matrix arithmetic on plain rows, for numbers that a Matrix does not hold: surds and Nears."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from operator import mul
from typing import Any

from .near import Near
from .surd import is_exact

Numbers = Sequence[Any]
Entries = Sequence[Numbers]


def inner(u: Numbers, v: Numbers) -> Any:
    return sum(map(mul, u, v), Fraction(0))


def transposed(A: Entries) -> Entries:
    return tuple(zip(*A))


def times(A: Entries, B: Entries) -> Entries:
    columns = transposed(B)
    if not any(is_exact(*column) for column in columns):  # convert A once, and not for each column
        A = [list(map(Near, row)) for row in A]
    return tuple(tuple(inner(row, column) for column in columns) for row in A)


def mean_products(Z: Entries, divisor: int) -> Entries:
    """ZᵀZ / divisor."""
    return tuple(tuple(x / divisor for x in row) for row in times(transposed(Z), Z))


def plus(A: Entries, v: Numbers) -> Entries:
    """v added to each row."""
    return tuple(tuple(x + y for x, y in zip(row, v)) for row in A)


def stretched(A: Entries, factors: Numbers) -> Entries:
    """Each column times its factor."""
    return tuple(tuple(map(mul, row, factors)) for row in A)


def reciprocals(values: Numbers) -> Numbers:
    """1/x, and 0 for 0: what has no spread stays at zero."""
    return tuple(1 / x if x else x for x in values)


def shifted(A: Entries, value: Any) -> Entries:
    """A − λI."""
    return tuple(
        tuple(x - value if i == j else x for j, x in enumerate(row)) for i, row in enumerate(A)
    )


def diagonal(A: Entries) -> Numbers:
    return tuple(row[i] for i, row in enumerate(A))


def trace(A: Entries) -> Any:
    return sum(diagonal(A), Fraction(0))


def floats(v: Numbers) -> tuple[float, ...]:
    return tuple(map(float, v))
