"""Orthonormal vectors: what lies along them, what lies outside, and how to find more."""

from __future__ import annotations

from collections.abc import Sequence
from math import hypot

from .matrix import Matrix
from .sums import length, sumprod
from .svd import unit

CANCELLED = 1e-3  # what is left at this share of what was there has lost three digits


class Span:
    """Orthonormal vectors. Their columns are kept too, since every remainder needs both."""

    def __init__(self, vectors: Sequence[Sequence[float]] = ()) -> None:
        self.vectors = list(vectors)
        self.columns = list(map(list, zip(*vectors)))

    def add(self, q: Sequence[float]) -> None:
        self.vectors.append(q)
        self.columns = self.columns or [[] for _ in q]
        for column, x in zip(self.columns, q):
            column.append(x)

    def remainder(self, w: Sequence[float]) -> Sequence[float]:
        """What is left of w once its parts along the vectors are taken out."""
        while self.vectors:
            amounts, was = [sumprod(q, w) for q in self.vectors], length(w)
            w = [x - sumprod(amounts, column) for x, column in zip(w, self.columns)]
            # If most of w cancels, the rest is tilted by rounding. Another round sets it straight.
            if not 0 < length(w) < was / 2:
                break
        return w


def outside(A: Matrix[float], P: Matrix[float]) -> Matrix[float]:
    """What is left of each row of A once its part along the orthonormal rows of P is taken out."""
    rest = A - A @ P.T @ P
    # As above, a column that has all but cancelled is mostly rounding until a second round.
    if any(length(left) < CANCELLED * length(was) for left, was in zip(rest.columns, A.columns)):
        return rest - rest @ P.T @ P
    return rest


def complete(basis: Sequence[Sequence[float]], count: int) -> list[Sequence[float]]:
    """The orthonormal vectors given, then others orthogonal to them, `count` in all.

    >>> complete([[0.0, 1.0]], 2)
    [[0.0, 1.0], [1.0, 0.0]]
    """
    if len(basis) >= count:
        return list(basis[:count])
    span = Span(basis)
    covered = [hypot(*column) ** 2 for column in span.columns]
    while len(span.vectors) < count:
        j = covered.index(min(covered))  # the axis that sticks out most from those so far
        span.add(q := unit(span.remainder([float(i == j) for i in range(len(covered))])))
        covered = [c + x * x for c, x in zip(covered, q)]
    return span.vectors
