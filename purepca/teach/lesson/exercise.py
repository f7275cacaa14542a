"""The table of an exercise: from a file, or from a text that was typed or pasted."""

import io
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from ...steps import divisor
from ...table.covariances import covariance_in
from ...table.options import Options
from ...table.reader import Samples, columns_of
from ...table.records import Source
from ...table.selection import Selection
from ...table.sheet import read_sheet
from ...table.square import COVARIANCE_OR_SAMPLES, looks_like_a_covariance
from ...table.unlike import is_series
from .algebra import floats
from .pasted import cells_of
from .question import exact_number, require_size, typed_table

ONLY_TYPED = r"√|sqrt|^ *-?\d[^;\s]* [^;\n]+; *$"  # no file has roots, or lines such as "1 2;"


class Exercise(NamedTuple):
    table: Any  # as `question` takes it
    notes: Sequence[str] = ()  # on how a file was read
    # Its cells as text, labels and all, and the rows and columns among them that are the table's.
    cells: Sequence[Sequence[str]] = ()
    header: Sequence[str] | None = None
    rows: Sequence[int] = ()
    columns: Sequence[int] = ()


def from_text(text: str, options: Options) -> Exercise:
    """Typed numbers. Lines that hold more, such as names, dates or years, are read as a file."""
    outside_brackets = re.sub(r"[\[({][^\])}]*", "", text)
    has_lines = "\n" in text.strip() and re.search(r"\d", outside_brackets)
    could_be_a_file = has_lines and not re.search(ONLY_TYPED, text, re.MULTILINE)
    could_be_a_matrix = options.covariance is not False
    try:
        X, *_ = typed_table(text, could_be_a_matrix)
    except ValueError:
        if not could_be_a_file:
            raise
    else:
        if not could_be_a_file or not (options.leave_any_out or is_series(floats(X[0]))):
            if options.covariance is None and looks_like_a_covariance(X):
                raise ValueError(COVARIANCE_OR_SAMPLES)
            cells, (n, p) = cells_of(text, could_be_a_matrix), X.shape
            return Exercise(text, cells=cells, rows=range(n), columns=range(p))
    return from_file(io.StringIO(text, newline=None), options)


def from_file(source: Source, options: Options) -> Exercise:
    def require_few_rows(rows: int, width: int) -> None:
        require_size(rows, 0)  # which of the columns count is not known yet

    with read_sheet(source, options, require_few_rows) as sheet:
        selection = Selection(sheet, exact=exact_number)
        require_size(sheet.n_rows, len(selection.used))
        if options.covariance:  # as text, since its digits tell how it was rounded
            _, texts, notes = covariance_in(selection)
            return Exercise(dict(zip(selection.names, zip(*texts))), notes)
        samples = Samples(selection)
        batches = list(samples.batches("reading"))
    if not samples.n_complete:
        divisor(0, 0)
    table = dict(zip(selection.names, columns_of(batches)))
    cells = [
        row for b in batches for row in zip(*(selection.texts(c, b.chunk) for c in sheet.columns))
    ]
    rows = [i for i, is_kept in enumerate(x for b in batches for x in b.kept) if is_kept]
    columns = [column.position for column in selection.used]
    return Exercise(table, samples.notes, cells, sheet.header, rows, columns)
