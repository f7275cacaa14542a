"""Mistakes that a learner may make at each step of the lab, in plain lists.

Each entry of MISTAKES has the step, the function, its slip if it has one, and words that would
tell the learner what to mend.
"""

from functools import partial
from itertools import combinations
from math import sqrt
from random import Random

from examples import lab_solution as right
from examples.lab_solution import dot
from purepca import jacobi, standardize


def columns(A):
    return [list(column) for column in zip(*A)]


def never_resets(X):
    total, means = 0, []
    for column in zip(*X):
        total += sum(column)
        means.append(total / len(X))
    return means


def centers_in_place(X):
    m = right.mean(X)
    Z = X.copy()
    for row in Z:
        row[:] = [x - a for x, a in zip(row, m)]
    return Z


def hides_mean(X):
    mean = mean(X)  # noqa: F821
    return [[x - m for x, m in zip(row, mean)] for row in X]


def uses_a_zip_twice(Z):
    both = zip(*Z)
    return [[dot(u, v) / (len(Z) - 1) for v in both] for u in both]


def turns_the_second_row_by_the_new_first(u, v, c, s):
    u = [c * x - s * y for x, y in zip(u, v)]
    return u, [s * x + c * y for x, y in zip(u, v)]


def products(Z, divide):
    return [[divide(dot(u, v), len(Z), len(Z[0])) for v in zip(*Z)] for u in zip(*Z)]


def shared_rows(Z):
    C = [[0] * len(Z[0])] * len(Z[0])
    for i, u in enumerate(zip(*Z)):
        for j, v in enumerate(zip(*Z)):
            C[i][j] = dot(u, v) / (len(Z) - 1)
    return C


def power(C, start=None, rounds=100, size=lambda w: sqrt(dot(w, w))):
    random = Random(len(C))
    v = start(len(C)) if start else [random.gauss(0, 1) for _ in C]
    for _ in range(rounds):
        w = [dot(row, v) for row in C]
        v = [x / size(w) for x in w]
    return size(w), v


def changes_v_as_it_goes(C):
    v = [0.3 + i for i in range(len(C))]
    for _ in range(100):
        for i, row in enumerate(C):
            v[i] = dot(row, v)
        variance = sqrt(dot(v, v))
        v = [x / variance for x in v]
    return variance, v


def deflating(take):
    def deflate(C, variance, v):
        p = len(C)
        return [[C[i][j] - take(variance, v, i, j) for j in range(p)] for i in range(p)]

    return deflate


def deflates_the_first_matrix(C, k):
    pairs, D = [], C
    for _ in range(k):
        pairs.append(power(D))
        D = right.deflate(C, *pairs[-1])
    return columns(pairs)


def by_jacobi(C, k, sign_of_0=1, skips_0=True, sorts=True, sweeps=10, v_sign=1, turn=right.turned):
    p = len(C)
    A, V = [list(row) for row in C], [[float(i == j) for j in range(p)] for i in range(p)]
    for i, j in list(combinations(range(p), 2)) * sweeps:
        if skips_0 and abs(A[i][j]) < 1e-12:
            continue
        tau = (A[j][j] - A[i][i]) / (2 * A[i][j])
        t = (tau / abs(tau) if tau else sign_of_0) / (abs(tau) + sqrt(1 + tau**2))
        c, s = 1 / sqrt(1 + t**2), t / sqrt(1 + t**2)
        A[i], A[j] = turn(A[i], A[j], c, s)
        A = columns(A)
        A[i], A[j] = turn(A[i], A[j], c, s)
        V[i], V[j] = turn(V[i], V[j], c, v_sign * s)
    order = sorted(range(p), key=lambda i: -A[i][i] if sorts else i)[:k]
    return [A[i][i] for i in order], [V[i] for i in order]


def pairs_with(change):
    return lambda C, k: change(*map(list, jacobi(C)), k)


def rebuilt(Y, P, shift):
    return [[dot(y, column) + shift(j) for j, column in enumerate(zip(*P))] for y in Y]


MISTAKES = [
    ("mean", lambda X: [sum(row) / len(row) for row in X], "transposed", "zip(*X)"),
    ("mean", lambda X: [sum(c) for c in zip(*X)], "no-divisor", "number of rows"),
    ("mean", lambda X: [sum(c) / len(X[0]) for c in zip(*X)], "divisor", "not the number of col"),
    ("mean", lambda X: [sum(c) / (len(X) - 1) for c in zip(*X)], "divisor", "by n for a mean"),
    ("mean", lambda X: sum(map(sum, X)) / len(X) / len(X[0]), None, "the whole table"),
    ("mean", lambda X: [sum(c) // len(X) for c in zip(*X)], None, "not with //"),
    ("mean", never_resets, None, "back to 0"),
    ("mean", lambda X: None, None, "left out the return"),
    ("mean", lambda X: right.mean(X)[:1], None, "after the loop"),
    ("mean", lambda X: [f"{m:.2f}" for m in right.mean(X)], None, "What came: ['4.00', '20.00']"),
    ("center", lambda X: X, "not-centered", "its own mean"),
    ("center", lambda X: [[x - sum(r) / len(r) for x in r] for r in X], "transposed", "Each row"),
    ("center", lambda X: columns(right.center(X)), "transposed", "a row for each sample"),
    ("center", centers_in_place, "changes-input", "shares its rows"),
    ("center", lambda X: [[-z for z in row] for row in right.center(X)], None, "wrong way round"),
    ("center", hides_mean, "raises", "m = mean(X)"),
    ("center", lambda X: eval("np.mean(X)"), "raises", "Import a module"),
    ("center", lambda X: [z for row in right.center(X) for z in row], None, "with append"),
    ("center", standardize, None, "Do not divide"),
    ("center", lambda X: [row - right.mean(X) for row in X], "raises", "plain lists"),
    ("covariance", lambda Z: right.covariance(columns(Z)), "transposed", "zip(*X)"),
    ("covariance", partial(products, divide=lambda x, n, p: x), "no-divisor", "by n − 1"),
    ("covariance", partial(products, divide=lambda x, n, p: x / p), "divisor", "number of rows"),
    ("covariance", partial(products, divide=lambda x, n, p: x / (p - 1)), "divisor", "of rows"),
    ("covariance", partial(products, divide=lambda x, n, p: x / n - 1), "divisor", "parentheses"),
    ("covariance", uses_a_zip_twice, None, "list(zip(...))"),
    ("covariance", shared_rows, None, "[[0] * p] * n"),
    ("covariance", lambda Z: right.covariance(standardize(Z)), None, "correlations"),
    ("first_component", partial(power, start=lambda p: [1] * p), "wrong-component", "random"),
    (
        "first_component",
        partial(power, start=lambda p: [1] + [0] * (p - 1)),
        "wrong-component",
        "random",
    ),
    ("first_component", partial(power, size=lambda w: dot(w, w)), "not-normalized", "root of v·v"),
    ("first_component", partial(power, size=lambda w: 1), None, "in every round"),
    ("first_component", partial(power, rounds=1), None, "few rounds"),
    ("first_component", changes_v_as_it_goes, None, "before you change v"),
    ("first_component", lambda C: (1.0, power(C)[1]), "not-variances", "before w is scaled"),
    ("first_component", lambda C: (sqrt(power(C)[0]), power(C)[1]), "square-root", "no root"),
    ("first_component", lambda C: power(C)[::-1], None, "the other order"),
    ("first_component", lambda C: power(C)[1], None, "two things"),
    ("first_component", lambda C: (power(C)[0], map(abs, power(C)[1])), "dropped-minus", "abs"),
    ("first_component", lambda C: (power(C)[0], jacobi(C)[1].T[0]), "rows-for-columns", "columns"),
    ("deflate", deflating(lambda x, v, i, j: v[i] * v[j]), None, "left out λ"),
    ("deflate", deflating(lambda x, v, i, j: x * dot(v, v)), None, "v[i] * v[j]"),
    ("deflate", deflating(lambda x, v, i, j: x * v[i] * v[i]), None, "v[i] * v[j]"),
    ("deflate", deflating(lambda x, v, i, j: -x * v[i] * v[j]), None, "Subtract it"),
    ("deflate", deflating(lambda x, v, i, j: x * v[i]), None, "variance * v[i] * v[j]"),
    ("eigenpairs", lambda C, k: columns([power(C)] * k), "wrong-component", "C = deflate("),
    ("eigenpairs", deflates_the_first_matrix, "wrong-component", "C = deflate("),
    ("eigenpairs", lambda C, k: list(zip(*right.eigenpairs(C, k))), None, "two things"),
    ("eigenpairs", lambda C, k: right.eigenpairs(C, k)[1], None, "two things"),
    ("eigenpairs", lambda C, k: right.eigenpairs(C, k - 1 or 1), "wrong-count", "range(k)"),
    ("eigenpairs", lambda C, k: jacobi(C), "wrong-count", "[:k]"),
    ("eigenpairs", pairs_with(lambda x, P, k: (P[:k], x[:k])), None, "the other order"),
    ("eigenpairs", pairs_with(lambda x, P, k: (x[:k], zip(*P[:k]))), "rows-for-columns", "as rows"),
    ("eigenpairs", pairs_with(lambda x, P, k: (x[:k], P[::-1][:k])), "wrong-component", "together"),
    ("eigenpairs", pairs_with(lambda x, P, k: (x[::-1][:k], P[:k])), "not-variances", "same order"),
    ("eigenpairs", partial(by_jacobi, sign_of_0=0), "diagonal", "τ = 0"),
    ("eigenpairs", partial(by_jacobi, skips_0=False), "raises", "/ (2 * A[i][j])"),
    ("eigenpairs", partial(by_jacobi, sorts=False), "wrong-component", "from the largest down"),
    ("eigenpairs", partial(by_jacobi, sweeps=1), None, "few rounds"),
    ("eigenpairs", partial(by_jacobi, v_sign=-1), None, "with the same signs"),
    (
        "eigenpairs",
        partial(by_jacobi, turn=turns_the_second_row_by_the_new_first),
        None,
        "from the two old ones",
    ),
    ("project", lambda Z, P: right.project(Z, columns(P)), "rows-for-columns", "Z @ P.T"),
    ("project", lambda Z, P: right.project(P, Z), "transposed", "the outer one"),
    ("project", lambda Z, P: [dot(z, P[0]) for z in Z], "wrong-count", "every row of P"),
    ("reconstruct", lambda Y, P, m: rebuilt(Y, P, lambda j: 0), "no-mean", "Add the mean"),
    ("reconstruct", lambda Y, P, m: rebuilt(Y, P, lambda j: -m[j]), None, "add it back"),
    ("reconstruct", lambda Y, P, m: rebuilt(Y, P, lambda j: m[j] * len(P)), None, "only once"),
    (
        "reconstruct",
        lambda Y, P, m: [[dot(y, v) + a for v, a in zip(P, m)] for y in Y],
        "rows-for-columns",
        "zip(*P)",
    ),
    ("reconstruct", lambda Y, P, m: [[*row, *m] for row in rebuilt(Y, P, abs)], None, "+ joins"),
]
