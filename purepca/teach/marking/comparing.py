"""Holding an answer against a working, in each form that the answer may take."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

from ...linalg.vector import dot, length
from ...render.document import sub
from ..lesson.algebra import Entries, Numbers, normalized, orthogonal
from ..lesson.question import MAX_ROWS
from .answers import Answer, Cell, Rows
from .working import Working, Written, outcomes, with_true_sign

FLOAT_ERROR = 1e-12  # relative: ours, and that of a program whose output is pasted in
FROM_A_PROGRAM = 1e-6  # a finer unit than this was not worked by hand
SLANT = 0.15  # a cosine this large is no right angle, however it was rounded
ALL = range(MAX_ROWS + 1)
ERRORS = "the sum of squares", "the sum over n", "the sum over the divisor", "the point's sum"


class Form(NamedTuple):
    """What an answer is taken for: a block of a step's table."""

    step: str
    note: str = ""
    is_part: bool = False
    rows: Container[int] = ALL
    columns: Container[int] = ALL
    k: int = 1


class Match(NamedTuple):
    form: Form
    ours: Entries  # the step's whole table
    theirs: Written  # their numbers in it, given our signs and order
    wrong: list[Cell]
    distance: float


def matches(w: Working, answer: Answer) -> Iterator[Match]:
    tables = cache(lambda step, k: dict.fromkeys(outcomes(w.but(k=k), step)))
    readings = [answer.rows, list(zip(*answer.rows))]  # samples and vectors may be columns
    if answer.step == "eigenvectors":
        are_named = len(answer.labels) > 1  # then they are rows, as they were typed
        for vectors, P in product(readings[: 1 if are_named else 2], tables("components", 1)):
            if len(vectors) <= len(vectors[0]) == len(P) == w.p:
                yield match_vectors(w, answer, vectors, P)
        return
    for form, reading in product(forms(w, answer), readings):
        if form.step in ("eigenvalues", "variances", "shares"):
            reading = [sorted(row, key=lambda cell: -cell.value) for row in reading]
        for A in tables(form.step, form.k):
            yield from match_block(form, reading, A)


def forms(w: Working, answer: Answer) -> Iterator[Form]:
    asked, step, count = w.question, answer.step, len(answer.cells)
    point, samples, wanted = range(w.n, w.n + 1), range(w.n), asked.k or 1
    whose = [(point, "of the point, ", False), (samples, "of the samples alone, ", True)]
    whose = whose if asked.point else [(samples, "", False)]
    if step == "centered":
        yield from (Form(step, rows=samples), Form("Z", "standardized", rows=samples))
    elif step == "eigenvalues" and count < w.p:
        for some in combinations(range(w.p), count):
            yield Form(step, lambdas(some), True, columns=some)
    elif step == "eigenvalues" and asked.is_rounded:
        yield from (Form(step), Form("variances", "with 0 for a negative one"))
    elif step == "share" and count > 1:
        for name, note in ("shares", "of each component"), ("cumulative", "cumulative"):
            yield Form(name, note, count < (asked.k or w.p), columns=range(count))
    elif step == "share":
        if (i := answer.component) is not None:
            yield Form("shares", f"of PC{i + 1}", i > 0 or wanted > 1, columns=[i])
        for k in [asked.k] if asked.k else range(1, w.p + 1):
            yield Form("cumulative", f"for k = {k}", columns=[k - 1])
    elif step == "correlations":
        k = count // w.p
        yield Form(step, f"for k = {k}", k < wanted, columns=range(k))
    elif step == "scores":
        for rows, note, is_part in whose:
            k = min(count // (len(rows) or 1), asked.k or w.p)
            form = Form(step, f"{note}for k = {k}", is_part or k < wanted, rows, range(k))
            if asked.whiten:
                yield form._replace(step="whitened")
                form = form._replace(note=f"{form.note}, not whitened", is_part=True)
            yield form
    elif step == "reconstruction":
        for (rows, note, is_part), k in product(whose, answer.ks):
            yield Form(step, f"{note}for k = {k}", is_part, rows, k=k)
    elif step == "error":
        for k, (j, kind), i in product(answer.ks, enumerate(ERRORS), (0, 1)):
            kind = kind if w.n or j == 3 else "the variance left out"
            note = f"{'the root of ' if i else ''}{kind}, for k = {k}"
            yield Form(step, note, False, [i], [j], k)
    else:
        yield Form(step)


def lambdas(places: Sequence[int]) -> str:
    return ", ".join(f"λ{sub(i + 1)}" for i in places)


def match_block(form: Form, reading: Rows, ours: Entries) -> Iterator[Match]:
    """The match, if the answer has the shape of the block."""
    theirs, wrong = {}, []
    rows = [i for i in range(len(ours)) if i in form.rows]
    columns = [j for j in range(len(ours[0])) if j in form.columns]
    if (len(reading), len(reading[0])) != (len(rows), len(columns)):
        return
    largest = max(abs(x) for row in ours for x in row)
    for j, cells in zip(columns, zip(*reading)):
        factor = (reading[0][0].value or 1) if form.step == "polynomial" else 1
        if form.step in ("correlations", "scores", "whitened"):  # −u is as good a component as u
            factor = -1 if sum(c.value * ours[i][j] for i, c in zip(rows, cells)) < 0 else 1
        for i, cell in zip(rows, cells):
            theirs[i, j] = cell.value / factor
            # What a program prints, and what we find for a 0, is off by a share of the largest.
            size = largest if not cell.value or 0 < cell.unit < FROM_A_PROGRAM else abs(ours[i][j])
            room = cell.unit / abs(factor) + FLOAT_ERROR * size
            if not abs(theirs[i, j] - ours[i][j]) <= room:
                wrong.append(cell)
    distance = sum(abs(x - ours[i][j]) for (i, j), x in theirs.items())
    yield Match(form, ours, theirs, sorted(wrong), distance)


def match_vectors(w: Working, answer: Answer, vectors: Rows, P: Entries) -> Match:
    """Each vector takes the place of an eigenvalue. A lone one is the first, unless it is named."""
    placed: dict[int, Numbers] = {}
    values = w.exact.jacobi.values
    vacant, wrong = list(range(w.p if vectors[1:] or answer.component else 1)), []
    for cells in vectors:
        for i in vacant:  # for a repeated eigenvalue, any new direction in its subspace will do
            equal = [j for j, value in enumerate(values) if value == values[i]]
            is_new = not lies_in(cells, [placed[j] for j in equal if j in placed])
            if is_new and lies_in(cells, [P[j] for j in equal]):
                placed[i] = [cell.value for cell in cells]
                vacant.remove(i)
                break
        else:
            wrong.append(cells)
    placed.update((i, [cell.value for cell in cells]) for i, cells in zip(vacant, wrong))
    distance = sum(1 - abs(dot(v, P[i])) / (length(v) or 1) for i, v in placed.items())

    cut = max(length([cell.unit for cell in cells]) for cells in vectors) + FLOAT_ERROR
    are_unit = all(1 - cut <= length(v) <= 1 + cut / 2 for v in placed.values())  # or rounded up
    is_practice = bool(w.question.steps)  # a problem asks for them all, and at length 1
    wanted = range(w.p if is_practice else w.question.k or w.p)
    is_part = any(i not in placed for i in wanted) or (is_practice and not are_unit)
    note = f"for {lambdas(list(placed))}" + ("" if are_unit else ", not of length 1")
    note += ", as columns" if vectors[1:] and vectors is not answer.rows else ""
    form = Form("components" if are_unit else "eigenvectors", note, is_part)

    V = list(placed.values())  # a slanted basis is right, but it is not right to project on it
    if not wrong and any(abs(dot(u, v)) > SLANT for u, v in combinations(map(normalized, V), 2)):
        V = list(map(normalized, orthogonal(V, [1] * w.p)))
    theirs = {(i, j): x for i, v in zip(placed, V) for j, x in enumerate(with_true_sign(w, i, v))}
    return Match(form, P, theirs, [cell for cells in wrong for cell in cells], distance)


def lies_in(cells: Sequence[Cell], subspace: Entries) -> bool:
    """Whether rounding can explain r, the part of this vector that points out of the subspace."""
    v = [cell.value for cell in cells]
    r = orthogonal([*subspace, v], [1] * len(v))[-1]
    room = [cell.unit + FLOAT_ERROR * length(v) for cell in cells]
    return bool(dot(r, r) <= dot(room, [abs(x) for x in r]))  # both sides are times |r|
