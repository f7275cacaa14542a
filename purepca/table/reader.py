"""A file as people save it, read as rows of numbers with their labels.

The file is read once, so that every fault and doubt in it is found before any work starts. After
that its rows can be streamed as often as needed, a batch at a time.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import chain, compress
from math import inf, isclose
from operator import eq
from typing import Any, NamedTuple

from ..linalg.matrix import Matrix
from ..linalg.precision import COARSE, Long, average
from .body import Body
from .cells import MISSING
from .columns import Column
from .ends import Ends, profiles
from .options import Options
from .records import Source, opened
from .sheet import Exact, Sheet, Spool, Stored
from .strays import ask_about_codes, decimal_mark, require_numbers, require_numeric
from .transposed import Transposed
from .wording import counted


class Batch(NamedTuple):
    columns: list[Sequence[Any]]  # those that are used, without the rows that were dropped
    kept: list[bool]  # for every row
    chunk: Stored


class Reader:
    """Use it in a `with` block, which removes what a large file has left on disk."""

    def __init__(
        self,
        source: Source,
        options: Options,
        progress: Callable[[str], object] = lambda task: None,
        on_rows: Callable[[int, int], object] = lambda rows, width: None,
        exact: Exact | None = None,
    ) -> None:
        """`progress` is told what is being done, and `on_rows` the size of the table so far."""

        def report(rows: int, width: int) -> None:
            on_rows(rows, width)
            progress(f"reading: {rows:,} rows")

        self.options, self.spool, self.progress = options, Spool(), progress
        try:
            with opened(source, options) as lines:
                body = Body(lines, options)
                self.sheet = Sheet(
                    Transposed(body) if options.transpose else body, self.spool, report, exact
                )
        except BaseException:
            self.spool.close()
            raise
        self.n_rows = self.n_complete = self.sheet.n_rows
        self.names: tuple[str, ...] = ()
        self.notes: list[str] = []
        self.fill: Sequence[Any] | None = None

    def __enter__(self) -> Reader:
        return self

    def __exit__(self, *error: object) -> None:
        self.spool.close()

    def settle(
        self,
        wanted: Sequence[str] | None = None,
        aside: dict[Column, str] | None = None,
        needs_labels: bool = False,
    ) -> None:
        """Choose the columns. `wanted` are a model's, and `aside` says why others are left out.

        `needs_labels` if the numbers among those others will be read, or written out again.
        """
        sheet = self.sheet
        self.notes = [sheet.choose(wanted, aside or {}), *sheet.body.notes()]
        self.names = tuple(column.name for column in sheet.used)
        sheet.mark = self.options.decimal or decimal_mark(sheet, needs_labels)
        if not wanted:
            require_numeric(sheet, [column for column in sheet.used if column.words], "columns")
        require_numbers(sheet, sheet.used)

    def ask(self, about_rows: bool = True, also: Sequence[Column] = ()) -> None:
        """Ask about codes for gaps, in the used columns and `also` in these, and about odd rows."""
        found = profiles(self.sheet, [*self.sheet.used, *also])
        ask_about_codes(self.sheet, {column: (p.low, p.high) for column, p in found.items()})
        Ends(self.sheet, found).ask(about_rows)

    def settle_missing(self, means: Sequence[float] | None = None) -> None:
        """Decide what becomes of rows with a missing cell. `means` are a model's, if any."""
        gappy = [column for column in self.sheet.used if column.counts[MISSING]]
        if not gappy:
            return
        policy, say = self.options.missing, self.options.say
        earliest = min(gappy, key=lambda column: column.first[MISSING])
        first = f"first {self.sheet.place(earliest.first[MISSING][0], earliest)}"
        cells = counted(sum(column.counts[MISSING] for column in gappy), "missing cell")
        if policy == "error":
            raise ValueError(f"{say('missing', 'error')} allows no gaps, got {cells} ({first})")
        if policy == "mean":
            self.fill = means or self.means()
            self.notes.append(f"Filled {cells} with the column's mean ({first}).")
            return
        dropped = sum(batch.kept.count(False) for batch in self.batches("counting gaps"))
        self.n_complete -= dropped
        if policy is None and dropped > self.n_complete:
            worst = max(gappy, key=lambda column: column.counts[MISSING])
            raise ValueError(
                f"most rows have a missing cell, {dropped:,} of {self.n_rows:,}: pass "
                f"{say('missing', 'mean')} or {say('missing', 'drop')}, or "
                f"{say('exclude', worst.name)} for the column that lacks the most"
            )
        self.notes.append(f"Dropped {counted(dropped, 'row')} with a missing cell ({first}).")

    def means(self) -> list[Any]:
        exact, totals = self.sheet.exact, dict.fromkeys(self.sheet.used, Fraction(0))
        for column, values in self.sheet.known(self.sheet.used):
            total = sum(values) if exact else sum(map(Fraction, average(values))) * len(values)
            totals[column] += total
        for column in totals:
            if column.counts[MISSING] == self.n_rows:
                option = self.options.say("missing", "mean")
                raise ValueError(f"{option} needs a number in column {column.name!r}, got none")
        means = [total / (self.n_rows - column.counts[MISSING]) for column, total in totals.items()]
        return means if exact else list(map(float_or_long, means))

    def batches(self, task: str) -> Iterator[Batch]:
        used, done = self.sheet.used, 0
        gappy = [j for j, column in enumerate(used) if column.counts[MISSING]]
        for chunk in self.spool:
            self.progress(f"{task}: {done:,} of {self.n_rows:,} rows")
            columns = [self.sheet.numbers(column, chunk) for column in used]
            kept = [True] * len(chunk.lines)
            if self.fill:
                for j in gappy:
                    columns[j] = [x if x == x else self.fill[j] for x in columns[j]]
            elif gappy:  # only NaN differs from itself
                kept = list(map(all, zip(*(map(eq, columns[j], columns[j]) for j in gappy))))
                columns = [list(compress(column, kept)) for column in columns]
            yield Batch(columns, kept, chunk)
            done += len(kept)

    def pieces(self, task: str, rows: float) -> Iterator[list[list[Any]]]:
        """The used columns, at least this many rows at a time. The last piece may have none."""
        columns: list[list[Any]] = [[] for _ in self.names]
        for batch in self.batches(task):
            if len(columns[0]) >= rows:
                yield columns
                columns = [[] for _ in self.names]
            for column, part in zip(columns, batch.columns):
                column += part
        yield columns

    def all_columns(self) -> list[list[Any]]:
        return next(self.pieces("reading", inf))


def float_or_long(x: Fraction) -> float:
    """x as a float; or as a Long, if a file's whole numbers of that size would be."""
    return Long(x) if abs(x) >= COARSE else float(x)


def matrix_of(columns: Sequence[Sequence[float]]) -> Matrix[float]:
    """The numbers are checked already. Only long ones need the door, to note their precision."""
    if not columns[0] or any(type(column[0]) is Long for column in columns):
        return Matrix(zip(*columns))
    return Matrix.from_entries(tuple(chain.from_iterable(zip(*columns))), len(columns))


# A table that names its rows as it names its columns, as a correlation matrix does.


def rows_named_as_columns(reader: Reader) -> list[int] | None:
    """For each column in use, the row of the same name; or None if the two sides differ."""
    sheet = reader.sheet
    if not sheet.labels or not len(reader.names) <= reader.n_rows < len(sheet.columns):
        return None
    position = sheet.labels[0].position
    labels = [bare(cell) for chunk in sheet.spool for cell in chunk.cells(position)]
    names, rows = list(map(bare, reader.names)), {label: i for i, label in enumerate(labels)}
    same = set(names) <= rows.keys() <= set(map(bare, sheet.all_names)) and len(rows) == len(labels)
    return [rows[name] for name in names] if same else None


def bare(name: str) -> str:
    """R writes "arm span" as arm.span in a header, and "100m" as X100m."""
    return re.sub(r"^x(?=\d)|[\W_]", "", name.casefold())


def square_part(reader: Reader) -> list[list[float]]:
    """The columns in use, cut to the rows of the same names if there are such. Gaps are NaN."""
    sheet = reader.sheet
    columns = [[x for chunk in sheet.spool for x in sheet.numbers(c, chunk)] for c in sheet.used]
    rows = rows_named_as_columns(reader)
    return [[column[i] for i in rows] for column in columns] if rows else columns


def looks_like_a_covariance(reader: Reader) -> bool:
    if len(reader.names) < 2 or not rows_named_as_columns(reader):
        return False
    C = square_part(reader)
    pairs = ((C[i][j], C[j][i]) for i in range(len(C)) for j in range(i))
    return all(isclose(a, b, rel_tol=1e-9) or a != a or b != b for a, b in pairs)
