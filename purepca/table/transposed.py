"""A file with a column for each sample. It is held in memory, and spoken of by its columns."""

from __future__ import annotations

from collections.abc import Sequence

from ..solvers.limits import require_room
from .body import Body, as_chunk
from .layout import Doubt, Layout, find_layout
from .naming import spelled_out, unique
from .records import SAMPLE_LINES, Record
from .wording import listed, runs


class Transposed(Body):
    """The same body with its columns as rows, less those that `exclude` names."""

    def __init__(self, body: Body) -> None:
        self.source, self.options, self.delimiter = body, body.options, body.delimiter
        header, width = body.layout.header, body.layout.width
        self.names = unique(header or [""] * width)  # of the file's columns
        rows = [[name] for name in header] if header else [[] for _ in range(width)]
        for chunk in body.chunks:
            for row, column in zip(rows, chunk.columns):
                row += column
            require_room(width, len(rows[0]), "a transposed file is held in memory")

        self.exclude, excluded = [], set()
        for item in self.options.exclude:  # each names samples if it can, and else columns
            samples = set(spelled_out(item, self.names))
            if samples <= set(self.names):
                excluded |= samples
            else:
                self.exclude.append(item)
        self.excluded = [j for j, name in enumerate(self.names, 1) if name in excluded]
        records = [
            (j, row)
            for j, (name, row) in enumerate(zip(self.names, rows), 1)
            if name not in excluded and "".join(row).strip()
        ]

        self.layout = self.find_layout(records[:SAMPLE_LINES])
        self.titles = [j for j, _ in records if j < self.layout.top]
        below = [(j, row) for j, row in records if j >= self.layout.top + bool(self.layout.header)]
        self.chunks = self.without_footer([as_chunk(below, self.layout.width)] if below else [])

    def find_layout(self, sample: list[Record]) -> Layout:
        options, has_header = self.options, bool(self.source.layout.header)
        try:
            return find_layout(sample, None, options, spaced=False)
        except Doubt as doubt:
            if options.header is not None and (has_header or options.header is False):
                return find_layout(sample, options.header, options, spaced=False)
            if options.no_other_lines:
                return find_layout(sample, False, options, spaced=False)
            as_names = (
                options.say("header", "yes") if has_header else self.leaving_out([doubt.line])
            )
            raise ValueError(
                f"{self.place(doubt.line)} could be an axis or a sample, since it has "
                f"{doubt.reason}: pass {as_names} if it is an axis, or "
                f"{options.say('skip', 'none')} if it is a sample"
            ) from None

    def place(self, line: int) -> str:
        return f"file column {line} ({self.names[line - 1]!r})"

    def leaves_out(self, after: int, before: int | None) -> bool:
        return any(after < j < (before or j + 1) for j in self.excluded)

    def leaving_out(self, lines: Sequence[int], and_below: bool = False) -> str:
        if and_below and lines[0] < len(self.names):
            return self.options.say("exclude", f"{self.names[lines[0] - 1]}:{self.names[-1]}")
        return self.options.say("exclude", *(self.names[j - 1] for j in lines))

    def notes(self) -> list[str]:
        left_out = runs([*self.titles, *self.excluded, *(j for j, _ in self.footer)])
        names = f", named by file column {self.layout.top}" if self.layout.header else ""
        return [
            *self.source.notes(),
            f"The lines are read as columns{names}. "
            f"File columns left out: {listed(left_out) or 'none'}.",
        ]
