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
from . import formulas
from .answers import Answer, name_of
from .marking import Mark, mark
from .slips import ADVICE
from .steps import NAMED, TASKS, can_answer, shape_of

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
        marks = mark(d, read_answers(answers, asked))
        wrong = [each for each in marks if not each.is_right]
        self.correct, self.step = not wrong, name_of(wrong[0].answer.step) if wrong else None
        made = {e.slip.name for each in wrong for e in each.explained}
        self.slips = tuple(name for name in ADVICE if name in made)

        rows = dict.fromkeys(asked.steps, "not answered yet")
        rows.update((name_of(each.answer.step), verdict(each, self.step)) for each in marks)
        is_part = len(marks) < len(rows) or any(
            m.judgement and m.judgement.layout.form.missing for m in marks
        )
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


def read_answers(given: Mapping[str, Any], asked: Question) -> list[Answer]:
    if not isinstance(given, Mapping):
        raise TypeError(f"the answers must be a dict of steps, got {type(given).__name__}")
    for name in given or [None]:
        if name not in NAMED:
            raise ValueError(f"an answer must be to one of {', '.join(NAMED)}, got {name!r}")
        if not can_answer(NAMED[name], asked):
            raise ValueError(f"{name!r} needs samples, got only a covariance matrix")
    answers = []
    for name, step in NAMED.items():
        if name in given:
            try:
                answers.append(TASKS[step].read(given[name], step))
            except ValueError as error:
                raise ValueError(f"in the answer for {name}, {error}") from None
    return answers


def advice(mark: Mark, slips: Sequence[str], asked: Question) -> Iterator[Block]:
    yield Prose(where(mark, asked))
    divisor = divisor_name(len(asked.given), asked.ddof)
    words = {e.slip.name: e.slip.advice or ADVICE[e.slip.name] for e in reversed(mark.explained)}
    for name in slips:
        yield Prose(f"You may have {words[name].format(divisor=divisor)}.", "Likely slip")
    if mark.judgement and not slips:
        yield Prose(NO_USUAL_SLIP)


def verdict(mark: Mark, first_wrong: str | None) -> str:
    if mark.judgement and mark.is_right:
        form = mark.judgement.layout.form
        words = "right so far" if form.missing else "right"
        return f"{words}: {form.note}" if form.note else words
    if mark.follows:
        return "follows rightly from your earlier mistake"
    is_first = name_of(mark.answer.step) == first_wrong
    return "wrong" if is_first else "wrong, and not only from your earlier mistake"


def where(mark: Mark, asked: Question) -> str:
    answer, judgement = mark.answer, mark.judgement
    if judgement is None:
        height, width = answer.shape
        size = f"{counted(height, 'row')} of {counted(width, 'number')}"
        return f"Your answer has {size}, but it should have {shape_of(answer.step, asked)}."
    layout = judgement.layout
    if layout.are_vectors:
        cells = layout.cells[judgement.wrong[0][0]]
        vector = f"Your vector ({', '.join(cell.text for cell in cells)}) is not an eigenvector"
        if len(layout.rows) > 1:
            return f"{vector}, or adds no new direction to the others."
        return (
            f"{vector}."
            if answer.numbers[:1] not in ([], [0], [1])
            else f"{vector} for the largest eigenvalue."
        )
    i, j, text, *_ = min(layout.cells[a][b] for a, b in judgement.wrong)
    if len(answer.cells) == 1:
        for_k = (
            f" for k = {asked.k}"
            if asked.k and answer.step not in (formulas.eigenvalues, formulas.rank)
            else ""
        )
        return f"Your answer, {text}, is not right{for_k}."
    place = f"entry {i + j + 1}" if answer.is_flat else f"row {i + 1}, column {j + 1}"
    return f"The first wrong number is in {place}, where you have {text}."
