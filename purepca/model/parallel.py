"""Horn's parallel analysis: keep the components that are larger than chance would make them.

Even unrelated columns are a little correlated in a sample, so their leading eigenvalues stand
out. Make such tables, with our n and our column variances, and see how far that goes.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt
from random import Random

from ..linalg.matrix import Matrix
from ..linalg.vector import length
from ..solvers.limits import chance_tables
from ..solvers.progress import during
from .estimator import Settings
from .routes import Eigenproblem, routes_for_shape, solve


def beyond_chance(variances: Sequence[float], problem: Eigenproblem, settings: Settings) -> int:
    """How many leading variances exceed those of 19 chance tables in 20; at least 1."""
    n, p = problem.n, len(problem.spreads)
    rng, trials = Random(settings.random()()), chance_tables(n, p)
    lengths = [spread * sqrt(problem.divisor) for spread in problem.spreads]
    settings = settings._replace(svd_solver="full")
    spectra = []
    for trial in range(1, trials + 1):
        F = chance_factor(n, p, rng)
        chance = problem._replace(Z=F / [length(column) for column in F.columns] * lengths)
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
