"""Arithmetic on the tables of a sheet.

They are plain tuples, and no Matrix. A table on a sheet may be empty, and one that follows from a
wrong answer may overflow. A Matrix refuses both, where marking must go on to say what is wrong.
"""

from collections.abc import Sequence
from operator import add, mul

from ...linalg.vector import dot
from .sheet import Table

Floats = Sequence[float]
FloatRows = Sequence[Floats]


def transposed(A: FloatRows) -> Table:
    return tuple(zip(*A))


def times(A: FloatRows, B: FloatRows) -> Table:
    columns = transposed(B)
    return tuple(tuple([dot(row, column) for column in columns]) for row in A)


def mean_products(Z: FloatRows, divisor: int) -> Table:
    """ZᵀZ / divisor."""
    return tuple(tuple(x / divisor for x in row) for row in times(transposed(Z), Z))


def plus(A: FloatRows, v: Floats) -> Table:
    """v added to each row."""
    return tuple(tuple(map(add, row, v)) for row in A)


def stretched(A: FloatRows, factors: Floats) -> Table:
    """Each column times its factor."""
    return tuple(tuple(map(mul, row, factors)) for row in A)
