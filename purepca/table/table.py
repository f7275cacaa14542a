"""`read_table`, and the table in memory that it gives."""

from collections.abc import Iterable, Iterator
from itertools import chain

from ..linalg.vector import Vector
from ..solvers.limits import require_room
from .options import Options
from .reader import Samples, columns_of, matrix_of
from .records import Source
from .selection import Selection
from .sheet import read_sheet
from .wording import counted, listed


class Table:
    """The numbers `X`, the `names` of their columns, the other columns as `labels`, and `notes`.

    Whatever takes rows or named columns takes a Table.
    """

    def __init__(self, samples: Samples) -> None:
        selection, batches = samples.selection, list(samples.batches("reading"))
        self.X, self.names = matrix_of(columns_of(batches)), selection.names
        self.labels = {
            column.name: tuple(chain.from_iterable(samples.texts(column, b) for b in batches))
            for column in selection.labels
        }
        self.notes, row_names = tuple(samples.notes), selection.row_names()
        self.column_names = self.names if selection.sheet.header else ()  # x1, x2, … match nothing
        self.row_names = row_names.name if row_names else None  # the most distinct label
        self._columns = dict(zip(self.names, self.X.columns))

    def __getitem__(self, name: str) -> Vector[float]:
        return self._columns[name]

    def __iter__(self) -> Iterator[Vector[float]]:
        return iter(self.X)

    def __len__(self) -> int:
        return len(self.X)

    def __repr__(self) -> str:
        size = counted(len(self), "row")
        return f"<Table of {size}: {listed(self.names)}. {' '.join(self.notes)}>"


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

    with read_sheet(source, options, within_limits) as sheet:
        return Table(Samples(Selection(sheet)))
