"""Laying an answer against a step: which of the student's numbers stands for which of ours.

Nothing is judged here. A wrong number is laid where it was most likely meant to go, so that it
takes no right number's place.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from math import copysign, isclose
from typing import NamedTuple

from ...linalg.vector import dot, length
from ...render.document import sub
from ..lesson.algebra import Entries, floats, orthogonal
from ..lesson.derivation import Derivation
from .answers import Answer, Cell, Grid, values
from .sheet import FLOAT_ERROR, Row, StepFunction, Table

ROUGHLY = 0.05  # relative. A number this near ours shows what was meant, even if it is wrong.


class Clues(NamedTuple):
    """What the question and a student's other answers tell about the meaning of one answer."""

    exact: Derivation
    k: int | None  # how many components they keep, if that is known
    ks: Sequence[int]  # how many a reconstruction or an error may be for
    samples: Sequence[int]  # those that an answer of one row may be for
    numbering: Mapping[int, int]  # the place among our eigenvalues of their λ1, λ2, …
    signs: Mapping[int, float]  # by place: −1 if their eigenvector points against ours, or else 1


class Form(NamedTuple):
    """What an answer may be meant for: some rows and columns of a step's table."""

    step: StepFunction
    lay: Lay
    rows: Sequence[int] | None = None  # None for all
    columns: Sequence[int] | None = None
    k: int = 1
    note: str = ""
    missing: Sequence[str] = ()  # from a whole answer


class Layout(NamedTuple):
    """`cells[a][b]` stands for `factors[b]` times the entry in `rows[a]` and `columns[b]`."""

    answer: Answer
    form: Form
    cells: Grid
    rows: Sequence[int]
    columns: Sequence[int]
    factors: Row
    distance: float = 0  # from the table that it was laid against
    are_vectors: bool = False  # if so, only the direction of each row counts


Lay = Callable[[Answer, Form, Table, Clues], Iterator[Layout]]


def as_it_stands(answer: Answer, form: Form, table: Table, clues: Clues) -> Iterator[Layout]:
    rows = range(len(table)) if form.rows is None else form.rows
    columns = range(len(table[0])) if form.columns is None else form.columns
    if max(rows) >= len(table) or max(columns) >= len(table[0]):
        return
    if cells := answer.in_shape(len(rows), len(columns)):
        ones = (1.0,) * len(columns)
        yield measured(Layout(answer, form, cells, rows, columns, ones), table)


def measured(layout: Layout, table: Table) -> Layout:
    distance = 0.0
    for i, cells in zip(layout.rows, layout.cells):
        for j, factor, cell in zip(layout.columns, layout.factors, cells):
            distance += abs(cell.value / factor - table[i][j])
    return layout._replace(distance=distance)


def with_either_sign(answer: Answer, form: Form, table: Table, clues: Clues) -> Iterator[Layout]:
    """Each column belongs to a component u, and −u is as good a component."""
    for layout in as_it_stands(answer, form, table, clues):
        signs = []
        for j, cells in zip(layout.columns, zip(*layout.cells)):
            ours = tuple(table[i][j] for i in layout.rows)
            signs.append(sign_between(values(cells), ours, clues.signs.get(j)))
        yield measured(layout._replace(factors=tuple(signs)), table)


def sign_between(theirs: Row, ours: Row, of_their_vector: float | None) -> float:
    """Each number has one vote, so that a large one with the wrong sign cannot decide."""
    same, opposite = votes_for(1, theirs, ours), votes_for(-1, theirs, ours)
    if same != opposite:
        return 1 if same > opposite else -1
    if same and of_their_vector:
        return of_their_vector
    return copysign(1, dot(theirs, ours))


def votes_for(factor: float, theirs: Row, ours: Row) -> int:
    """How many of their numbers, other than 0, are roughly this multiple of ours."""
    return sum(x != 0 and isclose(x, factor * y, rel_tol=ROUGHLY) for x, y in zip(theirs, ours))


def in_any_multiple(answer: Answer, form: Form, table: Table, clues: Clues) -> Iterator[Layout]:
    """Our polynomial starts with 1, so their first number is the multiple, unless it is wrong."""
    for layout in as_it_stands(answer, form, table, clues):
        theirs, ours = values(layout.cells[0]), table[0]
        usual = copysign(1, theirs[0]) ** clues.exact.p  # det(C − λI) starts with −1 if p is odd
        multiple = max([usual, -usual, theirs[0] or 1], key=lambda m: votes_for(m, theirs, ours))
        yield measured(layout._replace(factors=(multiple,) * len(theirs)), table)


def in_any_order(answer: Answer, form: Form, table: Table, clues: Clues) -> Iterator[Layout]:
    """Some or all of a row that falls, such as the eigenvalues."""
    [ours] = table
    places = range(len(ours)) if form.columns is None else form.columns
    cells = answer.cells
    if answer.is_transposed or not answer.is_flat or len(cells) > len(places):
        return
    nearest = paired([[abs(cell.value - ours[j]) for j in places] for cell in cells], {})
    if len(cells) < len(places):
        absent = [lambdas([j]) for j in places if j not in nearest]
        form = form._replace(note=lambdas(sorted(nearest)), missing=absent)
    # Going by size alone, one wrong number could shift all the right ones. Going by nearness
    # alone, two right ones that are close could be crossed by their rounding. So try both.
    by_size = sorted(cells, key=lambda cell: -cell.value)
    for row, columns in (by_size, sorted(nearest)), (cells, nearest):
        yield measured(Layout(answer, form, [row], [0], columns, (1.0,) * len(row)), table)


def paired(distances: Sequence[Sequence[float]], fixed: Mapping[int, int]) -> list[int]:
    """A different column for each row. After those that are fixed, the nearest pairs go first.

    >>> paired([[5, 2], [9, 1]], {}), paired([[5, 2], [9, 1]], {0: 1})
    ([0, 1], [1, 0])
    """
    pairs = list(product(range(len(distances)), range(len(distances[0]))))
    pairs.sort(key=lambda pair: pair[0] != pair[1])  # of equally near ones, keep the typed order
    pairs.sort(key=lambda pair: distances[pair[0]][pair[1]])
    column_of = dict(fixed)
    for a, j in pairs:
        if a not in column_of and j not in column_of.values():
            column_of[a] = j
    return [column_of[a] for a in range(len(distances))]


def lambdas(places: Sequence[int]) -> str:
    return ", ".join(f"λ{sub(i + 1)}" for i in places)


def as_vectors(answer: Answer, form: Form, table: Table, clues: Clues) -> Iterator[Layout]:
    """Each vector goes with an eigenvalue."""
    d = clues.exact
    count = len(answer.cells) // d.p
    vectors = answer.in_shape(count, d.p)
    if not vectors or count > d.p or len(table[0]) != d.p:
        return
    if answer.is_transposed and len(answer.labels) > 1:
        return  # each has its name, so they are the rows
    spaces = [eigenspace(d, table, i) for i in range(d.p)]
    distances = [[slant(values(v), space) for space in spaces] for v in vectors]
    rows = in_typed_order(d, paired(distances, places_by_name(answer, count, clues)))
    distance = sum(distances[a][i] for a, i in enumerate(rows))
    layout = Layout(answer, form, vectors, rows, range(d.p), (), distance, are_vectors=True)
    yield described(layout, clues)


def places_by_name(answer: Answer, count: int, clues: Clues) -> dict[int, int]:
    """v2 goes with their λ2. A lone vector is the first, unless its label says otherwise."""
    numbers, numbering = answer.numbers, clues.numbering
    named = {a: numbering[n] for a, n in enumerate(numbers) if n in numbering}
    are_distinct = len(numbers) == len(set(numbers)) == count
    count_alike = 0 not in numbers or 0 in numbering  # some count from 0, as Python does
    if named and are_distinct and count_alike:
        return named
    if count == 1 and numbers[:1] in ([], [0], [1]):
        return {0: 0}
    return {}


def equal_to(d: Derivation, i: int) -> list[int]:
    """The places of the eigenvalues that equal the one in this place."""
    return [j for j, value in enumerate(d.jacobi.values) if value == d.jacobi.values[i]]


def eigenspace(d: Derivation, P: Table, i: int) -> Table:
    return tuple(P[j] for j in equal_to(d, i))


def in_typed_order(d: Derivation, places: Sequence[int]) -> list[int]:
    """Of the vectors for a repeated eigenvalue, the one that was typed first comes first."""
    taken: list[int] = []
    for i in places:
        taken.append(next(j for j in equal_to(d, i) if j not in taken))
    return taken


def outside(v: Row, subspace: Entries) -> Row:
    """The part of v that points out of the subspace."""
    return floats(orthogonal([*subspace, v], [1] * len(v))[-1])


def slant(v: Row, subspace: Entries) -> float:
    """The square of the sine of the angle between them, without the noise of floats."""
    return round((length(outside(v, subspace)) / length(v)) ** 2, 24) if any(v) else 1.0


def has_length_1(v: Sequence[Cell]) -> bool:
    """Cutting off shortens a vector by up to a unit in each entry; rounding adds half that."""
    most = length([cell.unit for cell in v]) + FLOAT_ERROR
    return 1 - most <= length(values(v)) <= 1 + most / 2


def described(layout: Layout, clues: Clues) -> Layout:
    """The layout of some vectors, with a note on what they were taken for."""
    d = clues.exact
    is_practice = bool(d.question.steps)  # a problem asks for them all, and at length 1
    wanted = d.p if is_practice else clues.k or d.p
    note = f"for {lambdas(layout.rows)}"
    missing = [f"an eigenvector for {lambdas([i])}" for i in range(wanted) if i not in layout.rows]
    if not all(map(has_length_1, layout.cells)):
        note += ", not of length 1"
        if is_practice:
            missing.append("the eigenvectors at length 1")
    if layout.answer.is_transposed:
        note += ", as columns"
    return layout._replace(form=layout.form._replace(note=note, missing=missing))
