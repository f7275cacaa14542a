"""How unusual a row is: within the components that were kept, and outside them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from math import hypot, inf

from ..linalg.basis import outside
from ..linalg.matrix import Matrix, dot
from ..linalg.vector import Vector
from ..steps import project, rescale
from .result import Fit

CANCELLED = 1e-4  # a difference below this share of its terms has lost four digits


class Placed:
    """Rows as a model sees them. Each result is worked out when it is first read."""

    def __init__(self, fit: Fit, X: Matrix[float], numbers: Sequence[int] = ()) -> None:
        self.fit, self.X, self.Z = fit, X, fit.centered(X)
        self.numbers = numbers or range(len(X))  # by which the user knows the rows

    @cached_property
    def scores(self) -> Matrix[float]:
        return project(self.Z, self.fit.components)

    @cached_property
    def whitened(self) -> Matrix[float]:
        return rescale(self.scores, self.fit.spreads)

    @cached_property
    def t_squared(self) -> Vector[float]:
        """Hotelling's T²: the squared length of a row's scores, each in standard deviations."""
        return self.finite("T²", [size * size for size in map(hypot, *self.whitened.columns)])

    @cached_property
    def squared_error(self) -> Vector[float]:
        """Q: the squared length of what the components leave out of a row."""
        k, p = self.fit.components.shape
        if k == p:
            return Vector([0.0] * len(self.Z))
        # By Pythagoras, that is the row's squared length less that of its scores.
        whole = list(map(hypot, *self.Z.columns))
        errors = [(z - y) * (z + y) for z, y in zip(whole, map(hypot, *self.scores.columns))]
        # Where that has cancelled, or overflowed to inf or NaN, measure what is left instead.
        doubtful = [i for i, (q, z) in enumerate(zip(errors, whole)) if not q > CANCELLED * z * z]
        if doubtful:
            rows = Matrix.from_columns(
                [column[i] for i in doubtful] for column in map(tuple, self.Z.columns)
            )
            for i, rest in zip(doubtful, outside(rows, self.fit.components)):
                errors[i] = dot(rest, rest)
        return self.finite("Q", errors)

    def finite(self, name: str, squares: list[float]) -> Vector[float]:
        if inf in squares:
            raise ValueError(
                f"{name} of row {self.numbers[squares.index(inf)]} overflows a float, which ends "
                "near 1e308: that row lies too far from the mean, so check its values and units"
            )
        return Vector(squares)

    def leading(self, k: int) -> Placed:
        """The same rows, as a model of only the first k components sees them."""
        if k >= len(self.fit.variances):
            return self
        other: Placed = object.__new__(Placed)
        other.fit, other.X, other.Z = self.fit.leading(k), self.X, self.Z
        other.numbers = self.numbers
        if "scores" in vars(self):
            other.scores = Matrix.from_columns(self.scores.columns[:k])
        return other
