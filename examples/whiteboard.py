"""All of PCA, short enough to write on a whiteboard. It imports nothing from purepca."""

from math import atan2, cos, sin


def dot(u, v):
    return sum(x * y for x, y in zip(u, v))


def multiply(A, B):
    return [[dot(row, column) for column in zip(*B)] for row in A]


def identity(p):
    return [[float(i == j) for j in range(p)] for i in range(p)]


def pca(X, k):
    """The k greatest variances, their directions, and the scores of the rows of X."""
    n, p = len(X), len(X[0])
    means = [sum(column) / n for column in zip(*X)]
    Z = [[x - m for x, m in zip(row, means)] for row in X]
    C = [[dot(u, v) / (n - 1) for v in zip(*Z)] for u in zip(*Z)]

    P = identity(p)
    pairs = [(i, j) for i in range(p) for j in range(i + 1, p)]
    for _ in range(20):  # sweeps; a handful is usually enough
        for i, j in pairs:
            # Turn axes i and j to where the variance along i peaks. There C[i][j] is 0.
            # (The library takes the nearest such turn, within 45°. docs/jacobi.md compares them.)
            angle = atan2(2 * C[i][j], C[i][i] - C[j][j]) / 2
            R = identity(p)
            R[i][i], R[i][j], R[j][i], R[j][j] = cos(angle), sin(angle), -sin(angle), cos(angle)
            C = multiply(multiply(R, C), list(zip(*R)))
            P = multiply(R, P)

    best = sorted(range(p), key=lambda i: -C[i][i])[:k]
    return [C[i][i] for i in best], [P[i] for i in best], [[dot(z, P[i]) for i in best] for z in Z]


if __name__ == "__main__":
    variances, _, scores = pca([[-1, -2], [-1, 0], [0, 0], [2, 1], [0, 1]], k=1)
    print(f"variance {variances[0]:.2f}, scores", *(f"{y:.2f}" for [y] in scores))
