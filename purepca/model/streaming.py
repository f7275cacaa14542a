"""Fitting rows that arrive in chunks, in memory that does not grow.

PCA depends on the centered data Z only through ZᵀZ. So any "factor" F with FᵀF = ZᵀZ can stand in
for Z, and QR finds one with at most p rows. A running covariance would be as small, but it holds
squares: on nearly dependent columns it keeps 1 correct digit where F keeps 8.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt

from ..linalg.checks import Names, require_finite, require_width
from ..linalg.matrix import Matrix, computed
from ..linalg.precision import EPSILON, Long, average, precision_of
from ..linalg.vector import Vector, length
from ..solvers.factor import cholesky, qr
from ..solvers.limits import MAX_CELLS, require_room, require_time
from ..solvers.products import gram_matrix
from ..solvers.rounding import are_squarable
from .estimator import Settings
from .fit import Cloud, fit
from .fitted import Fit
from .forms import by_position
from .routes import require_possible_request, routes_for_shape

SPARE_ROWS = 32  # a factor grows to 3p rows and these before it is compressed, so that is seldom
MANY_CELLS = 2000
GRAINS = 2**1074  # every float is a whole number of grains of 1/GRAINS, and ints never round
SMALL_LOSS = 3000  # keeps 12 digits. A fit allows more, since it can recompute ‖Zv‖² from its rows.


def joined(ours: Cloud | None, theirs: Cloud) -> Cloud:
    """The cloud of both sets of rows."""
    if not ours:
        return kept_short(theirs)
    p, n = len(ours.mean), ours.n + theirs.n
    require_width(len(theirs.mean), p)
    require_room(len(ours.Z) + len(theirs.Z), p, "use fewer columns")
    theirs = kept_short(arranged(theirs, ours.names))
    # Each factor measures spread around its own mean. What is missing is the spread between the two
    # means, and one more row supplies it: √(n₁n₂/n)·(m₂ − m₁) (Chan, Golub and LeVeque, 1979).
    weight = sqrt(ours.n * theirs.n / n)
    between, means, remainders = [], [], []
    for m1, m2 in zip(mean_in_grains(ours), mean_in_grains(theirs)):
        between.append(2 * weight * ((m2 - m1) / (2 * GRAINS)))  # m₂ − m₁ may not fit a float
        m = (ours.n * m1 + theirs.n * m2) // n
        means.append(nearest := m / GRAINS)
        remainders.append((m - grains(nearest)) / GRAINS)
    Z = computed([*ours.Z.entries, *theirs.Z.entries, *between], p)
    precision = tuple(map(max, ours.precision, theirs.precision))
    names = ours.names or theirs.names
    return kept_short(Cloud(n, names, Vector(means), Vector(remainders), precision, Z))


def mean_in_grains(cloud: Cloud) -> list[int]:
    return [grains(m) + grains(r) for m, r in zip(cloud.mean, cloud.mean_remainder)]


def grains(x: float) -> int:
    top, bottom = x.as_integer_ratio()
    return top << (GRAINS.bit_length() - bottom.bit_length())  # top·GRAINS/bottom, for powers of 2


def kept_short(cloud: Cloud) -> Cloud:
    rows, p = cloud.Z.shape
    most = 3 * p if 4 * p * p <= MAX_CELLS else 2 * p  # leaving room for another factor
    return compressed(cloud) if rows > most + SPARE_ROWS else cloud


def compressed(cloud: Cloud) -> Cloud:
    """The same cloud with a triangular factor, which ZᵀZ alone determines."""
    return cloud._replace(Z=factor_of(cloud.Z.columns))


def factor_of(columns: Sequence[Sequence[float]]) -> Matrix[float]:
    """For a tall table of many cells, Cholesky is several times quicker, if the loss is small."""
    rows, p, F = len(columns[0]), len(columns), None
    if rows > p and rows * p >= MANY_CELLS and are_squarable(map(length, columns)):
        F = cholesky(gram_matrix(columns), SMALL_LOSS)
    if not F:
        require_time("stream", rows, p)
        F = list(qr(columns, in_any_units=True))  # the columns may yet be standardized
    return Matrix.from_rows(F or [[0.0] * p])


def cloud_of_columns(columns: Sequence[Sequence[float]], names: Names) -> Cloud:
    """`compressed(cloud_of(X))` for a file's columns, without laying them out in rows and back."""
    means, remainders = map(Vector, zip(*map(average, columns)))
    Z = [tuple([x - m - r for x in column]) for column, m, r in zip(columns, means, remainders)]
    require_finite(list(map(length, Z)), "the spread of column {}")
    precision = [precision_of(x, x) if type(x[0]) is Long else EPSILON for x in columns]
    return Cloud(len(Z[0]), names, means, remainders, precision, factor_of(Z))


def arranged(cloud: Cloud, names: Names) -> Cloud:
    """The cloud with its columns in the order of `names`."""
    if not names or not cloud.names or names == cloud.names or by_position(names, cloud.names):
        return cloud
    if odd := set(names) ^ set(cloud.names):
        raise ValueError(f"both models must have the same columns, got {min(odd)!r} in only one")
    place = {name: j for j, name in enumerate(cloud.names)}
    order = [place[name] for name in names]
    mean, remainder = cloud.mean[order], cloud.mean_remainder[order]
    precision = [cloud.precision[j] for j in order]
    return Cloud(cloud.n, names, mean, remainder, precision, cloud.Z[:, order])


def fit_factor(cloud: Cloud, settings: Settings) -> Fit:
    """`fit`, by the routes that suit the factor's own shape."""
    require_possible_request(cloud.n, len(cloud.mean), settings)
    routes = routes_for_shape(*cloud.Z.shape, settings)
    if "jacobi" in routes:  # `covariance` would take the factor's rows for the number of samples
        routes = routes_for_shape(*cloud.Z.shape, settings._replace(svd_solver="full"))
    return fit(cloud, settings, routes)


def cloud_behind(fit: Fit) -> Cloud:
    """A cloud to add more rows to. Its factor is each axis, times the length of its scores."""
    if not fit.precision:
        raise ValueError(
            "a model that was loaded from a file, or fitted by Lanczos, knows only its leading "
            "components and cannot take or give more rows: use partial_fit from the first "
            "chunk on, and use pickle to keep a fit that is to go on"
        )
    axes = Matrix.from_rows([*fit.components, *fit.other_components])
    lengths = [sqrt(x) * sqrt(fit.n - fit.ddof) for x in (*fit.variances, *fit.other_variances)]
    F = (axes.T * lengths).T * fit.scale
    return Cloud(fit.n, fit.names, fit.mean, fit.mean_remainder, fit.precision, F)
