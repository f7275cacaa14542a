"""What a student is told about their answers. It never holds a right value."""

from __future__ import annotations

from ...lesson.marking import Mark, Marks
from ...table.wording import counted
from ..document import Block, Heading, Prose, Tabular, divisor_name
from ..notation import decimal, said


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
