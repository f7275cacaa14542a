"""What there is to tell about a fitted model, as plain data."""

from __future__ import annotations

import heapq
from collections.abc import Iterable, Sequence
from itertools import accumulate
from math import hypot, sqrt
from random import Random
from typing import NamedTuple

from ..linalg.vector import Vector
from .pca import PCA

MOST_POINTS = 2000  # in a plot; more would make a page slow and show nothing new
MOST_EXTREMES = 10  # enough to show an outlier; many more would look like a cluster of their own


class Sample(NamedTuple):
    row: int
    scores: Sequence[float]  # on the first two components
    label: str
    group: str | None


class Summary:
    def __init__(
        self,
        model: PCA,
        samples: Iterable[Sample] = (),
        columns: Sequence[str] | None = None,
        notes: Sequence[str] = (),
        color_name: str = "",
    ) -> None:
        fit = model.result_
        self.n_samples, self.ddof = fit.n, fit.ddof
        self.standardized, self.whitened = fit.standardized, bool(model.whiten)
        self.columns = tuple(columns or fit.names or (f"x{j + 1}" for j in range(len(fit.mean))))
        self.variances, self.shares, self.components = fit.variances, fit.shares, fit.components
        self.cumulative = Vector(accumulate(fit.shares))
        self.column_variances = fit.column_variances
        self.notes, self.color_name = tuple(notes), color_name
        self.samples, self.samples_seen = thinned(samples, fit.variances, self.whitened)

    def correlations(self, i: int) -> Vector[float]:
        """The correlation of each column with the scores on component i; 0 for a constant one."""
        return Vector(
            x * sqrt(self.variances[i]) / sqrt(variance) if variance else 0.0
            for x, variance in zip(self.components[i], self.column_variances)
        )

    def contributions(self, i: int) -> Vector[float]:
        """Each column's share of component i: its entry squared. They sum to 1."""
        return Vector(x * x for x in self.components[i])


def thinned(
    samples: Iterable[Sample], variances: Sequence[float], whitened: bool
) -> tuple[tuple[Sample, ...], int]:
    """A random few of a stream of samples, plus those furthest out; and how many there were."""
    random, seen = Random(0).random, 0
    spreads = [1.0 if whitened or not v else sqrt(v) for v in variances[:2]]
    lucky: list[tuple[float, Sample]] = []
    far: list[tuple[float, Sample]] = []
    for sample in samples:
        seen += 1
        distance = hypot(*(y / s for y, s in zip(sample.scores, spreads)))
        for heap, key, room in (lucky, random(), MOST_POINTS), (far, distance, MOST_EXTREMES):
            (heapq.heappush if len(heap) < room else heapq.heappushpop)(heap, (key, sample))
    return tuple(sorted({sample.row: sample for _, sample in lucky + far}.values())), seen
