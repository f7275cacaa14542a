"""The door of the estimator: any table in, a checked matrix of floats and its column names out."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sized
from typing import Any, NamedTuple

from ..linalg.forms import Names, columns_of, is_ordered
from ..linalg.limits import require_room
from ..linalg.matrix import Matrix, as_floats

IN_CHUNKS = "pass the rows a chunk at a time to partial_fit or transform"


class Data(NamedTuple):
    X: Matrix[float]
    names: Names


def read(table: Any, wanted: Names = None) -> Data:
    """The table's numbers. If it names its columns, take the `wanted` ones, in that order."""
    if isinstance(table, Data):
        return table
    if isinstance(table, Matrix):
        return Data(as_floats(table), None)
    columns, names = columns_of(within_limits(table), wanted)
    return Data(Matrix.checked(columns, names, kind=float), names)


def within_limits(table: Any) -> Any:
    """The table, refused before it is copied if it is too large."""
    if len(getattr(table, "shape", ())) == 2:
        require_room(table.shape[0], table.shape[1], IN_CHUNKS)
    elif isinstance(table, Mapping):
        require_room(max(map(size, table.values()), default=0), len(table), IN_CHUNKS)
    elif is_ordered(table) and isinstance(table, Sized):
        require_room(len(table), size(next(iter(table), ())), IN_CHUNKS)  # type: ignore[call-overload]
    elif is_ordered(table):
        return counted(table)
    return table


def counted(rows: Any) -> Iterator[Any]:
    for count, row in enumerate(rows, 1):
        require_room(count, size(row), IN_CHUNKS)
        yield row


def size(line: object) -> int:
    return len(line) if isinstance(line, Sized) and getattr(line, "ndim", None) != 0 else 1


def require_width(found: int, wanted: int) -> None:
    if found != wanted:
        raise ValueError(f"each row must have {wanted} values to suit this model, got {found}")
