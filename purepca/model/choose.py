"""How many components to keep: a count, a share, Minka's rule or Horn's parallel analysis."""

from __future__ import annotations  # some name a class that is imported only for type checking

from collections.abc import Sequence
from itertools import accumulate
from math import fsum, isclose, lgamma, log, pi, sqrt
from typing import TYPE_CHECKING

from ..linalg.matrix import Matrix
from ..linalg.vector import length
from ..solvers.limits import chance_tables
from ..solvers.progress import during
from .eigenproblem import Eigenproblem
from .estimator import Request, Settings
from .routes import routes_for_shape, solve

if TYPE_CHECKING:
    from random import Random

SHARE_ROUNDING = 1e-12  # a share that falls short by no more than this has been reached
EQUAL_VARIANCES = 1e-10  # variances closer than this, relatively, are equal up to rounding


def how_many(request: Request, variances: Sequence[float], n: int, p: int) -> int:
    """`variances` are those above zero, largest first."""
    if request is None:
        return min(n, p)
    if isinstance(request, int):
        return request
    if isinstance(request, float):
        return for_share(request, variances)
    return most_likely(variances, n, p)


def for_share(share: float, variances: Sequence[float]) -> int:
    """The fewest components that reach this share of the variance.

    >>> for_share(0.8, [4.0, 1.0]), for_share(0.81, [4.0, 1.0])
    (1, 2)
    """
    if share == 1:
        return len(variances)
    goal = share * fsum(variances) * (1 - SHARE_ROUNDING)
    return 1 + sum(kept < goal for kept in accumulate(variances[:-1]))


def most_likely(variances: Sequence[float], n: int, p: int) -> int:
    """Minka's rule: the k for which "k directions plus even noise" best explains the data."""
    if len(variances) < p:  # the data lie exactly in a subspace, and nothing explains them better
        return len(variances)
    # Equal variances determine only a subspace, so k must not fall between them.
    cuts = [k for k in range(2, p) if not equal(variances[k - 1], variances[k])]
    return max([1, *cuts], key=lambda k: log_evidence(variances, k, n)) if cuts else 1


def log_evidence(variances: Sequence[float], k: int, n: int) -> float:
    """Laplace's approximation to log p(data | k), from Minka (2000)."""
    p = len(variances)
    noise = fsum(variances[k:]) / (p - k)
    modeled = [*variances[:k], *[noise] * (p - k)]
    fit = -n / 2 * fsum(map(log, modeled))
    prior = fsum(lgamma(d / 2) - d / 2 * log(pi) - log(2) for d in range(p, p - k, -1))
    # The log-determinant of the Hessian, with a term for the angle between each pair of axes.
    # The likelihood does not depend on the angle between axes of equal variance, so skip those.
    curvature = fsum(
        log(n * (1 - modeled[j] / modeled[i])) + log(variances[i] - variances[j]) - log(modeled[j])
        for i in range(k)
        for j in range(i + 1, p)
        if not equal(variances[i], variances[j])
    )
    parameters = p * k - k * (k - 1) / 2
    return fit + prior + parameters / 2 * log(2 * pi) - curvature / 2 - k / 2 * log(n)


def equal(a: float, b: float) -> bool:
    return isclose(a, b, rel_tol=EQUAL_VARIANCES)


def beyond_chance(variances: Sequence[float], problem: Eigenproblem, settings: Settings) -> int:
    """How many leading variances exceed those of 19 chance tables in 20; at least 1.

    Even unrelated columns are a little correlated in a sample, so their leading eigenvalues stand
    out. A chance table has such columns, with our n and our column variances. Horn (1965)
    compared with their mean, and Glorfeld (1995) with their 95th percentile, which keeps fewer.
    """
    from random import Random  # a plain fit starts sooner without it

    n, p = problem.n, len(problem.spreads)
    rng, trials = Random(settings.random()()), chance_tables(n, p)
    lengths = [spread * sqrt(problem.divisor) for spread in problem.spreads]
    settings = settings._replace(svd_solver="full")
    spectra = []
    for trial in range(1, trials + 1):
        F = chance_factor(n, p, rng)
        F = F / [length(column) for column in F.columns] * lengths
        chance = problem._replace(columns=F.columns)
        with during(f"table {trial} of {trials}"):
            _, pairs = solve(chance, routes_for_shape(*F.shape, settings), settings)
        spectra.append([value for value, _ in pairs])
    percentiles = [sorted(values)[-(trials + 1) // 20] for values in zip(*spectra)]  # the 95th
    k = 0
    while k < min(len(variances), len(percentiles)) and variances[k] > percentiles[k]:
        k += 1
    return max(1, k)


def chance_factor(n: int, p: int, rng: Random) -> Matrix[float]:
    """The R of a QR of n centered rows of independent normal noise, without making the rows.

    Above the diagonal it is normal noise again. Entry i of the diagonal is the length of noise in
    the n − 1 − i dimensions that are left (Bartlett, 1933). So the cost does not grow with n.
    """
    rows = []
    for i in range(min(n - 1, p)):
        diagonal = sqrt(rng.gammavariate((n - 1 - i) / 2, 2))  # the root of a chi-squared variate
        rows.append([0.0] * i + [diagonal] + [rng.gauss(0, 1) for _ in range(i + 1, p)])
    return Matrix.from_rows(rows)
