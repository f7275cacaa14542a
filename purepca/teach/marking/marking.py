"""Marking as a teacher does it.

A number is right if it is within one unit of its last digit of the true value, or of what follows
from the student's own earlier answers. Only a step with no right answer may hide more rounding.

Each answer is read (answers.py), laid against its step (forms.py and layout.py) and judged
(judging.py). For the first wrong one, we then look for the slip (slips.py). The steps themselves
are listed in steps.py.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...linalg.jacobi import jacobi
from ..lesson.derivation import BY_HAND, Derivation
from . import formulas
from .answers import Answer, values
from .carrying import first_clues, taking, with_clues_from
from .formulas import in_floats
from .habits import routes
from .judging import Judgement, best, judge, judge_strictly, layouts
from .layout import Clues, equal_to
from .sheet import Approach, Sheet, StepFunction, Table, largest_in
from .slips import Explanation, explanations
from .steps import TASKS
from .tables import FloatRows, mean_products, stretched, times, transposed
from .working import Working, filled, not_handed_in, true_sheet


class Mark(NamedTuple):
    answer: Answer
    judgement: Judgement | None  # None if the answer has the wrong shape
    follows: bool = False  # it is wrong, but only because an earlier answer is
    # For the first that is wrong: the slips that give it, and the earlier steps that we lack.
    explained: Sequence[Explanation] = ()
    unseen: Sequence[StepFunction] = ()

    @property
    def is_right(self) -> bool:
        return is_right(self.judgement)


def is_right(judgement: Judgement | None) -> bool:
    return judgement is not None and not judgement.wrong


def first_wrong(marks: Sequence[Mark]) -> Mark | None:
    return next((each for each in marks if not each.is_right), None)


def mark(d: Derivation, answers: Sequence[Answer]) -> tuple[list[Mark], Approach]:
    """A mark for each answer, and the convention that the sheet keeps to."""
    usual = Working(Approach(d), results={})
    true = usual._replace(instead=true_sheet(d, [answer.step for answer in answers]))
    marks = mark_in_order(answers, true)
    if first_wrong(marks) and d.question.standardize and not d.question.from_covariance:
        scaler = Working(Approach(d, as_standard_scaler=True), results={})
        other_marks = mark_in_order(answers, scaler)
        blames_no_more = all(b.is_right for a, b in zip(marks, other_marks) if a.is_right)
        if blames_no_more and progress(other_marks) > progress(marks):
            return other_marks, scaler.approach
    return marks, usual.approach


def mark_in_order(answers: Sequence[Answer], true: Working) -> list[Mark]:
    blank = true._replace(instead=Sheet())
    sound = theirs = blank  # the first takes in their right answers, and the second all
    known = first_clues(true.approach.exact, answers)
    marks: list[Mark] = []
    for answer in answers:
        clues = with_best_k(known, answer, true)
        mistake = first_wrong(marks)
        followed = None  # the answer judged by their own numbers, once one of those is wrong
        if mistake:
            followed = best(after_a_mistake(answer, theirs, mistake, clues))
        readings = answer.orientations()
        if followed and is_right(followed) and not followed.layout.answer.is_transposed:
            readings = [answer]  # it follows as typed, so its transpose is right only by chance

        judgement = best(best(against_the_right(each, true, sound, clues)) for each in readings)
        if is_right(judgement):
            marks.append(Mark(answer, judgement))
            sound = taking(sound, judgement)
            as_meant = followed if is_right(followed) else judgement
        elif mistake is None:
            explained = explanations(answer, sound, clues)
            unseen = [step for step in not_handed_in(sound, answer.step) if step in TASKS]
            marks.append(Mark(answer, judgement, explained=explained, unseen=unseen))
            as_meant = explained[0].judgement if explained else judgement
        else:
            marks.append(Mark(answer, judgement, follows=is_right(followed)))
            as_meant = followed
        theirs, known = taking(theirs, as_meant), with_clues_from(as_meant, known)
    return marks


def progress(marks: Sequence[Mark]) -> tuple[int, bool, int]:
    """How far the right answers go; then whether a slip explains the next, and how near it is."""
    wrong = first_wrong(marks)
    if wrong is None:
        return len(marks), True, 0
    count = len(wrong.judgement.wrong) if wrong.judgement else 0
    return marks.index(wrong), bool(wrong.explained), -count


def after_a_mistake(
    answer: Answer, theirs: Working, mistake: Mark, clues: Clues
) -> Iterator[Judgement | None]:
    """The answer against what follows from their numbers, and from each slip with all digits."""
    # Both orientations may fit. The wrong sign off the diagonal of a 2 × 2 covariance turns the
    # eigenvectors (a, b) and (−b, a) into (a, −b) and (b, a), which are the true ones as columns.
    # So first look for an orientation that follows from their numbers just as they stand.
    for reading in answer.orientations():
        for judgement in judge_strictly(reading, theirs, clues):
            if is_right(judgement):
                yield judgement

    workings = [theirs]
    workings += [theirs._replace(instead=each.slip.instead) for each in mistake.explained]
    if answer.step is formulas.eigenvectors:  # by hand, a wrong eigenvalue can turn them far
        workings += routes(theirs)
    for reading in answer.orientations():
        for w in workings:
            yield judge(reading, w, clues)


def with_best_k(clues: Clues, answer: Answer, true: Working) -> Clues:
    """To try many a k with every slip would take long, so keep the k that fits best."""
    if clues.exact.p <= BY_HAND or answer.step not in (formulas.reconstruction, formulas.error):
        return clues
    laid = [layout for each in answer.orientations() for layout, _ in layouts(each, true, clues)]
    if not laid:
        return clues
    return clues._replace(ks=[min(laid, key=lambda layout: layout.distance).form.k])


def against_the_right(
    answer: Answer, true: Working, sound: Working, clues: Clues
) -> Iterator[Judgement | None]:
    """The answer against the true values, and then against all else that is as right."""
    d = clues.exact
    strict = best(judge_strictly(answer, true, clues))
    yield strict
    if d.question.is_rounded:  # a share may be of the total without the negative eigenvalue
        without = true._replace(instead=true.instead._replace(total=float(d.total)))
        yield best(judge_strictly(answer, without, clues))
    yield judge(answer, sound, clues)
    is_along_axes = answer.step in (formulas.scores, formulas.reconstruction)
    if strict and is_along_axes and d.has_equal_eigenvalues:
        axes = their_axes(answer, strict, true)
        yield judge(answer, true._replace(instead=Sheet(other_axes=axes)), clues)


def their_axes(answer: Answer, judgement: Judgement, true: Working) -> Table:
    """Equal eigenvalues fix only a subspace. Take the axes in it that these numbers point along."""
    d, layout = true.approach.exact, judgement.layout
    s = filled(true, [formulas.mean, formulas.scale, formulas.Z, formulas.components])
    theirs = [values(row) for row in layout.cells]
    if answer.step is formulas.reconstruction:
        # Once centered and scaled, its rows lie along their axes, and most along the first.
        R: FloatRows = [[(x - m) / unit for x, m, unit in zip(r, s.mean, s.scale)] for r in theirs]
    else:
        # The rows of YᵀZ are their axes. The weights make the earlier ones the longer.
        Y = [[y * (d.p - j) for j, y in enumerate(row)] for row in theirs]
        R = times(transposed(Y), [s.Z[i] for i in layout.rows])
    R = stretched(R, [1 / (largest_in(in_floats(R)) or 1)] * d.p)  # its squares must not overflow
    axes: list[Sequence[float]] = []
    while len(axes) < d.p:
        basis = [s.components[j] for j in equal_to(d, len(axes))]
        _, turned = jacobi(mean_products(times(R, transposed(basis)), 1))
        axes += times(turned, basis)
    return in_floats(axes)
