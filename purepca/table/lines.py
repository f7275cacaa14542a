"""From a path or an open file to its lines, which are read just once."""

from __future__ import annotations

import csv
import io
import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain, islice, repeat
from typing import IO, Any, Union

from .options import END, Options

Source = Union[str, "os.PathLike[str]", IO[str], IO[bytes]]

LONGEST_CELL = 2**31 - 1  # csv stops at 131,072 characters unless it is told otherwise
WORKBOOKS = (".xls", ".xlsx", ".xlsm", ".xlsb", ".ods", ".numbers")
ARCHIVES = (".gz", ".zip", ".bz2", ".xz", ".zst", ".7z", ".tgz")


@contextmanager
def opened(source: Source, options: Options) -> Iterator[Iterator[str]]:
    """The lines, with those to skip made blank so that the others keep their numbers."""
    name = str(getattr(source, "name", "the file") if hasattr(source, "read") else source)
    with ExitStack() as stack:
        stack.callback(csv.field_size_limit, csv.field_size_limit(LONGEST_CELL))
        file: Any = source
        if isinstance(source, (str, os.PathLike)):
            file = stack.enter_context(open(source, "rb"))
            stack.enter_context(unchanging(source))
        elif not hasattr(source, "read"):
            raise TypeError(
                f"a table is read from a path or an open file, got {type(source).__name__}"
            )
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


@contextmanager
def unchanging(path: str | os.PathLike[str]) -> Iterator[None]:
    """Refuse a file that is written to while it is read: its rows may be of two versions."""

    def state() -> object:
        status = os.stat(path)
        return (status.st_size, status.st_mtime_ns) if os.path.isfile(path) else None

    before = state()
    try:
        yield
    finally:
        if state() != before:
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
    return (
        f"{name} is not {options.encoding} text. If it is a workbook, save the sheet as CSV UTF-8; "
        "if it is compressed, unpack it. Otherwise pass its encoding, such as "
        f"{options.say('encoding', 'cp1252')} (Windows), utf-16 or gbk"
    )
