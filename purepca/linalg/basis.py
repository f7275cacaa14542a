"""Orthonormal vectors: what lies along them, what lies outside, and how to find more."""

from __future__ import annotations

from collections.abc import Sequence
from math import hypot

from .matrix import Matrix, dot
from .svd import unit

CANCELLED = 1e-3  # what is left at this share of what was there has lost three digits


def decompose(
    w: Sequence[float], basis: Sequence[Sequence[float]]
) -> tuple[list[float], list[float]]:
    """How much of each orthonormal basis vector w holds, and the rest of w."""
    amounts, rest = [0.0] * len(basis), list(w)
    columns = list(zip(*basis))
    # If most of w cancels, the rest is tilted by rounding. A second round sets it straight.
    for _ in range(2 if basis else 0):
        found = [dot(q, rest) for q in basis]
        rest = [x - dot(found, column) for x, column in zip(rest, columns)]
        amounts = [a + b for a, b in zip(amounts, found)]
    return amounts, rest


def outside(A: Matrix[float], P: Matrix[float]) -> Matrix[float]:
    """What is left of each row of A once its part along the orthonormal rows of P is taken out."""
    rest = A - A @ P.T @ P
    # As above, a column that has all but cancelled is mostly rounding until a second round.
    if any(hypot(*left) < CANCELLED * hypot(*was) for left, was in zip(rest.columns, A.columns)):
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
    covered = [dot(column, column) for column in zip(*vectors)]
    while len(vectors) < count:
        j = covered.index(min(covered))  # the axis that sticks out most from those so far
        _, rest = decompose([float(i == j) for i in range(len(covered))], vectors)
        vectors.append(unit(rest))
        covered = [c + x * x for c, x in zip(covered, vectors[-1])]
    return vectors
