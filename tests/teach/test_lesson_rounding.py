"""Every ≈ in a lesson is right in each digit shown, by mpmath. Skipped if that is absent."""

import sys
from random import Random

import pytest

from helpers import cloud
from purepca import explain
from purepca.teach.lesson import notation
from purepca.teach.lesson.bigfloat import BigFloat
from purepca.teach.lesson.surd import approximate

mp = pytest.importorskip("mpmath").mp


@pytest.fixture(autouse=True)
def many_digits():
    with mp.workdps(200):
        yield


def hard_table(seed):
    """Nearly dependent, or in mixed units, or both."""
    rng = Random(seed)
    p, big = rng.choice([2, 3, 3, 4, 5]), 10 ** rng.choice([0, 7, 12, 20])
    units = [10 ** rng.choice([0, 0, 9, 18]) if seed % 2 else 1 for _ in range(p)]
    rows = [(rng.randint(1, 99) * big, row) for row in cloud(p + 3, p, seed, p)]
    return [[(common + round(99 * x)) * u for x, u in zip(row, units)] for common, row in rows]


def exactly(x):
    return mp.mpf(approximate(x).numerator) / approximate(x).denominator


def truth(X, k, standardize):
    n, p = len(X), len(X[0])
    mean = mp.matrix([[mp.fsum(column) / n for column in zip(*X)]] * n)
    Z = mp.matrix(X) - mean
    S = mp.diag([mp.norm(Z[:, j]) / mp.sqrt(n - 1) if standardize else 1 for j in range(p)])
    Z = Z * S**-1
    C = Z.T * Z / (n - 1)
    values, V = mp.eigsy(C)
    values, P = list(values)[::-1], mp.matrix(V.T.tolist()[::-1])
    for i, u in enumerate(P.tolist()):
        P[i, :] *= mp.sign(next(x for x in u[::-1] if abs(x) > max(map(abs, u)) * (1 - 1e-8)))
    W, roots = P[:k, :], mp.diag([mp.sqrt(value) for value in values])
    return {
        "Z": Z,
        "covariance": C,
        "eigenvalues": mp.matrix([values]),
        "components": P,
        "diagonalized": mp.diag(values),
        "shares": mp.matrix([values]) / sum(values),
        "correlations": roots * P * mp.diag([C[j, j] ** -0.5 for j in range(p)]),
        "scores": Z * W.T,
        "whitened": Z * W.T * roots[:k, :k] ** -1,
        "reconstruction": Z * W.T * W * S + mean,
        "residual": Z - Z * W.T * W,
    }


def assert_same(got, wanted, name):
    rows = got if isinstance(got[0], (tuple, list)) else [got]
    for x, y in zip((x for row in rows for x in row), wanted):
        assert abs(exactly(x) - y) <= abs(y) * 1e-18 + mp.mpf("1e-120"), name


@pytest.mark.parametrize("seed", range(40))
def test_every_step_and_every_rotation_has_far_more_digits_than_are_shown(seed):
    X, standardize = hard_table(seed), seed % 5 == 0
    d = explain(X, 1 + seed % 2, standardize=standardize, whiten=True).derivation
    wanted = truth(X, d.k, standardize)
    for name, value in wanted.items():
        assert_same(getattr(d, name), value, name)
    assert_same(d.jacobi.values, wanted["eigenvalues"], "Jacobi's values")
    assert_same(d.jacobi.vectors, wanted["components"], "Jacobi's vectors")
    A = wanted["covariance"]
    for i, j, angle, after in d.jacobi.turns[:8]:
        gap, R = A[j, j] - A[i, i], mp.eye(len(A))
        turn = mp.atan(2 * A[i, j] / gap) / 2 if abs(gap) > 1e-99 else mp.sign(A[i, j]) * mp.pi / 4
        R[i, i], R[i, j], R[j, i], R[j, j] = mp.cos(turn), -mp.sin(turn), mp.sin(turn), mp.cos(turn)
        A = R * A * R.T
        assert abs(angle - turn) <= 1e-14 * abs(turn)
        assert_same(after, A, "a rotation")


@pytest.mark.parametrize("seed", range(20))
def test_each_printed_decimal_is_such_a_value_rightly_rounded(seed, monkeypatch):
    printed, rounded = [], notation.rounded
    for module in list(sys.modules.values()):
        if getattr(module, "__dict__", {}).get("rounded") is rounded:
            monkeypatch.setattr(module, "rounded", lambda x: printed.append(x) or rounded(x))
    lesson = explain(hard_table(seed), standardize=seed % 5 == 0, whiten=True)
    angles = len(lesson.rotations) + 1  # only they are floats, and nothing cancels in them
    assert "≈" in lesson.text()
    assert sum(isinstance(x, float) for x in printed) <= angles and BigFloat in map(type, printed)
    for x in printed:
        digits, _, power = rounded(x).replace("−", "-").partition("e")
        last = mp.mpf(10) ** (int(power or 0) - len(digits.partition(".")[2]))
        assert abs(mp.mpf(digits) * mp.mpf(10) ** int(power or 0) - exactly(x)) <= last * 0.500001
        assert not x or len(digits.replace(".", "").lstrip("-0")) >= 4


def test_the_nearly_dependent_table_that_floats_get_wrong():
    text = explain("1e7 1 10000002; 5e7 3 50000001; 3e7 7 30000004; 9e7 2 90000005").text()
    assert text.count("7.038") > 2 and text.count("0.9529") > 2
