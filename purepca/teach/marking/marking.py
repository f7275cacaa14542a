"""Marking as a teacher does it.

A number is right if it is within one unit of its last digit of the true value, or of what follows
from the student's own earlier answers. Only a step with no right answer may hide more rounding.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, combinations
from typing import NamedTuple

from ..lesson.derivation import BY_HAND, Derivation
from .answers import Answer
from .comparing import Form, Match, matches
from .slips import Slip, slips
from .working import Working, along_their_axes, truth

USUAL_DECIMALS = {2, 3, 4}
CLOSER = 4  # times. A slip that is not this much closer than the right answer may fit by rounding.


class Mark(NamedTuple):
    answer: Answer
    match: Match
    follows: bool  # it is wrong, but only because an earlier answer is


def mark(d: Derivation, answers: Iterable[Answer]) -> tuple[list[Mark], list[Slip]]:
    """A mark for each answer, and the slips that explain the first wrong one."""
    true = truth(d)
    sound = theirs = Working(d)  # the first takes in their right answers, and the second all
    marks: list[Mark] = []
    made: list[Slip] = []
    for answer in answers:
        if d.p > BY_HAND and answer.step in ("reconstruction", "error"):
            # To try every k with every slip would take long, so keep the k that fits best.
            answer = answer._replace(ks=[nearest(answer, matches(true, answer)).form.k])
        match = as_meant = nearest(answer, against_the_right(true, sound, answer))
        has_erred = any(each.match.wrong for each in marks)
        if not match.wrong:
            sound = sound.taking(match.form.step, match.ours, match.theirs)
        elif has_erred:
            slipped = [theirs, *(theirs.but(instead=values) for _, values in made)]
            as_meant = nearest(answer, chain(*(as_worked(w, answer) for w in slipped)))
        else:
            made, as_meant = explained(sound, answer, match)
        if as_meant.ours:
            theirs = theirs.taking(as_meant.form.step, as_meant.ours, as_meant.theirs)
        marks.append(Mark(answer, match, has_erred and not as_meant.wrong))
    return marks, made


def against_the_right(true: Working, own: Working, answer: Answer) -> Iterator[Match]:
    yield (match := nearest(answer, matches(true, answer)))
    if true.question.is_rounded:  # a share may be of the total without the negative eigenvalue
        yield from matches(true.but(written={"total": float(true.exact.total)}), answer)
    yield from as_worked(own, answer)
    is_along_axes = match.theirs and answer.step in ("scores", "reconstruction")
    if is_along_axes and len(set(true.eigenvalues)) < true.p:
        yield from as_worked(along_their_axes(true, answer.step, match.theirs), answer)


def as_worked(w: Working, answer: Answer) -> Iterator[Match]:
    """The answer against all that may follow from this working."""
    # We cannot see how they rounded, so allow every habit, at the decimals of their answer.
    yield from matches(w.but(decimals=answer.decimals), answer)
    # They may have gone on from only some of their answers, and kept full digits elsewhere.
    written = list(w.written.items())
    for start, end in combinations(range(len(written) + 1), 2):
        yield from matches(w.but(written=dict(written[start:end])), answer)
    # At other decimals, a fit could be chance unless one habit explains every number.
    for decimals in USUAL_DECIMALS - {answer.decimals}:
        yield from (match for match in matches(w.but(decimals=decimals), answer) if not match.wrong)


def explained(own: Working, answer: Answer, match: Match) -> tuple[list[Slip], Match]:
    """The slips that come closer than the right answer does, and explain every number."""
    blank = own.but(written={})
    by_calculator = own.but(written={step: blank.result(step) for step in own.written})
    fitting, as_meant = [], match
    for w in [by_calculator, own] if own.written else [own]:
        to_beat = nearest(answer, matches(w, answer)).distance / CLOSER
        for name, values in slips(w, answer.step, match.theirs):
            slipped = w.but(instead=values)
            is_closer = nearest(answer, matches(slipped, answer)).distance < to_beat
            if is_closer and not (other := nearest(answer, as_worked(slipped, answer))).wrong:
                fitting.append((name, values))
                as_meant = other
    return fitting, as_meant


def nearest(answer: Answer, found: Iterable[Match]) -> Match:
    """The best match. Of two that read the answer alike, a number need agree with only one."""
    best = Match(Form(answer.step), (), {}, answer.cells, float("inf"))
    for match in found:
        if match.theirs == best.theirs:
            match = match._replace(wrong=[cell for cell in match.wrong if cell in best.wrong])
        best = min(match, best, key=lambda each: (len(each.wrong), each.distance))
        if not best.wrong:
            break
    return best
