"""From a cloud of points to its principal components."""

from collections.abc import Sequence
from math import fsum, hypot
from typing import NamedTuple

from ..linalg.checks import Names
from ..linalg.jacobi import orient
from ..linalg.matrix import Matrix
from ..linalg.vector import Vector
from ..solvers.basis import completion, variance_outside
from ..solvers.products import Eigenpairs, Vectors, standard_deviations
from ..solvers.rounding import solver_error
from ..steps import center
from . import quick
from .choose import beyond_chance, how_many
from .eigenproblem import Eigenproblem
from .estimator import Settings
from .fitted import Fit
from .forms import Columns
from .precision import input_error, mean_and_remainder
from .routes import require_variance, solve


class Cloud(NamedTuple):
    """All that PCA needs to know about n rows."""

    n: int
    names: Names
    mean: Vector[float]
    mean_remainder: Vector[float]
    precision: Sequence[float]  # of each column, as it was given
    columns: Vectors  # of the centered rows Z; or, in streaming.py, of fewer with the same ZᵀZ

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.columns[0]), len(self.columns)


def cloud_of(X: Columns) -> Cloud:
    n, p = X.shape
    mean, remainder = map(Vector, zip(*map(mean_and_remainder, X.columns)))
    if quick.is_small(n, p):
        Z: Vectors = center(Matrix.from_rows(zip(*X.columns))).columns
    else:
        Z = quick.centered_columns(X.columns, mean, remainder)
    return Cloud(n, X.names, mean, remainder, X.precision, Z)


def fit(cloud: Cloud, settings: Settings, routes: Sequence[str]) -> Fit:
    """Scale the columns, solve for the axes by one of these routes, and keep k of them."""
    problem, scale = scaled(cloud, settings)
    solver, pairs = solve(problem, routes, settings)
    values, axes = zip(*pairs)
    p = len(scale)
    if settings.n_components == "parallel":
        k = beyond_chance(values, problem, settings)
    else:
        k = how_many(settings.n_components, values, cloud.n, p)
    found_all = solver != "lanczos"
    dropped = fsum(values[k:]) if found_all else unexplained(problem, pairs)
    if k > len(axes):  # more components were asked for than have any variance
        axes += tuple(map(orient, completion(axes, k)))
    return Fit(
        n=cloud.n,
        names=cloud.names,
        ddof=settings.ddof,
        standardized=settings.standardize,
        solver=solver,
        mean=cloud.mean,
        mean_remainder=cloud.mean_remainder,
        scale=scale,
        column_variances=Vector([spread * spread for spread in problem.spreads]),
        variances=Vector(values[:k] + (0.0,) * (k - len(values))),
        other_variances=Vector(values[k:]),
        noise_variance=dropped / (p - k) if k < p else 0.0,
        components=Matrix.from_rows(axes[:k]),
        other_components=axes[k:],
        precision=cloud.precision if found_all else None,
    )


def scaled(cloud: Cloud, settings: Settings) -> tuple[Eigenproblem, Vector[float]]:
    """The problem to solve, and what each column was divided by: its standard deviation, or 1."""
    n, p = cloud.n, len(cloud.mean)
    spreads = standard_deviations(cloud.columns, n - settings.ddof)
    share = solver_error(n, p)
    floors, real_spreads = [], []
    for mean, spread, precision in zip(cloud.mean, spreads, cloud.precision):
        error = input_error(mean, spread, precision)
        floors.append(hypot(error, share * spread))
        real_spreads.append(spread if spread > error else 0.0)
    require_variance(any(real_spreads))
    problem = Eigenproblem(cloud.columns, n, settings.ddof, spreads, floors)
    if settings.standardize:
        return problem.divided(real_spreads), Vector([spread or 1.0 for spread in real_spreads])
    return problem, Vector([1.0] * p)


def unexplained(problem: Eigenproblem, pairs: Eigenpairs) -> float:
    """The variance outside the components found, when the other eigenvalues are not known."""
    total = fsum(spread * spread for spread in problem.spreads)
    rest = total - fsum(value for value, _ in pairs)
    if rest > total / 100:
        return rest
    # The subtraction has lost two digits or more. Measure Z − Z PᵀP instead.
    P = Matrix.from_rows([v for _, v in pairs])
    return variance_outside(problem.Z, P, problem.divisor, problem.floors)
