"""The yardstick: PCA as it is usually first written, with an index for everything."""

import math


def loop_variances(X):
    n, p = len(X), len(X[0])
    m = [0.0] * p
    for i in range(n):
        for j in range(p):
            m[j] += X[i][j] / n
    Z = [[X[i][j] - m[j] for j in range(p)] for i in range(n)]
    C = [[0.0] * p for _ in range(p)]
    for a in range(p):
        for b in range(p):
            total = 0.0
            for i in range(n):
                total += Z[i][a] * Z[i][b]
            C[a][b] = total / (n - 1)

    P = [[float(a == b) for b in range(p)] for a in range(p)]
    for _ in range(50):
        off = math.hypot(*(C[a][b] for a in range(p) for b in range(a)))
        if off <= 1e-15 * math.hypot(*(C[a][a] for a in range(p))):
            break
        for a in range(p):
            for b in range(a + 1, p):
                if C[a][b]:
                    turn(C, P, a, b)
    return sorted((C[a][a] for a in range(p)), reverse=True)


def turn(C, P, a, b):
    gap = C[b][b] - C[a][a]
    angle = math.atan(2 * C[a][b] / gap) / 2 if gap else math.pi / 4
    c, s = math.cos(angle), math.sin(angle)
    for i in range(len(C)):
        C[a][i], C[b][i] = c * C[a][i] - s * C[b][i], s * C[a][i] + c * C[b][i]
        P[a][i], P[b][i] = c * P[a][i] - s * P[b][i], s * P[a][i] + c * P[b][i]
    for i in range(len(C)):
        C[i][a], C[i][b] = c * C[i][a] - s * C[i][b], s * C[i][a] + c * C[i][b]


def loop_scores(row, m, P):
    """One row's scores, and its centered values."""
    z = [x - mean for x, mean in zip(row, m)]
    return [sum(x * weight for x, weight in zip(z, v)) for v in P], z


def loop_t_squared(row, m, P, variances):
    return sum(y * y / variance for y, variance in zip(loop_scores(row, m, P)[0], variances))


def loop_squared_error(row, m, P):
    y, z = loop_scores(row, m, P)
    return sum(x * x for x in z) - sum(x * x for x in y)
