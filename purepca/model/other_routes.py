"""The routes for large or hard tables. routes.py says when each is taken."""

from functools import partial
from itertools import islice
from math import isclose

from ..linalg.jacobi import orient
from ..linalg.vector import length
from ..solvers.basis import orthogonalized
from ..solvers.factor import cholesky, qr
from ..solvers.lanczos import REACH, leading
from ..solvers.products import Eigenpairs, Products, transposed
from ..solvers.rounding import are_squarable, is_zero
from ..solvers.svd import svd
from ..solvers.wide import wide_svd
from .eigenproblem import (
    HARMLESS_LOSS,
    REPAIRABLE_LOSS,
    Eigenproblem,
    repaired,
    require_no_underflow,
)
from .estimator import Settings

# From this many cells up, a wide table that has lost few digits goes without the last correction.
LARGE_IF_WIDE = 10_000
CONFIRMED = 1e-12  # how closely ‖Zv‖² / divisor must match a small eigenvalue from Lanczos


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
    may_save_time = settings.svd_solver == "auto" and rows * p >= LARGE_IF_WIDE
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
    "cholesky": by_cholesky,
    "qr": by_qr,
    "wide": by_wide,
    "lanczos": by_lanczos,
    "low rank": by_low_rank,
}


def oriented(pairs: Eigenpairs, divisor: int = 1) -> Eigenpairs:
    """The pairs with the signs that `jacobi` gives. The divisor turns those of ZᵀZ into C's."""
    return [(value / divisor, orient(v)) for value, v in pairs]
