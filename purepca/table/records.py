"""From a path or an open file to rows of cells. Its lines are read just once."""

import codecs
import csv
import io
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import chain, islice, repeat
from typing import IO, Any

from .cells import is_number
from .options import END, SPACES, TABS, Options

Source = str | os.PathLike[str] | IO[str] | IO[bytes]

LONGEST_CELL = 2**31 - 1  # csv stops at 131,072 characters unless it is told otherwise
WORKBOOKS = (".xls", ".xlsx", ".xlsm", ".xlsb", ".ods", ".numbers")
ARCHIVES = (".gz", ".zip", ".bz2", ".xz", ".zst", ".7z", ".tgz")
ENCODINGS = {
    "utf-8": "",
    "cp1252": " (Western European)",
    "utf-16": "",
    "gbk": " (simplified Chinese)",
    "big5": " (traditional Chinese)",
    "cp932": " (Japanese)",
}


@contextmanager
def opened(source: Source, options: Options) -> Iterator[Iterator[str]]:
    """The lines, with those to skip made blank so that the others keep their numbers."""
    name = str(getattr(source, "name", "the file") if hasattr(source, "read") else source)
    with ExitStack() as stack:
        stack.callback(csv.field_size_limit, csv.field_size_limit(LONGEST_CELL))
        file: Any = source
        if isinstance(source, (str, os.PathLike)):
            file = open(source, "rb")  # noqa: SIM115
            stack.callback(file.close)  # `enter_context` would import `inspect`, which is slow
            stack.callback(require_unchanged, source, os.stat(source))
        elif not hasattr(source, "read"):
            raise TypeError(f"a table needs a path or an open file, got {type(source).__name__}")
        if isinstance(file.read(0), bytes):
            try:
                file = io.TextIOWrapper(file, options.encoding)
            except LookupError:
                rule = f"{options.name('encoding')} must name a text encoding"
                raise ValueError(f"{rule}, got {options.encoding!r}") from None
            stack.callback(file.detach)  # or it would close a file that is the caller's
        try:
            yield without_skipped(chain([file.readline().lstrip("\ufeff")], file), options)
        except UnicodeError:
            raise ValueError(not_text(name, options)) from None


def require_unchanged(path: str | os.PathLike[str], before: os.stat_result) -> None:
    """Refuse a file that is written to while it is read: its rows may be of two versions."""
    now = os.stat(path)
    differs = now.st_size != before.st_size or now.st_mtime_ns != before.st_mtime_ns
    if differs and os.path.isfile(path):
        raise ValueError(f"{path} changed while it was being read: try again, or read a copy")


def without_skipped(lines: Iterator[str], options: Options) -> Iterator[str]:
    parts: list[Iterable[str]] = []
    done = 0
    for first, last in sorted(options.skipped):
        parts.append(islice(lines, max(0, first - 1 - done)))
        if last == END:
            return chain(*parts)
        skipped = islice(lines, max(0, last - max(done, first - 1)))
        parts.append(blank for _, blank in zip(skipped, repeat("\n")))
        done = max(done, last)
    return chain(*parts, lines)


def not_text(name: str, options: Options) -> str:
    if name.lower().endswith(WORKBOOKS):
        return f"{name} is a workbook, not text: save the sheet as CSV UTF-8"
    if name.lower().endswith(ARCHIVES):
        return f"{name} is compressed, not text: unpack it first"
    failed = codecs.lookup(options.encoding).name
    first, *more = (encoding for encoding in ENCODINGS if encoding != failed)
    others = ", ".join(encoding + ENCODINGS[encoding] for encoding in more)
    return (
        f"{name} is not {options.encoding} text. If it is a workbook, save the sheet as CSV UTF-8; "
        "if it is compressed, unpack it. Otherwise pass its encoding, such as "
        f"{options.say('encoding', first)}{ENCODINGS[first]}, {others}"
    )


Cells = list[str]
Record = tuple[int, Cells]  # a line number and its cells

SIMPLY_QUOTED = r'(?:"[^"\0]*"\0|[^"\0]*\0)*'
JSON = r'[\s[]*\{\s*"[^"]*"\s*:|\s*\[\s*(\[|[-"\d][^],]*,[^]]*\],? *(\r|\n|$))'
SAMPLE_LINES, SAMPLE_SIZE = 100, 100_000  # how much is looked at to find the table's form


def first_lines(lines: Iterator[str]) -> list[str]:
    """Take enough lines to tell the form of the table."""
    sample: list[str] = []
    filled = size = 0
    for line in lines:
        sample.append(line)
        filled, size = filled + bool(line.strip()), size + len(line)
        if filled >= SAMPLE_LINES or (size > SAMPLE_SIZE and filled >= 12):
            break
    text = "".join(sample)
    require_text(text)
    if text.lstrip().startswith(("[", "{")) and re.match(JSON, text):
        raise ValueError(
            "a table must be delimited text such as CSV, got JSON: save it as CSV, or see "
            "examples/embedding_map.py, which reads vectors from JSON Lines"
        )
    return sample


def holds_numbers(cells: Iterable[str]) -> bool:
    return any(map(is_number, cells))


def starts_with_hash(cells: Sequence[str]) -> bool:
    return cells[0].lstrip().startswith("#")


def filled_length(cells: Sequence[str]) -> int:
    """The number of cells, less any empty ones at the end."""
    count = len(cells)
    while count and not cells[count - 1].strip():
        count -= 1
    return count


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
    if delimiter == SPACES:
        texts = (line.replace("\t", " ").strip() + "\n" for line in texts)
    elif delimiter == TABS:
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
    if delimiter == TABS or "#" in text or "\r" in text:
        return None
    # Each line end becomes a cell of its own. If those fall in one column, every row is full.
    text = text.replace("\n", f"{delimiter}\n{delimiter}")
    if delimiter == SPACES:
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
    return text.replace('"', "").split("\0") if re.fullmatch(SIMPLY_QUOTED, text + "\0") else []


def require_closed_quotes(line: int, cells: list[str], delimiter: str) -> None:
    """A quoted cell may hold line breaks, but a stray quote must not swallow the rows below."""
    for cell in cells:
        for inner in cell.split("\n")[1:]:
            parts = inner.split(delimiter)
            if len(parts) >= len(cells) and holds_numbers(parts):
                raise ValueError(f"a quote must be closed, got one left open on line {line}")
