"""What a report gathers from the scored rows, a batch at a time: some to plot, and correlations."""

import heapq
from collections.abc import Sequence
from itertools import compress
from math import fsum, hypot, sqrt
from random import Random
from typing import NamedTuple

from ..linalg.checks import require_finite
from ..linalg.matrix import Matrix
from ..linalg.vector import Vector, dot
from ..model.fitted import Fit, Projection
from .facts import MOST_EXTREMES, components_for_distances

MOST_POINTS = 2000  # in a plot; more would make a page slow and show nothing new


class Sample(NamedTuple):
    row: int  # from 1
    cells: Sequence[float]
    label: str
    group: str | None
    t_squared: float
    squared_error: float


class Picker:
    """Keeps a random few of n rows, and those furthest out by T², by Q and in the plot."""

    def __init__(self, fit: Fit, n: int, axes: Sequence[int]) -> None:
        self.k = components_for_distances(fit)
        self.axes = [i for i in axes if i < len(fit.variances)]
        self.to_draw = sorted(Random(0).sample(range(n), min(n, MOST_POINTS)), reverse=True)
        self.seen = 0
        self.chosen: list[Sample] = []
        self.far: list[list[tuple[float, Sample]]] = [[], [], []]

    def add(self, full: Projection, labels: Sequence[str], groups: Sequence[str] | None) -> None:
        rows = full.numbers
        kept = full.leading(self.k)
        plane = kept if max(self.axes) < self.k else full.leading(max(self.axes) + 1)
        in_plot = list(map(hypot, *plane.whitened.T[self.axes]))
        t_squared, errors = list(kept.t_squared()), list(kept.squared_error())

        def sample(i: int) -> Sample:
            row = tuple(full.X[i])
            return Sample(
                rows[i], row, labels[i], groups[i] if groups else None, t_squared[i], errors[i]
            )

        while self.to_draw and self.to_draw[-1] < self.seen + len(rows):
            self.chosen.append(sample(self.to_draw.pop() - self.seen))
        for far, distances in zip(self.far, (t_squared, errors, in_plot)):
            to_beat = far[-1][0] if len(far) == MOST_EXTREMES else 0.0
            if max(distances) < to_beat:
                continue
            rivals = [i for i, distance in enumerate(distances) if distance >= to_beat]
            furthest = heapq.nlargest(MOST_EXTREMES, rivals, key=distances.__getitem__)
            far[:] = heapq.nlargest(
                MOST_EXTREMES, far + [(distances[i], sample(i)) for i in furthest]
            )
        self.seen += len(rows)

    def samples(self) -> tuple[Sample, ...]:
        every = [*self.chosen, *(sample for far in self.far for _, sample in far)]
        return tuple(sorted({sample.row: sample for sample in every}.values()))


class Supplementary:
    """The sums behind one column's correlations, gathered a batch of rows at a time."""

    def __init__(self, name: str, k: int) -> None:
        self.name, self.n = name, 0
        self.origin: float | None = None  # subtracted from every x, so that an offset cancels early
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
