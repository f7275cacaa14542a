"""Finding a column that is the sum of others, by PCA itself.

If Total = a + b in every row, then Total − a − b never varies. So (1, −1, −1) is a direction with
no variance, and it turns up as the last component. If the sum is only nearly right, the variance
is only nearly 0.
"""

from collections.abc import Sequence
from math import fsum, hypot, sqrt

from ..linalg.vector import Vector
from ..model.fitted import Fit
from ..solvers.basis import completion

NEARLY = 0.1  # the most that a sum may be off, as a share of its standard deviation
MOST_FLAT = 6  # components that are looked at
MOST_TO_REFIT = 60  # columns, if the fit did not find all its components
ROWS_TO_CHECK = 200

Columns = Sequence[Sequence[float]]


def totals(columns: Columns, fit: Fit) -> list[tuple[int, list[int]]]:
    """Each column that is the sum of others, and those others."""
    n, p = len(columns[0]), len(columns)
    if fit.n <= p:  # with so few rows, any column is some combination of the others
        return []
    lacks_components = fit.precision is None  # as when Lanczos found only the first few
    if lacks_components:
        if p > MOST_TO_REFIT or not any(len(set(column)) > 1 for column in columns):
            return []
        from ..model.pca import PCA  # the command does without it otherwise

        fit = PCA(standardize=True).fit(list(zip(*columns))).result_
    spreads = Vector(map(sqrt, fit.column_variances)) * fit.scale
    flat = flat_directions(fit, spreads)
    some_rows = [column[:: n // ROWS_TO_CHECK + 1] for column in columns]
    found: dict[int, list[int]] = {}
    # A real sum is the flattest. Taken together with columns that only correlate, it would blur.
    for count in range(1, len(flat) + 1):
        for weights in unmixed(flat[:count], spreads):
            if relation := as_a_sum(weights, some_rows, spreads):
                found.setdefault(*relation)
    return sorted(found.items())


def flat_directions(fit: Fit, spreads: Vector[float]) -> list[Vector[float]]:
    """The components of almost no variance, flattest first, as weights on the columns as given."""
    p = len(spreads)
    axes = [*fit.components, *fit.other_components]
    if len(axes) < p:  # a fit keeps no component of variance 0 unless it is asked to
        axes += completion(axes, min(p, len(axes) + MOST_FLAT))
    variances = [*fit.variances, *fit.other_variances, *[0.0] * MOST_FLAT]
    flat = []
    for variance, axis in zip(variances, axes):
        weights = Vector(axis) / fit.scale
        # Its columns would give it this spread if they were unrelated. Constant ones give none.
        unrelated = hypot(*(weights * spreads))
        if sqrt(variance) < NEARLY * unrelated:
            flat.append((sqrt(variance) / unrelated, weights))
    return [weights for _, weights in sorted(flat, key=lambda pair: pair[0])[:MOST_FLAT]]


def unmixed(directions: Sequence[Vector[float]], spreads: Vector[float]) -> list[Vector[float]]:
    """Two sums give two flat components, each a mixture of both. Gaussian elimination parts them.

    Each direction in turn gets the weight 1 on its heaviest column, and the others get 0 there.
    """
    rows = list(directions)
    for i in range(len(rows)):
        heaviness = [abs(x) for x in rows[i] * spreads]
        if max(heaviness):
            j = heaviness.index(max(heaviness))
            pivot = rows[i] / rows[i][j]
            rows = [pivot if k == i else row - pivot * row[j] for k, row in enumerate(rows)]
    return rows


def as_a_sum(
    weights: Vector[float], columns: Columns, spreads: Vector[float]
) -> tuple[int, list[int]] | None:
    """The total and its parts, if the rows agree with what the weights suggest.

    A sum has a weight near 1 on one column and near −1 on two or more, or the reverse.
    """
    plus = [j for j, x in enumerate(weights) if 0.5 < x < 1.5 and spreads[j]]
    minus = [j for j, x in enumerate(weights) if -1.5 < x < -0.5 and spreads[j]]
    alone, parts = sorted([plus, minus], key=len)
    if len(alone) != 1 or len(parts) < 2:
        return None
    [total] = alone
    rows = zip(columns[total], *(columns[j] for j in parts))
    misses = [given - fsum(cells) for given, *cells in rows]
    miss = hypot(*misses) / sqrt(len(misses))  # their root mean square
    # A part that varies less than the sum is off by could have been any small column.
    if miss <= NEARLY * spreads[total] and miss <= min(spreads[j] for j in parts) / 2:
        return total, parts
    return None
