"""From a cloud of points to its principal components."""

from __future__ import annotations

from math import fsum, sqrt

from ..linalg.basis import complete, outside
from ..linalg.checks import require_no_underflow
from ..linalg.jacobi import orient
from ..linalg.matrix import Matrix
from ..linalg.vector import Vector
from ..linalg.zero import is_zero, what_is_left
from .choose import how_many
from .cloud import Cloud
from .parallel import beyond_chance
from .result import Fit, Rest
from .scale import Scaled, require_variance, scale
from .settings import Settings
from .solvers import Solution, solve


def fit(cloud: Cloud, settings: Settings) -> Fit:
    """Scale the columns, solve for the axes, clear the noise, and keep k."""
    scaled = scale(cloud, settings)
    solution = solve(scaled, settings)
    solution = clear_noise(solution, scaled, cloud.n)
    return keep(solution, scaled, cloud, settings)


def clear_noise(solution: Solution, scaled: Scaled, n: int) -> Solution:
    """The solution, largest variance first, without the directions that hold only rounding."""
    pairs = [
        (value, v) for value, v in solution.pairs if not is_zero(sqrt(value), v, scaled.floors)
    ]
    require_variance(bool(pairs))
    pairs.sort(key=lambda pair: -pair[0])
    return solution._replace(pairs=pairs[: n - 1])  # n points span at most n − 1 directions


def keep(solution: Solution, scaled: Scaled, cloud: Cloud, settings: Settings) -> Fit:
    """The result for as many components as were asked for, in the data's own units."""
    n, p, square_unit = cloud.n, len(cloud.totals), scaled.unit**2
    values, axes = zip(*solution.pairs)
    require_no_underflow(values[-1] * square_unit, "the last component")
    if settings.n_components == "parallel":
        k = beyond_chance(values, scaled, n, settings)
    else:
        k = how_many(settings.n_components, values, n, p)
    dropped = fsum(values[k:]) if solution.is_complete else unexplained(solution, scaled)
    return Fit(
        n=n,
        names=cloud.names,
        ddof=settings.ddof,
        standardized=settings.standardize,
        solver=solution.solver,
        mean=scaled.mean,
        mean_remainder=scaled.mean_remainder,
        scale=Vector(s / scaled.unit or 1.0 for s in scaled.scales),
        column_variances=scaled.variances * square_unit,
        variances=Vector([*values, *[0.0] * k][:k]) * square_unit,
        other_variances=Vector(values[k:]) * square_unit,
        noise_variance=dropped / (p - k) * square_unit if k < p else 0.0,
        components=Matrix.from_rows(map(orient, complete(axes, k))),
        rest=Rest(cloud.totals, cloud.precision, axes[k:]) if solution.is_complete else None,
    )


def unexplained(solution: Solution, scaled: Scaled) -> float:
    """The variance outside the components found, when the other eigenvalues are not known."""
    total = fsum(scaled.variances)
    rest = total - fsum(value for value, _ in solution.pairs)
    if rest > total / 100:
        return rest
    # The subtraction has cancelled. Measure what is left of the data instead.
    P = Matrix.from_rows(v for _, v in solution.pairs)
    spreads = outside(scaled.Z, P).column_lengths / sqrt(scaled.divisor)
    return what_is_left(spreads, P, scaled.floors)
