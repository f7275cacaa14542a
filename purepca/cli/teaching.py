"""The commands `explain`, `check`, `practice`, `lab`, `trace` and `playground`."""

from argparse import Namespace
from typing import Any

from ..render.document import Prose
from ..teach.lesson import explain as lesson
from ..teach.lesson.exercise import Exercise, from_file, from_text
from ..teach.lesson.pasted import with_decimal_points
from ..teach.lesson.question import cells_in_rows
from ..teach.marking import check as marking
from ..teach.practice import sheet
from .output import STANDARD_OUTPUT, destination, note, require_distinct, source

WRONG_ANSWER = 3  # the exit status


def explain(options: Namespace) -> None:
    given = exercise(options)
    page = lesson.explain(given.table, options.k, **lesson_options(options))
    page.notes = [*page.notes, *map(Prose, given.notes)]
    show(page, options)


def check(options: Namespace) -> int:
    answers: dict[str, str] = {}
    for answer in options.answer:
        step, equals, value = answer.replace("＝", "=").partition("=")
        if not equals or step.strip() in answers:
            raise ValueError(f"--answer must be STEP=VALUE, once for each step, got {answer!r}")
        answers[step.strip()] = value
    given = exercise(options)
    mark = "comma" if options.reading.decimal == "," else "point"
    page = marking.check(given.table, answers, options.k, decimal=mark, **lesson_options(options))
    note(*given.notes)
    show(page, options)
    return 0 if page.correct else WRONG_ANSWER


def practice(options: Namespace) -> None:
    page = sheet.practice(
        options.count, options.features, options.seed, options.kind, options.answers
    )
    show(page, options)
    if not options.answers:  # not on the sheet, where the students would find it
        note(f"For the key: {page.command} --answers")


def lab(options: Namespace) -> None:
    from ..teach.lab.starter import starter

    path = options.output
    if path in STANDARD_OUTPUT:
        write(starter().rstrip(), path)
        return
    try:
        with open(path, "x", encoding="utf-8") as file:
            file.write(starter())
    except FileExistsError:
        raise ValueError(
            f"{path} exists, and may hold your work: give -o another name, or move that file away"
        ) from None
    note(f"Wrote {path}. Open it in an editor, and run it with Python to have it marked.")


def trace(options: Namespace) -> None:
    from ..teach.trace.trace import trace

    given = exercise(options)
    run = trace(given.table, 1 if options.k is None else options.k, options.ddof)
    note(*given.notes)
    show(run, options)


def playground(options: Namespace) -> None:
    from ..teach.playground.playground import playground

    write(playground(options.runtime), options.output)


def lesson_options(options: Namespace) -> dict[str, Any]:
    return {
        "standardize": options.standardize,
        "ddof": options.ddof,
        "covariance": bool(options.covariance),
        "point": typed(options.point, options),
        "whiten": options.whiten,
    }


def typed(text: str | None, options: Namespace) -> str | None:
    """One line gets decimal points. Several may be a file's, and its reader sees to that."""
    if text and options.reading.decimal == "," and "\n" not in text.strip():
        return with_decimal_points(text)
    return text


def exercise(options: Namespace) -> Exercise:
    """From a file, or as it was typed. With neither, its table is None."""
    if options.file:
        require_distinct([options.file], [options.output])
        return from_file(source(options.file), options.reading)
    data = typed(options.data, options)
    given = Exercise(None) if data is None else from_text(data, options.reading)
    if given.notes:  # it was read as a file
        return given
    needs_a_file = options.columns or options.exclude or options.skip or options.na
    if needs_a_file or (options.transpose and data is None):
        raise ValueError("--columns, --exclude, --skip, --na and --transpose need a FILE")
    return Exercise(cells_in_rows(data, transpose=True)[0]) if options.transpose else given


def show(page: Any, options: Namespace) -> None:
    if options.format == "text" and options.output in STANDARD_OUTPUT:
        print(page)  # in the letters that the terminal has
    else:
        write(getattr(page, options.format)(), options.output)


def write(text: str, path: str) -> None:
    with destination(path) as output:
        print(text, file=output)
