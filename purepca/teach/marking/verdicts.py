"""What a student is told about their answers, short of the right ones."""

import re
from collections.abc import Iterator, Sequence
from math import isclose

from ...render.document import Block, Heading, Prose, Tabular, divisor_name, sub
from ...table.wording import counted, with_and
from ..lesson.derivation import Derivation
from ..lesson.explain import notes_on
from ..lesson.question import Question
from . import formulas
from .answers import Answer, Cell, name_of, values
from .judging import Judgement, expected, is_short, lies_in
from .layout import ROUGHLY, eigenspace
from .marking import Mark, first_wrong
from .polynomials import UNKNOWN
from .sheet import Approach, StepFunction
from .slips import ADVICE
from .steps import NAMED, TASKS, shape_of
from .working import Working, result

AS_STANDARD_SCALER = (
    "Your numbers are those of columns scaled by n, and then a covariance by n − 1, as "
    "StandardScaler and np.cov give them. That is accepted. It makes C and its eigenvalues "
    "n/(n − 1) times those of the correlation matrix, and changes no component and no share."
)
TWO_NUMBERS = "a comma between digits parts two numbers, so write decimals with a point"


def page(marks: Sequence[Mark], approach: Approach) -> list[Block]:
    d, wrong = approach.exact, first_wrong(marks)
    rows = dict.fromkeys(d.question.steps, "not answered yet")
    unanswered = [name for name in rows if all(name_of(m.answer.step) != name for m in marks)]
    for mark in marks:
        rows[name_of(mark.answer.step)] = verdict(mark, mark is wrong, d.question)
    right = [mark.judgement for mark in marks if mark.judgement and mark.is_right]
    missing = [part for judgement in right for part in judgement.layout.form.missing]
    missing += [f"the {TASKS[NAMED[name]].title.lower()}" for name in unanswered]

    if wrong:
        title = f"The first wrong step: {name_of(wrong.answer.step)}"
    else:
        title = "Right so far" if missing else "All your answers are right"
    table = Tabular(["Step", "Verdict"], list(rows.items()), "ll")
    blocks: list[Block] = [Heading(title, 1), *notes_on(d), table]
    if wrong:
        blocks += advice(wrong, d)
    if missing:
        blocks.append(Prose(f"You have yet to give {with_and(missing)}.", "Still missing"))
    if approach.as_standard_scaler:
        blocks.append(Prose(AS_STANDARD_SCALER, "Note"))
    return blocks


def verdict(mark: Mark, is_first_wrong: bool, asked: Question) -> str:
    if mark.judgement and mark.is_right:
        form = mark.judgement.layout.form
        notes = [form.note, "rounded to a whole number" if mark.judgement.is_to_whole else ""]
        words = "right so far" if form.missing else "right"
        return f"{words}: {', '.join(filter(None, notes))}" if any(notes) else words
    if is_first_wrong:
        return "wrong"
    if mark.follows:
        return "follows rightly from your earlier mistake"
    if mark.judgement is None:
        return f"not marked: it should have {shape_of(mark.answer.step, asked)}"
    return "wrong, and not only from your earlier mistake"


def wanted_shape(answer: Answer, asked: Question) -> str:
    height, width = answer.shape
    size = counted(len(answer.cells), "number")
    if not answer.is_flat:
        size = f"{height:,} rows of {width:,}"
    name, shape = name_of(answer.step), shape_of(answer.step, asked)
    hint = f": {TWO_NUMBERS}" if may_have_a_decimal_comma(answer) else ""
    return f"the answer for {name} should have {shape}, got {size}{hint}"


def may_have_a_decimal_comma(answer: Answer) -> bool:
    return bool(re.search(r"\d,\d", answer.text)) and not re.search(r"[.(\[]", answer.text)


def advice(wrong: Mark, d: Derivation) -> Iterator[Block]:
    """Where the first wrong answer is wrong, and what may have caused that."""
    judgement = wrong.judgement
    if judgement is None:
        shape = wanted_shape(wrong.answer, d.question)
        yield Prose(f"{shape[0].upper()}{shape[1:]}.")
    elif judgement.layout.are_vectors:
        yield Prose(wrong_vector(judgement, d))
    else:
        yield Prose(wrong_number(judgement, d))

    slips = [each.slip for each in wrong.explained]
    divisor = divisor_name(len(d.question.given), d.question.ddof)
    for name, usual_advice in ADVICE.items():
        if slip := next((slip for slip in slips if slip.name == name), None):
            words = (slip.advice or usual_advice).format(divisor=divisor)
            yield Prose(f"You may have {words}.", "Likely slip")
    if judgement and not slips:
        yield Prose(" ".join(without_a_slip(judgement, wrong.unseen, d)))


def wrong_vector(judgement: Judgement, d: Derivation) -> str:
    layout, a = judgement.layout, judgement.wrong[0][0]
    vector, answer = layout.cells[a], layout.answer
    name = f"Your vector ({', '.join(cell.text for cell in vector)})"
    if answer.is_transposed:
        name += f", in column {a + 1},"
    if not any(values(vector)):
        return f"{name} has no direction, and so is not an eigenvector."
    if not any(lies_in(vector, eigenspace(d, judgement.ours.table, i)) for i in range(d.p)):
        return f"{name} is not an eigenvector."
    right = [values(v) for b, v in enumerate(layout.cells) if (b, 0) not in judgement.wrong]
    if lies_in(vector, right):
        return f"{name} is an eigenvector, but it adds no new direction to your others."
    if len(answer.numbers) == len(layout.cells):
        value = f"λ{sub(answer.numbers[a])}"
        return f"{name} is an eigenvector, but not for {value}, with which its label pairs it."
    return f"{name} is an eigenvector, but not for the largest eigenvalue."


def first_wrong_number(judgement: Judgement) -> tuple[Cell, float]:
    """Theirs, and ours in its place."""
    layout = judgement.layout
    a, b = min(judgement.wrong, key=lambda place: layout.cells[place[0]][place[1]])
    return layout.cells[a][b], expected(layout, (a, b), judgement.ours)


def wrong_number(judgement: Judgement, d: Derivation) -> str:
    answer = judgement.layout.answer
    cell, _ = first_wrong_number(judgement)
    if len(answer.cells) == 1:
        depends_on_k = answer.step in (formulas.share, formulas.error)
        for_k = f" for k = {d.question.k}" if d.question.k and depends_on_k else ""
        return f"Your answer, {cell.text}, is not right{for_k}."
    if answer.is_flat:
        place = f"entry {cell.row + cell.column + 1}"
    else:
        place = f"row {cell.row + 1}, column {cell.column + 1}"
    if answer.step is formulas.polynomial and re.search(UNKNOWN, answer.text):
        place += " of the coefficients, once all is multiplied out"
    return f"The first wrong number is in {place}, where you have {cell.text}."


def without_a_slip(
    judgement: Judgement, unseen: Sequence[StepFunction], d: Derivation
) -> Iterator[str]:
    """What else may be the matter, so far as it applies to this sheet."""
    layout = judgement.layout
    yield "No usual slip gives this answer, so go over the arithmetic of that step."
    if may_have_a_decimal_comma(layout.answer):
        yield f"Mind that {TWO_NUMBERS}."
    if formulas.eigenvectors in unseen and d.has_equal_eigenvalues:
        yield "Equal eigenvalues leave a choice of axes, so hand in your eigenvectors too."

    if layout.are_vectors:
        is_near = layout.distance < ROUGHLY**2
    else:
        cell, ours = first_wrong_number(judgement)
        is_near = abs(cell.value - ours) < ROUGHLY * judgement.ours.largest
        if cell.is_whole and abs(cell.value - ours) < 1 and not isclose(ours, round(ours)):
            yield f"If you rounded to {cell.text}, keep a decimal or two."
    long = [name_of(step) for step in unseen if needs_rounding(step, d)]
    if long and is_near and layout.answer.decimals is not None:
        yield f"If you rounded on the way, hand in the steps that you rounded: {', '.join(long)}."


def needs_rounding(step: StepFunction, d: Derivation) -> bool:
    true = result(Working(Approach(d), results={}), step)
    return true is not None and not all(is_short(x) for row in true.table for x in row)
