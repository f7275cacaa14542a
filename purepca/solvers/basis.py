"""Orthonormal vectors: the part of a vector outside their span, and how to find more of them."""

from collections.abc import Sequence
from math import fsum, hypot, sumprod
from operator import mul

from ..linalg.matrix import Matrix
from ..linalg.vector import dot, length
from ..steps import project, reconstruct
from .products import Vectors, standard_deviations

LEAST_IN_ONE_PASS = 1e-3  # a residual at this share of its column has lost three digits


def unit(v: Sequence[float]) -> list[float]:
    size = length(v)
    return [x / size for x in v]


class Span:
    """Orthonormal vectors. Their columns are kept too, since `outside` needs both."""

    def __init__(self, vectors: Vectors = ()) -> None:
        self.vectors = list(vectors)
        self.columns = list(map(list, zip(*vectors)))

    def add(self, q: Sequence[float]) -> None:
        self.vectors.append(q)
        self.columns = self.columns or [[] for _ in q]
        for column, x in zip(self.columns, q):
            column.append(x)

    def outside(self, w: Sequence[float]) -> Sequence[float]:
        """w less its projection on the vectors, by Gram–Schmidt."""
        while self.vectors:
            amounts, was = [sumprod(q, w) for q in self.vectors], length(w)
            w = [x - sumprod(amounts, column) for x, column in zip(w, self.columns)]
            # If most of w cancels, rounding leaves the rest not quite orthogonal. Then repeat.
            if not 0 < length(w) < was / 2:
                break
        return w


def orthogonalized(vectors: Vectors) -> Vectors:
    """Unit vectors that are nearly orthogonal, each less its projection on those before it."""
    span = Span()
    for v in vectors:
        span.add(span.outside(v))
    return span.vectors


def outside(A: Matrix[float], P: Matrix[float]) -> Matrix[float]:
    """The residual A − A PᵀP: each row of A, less its projection on the orthonormal rows of P."""
    rest = A - reconstruct(project(A, P), P)
    # As above, a column that has nearly cancelled is mostly rounding until a second pass.
    lengths = zip(map(length, rest.columns), map(length, A.columns))
    if any(left < LEAST_IN_ONE_PASS * was for left, was in lengths):
        return rest - reconstruct(project(rest, P), P)
    return rest


def variance_outside(
    Z: Matrix[float], P: Matrix[float], divisor: int, floors: Sequence[float]
) -> float:
    """The total variance of the residual, leaving out columns in which that is only rounding."""
    # A score is uncertain by the floors of the columns that it combines. Subtracting its multiple
    # of a component passes that error to each column, in proportion to the column's weight.
    score_errors = [hypot(*map(mul, v, floors)) for v in P]
    spreads = standard_deviations(outside(Z, P).columns, divisor)
    variances = []
    for spread, floor, weights in zip(spreads, floors, P.columns):
        if spread > floor + dot(score_errors, list(map(abs, weights))):
            variances.append(spread**2)
    return fsum(variances)


def completion(basis: Vectors, count: int) -> Vectors:
    """More unit vectors, orthogonal to the basis and to each other, to make `count` in all.

    >>> completion([[0.0, 1.0]], 2)
    [[1.0, 0.0]]
    """
    span = Span(basis)
    covered = [length(column) ** 2 for column in span.columns]
    while len(span.vectors) < count:
        j = covered.index(min(covered))  # the coordinate axis furthest from the span so far
        span.add(q := unit(span.outside([float(i == j) for i in range(len(covered))])))
        covered = [c + x * x for c, x in zip(covered, q)]
    return span.vectors[len(basis) :]
