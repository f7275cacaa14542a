"""The commands `explain` and `practice`."""

from __future__ import annotations

from argparse import Namespace
from random import randrange

from ..api import lesson as api
from ..api.page import Page
from ..lesson.reading import exact_number, exact_table, require_size
from ..render.document import Prose
from ..steps import divisor
from ..table.reader import Reader
from .output import source, utf8_stdout


def explain(options: Namespace) -> None:
    data, notes = options.data, []
    if options.file:
        reading = options.reading
        with Reader(
            source(options.file), reading, on_rows=require_few_rows, exact=exact_number
        ) as reader:
            reader.settle()
            require_size(reader.n_rows, len(reader.names))
            reader.settle_missing()
            divisor(reader.n_complete, 0)
            data, notes = dict(zip(reader.names, reader.all_columns())), reader.notes
    elif options.columns or options.exclude or (options.transpose and data is None):
        raise ValueError("--columns, --exclude and --transpose need a FILE to choose from")
    elif options.transpose:
        data = exact_table(data)[0].T
    lesson = api.explain(data, options.k, standardize=options.standardize, ddof=options.ddof)
    lesson.notes = [*lesson.notes, *map(Prose, notes)]
    show(lesson, options.format)


def require_few_rows(rows: int, width: int) -> None:
    require_size(rows, 0)  # which of the columns count is not known yet


def practice(options: Namespace) -> None:
    seed = randrange(1_000_000) if options.seed is None else options.seed
    show(api.Practice(seed, options.count, options.features, options.answers), options.format)


def show(page: Page, form: str) -> None:
    if form == "text":
        print(page)
    else:
        print(getattr(page, form)(), file=utf8_stdout())
