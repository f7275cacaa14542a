"""What is carried from one answer to the next: its numbers, and clues to what later ones mean."""

from collections.abc import Sequence
from math import copysign

from ...linalg.vector import dot, length
from ..lesson.derivation import Derivation
from . import formulas
from .answers import Answer, values
from .formulas import in_floats, pointing_as
from .judging import Judgement
from .layout import Clues, Layout, equal_to, has_length_1, outside
from .sheet import Row, shaped_like, with_field
from .working import Working

SLANT = 0.15  # a cosine this large is no right angle, however it was rounded


def taking(w: Working, judgement: Judgement | None) -> Working:
    """The working with this answer written in, in our order and with our signs."""
    if judgement is None:
        return w
    layout = judgement.layout
    rows = [list(row) for row in judgement.ours.table]  # what they left out stays as ours
    step = layout.form.step
    if layout.are_vectors:
        for i, v in zip(layout.rows, to_project_on(layout, w.approach.exact)):
            rows[i] = list(pointing_as(rows[i], v))
        if not are_meant_to_be_unit(judgement):
            step = formulas.eigenvectors
    else:
        for i, cells in zip(layout.rows, layout.cells):
            for j, factor, cell in zip(layout.columns, layout.factors, cells):
                rows[i][j] = cell.value / factor
    value = shaped_like(judgement.ours.value, in_floats(rows))
    return w._replace(written=with_field(w.written, step, value))


def are_meant_to_be_unit(judgement: Judgement) -> bool:
    """A wrong digit spoils the length of a unit vector, but leaves its entries under 1."""
    for a, v in enumerate(judgement.layout.cells):
        is_spoiled = (a, 0) in judgement.wrong and all(abs(x) < 1 for x in values(v))
        if not has_length_1(v) and not is_spoiled:
            return False
    return True


def to_project_on(layout: Layout, d: Derivation) -> list[Row]:
    """Their vectors. A slanted basis of an eigenspace is right, but to project on it is not."""
    vectors: list[Row] = []
    for cells, i in zip(layout.cells, layout.rows):
        v = values(cells)
        before = [u for u, j in zip(vectors, layout.rows) if j in equal_to(d, i)]
        if any(abs(dot(u, v)) > SLANT * length(u) * length(v) for u in before):
            upright = outside(v, before)
            v = tuple(x / (length(upright) or 1) for x in upright)
        vectors.append(v)
    return vectors


def first_clues(d: Derivation, answers: Sequence[Answer]) -> Clues:
    """With no k, their scores show it. With no scores either, it is any that leaves some out."""
    counts = [len(answer.cells) for answer in answers if answer.step is formulas.scores]
    shown = [k for k in range(1, d.p + 1) if k * d.n in counts or k in counts]
    k = d.question.k or min(shown, default=None)
    if k is None:
        ks = range(1, max(d.p, 2))
    elif k == d.p and not d.question.k:  # many find all the scores before they choose a k
        ks = range(1, d.p + 1)
    else:
        ks = range(k, k + 1)
    return Clues(d, k, ks, samples=range(d.n), numbering={}, signs={})


def with_clues_from(judgement: Judgement | None, clues: Clues) -> Clues:
    """Their eigenvalues show how they count the components, and their vectors the signs."""
    if judgement is None:
        return clues
    layout = judgement.layout
    if layout.answer.step is formulas.eigenvalues:
        return clues._replace(numbering=numbering(layout))
    if layout.answer.step is formulas.eigenvectors:
        pairs = zip(layout.rows, map(values, layout.cells))
        signs = {i: copysign(1, dot(v, judgement.ours.table[i])) for i, v in pairs}
        return clues._replace(signs=signs)
    return clues


def numbering(layout: Layout) -> dict[int, int]:
    """By their labels. With none, it is known only if they list the largest first."""
    place_of = dict(zip(layout.cells[0], layout.columns))
    places = [place_of[cell] for cell in layout.answer.cells]
    if len(layout.answer.numbers) == len(places):
        return dict(zip(layout.answer.numbers, places))
    return {i + 1: i for i in places} if places == list(range(len(places))) else {}
