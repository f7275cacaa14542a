"""What the mathematics may take for granted, and what to say when it does not hold."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain, combinations
from math import isfinite
from sys import float_info
from typing import Any

# A product such as P C Pᵀ is symmetric only up to rounding. Mirror entries may differ by
# this share of the largest entry: a few thousand roundings, far less than any typing slip.
ASYMMETRY = 1e-12


def has_overflowed(lines: Sequence[Sequence[Any]]) -> bool:
    """Quickly, as one infinity spoils the sum. A sum that itself overflows is a false alarm."""
    return isinstance(next(iter(lines[0]), 0), float) and not isfinite(sum(map(sum, lines)))


def require_finite(values: Iterable[object], what: str) -> None:
    """`what` names a value, with {} for its position."""
    for j, value in enumerate(values):
        if isinstance(value, float) and not isfinite(value):
            raise ValueError(
                f"{what.format(j)} overflows a float, which ends near 1e308: "
                "express the data in larger units"
            )


def require_no_underflow(variance: float, whose: str) -> None:
    """Below this, a float has fewer digits, and then none."""
    if variance < float_info.min:
        raise ValueError(
            f"the variance of {whose} underflows a float, which ends near 1e-308: "
            "express the smallest columns in smaller units, or standardize"
        )


def symmetric(A: Sequence[Sequence[float]]) -> list[list[float]]:
    """A copy of A with mirror entries averaged, to even out their rounding."""
    if len(A) != len(A[0]):
        raise ValueError(f"the matrix must be square, got {len(A)} x {len(A[0])}")
    copy = [list(row) for row in A]
    allowed = ASYMMETRY * max(map(abs, chain.from_iterable(copy)))
    for i, j in combinations(range(len(copy)), 2):
        x, y = copy[i][j], copy[j][i]
        if abs(x - y) > allowed:
            raise ValueError(
                f"the matrix must be symmetric, got {x} at [{i}, {j}] and {y} at [{j}, {i}]"
            )
        copy[i][j] = copy[j][i] = x + (y - x) / 2
    return copy
