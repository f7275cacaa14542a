"""The table proper: columns of equal length, a chunk at a time, without comments or totals."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

from . import totals
from .arff import declarations
from .cells import MISSING, is_number, kind
from .delimiter import find_delimiter
from .layout import Layout, find_layout
from .options import SPACES, TAB, Options, Places, count_among
from .records import (
    Cells,
    Record,
    first_lines,
    holds_numbers,
    split,
    split_at_once,
    starts_with_hash,
)
from .shape import empty_at_the_start, fits, indent_of, without_indent
from .triangles import filled_out, is_triangle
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
        self.options, self.exclude = options, options.exclude
        self.places = Places(options, self.count)
        self.declared, lines = declarations(lines)
        sample = first_lines(lines)
        self.delimiter = self.delimiter_of(sample)
        if options.covariance is not False and is_triangle(sample, self.delimiter):
            lines = filled_out([*sample, *lines], self.delimiter, options)
            sample = first_lines(lines)

        # The file is read a block of lines at a time. So far, that block is the sample.
        self.block, self.first, self.unread, self.rows_above = sample, 1, lines, 0
        records = list(split(sample, self.delimiter))
        self.indent = 0 if self.declared else indent_of([cells for _, cells in records])
        self.layout = self.layout_of(records)
        self.titles = [line for line, _ in records if line < self.layout.top]
        self.comments: list[int] = []
        self.footer: list[Record] = []
        chunks = self.require_one_table(self.all_chunks())
        self.chunks = chunks if options.no_other_lines else without_footer(chunks, self.footer)

    def delimiter_of(self, sample: list[str]) -> str:
        """As the user or the file says, or else as the lines show. A `sep=` line is made blank."""
        said = re.match(r'"?sep=(.)', sample[0] if sample else "", re.IGNORECASE)
        if said:
            sample[0] = "\n"
            return self.options.delimiter or said[1]
        if self.declared and any("," in line for line in sample):
            return self.options.delimiter or ","
        return self.options.delimiter or find_delimiter(sample, self.options)

    def layout_of(self, records: Sequence[Record]) -> Layout:
        if self.declared and self.declared.names:
            return Layout(self.declared.names, len(self.declared.names), self.declared.line)
        unindented = [(line, without_indent(cells, self.indent)) for line, cells in records]
        return find_layout(unindented, self.options.header, self.places, self.delimiter)

    def all_chunks(self) -> Iterator[Chunk]:
        width, self.first = self.layout.width, self.layout.top
        self.unread = lines = chain(self.block[self.first - 1 :], self.unread)
        if self.layout.header:
            names = list(islice(lines, 1))
            list(split(names, self.delimiter, self.first, lines))  # a quoted name may run on
            self.first += len(names)
        while block := list(islice(lines, max(2 * totals.MOST_ROWS, CELLS_AT_ONCE // width))):
            self.block = block
            chunk = self.plain_chunk() or as_chunk(list(self.rows_in_block()), width)
            if chunk.lines:
                yield chunk
            self.first += len(block)
            self.rows_above += len(chunk.lines)

    def plain_chunk(self) -> Chunk | None:
        """The block, if it can be split all at once."""
        columns = split_at_once(self.block, self.delimiter, self.indent + self.layout.width)
        if not columns or any(map(any, columns[: self.indent])):
            return None
        return Chunk(range(self.first, self.first + len(self.block)), columns[self.indent :])

    def rows_in_block(self) -> Iterator[Record]:
        width, indent = self.layout.width, self.indent
        for line, whole in split(self.block, self.delimiter, self.first, self.unread):
            cells = without_indent(whole, indent) if indent else whole
            if "#" in cells[0] and self.is_comment(cells):
                self.comments.append(line)
            elif len(cells) == len(whole) - indent and (len(cells) == width or fits(cells, width)):
                yield line, cells
            elif totals.word_in(cells) and not self.options.no_other_lines:
                yield line, cells + [""] * width
            else:
                raise self.ragged(line, whole)

    def ragged(self, line: int, cells: Cells) -> ValueError:
        width = self.indent + self.layout.width
        if self.options.covariance:
            rule = "a matrix must have equally long rows, or be a lower triangle with its diagonal"
        else:
            rule = "rows must be equally long"
        found = f"{counted(len(cells), 'cell')} on line {line} ({cells[0][:30]!r}...)"
        table = f"the table has {width}"
        if empty_at_the_start(cells) < self.indent:
            table += ", and is indented"
        return ValueError(f"{rule}, got {found} where {table}: {self.advice_on(line, cells)}")

    def advice_on(self, line: int, cells: Cells) -> str:
        """For a line that does not fit. One with numbers is likelier a row than a new title."""
        for name, parts in ("tabs", [*filter(None, cells)]), ("space", " ".join(cells).split()):
            if TAB in self.delimiter and len(parts) == self.layout.width and holds_numbers(parts):
                option = self.options.say("delimiter", name)
                return f"mend it, or if blanks only line the columns up, pass {option}"
        alone = f"to leave out just that line, pass {self.places.leaving_out([line])}"
        below = self.places.leaving_out([line], and_below=True)
        if holds_numbers(cells):
            return f"mend it; {alone}; if a second table or notes begin there, {below}"
        return f"if a second table or notes begin there, pass {below}; {alone}"

    def count(self, lines: Container[int]) -> tuple[int, int]:
        """How many lines of numbers are among these, in the block or below, and how many not."""
        among, others = count_among(lines, self.numbered_from_here)
        return among, others + self.rows_above

    @cached_property
    def numbered_from_here(self) -> list[int]:
        """The lines of numbers from here on. It uses the file up, so only a refusal asks."""
        numbered = []
        for at, line in enumerate(chain(self.block, self.unread), self.first):
            bare = line.replace('"', "")
            cells = bare.split() if self.delimiter == SPACES else bare.split(self.delimiter[0])
            if holds_numbers(cells):
                numbered.append(at)
        return numbered

    def is_comment(self, cells: list[str]) -> bool:
        """Whether the line is a remark, and not a row such as #12,3.5,4 or #2,, or #DIV/0!,7."""
        if not starts_with_hash(cells):
            return False
        if len(cells) < self.layout.width or (self.delimiter == SPACES and cells[0] == "#"):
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
                    below = self.places.leaving_out([line], and_below=True)
                    raise ValueError(
                        f"a file must hold one table, got what looks like names again on line "
                        f"{line}: to stop there, pass {below}"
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
        if self.declared:
            source = "Names are from the @attribute lines." if self.declared.names else names
            names = f"The table starts below @data, and % begins a comment. {source}"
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
    columns = zip(*(cells for _, cells in records))
    return Chunk([line for line, _ in records], list(islice(columns, width)))
