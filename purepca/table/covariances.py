"""A file that holds a covariance or correlation matrix, in place of samples."""

import re
from collections.abc import Container, Sequence
from operator import attrgetter
from typing import Any

from .cells import WORD
from .columns import Column
from .selection import Selection
from .square import (
    NEEDS_ITS_DIAGONAL,
    PLAIN_NUMBERS,
    Square,
    looks_like_a_covariance,
    mirrored,
    note_on_the_diagonal,
    require_diagonal,
)

STARTS_AS_A_DECIMAL = r"[-−]?\d*[.,]\d"
CORNER = 100  # rows and columns: enough to see that a larger table is symmetric


def holds_a_covariance(selection: Selection) -> bool:
    """Whether the table looks like one, so that it must be asked about."""
    row_of = rows_of_columns(selection)
    return bool(row_of) and looks_like_a_covariance(
        square_part(selection, selection.used[:CORNER], row_of)[0]
    )


def covariance_in(selection: Selection) -> tuple[Square, Square, list[str]]:
    """The whole matrix: as numbers, and as the text that they were typed in; and the notes."""
    row_of = rows_of_columns(selection)
    require_no_variable_lost(selection, row_of)
    if not row_of:
        size = f"{selection.sheet.n_rows:,} x {len(selection.used):,}"
        raise ValueError(f"a covariance matrix must be square, diagonal included, got {size}")
    require_rows_beside_their_columns(selection, row_of)
    given, cells = square_part(selection, selection.used, row_of)
    require_diagonal(given)
    values, texts = mirrored(given), mirrored(list(map(selection.as_plain, cells)), like=given)
    if gappy := [name for row in texts for name, x in zip(selection.names, row) if x == "nan"]:
        rule = "a covariance matrix must have both its halves, or one whole triangle"
        raise ValueError(f"{rule}, got a gap in {gappy[0]!r}")
    return values, texts, [*selection.notes, *note_on_the_diagonal(given)]


def rows_of_columns(selection: Selection) -> dict[Column, int]:
    """The row that belongs to each column: by name, or else by order. Empty if it is not square."""
    sheet, used = selection.sheet, selection.used
    if not len(used) <= sheet.n_rows <= len(sheet.columns):
        return {}
    named = {bare(column.name): column for column in sheet.columns}
    by_name = [named.get(bare(name)) for name in names_of_rows(selection)]
    for order in by_name, sorted(used, key=attrgetter("position")):
        row_of = {column: i for i, column in enumerate(order) if column}
        if len(row_of) == sheet.n_rows and row_of.keys() >= set(used):
            return row_of
    return {}


def names_of_rows(selection: Selection) -> list[str]:
    position = selection.labels[0].position if selection.labels else 0
    return [cell.strip() for chunk in selection.sheet.chunks() for cell in chunk.cells(position)]


def square_part(
    selection: Selection, columns: Sequence[Column], row_of: dict[Column, int]
) -> tuple[Square, Square]:
    """These columns in the rows that belong to them, as numbers and as cells."""
    values: list[Sequence[Any]] = []
    cells: list[Sequence[str]] = []
    for chunk in selection.sheet.chunks():
        values += zip(*(selection.numbers(column, chunk) for column in columns))
        cells += zip(*(chunk.cells(column.position) for column in columns))
    return [values[row_of[c]] for c in columns], [cells[row_of[c]] for c in columns]


def require_no_variable_lost(selection: Selection, variables: Container[Column]) -> None:
    """A column may not be dropped as a label if it has a row of its own, or cells such as .5a."""
    sheet = selection.sheet
    if sheet.options.columns:  # the user has chosen
        return
    for column in selection.labels:
        why = None if column in sheet.excluded else selection.kind_of_label(column)
        line, word = column.first.get(WORD) or min(column.first.values())
        if why == "empty" and column in variables:
            raise ValueError(f"{NEEDS_ITS_DIAGONAL}, got no number in column {column.name!r}")
        is_marked_number = column.position > 0 and re.match(STARTS_AS_A_DECIMAL, word)
        if why == "text" and (column in variables or is_marked_number):
            raise ValueError(f"{PLAIN_NUMBERS}, got {word[:60]!r} {sheet.place(line, column)}")


def require_rows_beside_their_columns(selection: Selection, row_of: dict[Column, int]) -> None:
    """With no diagonal, the rows are b, c, d while the columns are a, b, c; or the reverse."""
    if not (selection.labels and selection.sheet.header):
        return
    named = {bare(column.name): column for column in row_of}
    for i, name in enumerate(names_of_rows(selection)):
        number = name.partition(".")[0]  # journals name a row "2. Anxiety", and its column "2"
        column = named.get(bare(name)) or named.get(number)
        if column and row_of[column] != i:
            raise ValueError(
                f"{NEEDS_ITS_DIAGONAL}, got {name[:60]!r} as row {i + 1} but as column "
                f"{row_of[column] + 1}"
            )


def bare(name: str) -> str:
    """R writes "arm span" as arm.span in a header, and "100m" as X100m."""
    return re.sub(r"^x(?=\d)|[\W_]", "", name.casefold())
