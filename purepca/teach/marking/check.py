"""`check`, and what it tells a student about their answers, short of the right ones."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ...model.given import ROUNDED_FROM
from ...render.document import Block, Heading, Prose, Tabular, divisor_name
from ...render.page import Page
from ...table.wording import counted
from ..lesson.derivation import Derivation
from ..lesson.explain import notes_on
from ..lesson.question import Question, question
from .answers import STEPS, read_answers
from .marking import Mark, mark
from .slips import ADVICE

NO_USUAL_SLIP = (
    "No usual slip gives this answer, so go over the arithmetic of that step. A whole number "
    f"under {ROUNDED_FROM} is read as exact. If you rounded an earlier step, or chose among the "
    "axes of equal eigenvalues, hand that step in too."
)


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
    return Marking(asked, answers)


class Marking(Page):
    """Whether all is `correct`; if not, the first wrong `step`, and the `slips` that explain it."""

    def __init__(self, asked: Question, answers: Mapping[str, Any]) -> None:
        d = Derivation(asked)
        marks, slips = mark(d, read_answers(answers, asked))
        wrong = [each for each in marks if each.match.wrong]
        self.correct, self.step = not wrong, wrong[0].answer.step if wrong else None
        self.slips = tuple(name for name in ADVICE if name in dict(slips))

        rows = dict.fromkeys(asked.steps, "not answered yet")
        rows.update((each.answer.step, verdict(each, self.step)) for each in marks)
        is_part = len(marks) < len(rows) or any(each.match.form.is_part for each in marks)
        praise = "Right so far" if is_part else "All your answers are right"
        self.blocks: list[Block] = [
            Heading(f"The first wrong step: {self.step}" if wrong else praise, 1),
            *notes_on(d),
            Tabular(["Step", "Verdict"], list(rows.items()), "ll"),
            *(advice(wrong[0], self.slips, asked) if wrong else ()),
        ]

    def _blocks(self) -> Sequence[Block]:
        more = Prose("When you want the full working, run explain on the same data.")
        return self.blocks if self.correct else [*self.blocks, more]


def advice(mark: Mark, slips: Sequence[str], asked: Question) -> Iterator[Block]:
    yield Prose(where(mark, asked))
    divisor = divisor_name(len(asked.given), asked.ddof)
    for name in slips:
        yield Prose(f"You may have {ADVICE[name].format(divisor=divisor)}.", "Likely slip")
    if mark.match.theirs and not slips:
        yield Prose(NO_USUAL_SLIP)


def verdict(mark: Mark, first_wrong: str | None) -> str:
    form = mark.match.form
    if not mark.match.wrong:
        words = "right so far" if form.is_part else "right"
        return f"{words}: {form.note}" if form.note else words
    if mark.follows:
        return "follows rightly from your earlier mistake"
    is_first = mark.answer.step == first_wrong
    return "wrong" if is_first else "wrong, and not only from your earlier mistake"


def where(mark: Mark, asked: Question) -> str:
    (step, rows, *_), wrong, p = mark.answer, mark.match.wrong, len(asked.given[0])
    if not mark.match.theirs:
        size = f"{counted(len(rows), 'row')} of {counted(len(rows[0]), 'number')}"
        return f"Your answer has {size}, but it should have {STEPS[step].format(p=p)}."
    if step == "eigenvectors":
        vector = f"Your vector ({', '.join(cell.text for cell in wrong[:p])}) is not an eigenvector"
        if len(mark.answer.cells) > p:
            return f"{vector}, or adds no new direction to the others."
        return f"{vector}." if mark.answer.component else f"{vector} for the largest eigenvalue."
    i, j, text, *_ = wrong[0]
    if len(mark.answer.cells) == 1:
        for_k = f" for k = {asked.k}" if asked.k and step not in ("eigenvalues", "rank") else ""
        return f"Your answer, {text}, is not right{for_k}."
    place = f"row {i + 1}, column {j + 1}" if rows[1:] and rows[0][1:] else f"entry {i + j + 1}"
    return f"The first wrong number is in {place}, where you have {text}."
