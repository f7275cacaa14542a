"""What fitting learns, and what follows from it for any rows: their scores and their distances."""

from collections.abc import Sequence
from functools import cached_property
from math import fsum, inf, sqrt
from typing import NamedTuple

from ..linalg.checks import Names, require_width
from ..linalg.matrix import Matrix, as_result
from ..linalg.vector import Vector, dot, length
from ..solvers.basis import outside
from ..solvers.products import Vectors
from ..steps import project, reconstruct
from . import quick

LEAST_BY_PYTHAGORAS = 1e-4  # a Q below this share of ‖z‖² would have lost four digits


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
    # Adding more rows takes these two as well. `precision` is None if a component is unknown.
    other_components: Sequence[Sequence[float]] = ()
    precision: Sequence[float] | None = None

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

    def projection(self, X: Vectors, numbers: Sequence[int] = ()) -> Projection:
        """Rows of floats, moved and scaled as the training rows were. `numbers` name them."""
        n, p = len(X), len(X[0])
        require_width(p, len(self.mean))
        if quick.is_small(n, p):
            A = Matrix.from_rows(X) - self.mean - self.mean_remainder
            Z: Vectors = A / self.scale if self.standardized else A
        else:
            Z = quick.centered_rows(X, self.mean, self.mean_remainder)
            if self.standardized:
                Z = quick.scaled_rows(Z, self.scale)
        return Projection(self, X, Z, numbers or range(n))

    def restored(self, Y: Matrix[float], whiten: bool = False) -> Matrix[float]:
        """The rows that have these scores, less what the components leave out."""
        require_width(Y.shape[1], len(self.variances))
        if whiten:
            Y = Y * self.spreads
        if quick.is_small(len(Y), len(self.mean)):
            return reconstruct(Y, self.components) * self.scale + self.mean_remainder + self.mean
        return quick.restored(Y, self.components, self.scale, self.mean, self.mean_remainder)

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
            precision=None,
        )


class Projection:
    """Rows X as a model sees them: their scores, and how unusual each row is."""

    def __init__(self, fit: Fit, X: Vectors, Z: Vectors, numbers: Sequence[int]) -> None:
        self.fit = fit
        self.X = X
        self.Z = Z  # X, moved and scaled as the training rows were
        self.numbers = numbers  # which name the rows

    def leading(self, k: int) -> Projection:
        """The same rows, as a model of only the first k components sees them."""
        if k >= len(self.fit.variances):
            return self
        return Projection(self.fit.leading(k), self.X, self.Z, self.numbers)

    @cached_property
    def scores(self) -> Matrix[float]:
        if isinstance(self.Z, Matrix):  # as it is for a small table
            return project(self.Z, self.fit.components)
        return quick.scores(self.Z, self.fit.components)

    @cached_property
    def whitened(self) -> Matrix[float]:
        return rescale(self.scores, self.fit.spreads)

    def t_squared(self) -> Vector[float]:
        """Hotelling's T²: the squared length of a row's scores, each in standard deviations."""
        return self.finite("T²", [dot(y, y) for y in self.whitened])

    def squared_error(self) -> Vector[float]:
        """Q = ‖z − z PᵀP‖²: the squared length of what the components leave out of a row."""
        k, p = self.fit.components.shape
        if k == p:
            return Vector([0.0] * len(self.Z))
        # By Pythagoras, Q = ‖z‖² − ‖y‖², which needs no further product.
        whole, within = list(map(length, self.Z)), map(length, self.scores)
        errors = [(z - y) * (z + y) for z, y in zip(whole, within)]
        # Where that has cancelled, or overflowed to inf or NaN, go by the definition instead.
        doubtful = [i for i, z in enumerate(whole) if not errors[i] > LEAST_BY_PYTHAGORAS * z * z]
        if doubtful:
            Z = as_result(self.Z[i] for i in doubtful)
            for i, rest in zip(doubtful, outside(Z, self.fit.components)):
                errors[i] = dot(rest, rest)
        return self.finite("Q", errors)

    def finite(self, name: str, squares: list[float]) -> Vector[float]:
        if inf in squares:
            raise ValueError(
                f"{name} of row {self.numbers[squares.index(inf)]} overflows a float, which ends "
                "near 1e308: that row lies too far from the mean, so check its values and units"
            )
        return Vector(squares)


def rescale(A: Matrix[float], scales: Sequence[float]) -> Matrix[float]:
    """Each column divided by its scale. A scale of 0 leaves a column of zeros."""
    return as_result([x / scale if scale else 0.0 for x, scale in zip(row, scales)] for row in A)
