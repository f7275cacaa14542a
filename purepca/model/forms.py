"""The forms that a table arrives in, all reduced to plain rows and the names of their columns.

No library is imported here. Arrays and DataFrames are known by the methods that they have.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ..linalg.checks import (
    Names,
    as_numbers,
    as_rows,
    cell_place,
    in_order,
    is_sequence,
    require_width,
)
from ..linalg.matrix import Matrix, as_floats
from ..linalg.precision import EPSILON, Long
from ..linalg.vector import Vector
from ..solvers.limits import require_room
from ..solvers.products import Vectors
from .precision import precision_of

IN_CHUNKS = "pass the rows a chunk at a time to partial_fit or transform"


class Columns(NamedTuple):
    """A table that is to be fitted."""

    columns: Vectors
    names: Names
    precision: Sequence[float]  # the EPSILON of the type that each column was given in

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.columns[0]), len(self.columns)


def read_rows(table: Any, wanted: Names = None) -> tuple[Vectors, Names]:
    """The table's numbers and names. If it has names, take the `wanted` columns, in that order."""
    if isinstance(table, Matrix):
        return as_floats(table).rows, None
    rows, names = rows_and_names(within_limits(table), wanted)
    return as_numbers(as_rows(rows), float, lambda i, j: cell_place(i, j, names)), names


def read_columns(table: Any, wanted: Names = None) -> Columns:
    """The same by columns, with the precision of each."""
    rows, names = rows_and_names(within_limits(table), wanted)
    given = list(zip(*as_rows(rows)))
    columns = as_numbers(given, float, lambda j, i: cell_place(i, j, names))
    if columns is given:  # they came as plain floats
        return Columns(columns, names, [EPSILON] * len(columns))
    return Columns(columns, names, list(map(precision_of, given, columns)))


def checked_columns(columns: Vectors, names: Names) -> Columns:
    """The columns of a file, which the reader has made floats, or Longs where they are long."""
    precision = [precision_of(x, x) if type(x[0]) is Long else EPSILON for x in columns]
    return Columns(columns, names, precision)


def rows_and_names(table: Any, wanted: Names = None) -> tuple[Any, Names]:
    """What is no table at all is passed on as it is, for the door to refuse."""
    if isinstance(table, Matrix):
        return table.rows, None
    if isinstance(table, list):
        return from_list(table, wanted)
    if hasattr(table, "toarray"):
        raise TypeError("the data must be dense, got a sparse matrix: pass its .toarray()")
    if labels := column_labels(table):
        return from_named_columns(table, labels, wanted)
    if hasattr(table, "__array__") and not hasattr(table, "tolist"):
        table = table.__array__()
    if hasattr(table, "dtype") and getattr(table, "ndim", 0) == 2:
        kind = short_float(table)
        return [marked(row, kind) for row in as_list(table)], None
    return from_list(list(in_order(table)), wanted) if is_sequence(table) else (table, None)


def from_list(rows: list[Any], wanted: Names) -> tuple[list[Any], Names]:
    if set(map(type, rows)) <= {list, tuple, Vector}:
        return rows, None
    if any(map(row_labels, rows)):
        return from_records(rows, wanted)
    return [as_cells(row) if is_sequence(row) else row for row in rows], None


def within_limits(table: Any) -> Any:
    """The table, refused before it is copied if it is too large."""
    if len(getattr(table, "shape", ())) == 2:
        require_room(table.shape[0], table.shape[1], IN_CHUNKS)
    elif is_sequence(table) and hasattr(table, "__len__"):
        require_room(len(table), size(next(iter(table), ())), IN_CHUNKS)
    elif is_sequence(table):
        return counted(table)
    elif isinstance(table, Mapping):
        require_room(max(map(size, table.values()), default=0), len(table), IN_CHUNKS)
    return table


def counted(rows: Any) -> Iterator[Any]:
    for count, row in enumerate(rows, 1):
        require_room(count, size(row), IN_CHUNKS)
        yield row


def size(line: Any) -> int:
    return len(line) if hasattr(line, "__len__") and getattr(line, "ndim", 1) > 0 else 1


# Columns that have names.


def column_labels(table: Any) -> list[Any]:
    """The labels of a dict of columns, a DataFrame, an Arrow table or a structured array."""
    if isinstance(table, Mapping):
        return list(table)
    if hasattr(table, "columns") and hasattr(table, "to_numpy"):
        return list(table.columns)
    fields = getattr(getattr(table, "dtype", None), "names", None)
    return list(fields or getattr(table, "column_names", ()))


def from_named_columns(table: Any, labels: list[Any], wanted: Names) -> tuple[list[Any], Names]:
    chosen = choose(labels, wanted)
    columns: list[Sequence[Any]] = []
    for name, label in chosen.items():
        if not is_sequence(column := table[label]):
            raise TypeError(
                f"a dict must map each name to a column, got {column!r} for {name!r}: "
                "put a single sample in a list"
            )
        columns.append(as_cells(column))
        if len(columns[-1]) != len(columns[0]):
            raise ValueError(
                f"columns must be equally long, got {len(columns[-1])} values in {name!r} "
                f"and {len(columns[0])} in {next(iter(chosen))!r}"
            )
    return list(zip(*columns)), tuple(chosen)


def row_labels(row: Any) -> Sequence[Any]:
    """The labels of a dict, a Series, a database row or a named tuple; none for a plain row."""
    if hasattr(type(row), "keys"):
        return list(row.keys())
    return getattr(row, "_fields", None) or getattr(getattr(row, "dtype", None), "names", ()) or ()


def from_records(records: list[Any], wanted: Names) -> tuple[list[Any], Names]:
    chosen = choose(next(filter(None, map(row_labels, records))), wanted)
    keys, rows = set(chosen.values()), []
    for i, record in enumerate(records):
        if not (labels := row_labels(record)):
            raise TypeError(f"rows must all have names or none, got {record!r} as row {i}")
        if odd := keys.difference(labels) if wanted else keys.symmetric_difference(labels):
            raise ValueError(
                f"every row must have the same keys, got row {i} differing in {min(map(repr, odd))}"
            )
        cells = record if isinstance(record, Mapping) else dict(zip(labels, as_cells(record)))
        rows.append([cells[label] for label in chosen.values()])
    return rows, tuple(chosen)


def choose(labels: Sequence[Any], wanted: Names) -> dict[str, Any]:
    """Name → label, for the columns to take. A name is its label as text."""
    names = [", ".join(map(str, x)) if isinstance(x, tuple) else str(x) for x in labels]
    if not wanted or by_position(names, wanted):
        wanted = tuple(names)
    counts, label = Counter(names), dict(zip(names, labels))
    for name in wanted:
        if counts[name] > 1:
            raise ValueError(f"column names must differ, got {name!r} {counts[name]} times")
        if not counts[name]:
            raise ValueError(f"every column of the model must be present, got none named {name!r}")
    return {name: label[name] for name in wanted}


def are_positions(names: Sequence[str]) -> bool:
    """Whether these are 0, 1, 2, …, which pandas gives to columns that have no names."""
    return all(name == str(j) for j, name in enumerate(names))


def by_position(ours: Sequence[str], theirs: Sequence[str]) -> bool:
    """Whether one side has only positions, so that there is nothing to match by name."""
    return (are_positions(ours) or are_positions(theirs)) and set(ours).isdisjoint(theirs)


def require_same_columns(given: Sequence[Any], fitted: Names, p: int) -> None:
    """scikit-learn makes up names for columns that are labeled by numbers, so any will do."""
    require_width(len(given), p)
    if not fitted or all(re.fullmatch(r"-?[\d.]+", name) for name in fitted):
        return
    for j, (name, wanted) in enumerate(zip(given, fitted)):
        if name != wanted:
            raise ValueError(
                "input_features is not equal to feature_names_in_, "
                f"got {str(name)!r} for column {j}, which was fitted as {wanted!r}"
            )


# Cells that come out of arrays.


class Float32(float):
    """A number from an array of such floats, with 7 digits. `precision_of` goes by its name."""


class Float16(float):
    """Likewise, with about 3 digits."""


def as_cells(values: Any) -> Sequence[Any]:
    return marked(as_list(values), short_float(values))


def as_list(values: Any) -> list[Any]:
    dtype = getattr(values, "dtype", None)
    if getattr(dtype, "kind", None) in ("M", "m") or getattr(dtype, "names", None):
        return list(values)  # tolist would turn dates into counts of nanoseconds
    for method in "tolist", "to_list", "to_pylist":
        if hasattr(values, method):
            return list(getattr(values, method)())
    return list(in_order(values))


def short_float(array: Any) -> type | None:
    """Float32 or Float16, if the array holds such floats. Its `tolist` would hide that."""
    # NumPy and its kin keep the type as `dtype`, array.array as `typecode`, and ctypes as `_type_`.
    dtype = getattr(array, "dtype", getattr(array, "typecode", getattr(array, "_type_", "")))
    name = str(getattr(dtype, "name", getattr(dtype, "_type_", dtype))).lower().rpartition(".")[2]
    return {"float32": Float32, "f": Float32, "float16": Float16}.get(name)


def marked(cells: Sequence[Any], kind: type | None) -> Sequence[Any]:
    return [kind(x) if type(x) is float else x for x in cells] if kind else cells
