"""The centered columns, in the units in which they are solved."""

from __future__ import annotations

from collections.abc import Sequence
from math import frexp, hypot, inf, ldexp, sqrt
from typing import NamedTuple

from ..linalg.checks import require_finite, require_no_underflow
from ..linalg.matrix import Matrix
from ..linalg.vector import Vector
from ..linalg.zero import beyond_rounding, input_error, solver_error
from ..steps import divisor, rescale
from .cloud import Cloud, mean_of
from .settings import Settings


class Scaled(NamedTuple):
    Z: Matrix[float]
    divisor: int
    mean: Vector[float]
    mean_remainder: Vector[float]
    scales: Sequence[float]  # what each column was divided by
    unit: float  # the part of that which is only for the solver's sake
    variances: Vector[float]  # of the columns of Z
    floors: Sequence[float]  # the spread of each that may be only rounding


def scale(cloud: Cloud, settings: Settings) -> Scaled:
    """Each column divided by its standard deviation if standardizing, and else left as it is."""
    p, degrees = len(cloud.totals), divisor(cloud.n, settings.ddof)
    mean, remainder = map(Vector, zip(*(mean_of(total, cloud.n) for total in cloud.totals)))
    columns = list(zip(mean, cloud.Z.column_lengths / sqrt(degrees), cloud.precision))
    real_spreads = [beyond_rounding(*column) for column in columns]
    require_variance(any(real_spreads))

    unit = 1.0 if settings.standardize else working_unit(real_spreads, degrees)
    scales = real_spreads if settings.standardize else [unit] * p
    Z = rescale(cloud.Z, scales) if settings.standardize or unit != 1 else cloud.Z

    variances, floors = [], []
    for (m, spread, precision), s in zip(columns, scales):
        error = hypot(input_error(m, spread, precision), solver_error(cloud.n, p) * spread)
        variances.append((spread / s) ** 2 if s else 0.0)
        floors.append(error / s if s else 0.0)
    return Scaled(Z, degrees, mean, remainder, scales, unit, Vector(variances), floors)


def require_variance(present: bool) -> None:
    if not present:
        raise ValueError(
            "the data must vary, got no variance at all: every row is the same, up to rounding"
        )


def working_unit(spreads: Sequence[float], degrees: int) -> float:
    """A power of two to divide the data by, so that no product on the way leaves float range.

    It changes no digit, and for data of ordinary size it is 1.
    """
    require_finite((s * s for s in spreads), "the variance of column {}")
    require_finite([sum(s * s for s in spreads)], "the total variance")
    smallest, j = min((s or inf, j) for j, s in enumerate(spreads))
    require_no_underflow(smallest * smallest, f"column {j}")
    middle = (frexp(smallest)[1] + frexp(max(spreads))[1]) // 2 - 1  # so that its square fits too
    least = frexp(hypot(*spreads) * sqrt(degrees))[1] - 511  # or the sum of all squares overflows
    return ldexp(1.0, max(least, middle if abs(middle) > 100 else 0))
