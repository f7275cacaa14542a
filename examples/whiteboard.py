"""All of PCA, to write on a whiteboard or to paste. It runs on MicroPython and Python 2.7 too."""

from math import copysign, sqrt


def pca(X, k):
    """The k greatest variances, their directions, and the scores. Each row of X is a sample."""
    Z = center(X)
    C = covariance(Z)
    variances, P = jacobi(C)
    return variances[:k], P[:k], project(Z, P[:k])


def mean(X):
    return [sum(column) / float(len(X)) for column in zip(*X)]  # on 2.7, int / int rounds down


def center(X):
    X = subtract(X, X[0])  # this changes no distance, and keeps the digits of timestamps
    return subtract(X, mean(X))


def covariance(Z):
    columns = list(zip(*Z))
    return [[dot(u, v) / (len(Z) - 1) for v in columns] for u in columns]


def project(Z, P):
    return [[dot(z, v) for v in P] for z in Z]


def subtract(X, v):
    return [[x - y for x, y in zip(row, v)] for row in X]


def dot(u, v):
    return sum([x * y for x, y in zip(u, v)])


def jacobi(C):
    """Turn two axes at a time until C is diagonal. Give its eigenvalues, and those axes as rows."""
    p = len(C)
    A = [list(row) for row in C]
    V = [[float(i == j) for j in range(p)] for i in range(p)]
    is_diagonal = False
    while not is_diagonal:
        is_diagonal = True
        for i in range(p):
            for j in range(i + 1, p):
                a, b, d = A[i][i], A[i][j], A[j][j]
                if abs(b) > 1e-15 * sqrt(abs(a)) * sqrt(abs(d)):  # any less is only rounding
                    turn_axes(A, V, i, j, tangent(a, b, d))
                    is_diagonal = False
    order = sorted(range(p), key=lambda i: -A[i][i])
    return [A[i][i] for i in order], [V[i] for i in order]


def tangent(a, b, d):
    """The tangent of the angle that makes [[a, b], [b, d]] diagonal."""
    tau = (d - a) / (2 * b)
    return copysign(1, tau) / (abs(tau) + sqrt(1 + tau * tau))


def turn_axes(A, V, i, j, t):
    c = 1 / sqrt(1 + t * t)
    s = t * c
    for u, v in (V[i], V[j]), (A[i], A[j]):  # two rows of V and of A turn,
        for k in range(len(u)):
            u[k], v[k] = c * u[k] - s * v[k], s * u[k] + c * v[k]
    for row in A:  # and so do the same two columns of A
        row[i], row[j] = c * row[i] - s * row[j], s * row[i] + c * row[j]
    A[i][j] = A[j][i] = 0.0


if __name__ == "__main__":
    variances, _, scores = pca([[-1, -2], [-1, 0], [0, 0], [2, 1], [0, 1]], k=1)
    print(" ".join(["variance %.2f, scores" % variances[0]] + ["%.2f" % y for [y] in scores]))
