"""The forms that a table arrives in, all reduced to columns of cells and their names.

No library is imported here. Arrays and DataFrames are known by what they can do.
"""

from __future__ import annotations

import reprlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from os import PathLike
from typing import Any, Optional

from .cells import FOR_TEXT, Float16, Float32

Names = Optional[tuple[str, ...]]
Columns = list[Sequence[Any]]


def columns_of(table: Any, wanted: Names = None) -> tuple[Columns, Names]:
    """The columns, equally long. If they have names, just the `wanted` ones, in that order."""
    if hasattr(table, "toarray"):
        raise TypeError("the data must be dense, got a sparse matrix: pass its .toarray()")
    if hasattr(table, "__array__") and not hasattr(table, "tolist") and not column_labels(table):
        table = table.__array__()
    if labels := column_labels(table):
        columns, names = from_named_columns(table, labels, wanted)
    elif hasattr(table, "__array__") and table.ndim == 2:
        columns, names = [narrowed(column, table) for column in zip(*as_list(table))], None
    elif is_ordered(table):
        columns, names = from_rows(list(table), wanted)
    elif table == {}:
        columns, names = [], None
    else:
        advice = FOR_TEXT if isinstance(table, (str, bytes, PathLike)) else ""
        raise TypeError(f"a table is a sequence of rows, got {reprlib.repr(table)}{advice}")
    if not columns or not columns[0]:
        raise ValueError("a table needs at least 1 row and 1 column, got an empty one")
    return columns, names


def is_ordered(value: object) -> bool:
    if getattr(value, "ndim", 1) == 0:
        return False
    return isinstance(value, Iterable) and not isinstance(value, (str, bytes, Mapping, Set))


def column_labels(table: Any) -> list[Any]:
    """The labels of a dict of columns, a DataFrame, an Arrow table or a structured array."""
    if isinstance(table, Mapping):
        return list(table)
    if hasattr(table, "columns") and hasattr(table, "to_numpy"):
        return list(table.columns)
    fields = getattr(getattr(table, "dtype", None), "names", None)
    return list(fields or getattr(table, "column_names", ()))


def from_named_columns(table: Any, labels: list[Any], wanted: Names) -> tuple[Columns, Names]:
    chosen = choose(labels, wanted)
    columns: Columns = []
    for name, label in chosen.items():
        if not is_ordered(column := table[label]):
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
    return columns, tuple(chosen)


def from_rows(rows: list[Any], wanted: Names) -> tuple[Columns, Names]:
    if not set(map(type, rows)) <= {list, tuple}:
        if any(map(row_labels, rows)):
            return from_records(rows, wanted)
        rows = [as_row(row, i) for i, row in enumerate(rows)]
    if len(set(map(len, rows))) > 1:
        i = next(i for i, row in enumerate(rows) if len(row) != len(rows[0]))
        raise ValueError(
            f"rows must be equally long, got {len(rows[i])} values in row {i} "
            f"and {len(rows[0])} in row 0"
        )
    cells: list[Any] = []  # slicing one long list is quicker than zip(*rows)
    for row in rows:
        cells += row
    width = len(rows[0]) if rows else 0
    return [cells[j::width] for j in range(width)], None


def as_row(row: Any, i: int) -> Sequence[Any]:
    if isinstance(row, (str, bytes)):
        raise TypeError(f"each row must be numbers, got {reprlib.repr(row)} as row {i}{FOR_TEXT}")
    if not is_ordered(row):
        raise TypeError(
            f"each row must be a sequence of numbers, got {reprlib.repr(row)} as row {i}: "
            "write one sample as [[1, 2, 3]] and one column as [[1], [2], [3]]"
        )
    return as_cells(row)


def row_labels(row: Any) -> Sequence[Any]:
    """The labels of a dict, a Series, a database row or a named tuple; none for a plain row."""
    if hasattr(type(row), "keys"):
        return list(row.keys())
    return getattr(row, "_fields", None) or getattr(getattr(row, "dtype", None), "names", ()) or ()


def from_records(records: list[Any], wanted: Names) -> tuple[Columns, Names]:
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
    return list(zip(*rows)), tuple(chosen)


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


def as_cells(values: Any) -> Sequence[Any]:
    return narrowed(as_list(values), values)


def as_list(values: Any) -> list[Any]:
    dtype = getattr(values, "dtype", None)
    if getattr(dtype, "kind", None) in ("M", "m") or getattr(dtype, "names", None):
        return list(values)  # tolist would turn dates into counts of nanoseconds
    for method in "tolist", "to_list", "to_pylist":
        if hasattr(values, method):
            return list(getattr(values, method)())
    return list(values)


def narrowed(cells: Sequence[Any], source: Any) -> Sequence[Any]:
    """The cells, marked as such if their source held them as short floats."""
    dtype = getattr(source, "dtype", getattr(source, "typecode", ""))
    name = str(getattr(dtype, "name", dtype)).lower().rpartition(".")[2]
    kind = {"float32": Float32, "f": Float32, "float16": Float16}.get(name)
    return [kind(x) if type(x) is float else x for x in cells] if kind else cells
