"""A student's answers as they are handed in, and the forms in which each can be right."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from ...linalg.checks import is_sequence
from ...model.forms import as_cells
from ..lesson.algebra import (
    Entries,
    Numbers,
    inner,
    mean_products,
    normalized,
    orthogonal,
    plus,
    reciprocals,
    stretched,
    times,
    transposed,
)
from ..lesson.derivation import Derivation
from ..lesson.pasted import cells_of
from ..lesson.question import cells_in_rows, typed_number
from ..lesson.typed import Typed

STEPS = (
    "mean",
    "centered",
    "covariance",
    "eigenvalues",
    "eigenvectors",
    "share",
    "scores",
    "reconstruction",
)
ROUNDED_FROM = 50  # a whole number this large may be a rounded one: it is then within 1%

Answer = Sequence[Sequence[Typed]]


class Working(Derivation):
    """A derivation that leaves the eigenpairs to Jacobi, since a slip can give any covariance."""

    @cached_property
    def covariance(self) -> Entries:
        return mean_products(self.Z, self.divisor) if self.data else super().covariance

    @cached_property
    def eigenvalues(self) -> Numbers:
        return self.jacobi.values

    @cached_property
    def eigenvectors(self) -> Entries:
        return self.jacobi.vectors

    @cached_property
    def total(self) -> Any:
        return sum(self.eigenvalues)


def read_answers(given: Mapping[str, Any], d: Derivation) -> dict[str, Answer]:
    if not isinstance(given, Mapping):
        raise TypeError(
            f"the answers must be a dict from step to answer, got {type(given).__name__}"
        )
    for step in given or [None]:
        if step not in STEPS:
            raise ValueError(f"an answer must be to one of {', '.join(STEPS)}, got {step!r}")
        if not d.data and (step in STEPS[:2] or (step in STEPS[-2:] and not d.new)):
            raise ValueError(f"{step!r} needs samples, got only a covariance matrix")
    return {step: read_answer(given[step], step) for step in STEPS if step in given}


def read_answer(given: Any, step: str) -> Answer:
    if not isinstance(given, str):
        cells = as_cells(given) if is_sequence(given) else [given]
        given = cells if any(map(is_sequence, cells)) else [cells]
    elif step == "share":
        return [[as_share(read_cell(given.strip().removesuffix("%"), step), "%" in given)]]
    answer = [[read_cell(x, step) for x in row] for row in rows_in(given)]
    if step == "share":
        return [[as_share(cell, False) for cell in row] for row in answer]
    is_column = len(answer[0]) == 1 and step in ("mean", "eigenvalues")
    return transposed(answer) if is_column else answer


def rows_in(given: Any) -> Sequence[Sequence[Any]]:
    """The rows of an answer. A lone row, such as all the scores, may be as long as a column."""
    rows = cells_of(given) if isinstance(given, str) else given
    return (
        transposed(cells_in_rows(rows, transpose=True)[0])
        if len(rows) == 1
        else cells_in_rows(rows)[0]
    )


def read_cell(x: Any, step: str) -> Typed:
    value, slack = typed_number(x, f"in the answer for {step}")
    could_be_rounded = not slack and abs(value) >= ROUNDED_FROM and str(x).strip("-− ").isdigit()
    return Typed(value, 0.5 if could_be_rounded else slack)


def as_share(cell: Typed, is_percent: bool) -> Typed:
    if is_percent or cell.value > 1:
        is_whole = cell.value == int(float(cell.value))  # and so perhaps rounded to a whole percent
        return Typed(cell.value / 100, (cell.slack or (0.5 if is_whole else 0.0)) / 100)
    return cell


def as_values(answer: Answer) -> Entries:
    return [[cell.value for cell in row] for row in answer]


def results(d: Derivation, step: str) -> Iterator[Entries]:
    """What the derivation has at this step, in each form that would answer it."""
    if step in ("mean", "eigenvalues"):
        yield [getattr(d, step)]
    elif step == "share":
        yield [[sum(d.shares[: d.k])]]
    elif step in ("scores", "reconstruction"):
        for rows in filter(None, [d if d.data else None, d.new]):
            yield getattr(rows, step)
            if step == "scores" and d.question.whiten:
                yield rows.whitened
    else:
        yield d.components if step == "eigenvectors" else getattr(d, step)


def eigenspace(d: Derivation, i: int) -> Entries:
    return [u for u, value in zip(d.components, d.eigenvalues) if value == d.eigenvalues[i]]


def part_in(v: Numbers, space: Entries) -> Numbers:
    return times(times([v], transposed(space)), space)[0]


def with_their_axes(d: Derivation, step: str, answer: Answer) -> Derivation:
    """Equal eigenvalues determine only a subspace. Take the axes in it that the answer implies."""
    if all(len(eigenspace(d, i)) == 1 for i in range(d.k)) or not d.data:
        return d
    A = as_values(answer)
    if step == "scores":
        A = transposed(A) if len(A) == d.n else A
        hints = [times([y], d.Z) if len(y) == d.n else () for y in A]
    else:
        hints = [stretched(plus(A, [-m for m in d.mean]), reciprocals(d.scale))] * d.k
    kept: list[Numbers] = []
    for i in range(d.k):
        space = eigenspace(d, i)
        for options in hints[i] if i < len(hints) else (), space:
            parts = [part_in(v, space) for v in options if len(v) == d.p]
            rests = [orthogonal([*kept, v], [1] * d.p)[-1] for v in parts]
            if any(map(any, rests)):
                kept.append(normalized(max(rests, key=lambda v: inner(v, v))))
                break
    return d.but(kept=kept)
