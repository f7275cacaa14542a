"""The inner product, and an immutable matrix whose rows and columns are vectors.

>>> A = Matrix([[1, 2], [3, 4]])
>>> A[0], A[:, 1], A[0, 1]
((1.0, 2.0), (2.0, 4.0), 2.0)
>>> print(A @ A.T)
[ 5  11]
[11  25]
>>> print(A - A[0])
[0  0]
[2  2]
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from operator import add, mul, sub, truediv
from typing import TYPE_CHECKING, Any, overload

from .cells import N
from .gram import gram
from .narrow import is_narrow, narrow_times
from .storage import Rows, Storage, is_flat
from .sums import sumprod
from .vector import Vector


def dot(u: Sequence[N], v: Sequence[N]) -> N:
    """u·v = u₁v₁ + u₂v₂ + …

    If v has length 1, this is how far u reaches along v. It is 0 if they are perpendicular.

    >>> dot([3, 4], [0, 1]), dot([3, 4], [-4, 3])
    (4, 0)
    """
    return sumprod(u, v)  # the sum of x * y for x, y in zip(u, v)


def product(A: Matrix[N], B: Matrix[N]) -> Matrix[N]:
    """A @ B, whose entry (i, j) is row i of A · column j of B."""
    if A.shape[1] != B.shape[0]:
        raise ValueError(f"A @ B needs a row of B per column of A: {A.shape} @ {B.shape}")
    if is_narrow(*A.shape):  # a quicker way to the last line, for many short rows
        return Matrix.from_columns(narrow_times(A.columns, column) for column in B.columns)
    if A.rows == B.columns:  # as in Z.T @ Z, where half of the entries mirror the others
        return Matrix.from_rows(gram(A.rows))
    return Matrix.from_columns([dot(row, column) for row in A.rows] for column in B.columns)


class Matrix(Storage[N]):
    """A table of floats, or of Fractions, with its `rows`, `columns`, `shape` and transpose `T`.

    Matrix(rows) is the door where input is checked. Given a Matrix, it has nothing left to do.
    """

    # These go entry by entry. A number, or a vector with an entry per column, meets every row.

    def __add__(self, other: N | int | Sequence[N] | Rows[N]) -> Matrix[N]:
        return self.entrywise(add, other)

    def __sub__(self, other: N | int | Sequence[N] | Rows[N]) -> Matrix[N]:
        return self.entrywise(sub, other)

    def __mul__(self, other: N | int | Sequence[N]) -> Matrix[N]:
        if not is_flat(other):
            raise TypeError("* takes a number or a vector, got a matrix: use @ for matrices")
        return self.entrywise(mul, other)

    def __truediv__(self, other: N | int | Sequence[N]) -> Matrix[N]:
        return self.entrywise(truediv, other)

    def __neg__(self) -> Matrix[N]:
        return self * -1

    def __rsub__(self, other: N | int | Sequence[N] | Rows[N]) -> Matrix[N]:
        return -(self - other)

    __radd__ = __add__
    __rmul__ = __mul__

    # In a product, a vector on the right is a column, and one on the left is a row.

    @overload
    def __matmul__(self, other: Sequence[N]) -> Vector[N]: ...
    @overload
    def __matmul__(self, other: Rows[N]) -> Matrix[N]: ...
    def __matmul__(self, other: Any) -> Any:
        if is_flat(other):
            return product(self, Matrix([other], like=self).T)[:, 0]
        return product(self, Matrix(other, like=self))

    def __rmatmul__(self, v: Sequence[N]) -> Vector[N]:
        return product(Matrix([v], like=self), self)[0]

    if TYPE_CHECKING:  # ints follow a Fraction, if there is one

        @overload
        def __init__(self, rows: Rows[N], like: Matrix[N] | None = None) -> None: ...
        @overload
        def __init__(self: Matrix[Fraction], rows: Rows[Fraction]) -> None: ...
        def __init__(self, rows: Any, like: Any = None) -> None: ...


def as_floats(rows: Rows[float] | Rows[Fraction]) -> Matrix[float]:
    """Square roots leave the fractions behind, so what takes them starts here."""
    A: Matrix[Any] = Matrix(rows)
    return A if isinstance(A[0, 0], float) else Matrix.checked(list(A.columns), kind=float)
