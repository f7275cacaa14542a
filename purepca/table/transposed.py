"""A file with a column for each sample. It is held in memory, and spoken of by its columns."""

from collections.abc import Container, Sequence

from ..solvers.limits import require_room
from .body import Body, as_chunk, without_footer
from .layout import find_layout
from .naming import spelled_out, unique
from .options import Count, Places, count_among
from .records import SAMPLE_LINES, Record, filled_length, holds_numbers
from .wording import listed, runs


class FileColumns(Places):
    def __init__(self, body: Body, count: Count) -> None:
        super().__init__(body.options, count)
        self.has_header, self.indent = bool(body.layout.header), body.indent
        self.names = unique(body.layout.header or [""] * body.layout.width)
        self.excluded: set[int] = set()

    def name(self, line: int) -> str:
        return f"file column {line + self.indent} ({self.names[line - 1]!r})"

    def leaves_out(self, after: int, before: int | None) -> bool:
        return any(after < j < (before or j + 1) for j in self.excluded)

    def leaving_out(self, lines: Sequence[int], and_below: bool = False) -> str:
        names = [self.names[j - 1] for j in lines]
        if and_below and lines[0] < len(self.names):
            names = [f"{names[0]}:{self.names[-1]}"]
        effect = self.effect(lines, and_below, "file column")
        return self.options.say_with_effect("exclude", names, effect)

    def ask_if_names(self, line: int, reason: str) -> bool:
        header, say = self.options.header, self.options.say
        if header and self.has_header:
            return True
        if header is False or self.options.no_other_lines:
            return False
        as_names = say("header", "yes") if self.has_header else self.leaving_out([line])
        raise ValueError(
            f"{self.name(line)} could be an axis or a sample, since it has {reason}: "
            f"pass {as_names} if it is an axis, or {say('skip', 'none')} if it is a sample"
        )


class Transposed:
    """A body with its columns as rows, less those that `exclude` names."""

    def __init__(self, body: Body) -> None:
        self.source, self.delimiter = body, body.delimiter
        self.places = FileColumns(body, self.count)
        (header, width, _), self.options = body.layout, body.options
        rows = [[name] for name in header] if header else [[] for _ in range(width)]
        for chunk in body.chunks:
            for row, column in zip(rows, chunk.columns):
                row += column
            require_room(width, len(rows[0]), "a transposed file is held in memory")

        self.exclude, names, excluded = [], self.places.names, self.places.excluded
        for item in self.options.exclude:  # each names samples if it can, and else columns
            if (samples := set(spelled_out(item, names))) <= set(names):
                excluded.update(j for j, name in enumerate(names, 1) if name in samples)
            else:
                self.exclude.append(item)
        self.kept = kept = [
            (j, row) for j, row in enumerate(rows, 1) if j not in excluded and filled_length(row)
        ]

        self.layout = find_layout(kept[:SAMPLE_LINES], None, self.places, delimiter=",")
        self.titles = [j for j, _ in kept if j < self.layout.top]
        below = kept[len(self.titles) + bool(self.layout.header) :]
        self.footer: list[Record] = []
        chunks = [as_chunk(below, self.layout.width)] if below else []
        self.chunks = chunks if self.options.no_other_lines else without_footer(chunks, self.footer)

    def count(self, columns: Container[int]) -> tuple[int, int]:
        return count_among(columns, (j for j, cells in self.kept if holds_numbers(cells)))

    def notes(self) -> list[str]:
        unused = [*self.titles, *self.places.excluded, *(j for j, _ in self.footer)]
        left_out = runs(j + self.source.indent for j in unused)
        top = self.layout.top + self.source.indent
        names = f", named by file column {top}" if self.layout.header else ""
        return [
            *self.source.notes(),
            f"The lines are read as columns{names}. "
            f"File columns left out: {listed(left_out) or 'none'}.",
        ]
