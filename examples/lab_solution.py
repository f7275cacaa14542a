"""A solution to the lab of chapter 7, in plain lists. Try the lab before you read it."""

import random
from itertools import combinations
from math import sqrt


def dot(u, v):
    return sum(x * y for x, y in zip(u, v))


def mean(X):
    return [sum(column) / len(X) for column in zip(*X)]


def center(X):
    means = mean(X)
    return [[x - m for x, m in zip(row, means)] for row in X]


def covariance(Z):
    columns = list(zip(*Z))
    return [[dot(u, v) / (len(Z) - 1) for v in columns] for u in columns]


def first_component(C, rounds=100):
    v = [random.gauss(0, 1) for _ in C]
    for _ in range(rounds):
        w = [dot(row, v) for row in C]
        variance = sqrt(dot(w, w))  # in the end w = λv, so its length is λ
        v = [x / variance for x in w]
    return variance, v


def deflate(C, variance, v):
    p = len(C)
    return [[C[i][j] - variance * v[i] * v[j] for j in range(p)] for i in range(p)]


def eigenpairs(C, k):
    variances, P = [], []
    for _ in range(k):
        variance, v = first_component(C)
        variances.append(variance)
        P.append(v)
        C = deflate(C, variance, v)
    return variances, P


def project(Z, P):
    return [[dot(z, v) for v in P] for z in Z]


def reconstruct(Y, P, mean):
    columns = list(zip(*P))
    return [[m + dot(y, column) for m, column in zip(mean, columns)] for y in Y]


# The further task, which takes the place of eigenpairs.


def eigenpairs_by_jacobi(C, k, sweeps=10):
    p = len(C)
    A = [list(row) for row in C]
    V = [[1.0 if i == j else 0.0 for j in range(p)] for i in range(p)]
    for _ in range(sweeps):
        for i, j in combinations(range(p), 2):
            a, b, d = A[i][i], A[i][j], A[j][j]
            if abs(b) > 2.2e-16 * sqrt(abs(a * d)):  # any less is only rounding
                c, s = rotation(a, b, d)
                A[i], A[j] = turned(A[i], A[j], c, s)
                V[i], V[j] = turned(V[i], V[j], c, s)
                for row in A:  # the same two columns
                    row[i], row[j] = c * row[i] - s * row[j], s * row[i] + c * row[j]
    order = sorted(range(p), key=lambda i: A[i][i], reverse=True)[:k]
    return [A[i][i] for i in order], [V[i] for i in order]


def rotation(a, b, d):
    """The cosine and the sine of the turn that makes [[a, b], [b, d]] diagonal."""
    tau = (d - a) / (2 * b)
    sign = 1 if tau >= 0 else -1
    t = sign / (abs(tau) + sqrt(1 + tau**2))
    c = 1 / sqrt(1 + t**2)
    return c, t * c


def turned(u, v, c, s):
    return [c * x - s * y for x, y in zip(u, v)], [s * x + c * y for x, y in zip(u, v)]
