"""The choice of a route from centered data Z to the eigenpairs of C = ZᵀZ / divisor.

The route that is taught is here, and an ordinary small table takes it. Those of other_routes.py are
met only by data that need them. A route may leave out directions of no variance, and gives no pairs
at all if it would lose too many digits. The next route then takes over.
"""

from collections.abc import Sequence
from math import frexp, hypot, inf, ldexp, sqrt
from operator import itemgetter

from ..linalg.checks import require_divisor, require_finite, require_possible
from ..linalg.jacobi import jacobi
from ..linalg.vector import dot, length
from ..solvers.limits import lanczos_pays, require_time
from ..solvers.products import Eigenpairs
from ..solvers.rounding import are_squarable, is_zero, is_zero_eigenvalue
from ..steps import covariance
from .eigenproblem import Eigenproblem, repaired, require_no_underflow
from .estimator import Settings
from .quick import is_small

MOST_FOR_PARALLEL = 300  # rows or columns, whichever are fewer


def choose_routes(n: int, p: int, settings: Settings) -> list[str]:
    """The routes to try in turn. What is impossible, or would take hours, is refused at once."""
    require_possible_request(n, p, settings)
    routes = routes_for_shape(n, p, settings)
    if not is_small(n, p):
        require_time(routes[0], n, p, settings.k)
    return routes


def routes_for_shape(n: int, p: int, settings: Settings) -> list[str]:
    solver, k = settings.svd_solver, settings.k
    if solver == "covariance_eigh":
        return ["jacobi"]
    if solver == "full":
        return ["wide", "qr"] if n < p else ["qr"]
    if p <= n and is_small(n, p) and (solver == "auto" or not k):
        return ["jacobi", "qr"]
    every = ["wide" if n < p else "cholesky", "qr"]  # these find every component
    if k and (solver != "auto" or lanczos_pays(n, p, k)):
        return ["lanczos", "low rank", *every]
    return every


def solve(
    problem: Eigenproblem, routes: Sequence[str], settings: Settings
) -> tuple[str, Eigenpairs]:
    """The solver that succeeded, and its eigenpairs that are not zero, largest first."""
    if are_squarable(problem.spreads):
        return by_first_that_succeeds(problem, routes, settings)
    # The data are near the ends of float range. Solve them in another unit, and scale back.
    unit = working_unit(problem)
    problem = problem.divided([unit] * len(problem.spreads))
    if not are_squarable(problem.spreads):  # as the quick products need them to be
        routes = [route for route in routes if route in ("jacobi", "qr")]
    solver, pairs = by_first_that_succeeds(problem, routes, settings)
    require_no_underflow(pairs[-1][0] * unit**2, "the last component")
    return solver, [(value * unit**2, v) for value, v in pairs]


def by_first_that_succeeds(
    problem: Eigenproblem, routes: Sequence[str], settings: Settings
) -> tuple[str, Eigenpairs]:
    for route in routes:
        if route not in ("jacobi", "low rank"):  # the first is never a fallback; the other is brief
            require_time(route, *problem.shape, settings.k)
        if pairs := by_route(route, problem, settings):
            break
    real = [(value, v) for value, v in pairs if not is_zero(value, v, problem.floors)]
    require_variance(bool(real))
    real.sort(key=itemgetter(0), reverse=True)
    solver = "qr" if route == "low rank" else route
    return solver, real[: problem.n - 1]  # n points span at most n − 1 directions


def by_route(route: str, problem: Eigenproblem, settings: Settings) -> Eigenpairs:
    if route == "jacobi":
        return by_jacobi(problem, settings)
    from .other_routes import ROUTES  # their solvers are loaded only for data that need them

    return ROUTES[route](problem, settings)


def by_jacobi(problem: Eigenproblem, settings: Settings) -> Eigenpairs:
    """The textbook route: the covariance, then rotations."""
    Z, n, spreads = problem.Z, problem.n, problem.spreads
    variances, P = jacobi(covariance(Z, problem.ddof, centered=True))
    pairs: Eigenpairs = list(zip(variances, P.rows))
    if settings.svd_solver == "covariance_eigh":  # this route was asked for, whatever it loses
        return [(value, v) for value, v in pairs if not is_zero_eigenvalue(value, v, spreads, n)]

    def variance_along(v: Sequence[float]) -> float:
        return length([dot(z, v) for z in Z.rows]) ** 2 / problem.divisor

    return repaired(pairs, spreads, variance_along)


def working_unit(problem: Eigenproblem) -> float:
    """A power of two to divide very large or small data by, so that no product leaves float range.

    Dividing by it changes no digit.
    """
    spreads = problem.spreads
    require_finite((s * s for s in spreads), "the variance of column {}")
    require_finite([sum(s * s for s in spreads)], "the total variance")
    real = [s if s > floor else inf for s, floor in zip(spreads, problem.floors)]
    smallest = min(real)
    require_no_underflow(smallest * smallest, f"column {real.index(smallest)}")
    # These are exponents of 2. The first puts the spreads on either side of 1.
    middle = (frexp(smallest)[1] + frexp(max(spreads))[1]) // 2 - 1
    least = frexp(hypot(*spreads) * sqrt(problem.divisor))[1] - 511  # or Σ z² would overflow
    return ldexp(1.0, max(least, middle))


def require_possible_request(n: int, p: int, settings: Settings) -> None:
    require_divisor(n, settings.ddof)
    if settings.k:
        require_possible(settings.k, n, p)
    if settings.n_components == "mle" and n < p:
        raise ValueError(f"'mle' needs at least as many samples as columns, got {n} and {p}")
    if settings.n_components == "parallel":
        if min(n, p) > MOST_FOR_PARALLEL:
            raise ValueError(
                f"'parallel' takes at most {MOST_FOR_PARALLEL} rows or columns, whichever are "
                f"fewer, got {n:,} x {p:,}: ask for a share of the variance instead"
            )
        require_time("chance", min(n, p), p)


def require_variance(present: bool) -> None:
    if not present:
        raise ValueError(
            "the data must vary, got no variance at all: every row is the same, up to rounding"
        )
