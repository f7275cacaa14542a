"""A file that has been read once: its columns, which of them are used, and their numbers."""

from __future__ import annotations

import marshal
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from math import isfinite, nan
from struct import pack, unpack
from typing import IO, Any, NamedTuple

from ..linalg.precision import COARSE, Long
from .body import Body
from .cells import COMMA, EITHER, MISSING, POINT, WHOLE, kind, plain
from .columns import SEPARATOR, Column
from .naming import find, unique
from .records import Record
from .wording import listed

IN_MEMORY = 16  # chunks


class Stored(NamedTuple):
    lines: list[int]
    texts: list[str]  # the cells of each column, joined
    values: list[bytes]  # the floats of each column; empty if its cells need a closer look

    def cells(self, position: int) -> list[str]:
        return self.texts[position].split(SEPARATOR)


class Spool:
    def __init__(self) -> None:
        self.first: list[Stored] = []
        self.sizes: list[int] = []
        self.file: IO[bytes] | None = None

    def add(self, chunk: Stored) -> None:
        if len(self.first) < IN_MEMORY:
            self.first.append(chunk)
            return
        if not self.file:
            import tempfile  # slow to import, and seldom needed

            self.file = tempfile.TemporaryFile()  # noqa: SIM115
        self.sizes.append(self.file.write(marshal.dumps(tuple(chunk))))

    def __iter__(self) -> Iterator[Stored]:
        yield from self.first
        if self.file:
            self.file.seek(0)
            for size in self.sizes:
                yield Stored(*marshal.loads(self.file.read(size)))

    def close(self) -> None:
        if self.file:
            self.file.close()


Exact = Callable[[str, str], Fraction]  # reads a cell for a lesson, given its text and its place

NEAR_THE_ENDS = 50  # rows to compare the first and the last few with


class Sheet:
    def __init__(
        self, body: Body, spool: Spool, on_rows: Callable[[int, int], object], exact: Exact | None
    ) -> None:
        self.body, self.options, self.spool = body, body.options, spool
        self.exact = exact
        self.header = body.layout.header
        self.all_names = unique(self.header or [""] * body.layout.width)
        self.columns = [Column(j, name) for j, name in enumerate(self.all_names)]
        self.used: list[Column] = []
        self.labels: list[Column] = []
        self.mark = POINT
        self.n_rows = 0
        self.head: list[Record] = []
        self.tail: deque[Record] = deque(maxlen=NEAR_THE_ENDS)
        for chunk in body.chunks:
            self.head += chunk.rows(slice(NEAR_THE_ENDS - len(self.head)))
            self.tail += chunk.rows(slice(-NEAR_THE_ENDS, None))
            texts, values = list(map(SEPARATOR.join, chunk.columns)), []
            for column, cells, text in zip(self.columns, chunk.columns, texts):
                if self.options.na:
                    text = SEPARATOR.join(cells := self.with_gaps(cells))
                numbers = column.tally(chunk.lines, cells, text) or ()
                values.append(pack(f"{len(numbers)}d", *numbers))
            spool.add(Stored(chunk.lines, texts, values))
            self.n_rows += len(chunk.lines)
            on_rows(self.n_rows, len(self.columns))
        if not self.n_rows:
            raise ValueError("a table needs rows of numbers, got no rows of data")

    def with_gaps(self, cells: Sequence[str]) -> list[str]:
        """The cells, with those that `na` names made empty."""
        gaps = set(filter(self.options.is_gap, set(cells))) if self.options.na else set()
        return ["" if cell in gaps else cell for cell in cells]

    def find(self, names: Sequence[str], asker: str) -> list[Column]:
        return [self.columns[j] for j in find(names, self.all_names, asker)]

    def choose(self, wanted: Sequence[str] | None, aside: dict[Column, str]) -> str:
        """Part the columns into those `used` and the `labels`, and say why."""
        name = self.options.name
        aside = {
            **dict.fromkeys(self.find(self.body.exclude, name("exclude")), "excluded"),
            **aside,
        }
        named: Sequence[str | None] = self.header or [None] * len(self.columns)
        why = {
            column: aside.get(column) or column.reason_to_leave_out(cell, bool(self.exact))
            for column, cell in zip(self.columns, named)
        }
        if wanted or self.options.columns:
            found = self.find(
                wanted or self.options.columns, "the model" if wanted else name("columns")
            )
            self.used = [column for column in found if column not in aside]
        else:
            self.used = [column for column in self.columns if not why[column]]
        used, otherwise = set(self.used), "not in the model" if wanted else "not chosen"
        self.labels = [
            column
            for column, cell in zip(self.columns, named)
            if column not in used and (cell or column.counts.keys() - {MISSING})
        ]
        left_out = listed([f"{column.name} ({why[column] or otherwise})" for column in self.labels])
        if not self.used:
            raise ValueError(
                f"a table needs a numeric column, got only {left_out}: see {name('columns')}"
            )
        return f"Columns not used: {left_out or 'none'}."

    def row_names(self) -> Column | None:
        """The column of text or indexes with the most different cells near the table's ends."""
        rows = dict([*self.head, *self.tail]).values()

        def distinctness(column: Column) -> tuple[int, bool]:
            return len({cells[column.position] for cells in rows}), bool(column.words)

        header: Sequence[str | None] = self.header or [None] * len(self.columns)
        named = [c for c in self.labels if c.reason_to_leave_out(header[c.position])]
        return max(named, key=distinctness, default=None)

    def numbers(self, column: Column, chunk: Stored) -> Sequence[Any]:
        """One column of a chunk, with NaN for a missing cell."""
        stored = chunk.values[column.position]
        if stored and not self.exact and column.was_read_as(self.mark):
            return unpack(f"{len(chunk.lines)}d", stored)
        return [
            nan if kind(cell) == MISSING else self.number(plain(cell, self.mark), line, column)
            for line, cell in zip(chunk.lines, self.with_gaps(chunk.cells(column.position)))
        ]

    def number(self, text: str, line: int, column: Column) -> float | Fraction:
        if self.exact:
            return self.exact(text, self.place(line, column))
        if not isfinite(value := float(text)):
            place = self.place(line, column)
            raise ValueError(f"every cell must fit a float, up to 1e308, got {text[:30]} {place}")
        is_written_out = abs(value) >= COARSE and "e" not in text.lower()
        return Long(exact) if is_written_out and (exact := Fraction(text)) % 1 == 0 else value

    def known(self, columns: Sequence[Column]) -> Iterator[tuple[Column, Sequence[Any]]]:
        """The numbers of these columns without their gaps, a part at a time."""
        for chunk in self.spool:
            for column in columns:
                values = self.numbers(column, chunk)
                if values := [x for x in values if x == x] if column.counts[MISSING] else values:
                    yield column, values

    def place(self, line: int, column: Column) -> str:
        return f"on {self.body.place(line)}, column {column.name!r}"

    def texts(self, column: Column, chunk: Stored) -> list[str]:
        """One column of a chunk, to be written out again. Its decimal commas become points."""
        cells, counts = map(str.strip, chunk.cells(column.position)), column.counts
        follows_the_comma = counts[COMMA] or (counts[EITHER] and not counts[POINT])
        if self.mark == POINT or not follows_the_comma or column.reason_to_leave_out():
            return list(cells)
        return [plain(c, COMMA) if kind(c) in (WHOLE, COMMA, EITHER) else c for c in cells]
