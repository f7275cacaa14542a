"""From lines to rows of cells."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain

from .cells import is_number

Record = tuple[int, list[str]]  # a line number and its cells

SIMPLY_QUOTED = re.compile(r'(?:"[^"\0]*"\0|[^"\0]*\0)*')
SAMPLE_LINES, SAMPLE_SIZE = 100, 100_000  # how much is looked at to find the table's form


def look_ahead(
    lines: Iterator[str], delimiter: str | None
) -> tuple[list[Record], str, Iterator[str]]:
    """The first records, their delimiter, and the lines again from the first."""
    sample: list[str] = []
    count = size = 0
    for line in lines:
        sample.append(line)
        count, size = count + bool(line.strip()), size + len(line)
        if count >= SAMPLE_LINES or (size > SAMPLE_SIZE and count >= 12):
            break
    require_text("".join(sample))
    if declared := re.match(r'"?sep=(.)', sample[0] if sample else "", re.IGNORECASE):
        sample[0], delimiter = "\n", delimiter or declared[1]
    delimiter = delimiter or find_delimiter(sample)
    return list(split(sample, delimiter)), delimiter, chain(sample, lines)


def require_text(text: str) -> None:
    if "\0" in text:
        raise UnicodeError("no text has NUL characters")


def split(
    lines: list[str], delimiter: str, first: int = 1, more: Iterable[str] = ()
) -> Iterator[Record]:
    """The rows that have anything in them. A quoted cell may run on, taking lines from `more`."""

    def source() -> Iterator[str]:
        yield from lines.copy()
        for line in more:
            lines.append(line)
            yield line

    texts = source()
    if delimiter == " ":
        texts = (line.replace("\t", " ").strip() + "\n" for line in texts)
    elif delimiter == "\t\t":
        texts = (re.sub("\t+", "\t", line.strip()) + "\n" for line in texts)
    reader, done = csv.reader(texts, delimiter=delimiter[0], skipinitialspace=True), 0
    try:
        while done < len(lines):
            cells = next(reader)
            if reader.line_num > done + 1:
                require_closed_quotes(first + done, cells, delimiter[0])
            if cells and (cells[0].strip() or "".join(cells).strip()):
                yield first + done, cells
            done = reader.line_num
    except csv.Error as error:
        raise ValueError(f"line {first + done} cannot be split into cells: {error}") from None


def split_at_once(lines: list[str], delimiter: str, width: int) -> list[list[str]] | None:
    """The columns of lines that are plain and full, with no work per row; None for any others.

    >>> split_at_once(["1,2\\n", "3,4\\n"], ",", 2)
    [['1', '3'], ['2', '4']]
    """
    text = "".join(lines)
    require_text(text)
    if delimiter == "\t\t" or "#" in text or "\r" in text:
        return None
    # Each line end becomes a cell of its own. If those fall in one column, every row is full.
    text = text.replace("\n", f"{delimiter}\n{delimiter}")
    if delimiter == " ":
        cells = [*filter(None, text.replace("\t", " ").split(" ")), ""]
    else:
        cells = text.split(delimiter)
    *columns, ends = (cells[j : -1 : width + 1] for j in range(width + 1))
    if len(cells) != len(lines) * (width + 1) + 1 or ends.count("\n") != len(lines):
        return None
    if '"' in text:
        columns = list(map(unquoted, columns))
    has_no_blank_row = all(columns) and any(all(map(str.strip, column)) for column in columns)
    return columns if has_no_blank_row else None


def unquoted(column: list[str]) -> list[str]:
    """The cells without their quotes; none, if a quote does more than enclose a whole cell."""
    text = "\0".join(column)
    if '"' not in text:
        return column
    return text.replace('"', "").split("\0") if SIMPLY_QUOTED.fullmatch(text + "\0") else []


def require_closed_quotes(line: int, cells: list[str], delimiter: str) -> None:
    """A quoted cell may hold line breaks, but a stray quote must not swallow the rows below."""
    for cell in cells:
        for inner in cell.split("\n")[1:]:
            parts = inner.split(delimiter)
            if len(parts) >= len(cells) and any(map(is_number, parts)):
                raise ValueError(f"a quote must be closed, got one left open on line {line}")


def find_delimiter(sample: list[str]) -> str:
    """The first of tab, semicolon, comma and spaces that parts most lines into numbers."""
    lines = [line for line in sample if line.strip() and not line.lstrip().startswith("#")]
    fits = {}
    for delimiter in "\t; ," if commas_are_in_numbers(lines) else "\t;, ":
        with suppress(ValueError):
            rows = (cells for _, cells in split(lines, delimiter))
            fits[delimiter] = sum(len(cells) > 1 and any(map(is_number, cells)) for cells in rows)
    return next((d for d in fits if fits[d] > max(fits.values()) / 2), ",")


def commas_are_in_numbers(lines: list[str]) -> bool:
    """Whether the table looks like 1,5 2,5, in which case spaces come before the comma."""
    bare = [re.sub('"[^"]*"', "text", line) for line in lines]
    # In a comma-separated table, each line has as many commas as the next. A title seldom has.
    table = (a for a, b in zip(bare, bare[1:] + bare[-1:]) if a.count(",") == b.count(","))
    return all(is_number(word) for line in table for word in line.split() if "," in word)
