"""`read_table`, and the table in memory that it gives."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress

from ..linalg.matrix import Matrix
from ..linalg.vector import Vector
from ..solvers.limits import require_room
from .options import Options
from .reader import Reader, matrix_of
from .records import Source
from .wording import counted, listed


class Table:
    """The numbers `X`, the `names` of their columns, the other columns as `labels`, and `notes`.

    Whatever takes rows or named columns takes a Table.
    """

    def __init__(
        self,
        X: Matrix[float],
        names: tuple[str, ...],
        labels: dict[str, tuple[str, ...]],
        notes: Sequence[str],
        has_header: bool,
        row_names: str | None,
    ) -> None:
        self.X, self.names, self.labels, self.notes = X, names, labels, tuple(notes)
        self.column_names = names if has_header else ()  # to be matched by; x1, x2, … are not
        self.row_names = row_names  # the label that tells the rows apart best
        self._columns = dict(zip(names, X.columns))

    def __getitem__(self, name: str) -> Vector[float]:
        return self._columns[name]

    def __iter__(self) -> Iterator[Vector[float]]:
        return iter(self.X)

    def __len__(self) -> int:
        return len(self.X)

    def __repr__(self) -> str:
        return (
            f"<Table of {counted(len(self), 'row')}: {listed(self.names)}. {' '.join(self.notes)}>"
        )


def read_table(
    source: Source,
    *,
    columns: str | Iterable[str] | None = None,
    exclude: str | Iterable[str] | None = None,
    transpose: bool = False,
    missing: str | None = None,
    header: bool | str | None = None,
    skip: str | int | Iterable[int | str] | None = None,
    na: str | float | Iterable[str | float] | None = None,
    encoding: str = "utf-8",
    delimiter: str | None = None,
    decimal: str | None = None,
) -> Table:
    """The table in a file, given as a path or already open. docs/tables.md has the rules.

    Where the file can be read in two ways, a ValueError names the keyword for each.

    >>> import io
    >>> table = read_table(io.StringIO("name;a;b\\nAnn;1,5;2\\nBo;3;5"))
    >>> table.X, table.names, table.labels
    (Matrix([[1.5, 2.0], [3.0, 5.0]]), ('a', 'b'), {'name': ('Ann', 'Bo')})
    """
    options = Options(
        columns=columns,
        exclude=exclude,
        transpose=transpose,
        missing=missing,
        header=header,
        skip=skip,
        na=na,
        encoding=encoding,
        delimiter=delimiter,
        decimal=decimal,
    )

    def within_limits(rows: int, width: int) -> None:
        require_room(rows, width, "the command `purepca fit` streams a file of any length")

    with Reader(source, options, on_rows=within_limits) as reader:
        reader.settle()
        reader.ask()
        reader.settle_missing()
        labels: dict[str, list[str]] = {column.name: [] for column in reader.sheet.labels}
        for batch in reader.batches("reading") if labels else ():
            for column in reader.sheet.labels:
                labels[column.name] += compress(reader.sheet.texts(column, batch.chunk), batch.kept)
        X = matrix_of(reader.all_columns())
    kept = {name: tuple(cells) for name, cells in labels.items()}
    row_names = reader.sheet.row_names()
    return Table(
        X,
        reader.names,
        kept,
        reader.notes,
        bool(reader.sheet.header),
        row_names.name if row_names else None,
    )
