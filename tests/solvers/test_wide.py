"""Tables with fewer rows than columns."""

from math import hypot

import pytest

from helpers import close, cloud, diagonal, digits, orthonormal, planted
from oracle import true_variances
from purepca import PCA, Matrix, Vector, covariance
from purepca.solvers import wide


@pytest.mark.parametrize("angle", [1e-12, 1e-9, 1e-7])
def test_tiny_turns_are_made_at_once_and_larger_ones_declined(angle):
    u, v, w = map(Vector, orthonormal(3, 5, seed=0))
    rows = Matrix([3 * u + angle * v, v - angle * w, w / 4])
    pairs = wide.by_tiny_rotations(rows.rows, [hypot(*column) for column in rows.columns])
    if angle > 1e-8:
        assert not pairs
    else:
        turned = Matrix([Vector(v) * value**0.5 for value, v in pairs])
        assert close(turned @ turned.T, diagonal([9, 1, 1 / 16]), 1e-15)


@pytest.mark.parametrize(("n", "power"), [(16, 1), (16, 4), (12, 1)])
@pytest.mark.sweep(sample=1)
def test_wide_components_are_orthogonal_to_15_digits(n, power):
    X, count = planted(n, 40, [1 / j**power for j in range(1, n)])[0], n - 1
    model = PCA().fit(X)
    assert model.solver_ == "wide" and model.explained_variance_[count] == 0
    assert digits(model.explained_variance_[:count], true_variances(X, count)) > 13.5
    assert close(model.components_ @ model.components_.T, diagonal([1] * n), 2e-15)


@pytest.mark.parametrize(
    ("units", "route"),
    [([1e7], "wide"), ([1e8, 1e4], "wide"), ([1e15], "qr"), ([1e15] * 14 + [1e-5] * 16, "qr")],
)
@pytest.mark.parametrize("repeated", [0, 3])
@pytest.mark.sweep(sample=2)
def test_wide_data_keep_their_digits_and_rank_beside_large_columns(units, route, repeated):
    X = cloud(16 - repeated, 30, factors=16)
    X = Matrix(X + X[:repeated]) * [*units, *[1] * 30][:30]
    model, count = PCA().fit(X), 15 - repeated
    assert model.solver_ == route or repeated
    assert digits(model.explained_variance_[:count], true_variances(X, count)) > 12.5
    assert not any(model.explained_variance_[count:])


def test_wide_data_of_low_rank_and_very_unlike_units_go_to_qr():
    X = [[r[0] * 1e100] * 24 + [(r[1] + 1e-9 * x) * 1e-100 for x in r] for r in cloud(24, 24)]
    assert PCA().fit(X).solver_ == "qr"


def test_nearly_dependent_wide_rows_go_to_qr_and_repeated_ones_need_not():
    X = cloud(16, 30, factors=16)
    assert PCA().fit([*X, X[0], X[1]]).solver_ == "wide"
    assert PCA().fit([*X, [x + 1e-8 * x * x for x in X[0]]]).solver_ == "qr"


def test_short_rows_get_a_turn_of_their_own_and_need_no_sweeps():
    X = Matrix(cloud(16, 30, factors=16)) * [1e8, *[1] * 29]
    once = wide.matrix_product(wide.eigenvectors_of_gram(X), X)
    lengths = [hypot(*column) for column in X.columns]
    assert not wide.by_tiny_rotations(once, lengths)
    assert wide.by_tiny_rotations(wide.with_short_rows_rotated(once, lengths), lengths)


def test_rows_too_short_for_a_turn_of_their_own_are_left_to_qr_at_once(monkeypatch):
    monkeypatch.delattr(wide, "by_tiny_rotations")
    assert PCA().fit(Matrix(cloud(16, 30, factors=16)) * [1e15, *[1] * 29]).solver_ == "qr"


def test_one_row_that_ends_up_far_too_short_is_left_to_qr_too():
    assert not wide.wide_svd(Matrix(cloud(2, 8)) * [1e12, *[1] * 7])
    assert wide.wide_svd(Matrix(cloud(2, 8)) * [1e6, *[1] * 7])


def test_wide_data_of_low_rank_need_no_qr():
    X = [row * 5 for row in planted(20, 6, [1, 1e-1, 1e-2, 1e-3, 1e-4, 1e-5])[0]]
    model = PCA().fit(X)
    assert model.solver_ == "wide" and not any(model.explained_variance_[6:])
    assert digits(model.explained_variance_[:6], true_variances(X, 6)) > 13


def test_tiny_columns_alone_do_not_send_wide_data_to_qr():
    X = Matrix(cloud(16, 30, factors=16)) * [1e4, *[1] * 20, *[1e-12] * 9]
    assert PCA().fit(X).solver_ == "wide"


def test_wide_data_with_a_few_huge_columns():
    X = Matrix(cloud(7, 14)) @ diagonal([1e12] * 2 + [1e-12] * 12)
    assert digits(PCA(6).fit(X).explained_variance_, true_variances(X)) > 12


def test_wide_data_keep_their_rank_across_200_orders_of_magnitude():
    X = Matrix(cloud(12, 14)) @ diagonal([10.0 ** (15 * j - 100) for j in range(14)])
    assert sum(map(bool, PCA().fit(X).explained_variance_)) == 11


@pytest.mark.parametrize("unit", [1e6, 1e8])
def test_a_large_column_does_not_leak_into_the_scores_of_small_components(unit):
    X = Matrix(cloud(16, 30, factors=16)) * [unit, *[1] * 29]
    model = PCA(15, whiten=True).fit(X)
    assert model.solver_ == "wide"
    assert close(covariance(model.transform(X)), diagonal([1] * 15), 1e-10)
