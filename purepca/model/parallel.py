"""Horn's parallel analysis: keep the components that are larger than chance would make them.

Even unrelated columns are a little correlated in a sample, so their leading eigenvalues stand
out. Make such tables, with our n and our column variances, and see how far that goes.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile
from math import sqrt
from random import Random

from ..linalg.limits import chance_tables
from ..linalg.matrix import Matrix
from ..linalg.progress import during
from .scale import Scaled
from .settings import Settings
from .solvers import solve


def beyond_chance(variances: Sequence[float], scaled: Scaled, n: int, settings: Settings) -> int:
    """How many leading variances exceed those of 19 chance tables in 20; at least 1."""
    rng, trials = Random(settings.random()()), chance_tables(n, len(scaled.variances))
    sizes = [sqrt(variance * scaled.divisor) for variance in scaled.variances]
    spectra = []
    for trial in range(1, trials + 1):
        F = chance_factor(n, len(sizes), rng)
        chance = scaled._replace(Z=F / F.column_lengths * sizes)
        with during(f"table {trial} of {trials}"):
            found = solve(chance, settings._replace(svd_solver="full"))
        spectra.append(sorted((value for value, _ in found.pairs), reverse=True))
    bars = [sorted(values)[-(trials + 1) // 20] for values in zip(*spectra)]
    return max(1, len(list(takewhile(bool, (ours > bar for ours, bar in zip(variances, bars))))))


def chance_factor(n: int, p: int, rng: Random) -> Matrix[float]:
    """The R of a QR of n centered rows of independent normal noise, without making the rows.

    Above the diagonal it is normal noise again. Entry i of the diagonal is the length of noise in
    the n − 1 − i dimensions that are left (Bartlett, 1933). So the cost does not grow with n.
    """
    return Matrix.from_rows(
        [0.0] * i
        + [sqrt(rng.gammavariate((n - 1 - i) / 2, 2))]
        + [rng.gauss(0, 1) for _ in range(i + 1, p)]
        for i in range(min(n - 1, p))
    )
