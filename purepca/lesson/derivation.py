"""Every value of a PCA worked by hand, recorded once so that any format can draw it."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from math import atan2, cos, degrees, hypot, radians, sin
from typing import Any, NamedTuple

from ..linalg.jacobi import Rotation, jacobi
from ..linalg.matrix import Matrix, dot
from ..steps import center, covariance, divisor, mean, require_possible, variance_along
from .eigenvectors import Numbers, normalized, null_space, orthogonal, shifted, tidy
from .polynomial import characteristic, factorize
from .surd import Number, root

Entries = tuple[Numbers, ...]

WORKED_EXAMPLE = "-1 -2; -1 0; 0 0; 2 1; 0 1"
DEFAULT_SHARE = Fraction(4, 5)
CANCELLED = 1e-14  # a float sum this small beside its own terms is a zero, blurred by rounding
UNCORRELATED = 1e-6  # likewise a correlation between scores: far below the four digits shown


class Derivation:
    """The steps, in order. A Fraction or a Surd is exact; a float is rounded."""

    def __init__(
        self,
        X: Matrix[Fraction],
        k: int | None = None,
        *,
        standardize: bool = False,
        ddof: int = 1,
        names: Sequence[str] | None = None,
    ) -> None:
        n, p = X.shape
        self.divisor = divisor(n, ddof)
        if k is not None:
            require_possible(k, n, p)
        self.data, self.names, self.ddof, self.standardized = X, names, ddof, standardize
        self.mean = mean(X)
        self.centered = center(X)
        self._find_covariance()
        self._run_jacobi()
        self._find_eigenvalues()
        self._find_eigenvectors()
        self._diagonalize()
        self._choose(k)
        self._project()
        self.plane = self._plane()

    def _find_covariance(self) -> None:
        raw = covariance(self.data, self.ddof)
        if not any(map(any, raw)):
            raise ValueError("the data must vary, got no variance at all: every row is the same")
        self._weights = [(self.standardized and row[j]) or Fraction(1) for j, row in enumerate(raw)]
        self.scale = tuple(map(root, self._weights))
        per: list[Any] = [1 / s for s in self.scale]
        self.Z: Entries = tuple(tuple(z * r for z, r in zip(row, per)) for row in self.centered)
        self.covariance: Entries = tuple(
            tuple(c * r * s for c, s in zip(row, per)) for row, r in zip(raw, per)
        )
        # Standardizing makes the covariance S⁻¹CS⁻¹, which is full of square roots. S⁻²C has none,
        # has the same eigenvalues, and its eigenvectors w give the wanted ones as Sw.
        self._rational = Matrix([c / w for c in row] for row, w in zip(raw, self._weights))
        self._floats = Matrix(map(float, row) for row in self.covariance)

    def _run_jacobi(self) -> None:
        rotations: list[Rotation] = []
        self.jacobi_values, self.jacobi_vectors = jacobi(self._floats, rotations.append)
        self.rotations = tuple(rotations)
        self.off_diagonal = tuple(map(off_diagonal, [self._floats, *(r.matrix for r in rotations)]))

    def _find_eigenvalues(self) -> None:
        self.polynomial = characteristic(self._rational)
        self.factors, roots = factorize(self.polynomial)
        self.eigenvalues: Numbers = tuple(roots)
        self.other_divisor = len(self.data) - (self.ddof == 0)
        ratio = Fraction(1) if self.standardized else Fraction(self.divisor, self.other_divisor)
        self.other_eigenvalues: Numbers = tuple(value * ratio for value in roots)

    def _find_eigenvectors(self) -> None:
        roots = self.eigenvalues
        vectors: list[Numbers] = []
        while len(vectors) < len(roots):
            value = roots[len(vectors)]
            if isinstance(value, float):
                vectors.append(self.jacobi_vectors[len(vectors)])
            else:  # a repeated eigenvalue brings as many vectors as it has copies
                basis = orthogonal(null_space(shifted(self._rational, value)), self._weights)
                vectors += [tidy([x * s for x, s in zip(w, self.scale)]) for w in basis]
        self.eigenvectors: Entries = tuple(vectors)
        self.shifted = tuple(shifted(self.covariance, value) for value in roots)
        self.image: Numbers = tuple(inner(row, vectors[0]) for row in self.covariance)  # C v₁
        self.squared_lengths, self.components = zip(*map(normalized, vectors))

    def _diagonalize(self) -> None:
        Z, axes = list(map(floats, self.Z)), range(len(self.components))
        self._near = [[inner(z, u) for z in Z] for u in map(floats, self.components)]  # the scores
        self.diagonalized: Entries = tuple(tuple(self._between(i, j) for j in axes) for i in axes)

    def _between(self, i: int, j: int) -> Any:
        """Entry (i, j) of P C Pᵀ. In floats it is more accurate as the covariance of the scores."""
        u, v = self.components[i], self.components[j]
        if isinstance(u[0], float) or isinstance(v[0], float):
            a, b = self._near[i], self._near[j]
            product = dot(a, b)
            related = abs(product) > UNCORRELATED * hypot(*a) * hypot(*b)
            return product / self.divisor if related else 0.0
        return inner(u, [inner(row, v) for row in self.covariance])

    def _choose(self, k: int | None) -> None:
        self.total = -self.polynomial[1]
        self.shares: Numbers = tuple(value / self.total for value in self.eigenvalues)
        self.cumulative: Numbers = (*accumulate(self.shares[:-1]), Fraction(1))
        self.k_was_given = k is not None
        short = sum(share < DEFAULT_SHARE for share in self.cumulative[:-2])
        self.k = int(k) if k else short + 1

    def _project(self) -> None:
        P = self.components[: self.k]
        columns = [
            near if isinstance(u[0], float) else [inner(z, u) for z in self.Z]
            for u, near in zip(P, self._near)
        ]
        self.scores: Entries = tuple(zip(*columns))
        if any(self.eigenvalues[self.k :]):
            back: Any = [[inner(y, column) for column in zip(*P)] for y in self.scores]
        else:  # nothing that varies was dropped, so Y P is Z, even where P is rounded
            back = self.Z
        self.reconstruction: Entries = tuple(
            tuple(inner([z, m], [s, 1]) for z, s, m in zip(row, self.scale, self.mean))
            for row in back
        )
        self.residual: Entries = tuple(
            tuple(inner([z, b], [1, -1]) for z, b in zip(*rows)) for rows in zip(self.Z, back)
        )
        errors = [e for row in self.residual for e in row]
        self.squared_error: Number = inner(errors, errors)
        self.lost: Number = sum(self.eigenvalues[self.k :], Fraction(0))

    def _plane(self) -> Plane | None:
        if len(self.mean) == 1:
            return None
        if len(self.mean) == 2:
            points, C = list(map(floats, self.Z)), self._floats
            axes = list(map(floats, self.components))
        else:
            points, axes = list(zip(*self._near[:2])), [(1.0, 0.0), (0.0, 1.0)]
            C = Matrix(floats(row[:2]) for row in self.diagonalized[:2])
        peak = (degrees(atan2(axes[0][1], axes[0][0])) + 90) % 180 - 90
        angles = [peak if angle == round(peak) else angle for angle in range(-90, 91)]
        turning = [(a, variance_along(C, (cos(radians(a)), sin(radians(a))))) for a in angles]
        return Plane(points, axes, peak, turning)


class Plane(NamedTuple):
    """The cloud as it can be drawn: Z itself for two columns, else the first two scores."""

    points: Sequence[tuple[float, ...]]
    axes: Sequence[tuple[float, ...]]
    peak: float  # the angle of the first component, in degrees
    turning: Sequence[tuple[float, float]]  # (angle, variance in that direction)


def floats(v: Sequence[Number]) -> tuple[float, ...]:
    return tuple(map(float, v))


def inner(u: Sequence[Any], v: Sequence[Any]) -> Any:
    """u·v: exact if both are, and otherwise a float with no rounding dust where 0 belongs."""
    if float not in map(type, [*u, *v]):
        return dot(u, v)
    a, b = floats(u), floats(v)
    value = dot(a, b)
    return value if abs(value) > CANCELLED * max(abs(x * y) for x, y in zip(a, b)) else 0.0


def off_diagonal(A: Matrix[float]) -> float:
    """The root of the sum of squares off the diagonal, which Jacobi drives to zero."""
    return hypot(*(x for i, row in enumerate(A) for j, x in enumerate(row) if i != j))
