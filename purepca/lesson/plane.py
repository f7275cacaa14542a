"""The cloud as it can be drawn: Z itself for two columns, and else its first two scores."""

from __future__ import annotations

from collections.abc import Sequence
from math import atan2, cos, degrees, radians, sin
from typing import NamedTuple

from .derivation import Derivation
from .formulas import floats, inner


class Plane(NamedTuple):
    points: Sequence[tuple[float, ...]]
    axes: Sequence[tuple[float, ...]]
    peak: float  # the angle of the first component, in degrees
    turning: Sequence[tuple[float, float]]  # (angle, variance in that direction)
    is_round: bool  # whether every direction has the same variance


def plane(d: Derivation) -> Plane:
    points, axes = list(map(floats, d.Z)), list(map(floats, d.components[:2]))
    if d.p > 2:
        points, axes = [tuple(inner(z, u) for u in axes) for z in points], [(1.0, 0.0), (0.0, 1.0)]
    peak = (degrees(atan2(axes[0][1], axes[0][0])) + 90) % 180 - 90
    first, second = floats(d.eigenvalues[:2])

    def variance(angle: float) -> float:
        """uᵀCu, by way of the eigenvalues so that nothing cancels. cos 90° is rounded to 0."""
        away = radians(angle - peak)
        return first * round(cos(away), 14) ** 2 + second * sin(away) ** 2

    angles = [peak if angle == round(peak) else angle for angle in range(-90, 91)]
    is_round = d.eigenvalues[0] == d.eigenvalues[1]
    return Plane(points, axes, peak, [(angle, variance(angle)) for angle in angles], is_round)
