"""Finding the slip: the mistakes that students often make, and which would give an answer."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, product
from math import inf, sqrt
from typing import NamedTuple

from ...linalg.matrix import Matrix
from ...linalg.vector import length
from ..lesson.algebra import Entries, diagonal, floats
from ..lesson.derivation import BY_HAND, Derivation
from . import formulas
from .answers import Answer, values
from .formulas import in_floats
from .habits import routes
from .judging import Judgement, judge, judge_strictly, layouts
from .layout import Clues, eigenspace, slant
from .sheet import Approach, Row, Sheet, field_of
from .steps import STEPS
from .tables import mean_products, transposed
from .working import LEADS_NOWHERE, Working, filled

ADVICE = {  # each follows "You may have"
    "divisor": "mixed up n and n − 1: this exercise divides by {divisor}",
    "no-divisor": "stopped at the sum: divide by n for a mean, and by {divisor} for a covariance",
    "not-centered": "used the raw data: subtract each variable's mean first",
    "transposed": "taken samples for variables: average over the samples, and give C a row and a "
    "column for each variable",
    "not-standardized": "skipped standardizing: divide each variable by its standard deviation",
    "square-root": "used standard deviations: the eigenvalues are variances, so take no root",
    "diagonal": "read the eigenvalues off the diagonal of C: solve det(C − λI) = 0 instead",
    "wrong-component": "taken the wrong component: start from the largest eigenvalue",
    "swapped-entries": "swapped an eigenvector's entries: ax + by = 0 gives (b, −a), not (−a, b)",
    "dropped-minus": "lost a minus sign in solving for v: put your v back into (C − λI)v = 0",
    "not-normalized": "projected on a vector that is not of length 1: divide it by √(v·v) first",
    "rows-for-columns": "read across the eigenvectors instead of along one: a score uses all the "
    "entries of a single eigenvector",
    "no-mean": "stopped in centered coordinates: add the mean back to each sample",
}
RAW_PRODUCTS = (
    "taken XᵀX of the raw data: subtract each variable's mean first, and divide the sums of "
    "products by {divisor}"
)
SINGULAR_VALUES = "given singular values: square each, and divide it by {divisor}"
FEW_SAMPLES = 10  # more are not mistaken for variables
CLEARLY_STRETCHED = 0.03  # a length this far from 1 is not just rounded
NO_SLANT = 0.01**2  # rounding to two decimals turns a unit vector by less than this
CLOSER = 4  # times. A slip that is not this much closer than the right answer may fit by rounding.


class Slip(NamedTuple):
    name: str
    instead: Sheet  # the values that it gives to some steps
    advice: str = ""  # if the usual advice for its name would not be true


class Explanation(NamedTuple):
    slip: Slip
    judgement: Judgement  # of the answer, once the slip is made


def explanations(answer: Answer, own: Working, clues: Clues) -> list[Explanation]:
    """The slips that give this answer. It is read as typed if any does."""
    clues = clues._replace(samples=[0])  # with a choice of samples, some slip would fit by chance
    for reading in answer.orientations():
        for w in starting_points(own, answer):
            with suppress(*LEADS_NOWHERE):
                if found := list(fitting(reading, w, clues)):
                    return found
    return []


def fitting(answer: Answer, w: Working, clues: Clues) -> Iterator[Explanation]:
    """The slips that come closer than the right answer does, and give every number."""
    to_beat = distance(answer, w, clues) / CLOSER
    for slip in slips(w, answer, clues):
        slipped = w._replace(instead=slip.instead)
        if distance(answer, slipped, clues) < to_beat:
            judgement = judge(answer, slipped, clues)
            if judgement and not judgement.wrong:
                yield Explanation(slip, judgement)


def starting_points(own: Working, answer: Answer) -> Iterator[Working]:
    """A slip is made on the numbers in their calculator, or on those that they wrote down."""
    steps = [step for step in STEPS if field_of(own.written, step)]
    if steps:
        yield own._replace(written=filled(own._replace(written=Sheet()), steps))
    if answer.step is formulas.eigenvectors:
        yield from routes(own)
    else:
        yield own


def distance(answer: Answer, w: Working, clues: Clues) -> float:
    return min((layout.distance for layout, _ in layouts(answer, w, clues)), default=inf)


def slips(w: Working, answer: Answer, clues: Clues) -> Iterator[Slip]:
    d = w.approach.exact
    s = filled(w, [step for step in STEPS if step.__name__ in Sheet._fields])
    yield from with_the_order(s)
    yield Slip("not-standardized", Sheet(scale=(1.0,) * d.p))
    if answer.step is formulas.error:  # one number, in many forms: other slips would fit by chance
        return
    if not d.question.from_covariance:
        yield from with_the_samples(w, s)
    yield from with_the_eigenvalues(d, s)
    yield from with_the_eigenvectors(s, answer)
    if answer.step is formulas.eigenvectors and d.has_equal_eigenvalues:
        yield from with_their_own_basis(w, answer, clues)
    yield from with_the_projection(d, s, answer)


def with_the_order(s: Sheet) -> Iterator[Slip]:
    """The smallest eigenvalue was put first, or one from the middle."""
    places = list(range(len(s.components)))
    orders = [places[::-1]] + [[i, *places[:i], *places[i + 1 :]] for i in places[1:-1]]
    for order in orders:
        V, P = tuple(s.eigenvectors[i] for i in order), tuple(s.components[i] for i in order)
        shares = tuple(s.shares[i] for i in order)
        yield Slip("wrong-component", Sheet(eigenvectors=V))
        yield Slip("wrong-component", Sheet(other_axes=P, shares=shares))


def with_the_samples(w: Working, s: Sheet) -> Iterator[Slip]:
    d = w.approach.exact
    other = d.other_divisor
    other_scale = formulas.scale(w.approach, s._replace(divisor=other))
    yield Slip("divisor", Sheet(divisor=other))
    yield Slip("divisor", Sheet(divisor=other, scale=s.scale))
    yield Slip("divisor", Sheet(scale=other_scale))

    yield Slip("no-divisor", Sheet(mean=tuple(m * d.n for m in s.mean)))
    yield Slip("no-divisor", Sheet(divisor=1, scale=s.scale))

    if any(s.mean):  # or else there was nothing to subtract
        raw = in_floats(Matrix(s.data) / s.scale)
        yield Slip("not-centered", Sheet(centered=s.data, scale=s.scale))
        yield Slip("not-centered", Sheet(Z=raw, covariance=s.covariance))
        for count, advice in (s.divisor, ""), (other, RAW_PRODUCTS), (1, RAW_PRODUCTS):
            yield Slip("not-centered", Sheet(covariance=mean_products(raw[: d.n], count)), advice)

    if d.n <= FEW_SAMPLES and d.p > d.question.ddof:
        turned = Derivation(d.question._replace(given=transposed(s.data[: d.n]), point=None))
        blank = Working(Approach(turned), w.results)
        t = filled(blank, [formulas.mean, formulas.centered, formulas.covariance])
        yield Slip("transposed", Sheet(mean=t.mean))
        yield Slip("transposed", Sheet(centered=transposed(t.centered)))
        yield Slip("transposed", Sheet(covariance=t.covariance))
        yield Slip("transposed", Sheet(covariance=mean_products(transposed(s.Z[: d.n]), s.divisor)))


def with_the_eigenvalues(d: Derivation, s: Sheet) -> Iterator[Slip]:
    yield Slip("square-root", Sheet(eigenvalues=s.spreads))
    if not d.question.from_covariance:
        singular_values = tuple(spread * sqrt(s.divisor) for spread in s.spreads)
        yield Slip("square-root", Sheet(eigenvalues=singular_values), SINGULAR_VALUES)
    yield Slip("diagonal", Sheet(eigenvalues=floats(sorted(diagonal(s.covariance), reverse=True))))


def miswritten(v: Row) -> list[tuple[str, Row]]:
    """What each slip makes of a vector. The same slip turns it back."""
    dropped = [("dropped-minus", (*v[:j], -v[j], *v[j + 1 :])) for j in range(len(v))]
    return [("swapped-entries", v[::-1]), *dropped]


def with_the_eigenvectors(s: Sheet, answer: Answer) -> Iterator[Slip]:
    """The same slip in every vector, or in just one."""
    V = s.eigenvectors
    # With many columns, a later step is slow to work out, and depends most on the first vector.
    count = len(V) if answer.step is formulas.eigenvectors or len(V) <= BY_HAND else 1
    for alike in zip(*map(miswritten, V)):
        name, changed = alike[0][0], tuple(v for _, v in alike)
        yield Slip(name, Sheet(eigenvectors=changed))
        for i in range(count):
            yield Slip(name, Sheet(eigenvectors=(*V[:i], changed[i], *V[i + 1 :])))


def with_their_own_basis(w: Working, answer: Answer, clues: Clues) -> Iterator[Slip]:
    """For a repeated eigenvalue they need not have meant our vectors, so turn theirs back."""
    for layout, ours, wrong, _ in judge_strictly(answer, w, clues):
        V = list(ours.table)
        for i, cells in zip(layout.rows, layout.cells):
            V[i] = values(cells)
        if len(wrong) == 1:
            i = layout.rows[wrong[0][0]]
            for name, v in miswritten(V[i]):
                if slant(v, eigenspace(clues.exact, ours.table, i)) < NO_SLANT:
                    yield Slip(name, Sheet(eigenvectors=tuple(V)))


def with_the_projection(d: Derivation, s: Sheet, answer: Answer) -> Iterator[Slip]:
    for axes in long_axes(d, s, answer):
        if any(abs(length(v) - 1) > CLEARLY_STRETCHED for v in in_floats(axes)):
            yield Slip("not-normalized", Sheet(other_axes=in_floats(axes)))
    P = Matrix(s.components)
    for signs in islice(product((1, -1), repeat=d.p), 16):  # all of them, for up to four rows of P
        yield Slip("rows-for-columns", Sheet(other_axes=in_floats(P.T * signs)))
    yield Slip("no-mean", Sheet(origin=(0.0,) * d.p))


def long_axes(d: Derivation, s: Sheet, answer: Answer) -> Iterator[Entries]:
    """The eigenvectors as handed in, with an entry of 1, whole, or as long as the scores show."""
    P = Matrix(s.components)
    yield s.eigenvectors
    for j in range(d.p):
        yield [u / (u[j] or 1) for u in P]
    if d.p <= BY_HAND:
        yield d.eigenvectors
    if answer.step is formulas.scores and len(answer.cells) >= d.n > d.p:
        k = len(answer.cells) // d.n
        ours: Sequence[float] = [y for row in s.scores[: d.n] for y in row[:k]]
        yield P * (length(values(answer.cells)) / (length(ours) or 1))
