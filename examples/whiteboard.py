"""All of PCA, to write on a whiteboard or to paste. It runs on MicroPython and Python 2.7 too."""

from math import atan, cos, pi, sin


def pca(X, k):
    """The k greatest variances, their directions, and the scores of the rows of X."""
    n, p, columns = len(X), len(X[0]), list(zip(*X))
    means = [sum(column) / float(n) for column in columns]  # on 2.7, int / int rounds down
    Z = [[x - m for x in column] for column, m in zip(columns, means)]  # a list of columns
    C = [[0.0] * p for _ in range(p)]
    for i in range(p):
        for j in range(i, p):
            C[i][j] = C[j][i] = sum([x * y for x, y in zip(Z[i], Z[j])]) / (n - 1)
    P = jacobi(C)
    best = sorted(range(p), key=lambda i: -C[i][i])[:k]
    Y = [[0.0] * n for _ in best]
    for y, i in zip(Y, best):  # the scores on component i are a weighted sum of the columns
        for weight, column in zip(P[i], Z):
            y[:] = [total + weight * z for total, z in zip(y, column)]
    return [C[i][i] for i in best], [P[i] for i in best], [list(row) for row in zip(*Y)]


def jacobi(C):
    """Turn the axes until C is diagonal, in place. Return those axes, as the rows of P."""
    p, turned = len(C), True
    P = [[float(i == j) for j in range(p)] for i in range(p)]
    pairs = [(i, j) for i in range(p) for j in range(i + 1, p)]
    while turned:
        turned = False
        for i, j in pairs:
            a, b, d = C[i][i], C[i][j], C[j][j]
            if abs(b) > 1e-15 * min(abs(a), abs(d)):  # any less is lost in rounding
                angle = atan(2 * b / (a - d)) / 2 if a != d else pi / 4  # it makes b zero
                c, s, turned = cos(angle), sin(angle), True
                for u, v in (P[i], P[j]), (C[i], C[j]):  # turn two rows of P and of C,
                    for m in range(p):
                        u[m], v[m] = c * u[m] + s * v[m], c * v[m] - s * u[m]
                for row in C:  # and the same two columns of C
                    row[i], row[j] = c * row[i] + s * row[j], c * row[j] - s * row[i]
                C[i][j] = C[j][i] = 0.0
    return P


if __name__ == "__main__":
    variances, _, scores = pca([[-1, -2], [-1, 0], [0, 0], [2, 1], [0, 1]], k=1)
    print(" ".join(["variance %.2f, scores" % variances[0]] + ["%.2f" % y for [y] in scores]))
