"""Probabilistic PCA (Tipping and Bishop, 1999): the fitted model read as a Gaussian.

Its variance is λ along each kept component, and the noise variance along every other
direction. So its covariance, inverse and determinant all follow from P.
"""

from math import fsum, log, pi, sqrt

from ..linalg.jacobi import identity
from ..linalg.matrix import Matrix, as_result
from ..linalg.vector import Vector, dot
from ..solvers.basis import outside
from ..solvers.limits import require_room, require_time
from .fitted import Fit, Projection


def covariance(fit: Fit) -> Matrix[float]:
    """Pᵀ diag(λ − noise) P + noise·I, in the data's own units."""
    require_square(fit)
    A = fit.components.T * [sqrt(max(0, value - fit.noise_variance)) for value in fit.variances]
    noise = Matrix.from_rows(identity(len(A))) * fit.noise_variance
    return in_units(A @ A.T + noise, fit.scale)


def inverse_covariance(fit: Fit) -> Matrix[float]:
    """Pᵀ diag(1/λ) P + (I − PᵀP) / noise."""
    require_density(fit)
    require_square(fit)
    A = fit.components.T / fit.spreads
    inverse = A @ A.T
    if fit.noise_variance:
        inverse += complement(fit.components) / fit.noise_variance
    return in_units(inverse, 1 / fit.scale)


def complement(P: Matrix[float]) -> Matrix[float]:
    """I − PᵀP, whose row j is the part of axis j that P leaves out."""
    axes = Matrix.from_rows(identity(P.shape[1]))
    W = (axes - P.T @ P).tolist()
    # A column in large units is nearly a component by itself. Its diagonal entry is then 1 − 1,
    # which rounds to 0 where 1e-36 belongs. Recompute such rows by `outside`. There are few.
    held = [j for j, row in enumerate(W) if row[j] < 1 / 2]
    rests = dict(zip(held, outside(axes[held], P))) if held else {}
    for j, rest in rests.items():
        for i, x in enumerate(rest):
            W[i][j] = W[j][i] = dot(rests[i], rest) if i in rests else x  # since W = W Wᵀ
    return Matrix.from_rows(W)


def in_units(A: Matrix[float], scale: Vector[float]) -> Matrix[float]:
    """S A S, for S = diag(scale). Each r·s is formed first, so that A stays exactly symmetric."""
    return as_result([x * (r * s) for x, s in zip(row, scale)] for row, r in zip(A, scale))


def log_densities(rows: Projection) -> Vector[float]:
    """The log-likelihood of each row."""
    fit = rows.fit
    require_density(fit)
    k, p = fit.components.shape
    distances = rows.t_squared()
    log_determinant = fsum(map(log, fit.variances)) + 2 * fsum(map(log, fit.scale))
    if k < p:
        both = [t + q / fit.noise_variance for t, q in zip(distances, rows.squared_error())]
        distances = rows.finite("the log-likelihood", both)
        log_determinant += (p - k) * log(fit.noise_variance)
    return (distances + (p * log(2 * pi) + log_determinant)) / -2


def require_square(fit: Fit) -> None:
    k, p = fit.components.shape
    require_room(p, p, "work with components_ and explained_variance_ instead")
    require_time("square", p, p, k)


def require_density(fit: Fit) -> None:
    k, p = fit.components.shape
    rank = sum(map(bool, fit.variances))
    if rank < p and not fit.noise_variance:
        raise ValueError(
            f"the density is singular: the data vary in only {rank} of {p} directions, and with "
            f"{k} components no noise is left for the others; keep fewer than {rank}"
        )
