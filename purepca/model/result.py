"""What fitting learns, and the mapping between rows and scores that follows from it."""

from __future__ import annotations

from collections.abc import Sequence
from math import fsum, sqrt
from typing import NamedTuple

from ..linalg.forms import Names
from ..linalg.matrix import Matrix
from ..linalg.vector import Vector
from ..steps import project, reconstruct, rescale
from .cloud import Cloud, deviations
from .data import require_width


class Rest(NamedTuple):
    """What else it takes to add more rows to a result."""

    totals: tuple[int, ...]
    precision: tuple[float, ...]
    other_components: Sequence[Sequence[float]]


class Fit(NamedTuple):
    """Variances are those of the columns after division by `scale`."""

    n: int
    names: Names
    ddof: int
    standardized: bool
    solver: str
    mean: Vector[float]
    mean_remainder: Vector[float]  # the digits of the mean that one float cannot hold
    scale: Vector[float]
    column_variances: Vector[float]
    variances: Vector[float]
    other_variances: Vector[float]  # those above 0 that were found but not kept
    noise_variance: float
    components: Matrix[float]
    rest: Rest | None = None  # known only if every component was found

    @property
    def shares(self) -> Vector[float]:
        total = fsum(self.column_variances)
        return Vector(min(1.0, value / total) for value in self.variances)

    @property
    def spreads(self) -> Vector[float]:
        """The standard deviation along each component."""
        return Vector(map(sqrt, self.variances))

    @property
    def singular_values(self) -> Vector[float]:
        """The length of each column of scores, before whitening."""
        return self.spreads * sqrt(self.n - self.ddof)

    def centered(self, X: Matrix[float]) -> Matrix[float]:
        """Z: the rows of X, moved and scaled as the training rows were."""
        require_width(X.shape[1], len(self.mean))
        Z = Matrix.from_columns(map(deviations, X.columns, self.mean, self.mean_remainder))
        return Z / self.scale if self.standardized else Z

    def scores(self, X: Matrix[float], whiten: bool = False) -> Matrix[float]:
        """Y: the rows of X along the components."""
        Y = project(self.centered(X), self.components)
        return rescale(Y, self.spreads) if whiten else Y

    def restored(self, Y: Matrix[float], whiten: bool = False) -> Matrix[float]:
        """The rows that have these scores, less what the components leave out."""
        require_width(Y.shape[1], len(self.variances))
        Z = reconstruct(Y * self.spreads if whiten else Y, self.components)
        return Matrix.from_columns(
            [z * scale + remainder + mean for z in column]
            for column, mean, remainder, scale in zip(
                Z.columns, self.mean, self.mean_remainder, self.scale
            )
        )

    def cloud(self) -> Cloud | None:
        """Each axis, as long as its scores are. These rows have the data's ZᵀZ, and no more."""
        if not self.rest:
            return None
        spreads = Vector([*self.spreads, *map(sqrt, self.other_variances)])
        axes = Matrix.from_rows([*self.components, *self.rest.other_components])
        F = (axes.T * (spreads * sqrt(self.n - self.ddof))).T * self.scale
        return Cloud(self.n, self.names, self.rest.totals, self.rest.precision, F)

    def leading(self, k: int) -> Fit:
        """The result with only its first k components."""
        kept, p = self.components.shape
        if k >= kept:
            return self
        return self._replace(
            variances=self.variances[:k],
            other_variances=Vector([*filter(None, self.variances[k:]), *self.other_variances]),
            noise_variance=(fsum(self.variances[k:]) + self.noise_variance * (p - kept)) / (p - k),
            components=self.components[:k],
        )
