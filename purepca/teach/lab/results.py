"""What goes into a learner's code and what comes back, and how far that is from being right."""

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from math import dist, inf
from typing import Any

from ...linalg.checks import as_rows, in_order, is_sequence
from ...linalg.matrix import Matrix
from ...linalg.vector import Vector, length

type Convert = Callable[[Any], Any]  # such as `list` or `numpy.array`

# Both are relative to the size of the right result.
TOLERANCE = 2e-4  # this is right: it admits float32, and a unit vector rounded to four decimals
NEARLY_RIGHT = 0.1  # rounding to one decimal costs less; a slip costs more on some example

REAL = 1e-9  # an imaginary part up to this is rounding


class Inputs:
    """Gives the code copies in the form that it wants, and sees whether it changes them."""

    def __init__(self, convert: Convert) -> None:
        self.convert = convert
        self.given: list[tuple[Any, Any]] = []  # each copy, with its numbers as they were

    def copy_of(self, value: Matrix[float] | Vector[float] | float) -> Any:
        if not isinstance(value, (Matrix, Vector)):
            return value
        copy = self.convert(value.tolist())
        self.given.append((copy, as_lists(copy)))
        return copy

    def changed(self) -> list[Any]:
        """What has become of each copy that is no longer as it was."""
        return [as_lists(copy) for copy, before in self.given if as_lists(copy) != before]


def as_lists(value: Any) -> Any:
    """A copy in lists, tuples and dicts. A list of one item stands for that item."""
    if isinstance(value, Mapping):
        return {str(key): as_lists(item) for key, item in value.items()}
    if hasattr(value, "dtypes"):  # a DataFrame
        value = value.to_numpy()
    if hasattr(value, "tolist"):
        value = value.tolist()
    if not is_sequence(value):
        return value
    items = [as_lists(item) for item in in_order(value)]
    if len(items) == 1:
        return items[0]
    return tuple(items) if isinstance(value, tuple) else items


def as_table(value: Any) -> Matrix[float] | None:
    """What `as_lists` gave, as rows of numbers, or else None. Imaginary parts of 0 are dropped.

    >>> as_table(5), as_table([1, 2 + 0j]), as_table([[1], "two"])
    (Matrix([[5.0]]), Matrix([[1.0, 2.0]]), None)
    """
    if not isinstance(value, (list, tuple)):
        value = [value]
    rows = value if all(isinstance(row, (list, tuple)) for row in value) else [value]
    try:
        numbers = [[complex(x + 0) for x in row] for row in as_rows(rows)]  # + 0 refuses text
    except TypeError, ValueError, OverflowError:
        return None
    return Matrix.from_rows([z if abs(z.imag) > REAL else z.real for z in row] for row in numbers)


def entries(A: Matrix[float]) -> list[float]:
    return [x for row in A for x in row]


def is_ordinary(A: Matrix[float]) -> bool:
    """Whether it is free of NaN, complex numbers, and numbers whose powers would overflow."""
    return all(isinstance(x, float) and abs(x) < 1e50 for x in entries(A))


def near(u: Sequence[float], v: Sequence[float]) -> bool:
    return len(u) == len(v) and dist(u, v) <= TOLERANCE * length(v)


def same(A: Matrix[float], B: Matrix[float]) -> bool:
    return A.shape == B.shape and near(entries(A), entries(B))


def gap(A: Matrix[float], right: Matrix[float]) -> float:
    """How far A is from the right table, as a share of that table's size.

    >>> gap(Matrix([[3, 4.5]]), Matrix([[3, 4]]))
    0.1
    """
    if A.shape != right.shape or not is_ordinary(A):
        return inf
    return dist(entries(A), entries(right)) / length(entries(right))


def gap_up_to_signs(A: Matrix[float], right: Matrix[float]) -> float:
    """The gap of the worst row, where each row may have either sign."""
    if A.shape != right.shape or not is_ordinary(A):
        return inf
    return max(min(dist(u, v), dist(u, -v)) / length(v) for u, v in zip(A, right))


def are_read_across(U: Sequence[Vector[float]], P: Matrix[float]) -> bool:
    """Whether these are rows or columns of P, with the entries in any order and of any sign."""
    lines = [sorted(map(abs, v)) for v in (*P, *P.T)]
    are_lines = all(any(near(sorted(map(abs, u)), line) for line in lines) for u in U)
    return are_lines and all(abs(u @ v) < TOLERANCE for u, v in combinations(U, 2))
