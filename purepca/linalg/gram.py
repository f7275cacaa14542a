"""The product of a matrix with its own transpose, in half the work."""

from __future__ import annotations

from collections.abc import Sequence

from .cells import N
from .sums import sumprod


def gram(vectors: Sequence[Sequence[N]]) -> list[list[N]]:
    """The inner product of every vector with every other. Since u·v = v·u, half are copied."""
    return mirrored([[sumprod(u, v) for v in vectors[: i + 1]] for i, u in enumerate(vectors)])


def mirrored(lower: list[list[N]]) -> list[list[N]]:
    """The symmetric matrix with this lower triangle."""
    return [row + [below[i] for below in lower[i + 1 :]] for i, row in enumerate(lower)]
