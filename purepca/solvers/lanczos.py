"""The few largest eigenvalues of a big symmetric matrix A, from its products with vectors alone.

Multiply a random vector by A again and again, and it leans toward the leading eigenvectors.
Lanczos keeps every vector on the way, as an orthonormal basis Q. The small matrix T = Q A Qᵀ is
tridiagonal, since A takes each basis vector only as far as the next. Its largest eigenvalues, the
Ritz values, approach those of A after a few dozen products.

One start is not enough. If an eigenvalue is repeated, A stretches its whole eigenspace alike, so a
start vector only ever shows one direction in it: 10, 10, 9 looks like 10, 9. Hence `leading`
deflates what it has found and starts afresh, until a start finds nothing larger.
"""

from collections.abc import Callable, Sequence
from math import inf, prod, sqrt, sumprod

from ..linalg.vector import length
from .basis import Span, unit
from .products import Eigenpairs, Vectors
from .progress import tell
from .tridiagonal import largest_pairs, values_and_last_entries

Product = Callable[[Sequence[float]], Sequence[float]]

CONVERGED = 1e-14  # a pair (λ, v) is done when its residual ‖Av − λv‖ is this share of λ
SAME = 1e-13  # eigenvalues closer than this, relatively, are copies of one
REACH = 1e-3  # a start is trusted down to this share of its largest value; a later one finds less
GRADED = 1e-6  # if some eigenvalue is below this share of the largest, the vectors are refined
RISK = 1e-8  # the chance that a random start holds too little of an eigenvector to show it
FIRST_LOOK = 8  # steps before T is first solved


def leading(
    times: Product,
    size: int,
    k: int,
    random: Callable[[], float],
    is_zero: Callable[[float, Sequence[float]], bool],
    least: float = inf,
) -> Eigenpairs:
    """The k largest eigenpairs of the positive semidefinite matrix that `times` multiplies by.

    Fewer come back if the search meets a pair that `is_zero`. `least` is the smallest entry of
    the diagonal: some eigenvalue is that small, though the search may never come near it.
    """
    found: Eigenpairs = []
    while len(found) < size:
        bar = found[k - 1][0] * (1 + SAME) if len(found) >= k else 0.0  # what there is to beat
        basis = Basis(times, [random() - 0.5 for _ in range(size)], [v for _, v in found])
        basis.grow(FIRST_LOOK)
        wanted = max(1, k - len(found))
        if is_zero(*basis.pairs(1)[0]) or not (new := search(basis, wanted, bar, least)):
            break
        found = sorted(found + new, key=lambda pair: -pair[0])
    return found[:k]


def search(basis: Basis, wanted: int, bar: float, least: float) -> Eigenpairs:
    """Grow the basis until it holds up to `wanted` of the largest eigenpairs above the bar."""
    while True:
        values, residuals = basis.estimates()
        count = sum(value > max(bar, REACH * values[0]) for value in values[:wanted])
        done = sum(residuals[i] <= CONVERGED * values[i] for i in range(count))
        state = f"{done} of {count} found" if count else "checking"
        tell(f"Lanczos step {len(basis.Q)}, {state}")
        if count and done == count:
            pairs = basis.pairs(count)
            is_graded = min(least, min(values[count:], default=0)) < GRADED * values[0]
            return basis.refined(pairs) if is_graded else pairs
        if not count and (residuals[0] <= CONVERGED * bar or risk(basis, values, bar) <= RISK):
            return []
        basis.grow(1 + len(basis.Q) // 24)


def risk(basis: Basis, values: Sequence[float], bar: float) -> float:
    """The chance that A has an eigenvalue above the bar, though T shows none.

    With βᵢ for the subdiagonal of T, the next basis vector is Π (A − valueᵢ)/βᵢ times the start,
    and has length 1. That product multiplies such an eigenvector by at least Π (bar − valueᵢ)/βᵢ,
    so the start held at most the inverse of this. A random start holds about 1/√size of each.
    """
    if values[0] >= bar:
        return 1.0
    most_held = prod(beta / (bar - value) for beta, value in zip(basis.subdiagonal, values))
    return most_held * sqrt(len(basis.residual))


class Basis:
    """The Lanczos vectors Q, orthogonal to each other and to the `known` eigenvectors; and T."""

    def __init__(self, times: Product, start: Sequence[float], known: Vectors) -> None:
        self.times, self.known, self.span = times, Span(known), Span()
        self.Q = self.span.vectors
        self.diagonal: list[float] = []
        self.subdiagonal: list[float] = []  # of T; and last, the length of the residual
        self.residual = deflated(start, self.known)  # the part of the last product outside Q

    def grow(self, steps: int) -> None:
        for _ in range(steps):
            self.span.add(q := unit(self.residual))
            product = self.known.outside(self.times(q))
            self.diagonal.append(a := sumprod(q, product))
            b, before = (self.subdiagonal[-1], self.Q[-2]) if self.subdiagonal else (0.0, q)
            rest = [x - a * y - b * z for x, y, z in zip(product, q, before)]
            # In exact arithmetic that is orthogonal to all of Q. In floats, reorthogonalize.
            self.residual = deflated(self.span.outside(rest), self.known)
            is_full = len(self.known.vectors) + len(self.Q) == len(q)
            if is_full or length(self.residual) <= CONVERGED * length(product):
                self.subdiagonal.append(0.0)  # A maps the basis into itself, so T is exact
                return
            self.subdiagonal.append(length(self.residual))

    def estimates(self) -> tuple[list[float], list[float]]:
        """The eigenvalues of T, largest first, and ‖Av − λv‖ for each.

        A takes only the newest vector out of the basis. So that norm is the length of the residual,
        times the last entry of T's eigenvector.
        """
        pairs = values_and_last_entries(self.diagonal, self.subdiagonal[:-1])
        residuals = [self.subdiagonal[-1] * abs(last) for _, last in pairs]
        return [value for value, _ in pairs], residuals

    def pairs(self, count: int) -> Eigenpairs:
        """The largest Ritz pairs. An eigenvector of T says how much to take of each vector in Q."""
        best = largest_pairs(self.diagonal, self.subdiagonal[:-1], count)
        columns = self.span.columns
        return [
            (value, [sumprod(weights, column) for column in columns]) for value, weights in best
        ]

    def refined(self, pairs: Eigenpairs) -> Eigenpairs:
        """The pairs after a step of power iteration, which shrinks their parts along smaller ones.

        The weight of a column in tiny units is then accurate beside that column's own size.
        """
        done, better = Span(self.known.vectors), Eigenpairs()
        for value, v in pairs:
            product = deflated(self.times(v), done)  # 0, if the value was only rounding
            done.add(v := unit(product) if any(product) else v)
            better.append((value, v))
        return better


def deflated(w: Sequence[float], known: Span) -> Sequence[float]:
    """w less its parts along the known eigenvectors.

    Once leaves 1e-16 of each, which A may multiply by 1e30 if it is a timestamp's. So do it twice.
    """
    return known.outside(known.outside(w))
