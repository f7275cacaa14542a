"""The chunks of a file, kept after its one reading: in memory at first, and then on disk."""

from __future__ import annotations

import marshal
from collections.abc import Iterator
from typing import IO, NamedTuple

from .columns import SEPARATOR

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
