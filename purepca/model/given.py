"""PCA of a covariance or correlation matrix that is given in place of its samples."""

from __future__ import annotations

from math import fsum, sqrt

from ..linalg.checks import Names, require_finite
from ..linalg.jacobi import jacobi
from ..linalg.matrix import Matrix
from ..linalg.vector import Vector
from ..solvers.limits import require_time
from ..solvers.rounding import is_zero_eigenvalue
from ..steps import require_possible, rescale
from .choose import how_many
from .estimator import Settings
from .fitted import Fit
from .routes import require_variance

UNKNOWN = 0  # the number of samples


def fit_covariance(C: Matrix[float], names: Names, settings: Settings) -> Fit:
    """The result, with a mean of 0. Standardizing first turns C into correlations."""
    p, request = len(C), settings.n_components
    if isinstance(request, str):
        raise ValueError(f"{request!r} needs the number of samples, got only their covariance")
    if isinstance(request, int):
        require_possible(request, p, p)
    require_time("jacobi", UNKNOWN, p, settings.k)
    require_no_negative(min(C[j, j] for j in range(p)))
    scale = [sqrt(C[j, j]) if settings.standardize else 1.0 for j in range(p)]
    C = rescale(rescale(C, scale).T, scale)
    require_finite([sum(C[j, j] for j in range(p))], "the total variance")

    values, P = jacobi(C)
    spreads = [sqrt(C[j, j]) for j in range(p)]
    variances = [
        0.0 if is_zero_eigenvalue(abs(x), v, spreads, UNKNOWN) else x for x, v in zip(values, P)
    ]
    require_no_negative(min(variances))
    require_variance(any(variances))
    k = how_many(request, list(filter(None, variances)), p, p)
    return Fit(
        n=UNKNOWN,
        names=names,
        ddof=0,
        standardized=settings.standardize,
        solver="jacobi",
        mean=Vector([0.0] * p),
        mean_remainder=Vector([0.0] * p),
        scale=Vector(s or 1.0 for s in scale),
        column_variances=Vector(C[j, j] for j in range(p)),
        variances=Vector(variances[:k]),
        other_variances=Vector(filter(None, variances[k:])),
        noise_variance=fsum(variances[k:]) / (p - k) if k < p else 0.0,
        components=P[:k],
    )


def require_no_negative(variance: float) -> None:
    if variance < 0:
        raise ValueError(
            "a covariance matrix can have no negative variance in any direction, got "
            f"{variance:.4g}"
        )
