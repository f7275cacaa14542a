"""`check`, and what it tells a student about their answers. It never gives a right value."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ...render.document import Block, Heading, Prose, Tabular, divisor_name
from ...render.page import Page
from ...table.wording import counted
from ..lesson.notation import decimal, said
from ..lesson.question import question
from .marking import Mark, Marks, mark


class Marking(Page):
    """Whether all is `correct`; if not, the first wrong `step`, and the `slips` that explain it."""

    def __init__(self, marks: Marks) -> None:
        self._marks = marks
        self.step = next((each.step for each in marks.marks if each.fault), None)
        self.correct = self.step is None
        self.slips = tuple(slip.name for slip in marks.slips)

    def _blocks(self) -> Sequence[Block]:
        return marking_page(self._marks)


def check(
    X: Any,
    answers: Mapping[str, Any],
    k: int | None = None,
    *,
    standardize: bool = False,
    ddof: int | None = None,
    covariance: bool = False,
    point: Any = None,
    whiten: bool = False,
) -> Marking:
    """Mark answers to any of the steps of `explain`, without giving the right ones away.

    >>> marking = check("4 11; 8 4; 13 5; 7 14", {"covariance": "10.5 -8.25; -8.25 17.25"})
    >>> marking.step, marking.slips
    ('covariance', ('divisor',))
    """
    asked = question(
        X, k, standardize=standardize, ddof=ddof, covariance=covariance, point=point, whiten=whiten
    )
    return Marking(mark(asked, answers))


def marking_page(result: Marks) -> list[Block]:
    wrong = [mark for mark in result.marks if mark.fault]
    rows = [[mark.step, verdict(mark, is_first=wrong[:1] == [mark])] for mark in result.marks]
    table = Tabular(["Step", "Verdict"], rows, "ll")
    if not wrong:
        return [Heading("All your answers are right", 1), table]
    d = result.derivation
    divisor = divisor_name(d.n, d.question.ddof)
    advice = [Prose(slip.advice.format(divisor=divisor), "Likely slip") for slip in result.slips]
    unknown = Prose("No usual slip gives this answer, so go over the arithmetic of that step.")
    return [
        Heading(f"The first wrong step: {wrong[0].step}", 1),
        table,
        Prose(where(wrong[0], result)),
        *(advice or ([] if wrong[0].fault and wrong[0].fault.kind == "shape" else [unknown])),
        Prose("When you want the full working, run explain on the same data."),
    ]


def verdict(mark: Mark, is_first: bool) -> str:
    if not mark.fault:
        return "right"
    if mark.follows:
        return "follows rightly from your earlier mistake"
    return "wrong" if is_first else "wrong, and not only from your earlier mistake"


def where(mark: Mark, result: Marks) -> str:
    assert mark.fault
    (kind, i, j), answer = mark.fault, mark.answer
    if kind == "shape":
        size = f"{counted(len(answer), 'row')} of {counted(len(answer[0]), 'number')}"
        return f"Your answer has {size}, but it should have {wanted_shape(mark.step, result)}."
    if kind == "vector":
        return f"Your vector {i + 1} is not an eigenvector for a leading eigenvalue."
    if kind == "repeat":
        return f"Your vector {i + 1} adds no new direction to those before it."
    value = answer[i][j].value
    typed = "".join(map(str, decimal(value) or ())) or said(value).split()[-1]
    if mark.step == "share":
        return f"A share of {typed} is not right for k = {result.derivation.k}."
    place = (
        f"entry {i + j + 1}"
        if 1 in (len(answer), len(answer[0]))
        else f"row {i + 1}, column {j + 1}"
    )
    return f"The first wrong number is in {place}, where you have {typed}."


def wanted_shape(step: str, result: Marks) -> str:
    d = result.derivation
    return {
        "mean": f"one number for each of the {d.p} columns",
        "covariance": f"{d.p} rows of {d.p}",
        "eigenvalues": f"at most {d.p} numbers",
        "eigenvectors": f"at most {d.p} vectors of {d.p} numbers",
        "share": "one number",
        "scores": f"a row for each sample, with {counted(d.k, 'number')}",
    }.get(step, f"a row for each sample, with {counted(d.p, 'number')}")
