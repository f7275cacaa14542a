"""The commands `explain` and `practice`."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Sequence
from fractions import Fraction
from random import randrange

from ..api import lesson as api
from ..api.page import Page
from ..lesson.reading import exact_number, exact_table, require_size
from ..render.document import Prose
from ..steps import divisor
from .columns import Column
from .output import utf8_stdout
from .records import opened
from .table import Table


class ExactTable(Table):
    """A table for a lesson: small, and read as fractions."""

    fractions = True

    def counted_so_far(self) -> None:
        require_size(self.n_rows, 0)

    def numbers(
        self, column: Column, lines: Sequence[int], texts: Sequence[str]
    ) -> list[Fraction | None]:
        return self.one_by_one(column, lines, texts)

    def number(self, text: str, line: int, column: Column) -> Fraction:
        return exact_number(text, self.place(line, column))


def explain(options: Namespace) -> None:
    data, notes = options.data, []
    if options.file:
        with opened(options.file, options.encoding) as file:
            table = ExactTable(file, options, lambda task: None)
            require_size(table.n_rows, len(table.names))
            table.settle_missing(options.missing)
            rows = [row for batch in table.batches("reading") for row in batch.complete]
        divisor(len(rows), 0)
        data, notes = dict(zip(table.names, zip(*rows))), table.notes
    elif options.columns or options.exclude or (options.transpose and data is None):
        raise ValueError("--columns, --exclude and --transpose need a FILE to choose from")
    elif options.transpose:
        data = exact_table(data)[0].T
    lesson = api.explain(data, options.k, standardize=options.standardize, ddof=options.ddof)
    lesson.notes = [*lesson.notes, *map(Prose, notes)]
    show(lesson, options.format)


def practice(options: Namespace) -> None:
    seed = randrange(1_000_000) if options.seed is None else options.seed
    show(api.Practice(seed, options.count, options.features, options.answers), options.format)


def show(page: Page, form: str) -> None:
    if form == "text":
        print(page)
    else:
        print(getattr(page, form)(), file=utf8_stdout())
