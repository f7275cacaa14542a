"""Columns that are correlated with the components, but had no part in finding them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress
from math import fsum, sqrt

from ..linalg.matrix import Matrix, dot
from ..linalg.vector import Vector


class Supplementary:
    """The sums behind one column's correlations, gathered a batch of rows at a time."""

    def __init__(self, k: int) -> None:
        self.n = 0
        self.origin: float | None = None  # sums are taken from a first value, to survive offsets
        self.sums = [Vector([0.0] * 5)] * k  # for each component: Σx, Σy, Σx², Σy² and Σxy

    def add(self, column: Sequence[float], Y: Matrix[float]) -> None:
        """Rows where the column is NaN are passed over."""
        known = [x == x for x in column]
        if not (values := list(compress(column, known))):
            return
        self.origin = origin = values[0] if self.origin is None else self.origin
        x = [value - origin for value in values]
        self.n += len(x)
        for i, scores in enumerate(Y.columns):
            y = list(compress(scores, known))
            self.sums[i] += (fsum(x), fsum(y), dot(x, x), dot(y, y), dot(x, y))

    def correlations(self, variances: Sequence[float]) -> Vector[float]:
        """With the scores on each component; 0 where either does not vary."""
        found = []
        for (x, y, xx, yy, xy), variance in zip(self.sums, variances):
            n = max(1, self.n)
            spreads = sqrt(max(0, xx - x * x / n)) * sqrt(max(0, yy - y * y / n))
            found.append(
                max(-1.0, min(1.0, (xy - x * y / n) / spreads)) if spreads and variance else 0.0
            )
        return Vector(found)
