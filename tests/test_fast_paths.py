"""Each fast path gives what the plain way gives."""

from math import hypot
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import close, cloud, diagonal, digits, hard_cases, inner, orthonormal, planted
from oracle import true_variances
from purepca import PCA, Matrix, Vector, jacobi
from purepca.model import streaming
from purepca.solvers import products, progress, wide
from purepca.solvers.head_start import nearly_orthogonal
from purepca.solvers.tridiagonal import largest_pairs, values_and_last_entries
from strategies import seeds


def graded(count, length, seed):
    rng = Random(seed)
    sizes = [rng.choice([0, 1, 1, 3, 1e-60, 1e60]) for _ in range(count)]
    return [[size * rng.gauss(0, 1) for _ in range(length)] for size in sizes]


@pytest.mark.parametrize("by_distance", [True, False])
@given(seeds, st.integers(1, 6), st.integers(1, 90))
def test_each_inner_product_is_right_beside_its_own_two_lengths(by_distance, seed, count, length):
    vectors = graded(count, length, seed)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(products, "IS_QUICKER", by_distance)
        G = products.gram_matrix(vectors)
    for u, row in zip(vectors, G):
        for v, got in zip(vectors, row):
            assert abs(got - inner(u, v)) <= 4e-15 * hypot(*u) * hypot(*v)


@given(seeds)
def test_a_matrix_product_is_right_in_columns_of_any_size(seed):
    columns, weights = graded(7, 5, seed), graded(3, 5, seed + 1)
    for w, row in zip(weights, products.matrix_product(weights, list(zip(*columns)))):
        for column, got in zip(columns, row):
            assert abs(got - inner(w, column)) <= 4e-15 * hypot(*w) * hypot(*column)


@given(seeds, st.integers(1, 12))
def test_the_qr_algorithm_agrees_with_jacobi(seed, size):
    rng = Random(seed)
    values = [rng.choice([1, 2, rng.random()]) for _ in range(size)]
    links = [rng.choice([0, 1, 1e-9, rng.random()]) for _ in range(size - 1)]
    T = diagonal(values)
    for i, link in enumerate(links):
        T[i][i + 1] = T[i + 1][i] = link
    found, rows = zip(*largest_pairs(values, links, size))
    assert close(found, jacobi(T)[0], 1e-14)
    assert close(Matrix(rows).T @ diagonal(found) @ rows, T, 1e-14)
    again, ends = zip(*values_and_last_entries(values, links))
    assert again == found and close(ends, [row[-1] for row in rows], 1e-14)


@given(seeds)
def test_the_head_start_only_rotates_and_leaves_little_to_do(seed):
    F = Matrix(cloud(17, 20, seed))
    turned = Matrix(nearly_orthogonal(F))
    assert close(turned.T @ turned, F.T @ F, 1e-14)
    assert close(turned @ turned.T, diagonal([inner(row, row) for row in turned]), 1e-11)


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


@pytest.mark.parametrize(
    "variances", [[1] * 20, [4] * 10 + [1 + 1e-9, 1] * 5, [2, 1] + [1e-4] * 18]
)
@pytest.mark.parametrize("shape", [(60, 20), (21, 60)])
def test_tied_variances_get_orthonormal_axes(shape, variances):
    model = PCA(20).fit(planted(*shape, variances)[0])
    assert digits(model.explained_variance_, sorted(variances, reverse=True)) > 13
    assert close(model.components_ @ model.components_.T, diagonal([1] * 20), 1e-14)


def test_a_large_sound_chunk_needs_no_qr(monkeypatch):
    X = cloud(400, 6)
    monkeypatch.delattr(streaming, "qr")
    assert digits(PCA().partial_fit(X).explained_variance_, true_variances(X)) > 12.5


@pytest.mark.parametrize("least", [1e-3, 1e-4, 1e-5, 1e-6])
def test_a_chunk_goes_to_qr_before_its_loss_costs_the_12th_digit(least):
    X, _ = planted(400, 6, [1, 1, 1, 1, 1, least])
    assert digits(PCA().partial_fit(X).explained_variance_, true_variances(X)) > 12


def test_a_vector_too_short_to_be_brought_to_length_is_multiplied_plainly():
    assert products.Multiplier([(1e50, 0.0)]).times([1e-300, 0.0]) == [1e50 * 1e-300]


@pytest.mark.parametrize("name", hard_cases())
def test_large_chunks_keep_the_digits_of_hard_data(name):
    X, wanted = hard_cases()[name]
    X, count = X * 4, min(len(X) - 1, len(X[0]))
    got = PCA().partial_fit(X).partial_fit(X).explained_variance_[:count]
    assert digits(got, true_variances(X * 2, count)) > min(wanted, 12.5)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, "short sweeps, turn 20 of"),
        ({"n_components": 2, "svd_solver": "arpack"}, "Lanczos step 8"),
        ({"n_components": "parallel"}, "table 2 of 99: QR"),
    ],
)
def test_a_solve_tells_how_far_it_has_come(options, words):
    told = []
    before = progress.listener.set(told.append)
    PCA(**options).fit(cloud(40, 20))
    progress.listener.reset(before)
    assert any(words in message for message in told)


@pytest.mark.parametrize("shape", [(60, 20), (20, 30)])
@pytest.mark.parametrize("unit", [1e-12, 1e8, 1e16])
def test_a_column_of_odd_size_costs_the_others_no_digits(shape, unit):
    X = Matrix(cloud(*shape, factors=20)) * [unit, *[1] * (shape[1] - 1)]
    count = min(shape[0] - 1, shape[1])
    assert digits(PCA(count).fit(X).explained_variance_, true_variances(X, count)) > 12.5


@pytest.mark.parametrize(("n", "power"), [(16, 1), (16, 4), (12, 1)])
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
    once = wide.rotated_at_once(X.rows)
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
