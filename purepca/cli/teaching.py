"""The commands `explain`, `check`, `practice`, `trace` and `playground`."""

from __future__ import annotations

import sys
from argparse import Namespace
from random import randrange
from typing import Any

from ..render.document import Prose
from ..render.page import Page
from ..steps import divisor
from ..table.reader import Reader
from ..teach.lesson import explain as lesson
from ..teach.lesson.question import cells_in_rows, exact_number, require_size
from ..teach.marking import check as marking
from ..teach.practice.sheet import Practice
from .output import note, source, utf8_stdout

WRONG_ANSWER = 3  # the exit status


def explain(options: Namespace) -> None:
    data, notes = small_table(options)
    page = lesson.explain(data, options.k, **lesson_options(options))
    page.notes = [*page.notes, *map(Prose, notes)]
    show(page, options.format)


def check(options: Namespace) -> int:
    answers: dict[str, str] = {}
    for answer in options.answer:
        step, equals, value = answer.partition("=")
        if not equals or step.strip() in answers:
            raise ValueError(f"--answer must be STEP=VALUE, once for each step, got {answer!r}")
        answers[step.strip()] = value
    data, notes = small_table(options)
    page = marking.check(data, answers, options.k, **lesson_options(options))
    note(*notes)
    show(page, options.format)
    return 0 if page.correct else WRONG_ANSWER


def practice(options: Namespace) -> None:
    seed = randrange(1_000_000) if options.seed is None else options.seed
    page = Practice(seed, options.count, options.features, options.answers, options.kind)
    show(page, options.format)
    if not options.answers:  # not on the sheet, where the students would find it
        note(f"For the key: {page.command} --answers")


def trace(options: Namespace) -> None:
    from ..teach.trace.trace import Trace

    data, notes = small_table(options)
    run = Trace(data, 1 if options.k is None else options.k, options.ddof)
    note(*notes)
    if options.format == "text":
        print(run.text(sys.stdout.encoding or "utf-8"))
    else:
        print(run.html(), file=utf8_stdout())


def playground(options: Namespace) -> None:
    from ..teach.playground.playground import playground

    print(playground(options.runtime), file=utf8_stdout())


def lesson_options(options: Namespace) -> dict[str, Any]:
    return {
        name: getattr(options, name)
        for name in ("standardize", "ddof", "covariance", "point", "whiten")
    }


def small_table(options: Namespace) -> tuple[Any, list[str]]:
    """The table from a file, or as it was typed, or None; and the notes on reading it."""
    if options.file:
        with Reader(
            source(options.file), options.reading, on_rows=require_few_rows, exact=exact_number
        ) as reader:
            reader.settle()
            reader.ask(about_rows=not getattr(options, "covariance", False))
            require_size(reader.n_rows, len(reader.names))
            reader.settle_missing()
            if not reader.n_complete:
                divisor(0, 0)
            return dict(zip(reader.names, reader.all_columns())), reader.notes
    needs_a_file = options.columns or options.exclude or options.skip or options.na
    if needs_a_file or (options.transpose and options.data is None):
        raise ValueError("--columns, --exclude, --skip, --na and --transpose need a FILE")
    return cells_in_rows(options.data, transpose=True)[0] if options.transpose else options.data, []


def require_few_rows(rows: int, width: int) -> None:
    require_size(rows, 0)  # which of the columns count is not known yet


def show(page: Page, form: str) -> None:
    if form == "text":
        print(page)
    else:
        print(getattr(page, form)(), file=utf8_stdout())
