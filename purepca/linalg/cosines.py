"""Many inner products at once, by the law of cosines.

    |u − v|² = |u|² + |v|² − 2 u·v

So a distance gives an inner product, and `math.dist` finds a distance several times sooner than
Python multiplies and adds, since it makes no float object along the way. It does not pile up
rounding either. The subtraction leaves an error near 1e-16 of |u|² + |v|², though, so the two
vectors must first be brought to about the same length.
"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from itertools import repeat
from math import dist, log2, sqrt
from operator import mul

from .gram import gram, mirrored
from .matrix import Matrix
from .progress import tell
from .sums import length, sumprod

IS_QUICKER = sys.implementation.name != "pypy"  # PyPy compiles a plain sum, and has a slow `dist`
ALIKE = 2  # a length within this factor of the middling one is left as it is

Vectors = Sequence[Sequence[float]]


def evened(vectors: Vectors, lengths: Sequence[float] = ()) -> tuple[Multiplier, list[float]]:
    """The vectors at about one length, and what each was divided by. Give `lengths` if known."""
    lengths = lengths or list(map(length, vectors))
    sizes = sorted(filter(None, lengths)) or [1.0]
    middling = sizes[len(sizes) // 2]
    even, factors = [], []
    for v, size in zip(vectors, lengths):
        if not size or 1 / ALIKE < size / middling < ALIKE:
            factors.append(1.0)
            even.append(v if isinstance(v, tuple) else tuple(v))
        else:
            factor = 2.0 ** round(log2(size) - log2(middling))  # dividing by it changes no digit
            factors.append(factor)
            even.append(tuple([x / factor for x in v]))
    return Multiplier(even, [size / f for size, f in zip(lengths, factors)]), factors


def inner_products(vectors: Vectors, lengths: Sequence[float] = ()) -> Matrix[float]:
    """Every vector with every other.

    >>> print(inner_products([[3, 4], [0, 2]]))
    [25  8]
    [ 8  4]
    """
    even, factors = evened(vectors, lengths)
    return scaled_both_ways(even.gram(), factors)


def scaled_both_ways(G: Vectors, factors: Sequence[float], divisor: int = 1) -> Matrix[float]:
    return Matrix.from_rows(
        [x * r * s / divisor for x, s in zip(row, factors)] for row, r in zip(G, factors)
    )


class Multiplier:
    """Vectors of about one length, held ready to be multiplied by many others."""

    def __init__(self, vectors: Vectors, lengths: Sequence[float] = ()) -> None:
        self.vectors = vectors
        self.squares = [size * size for size in lengths or map(length, vectors)]
        self.typical = sqrt(sum(self.squares) / len(vectors)) or 1.0

    def gram(self) -> list[list[float]]:
        """The inner product of each with each."""
        if not IS_QUICKER:
            return gram(self.vectors)
        lower = []
        for i, (u, a) in enumerate(zip(self.vectors, self.squares)):
            tell(f"inner products, {(i / len(self.vectors)) ** 2:.0%}")
            others = zip(self.squares, map(dist, self.vectors[:i], repeat(u)))
            lower.append([(a + b - d * d) / 2 if a and b else 0.0 for b, d in others] + [a])
        return mirrored(lower)

    def times(self, w: Sequence[float]) -> list[float]:
        """The inner product of each with w.

        >>> [round(x, 12) for x in Multiplier([(3, 4), (0, 5)]).times([100, 1])]
        [304.0, 5.0]
        """
        if not IS_QUICKER or not (factor := length(w) / self.typical):
            return [sumprod(v, w) for v in self.vectors]
        u = tuple([x / factor for x in w])
        a, half = length(u) ** 2, factor / 2
        each = zip(self.squares, map(dist, self.vectors, repeat(u)))
        return [(a + b - d * d) * half if b else 0.0 for b, d in each]


def combinations(weights: Vectors, rows: Vectors) -> list[Sequence[float]]:
    """For each row of weights, that combination of the rows: the product of the two matrices."""
    columns, sizes = evened(list(zip(*rows)))
    combined: list[Sequence[float]] = []
    for w in weights:
        tell(f"combining rows, {len(combined) + 1} of {len(weights)}")
        combined.append(tuple(map(mul, columns.times(w), sizes)))
    return combined
