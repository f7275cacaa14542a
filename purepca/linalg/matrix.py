"""A matrix that never changes, and whose rows and columns are vectors.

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

import reprlib
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from importlib import import_module
from itertools import chain, cycle
from math import isfinite
from typing import Any, Union, overload

from .checks import Names, as_numbers, cells_and_width, is_sequence, require_finite
from .precision import EPSILON, precision_of
from .vector import N, Vector, dot, is_position, partners, pick

Rows = Iterable[Iterable[Union[N, int]]]  # a table as it is handed in: a Matrix, or nested lists
Operand = Union[N, int, Sequence[N], Rows[N]]  # a number, a vector or a matrix

SHOWN_WHOLE = 1000  # entries, as in NumPy


class Matrix(Sequence[Vector[N]]):
    """A table of floats, or of Fractions. It keeps its `entries` in one tuple, row after row."""

    ndim = 2  # its number of dimensions, by NumPy's name

    def __init__(self, rows: Rows[N], kind: type | None = None, names: Names = None) -> None:
        """Check that the rows are equally long and hold numbers, and keep those numbers.

        `kind` asks for floats or for Fractions. `names` name the columns in an error message.
        """
        cells, width = cells_and_width(rows)
        self.entries: tuple[N, ...] = as_numbers(cells, width, kind, names)
        self._width = width
        self._given = cells  # as they came, for `precision`

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.entries) // self._width, self._width

    # These three are worked out when they are first read, and then kept.
    _rows: tuple[Vector[N], ...] = ()
    _columns: tuple[Vector[N], ...] = ()
    _transpose: Matrix[N] | None = None

    @property
    def rows(self) -> tuple[Vector[N], ...]:
        if not self._rows:
            entries, p = self.entries, self._width
            self._rows = tuple([Vector(entries[at : at + p]) for at in range(0, len(entries), p)])
        return self._rows

    @property
    def columns(self) -> tuple[Vector[N], ...]:
        if not self._columns:
            entries, p = self.entries, self._width
            self._columns = tuple([Vector(entries[j::p]) for j in range(p)])  # each p-th entry
        return self._columns

    @property
    def T(self) -> Matrix[N]:
        """The transpose: its rows are our columns."""
        if self._transpose is None:
            self._transpose = Matrix.from_rows(self.columns)
            self._transpose._rows = self.columns  # no need to work those out again
        return self._transpose

    # The product. A vector on the right counts as one column, and on the left as one row.

    @overload
    def __matmul__(self, other: Sequence[N]) -> Vector[N]: ...
    @overload
    def __matmul__(self, other: Rows[N]) -> Matrix[N]: ...
    def __matmul__(self, other: Any) -> Any:
        """Entry (i, j) of A @ B is row i of A · column j of B."""
        if not is_table(other):
            return Vector((self @ Matrix([other], self.kind).T).entries)
        B = as_matrix(other, self.kind)
        if self._width != len(B):
            raise ValueError(f"A @ B needs a row of B per column of A: {self.shape} @ {B.shape}")
        rows, columns = self.rows, B.columns
        entries = [dot(row, column) for row in rows for column in columns]
        return computed(entries, B._width)

    def __rmatmul__(self, v: Sequence[N]) -> Vector[N]:
        return Vector((Matrix([v], self.kind) @ self).entries)

    # The other operators go entry by entry. A "+ 0" turns -0.0, as from 0.0 * -1, into 0.0.

    def __add__(self, other: Operand[N]) -> Matrix[N]:
        return computed([x + y for x, y in self.pairs(other)], self._width)

    def __sub__(self, other: Operand[N]) -> Matrix[N]:
        return computed([x - y for x, y in self.pairs(other)], self._width)

    def __mul__(self, other: N | int | Sequence[N]) -> Matrix[N]:
        if is_table(other):
            raise TypeError("* takes a number or a vector, got a matrix: use @ for matrices")
        return computed([x * y + 0 for x, y in self.pairs(other)], self._width)

    def __truediv__(self, other: Operand[N]) -> Matrix[N]:
        return computed([x / y + 0 for x, y in self.pairs(other)], self._width)

    def __neg__(self) -> Matrix[N]:
        return self * -1

    def __rsub__(self, other: Operand[N]) -> Matrix[N]:
        return -(self - other)

    __radd__ = __add__
    __rmul__ = __mul__

    def pairs(self, other: Any) -> Iterator[tuple[N, N]]:
        """Each of our entries, with the number that it meets. A vector meets every row."""
        if not is_table(other):
            first_row = self.entries[: self._width]
            return zip(self.entries, cycle(partners(other, first_row)))
        B = as_matrix(other, self.kind)
        if B.shape != self.shape:
            raise ValueError(f"the shapes must be equal, got {self.shape} and {B.shape}")
        return zip(self.entries, B.entries)

    # Two more ways to make a Matrix, for numbers that have been checked already.

    @classmethod
    def from_entries(cls, entries: tuple[Any, ...], width: int) -> Matrix[Any]:
        A = cls.__new__(cls)  # a Matrix with nothing in it yet, since __init__ is not run
        A.entries, A._width, A._given = entries, width, entries
        return A

    @classmethod
    def from_rows(cls, rows: Sequence[Sequence[Any]]) -> Matrix[Any]:
        if not rows or not rows[0]:
            raise ValueError("a matrix needs at least 1 row and 1 column, got an empty one")
        return cls.from_entries(tuple(chain.from_iterable(rows)), len(rows[0]))

    # What its numbers are.

    @property
    def kind(self) -> type:
        return float if isinstance(self.entries[0], float) else Fraction

    @property
    def precision(self) -> Sequence[float]:
        """For each column, the EPSILON of the type that its cells were given in."""
        p = self._width
        if self._given is self.entries:  # they came as plain floats
            return (EPSILON,) * p
        return [precision_of(self._given[j::p], self.columns[j]) for j in range(p)]

    # Indexing, as in NumPy. The rest of the class is what Python asks of any sequence.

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
            return self.columns[j][i]
        if is_sequence(i) and is_sequence(j):
            raise IndexError("only one index may be a list: write A[rows][:, columns]")
        return Matrix.from_rows([row[j] for row in pick(self.rows, i)])

    def __len__(self) -> int:
        return len(self.entries) // self._width

    def __iter__(self) -> Iterator[Vector[N]]:
        return iter(self.rows)

    def __contains__(self, item: object) -> bool:
        return item in self.rows if is_sequence(item) else item in self.entries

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
        if len(self.entries) > SHOWN_WHOLE:  # reprlib gives 6 items of a list, and then ...
            return f"<Matrix of shape {self.shape}: {reprlib.repr(self[:7].tolist())}>"
        return f"Matrix({self.tolist()})"

    def __str__(self) -> str:
        cells = [[f"{x:.6g}" if isinstance(x, float) else str(x) for x in row] for row in self]
        widths = [max(map(len, column)) for column in zip(*cells)]
        return "\n".join("[" + "  ".join(map(str.rjust, row, widths)) + "]" for row in cells)

    def tolist(self) -> list[list[N]]:
        return [list(row) for row in self.rows]

    def to_numpy(self, dtype: Any = None, copy: Any = None) -> Any:
        """A NumPy array, for a caller who has NumPy. Matplotlib looks for this method."""
        return import_module("numpy").array(self.entries, dtype).reshape(self.shape)

    __array__ = to_numpy


def computed(entries: list[Any], width: int) -> Matrix[Any]:
    """The result of some arithmetic. All that can be wrong with it is an overflow."""
    if isinstance(entries[0], float) and not isfinite(sum(entries)):  # one inf spoils the sum
        for j in range(width):
            require_finite(entries[j::width], f"row {{}}, column {j}")
    return Matrix.from_entries(tuple(entries), width)


def as_matrix(table: Rows[N], kind: type | None = None) -> Matrix[N]:
    """The table as a Matrix. One that is a Matrix already has been checked, and goes as it is."""
    return table if isinstance(table, Matrix) else Matrix(table, kind)


def as_floats(table: Any) -> Matrix[float]:
    """Square roots leave the Fractions behind, so whatever takes them starts here."""
    return table if isinstance(table, Matrix) and table.kind is float else Matrix(table, float)


def is_table(operand: Any) -> bool:
    """Whether it has rows, unlike a number or a vector."""
    if type(operand) in (list, tuple):
        return bool(operand) and is_sequence(operand[0])
    return getattr(operand, "ndim", 0) > 1
