"""The steps once more, for a table that is not small. The tests hold each against steps.py.

An operator of `Matrix` makes a Vector of every row and checks it. That is what makes the steps
plain, and on a long table it takes more time than the arithmetic. So the functions here work on
plain rows, do the work of several operators in one pass, and check only the last result.

A fit works by columns. Their new floats then lie side by side in memory, which is the order in
which the solvers read them.

`math.sumprod` is Python's own inner product, and is quicker than `dot`.
"""

from collections.abc import Sequence
from math import sumprod
from operator import truediv

from ..linalg.matrix import Matrix, as_result
from ..linalg.precision import EPSILON
from ..solvers.products import Vectors

FEW_ROWS, FEW_COLUMNS = 1000, 12  # up to here, the taught steps are quick enough as they stand
FEW_COMPONENTS = 2  # up to here, `combination` is the quicker way back from the scores

Floats = Sequence[float]


def is_small(n: int, p: int) -> bool:
    return n <= FEW_ROWS and p <= FEW_COLUMNS


def centered_columns(columns: Vectors, mean: Floats, remainder: Floats) -> Vectors:
    """The columns of `center(X)`, from those of X."""
    centered = []
    for column, m, r in zip(columns, mean, remainder):
        if abs(r) <= EPSILON * abs(column[0] - m):  # it is lost in the rounding of an entry of Z
            centered.append(tuple([x - m for x in column]))
        else:
            centered.append(tuple([x - m - r for x in column]))
    return centered


def centered_rows(X: Vectors, mean: Floats, remainder: Floats) -> Vectors:
    """The rows of `X - mean - remainder`. An overflow here is found when they are scored."""
    return [[x - m - r for x, m, r in zip(row, mean, remainder)] for row in X]


def scaled_rows(Z: Vectors, scale: Floats) -> Vectors:
    """The rows of `Z / scale`."""
    return [list(map(truediv, z, scale)) for z in Z]


def scores(Z: Vectors, P: Matrix[float]) -> Matrix[float]:
    """`project(Z, P)`."""
    return as_result([sumprod(z, v) for v in P.rows] for z in Z)


def restored(
    Y: Matrix[float], P: Matrix[float], scale: Floats, mean: Floats, remainder: Floats
) -> Matrix[float]:
    """`reconstruct(Y, P) * scale + remainder + mean`."""
    if len(P) <= FEW_COMPONENTS:
        Z = (combination(y, P) for y in Y)
    else:
        columns = list(zip(*P))
        Z = ([sumprod(y, column) for column in columns] for y in Y)
    return as_result([x * s + r + m for x, s, m, r in zip(z, scale, mean, remainder)] for z in Z)


def combination(weights: Floats, vectors: Vectors) -> list[float]:
    """w₁v₁ + w₂v₂ + …, which for a few vectors is quicker than a short sum for each entry."""
    (w, v), *others = zip(weights, vectors)
    total = [w * x for x in v]
    for w, v in others:
        total = [t + w * x for t, x in zip(total, v)]
    return total
