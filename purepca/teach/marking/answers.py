"""A student's answers as they are handed in: each number, and the unit of its last digit."""

from __future__ import annotations

import re
import reprlib
from collections.abc import Mapping, Sequence
from math import log10
from typing import Any, NamedTuple

from ...linalg.checks import cells_and_width, is_sequence
from ...linalg.matrix import is_table
from ...model.given import ROUNDED_FROM
from ...render.document import LEVELED
from ..lesson.pasted import cells_of
from ..lesson.question import Question, require_size, typed_number

STEPS = {  # and the shape of an answer to each
    "mean": "{p} numbers, one for each variable",
    "centered": "{p} numbers for each sample",
    "covariance": "{p} rows of {p}",
    "polynomial": "a coefficient for each power of λ, from {p} down to 0",
    "eigenvalues": "at most {p} numbers",
    "eigenvectors": "at most {p} vectors of {p} numbers",
    "share": "one number, or one for each component",
    "rank": "one number",
    "correlations": "{p} numbers for each component",
    "scores": "a number for each sample and each component that is kept",
    "reconstruction": "{p} numbers for each sample",
    "error": "one number",
}
UNDER = 0.999999  # no rounding moves a number by a whole unit, so 7.6 is not right for 7.5
# A few words and then =, ≈ or a colon: "λ₁ =", "Cov(x, y) ≈", "first share:".
LABEL = r"(?<![^\s,;(\[])([\\$]*[^\W\d][^\s,;=≈:()]*(?:\([^()]*\))?(?: \w+){0,3}) *[=≈:]"
BRACKETED = r"[(\[](?:[^][()]|[(\[][^][()]*[])])*[])]"  # up to two deep
BEFORE_A_SIGN = rf"(?<![^,;\n(\[=≈])(?:[^][(),;\n=≈]|{BRACKETED})*[=≈]"  # and that sign


class Cell(NamedTuple):
    row: int  # where it was typed, counting from 0
    column: int
    text: str
    value: float
    unit: float  # of its last digit; 0 if it is exact


Rows = Sequence[Sequence[Cell]]


class Answer(NamedTuple):
    step: str
    rows: Rows
    cells: list[Cell]
    decimals: int  # the most that a cell has; a float's, if all are exact
    labels: Sequence[str]
    component: int | None  # that the first label names, counting from 0: 1 for "v₂" or "PC2"
    ks: Sequence[int] = ()  # how many components it may be for


def steps_of(question: Question) -> list[str]:
    """Those that can be answered. A covariance matrix has no samples, unless a point is given."""
    of_samples = ["mean", "centered"] + ([] if question.point else ["scores", "reconstruction"])
    return [step for step in STEPS if not (question.from_covariance and step in of_samples)]


def read_answers(given: Mapping[str, Any], question: Question) -> list[Answer]:
    if not isinstance(given, Mapping):
        raise TypeError(f"the answers must be a dict of steps, got {type(given).__name__}")
    for step in given or [None]:
        if step not in STEPS:
            raise ValueError(f"an answer must be to one of {', '.join(STEPS)}, got {step!r}")
        if step not in steps_of(question):
            raise ValueError(f"{step!r} needs samples, got only a covariance matrix")
    answers = [read_answer(given[step], step) for step in STEPS if step in given]
    # With no k, their scores show it. With no scores either, it is any that leaves something out.
    n, p = len(question.given), len(question.given[0])
    counts = [len(answer.cells) for answer in answers if answer.step == "scores"]
    shown = [k for k in range(1, p + 1) if n * k in counts or (question.point and k in counts)]
    ks = [question.k] if question.k else shown or range(1, max(p, 2))
    return [answer._replace(ks=ks) for answer in answers]


def read_answer(given: Any, step: str) -> Answer:
    try:
        given, labels = rows_and_labels(given, step) if isinstance(given, str) else (given, [])
        given = given if is_table(given) else [given if is_sequence(given) else [given]]
        typed, width = cells_and_width(given)
        require_size(*sorted([len(given), width], reverse=True))
    except ValueError as error:
        raise ValueError(f"in the answer for {step}, {error}") from None
    cells = [read_cell(*divmod(at, width), x, step) for at, x in enumerate(typed)]
    if step == "share" and any(cell.value > 1 or "%" in cell.text for cell in cells):
        cells = [c._replace(value=c.value / 100, unit=(c.unit or UNDER) / 100) for c in cells]
    rows = [cells[at : at + width] for at in range(0, len(cells), width)]
    decimals = max((round(-log10(cell.unit)) for cell in cells if cell.unit), default=15)
    digits = re.search(r"[1-9]\d?", "".join(labels[:1]).translate(LEVELED))
    return Answer(step, rows, cells, decimals, labels, int(digits[0]) - 1 if digits else None)


def read_cell(row: int, column: int, x: Any, step: str) -> Cell:
    number = x.removesuffix("%") if step == "share" and isinstance(x, str) else x
    value, unit = typed_number(number, f"in the answer for {step}")
    may_be_rounded = abs(value) >= ROUNDED_FROM and str(x).strip("-−").isdigit()
    return Cell(row, column, str(x), float(value), (1 if may_be_rounded else unit) * UNDER)


def rows_and_labels(text: str, step: str) -> tuple[list[list[str]], list[str]]:
    """Each label starts a new row. Of a chain such as 6/7 ≈ 0.857, the end counts.

    >>> rows_and_labels("λ1 = λ2 = 36, λ3 = 49/2 = 24.5", "eigenvalues")
    ([['36'], ['36'], ['24.5']], ['λ1', 'λ2', 'λ3'])
    """
    if step == "polynomial":
        return coefficients(re.split("[=≈]", re.sub(r"[=≈] *0\s*$", "", text))[-1]), []
    text = re.sub(r"(?<=[])])(ᵀ|\^T|')|,\s*dtype=[\w.]+", "", text)  # these change no number
    parts = re.split(LABEL, text.replace(" and ", "\n"))
    texts = [re.sub(BEFORE_A_SIGN, "", part) for part in parts[::2]]
    for i in range(len(texts) - 2, 0, -1) if step == "eigenvalues" else ():
        texts[i] = texts[i].strip() or texts[i + 1]
    return cells_of("\n".join(texts)), parts[1::2]


def coefficients(text: str) -> list[list[str]]:
    """Of a polynomial that is listed from the highest power, or written out: λ^2 − 7λ + 6."""
    written = re.sub(r"\s", "", re.sub("lambda|(?<![a-z])[lLxt](?![a-z])", "λ", text))
    if "λ" not in written:
        return cells_of(text)
    by_power: dict[int, str] = {}
    for term in filter(None, re.split("(?<![eE(])(?=[-−+])", written.translate(LEVELED))):
        parts = re.fullmatch(r"([-−+]?)([^λ]*?)(\*?λ(?:\^|\*\*)?(\d\d?)?)?(/\d+)?", term)
        if not parts or (power := int(parts[4] or 1) if parts[3] else 0) in by_power:
            raise ValueError(f"all must be multiplied out, got {reprlib.repr(text)}")
        by_power[power] = parts[1] + (parts[2] or "1") + (parts[5] or "")
    return [[by_power.get(power, "0") for power in range(max(by_power), -1, -1)]]
