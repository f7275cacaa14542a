"""What there is to tell about a fitted model, as plain data."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import dist, fsum, sqrt

from ..linalg.cells import is_whole
from ..linalg.vector import Vector
from .result import Fit
from .samples import Picker, components_for_distances, scores_of

DOMINANT = 0.9  # a column with more than this share of the variance is worth a warning
MANY_COLUMNS = 40
SMOOTH = 0.5  # squared steps between neighboring weights, over their scatter; for noise it is 2


class Summary:
    def __init__(
        self,
        fit: Fit,
        whitened: bool = False,
        picker: Picker | None = None,
        columns: Sequence[str] | None = None,
        notes: Sequence[str] = (),
        color_name: str = "",
        axes: tuple[int, int] = (0, 1),
        supplementary: Mapping[str, Sequence[float]] | None = None,
    ) -> None:
        self.fit, self.whitened, self.axes = fit, whitened, axes
        self.columns = tuple(columns or fit.names or (f"x{j + 1}" for j in range(len(fit.mean))))
        self.variances, self.shares, self.components = fit.variances, fit.shares, fit.components
        self.cumulative = Vector(accumulate(fit.shares))
        self.total = fsum(fit.column_variances)
        self.notes, self.color_name = tuple(notes), color_name
        self.supplementary = dict(supplementary or {})
        self.samples, self.samples_seen = (picker.samples(), picker.seen) if picker else ((), 0)

    def correlations(self, i: int) -> Vector[float]:
        """The correlation of each column with the scores on component i; 0 for a constant one."""
        weights = self._component(i)
        return Vector(
            x * sqrt(self.variances[i]) / sqrt(variance) + 0.0 if variance else 0.0
            for x, variance in zip(weights, self.fit.column_variances)
        )

    def contributions(self, i: int) -> Vector[float]:
        """Each column's share of component i: its entry squared. They sum to 1."""
        return Vector(x * x for x in self._component(i))

    def _component(self, i: int) -> Vector[float]:
        if not is_whole(i) or not 0 <= i < len(self.components):
            raise ValueError(f"a component must be from 0 to {len(self.components) - 1}, got {i!r}")
        return self.components[i]

    def scores(self, i: int) -> Sequence[float]:
        """Of the rows that are drawn."""
        return scores_of(self.samples, self.fit, i, self.whitened)

    def dominant_column(self) -> tuple[str, float] | None:
        """The name and the share of a column that has nearly all the variance."""
        variance, name = max(zip(self.fit.column_variances, self.columns))
        others_vary = sum(map(bool, self.fit.column_variances)) > 1
        return (
            (name, variance / self.total)
            if others_vary and variance > DOMINANT * self.total
            else None
        )

    def typical_distances(self) -> tuple[int, int, float]:
        """The k that the distances go by, and the mean T² and Q of the training rows, nearly."""
        k = components_for_distances(self.fit)
        return k, *typical_distances(self.fit.leading(k))

    def column_positions(self) -> Sequence[float] | None:
        """Where each column lies, if they are many and in an order, as those of a spectrum are."""
        p, weights = len(self.columns), list(self.components[0])
        if p <= MANY_COLUMNS:
            return None
        found = [re.findall(r"(?:^-)?\d+(?:\.\d+)?", name) for name in self.columns]
        numbers = [float(each[-1]) for each in found if each]
        steps = [b - a for a, b in zip(numbers, numbers[1:])]
        is_axis = len(numbers) == p and (min(steps) > 0 or max(steps) < 0)
        if is_axis and numbers[0] not in (0, 1):  # 1, 2, 3, … may only count the columns
            return numbers
        scatter = dist(weights, [fsum(weights) / p] * p) ** 2
        is_smooth = dist(weights[1:], weights[:-1]) ** 2 < SMOOTH * scatter
        return (numbers if is_axis else range(1, p + 1)) if is_smooth else None


def typical_distances(fit: Fit) -> tuple[int, float]:
    """T² averages the number of components that vary, and Q the variance that they leave out."""
    k, p = fit.components.shape
    return sum(map(bool, fit.variances)), fit.noise_variance * (p - k)
