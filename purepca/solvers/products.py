"""Many inner products at once, by the law of cosines.

    |u − v|² = |u|² + |v|² − 2 u·v

So a distance gives an inner product, and `math.dist` finds a distance several times sooner than
Python multiplies and adds, since it makes no float object along the way. Its rounding does not
grow with the length of the vectors either. But the subtraction leaves an error near 1e-16 of
|u|² + |v|², so the two vectors must first be scaled to about the same length.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import repeat
from math import dist, log2, sqrt, sumprod
from operator import mul

from ..linalg.checks import require_finite
from ..linalg.vector import length
from .limits import forms_the_covariance
from .progress import tell

ALIKE = 2  # a length within this factor of the median is left as it is
CACHED = 500_000  # floats that a processor's cache holds

Vectors = Sequence[Sequence[float]]
Eigenpairs = list[tuple[float, Sequence[float]]]


def standard_deviations(columns: Vectors, divisor: int) -> list[float]:
    """√(z·z / divisor) for each centered column z. We also call this the column's spread."""
    spreads = [length(z) / sqrt(divisor) for z in columns]
    require_finite(spreads, "the spread of column {}")
    return spreads


class Multiplier:
    """Vectors of about one length, held ready to be multiplied by many others."""

    def __init__(self, vectors: Vectors, lengths: Sequence[float] = ()) -> None:
        self.vectors = vectors
        self.squares = [size * size for size in lengths or map(length, vectors)]
        self.typical = sqrt(sum(self.squares) / len(vectors)) or 1.0

    def gram(self) -> list[list[float]]:
        """The Gram matrix: the inner product of each with each. Since u·v = v·u, half is copied."""
        lower = []
        for i, (u, a) in enumerate(zip(self.vectors, self.squares)):
            tell(f"inner products, {(i / len(self.vectors)) ** 2:.0%}")
            others = zip(self.squares, map(dist, self.vectors[:i], repeat(u)))
            lower.append([(a + b - d * d) / 2 if a and b else 0.0 for b, d in others] + [a])
        return [row + [below[i] for below in lower[i + 1 :]] for i, row in enumerate(lower)]

    def times(self, w: Sequence[float]) -> list[float]:
        """The inner product of each with w.

        >>> [round(x, 12) for x in Multiplier([(3, 4), (0, 5)]).times([100, 1])]
        [304.0, 5.0]
        """
        if not (factor := length(w) / self.typical):
            return [sumprod(v, w) for v in self.vectors]
        u = tuple([x / factor for x in w])
        a, half = length(u) ** 2, factor / 2
        each = zip(self.squares, map(dist, self.vectors, repeat(u)))
        return [(a + b - d * d) * half if b else 0.0 for b, d in each]


def transposed(vectors: Vectors) -> Vectors:
    """Their first entries, their second entries, and so on.

    Floats that were made one after another lie side by side in memory. Past the size of the cache,
    those are so much quicker to read that it pays to make them anew, in their new order.
    """
    if len(vectors) * len(vectors[0]) > CACHED:
        return [tuple([x + 0.0 for x in line]) for line in zip(*vectors)]
    return list(zip(*vectors))


def equilibrated(vectors: Vectors) -> tuple[Multiplier, list[float]]:
    """The vectors at about one length, and what each was divided by."""
    lengths = list(map(length, vectors))
    sizes = sorted(filter(None, lengths)) or [1.0]
    median = sizes[len(sizes) // 2]
    scaled, factors = [], []
    for v, size in zip(vectors, lengths):
        is_alike = not size or 1 / ALIKE < size / median < ALIKE
        factor = 1.0 if is_alike else 2.0 ** round(log2(size) - log2(median))  # changes no digit
        if not is_alike:
            v = [x / factor for x in v]
        scaled.append(v if isinstance(v, tuple) else tuple(v))  # `dist` copies a list each time
        factors.append(factor)
    return Multiplier(scaled, [size / f for size, f in zip(lengths, factors)]), factors


def gram_matrix(vectors: Vectors) -> list[list[float]]:
    """The inner product of every vector with every other.

    >>> [[round(x, 12) for x in row] for row in gram_matrix([[3, 4], [0, 2]])]
    [[25.0, 8.0], [8.0, 4.0]]
    """
    return Products(vectors, 1).covariance()


def matrix_product(A: Vectors, B: Vectors) -> list[Sequence[float]]:
    """The rows of A @ B."""
    columns, factors = equilibrated(transposed(B))
    rows: list[Sequence[float]] = []
    for row in A:
        tell(f"combining rows, {len(rows) + 1} of {len(A)}")
        rows.append(tuple(map(mul, columns.times(row), factors)))
    return rows


class Products:
    """The products of a centered table Z = U S that the solvers need.

    S is diagonal, and holds the factors that make the columns of U alike in length.
    """

    def __init__(self, columns: Vectors, divisor: int) -> None:
        self.n, self.p, self.divisor = len(columns[0]), len(columns), divisor
        self.columns, self.factors = equilibrated(columns)
        self.made = 0  # products with the covariance, so far

    @cached_property
    def rows(self) -> Multiplier:
        return Multiplier(transposed(self.columns.vectors))

    @cached_property
    def gram_rows(self) -> Multiplier:
        """The rows of UᵀU."""
        return Multiplier(list(map(tuple, self.columns.gram())))

    def covariance(self) -> list[list[float]]:
        """C = S UᵀU S / divisor."""
        S, divisor = self.factors, self.divisor
        return [
            [x * r * s / divisor for x, s in zip(row, S)] for row, r in zip(self.columns.gram(), S)
        ]

    def variance_along(self, v: Sequence[float]) -> float:
        """‖Zv‖² / divisor. This comes from the data, and so is free of the rounding in C."""
        return length(self.rows.times(list(map(mul, self.factors, v)))) ** 2 / self.divisor

    def covariance_times(self, v: Sequence[float]) -> list[float]:
        """Cv = S Uᵀ(U S v) / divisor. Once that has been needed often, UᵀU is formed instead."""
        w = list(map(mul, self.factors, v))
        if forms_the_covariance(self.n, self.p, self.made):
            w = self.gram_rows.times(w)
        else:
            w = self.columns.times(self.rows.times(w))
        self.made += 1
        return [x * factor / self.divisor for x, factor in zip(w, self.factors)]
