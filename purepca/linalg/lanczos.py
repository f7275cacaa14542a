"""The few largest eigenvalues of a big matrix, from its products with vectors alone.

Multiply a random vector by A again and again, and it leans toward the leading eigenvectors.
Lanczos keeps every vector on the way, as an orthonormal basis Q. The small matrix H = Q A Qᵀ
is A as seen from inside that basis, and its largest eigenvalues approach those of A after a
few dozen products. When the basis is full, its best vectors are kept and it grows again from
there ("thick restart", Wu and Simon, 2000).

One start is not enough. If an eigenvalue is repeated, A stretches its whole eigenspace alike,
so a start vector only ever shows one direction in it: 10, 10, 9 looks like 10, 9. Hence
`leading` sets aside what it has found and starts afresh, until a start finds nothing larger.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import hypot

from .basis import decompose
from .jacobi import jacobi
from .matrix import Matrix
from .svd import Eigenpairs, unit

Product = Callable[[Sequence[float]], Sequence[float]]
ZeroTest = Callable[[float, Sequence[float]], bool]

CONVERGED = 1e-15  # a pair (λ, v) is done when |Av − λv| is this share of λ
SAME = 1e-13  # eigenvalues closer than this, relatively, are copies of one
REACH = 1e-3  # a start gets values accurate relative to its largest; smaller ones wait their turn
TOWERING = 1e-6  # if other eigenvalues lie this far below, the vectors found are polished
RISK = 1e-8  # the chance that a random start is so short of an eigenvector as to overlook it
MAX_RESTARTS = 200


def leading(
    times: Product, size: int, k: int, random: Callable[[], float], is_zero: ZeroTest
) -> Eigenpairs:
    """The k largest eigenpairs of the positive semidefinite matrix that `times` multiplies by.

    Fewer come back if the search meets a pair that `is_zero`.
    """
    found: Eigenpairs = []
    while len(found) < size:
        start, known = [random() - 0.5 for _ in range(size)], [v for _, v in found]
        bar = found[k - 1][0] * (1 + SAME) if len(found) >= k else 0.0  # what there is to beat
        new = search(times, start, known, max(1, k - len(found)), bar, is_zero)
        if not new:
            break
        found = sorted(found + new, key=lambda pair: -pair[0])
    return found[:k]


def search(
    times: Product,
    start: list[float],
    known: list[Sequence[float]],
    wanted: int,
    bar: float,
    is_zero: ZeroTest,
) -> Eigenpairs:
    """Up to `wanted` of the largest eigenpairs above the bar and orthogonal to `known`."""
    keep, grow = wanted + 6, max(8, wanted)
    Q: list[Sequence[float]] = []
    H: list[list[float]] = []
    _, w = decompose(start, known)
    for _ in range(MAX_RESTARTS):
        for _ in range(grow):
            Q.append(unit(w))
            product = times(Q[-1])
            amounts, w = decompose(product, known + Q)
            column = amounts[len(known) :]
            H = [[*row, x] for row, x in zip(H, column)] + [column]
            spill = hypot(*w)
            if spill <= CONVERGED * hypot(*product):  # A maps the basis into itself: H is exact
                spill = 0.0
                break

        # Only the newest vector's product spills out of the basis. So the residual of a
        # candidate is that spill, times the candidate's share of the newest vector.
        values, S = jacobi(H)
        residuals = [spill * abs(s[-1]) for s in S]
        Q = list(S[:keep] @ Matrix.from_rows(Q))
        H = [[value * (i == j) for j in range(len(Q))] for i, value in enumerate(values[:keep])]

        if is_zero(values[0], Q[0]):
            return []
        count = sum(value > max(bar, REACH * values[0]) for value in values[:wanted])
        if count and all(residuals[i] <= CONVERGED * values[i] for i in range(count)):
            towering = min(values[count:], default=0) < TOWERING * values[0]
            vectors = polished(times, Q[:count], known) if towering else Q[:count]
            return list(zip(values, vectors))
        # An eigenvector above the bar would have grown faster than our best candidate, and
        # would show in its residual.
        if not count and residuals[0] <= max(CONVERGED * bar, RISK * (bar - values[0])):
            return []
    raise ArithmeticError(f"Lanczos did not converge in {MAX_RESTARTS} restarts")


def polished(
    times: Product, vectors: list[Sequence[float]], known: list[Sequence[float]]
) -> list[Sequence[float]]:
    """The eigenvectors after one more product, which shrinks what they hold of lesser ones.

    Beside a timestamp, an error of 1e-16 in its eigenvector outweighs all the other columns.
    """
    done = list(known)
    for v in vectors:
        done.append(unit(decompose(times(v), done)[1]))
    return done[len(known) :]
