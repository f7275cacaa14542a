"""The few largest eigenvalues of a big matrix, from its products with vectors alone.

krylov.py grows a basis from a random start, until the leading eigenvectors lie inside it.

One start is not enough. If an eigenvalue is repeated, A stretches its whole eigenspace alike,
so a start vector only ever shows one direction in it: 10, 10, 9 looks like 10, 9. Hence
`leading` sets aside what it has found and starts afresh, until a start finds nothing larger.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import inf, prod, sqrt

from .krylov import CONVERGED, Basis, Product
from .matrix import dot
from .progress import tell
from .svd import Eigenpairs, unit

ZeroTest = Callable[[float, Sequence[float]], bool]

SAME = 1e-13  # eigenvalues closer than this, relatively, are copies of one
REACH = 1e-3  # a start gets values accurate relative to its largest; smaller ones wait their turn
TOWERING = 1e-6  # if other eigenvalues lie this far below, the vectors found are polished
RISK = 1e-8  # the chance that a random start is so short of an eigenvector as to overlook it
FIRST_LOOK = 8  # steps before T is first solved


def leading(
    times: Product,
    size: int,
    k: int,
    random: Callable[[], float],
    is_zero: ZeroTest,
    least: float = inf,
) -> Eigenpairs:
    """The k largest eigenpairs of the positive semidefinite matrix that `times` multiplies by.

    Fewer come back if the search meets a pair that `is_zero`. `least` is the smallest entry of
    the diagonal: some eigenvalue is that small, though the search may never come near it.
    """

    def random_vector() -> list[float]:
        return [random() - 0.5 for _ in range(size)]

    found: Eigenpairs = []
    bar = 0.0  # what there is to beat, once k are found
    start = random_vector()
    while len(found) < size:
        basis = Basis(times, start, [v for _, v in found])
        basis.grow(FIRST_LOOK)
        wanted = max(1, k - len(found))
        if is_zero(*basis.pairs(1)[0]) or not (new := search(basis, wanted, bar, least)):
            break
        found = sorted(found + new, key=lambda pair: -pair[0])
        start = random_vector()
        if len(found) >= k:
            bar = found[k - 1][0] * (1 + SAME)
            if has_missed_nothing(basis, len(new), bar, start):
                break
    return found[:k]


def search(basis: Basis, wanted: int, bar: float, least: float = inf) -> Eigenpairs:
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
            is_towering = min(least, min(values[count:], default=0)) < TOWERING * values[0]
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


def has_missed_nothing(basis: Basis, taken: int, bar: float, start: Sequence[float]) -> bool:
    """Whether the pairs taken from the basis leave no eigenvalue above the bar. If in doubt, no.

    A fresh start would tell, but slowly, since the next eigenvalue lies just under the bar. The
    basis nearly holds that one and several more. So set all of it aside: what is left lies far
    below the bar, and a few steps show that.

    A vector outside the basis can still gain by leaning into it, through the spill s. Solving for
    the best lean shows that this adds (Σ residual² / (bar − value)) s sᵀ to A, summed over the
    candidates not taken. (It is the Schur complement, and keeps the count above the bar.)
    """
    lesser = list(zip(*basis.estimates()))[taken:]
    if any(value >= bar for value, _ in lesser):
        return False
    if basis.is_full:
        return True
    gain = sum(residual * (residual / (bar - value)) for value, residual in lesser)
    s = unit(basis.spill) if gain else basis.spill

    def times(v: Sequence[float]) -> list[float]:
        amount = gain * dot(s, v)
        return [x + amount * y for x, y in zip(basis.times(v), s)]

    rest = Basis(times, start, basis.known.vectors, aside=basis.Q)
    rest.grow(1)
    return not search(rest, 1, bar)
