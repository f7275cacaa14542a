"""Marking a student's answers: the first wrong step, the slip behind it, and what follows."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Any, NamedTuple

from ..lesson.algebra import Entries, inner, normalized, transposed
from ..lesson.derivation import Derivation
from ..lesson.question import Question, first_asymmetry
from .answers import STEPS, Answer, Working, as_values, read_answers
from .comparing import Fault, fault
from .slips import SLIPS, Slip

PARALLEL = 0.998  # the cosine of the widest angle that rounding is allowed to explain


class Mark(NamedTuple):
    step: str
    answer: Answer
    fault: Fault | None
    follows: bool  # rightly, from the student's own earlier answers


class Marks(NamedTuple):
    marks: list[Mark]
    slips: list[Slip]  # behind the first wrong one
    derivation: Derivation


def mark(question: Question, given: Mapping[str, Any]) -> Marks:
    answers = read_answers(given, Working(question))
    d = Working(question._replace(k=question.k or components_scored(answers, question)))
    d = Working(d.question._replace(k=d.k))  # a slip must not change how many are kept
    faults = {step: fault(d, step, answers) for step in answers}
    for step in faults:
        if faults[step] and is_their_rounding(d, step, answers):
            faults[step] = None
    wrong = [step for step in faults if faults[step]]
    if not wrong:
        return Marks([Mark(step, answers[step], None, False) for step in answers], [], d)

    # A slip must give the wrong answer, and the right ones before it too.
    so_far = [step for step in answers if STEPS.index(step) <= STEPS.index(wrong[0])]
    slipped = {
        slip: [e for e in redone(slip, d, answers) if agrees(e, so_far, answers)] for slip in SLIPS
    }

    def follows(step: str) -> bool:
        theirs = chain(as_they_have_it(d, step, answers), *slipped.values())
        return step in wrong[1:] and any(agrees(e, [step], answers) for e in theirs)

    marks = [Mark(step, answers[step], faults[step], follows(step)) for step in answers]
    return Marks(marks, [slip for slip in SLIPS if slipped[slip]], d)


def is_their_rounding(d: Derivation, step: str, answers: Mapping[str, Answer]) -> bool:
    """Whether the answer follows from their own eigenvectors, which are right but rounded."""
    if step not in ("scores", "reconstruction") or "eigenvectors" not in answers:
        return False
    if fault(d, "eigenvectors", answers):
        return False
    V = as_values(answers["eigenvectors"])
    for vectors in V, transposed(V):
        units = [normalized(v) for v in vectors if len(v) == d.p and any(v)]
        kept = [next((v for v in units if abs(inner(u, v)) > PARALLEL), None) for u in d.kept]
        if None not in kept and agrees(d.but(kept=kept), [step], answers):
            return True
    return False


def components_scored(answers: Mapping[str, Answer], question: Question) -> int | None:
    """With no k, the shape of the scores tells it."""
    if "scores" not in answers:
        return None
    rows, width = len(answers["scores"]), len(answers["scores"][0])
    n, p = len(question.given), len(question.given[0])
    if (rows, width) == (1, n) and not question.from_covariance:
        return 1
    return width if width <= p else None


def redone(slip: Slip, d: Derivation, answers: Mapping[str, Answer]) -> list[Derivation]:
    try:
        return slip.redo(d, answers)
    except ArithmeticError:  # made on these data, the slip divides by zero
        return []


def agrees(d: Derivation, steps: list[str], answers: Mapping[str, Answer]) -> bool:
    try:
        return not any(fault(d, step, answers) for step in reversed(steps))
    except ArithmeticError:
        return False


def as_they_have_it(
    d: Derivation, step: str, answers: Mapping[str, Answer]
) -> Iterator[Derivation]:
    """The derivation with the student's earlier answers in it, where their shape allows."""
    earlier = {
        name: as_values(answers[name]) for name in STEPS[: STEPS.index(step)] if name in answers
    }

    def has(name: str, rows: int, columns: int) -> bool:
        return name in earlier and (len(earlier[name]), len(earlier[name][0])) == (rows, columns)

    if has("mean", 1, d.p):
        d = d.but(mean=earlier["mean"][0])
    if has("centered", d.n, d.p):
        d = d.but(centered=earlier["centered"])
    if has("covariance", d.p, d.p) and not first_asymmetry(earlier["covariance"]):
        d = d.but(covariance=earlier["covariance"])
    if has("eigenvalues", 1, d.p) and step == "share":
        d = d.but(eigenvalues=sorted(earlier["eigenvalues"][0], reverse=True))
    if "scores" in earlier:
        Y = earlier["scores"] if has("scores", d.n, d.k) else transposed(earlier["scores"])
        for e in with_their_vectors(d, earlier) if (len(Y), len(Y[0])) == (d.n, d.k) else ():
            signs = [-1 if inner(y, ours) < 0 else 1 for y, ours in zip(zip(*Y), zip(*e.scores))]
            yield e.but(scores=[[y * sign for y, sign in zip(row, signs)] for row in Y])
    yield from with_their_vectors(d, earlier)


def with_their_vectors(d: Derivation, earlier: Mapping[str, Entries]) -> Iterator[Derivation]:
    """Their first k eigenvectors, read as rows and as columns; or ours, for their covariance."""
    V = earlier.get("eigenvectors", ())
    for vectors in V, transposed(V):
        if len(vectors) >= d.k and len(vectors[0]) == d.p and all(map(any, vectors)):
            yield d.but(kept=list(map(normalized, vectors[: d.k])))
    yield d
