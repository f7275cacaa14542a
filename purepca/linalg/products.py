"""The products of a large centered table Z that the solvers need, by the law of cosines."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from operator import mul

from .cosines import Multiplier, evened, scaled_both_ways
from .limits import forms_the_covariance
from .matrix import Matrix
from .sums import length

CACHED = 100_000  # floats that a processor keeps at hand


class Products:
    """With S for the columns' sizes, Z = U S.

    The columns of U are alike in length, so one in tiny units is treated as well as a large one.
    """

    def __init__(self, Z: Matrix[float], divisor: int) -> None:
        (self.n, self.p), self.divisor = Z.shape, divisor
        self.columns, self.sizes = evened(Z.columns, Z.column_lengths)
        self.made = 0  # products with the covariance, so far

    @cached_property
    def rows(self) -> Multiplier:
        rows: Iterable[Sequence[float]] = zip(*self.columns.vectors)
        if self.n * self.p > CACHED:  # new floats lie side by side in memory, and are read sooner
            rows = (tuple([x + 0.0 for x in row]) for row in rows)
        return Multiplier(list(rows))

    @cached_property
    def formed(self) -> Multiplier:
        """UᵀU."""
        return Multiplier(list(map(tuple, self.columns.gram())))

    def covariance(self) -> Matrix[float]:
        """S UᵀU S / divisor."""
        return scaled_both_ways(self.columns.gram(), self.sizes, self.divisor)

    def variance_along(self, v: Sequence[float]) -> float:
        """From the scores U S v themselves, with no covariance to round."""
        return length(self.rows.times(list(map(mul, self.sizes, v)))) ** 2 / self.divisor

    def covariance_times(self, v: Sequence[float]) -> list[float]:
        """Cv, by two passes over U or else by way of UᵀU."""
        w = list(map(mul, self.sizes, v))
        if forms_the_covariance(self.n, self.p, self.made):
            w = self.formed.times(w)
        else:
            w = self.columns.times(self.rows.times(w))
        self.made += 1
        return [x * size / self.divisor for x, size in zip(w, self.sizes)]
