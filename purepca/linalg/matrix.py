"""A matrix is a tuple of rows, and each row is a Vector.

A name that begins with `as_` or `require_` is a check, and you can read past it.

>>> A = Matrix([[1, 2], [3, 4]])
>>> A[0], A.T[0]
((1.0, 2.0), (1.0, 3.0))
>>> print(A @ A.T)
[ 5  11]
[11  25]
>>> print(A - A[0])
[0  0]
[2  2]
"""

import reprlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from math import isfinite
from operator import add, mul, sub, truediv
from typing import Any, TypeVar, overload

from .checks import as_entries, as_numbers, as_rows, is_sequence, require_finite
from .vector import N, Vector, dot, is_position, numpy_array, pick

type Rows[N] = Iterable[Iterable[N | int]]  # a Matrix, or nested lists
type Operand[N] = Rows[N] | Sequence[N] | N | int  # a matrix, a vector or a number
MatrixOrVector = TypeVar("MatrixOrVector", "Matrix[Any]", Vector[Any], Sequence[Any])


class Matrix(Sequence[Vector[N]]):
    """n rows of p numbers each."""

    rows: tuple[Vector[N], ...]

    def __init__(self, rows: Rows[N]) -> None:
        self.rows = tuple(map(Vector, as_numbers(as_rows(rows))))

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    @property
    def columns(self) -> tuple[Vector[N], ...]:
        """`zip` gathers the first entry of every row, then the second, and so on."""
        return tuple(map(Vector, zip(*self.rows)))

    @property
    def T(self) -> Matrix[N]:
        """The transpose: its rows are our columns."""
        return Matrix.from_rows(zip(*self.rows))

    def __matmul__(self, other: MatrixOrVector) -> MatrixOrVector:
        """Entry (i, j) of A @ B is row i of A · column j of B. A vector counts as one column."""
        if not is_table(other):
            return (self @ as_column(other, like=self)).columns[0]
        B = as_matrix(other, like=self)
        require_row_per_column(self, B)
        columns = B.columns
        return as_result([[dot(row, column) for column in columns] for row in self.rows])

    def __add__(self, other: Operand[N]) -> Matrix[N]:
        return self._entrywise(add, other)

    def __sub__(self, other: Operand[N]) -> Matrix[N]:
        """A − B subtracts row from row. A − v subtracts v from each row."""
        return self._entrywise(sub, other)

    def __mul__(self, other: N | int | Sequence[N]) -> Matrix[N]:
        """A * v multiplies each column by its entry of v. The product of two matrices is A @ B."""
        require_no_matrix(other)
        return self._entrywise(mul, other)

    def __truediv__(self, other: Operand[N]) -> Matrix[N]:
        return self._entrywise(truediv, other)

    def __neg__(self) -> Matrix[N]:
        return self * -1

    def _entrywise(self, operation: Callable[[N, N], N], other: Operand[N]) -> Matrix[N]:
        """For `add`, entry (i, j) is Aᵢⱼ + Bᵢⱼ. A vector stands for a B with it in every row."""
        B = as_same_shape(other, like=self)
        return as_result(map(operation, a, b) for a, b in zip(self.rows, B))

    # ----------------------------------------------------------------------------------------------
    # On a first reading, stop here. The rest of this file imitates NumPy, prints, and checks.
    # ----------------------------------------------------------------------------------------------

    @staticmethod
    def from_rows(rows: Iterable[Iterable[Any]]) -> Matrix[Any]:
        """A matrix of numbers that have been checked already, and so do without `__init__`."""
        A: Matrix[Any] = object.__new__(Matrix)
        A.rows = tuple(map(Vector, rows))
        return A

    ndim = 2  # its number of dimensions, by NumPy's name

    # Python calls these when the matrix stands on the right, as in 1 - A.

    def __rmatmul__(self, v: Sequence[N]) -> Vector[N]:
        return (as_matrix([v], like=self) @ self)[0]

    def __rsub__(self, other: Operand[N]) -> Matrix[N]:
        return -(self - other)

    __radd__ = __add__
    __rmul__ = __mul__

    @overload
    def __getitem__(self, key: int | tuple[slice, int] | tuple[int, slice]) -> Vector[N]: ...
    @overload
    def __getitem__(
        self, key: slice | list[int] | tuple[slice, slice | list[int]]
    ) -> Matrix[N]: ...
    @overload
    def __getitem__(self, key: tuple[int, int]) -> N: ...
    def __getitem__(self, key: Any) -> Any:
        i, j = key if isinstance(key, tuple) else (key, ...)
        if is_position(i):
            return self.rows[i] if j is ... else self.rows[i][j]
        if is_position(j):
            return Vector([tuple.__getitem__(row, j) for row in pick(self.rows, i)])
        if is_sequence(i) and is_sequence(j):
            raise IndexError("only one index may be a list: write A[rows][:, columns]")
        return Matrix.from_rows(as_rows([row[j] for row in pick(self.rows, i)]))

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Vector[N]]:
        return iter(self.rows)

    def __contains__(self, item: object) -> bool:
        return item in self.rows if is_sequence(item) else any(item in row for row in self.rows)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, list):
            return self.tolist() == other
        if isinstance(other, (Matrix, tuple)):
            return self.rows == tuple(other)
        return NotImplemented  # Python will ask the other side, which may be an array

    def __hash__(self) -> int:
        return hash(self.rows)

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds just the rows."""
        return Matrix, (self.tolist(),)

    def __repr__(self) -> str:
        n, p = self.shape
        if n * p > SHOWN_WHOLE:  # reprlib gives 6 items of a list, and then ...
            return f"<Matrix of shape {self.shape}: {reprlib.repr(self[:7].tolist())}>"
        return f"Matrix({self.tolist()})"

    def __str__(self) -> str:
        cells = [[f"{x:.6g}" if isinstance(x, float) else str(x) for x in row] for row in self]
        widths = [max(map(len, column)) for column in zip(*cells)]
        return "\n".join("[" + "  ".join(map(str.rjust, row, widths)) + "]" for row in cells)

    def tolist(self) -> list[list[N]]:
        return [list(row) for row in self]

    def to_numpy(self, dtype: Any = None) -> Any:
        """A NumPy array, for a caller who has NumPy. Matplotlib looks for this method."""
        return self.__array__(dtype)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return numpy_array(list(chain(*self)), dtype, copy).reshape(self.shape)


SHOWN_WHOLE = 1000  # entries, as in NumPy


def as_matrix(table: Rows[N], like: Matrix[N] | None = None) -> Matrix[N]:
    """The table as a Matrix. Whole numbers stay exact if the matrix that it is `like` is exact."""
    if isinstance(table, Matrix):  # it has been checked
        return table
    return Matrix.from_rows(as_numbers(as_rows(table), type(like.rows[0][0]) if like else None))


def as_column(v: Any, like: Matrix[N]) -> Matrix[N]:
    return as_matrix([v], like).T


def as_floats(table: Any) -> Matrix[float]:
    """Square roots leave the Fractions behind, so whatever takes them starts here."""
    if isinstance(table, Matrix) and isinstance(table.rows[0][0], float):
        return table
    return Matrix.from_rows(as_numbers(as_rows(table), float))


def as_same_shape(other: Any, like: Matrix[N]) -> Sequence[Sequence[N]]:
    """A matrix as it is; or a vector or a number, repeated. NumPy calls this broadcasting."""
    if not is_table(other):
        return [as_entries(other, like=like.rows[0])] * len(like.rows)
    B = as_matrix(other, like)
    if B.shape != like.shape:
        raise ValueError(f"the shapes must be equal, got {like.shape} and {B.shape}")
    return B


def as_result(rows: Iterable[Iterable[Any]]) -> Matrix[Any]:
    """The results of some arithmetic, which in floats may have overflowed or come to -0.0."""
    A = Matrix.from_rows(rows)
    cells = [x for row in A.rows for x in row]
    if not isinstance(cells[0], float):
        return A
    if not isfinite(sum(cells)):  # one infinity would spoil the sum
        for j, column in enumerate(A.columns):
            require_finite(column, f"row {{}}, column {j}")
    if all(cells):
        return A
    return Matrix.from_rows(row if all(row) else [x + 0.0 for x in row] for row in A)


def require_row_per_column(A: Matrix[Any], B: Matrix[Any]) -> None:
    if len(A.rows[0]) != len(B.rows):
        raise ValueError(f"A @ B needs a row of B per column of A: {A.shape} @ {B.shape}")


def require_no_matrix(factor: object) -> None:
    if is_table(factor):
        raise TypeError("* takes a number or a vector, got a matrix: use @ for matrices")


def is_table(operand: Any) -> bool:
    """Whether it has rows, unlike a number or a vector."""
    if type(operand) in (list, tuple):
        return bool(operand) and is_sequence(operand[0])
    return getattr(operand, "ndim", 0) > 1


# A type checker cannot follow which kind of product `@` returns on which line.
# mypy: disable-error-code="return-value"
