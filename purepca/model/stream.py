"""Fitting rows that arrive in chunks, in memory that does not grow.

Any matrix F with FᵀF = ZᵀZ can stand in for the centered data Z, and QR finds one with at most
p rows. A running covariance would be as small, but it holds squares: on nearly dependent
columns it keeps 1 correct digit where F keeps 8.
"""

from __future__ import annotations

from functools import cached_property
from math import sqrt
from typing import Any

from ..linalg.cosines import inner_products
from ..linalg.factor import cholesky, qr
from ..linalg.forms import Names, by_position
from ..linalg.limits import MAX_CELLS, require_room, require_time
from ..linalg.matrix import Matrix
from ..linalg.sums import GRAINS, are_squarable
from .cloud import Cloud
from .data import require_width
from .fit import fit
from .result import Fit
from .routes import require_possible_request, routes
from .settings import Settings

SPARE_ROWS = 32  # rows pile up to 3p and these before each compression, so small chunks are cheap
MANY_CELLS = 2000
SMALL_LOSS = 3000  # keeps 12 digits. A fit allows more, since it has the rows to measure again.


class Stream:
    """The rows so far, as a cloud that is solved when its `result` is first asked for."""

    def __init__(self, cloud: Cloud, settings: Settings) -> None:
        k, p = settings.n_components, len(cloud.totals)
        if isinstance(k, int) and k > p:
            raise ValueError(f"the number of components can be at most the {p} columns, got {k}")
        self.cloud = in_short(cloud)
        self.settings = settings

    @cached_property
    def result(self) -> Fit:
        # A factor is not centered, as the routes for small and for wide tables expect under "auto".
        first = routes(*self.cloud.Z.shape, self.settings)[0]
        solver = {"lanczos": "arpack", "cholesky": "auto"}.get(first, "full")
        settings = self.settings._replace(svd_solver=solver)
        require_possible_request(self.cloud.n, len(self.cloud.totals), settings)
        return fit(self.cloud, settings)

    def __getstate__(self) -> dict[str, Any]:
        """Rows that have piled up could be read back, so they are compressed before a pickle."""
        self.cloud = compressed(self.cloud)
        return vars(self)


def joined(ours: Cloud, theirs: Cloud) -> Cloud:
    """The cloud of both sets of rows."""
    p, n = len(ours.totals), ours.n + theirs.n
    require_width(len(theirs.totals), p)
    require_room(len(ours.Z) + len(theirs.Z), p, "use fewer columns")
    theirs = in_short(arranged(theirs, ours.names))
    # Each factor measures spread around its own mean. What is missing is the spread between the
    # two means (Chan, Golub and LeVeque, 1979), and one more row supplies it.
    bottom, weight = 2 * ours.n * theirs.n * GRAINS, 2 * sqrt(ours.n * theirs.n / n)
    pairs = list(zip(ours.totals, theirs.totals))  # the 2s keep each quotient within a float
    link = [weight * ((b * ours.n - a * theirs.n) / bottom) for a, b in pairs]
    return Cloud(
        n=n,
        names=ours.names or theirs.names,
        totals=tuple(a + b for a, b in pairs),
        precision=tuple(map(max, ours.precision, theirs.precision)),
        Z=Matrix.from_rows([*filter(any, ours.Z), *filter(any, theirs.Z), link]),
    )


def compressed(cloud: Cloud) -> Cloud:
    """The same cloud with a triangular factor, which ZᵀZ alone determines.

    For a tall table of many cells, Cholesky finds it several times sooner, if the loss is small.
    """
    rows, p = cloud.Z.shape
    F = None
    if rows > p and rows * p >= MANY_CELLS and are_squarable(sizes := cloud.Z.column_lengths):
        F = cholesky(inner_products(cloud.Z.columns, sizes), SMALL_LOSS)
    if not F:
        require_time("stream", rows, p)
        F = list(qr(cloud.Z, in_any_units=True))  # the columns may yet be standardized
    return cloud._replace(Z=Matrix.from_rows(F or [[0.0] * p]))


def in_short(cloud: Cloud) -> Cloud:
    rows, p = cloud.Z.shape
    most = 3 * p if 4 * p * p <= MAX_CELLS else 2 * p  # leaving room for another factor
    return compressed(cloud) if rows > most + SPARE_ROWS else cloud


def arranged(cloud: Cloud, names: Names) -> Cloud:
    """The cloud with its columns in the order of `names`."""
    if not names or not cloud.names or names == cloud.names or by_position(names, cloud.names):
        return cloud
    if odd := set(names) ^ set(cloud.names):
        raise ValueError(f"both models must have the same columns, got {min(odd)!r} in only one")
    place = {name: j for j, name in enumerate(cloud.names)}
    order = [place[name] for name in names]
    totals = tuple(cloud.totals[j] for j in order)
    precision = tuple(cloud.precision[j] for j in order)
    Z = Matrix.from_columns(cloud.Z.columns[j] for j in order)
    return Cloud(cloud.n, names, totals, precision, Z)
