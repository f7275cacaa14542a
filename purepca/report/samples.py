"""The rows that a report draws and names, picked from any number that stream past."""

from __future__ import annotations

import heapq
from collections.abc import Sequence
from math import hypot
from random import Random
from typing import NamedTuple

from ..linalg.matrix import Matrix
from ..model.choose import for_share
from ..model.fitted import Fit, Placed

MOST_POINTS = 2000  # in a plot; more would make a page slow and show nothing new
MOST_EXTREMES = 10  # of each kind: enough to show an outlier, and too few to look like a cluster
SIGNAL = 0.9  # if a model keeps every component, distances go by those that reach this share


class Sample(NamedTuple):
    row: int  # from 1
    cells: Sequence[float]
    label: str
    group: str | None
    t_squared: float
    squared_error: float


def components_for_distances(fit: Fit) -> int:
    """The model's own k, unless that leaves nothing out, and so nothing for Q to measure."""
    varying = list(filter(None, fit.variances))
    if fit.noise_variance or len(varying) < 2:
        return len(fit.variances)
    return min(max(2, for_share(SIGNAL, varying)), len(varying) - 1)


class Picker:
    """Keeps a random few of n rows, and those furthest out by T², by Q and in the plot."""

    def __init__(self, fit: Fit, n: int, axes: Sequence[int]) -> None:
        self.k = components_for_distances(fit)
        self.axes = [i for i in axes if i < len(fit.variances)]
        self.lucky = sorted(Random(0).sample(range(n), min(n, MOST_POINTS)), reverse=True)
        self.seen = 0
        self.chosen: list[Sample] = []
        self.far: list[list[tuple[float, Sample]]] = [[], [], []]

    def add(self, placed: Placed, labels: Sequence[str], groups: Sequence[str] | None) -> None:
        rows = placed.numbers
        near, p = placed.leading(self.k), placed.X.shape[1]
        plane = near if max(self.axes) < self.k else placed.leading(max(self.axes) + 1)
        in_plot = list(map(hypot, *(plane.whitened.columns[i] for i in self.axes)))
        t_squared, errors = list(near.t_squared()), list(near.squared_error())

        def sample(i: int) -> Sample:
            row = placed.X.entries[i * p : (i + 1) * p]
            return Sample(
                rows[i], row, labels[i], groups[i] if groups else None, t_squared[i], errors[i]
            )

        while self.lucky and self.lucky[-1] < self.seen + len(rows):
            self.chosen.append(sample(self.lucky.pop() - self.seen))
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


def scores_of(samples: Sequence[Sample], fit: Fit, i: int, whiten: bool) -> Sequence[float]:
    """The samples' scores on component i."""
    one = fit._replace(variances=fit.variances[i : i + 1], components=fit.components[i : i + 1])
    placed = Placed(one, Matrix.from_rows([sample.cells for sample in samples]))
    return (placed.whitened if whiten else placed.scores).entries
