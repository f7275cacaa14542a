"""What there is to tell about a fitted model, as plain data."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from itertools import accumulate, compress
from math import dist, fsum, hypot, sqrt

from ..linalg.checks import is_whole, require_finite
from ..linalg.matrix import Matrix
from ..linalg.vector import Vector, dot
from ..model.fitted import Fit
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
