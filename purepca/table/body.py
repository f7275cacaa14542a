"""The table proper: columns of equal length, a chunk at a time, without comments or totals."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from . import totals
from .cells import MISSING, is_number, kind
from .layout import find_layout
from .options import Options, Places
from .records import Record, filled_length, look_ahead, split, split_at_once, starts_with_hash
from .wording import counted, listed, runs

CELLS_AT_ONCE = 12_500  # few enough to stay in the processor's cache


class Chunk(NamedTuple):
    lines: Sequence[int]
    columns: Sequence[Sequence[str]]

    def rows(self, part: slice) -> list[Record]:
        cells = zip(*(column[part] for column in self.columns))
        return list(zip(self.lines[part], map(list, cells)))


class Body:
    """Only a Sheet uses it. As that goes through the `chunks`, `footer` and `notes` fill up."""

    def __init__(self, lines: Iterator[str], options: Options) -> None:
        self.options, self.exclude, self.places = options, options.exclude, Places(options)
        sample, self.delimiter, lines = look_ahead(lines, options)
        records = list(split(sample, self.delimiter))
        self.layout = find_layout(records, options.header, self.places, self.delimiter == " ")
        self.titles = [line for line, _ in records if line < self.layout.top]
        self.comments: list[int] = []
        self.footer: list[Record] = []
        chunks = self.require_one_table(self.all_chunks(lines))
        self.chunks = chunks if options.no_other_lines else without_footer(chunks, self.footer)

    def all_chunks(self, lines: Iterator[str]) -> Iterator[Chunk]:
        width, first = self.layout.width, self.layout.top
        list(islice(lines, first - 1))
        if self.layout.header:
            names = list(islice(lines, 1))
            list(split(names, self.delimiter, first, lines))  # a quoted name may take more lines
            first += len(names)
        while block := list(islice(lines, max(2 * totals.MOST_ROWS, CELLS_AT_ONCE // width))):
            if columns := split_at_once(block, self.delimiter, width):
                yield Chunk(range(first, first + len(block)), columns)
            elif records := list(self.rows_in(block, first, lines)):
                yield as_chunk(records, width)
            first += len(block)

    def rows_in(self, block: list[str], first: int, more: Iterator[str]) -> Iterator[Record]:
        width = self.layout.width
        for line, cells in split(block, self.delimiter, first, more):
            if "#" in cells[0] and self.is_comment(cells):
                self.comments.append(line)
            elif len(cells) == width or len(cells) > width >= filled_length(cells):
                yield line, cells
            elif totals.word_in(cells) and not self.options.no_other_lines:
                yield line, cells + [""] * width
            else:
                raise self.ragged(line, cells)

    def ragged(self, line: int, cells: list[str]) -> ValueError:
        say, width = self.options.say, self.layout.width
        advice = (
            f"if a second table or notes begin there, pass {say('skip', f'{line}-')}; "
            f"to leave out just that line, {say('skip', str(line))}"
        )
        for name, parts in ("space", " ".join(cells).split()), ("tabs", [*filter(None, cells)]):
            if "\t" in self.delimiter and len(parts) == width and any(map(is_number, parts)):
                advice = f"if blanks only line the columns up, pass {say('delimiter', name)}"
        return ValueError(
            f"rows must be equally long, got {counted(len(cells), 'cell')} on line {line} "
            f"({cells[0][:30]!r}...) where the table has {width}: {advice}"
        )

    def is_comment(self, cells: list[str]) -> bool:
        """Whether the line is a remark, and not a row such as #12,3.5,4 or #2,, or #DIV/0!,7."""
        if not starts_with_hash(cells):
            return False
        if len(cells) < self.layout.width or (self.delimiter == " " and cells[0] == "#"):
            return True
        has_values = any(is_number(cell) or (cell and kind(cell) == MISSING) for cell in cells)
        is_one_word = re.fullmatch(r"#(\S+| \d+)", cells[0].strip())
        is_a_label = is_one_word and (not any(cells[1:]) or re.search(r"\d", cells[0]))
        return not (has_values or is_a_label)

    def require_one_table(self, chunks: Iterable[Chunk]) -> Iterator[Chunk]:
        """Refuse a header of numbers, such as ",2019", that recurs. It would be read as a row."""
        header, above = self.layout.header or [], self.layout.top
        has_numbers = any(map(is_number, header)) and not is_number(header[0])
        for chunk in chunks:
            rows = chunk.rows(slice(None)) if has_numbers and header[0] in chunk.columns[0] else []
            for before, (line, cells) in zip([above, *chunk.lines], rows):
                is_apart = line > before + 1 > self.layout.top + 1
                if cells == header or (cells[0] == header[0] and is_apart):
                    raise ValueError(
                        f"a file must hold one table, got what looks like names again on line "
                        f"{line}: pass {self.options.say('skip', f'{line}-')} to stop there"
                    )
            above = chunk.lines[-1]
            yield chunk

    def notes(self) -> list[str]:
        """Which line gave the names, and which were left out."""
        reasons = {
            "above the table": runs(self.titles),
            "as asked": self.options.skip,
            "comments": runs(self.comments),
            "totals": runs(line for line, _ in self.footer),
        }
        left_out = "; ".join(f"{listed(lines)} ({why})" for why, lines in reasons.items() if lines)
        header, _, top = self.layout
        names = f"Names are from line {top}." if header else "No line gives names."
        return [f"{names} Lines left out: {left_out or 'none'}."]


def without_footer(chunks: Iterable[Chunk], footer: list[Record]) -> Iterator[Chunk]:
    """The chunks, less any totals at the end, which go to `footer`. So each waits for the next."""
    held = Chunk([], [])
    for chunk in chunks:
        if held.lines and len(chunk.lines) > totals.MOST_ROWS:
            yield held
        elif held.lines:
            columns = zip(held.columns, chunk.columns)
            chunk = Chunk([*held.lines, *chunk.lines], [[*a, *b] for a, b in columns])
        held = chunk
    last = held.rows(slice(-totals.MOST_ROWS, None))
    footer += last[len(last) - totals.footer_length([cells for _, cells in last]) :]
    if end := len(held.lines) - len(footer):
        yield Chunk(held.lines[:end], [column[:end] for column in held.columns])


def as_chunk(records: Sequence[Record], width: int) -> Chunk:
    lines, rows = zip(*records)
    return Chunk(list(lines), list(islice(zip(*rows), width)))
