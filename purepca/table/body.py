"""The table proper: columns of equal length, a chunk at a time, without comments or totals."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from . import totals
from .cells import MISSING, is_number, kind
from .layout import Doubt, filled_length, find_layout, starts_with_hash
from .options import Options
from .records import Record, look_ahead, split, split_at_once
from .wording import counted, listed, runs

CELLS_AT_ONCE = 12_500  # few enough to stay in the processor's cache


class Chunk(NamedTuple):
    lines: list[int]
    columns: list[Sequence[str]]

    def rows(self, part: slice) -> list[Record]:
        cells = zip(*(column[part] for column in self.columns))
        return list(zip(self.lines[part], map(list, cells)))


class Body:
    """Iterate over `chunks` once. After that, `footer` and `notes` are complete."""

    def __init__(self, lines: Iterator[str], options: Options) -> None:
        self.options, self.exclude = options, options.exclude
        sample, self.delimiter, lines = look_ahead(lines, options.delimiter)
        self.require_single_tabs(sample)
        try:
            self.layout = find_layout(sample, options.header, options, self.delimiter == " ")
        except Doubt as doubt:
            raise ValueError(
                f"line {doubt.line} could be column names or data, since it has {doubt.reason}: "
                f"pass {options.say('header', 'yes')} or {options.say('header', 'no')}"
            ) from None
        self.titles = [line for line, _ in sample if line < self.layout.top]
        self.comments: list[int] = []
        self.footer: list[Record] = []
        self.chunks = self.without_footer(self.require_one_table(self.all_chunks(lines)))

    def all_chunks(self, lines: Iterator[str]) -> Iterator[Chunk]:
        width, first = self.layout.width, self.layout.top
        list(islice(lines, first - 1))
        if self.layout.header:
            names = list(islice(lines, 1))
            list(split(names, self.delimiter, first, lines))  # a quoted name may take more lines
            first += len(names)
        while block := list(islice(lines, max(2 * totals.MOST_ROWS, CELLS_AT_ONCE // width))):
            if columns := split_at_once(block, self.delimiter, width):
                yield Chunk(list(range(first, first + len(block))), list(columns))
            elif records := list(self.rows_among(split(block, self.delimiter, first, lines))):
                yield as_chunk(records, width)
            first += len(block)

    def rows_among(self, records: Iterable[Record]) -> Iterator[Record]:
        width = self.layout.width
        for line, cells in records:
            if "#" in cells[0] and self.is_comment(cells):
                self.comments.append(line)
            elif len(cells) == width or len(cells) > width >= filled_length(cells):
                yield line, cells
            elif totals.word_in(cells) and not self.options.no_other_lines:
                yield line, cells + [""] * width
            else:
                raise self.ragged(line, cells)

    def is_comment(self, cells: list[str]) -> bool:
        """Whether the line is a remark, and not a row such as #12,3.5,4 or #2,, or #DIV/0!,7."""
        if not starts_with_hash(cells):
            return False
        if len(cells) < self.layout.width or (self.delimiter == " " and cells[0] == "#"):
            return True
        has_values = any(is_number(cell) or (cell and kind(cell) == MISSING) for cell in cells)
        is_one_word = re.fullmatch(r"#(\S+| \d+)", cells[0].strip())
        return not (
            has_values or (is_one_word and (not any(cells[1:]) or re.search(r"\d", cells[0])))
        )

    def ragged(self, line: int, cells: list[str]) -> ValueError:
        say, width = self.options.say, self.layout.width
        if self.delimiter == "\t" and sum(map(bool, cells)) == width:
            advice = f"if doubled tabs only line the columns up, pass {say('delimiter', 'tabs')}"
        else:
            advice = (
                f"if a second table or notes begin there, pass {say('skip', f'{line}-')}; "
                f"to leave out just that line, {say('skip', str(line))}"
            )
        return ValueError(
            f"rows must be equally long, got {counted(len(cells), 'cell')} on line {line} "
            f"({cells[0][:30]!r}...) where the table has {width}: {advice}"
        )

    def require_single_tabs(self, sample: list[Record]) -> None:
        """Refuse tabs that only align: the rows differ in length, but fill equally many cells."""
        if self.delimiter != "\t":
            return
        counts = {sum(map(bool, cells)) for _, cells in sample if sum(map(is_number, cells)) > 1}
        alike = [(line, cells) for line, cells in sample if counts == {sum(map(bool, cells))}]
        doubled = [line for line, cells in alike if "" in cells[: filled_length(cells)]]
        is_ragged = len({len(cells) for _, cells in alike}) > 1
        if doubled and is_ragged and len({filled_length(cells) for _, cells in alike}) > 1:
            raise ValueError(
                f"rows must be equally long, got doubled tabs on line {doubled[0]}: if they only "
                f"line the columns up, pass {self.options.say('delimiter', 'tabs')}"
            )

    def require_one_table(self, chunks: Iterable[Chunk]) -> Iterator[Chunk]:
        """Refuse a header of numbers, such as ",2019", that recurs. It would be read as a row."""
        header, above = self.layout.header or [], self.layout.top
        has_numbers = any(map(is_number, header))
        for chunk in chunks:
            rows = chunk.rows(slice(None)) if has_numbers and header[0] in chunk.columns[0] else []
            for before, (line, cells) in zip([above, *chunk.lines], rows):
                is_apart = line > before + 1 > self.layout.top + 1
                if (
                    cells[0] == header[0]
                    and not is_number(cells[0])
                    and (cells == header or is_apart)
                ):
                    raise ValueError(
                        f"a file must hold one table, got what looks like names again on line "
                        f"{line}: pass {self.leaving_out([line], and_below=True)} to stop there"
                    )
            above = chunk.lines[-1]
            yield chunk

    def place(self, line: int) -> str:
        return f"line {line}"

    def leaves_out(self, after: int, before: int | None) -> bool:
        """Whether an option leaves out any row between these two."""
        return any(b > after and (not before or a < before) for a, b in self.options.skipped)

    def leaving_out(self, lines: Sequence[int], and_below: bool = False) -> str:
        """The option that leaves out these rows."""
        return self.options.say("skip", *([f"{lines[0]}-"] if and_below else runs(lines)))

    def without_footer(self, chunks: Iterable[Chunk]) -> Iterator[Chunk]:
        """The chunks, less any totals at the end. Each is held back until the next is read."""
        held = Chunk([], [[]] * self.layout.width)
        for chunk in chunks:
            if held.lines and len(chunk.lines) > totals.MOST_ROWS:
                yield held
            elif held.lines:
                columns = zip(held.columns, chunk.columns)
                chunk = Chunk(held.lines + chunk.lines, [[*a, *b] for a, b in columns])
            held = chunk
        last = held.rows(slice(-totals.MOST_ROWS, None))
        count = (
            0 if self.options.no_other_lines else totals.footer_length([cells for _, cells in last])
        )
        self.footer, end = last[len(last) - count :], len(held.lines) - count
        if end:
            yield Chunk(held.lines[:end], [column[:end] for column in held.columns])

    def notes(self) -> list[str]:
        """Which line gave the names, and which were left out."""
        reasons = {
            "above the table": runs(self.titles),
            "as asked": self.options.skip,
            "comments": runs(self.comments),
            "totals": runs(line for line, _ in self.footer),
        }
        left_out = "; ".join(f"{listed(lines)} ({why})" for why, lines in reasons.items() if lines)
        names = (
            f"Names are from line {self.layout.top}."
            if self.layout.header
            else "No line gives names."
        )
        return [f"{names} Lines left out: {left_out or 'none'}."]


def as_chunk(records: Sequence[Record], width: int) -> Chunk:
    lines, rows = zip(*records)
    return Chunk(list(lines), list(islice(zip(*rows), width)))
