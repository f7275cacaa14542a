"""The exercise as a student may have worked it: from their own numbers, rounding as they go."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain, combinations
from math import floor, log10
from typing import NamedTuple

from ..lesson.algebra import floats, plus, reciprocals, stretched, times, transposed
from ..lesson.derivation import BY_HAND, Derivation
from .formulas import in_floats, with_point
from .sheet import (
    Approach,
    Rounding,
    Sheet,
    StepFunction,
    Table,
    Value,
    as_table,
    field_of,
    shaped_like,
    with_field,
)
from .steps import STEPS, Noted

MOST_SAMPLES_BY_HAND = 30
Results = dict[tuple[StepFunction, Approach, tuple[Value, ...]], Value]


class Working(NamedTuple):
    """One way through the exercise. A step is taken from the first of these that has it."""

    approach: Approach
    results: Results  # of formulas so far. Workings share it, since they differ in few steps.
    written: Sheet = Sheet()  # the student's own numbers, which are used as they stand
    instead: Sheet = Sheet()  # what stands in for the result of a formula, as after a slip
    rounded: frozenset[StepFunction] = frozenset()  # of the steps that are not written
    rounding: Rounding = Rounding(2, cuts_off=False)

    def with_k(self, k: int) -> Working:
        return self._replace(approach=self.approach._replace(k=k))


class Result(NamedTuple):
    value: Value
    table: Table  # the same, but a table even if it is a single row
    largest: float  # of its entries, in size


def result(w: Working, step: StepFunction) -> Result | None:
    """What a step comes to, unless a wrong number has led nowhere."""
    try:
        value = worked(w, step)
        return Result(value, as_table(value), largest_in(as_table(value)))
    except (ArithmeticError, ValueError, IndexError):
        return None


def largest_in(table: Table) -> float:
    return max(map(abs, chain.from_iterable(table)))


def worked(w: Working, step: StepFunction) -> Value:
    return field_of(w.instead, step) or by_formula(w, step)


def by_formula(w: Working, step: StepFunction) -> Value:
    """Work out the earlier steps in order, each as it is carried on, and then this one."""
    carried: dict[StepFunction, Value] = {}
    for earlier in leading_to(w, step):
        value = field_of(w.written, earlier)
        if not value:
            value = field_of(w.instead, earlier) or applied(w, earlier, carried)
            if value and earlier in w.rounded:
                value = rounded(value, w.rounding)
        carried[earlier] = value
    return applied(w, step, carried)


def leading_to(w: Working, step: StepFunction) -> list[StepFunction]:
    """The steps that this one needs, and those that they need if they must be worked out."""
    needed = set(STEPS[step].needs)
    for earlier in reversed(STEPS):
        if earlier in needed and not (field_of(w.written, earlier) or field_of(w.instead, earlier)):
            needed.update(STEPS[earlier].needs)
    return [earlier for earlier in STEPS if earlier in needed]


def applied(w: Working, step: StepFunction, carried: dict[StepFunction, Value]) -> Value:
    """The step's formula, on a sheet that has just what the table says that it needs."""
    needs = STEPS[step].needs
    key = step, w.approach, tuple([carried[need] for need in needs])
    if key not in w.results:
        sheet = Sheet()
        for need in needs:
            sheet = with_field(sheet, need, carried[need])
        w.results[key] = step(w.approach, sheet)
    return w.results[key]


def filled(w: Working, steps: Sequence[StepFunction]) -> Sheet:
    """A sheet with these steps on it: as they were written, or else as they come out."""
    sheet = Sheet()
    for step in steps:
        sheet = with_field(sheet, step, field_of(w.written, step) or worked(w, step))
    return sheet


def rounded(value: Value, rounding: Rounding) -> Value:
    """A row or a table, with more decimals if it is small: nobody goes on from 0.1 for 0.14."""
    rows = as_table(value)
    largest = largest_in(rows) or 1
    finer = rounding._replace(decimals=max(rounding.decimals, 1 - floor(log10(2 * largest))))
    return shaped_like(value, tuple([tuple(map(finer.of, row)) for row in rows]))


def true_sheet(d: Derivation, with_scores: bool) -> Sheet:
    """The lesson's own values, for the steps in which floats could lose their digits."""
    centered = plus(with_point(d), [-m for m in d.mean])
    Z = stretched(centered, reciprocals(d.scale)) if with_scores else ()
    return Sheet(
        centered=in_floats(centered),
        covariance=in_floats(d.covariance),
        polynomial=floats(d.polynomial),
        eigenvalues=floats(d.jacobi.values),
        eigenvectors=in_floats(d.jacobi.vectors),
        scores=in_floats(times(Z, transposed(d.jacobi.vectors))),
    )


# What we cannot see of a student's working, and so must try.


def routes(w: Working) -> Iterator[Working]:
    """With a calculator; and by hand, with each entry of an eigenvector as the free one."""
    yield w
    p = w.approach.exact.p
    for free in range(p if p <= BY_HAND else 1):
        yield w._replace(approach=w.approach._replace(by_hand=True, free=free))


def habits(w: Working, step: StepFunction, decimals: int) -> Iterator[Working]:
    """The ways to round the steps before this one that were not handed in.

    A student starts to round at some step, and goes on from there with the results, with the
    sums on the way, or with both.
    """
    unseen = [earlier for earlier in leading_to(w, step) if not field_of(w.written, earlier)]
    for route in routes(w):
        aside = [Noted.ASIDE, Noted.ONLY_BY_HAND] if route.approach.by_hand else [Noted.ASIDE]
        choices: list[frozenset[StepFunction]] = []
        for kinds in [Noted.ON_THE_SHEET], aside, [Noted.ON_THE_SHEET, *aside]:
            steps = [earlier for earlier in unseen if STEPS[earlier].noted in kinds]
            choices += [frozenset(steps[start:]) for start in range(len(steps))]
        for choice in dict.fromkeys(choices):
            for cuts_off in False, True:
                yield route._replace(rounded=choice, rounding=Rounding(decimals, cuts_off))


def stretches(w: Working) -> Iterator[Working]:
    """They may have gone on from a run of their answers, and kept full digits elsewhere."""
    steps = [step for step in STEPS if field_of(w.written, step)]
    yield w._replace(written=Sheet())
    for start, end in combinations(range(len(steps) + 1), 2):
        yield w._replace(written=filled(w, steps[start:end]))
