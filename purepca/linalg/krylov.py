"""The basis that Lanczos grows, one product at a time.

Multiply a random vector by A again and again, and it leans toward the leading eigenvectors.
Lanczos keeps every vector on the way, as an orthonormal basis Q. The small matrix T = Q A Qᵀ
is A as seen from inside that basis. It is tridiagonal, since A takes each basis vector only as
far as the next, and its largest eigenvalues approach those of A after a few dozen products.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from .basis import Span
from .matrix import dot
from .sums import length
from .svd import Eigenpairs, unit
from .tridiagonal import Rows, largest_pairs, values_and_last_entries

Product = Callable[[Sequence[float]], Sequence[float]]

CONVERGED = 1e-14  # a pair (λ, v) is done when |Av − λv| is this share of λ


class Basis:
    """The vectors Q, orthogonal to `known` eigenvectors and to others set `aside`; and T."""

    def __init__(
        self,
        times: Product,
        start: Sequence[float],
        known: Rows,
        aside: Sequence[Sequence[float]] = (),
    ) -> None:
        self.times, self.known, self.avoided = times, Span(known), Span(aside)
        self.Q: Rows = []
        self.diagonal: list[float] = []
        self.links: list[float] = []  # the last is the length of the spill
        self.spill = self.outside(start)  # what the last product has outside the basis

    def outside(self, w: Sequence[float]) -> Sequence[float]:
        """The part of w that a new vector may have."""
        return clear_of(self.known, self.avoided.remainder(w))

    def grow(self, steps: int) -> None:
        for _ in range(steps):
            self.Q.append(q := unit(self.spill))
            self.avoided.add(q)
            product = self.known.remainder(self.times(q))
            self.diagonal.append(a := dot(q, product))
            b, before = (self.links[-1], self.Q[-2]) if self.links else (0.0, q)
            rest = [x - a * y - b * z for x, y, z in zip(product, q, before)]
            # That is all there is in exact arithmetic. Rounding brings the older vectors back.
            self.spill = self.outside(rest)
            if self.is_full or length(self.spill) <= CONVERGED * length(product):
                self.links.append(0.0)  # A maps the basis into itself, so T is exact
                return
            self.links.append(length(self.spill))

    @property
    def is_full(self) -> bool:
        return len(self.known.vectors) + len(self.avoided.vectors) == len(self.spill)

    def estimates(self) -> tuple[list[float], list[float]]:
        """The eigenvalues of T, largest first, and their residuals.

        Only the newest vector's product spills out of the basis. So the residual of a candidate
        is that spill, times the candidate's share of the newest vector.
        """
        pairs = values_and_last_entries(self.diagonal, self.links[:-1])
        return [value for value, _ in pairs], [self.links[-1] * abs(share) for _, share in pairs]

    def pairs(self, count: int) -> Eigenpairs:
        """The best candidates. An eigenvector of T says how much to take of each vector in Q."""
        columns = list(zip(*self.Q))
        best = largest_pairs(self.diagonal, self.links[:-1], count)
        return [(value, [dot(shares, column) for column in columns]) for value, shares in best]

    def polished(self, pairs: Eigenpairs) -> Eigenpairs:
        """The pairs after one more product, which shrinks what they hold of lesser ones.

        The weight of a column in tiny units is then accurate beside that column's own size.
        """
        done, better = Span(self.known.vectors), Eigenpairs()
        for value, v in pairs:
            product = clear_of(done, self.times(v))  # 0, if the value was only rounding
            done.add(v := unit(product) if any(product) else v)
            better.append((value, v))
        return better


def clear_of(known: Span, w: Sequence[float]) -> Sequence[float]:
    """Twice over, since even 1e-16 of a timestamp's eigenvector outweighs all the other columns."""
    return known.remainder(known.remainder(w))
