"""Principal Component Analysis, step by step.

X   the data: n rows, one per sample, of p columns
Z   the data with each column's mean taken away
C   the p × p covariance of the columns
P   the principal components: unit vectors, one per row, greatest variance first
Y   the scores: where each sample lies along each component

Each step takes nested lists or a Matrix, and `as_matrix` makes the first into the second. In the
annotations, N stands for float or Fraction: a step without a square root keeps Fractions exact.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import cycle
from math import sqrt

from .linalg.checks import is_whole, require_finite, require_width
from .linalg.jacobi import jacobi
from .linalg.matrix import Matrix, Rows, as_floats, as_matrix, computed
from .linalg.precision import average, input_error
from .linalg.vector import N, Vector, dot, length


def pca(X: Rows[float], k: int, ddof: int = 1) -> Matrix[float]:
    """Each sample's position along the k directions in which the data vary most.

    >>> print(pca([[0, 1, 2], [3, 4, 5], [6, 7, 8]], 1).T)
    [-5.19615  0  5.19615]
    """
    Z = center(X)  # move the cloud of points to the origin
    require_possible(k, *Z.shape)
    C = covariance(Z, ddof, centered=True)  # measure how its columns vary together
    _variances, P = jacobi(C)  # turn the axes until they no longer do
    return project(Z, P[:k])  # read the points off the first k axes


def mean(X: Rows[N]) -> Vector[N]:
    """The average of each column: the center of the cloud.

    >>> mean([[1, 10], [3, 30]])
    (2.0, 20.0)
    """
    m, _remainder = mean_and_remainder(as_matrix(X))
    return m


def center(X: Rows[N], about: tuple[Vector[N], Vector[N]] | None = None) -> Matrix[N]:
    """Z = X − m: the cloud moved so that its mean m is at the origin.

    New rows must move as the old ones did. For them, `about` is the old `mean_and_remainder`.

    >>> center([[1, 10], [3, 30]])
    Matrix([[-1.0, -10.0], [1.0, 10.0]])
    """
    X = as_matrix(X)
    # The remainder r is what rounding cut off a mean m. It is 0, or nearly, unless the data lie
    # far from the origin: floats near 1e14 are 1/64 apart, so a mean there can be off by 1/128.
    means, remainders = about or mean_and_remainder(X)
    require_width(X.shape[1], len(means))
    # The entries come row after row, and `cycle` starts the means over for each row.
    cells = zip(X.entries, cycle(means), cycle(remainders))
    return computed([x - m - r for x, m, r in cells], width=len(means))


def variance(X: Rows[N], ddof: int = 1) -> Vector[N]:
    """The mean squared distance of each column from its mean, dividing by n − ddof.

    >>> variance([[1, 10], [3, 30]], ddof=0)
    (1.0, 100.0)
    """
    Z = center(X)
    return Vector(dot(z, z) for z in Z.columns) / divisor(len(Z), ddof)


def covariance(X: Rows[N], ddof: int = 1, *, centered: bool = False) -> Matrix[N]:
    """C = ZᵀZ / (n − ddof). Entry (i, j) is positive when columns i and j rise together.

    Pass `centered=True` if X is such a Z already.

    >>> covariance([[1, 30], [3, 10]], ddof=0)
    Matrix([[1.0, -10.0], [-10.0, 100.0]])
    """
    # Center first, then multiply. The shortcut mean(xy) − mean(x)·mean(y) subtracts two numbers
    # near 1e18 when x and y are timestamps, and what is left of them is rounding error.
    Z = as_matrix(X) if centered else center(X)
    return Z.T @ Z / divisor(len(Z), ddof)


def project(Z: Rows[N], P: Rows[N]) -> Matrix[N]:
    """Y = Z Pᵀ: how far each row of Z reaches along each row of P. Nothing is centered here.

    >>> project([[3, 4]], [[0, 1]])
    Matrix([[4.0]])
    """
    Z = as_matrix(Z)
    P = as_matrix(P, Z.kind)
    return Z @ P.T


def reconstruct(Y: Rows[N], P: Rows[N]) -> Matrix[N]:
    """Y P: the scores back in the original axes, less what P leaves out. No mean is added.

    >>> reconstruct([[4]], [[0, 1]])
    Matrix([[0.0, 4.0]])
    """
    Y = as_matrix(Y)
    return Y @ as_matrix(P, Y.kind)


def variance_along(C: Rows[N], u: Sequence[N | int]) -> N:
    """uᵀCu / uᵀu: the variance, in the direction u, of a cloud with covariance C.

    The first principal component is the direction that makes this greatest.

    >>> variance_along([[5, 2], [2, 2]], [1, 0]), variance_along([[5, 2], [2, 2]], [2, 1])
    (5.0, 6.0)
    """
    C = as_matrix(C)
    [v] = Matrix([u], C.kind)
    if C.shape != (len(v), len(v)) or not any(v):
        raise ValueError(f"C must be p x p and u a nonzero vector of p, got {C.shape} and {v}")
    v = v / max(map(abs, v))  # only the direction counts, and now v·v cannot overflow
    return dot(v, C @ v) / dot(v, v)


def standardize(X: Rows[float] | Rows[Fraction], ddof: int = 1) -> Matrix[float]:
    """Each column centered and scaled to variance 1, so that its unit no longer matters.

    A constant column has no spread to scale by, and is left at zero.

    >>> standardize([[1, 10, 7], [3, 30, 7]], ddof=0)
    Matrix([[-1.0, -1.0, 0.0], [1.0, 1.0, 0.0]])
    """
    X = as_floats(X)
    m, remainder = mean_and_remainder(X)
    Z = center(X, (m, remainder))
    spreads = standard_deviations(Z, divisor(len(Z), ddof))
    errors = map(input_error, m, spreads, X.precision)
    return rescale(Z, [s if s > error else 0.0 for s, error in zip(spreads, errors)])


def normalize(vectors: Rows[float] | Rows[Fraction]) -> Matrix[float]:
    """Each row scaled to length 1: a pure direction.

    >>> normalize([[3, 4]])
    Matrix([[0.6, 0.8]])
    """
    V = as_floats(vectors)
    sizes = [length(v) for v in V]
    if 0 in sizes:
        raise ValueError(f"a direction needs a length above 0, got zeros in row {sizes.index(0)}")
    return Matrix.from_rows([v / size for v, size in zip(V, sizes)])


# The small parts that the steps share.


def mean_and_remainder(X: Matrix[N]) -> tuple[Vector[N], Vector[N]]:
    """Each column's sum over n, in two parts: the nearest float, and the digits that it lacks."""
    means, remainders = zip(*map(average, X.columns))
    return Vector(means), Vector(remainders)


def standard_deviations(Z: Matrix[float], divisor: int) -> list[float]:
    """√(z·z / divisor) for each centered column z. We also call this the column's spread."""
    spreads = [length(z) / sqrt(divisor) for z in Z.columns]
    require_finite(spreads, "the spread of column {}")
    return spreads


def rescale(Z: Matrix[float], scales: Sequence[float]) -> Matrix[float]:
    """Each column divided by its scale. A scale of 0 leaves a column of zeros."""
    entries = [z / scale + 0.0 if scale else 0.0 for z, scale in Z.pairs(scales)]
    return computed(entries, len(scales))


def divisor(n: int, ddof: int) -> int:
    """n − ddof. Measuring from the sample's own mean understates spread; n − 1 makes up for it."""
    if n < 2:
        raise ValueError(
            f"variance needs at least 2 samples, got {n} sample{'' if n == 1 else 's'}: "
            "spread is measured by comparing rows"
        )
    if not is_whole(ddof) or not 0 <= ddof < n:
        raise ValueError(
            f"ddof must be a whole number from 0 to {n - 1}, got {ddof!r}: "
            f"variance divides by n - ddof, and n is {n}"
        )
    return n - int(ddof)


def require_possible(k: int, n: int, p: int) -> None:
    """n samples of p columns have no more components than they have rows or columns."""
    if not is_whole(k) or not 1 <= k <= min(n, p):
        raise ValueError(
            f"the number of components must be whole, at least 1 and at most {min(n, p)} "
            f"for {n} samples of {p} columns, got {k!r}"
        )
