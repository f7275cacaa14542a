"""Judging an answer: which of its numbers, if any, no fair way of working would give."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, product
from math import isclose
from typing import NamedTuple

from ...linalg.vector import dot, length
from ..lesson.algebra import Entries
from ..lesson.derivation import Derivation
from .answers import Answer, Cell, values
from .habits import roundings, ways
from .layout import Clues, Layout, eigenspace, equal_to, outside
from .sheet import FLOAT_ERROR, StepFunction, Table
from .steps import TASKS
from .working import Result, Working, result

FROM_A_PROGRAM = 1e-6  # a finer unit than this was not worked by hand
USUAL_DECIMALS = 2, 3, 4
NEAR_A_WHOLE = 0.03  # relative: 10 will do for 9.74, but 2 will not for 2.4

Place = tuple[int, int]  # among the cells of a layout. A vector's is that of its first entry.


class Judgement(NamedTuple):
    layout: Layout
    ours: Result  # that it was laid against
    wrong: Sequence[Place]
    is_to_whole: bool = False  # whether some number is right only as the nearest whole one


def layouts(answer: Answer, w: Working, clues: Clues) -> list[tuple[Layout, Result]]:
    """Each way to lay the answer against this working. There is none if its shape is wrong."""
    results: dict[tuple[StepFunction, int], Result | None] = {}
    found = []
    for form in TASKS[answer.step].forms(answer, clues):
        if (form.step, form.k) not in results:
            results[form.step, form.k] = result(w.with_k(form.k), form.step)
        if ours := results[form.step, form.k]:
            found += [(layout, ours) for layout in form.lay(answer, form, ours.table, clues)]
    return found


def judge_strictly(answer: Answer, w: Working, clues: Clues) -> list[Judgement]:
    """Each layout against this working just as it is. Those that need no rounding come first."""
    judgements = []
    for layout, ours in layouts(answer, w, clues):
        off = list(wrong_among(places(layout), layout, ours, clues.exact))
        wrong = [place for place in off if not is_nearest_whole(layout, place, ours)]
        judgements.append(Judgement(layout, ours, wrong, is_to_whole=len(wrong) < len(off)))
    return sorted(judgements, key=lambda judgement: judgement.is_to_whole)


def judge(answer: Answer, w: Working, clues: Clues) -> Judgement | None:
    """The best judgement, allowing for all that we cannot see of their working."""
    on_one_table: dict[tuple[StepFunction, int], list[Judgement]] = {}
    for strict in judge_strictly(answer, w, clues):
        if not strict.wrong:
            return strict
        form = strict.layout.form
        on_one_table.setdefault((form.step, form.k), []).append(strict)
    return best(
        with_allowances(judgements, w.with_k(k), step, answer.decimals)
        for (step, k), judgements in on_one_table.items()
    )


def best(judgements: Iterable[Judgement | None]) -> Judgement | None:
    """The first that is right, or else the least wrong. If two are alike, it is read as typed."""
    tried = []
    for judgement in filter(None, judgements):
        if not judgement.wrong:
            return judgement
        tried.append(judgement)
    return min(tried, key=wrongness, default=None)


def wrongness(judgement: Judgement) -> tuple[int, bool, float]:
    layout = judgement.layout
    return len(judgement.wrong), layout.answer.is_transposed, layout.distance


def with_allowances(
    strict: Sequence[Judgement], w: Working, step: StepFunction, decimals: int | None
) -> Judgement | None:
    """The best of these judgements, once each way to work the step has been tried."""
    d, judgements = w.approach.exact, list(strict)

    # A number is right if any way of working gives it, at the decimals of their answer.
    for other in outcomes(ways(w, step, decimals), step, like=strict[0].ours):
        for at, each in enumerate(judgements):
            wrong = list(wrong_among(each.wrong, each.layout, other, d))
            judgements[at] = each._replace(wrong=wrong)
            if not wrong:
                return judgements[at]

    # At other decimals, a fit could be chance, unless one way gives every number.
    others = [roundings(w, step, usual) for usual in USUAL_DECIMALS if usual != decimals]
    for other in outcomes(chain(*others), step, like=strict[0].ours):
        for each in judgements:
            if not any(wrong_among(places(each.layout), each.layout, other, d)):
                return Judgement(each.layout, each.ours, wrong=[])
    return best(judgements)


def outcomes(workings: Iterable[Working], step: StepFunction, like: Result) -> Iterator[Result]:
    """The other results that these workings give, of the shape that the answer was laid on."""
    seen = {like.table}
    for w in workings:
        other = result(w, step)
        if other and other.table not in seen and shape(other.table) == shape(like.table):
            seen.add(other.table)
            yield other


def shape(table: Table) -> tuple[int, int]:
    return len(table), len(table[0])


def places(layout: Layout) -> Iterable[Place]:
    width = 1 if layout.are_vectors else len(layout.columns)
    return product(range(len(layout.rows)), range(width))


def wrong_among(
    some: Iterable[Place], layout: Layout, ours: Result, d: Derivation
) -> Iterator[Place]:
    for a, b in some:
        if layout.are_vectors:
            is_right = is_eigenvector(layout, a, ours.table, d)
        else:
            largest = abs(layout.factors[b]) * ours.largest
            is_right = agrees(layout.cells[a][b], expected(layout, (a, b), ours), largest)
        if not is_right:
            yield a, b


def expected(layout: Layout, place: Place, ours: Result) -> float:
    """Our number for this place, with their sign or in their multiple."""
    a, b = place
    return layout.factors[b] * ours.table[layout.rows[a]][layout.columns[b]]


def agrees(cell: Cell, ours: float, largest: float) -> bool:
    """Whether a number is within one unit of its last digit of ours."""
    # What a program prints, and what we find for a 0, is off by a share of the largest entry.
    is_from_floats = cell.value == 0 or 0 < cell.unit < FROM_A_PROGRAM
    float_error = FLOAT_ERROR * (largest if is_from_floats else abs(ours))
    return abs(cell.value - ours) <= cell.unit + float_error


def is_nearest_whole(layout: Layout, place: Place, ours: Result) -> bool:
    """10 will do for 9.738…. But 12 will not for 12.25, which is short enough to write in full."""
    a, b = place
    if layout.are_vectors or not layout.cells[a][b].is_whole:
        return False
    value = expected(layout, place, ours)
    is_near = abs(layout.cells[a][b].value - value) <= min(0.5, NEAR_A_WHOLE * abs(value))
    return is_near and not is_short(value)


def is_short(value: float) -> bool:
    """Whether it ends within two decimals."""
    return isclose(value, round(value, 2), rel_tol=FLOAT_ERROR)


def is_eigenvector(layout: Layout, a: int, P: Table, d: Derivation) -> bool:
    """For a repeated eigenvalue, any new direction in its eigenspace will do."""
    vector, i = layout.cells[a], layout.rows[a]
    space, equal = eigenspace(d, P, i), equal_to(d, i)
    before = [v for v, j in zip(layout.cells[:a], layout.rows) if j in equal and lies_in(v, space)]
    return lies_in(vector, space) and not lies_in(vector, [values(v) for v in before])


def lies_in(vector: Sequence[Cell], subspace: Entries) -> bool:
    """Whether rounding can explain r, the part of this vector that points out of the subspace."""
    v = values(vector)
    r = outside(v, subspace)
    room = [cell.unit + FLOAT_ERROR * length(v) for cell in vector]
    return dot(r, r) <= dot(room, [abs(x) for x in r])  # both sides are times |r|
