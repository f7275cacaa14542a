"""The table of an exercise: from a file, or from a text that was typed or pasted."""

from __future__ import annotations

import io
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from ...steps import divisor
from ...table.options import Options
from ...table.reader import Reader
from ...table.records import Source
from ...table.unlike import is_series
from .algebra import floats
from .pasted import cells_of
from .question import exact_number, exact_table, require_size

ONLY_TYPED = r"√|sqrt|^ *-?\d[^;\s]* [^;\n]+; *$"  # no file has roots, or lines such as "1 2;"


class Exercise(NamedTuple):
    table: Any  # as `question` takes it
    notes: Sequence[str] = ()  # on how a file was read
    # Its cells as text, labels and all, and the rows and columns among them that are the table's.
    cells: Sequence[Sequence[str]] = ()
    header: Sequence[str] | None = None
    rows: Sequence[int] = ()
    columns: Sequence[int] = ()


def from_text(text: str, options: Options, is_matrix: bool) -> Exercise:
    """Typed numbers. Lines that hold more, such as names, dates or years, are read as a file."""
    outside_brackets = re.sub(r"[\[({][^\])}]*", "", text)
    has_lines = "\n" in text.strip() and re.search(r"\d", outside_brackets)
    could_be_a_file = has_lines and not re.search(ONLY_TYPED, text, re.MULTILINE)
    try:
        X, _ = exact_table(text)
    except ValueError:
        if not could_be_a_file:
            raise
    else:
        if not could_be_a_file or not (options.leave_any_out or is_series(floats(X[0]))):
            n, p = X.shape
            return Exercise(text, cells=cells_of(text), rows=range(n), columns=range(p))
    return from_file(io.StringIO(text, newline=None), options, is_matrix)


def from_file(source: Source, options: Options, is_matrix: bool) -> Exercise:
    def require_few_rows(rows: int, width: int) -> None:
        require_size(rows, 0)  # which of the columns count is not known yet

    with Reader(source, options, on_rows=require_few_rows, exact=exact_number) as reader:
        reader.settle()
        reader.ask(about_rows=not is_matrix)
        require_size(reader.n_rows, len(reader.names))
        reader.settle_missing()
        if not reader.n_complete:
            divisor(0, 0)
        sheet = reader.sheet
        table: dict[str, list[Any]] = {name: [] for name in reader.names}
        cells: list[Sequence[str]] = []
        kept: list[bool] = []
        for batch in reader.batches("reading"):
            for column, part in zip(table.values(), batch.columns):
                column += part
            cells += zip(*(sheet.texts(column, batch.chunk) for column in sheet.columns))
            kept += batch.kept
    rows = [i for i, is_kept in enumerate(kept) if is_kept]
    columns = [column.position for column in sheet.used]
    return Exercise(table, reader.notes, cells, sheet.header, rows, columns)
