"""Columns that are correlated with the components, but had no part in finding them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress
from math import fsum, hypot, sqrt

from ..linalg.checks import require_finite
from ..linalg.matrix import Matrix, dot
from ..linalg.vector import Vector


class Supplementary:
    """The sums behind one column's correlations, gathered a batch of rows at a time."""

    def __init__(self, name: str, k: int) -> None:
        self.name, self.n = name, 0
        self.origin: float | None = None  # x is taken from a first value, to survive offsets
        self.total = self.length = 0.0  # Σx, and √Σx², which stays in range where Σx² would not
        self.sums = [Vector([0.0] * 3)] * k  # for each component: Σy, Σy² and Σxy

    def add(self, column: Sequence[float], Y: Matrix[float]) -> None:
        """Y holds whitened scores. Rows where the column is NaN are passed over."""
        known = [x == x for x in column]
        if not (values := list(compress(column, known))):
            return
        self.origin = origin = values[0] if self.origin is None else self.origin
        x = [value - origin for value in values]
        self.n, self.length = self.n + len(x), hypot(self.length, *x)
        require_finite([self.n * self.length], "the sum of a supplementary column")
        self.total += fsum(x)
        for i, scores in enumerate(Y.columns):
            y = list(compress(scores, known))
            self.sums[i] += (fsum(y), dot(y, y), dot(x, y))

    def correlations(self) -> Vector[float]:
        """With the scores on each component; 0 where those do not vary."""
        if not self.length:
            raise ValueError(
                "a supplementary column needs two different values in the rows that are used, "
                f"got {'only one' if self.n else 'none'} in {self.name!r}: it has no correlations"
            )
        n, x, found = self.n, self.total / self.length, []  # in units that make Σx² = 1
        for y, yy, xy in self.sums:
            spreads = sqrt(max(0, (1 - x * x / n) * (yy - y * y / n)))
            r = (xy / self.length - x * y / n) / spreads if spreads else 0.0
            found.append(max(-1.0, min(1.0, r)))
        return Vector(found)
