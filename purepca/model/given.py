"""PCA of a covariance or correlation matrix that is given in place of its samples."""

from collections.abc import Sequence
from math import fsum, sqrt
from typing import Any

from ..linalg.checks import Names, require_finite, require_possible
from ..linalg.jacobi import jacobi
from ..linalg.matrix import Matrix
from ..linalg.vector import Vector
from ..solvers.limits import require_solvable
from ..solvers.rounding import is_zero_eigenvalue
from .choose import how_many
from .estimator import Settings
from .fitted import Fit, rescale
from .routes import require_variance

UNKNOWN = 0  # the number of samples
ROUNDED_FROM = 50  # a whole number that is typed, and smaller than this, is taken as exact

Entries = Sequence[Sequence[float]]


def fit_covariance(
    given: Matrix[float], units: Entries, names: Names, settings: Settings
) -> tuple[Fit, list[str]]:
    """The result, with a mean of 0, and any note. Standardizing first turns C into correlations.

    `units` has the worth of each entry's last digit.
    """
    C = given
    p, request = len(C), settings.n_components
    if isinstance(request, str):
        raise ValueError(f"{request!r} needs the number of samples, got only their covariance")
    if isinstance(request, int):
        require_possible(request, p, p)
    require_solvable(p)
    require_no_negative(min(C[j, j] for j in range(p)), what="diagonal entry")
    scale = [sqrt(C[j, j]) if settings.standardize else 1.0 for j in range(p)]
    C = rescale(rescale(C, scale).T, scale)
    require_finite([sum(C[j, j] for j in range(p))], "the total variance")

    values, P = jacobi(C)
    spreads = [sqrt(C[j, j]) for j in range(p)]
    variances = [
        0.0 if is_zero_eigenvalue(abs(x), v, spreads, UNKNOWN) else x for x, v in zip(values, P)
    ]
    negative = [(x, v) for x, v in zip(variances, P) if x < 0]
    for x, v in negative:
        unscaled = [w / (s or 1) for w, s in zip(v, scale)]
        require_no_negative(x, rounding_along(unscaled, given, units))
    # Taking λ as 0 turns C into C − λvvᵀ, the nearest matrix that is a covariance.
    variances = [max(x, 0.0) for x in variances]
    diagonal = [C[j, j] - fsum(x * v[j] ** 2 for x, v in negative) for j in range(p)]
    require_variance(any(variances))
    k = how_many(request, list(filter(None, variances)), p, p)
    fit = Fit(
        n=UNKNOWN,
        names=names,
        ddof=0,
        standardized=settings.standardize,
        solver="jacobi",
        mean=Vector([0.0] * p),
        mean_remainder=Vector([0.0] * p),
        scale=Vector(s or 1.0 for s in scale),
        column_variances=Vector(diagonal),
        variances=Vector(variances[:k]),
        other_variances=Vector(filter(None, variances[k:])),
        noise_variance=fsum(variances[k:]) / (p - k) if k < p else 0.0,
        components=P[:k],
    )
    return fit, [taken_as_zero([x for x, _ in negative])] if negative else []


def rounding_along(v: Sequence[float], C: Entries, units: Entries) -> float:
    """How far the rounding of C can have moved vᵀCv, the variance along v.

    An entry is off by at most half a unit in its last digit, and counts vᵢvⱼ times. If the
    diagonal is all ones, those are exact.

    >>> rounding_along([1, -1], [[1, 0.99], [0.99, 1]], [[0.01, 0.01], [0.01, 0.01]])
    0.01
    """
    are_correlations, total = all(row[i] == 1 for i, row in enumerate(C)), 0.0
    for i, row in enumerate(C):
        for j, (x, unit) in enumerate(zip(row, units[i])):
            if unit in (0, 1):  # no decimals were typed
                unit = x % 1 == 0 and abs(x) >= ROUNDED_FROM
            if i != j or not are_correlations:
                total += abs(v[i] * v[j]) * unit / 2
    return total


def taken_as_zero(negative: Sequence[float]) -> str:
    others = ", as are the other negative ones" if negative[1:] else ""
    return (
        f"The matrix has an eigenvalue of {min(negative):.2g}, which no variance can be. The "
        f"rounding of the digits given explains it, so it is taken as 0{others}."
    )


def require_no_negative(variance: Any, rounding: float = 0, what: str = "eigenvalue") -> None:
    """Refuse a variance below 0, unless the rounding of the matrix explains it."""
    if variance < -rounding:
        raise ValueError(
            f"a covariance matrix can have no negative {what}, got {float(variance):.4g}: that "
            "would be a negative variance along some direction, and a variance is a mean of "
            "squares. If these are correlations, check that their diagonal of ones is there"
        )
