"""Working the exercise one way: from a student's own numbers and with their slip or rounding."""

from collections.abc import Sequence
from math import isfinite
from typing import NamedTuple

from ...linalg.matrix import Matrix
from ..lesson.algebra import NumberMatrix, floats, reciprocals
from ..lesson.bigfloat import BigFloat
from ..lesson.derivation import Derivation
from . import formulas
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
    largest_in,
    shaped_like,
    with_field,
)
from .steps import STEPS

# What wrong numbers can run into: a vector of length 0, an overflow, a table of another shape.
LEADS_NOWHERE = ArithmeticError, ValueError, IndexError

Results = dict[tuple[StepFunction, Approach, tuple[Value, ...]], Value]


class Working(NamedTuple):
    """One way through the exercise. A step is `written`, or `instead`, or else worked out."""

    approach: Approach
    results: Results  # of formulas so far. Workings share it, since they differ in few steps.
    written: Sheet = Sheet()  # the student's own numbers, which are used as they stand
    instead: Sheet = Sheet()  # what stands in for the result of a formula, as after a slip
    rounded: Sequence[StepFunction] = ()  # of the steps that are not written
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
    except LEADS_NOWHERE:
        return None
    largest = largest_in(as_table(value))
    return Result(value, as_table(value), largest) if value and isfinite(largest) else None


def worked(w: Working, step: StepFunction) -> Value:
    return field_of(w.instead, step) or by_formula(w, step)


def by_formula(w: Working, step: StepFunction) -> Value:
    """Work out the earlier steps in order, each as it is carried on, and then this one."""
    carried: dict[StepFunction, Value] = {}
    for earlier in leading_to(w, step):
        value = field_of(w.written, earlier)
        if not value:
            value = field_of(w.instead, earlier) or applied(w, earlier, carried)
            if earlier in w.rounded:
                value = rounded(earlier, value, w.rounding)
        carried[earlier] = value
    return applied(w, step, carried)


def rounded(step: StepFunction, value: Value, rounding: Rounding) -> Value:
    table = as_table(value)
    if step is formulas.polynomial:  # each coefficient has a size of its own, whatever the first
        return tuple(rounding.of(((c,),))[0][0] for c in table[0])
    return shaped_like(value, rounding.of(table))


def leading_to(w: Working, step: StepFunction) -> list[StepFunction]:
    """The steps that this one needs, and those that they need if they must be worked out."""
    needed = set(STEPS[step].needs)
    for earlier in reversed(STEPS):
        if earlier in needed and not (field_of(w.written, earlier) or field_of(w.instead, earlier)):
            needed.update(STEPS[earlier].needs)
    return [earlier for earlier in STEPS if earlier in needed]


def not_handed_in(w: Working, step: StepFunction) -> list[StepFunction]:
    return [earlier for earlier in leading_to(w, step) if not field_of(w.written, earlier)]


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


def true_sheet(d: Derivation, answered: Sequence[StepFunction]) -> Sheet:
    """The lesson's own values, for the steps in which floats could lose their digits."""
    rows: NumberMatrix = Matrix.from_rows(with_point(d))
    centered = rows - d.mean if rows else rows
    true = Sheet(
        centered=in_floats(centered),
        covariance=in_floats(d.covariance),
        eigenvalues=floats(d.jacobi.values),
        eigenvectors=in_floats(d.jacobi.vectors),
    )
    # These two are slow to work exactly, so they are left out unless an answer calls for them.
    if formulas.polynomial in answered:
        true = true._replace(polynomial=floats([BigFloat(c) for c in d.polynomial]))
    if centered and (formulas.scores in answered or formulas.reconstruction in answered):
        Z = centered * reciprocals(d.scale)
        true = true._replace(scores=in_floats(Z @ d.jacobi.vectors.T))
    return true
