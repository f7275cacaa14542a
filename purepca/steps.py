"""Principal Component Analysis, step by step.

X   the data: n rows, one per sample, of p columns
Z   the data with each column's mean taken away
C   the p × p covariance of the columns
P   the principal components: unit vectors, one per row, greatest variance first
Y   the scores: where each sample lies along each component

A variance divides by n − ddof, where ddof stands for "delta degrees of freedom". It is 1 by
default, and ddof=0 divides by n.

A name that begins with `as_` or `require_` is a check on the input, and you can read past it. In
the annotations, N stands for float or Fraction: a step without a square root keeps Fractions exact.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import sqrt

from .linalg.checks import require_direction, require_divisor, require_lengths, require_possible
from .linalg.jacobi import jacobi
from .linalg.matrix import Matrix, Rows, as_floats, as_matrix
from .linalg.precision import is_constant, total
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
    """The sum of each column, over n: the center of the cloud.

    >>> mean([[1, 10], [3, 30]])
    (2.0, 20.0)
    """
    X = as_matrix(X)
    n = len(X)
    return Vector([total(column) / n for column in X.columns])


def center(X: Rows[N]) -> Matrix[N]:
    """Z = X − m: the cloud moved so that its mean m is at the origin.

    Exact numbers would need only the first subtraction. But floats near 1e14 are 1/64 apart, so a
    mean there can be off by 1/128, and every row of Z is then off by as much. That error is the
    mean of Z. It lies near 0, where floats are close together, so a second subtraction removes it.
    This is the corrected two-pass method (Chan, Golub and LeVeque, 1983).

    >>> center([[1, 10], [3, 30]])
    Matrix([[-1.0, -10.0], [1.0, 10.0]])
    """
    X = as_matrix(X)
    Z = X - mean(X)
    return Z - mean(Z)  # a mean far from 0 is rounded; this takes away what that left


def variance(X: Rows[N], ddof: int = 1) -> Vector[N]:
    """The mean squared distance of each column from its mean, dividing by n − ddof.

    >>> variance([[1, 10], [3, 30]], ddof=0)
    (1.0, 100.0)
    """
    Z = center(X)
    return Vector(dot(z, z) for z in Z.columns) / divisor(len(Z), ddof)


def covariance(X: Rows[N], ddof: int = 1, *, centered: bool = False) -> Matrix[N]:
    """C = ZᵀZ / (n − ddof). Entry (i, j) is positive when columns i and j rise together.

    Center first, then multiply. The shortcut mean(xy) − mean(x)·mean(y) subtracts two numbers near
    1e18 when x and y are timestamps, and what is left of them is rounding error. Pass
    `centered=True` if X is centered already.

    >>> covariance([[1, 30], [3, 10]], ddof=0)
    Matrix([[1.0, -10.0], [-10.0, 100.0]])
    """
    Z = as_matrix(X) if centered else center(X)
    return Z.T @ Z / divisor(len(Z), ddof)


def divisor(n: int, ddof: int) -> int:
    """n − ddof. Measuring from the sample's own mean understates spread; n − 1 makes up for it."""
    require_divisor(n, ddof)
    return n - int(ddof)


def project(Z: Rows[N], P: Rows[N]) -> Matrix[N]:
    """Y = Z Pᵀ: how far each row of Z reaches along each row of P. Nothing is centered here.

    >>> project([[3, 4]], [[0, 1]])
    Matrix([[4.0]])
    """
    Z = as_matrix(Z)
    P = as_matrix(P, like=Z)
    return Z @ P.T


def reconstruct(Y: Rows[N], P: Rows[N]) -> Matrix[N]:
    """Y P: the scores back in the original axes, less what P leaves out. No mean is added.

    >>> reconstruct([[4]], [[0, 1]])
    Matrix([[0.0, 4.0]])
    """
    Y = as_matrix(Y)
    P = as_matrix(P, like=Y)
    return Y @ P


def variance_along(C: Rows[N], u: Sequence[N | int]) -> N:
    """uᵀCu / uᵀu: the variance, in the direction u, of a cloud with covariance C.

    The first principal component is the direction that makes this greatest.

    >>> variance_along([[5, 2], [2, 2]], [1, 0]), variance_along([[5, 2], [2, 2]], [2, 1])
    (5.0, 6.0)
    """
    C = as_matrix(C)
    [v] = as_matrix([u], like=C)
    require_direction(v, C.shape)
    v = v / max(abs(x) for x in v)  # only the direction counts, so a very long v may be shortened
    return dot(v, C @ v) / dot(v, v)


def standardize(X: Rows[float] | Rows[Fraction], ddof: int = 1) -> Matrix[float]:
    """Each column centered and scaled to variance 1, so that its unit no longer matters.

    A constant column has no spread to scale by, and is left at zero.

    >>> standardize([[1, 10, 7], [3, 30, 7]], ddof=0)
    Matrix([[-1.0, -1.0, 0.0], [1.0, 1.0, 0.0]])
    """
    X = as_floats(X)
    Z = center(X)
    standard_deviations = Vector(length(z) for z in Z.columns) / sqrt(divisor(len(Z), ddof))
    columns = []
    for x, z, s in zip(X.columns, Z.columns, standard_deviations):
        columns.append(z * 0 if is_constant(x, s) else z / s)
    return Matrix(columns).T


def normalize(vectors: Rows[float] | Rows[Fraction]) -> Matrix[float]:
    """Each row scaled to length 1: a pure direction.

    >>> normalize([[3, 4]])
    Matrix([[0.6, 0.8]])
    """
    V = as_floats(vectors)
    require_lengths(V)
    return Matrix([v / length(v) for v in V])
