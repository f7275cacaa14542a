"""How a Matrix is built, held, indexed and printed. Its arithmetic is in matrix.py."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import repeat
from typing import TYPE_CHECKING, Any, Union, overload

from .cells import EPSILON, N, checked_columns
from .checks import has_overflowed, require_finite
from .forms import Columns, Names, columns_of, is_ordered
from .sums import length
from .vector import Operation, Vector, entries, entrywise, is_single, pick

if TYPE_CHECKING:
    from .matrix import Matrix

Rows = Iterable[Iterable[Union[N, int]]]


class Storage(Sequence[Vector[N]]):
    shape: tuple[int, int]
    ndim = 2

    def __init__(self, rows: Rows[N], like: Storage[N] | None = None) -> None:
        """Check the rows. Whole numbers stay exact if they are to meet a matrix `like` that is."""
        if not isinstance(rows, Storage):
            exact = like is not None and isinstance(like[0, 0], Fraction)
            rows = self.checked(*columns_of(rows), kind=Fraction if exact else None)
        vars(self).update(vars(rows))

    @classmethod
    def checked(
        cls, columns: Columns, names: Names = None, kind: type | None = None
    ) -> Matrix[Any]:
        """A matrix of cells that come from outside."""
        found = ((Vector(cells), gap) for cells, gap in checked_columns(columns, names, kind))
        held, precision = zip(*found)
        return cls._holding(columns=held, shape=(len(held[0]), len(held)), precision=precision)

    @classmethod
    def from_columns(cls, columns: Iterable[Iterable[Any]]) -> Matrix[Any]:
        """A matrix of computed numbers, where all that can be wrong is an overflow."""
        held = vectors(columns)
        if has_overflowed(held):
            for j, column in enumerate(held):
                require_finite(column, f"row {{}}, column {j}")
        return cls._holding(columns=held, shape=(len(held[0]), len(held)))

    @classmethod
    def from_rows(cls, rows: Iterable[Iterable[Any]]) -> Matrix[Any]:
        held = vectors(rows)
        if has_overflowed(held):
            for i, row in enumerate(held):
                require_finite(row, f"row {i}, column {{}}")
        return cls._holding(rows=held, shape=(len(held), len(held[0])))

    @classmethod
    def _holding(cls, **parts: object) -> Matrix[Any]:
        A: Any = object.__new__(cls)
        vars(A).update(parts)
        return A  # type: ignore[no-any-return]

    # A matrix starts with its rows or its columns, and works out the others on first use.
    @cached_property
    def rows(self) -> tuple[Vector[N], ...]:
        return tuple(map(Vector, zip(*self.columns)))

    @cached_property
    def columns(self) -> tuple[Vector[N], ...]:
        return tuple(map(Vector, zip(*self.rows)))

    @cached_property
    def column_lengths(self) -> Vector[float]:
        """√(v·v) for each column v."""
        return Vector(map(length, self.columns))  # type: ignore[arg-type]

    @cached_property
    def precision(self) -> tuple[float, ...]:
        """For each column, the relative gap between numbers of the type that it was given in."""
        return (EPSILON,) * self.shape[1]

    @property
    def T(self) -> Matrix[N]:
        """The transpose. Nothing is copied: its rows are our columns."""
        swaps = ("rows", "columns"), ("columns", "rows")
        held = {theirs: vars(self)[ours] for ours, theirs in swaps if ours in vars(self)}
        return self._holding(shape=self.shape[::-1], **held)

    def entrywise(self, operation: Operation, other: Any) -> Matrix[N]:
        """Entry by entry with a matrix of the same shape, or each row with a vector or a number."""
        if is_ordered(other) and not isinstance(other, Storage) and not hasattr(other, "ndim"):
            other = list(other)
        if is_flat(other):
            first_row = [next(iter(column)) for column in self.columns]
            others: Iterable[Iterable[N]] = map(repeat, entries(other, first_row))
        elif (B := type(self)(other, like=self)).shape == self.shape:
            others = B.columns
        else:
            raise ValueError(f"the shapes must be equal, got {self.shape} and {B.shape}")
        return self.from_columns(map(entrywise, repeat(operation), self.columns, others))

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
        if is_single(i) and is_single(j):
            return self.columns[j][i] if "columns" in vars(self) else self.rows[i][j]
        if is_single(i):
            return self.rows[i] if j is ... else self.rows[i][j]
        if is_single(j):
            return self.columns[j][i]
        if is_ordered(i) and is_ordered(j):
            raise IndexError("only one index may be a list: write A[rows][:, columns]")
        return self.from_rows(row if j is ... else row[j] for row in pick(self.rows, i))

    def __len__(self) -> int:
        return self.shape[0]

    def __iter__(self) -> Iterator[Vector[N]]:
        return iter(self.rows)

    def __contains__(self, item: object) -> bool:
        return item in self.rows if is_ordered(item) else any(item in row for row in self)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, (Storage, tuple)):
            return self.rows == tuple(other)
        return self.tolist() == other

    def __hash__(self) -> int:
        return hash(self.rows)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a Matrix is immutable")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.tolist(),)

    def tolist(self) -> list[list[N]]:
        return [list(row) for row in self]

    def __repr__(self) -> str:
        return f"Matrix({self.tolist()})"

    def __str__(self) -> str:
        cells = [[f"{x:.6g}" if isinstance(x, float) else str(x) for x in row] for row in self]
        widths = [max(map(len, column)) for column in zip(*cells)]
        return "\n".join("[" + "  ".join(map(str.rjust, row, widths)) + "]" for row in cells)


def vectors(lines: Iterable[Iterable[Any]]) -> tuple[Vector[Any], ...]:
    held = tuple([line if type(line) is Vector else Vector(line) for line in lines])
    if not held or not held[0]:
        raise ValueError("a matrix needs at least 1 row and 1 column, got an empty one")
    return held


def is_flat(operand: Any) -> bool:
    """Whether this is a number or a vector, rather than a matrix."""
    if hasattr(operand, "ndim"):
        return bool(operand.ndim < 2)
    if isinstance(operand, Sequence):
        return not any(map(is_ordered, operand[:1]))
    return not is_ordered(operand)
