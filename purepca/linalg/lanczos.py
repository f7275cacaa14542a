"""The few largest eigenvalues of a big matrix, from its products with vectors alone.

Multiply a random vector by A again and again, and it leans toward the leading eigenvectors.
Lanczos keeps every vector on the way, as an orthonormal basis Q. The small matrix T = Q A Qᵀ
is A as seen from inside that basis. It is tridiagonal, since A takes each basis vector only as
far as the next, and its largest eigenvalues approach those of A after a few dozen products.

One start is not enough. If an eigenvalue is repeated, A stretches its whole eigenspace alike,
so a start vector only ever shows one direction in it: 10, 10, 9 looks like 10, 9. Hence
`leading` sets aside what it has found and starts afresh, until a start finds nothing larger.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import prod, sqrt

from .basis import remainder
from .jacobi import identity
from .matrix import dot
from .progress import tell
from .sums import length
from .svd import Eigenpairs, unit
from .tridiagonal import Rows, diagonalize

Product = Callable[[Sequence[float]], Sequence[float]]
ZeroTest = Callable[[float, Sequence[float]], bool]

CONVERGED = 1e-14  # a pair (λ, v) is done when |Av − λv| is this share of λ
SAME = 1e-13  # eigenvalues closer than this, relatively, are copies of one
REACH = 1e-3  # a start gets values accurate relative to its largest; smaller ones wait their turn
TOWERING = 1e-6  # if other eigenvalues lie this far below, the vectors found are polished
RISK = 1e-8  # the chance that a random start is so short of an eigenvector as to overlook it
FIRST_LOOK = 8  # steps before T is first solved


def leading(
    times: Product, size: int, k: int, random: Callable[[], float], is_zero: ZeroTest
) -> Eigenpairs:
    """The k largest eigenpairs of the positive semidefinite matrix that `times` multiplies by.

    Fewer come back if the search meets a pair that `is_zero`.
    """
    found: Eigenpairs = []
    while len(found) < size:
        basis = Basis(times, [random() - 0.5 for _ in range(size)], [v for _, v in found])
        bar = found[k - 1][0] * (1 + SAME) if len(found) >= k else 0.0  # what there is to beat
        basis.grow(FIRST_LOOK)
        if is_zero(*basis.pairs(1)[0]) or not (new := search(basis, max(1, k - len(found)), bar)):
            break
        found = sorted(found + new, key=lambda pair: -pair[0])
    return found[:k]


def search(basis: Basis, wanted: int, bar: float) -> Eigenpairs:
    """Grow the basis until it holds up to `wanted` of the largest eigenpairs above the bar."""
    while True:
        values, residuals = basis.estimates()
        count = sum(value > max(bar, REACH * values[0]) for value in values[:wanted])
        done = sum(residuals[i] <= CONVERGED * values[i] for i in range(count))
        tell(
            f"Lanczos step {len(basis.Q)}, " + (f"{done} of {count} found" if count else "checking")
        )
        if count and done == count:
            pairs = basis.pairs(count)
            is_towering = min(values[count:], default=0) < TOWERING * values[0]
            return basis.polished(pairs) if is_towering else pairs
        if not count and (residuals[0] <= CONVERGED * bar or risk(basis, values, bar) <= RISK):
            return []
        basis.grow(1 + len(basis.Q) // 24)


def risk(basis: Basis, values: Sequence[float], bar: float) -> float:
    """The chance that an eigenvalue above the bar has not shown yet.

    The newest vector is the start, times (A − value) for each value, over all the links. That
    would have magnified such an eigenvector enormously, and yet the vector has length 1. So the
    start held next to none of it, where a random start holds about 1/√size.
    """
    if values[0] >= bar:
        return 1.0
    most_held = prod(link / (bar - value) for link, value in zip(basis.links, values))
    return most_held * sqrt(len(basis.spill))


def clear_of(known: Rows, w: Sequence[float]) -> Sequence[float]:
    """Twice over, since even 1e-16 of a timestamp's eigenvector outweighs all the other columns."""
    return remainder(remainder(w, known), known)


class Basis:
    """The vectors Q, all orthogonal to the `known` ones, and the entries of T."""

    def __init__(self, times: Product, start: Sequence[float], known: Rows) -> None:
        self.times, self.known = times, known
        self.spill = clear_of(known, start)  # what the last product has outside the basis
        self.Q: Rows = []
        self.diagonal: list[float] = []
        self.links: list[float] = []  # the last is the length of the spill

    def grow(self, steps: int) -> None:
        for _ in range(steps):
            self.Q.append(q := unit(self.spill))
            product = remainder(self.times(q), self.known)
            self.diagonal.append(a := dot(q, product))
            b, before = (self.links[-1], self.Q[-2]) if self.links else (0.0, q)
            rest = [x - a * y - b * z for x, y, z in zip(product, q, before)]
            # That is all there is in exact arithmetic. Rounding brings the older vectors back.
            self.spill = clear_of(self.known, remainder(rest, self.Q))
            is_full = len(self.known) + len(self.Q) == len(q)
            if is_full or length(self.spill) <= CONVERGED * length(product):
                self.links.append(0.0)  # A maps the basis into itself, so T is exact
                return
            self.links.append(length(self.spill))

    def solved(self, rows: Rows) -> list[tuple[float, Sequence[float]]]:
        """The eigenvalues of T, largest first, each with its combination of these rows."""
        values = self.diagonal.copy()
        diagonalize(values, self.links[:-1], rows)
        return sorted(zip(values, rows), key=lambda pair: -pair[0])

    def estimates(self) -> tuple[list[float], list[float]]:
        """The eigenvalues and their residuals.

        Only the newest vector's product spills out of the basis. So the residual of a candidate
        is that spill, times the candidate's share of the newest vector.
        """
        pairs = self.solved([[float(q is self.Q[-1])] for q in self.Q])
        return [value for value, _ in pairs], [self.links[-1] * abs(share) for _, [share] in pairs]

    def pairs(self, count: int) -> Eigenpairs:
        columns = list(zip(*self.Q))
        best = self.solved(list(identity(len(self.Q))))[:count]
        return [(value, [dot(shares, column) for column in columns]) for value, shares in best]

    def polished(self, pairs: Eigenpairs) -> Eigenpairs:
        """The pairs after one more product, which shrinks what they hold of lesser ones."""
        done = list(self.known)
        for _, v in pairs:
            done.append(unit(clear_of(done, self.times(v))))
        return [(value, v) for (value, _), v in zip(pairs, done[len(self.known) :])]
