"""The routes from centered data Z to the eigenpairs of their covariance C = ZᵀZ / divisor.

The first is the one that is taught, and the one that an ordinary small table takes. Each of the
others is met only by data that need it. A route may leave out directions of no variance, and
gives None if it cannot do the data justice.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import islice
from math import isclose, sqrt
from typing import NamedTuple

from ..linalg.basis import Span
from ..linalg.checks import require_no_underflow
from ..linalg.factor import cholesky, loss, qr
from ..linalg.jacobi import jacobi
from ..linalg.lanczos import REACH, leading
from ..linalg.products import Products
from ..linalg.sums import are_squarable, length
from ..linalg.svd import Eigenpairs, svd
from ..linalg.wide import wide_svd
from ..linalg.zero import is_zero, is_zero_in_products
from ..steps import covariance
from .routes import FEW_COLUMNS, require_affordable, routes
from .scale import Scaled
from .settings import Settings

# Forming C rounds each entry near its 16th digit. A component's `loss` magnifies that rounding.
REPAIRABLE_LOSS = 2e4  # up to here the eigenvector is sound, and can put the eigenvalue right
HARMLESS_LOSS = 300  # past this an eigenvalue is measured again, from the data
HARMLESS_LOSS_IF_FEW = 16  # with few columns a second look is cheap

CONFIRMED = 1e-12  # how closely the data must agree with a small eigenvalue from Lanczos


class Solution(NamedTuple):
    solver: str
    pairs: Eigenpairs

    @property
    def is_complete(self) -> bool:
        """Lanczos finds only the leading pairs."""
        return self.solver != "lanczos"


def solve(scaled: Scaled, settings: Settings) -> Solution:
    """The eigenpairs, by the first route that suits the data."""
    tried = routes(*scaled.Z.shape, settings)  # for a small table: "jacobi", then "qr"
    if not are_squarable(map(sqrt, scaled.variances)):  # as the quick products need them to be
        tried = [route for route in tried if route in ("jacobi", "qr")]
    for route in tried:
        require_affordable(route, *scaled.Z.shape, settings)
        if solution := SOLVERS[route](scaled, settings):
            return solution
    raise AssertionError("the last route always gives an answer")


def by_jacobi(scaled: Scaled, settings: Settings) -> Solution | None:
    """The textbook route: the covariance, then rotations."""
    C = covariance(scaled.Z, settings.ddof)
    variances, P = jacobi(C)
    pairs: Eigenpairs = list(zip(variances, P))
    if settings.svd_solver == "covariance_eigh":  # this route was asked for, whatever it loses
        real = [pair for pair in pairs if not is_zero_in_products(*pair, C, len(scaled.Z))]
        return Solution("jacobi", real)
    repaired = repair(pairs, scaled, lambda v: length(scaled.Z @ v) ** 2 / scaled.divisor)
    return Solution("jacobi", repaired) if repaired else None


def by_cholesky(scaled: Scaled, settings: Settings) -> Solution | None:
    """For a larger table: rotations of a triangular factor of C, which has less to turn."""
    products = Products(scaled.Z, scaled.divisor)
    C = products.covariance()
    F = cholesky(C, REPAIRABLE_LOSS)  # giving up here saves the rotations
    repaired = repair(svd(F), scaled, products.variance_along) if F else None
    return Solution("cholesky", repaired) if repaired else None


def by_qr(scaled: Scaled, settings: Settings) -> Solution:
    """For nearly dependent columns: the same factor from Z itself, with no product to round."""
    R = list(qr(scaled.Z))
    require_no_underflow(length(R[-1]) ** 2 / scaled.divisor, "the last component")
    pairs = divided(svd(R), scaled)
    if not are_squarable(map(length, R)):
        # The angle between two rows is a quotient of squares, and may have underflowed to 0. Then
        # the short row's scores would hold part of the long one's. Between unit vectors it fits.
        done = Span()
        for i, (value, v) in enumerate(pairs):
            done.add(v := done.remainder(v))
            pairs[i] = value, v
    return Solution("qr", pairs)


def by_wide(scaled: Scaled, settings: Settings) -> Solution | None:
    """For fewer rows than columns: rotations of the rows."""
    may_hurry = settings.svd_solver == "auto" and len(scaled.Z) > FEW_COLUMNS
    pairs = wide_svd(scaled.Z, HARMLESS_LOSS if may_hurry else 0)
    return Solution("wide", divided(pairs, scaled)) if pairs else None


def by_lanczos(scaled: Scaled, settings: Settings) -> Solution | None:
    """For a few leading components of a large table: products with vectors, and no full solve."""
    Z, k = scaled.Z, int(settings.n_components or 0)
    products = Products(Z, scaled.divisor)

    def is_noise(value: float, v: Sequence[float]) -> bool:
        return is_zero(sqrt(max(value, 0)), v, scaled.floors)

    least = min(filter(None, scaled.variances))
    pairs = leading(products.covariance_times, Z.shape[1], k, settings.random(), is_noise, least)
    # A small eigenvalue may be only the rounding of a large one. The data must bear it out.
    doubtful = [(value, v) for value, v in pairs if value < REACH * pairs[0][0]]
    if len(pairs) == k and all(
        isclose(products.variance_along(v), value, rel_tol=CONFIRMED) for value, v in doubtful
    ):
        return Solution("lanczos", pairs)
    # Lanczos cannot tell a tiny variance from none. QR can, and at low rank it ends early.
    R = list(islice(qr(Z), k + 1))
    return Solution("qr", divided(svd(R), scaled)) if len(R) <= k else None


SOLVERS = {
    "jacobi": by_jacobi,
    "cholesky": by_cholesky,
    "qr": by_qr,
    "wide": by_wide,
    "lanczos": by_lanczos,
}


def repair(
    pairs: Eigenpairs, scaled: Scaled, measured: Callable[[Sequence[float]], float]
) -> Eigenpairs:
    """The pairs, with doubtful variances measured again; none if C has lost too many digits."""
    spreads = list(map(sqrt, scaled.variances))
    losses = [loss(value, v, spreads) for value, v in pairs]
    if max(losses) > REPAIRABLE_LOSS:
        return []
    harmless = HARMLESS_LOSS_IF_FEW if len(spreads) <= FEW_COLUMNS else HARMLESS_LOSS
    # Variance is flat around an eigenvector, so a small error in v barely moves it.
    return [
        (measured(v) if lost > harmless else value, v) for lost, (value, v) in zip(losses, pairs)
    ]


def divided(pairs: Eigenpairs, scaled: Scaled) -> Eigenpairs:
    """The eigenpairs of C, from those of ZᵀZ."""
    return [(value / scaled.divisor, v) for value, v in pairs]
