"""Many inner products at once, by the law of cosines.

For vectors of length 1, |u − v|² = 2 − 2 u·v. So a distance gives an inner product, and
`math.dist` finds a distance several times sooner than Python multiplies and adds, since it makes
no float object along the way. It does not pile up rounding either. The error is about 1e-16 of
|u||v| at any length, which is what the eigenvalues of a covariance need.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import dist, hypot

from .gram import mirrored
from .matrix import Matrix


def inner_products(vectors: Sequence[Sequence[float]]) -> Matrix[float]:
    """Every vector with every other.

    >>> print(inner_products([[3, 4], [0, 2]]))
    [25  8]
    [ 8  4]
    """
    lengths = [hypot(*v) for v in vectors]
    units = [tuple([x / size for x in v] if size else v) for v, size in zip(vectors, lengths)]
    lower = [
        [(1 - dist(u, v) ** 2 / 2) * a * b for v, b in zip(units[: i + 1], lengths)]
        for i, (u, a) in enumerate(zip(units, lengths))
    ]
    return Matrix.from_rows(mirrored(lower))
