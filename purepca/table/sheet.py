"""A file that has been read once: its cells, and a tally of each column."""

from collections import deque
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cached_property
from io import SEEK_END
from itertools import compress
from struct import pack
from typing import IO, NamedTuple

from .body import Body
from .columns import SEPARATOR, Column
from .naming import find, unique
from .options import Options, count_among
from .records import Record, Source, holds_numbers, opened
from .transposed import Transposed

IN_MEMORY = 4_000_000  # bytes. A larger table waits in a temporary file.
NEAR_THE_ENDS = 50  # rows to compare the first and the last few with

OnRows = Callable[[int, int], object]  # is told the rows and the columns so far


@contextmanager
def read_sheet(source: Source, options: Options, on_rows: OnRows) -> Iterator[Sheet]:
    with closing(Store()) as store:
        with opened(source, options) as lines:
            body = Body(lines, options)
            sheet = Sheet(Transposed(body) if options.transpose else body, store, on_rows)
        yield sheet


class Stored(NamedTuple):
    lines: Sequence[int]
    texts: list[str]  # the cells of each column, joined
    values: list[bytes | None]  # its floats; empty if there was no room; None if it is not plain

    def cells(self, position: int) -> list[str]:
        return self.texts[position].split(SEPARATOR)


class Store:
    """The chunks, to go through again: in memory, or in a temporary file once they are many."""

    def __init__(self) -> None:
        self.kept: list[Stored] = []
        self.size = 0  # in bytes, about
        self.file: IO[bytes] | None = None
        self.offsets: list[int] = []

    def add(self, chunk: Stored) -> None:
        self.size += sum(map(len, chunk.texts)) + sum(map(len, filter(None, chunk.values)))
        self.kept.append(chunk)
        if self.size > IN_MEMORY:
            self.move_to_file()

    def move_to_file(self) -> None:
        import pickle  # these two are slow to import, and a small table does without them
        import tempfile

        self.file = self.file or tempfile.TemporaryFile()  # noqa: SIM115, since `close` does that
        for chunk in self.kept:
            self.offsets.append(self.file.seek(0, SEEK_END))
            pickle.dump(chunk, self.file)
        self.kept = []

    def __iter__(self) -> Iterator[Stored]:
        yield from self.kept
        if self.file:
            import pickle

            for offset in self.offsets:
                self.file.seek(offset)
                yield pickle.load(self.file)

    def close(self) -> None:
        if self.file:
            self.file.close()


class Sheet:
    """Nothing in it changes once it is made."""

    def __init__(self, body: Body | Transposed, store: Store, on_rows: OnRows) -> None:
        self.options, self.places, self.store = body.options, body.places, store
        self.header, width, self.top = body.layout
        self.names = unique(self.header or [""] * width)
        self.columns = [Column(j, name) for j, name in enumerate(self.names)]
        self.n_rows = 0
        self.head: list[Record] = []
        self.tail: deque[Record] = deque(maxlen=NEAR_THE_ENDS)
        room = IN_MEMORY  # for floats. Beyond that they get as many bytes as the text has taken.
        for chunk in body.chunks:
            self.head += chunk.rows(slice(NEAR_THE_ENDS - len(self.head)))
            self.tail += chunk.rows(slice(-NEAR_THE_ENDS, None))
            texts, values = list(map(SEPARATOR.join, chunk.columns)), []
            for column, cells, text in zip(self.columns, chunk.columns, texts):
                if self.options.na:
                    text = SEPARATOR.join(cells := self.options.with_gaps(cells))
                numbers = column.tally(chunk.lines, cells, text)
                room += len(text)
                kept = numbers if 8 * len(numbers) <= room else []
                room -= 8 * len(kept)
                values.append(pack(f"{len(kept)}d", *kept) if numbers else None)
            store.add(Stored(chunk.lines, texts, values))
            self.n_rows += len(chunk.lines)
            on_rows(self.n_rows, width)
        if not self.n_rows:
            raise ValueError("a table needs rows of numbers, got no rows of data")
        self.delimiter, self.footer, self.notes = body.delimiter, body.footer, body.notes()
        self.excluded = self.find(body.exclude, self.options.name("exclude"))
        self.places.count = self.count  # the rows are all here now, and no longer in the file

    def count(self, lines: Container[int]) -> tuple[int, int]:
        """How many of the rows of numbers are on these lines, and how many are not."""
        totals = [line for line, _ in self.footer if line in lines]  # the others do not stay
        return count_among(lines, [*self.lines_of_numbers, *totals])

    @cached_property
    def lines_of_numbers(self) -> list[int]:
        numbered: list[int] = []
        for chunk in self.chunks():
            rows = zip(*(chunk.cells(column.position) for column in self.columns))
            numbered += compress(chunk.lines, map(holds_numbers, rows))
        return numbered

    def chunks(self) -> Iterator[Stored]:
        return iter(self.store)

    def find(self, names: Sequence[str], asker: str) -> list[Column]:
        return [self.columns[j] for j in find(names, self.names, asker)]

    def place(self, line: int, column: Column) -> str:
        return f"on {self.places.name(line)}, column {column.name!r}"
