"""The routes from centered data Z to the eigenpairs of their covariance C = ZᵀZ / divisor.

The first is the one that is taught, and the one that an ordinary small table takes. Each of the
others is met only by data that need it. A route may leave out directions of no variance, and gives
no pairs at all if it would lose too many digits. The next route then takes over.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from math import frexp, hypot, inf, isclose, ldexp, sqrt
from operator import itemgetter
from sys import float_info
from typing import Any, NamedTuple

from ..linalg.checks import require_divisor, require_finite, require_possible
from ..linalg.jacobi import jacobi, orient
from ..linalg.matrix import Matrix
from ..linalg.vector import dot, length
from ..solvers.basis import orthogonalized
from ..solvers.factor import cholesky, qr
from ..solvers.lanczos import REACH, leading
from ..solvers.limits import lanczos_pays, require_time
from ..solvers.products import Products, Vectors, transposed
from ..solvers.rounding import are_squarable, is_zero, is_zero_eigenvalue, loss
from ..solvers.svd import Eigenpairs, svd
from ..solvers.wide import wide_svd
from ..steps import covariance
from .estimator import Settings
from .quick import FEW_COLUMNS, is_small

MANY_CELLS = 10_000  # from here up, a wide table does without digits past a harmless loss
MOST_FOR_PARALLEL = 300  # rows or columns, whichever are fewer

# Forming C rounds each entry near its 16th digit. A component's `loss` magnifies that rounding.
REPAIRABLE_LOSS = 2e4  # up to here the eigenvector v is accurate, and ‖Zv‖² gives the eigenvalue
HARMLESS_LOSS = 300  # up to here the eigenvalue is taken as it is
HARMLESS_LOSS_IF_FEW = 16  # with few columns, ‖Zv‖² costs little

CONFIRMED = 1e-12  # how closely ‖Zv‖² / divisor must match a small eigenvalue from Lanczos


class Eigenproblem(NamedTuple):
    columns: Vectors  # of Z
    n: int
    ddof: int
    spreads: Sequence[float]  # the standard deviation of each column
    floors: Sequence[float]  # the part of that which may be only rounding

    @property
    def Z(self) -> Matrix[float]:
        return Matrix.from_rows(zip(*self.columns))

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.columns[0]), len(self.columns)

    @property
    def divisor(self) -> int:
        return self.n - self.ddof

    def divided(self, scales: Sequence[float]) -> Eigenproblem:
        """The same with each column divided by its scale, or set to 0 if that is 0."""
        columns, spreads, floors = [], [], []
        for z, spread, floor, scale in zip(self.columns, self.spreads, self.floors, scales):
            columns.append(tuple([x / scale for x in z]) if scale else (0.0,) * len(z))
            spreads.append(spread / scale if scale else 0.0)
            floors.append(floor / scale if spreads[-1] else 0.0)  # zeros hold no rounding
        return Eigenproblem(columns, self.n, self.ddof, spreads, floors)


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
        if pairs := ROUTES[route](problem, settings):
            break
    real = [(value, v) for value, v in pairs if not is_zero(value, v, problem.floors)]
    require_variance(bool(real))
    real.sort(key=itemgetter(0), reverse=True)
    solver = "qr" if route == "low rank" else route
    return solver, real[: problem.n - 1]  # n points span at most n − 1 directions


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


def repaired(
    pairs: Eigenpairs, spreads: Sequence[float], variance_along: Callable[[Any], float]
) -> Eigenpairs:
    """The pairs of C, with each doubtful eigenvalue recomputed from the data as ‖Zv‖² / divisor.

    The variance is stationary at an eigenvector, so an error of δ in v moves it by only δ².
    """
    harmless = HARMLESS_LOSS_IF_FEW if len(spreads) <= FEW_COLUMNS else HARMLESS_LOSS
    found = []
    for value, v in pairs:
        lost = loss(value, v, spreads)
        if lost > REPAIRABLE_LOSS:
            return []
        found.append((variance_along(v) if lost > harmless else value, v))
    return found


def by_cholesky(problem: Eigenproblem, settings: Settings) -> Eigenpairs:
    """For a larger table: the SVD of a triangular factor of C, which takes fewer rotations."""
    products = Products(problem.columns, problem.divisor)
    F = cholesky(products.covariance(), REPAIRABLE_LOSS)  # giving up here saves the rotations
    return repaired(oriented(svd(F)), problem.spreads, products.variance_along) if F else []


def by_qr(problem: Eigenproblem, settings: Settings) -> Eigenpairs:
    """For nearly dependent columns: the same factor from Z itself, with no product to round."""
    R = list(qr(problem.columns))
    require_no_underflow(length(R[-1]) ** 2 / problem.divisor, "the last component")
    pairs = svd(R)
    if not are_squarable(map(length, R)):
        # A rotation's angle is a quotient of squared lengths, and may have underflowed to 0. Then
        # two vectors are not quite orthogonal. Gram–Schmidt on the unit vectors mends that.
        values, vectors = zip(*pairs)
        pairs = list(zip(values, orthogonalized(vectors)))
    return oriented(pairs, problem.divisor)


def by_wide(problem: Eigenproblem, settings: Settings) -> Eigenpairs:
    """For fewer rows than columns: rotations of the rows."""
    rows, p = problem.shape
    may_save_time = settings.svd_solver == "auto" and rows * p >= MANY_CELLS
    harmless = HARMLESS_LOSS if may_save_time else 0
    return oriented(wide_svd(transposed(problem.columns), problem.n - 1, harmless), problem.divisor)


def by_lanczos(problem: Eigenproblem, settings: Settings) -> Eigenpairs:
    """For a few leading components of a large table: products with vectors, and no full solve."""
    products, k = Products(problem.columns, problem.divisor), settings.k
    is_noise = partial(is_zero, floors=problem.floors)
    least = min(filter(None, problem.spreads)) ** 2
    pairs = leading(products.covariance_times, products.p, k, settings.random(), is_noise, least)
    # A small eigenvalue may be only the rounding of a large one. Recompute each small one as
    # ‖Zv‖² / divisor, and reject a mismatch.
    small = [(value, v) for value, v in pairs if value < REACH * pairs[0][0]]
    match = (isclose(products.variance_along(v), value, rel_tol=CONFIRMED) for value, v in small)
    return oriented(pairs) if len(pairs) == k and all(match) else []


def by_low_rank(problem: Eigenproblem, settings: Settings) -> Eigenpairs:
    """Lanczos fails if the rank is below k. But then QR runs out of rows early, and is quick."""
    R = list(islice(qr(problem.columns), settings.k + 1))
    return oriented(svd(R), problem.divisor) if len(R) <= settings.k else []


ROUTES = {
    "jacobi": by_jacobi,
    "cholesky": by_cholesky,
    "qr": by_qr,
    "wide": by_wide,
    "lanczos": by_lanczos,
    "low rank": by_low_rank,
}


def oriented(pairs: Eigenpairs, divisor: int = 1) -> Eigenpairs:
    """The pairs with the signs that `jacobi` gives. The divisor turns those of ZᵀZ into C's."""
    return [(value / divisor, orient(v)) for value, v in pairs]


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


def require_no_underflow(variance: float, whose: str) -> None:
    if variance < float_info.min:  # below this a float has fewer digits, and then none
        raise ValueError(
            f"the variance of {whose} underflows a float, which ends near 1e-308: "
            "express the smallest columns in smaller units, or standardize"
        )
