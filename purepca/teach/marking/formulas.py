"""Each step as a student works it: in floats, from the earlier steps on their sheet.

The lesson works the same steps exactly, and can count on each being right. These cannot: the
covariance on a sheet may be lopsided, and its polynomial may belong to no covariance at all.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import lcm, sqrt
from operator import mul

from ...linalg.jacobi import jacobi
from ...linalg.matrix import Matrix
from ...linalg.vector import dot, length
from ..lesson.algebra import (
    Entries,
    Numbers,
    diagonal,
    floats,
    null_space,
    reciprocals,
    shifted,
    trace,
)
from ..lesson.derivation import BY_HAND, Derivation
from ..lesson.polynomial import characteristic, count_above
from .sheet import Approach, Row, Sheet, Table
from .tables import FloatRows, Floats, plus, stretched, times, transposed

ROUNDED_BY = 0.1  # of the largest number: the most that cutting off to two digits takes away
HALVINGS = 70  # of an interval around a root, which leaves less than a float's last digit


def in_floats(A: Entries) -> Table:
    return tuple(map(floats, A))


def product(a: Approach, A: FloatRows, B: FloatRows) -> Table:
    """A B, with each term of each sum rounded first, if that is the student's way."""
    if a.products is None:
        return times(A, B)
    terms = tuple(tuple(map(mul, row, column)) for row in A for column in transposed(B))
    sums, width = floats([sum(each) for each in a.products.of(terms)]), len(B[0])
    return tuple(sums[at : at + width] for at in range(0, len(sums), width))


# From the data to their covariance.


def data(a: Approach, s: Sheet) -> Table:
    return in_floats(with_point(a.exact))


def with_point(d: Derivation) -> Entries:
    """A new point goes through the same steps as the samples, as one more row."""
    return [*d.data, d.question.point] if d.question.point else d.data


def divisor(a: Approach, s: Sheet) -> int:
    return a.exact.n - 1 if a.as_standard_scaler else a.exact.divisor


def mean(a: Approach, s: Sheet) -> Row:
    return floats(a.exact.mean)


def centered(a: Approach, s: Sheet) -> Table:
    return plus(s.data, [-m for m in s.mean])


def scale(a: Approach, s: Sheet) -> Row:
    """What each column is divided by: its standard deviation, or 1."""
    d = a.exact
    if not d.question.standardize or d.question.from_covariance:
        return floats(d.scale)
    columns = transposed(s.centered[: d.n])
    count = d.n if a.as_standard_scaler else s.divisor
    return tuple(sqrt(dot(column, column) / count) or 1.0 for column in columns)


def Z(a: Approach, s: Sheet) -> Table:
    return stretched(s.centered, reciprocals(s.scale))


def covariance(a: Approach, s: Sheet) -> Table:
    d = a.exact
    if d.question.from_covariance:
        per = reciprocals(s.scale)
        return stretched(transposed(stretched(in_floats(d.question.given), per)), per)
    samples = s.Z[: d.n]
    sums = product(a, transposed(samples), samples)
    return tuple(tuple(x / s.divisor for x in row) for row in sums)


# From the covariance to the axes.


def polynomial(a: Approach, s: Sheet) -> Row:
    return floats(characteristic(s.covariance))


def eigenvalues(a: Approach, s: Sheet) -> Row:
    if a.by_hand:
        return real_roots(s.polynomial)
    values, _ = by_calculator(s.covariance)
    return values


@lru_cache(maxsize=256)
def real_roots(f: Row) -> Row:
    """By bisection, largest first. They may be negative, if f is wrong.

    >>> real_roots((1, 11, 24)), real_roots((1, -4, 4))
    ((-3.0, -8.0), (2.0, 2.0))
    """
    common = lcm(*(Fraction(c).denominator for c in f))
    whole = [int(Fraction(c) * common) for c in f]
    # No root lies farther from 0 than this (Fujiwara, 1916).
    bound = 2 * max(abs(c / f[0]) ** (1 / i) for i, c in enumerate(f[1:], 1))
    roots = []
    for rank in range(1, len(f)):
        low, high = -bound, bound
        for _ in range(HALVINGS):
            middle = (low + high) / 2
            top, bottom = middle.as_integer_ratio()
            if count_above(whole, top, bottom.bit_length() - 1) >= rank:
                low = middle
            else:
                high = middle
        roots.append(high)
    return tuple(roots)


@lru_cache(maxsize=256)
def by_calculator(C: Table) -> tuple[Row, Table]:
    """The eigenvalues and unit eigenvectors of C, with any lopsided pair of entries averaged."""
    values, vectors = jacobi((Matrix(C) + transposed(C)) / 2)
    return floats(values), in_floats(vectors)


def eigenvectors(a: Approach, s: Sheet) -> Table:
    values, vectors = by_calculator(s.covariance)
    found = []
    for theirs, value, u in zip(s.eigenvalues, values, vectors):
        v = solved(s.covariance, theirs, a.free) if a.by_hand and a.exact.p <= BY_HAND else u
        # If λ is about right and v is not, the other equations do not fix v. Nobody goes that way.
        is_far_off = abs(dot(u, v)) <= length(v) / sqrt(2)
        is_only_rounded = abs(theirs - value) <= ROUNDED_BY * abs(values[0])
        found.append(u if is_far_off and is_only_rounded else v)
    return tuple(pointing_as(u, v) for u, v in zip(a.exact.jacobi.vectors, found))


def solved(C: Table, value: float, free: int) -> Row:
    """Solve (C − λI)v = 0 by hand: set one entry of v to 1, and leave its equation out.

    With a rounded λ the equations no longer agree, so it matters which is left out.

    >>> solved(((5, 2), (2, 2)), 6.5, free=0), solved(((5, 2), (2, 2)), 6.5, free=1)
    ((1.0, 0.4444444444444444), (1.3333333333333333, 1.0))
    """
    equations = list(shifted(C, value))
    equations[free] = (0,) * len(C)
    v = floats(null_space(equations)[0])
    return tuple(x / (v[free] or 1) for x in v)


def pointing_as(u: Numbers, v: Floats) -> Row:
    """v or −v. Every sheet has the signs of the true vectors, so that steps of two can be mixed."""
    return floats(v) if dot(floats(u), v) >= 0 else tuple(-x for x in v)


def lengths(a: Approach, s: Sheet) -> Row:
    return tuple(length(v) for v in s.eigenvectors)


def components(a: Approach, s: Sheet) -> Table:
    return tuple(tuple(x / size for x in v) for v, size in zip(s.eigenvectors, s.lengths))


# What the axes hold.


def variances(a: Approach, s: Sheet) -> Row:
    """The eigenvalues, with 0 for any that the rounding of a given matrix has made negative."""
    largest_first = sorted(s.eigenvalues, reverse=True)
    if a.exact.question.is_rounded:
        return tuple(max(value, 0.0) for value in largest_first)
    return tuple(largest_first)


def total(a: Approach, s: Sheet) -> float:
    return float(trace(s.covariance)) if a.by_hand else sum(s.eigenvalues)


def shares(a: Approach, s: Sheet) -> Row:
    return tuple(value / s.total for value in s.variances)


def share(a: Approach, s: Sheet) -> Row:
    """Of the first component, of the first two together, and so on."""
    return (*accumulate(s.shares[:-1]), 1.0)


def rank(a: Approach, s: Sheet) -> Row:
    return (a.exact.rank,)


def spreads(a: Approach, s: Sheet) -> Row:
    """The standard deviation along each component. A variance just below 0 is a rounded 0."""
    return tuple(sqrt(max(value, 0)) for value in s.variances)


def correlations(a: Approach, s: Sheet) -> Table:
    """Of each column, as a row, with each component."""
    per = reciprocals([sqrt(max(x, 0)) for x in diagonal(s.covariance)])
    return stretched(transposed(stretched(s.components, per)), s.spreads)


# There and back.


def other_axes(a: Approach, s: Sheet) -> Table:
    """What is projected on in place of the components. By rights, there is no such thing."""
    return ()


def scores(a: Approach, s: Sheet) -> Table:
    """On all the components, of which an answer may have the first few."""
    return product(a, s.Z, transposed(s.other_axes or s.components))


def whitened(a: Approach, s: Sheet) -> Table:
    return stretched(s.scores, reciprocals(s.spreads))


def origin(a: Approach, s: Sheet) -> Row:
    """What is added back at the end."""
    return s.mean


def reconstruction(a: Approach, s: Sheet) -> Table:
    kept = (s.other_axes or s.components)[: a.k]
    Y = [row[: a.k] for row in s.scores]
    return plus(stretched(product(a, Y, kept), s.scale), s.origin)


def squared_errors(a: Approach, s: Sheet) -> Table:
    """The squared distance of each row from its reconstruction, and its root."""
    squares = tuple(
        tuple([((x - y) / unit) ** 2 for x, y, unit in zip(row, back, s.scale)])
        for row, back in zip(s.data, s.reconstruction)
    )
    return with_roots([sum(row) for row in (a.products.of(squares) if a.products else squares)])


def error(a: Approach, s: Sheet) -> Table:
    """The squared errors of the samples: their sum, that over n, and that over the divisor."""
    n = a.exact.n
    summed = sum(square for square, _root in s.squared_errors[:n])
    return with_roots([summed, summed / n, summed / s.divisor])


def left_out(a: Approach, s: Sheet) -> Table:
    """The same three, read off the eigenvalues of the components that are not kept."""
    variance = sum(s.variances[a.k :])
    if a.exact.question.from_covariance:
        return with_roots([variance])
    summed = variance * s.divisor
    return with_roots([summed, summed / a.exact.n, variance])


def with_roots(errors: Sequence[float]) -> Table:
    return tuple((x, sqrt(abs(x))) for x in errors)
