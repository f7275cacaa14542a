"""Orthonormal vectors: what lies along them, what lies outside, and how to find more."""

from __future__ import annotations

from collections.abc import Sequence
from math import hypot

from .matrix import Matrix
from .sums import length, sumprod
from .svd import unit

CANCELLED = 1e-3  # what is left at this share of what was there has lost three digits


def remainder(w: Sequence[float], basis: Sequence[Sequence[float]]) -> Sequence[float]:
    """What is left of w once its parts along the orthonormal basis are taken out."""
    columns = list(zip(*basis))
    while basis:
        amounts, was = [sumprod(q, w) for q in basis], length(w)
        w = [x - sumprod(amounts, column) for x, column in zip(w, columns)]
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
    vectors = list(basis[:count])
    if len(vectors) == count:
        return vectors
    covered = [size * size for size in map(hypot, *vectors)]
    while len(vectors) < count:
        j = covered.index(min(covered))  # the axis that sticks out most from those so far
        rest = remainder([float(i == j) for i in range(len(covered))], vectors)
        vectors.append(unit(rest))
        covered = [c + x * x for c, x in zip(covered, vectors[-1])]
    return vectors
