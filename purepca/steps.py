"""Principal Component Analysis, step by step.

X   the data: n rows, one per sample, of p columns
Z   the data with each column's mean taken away
C   the p × p covariance of the columns
P   the principal components: unit vectors, one per row, greatest variance first
Y   the scores: where each sample lies along each component
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from math import sqrt

from .linalg.cells import N, is_whole
from .linalg.jacobi import jacobi
from .linalg.matrix import Matrix, as_floats, dot
from .linalg.storage import Rows
from .linalg.sums import average
from .linalg.vector import Vector
from .linalg.zero import beyond_rounding


def pca(X: Rows[float], k: int) -> Matrix[float]:
    """Each sample's position along the k directions in which the data vary most.

    >>> print(pca([[0, 1, 2], [3, 4, 5], [6, 7, 8]], 1).T)
    [-5.19615  0  5.19615]
    """
    Z = center(X)  # move the cloud of points to the origin
    require_possible(k, *Z.shape)
    C = covariance(Z)  # measure how its columns vary together
    _variances, P = jacobi(C)  # turn the axes until they no longer do
    return project(Z, P[:k])  # read the points off the first k axes


def mean(X: Rows[N]) -> Vector[N]:
    """The average of each column: the center of the cloud.

    >>> mean([[1, 10], [3, 30]])
    (2.0, 20.0)
    """
    return Vector(average(column) for column in Matrix(X).columns)


def center(X: Rows[N]) -> Matrix[N]:
    """Z: the cloud moved so that its mean is at the origin.

    >>> center([[1, 10], [3, 30]])
    Matrix([[-1.0, -10.0], [1.0, 10.0]])
    """
    X = Matrix(X)
    Z = X - mean(X)
    # That is the whole idea, and the mean of Z is now 0, or nearly. Floats near 1e14 are 1/64
    # apart, so a mean there can be off by 1/128. In Z that error is in plain view, to be removed.
    return Z - mean(Z)


def variance(X: Rows[N], ddof: int = 1) -> Vector[N]:
    """The mean squared distance of each column from its mean, dividing by n − ddof.

    >>> variance([[1, 10], [3, 30]], ddof=0)
    (1.0, 100.0)
    """
    Z = center(X)
    return Vector(dot(z, z) for z in Z.columns) / divisor(len(Z), ddof)


def covariance(X: Rows[N], ddof: int = 1) -> Matrix[N]:
    """C = ZᵀZ / (n − ddof). Entry (i, j) is positive when columns i and j rise together.

    >>> covariance([[1, 30], [3, 10]], ddof=0)
    Matrix([[1.0, -10.0], [-10.0, 100.0]])
    """
    # Center first, then multiply. The shortcut mean(xy) − mean(x)·mean(y) subtracts two numbers
    # near 1e18 when x and y are timestamps, and what is left of them is rounding error.
    Z = center(X)
    return Z.T @ Z / divisor(len(Z), ddof)


def project(Z: Rows[N], P: Rows[N]) -> Matrix[N]:
    """Y = Z Pᵀ: how far each row of Z reaches along each row of P. Nothing is centered here.

    >>> project([[3, 4]], [[0, 1]])
    Matrix([[4.0]])
    """
    Z = Matrix(Z)
    return Z @ Matrix(P, like=Z).T


def reconstruct(Y: Rows[N], P: Rows[N]) -> Matrix[N]:
    """Y P: the scores back in the original axes, less what P leaves out. No mean is added.

    >>> reconstruct([[4]], [[0, 1]])
    Matrix([[0.0, 4.0]])
    """
    return Matrix(Y) @ P


def variance_along(C: Rows[N], u: Sequence[N | int]) -> N:
    """uᵀCu / uᵀu: the variance, in the direction u, of a cloud with covariance C.

    The first principal component is the direction that makes this greatest.

    >>> variance_along([[5, 2], [2, 2]], [1, 0]), variance_along([[5, 2], [2, 2]], [2, 1])
    (5.0, 6.0)
    """
    C = Matrix(C)
    [v] = Matrix([u], like=C)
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
    Z = center(X)
    spreads = Z.column_lengths / sqrt(divisor(len(Z), ddof))  # the standard deviations
    return rescale(Z, list(map(beyond_rounding, mean(X), spreads, X.precision)))


def normalize(vectors: Rows[float] | Rows[Fraction]) -> Matrix[float]:
    """Each row scaled to length 1: a pure direction.

    >>> normalize([[3, 4]])
    Matrix([[0.6, 0.8]])
    """
    V = as_floats(vectors).T  # now each vector is a column
    sizes = V.column_lengths
    if 0 in sizes:
        raise ValueError(f"a direction needs a length above 0, got zeros in row {sizes.index(0)}")
    return (V / sizes).T


# The small parts that the steps share.


def rescale(Z: Matrix[float], scales: Sequence[float]) -> Matrix[float]:
    """Each column divided by its scale. A scale of 0 leaves a column of zeros."""
    return Matrix.from_columns(
        [x / s + 0.0 if s else 0.0 for x in z]  # + 0.0 turns -0.0 into 0.0
        for z, s in zip(Z.columns, scales)
    )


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
