from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import close, cloud, diagonal, digits, hard_cases, planted
from oracle import true_variances
from purepca import PCA, Matrix, covariance
from purepca.linalg.jacobi import orient
from purepca.model.estimator import Settings
from purepca.model.routes import routes_for_shape
from strategies import seeds, tables

HARD = hard_cases(seed=5)


def assert_same_answer(got, wanted):
    """Equal variances; equal vectors where a variance stands apart, else equal subspaces."""
    values, k = wanted.explained_variance_, got.n_components_
    assert close(got.explained_variance_, values[:k])
    assert [v == 0 for v in got.explained_variance_] == [v == 0 for v in values[:k]]
    start = 0
    for end, (value, following) in enumerate(zip(values[:k], [*values[1:], 0]), 1):
        if value - following > 1e-3 * values[0]:
            P, Q = got.components_[start:end], wanted.components_[start:end]
            assert close(P, Q, 1e-10) if len(P) == 1 else close(P.T @ P, Q.T @ Q, 1e-10)
            start = end


@given(tables(most_rows=18, most_columns=15), st.integers(1, 15), st.booleans())
def test_all_solvers_agree(X, k, standardize):
    wanted = PCA(svd_solver="full", standardize=standardize).fit(X)
    k = min(k, wanted.n_components_)
    noise = sum(wanted.explained_variance_[k:]) / max(1, len(X[0]) - k)
    for solver in "auto", "covariance_eigh", "arpack", "randomized":
        got = PCA(k, svd_solver=solver, standardize=standardize).fit(X)
        assert_same_answer(got, wanted)
        assert close(got.components_ @ got.components_.T, diagonal([1] * k), 1e-13)
        assert abs(got.noise_variance_ - noise) <= 1e-12 * wanted.explained_variance_[0]


@given(tables(), st.lists(st.integers(1, 4), min_size=9, max_size=9), st.booleans())
def test_any_chunking_or_merging_agrees_with_fit(X, sizes, standardize):
    X = [[x + 1e12 for x in row] for row in X]
    streamed, merged, rest = PCA(standardize=standardize), PCA(standardize=standardize), X
    for size in sizes:
        part, rest = rest[:size], rest[size:]
        if part:
            streamed.partial_fit(part)
            varies = any(row != part[0] for row in part)
            merged.merge(
                (PCA(1, standardize=not standardize).fit if varies else PCA().partial_fit)(part)
            )
    wanted = PCA(standardize=standardize).fit(X)
    for got in streamed, merged:
        assert_same_answer(got, wanted)
        assert got.n_samples_ == len(X) and close(got.mean_, wanted.mean_, 1e-15)


@pytest.mark.parametrize("name", HARD)
def test_hard_data_keep_their_digits_whole_in_chunks_and_merged(name):
    X, wanted = HARD[name]
    truth = true_variances(X)
    streamed = PCA()
    for row in X:
        streamed.partial_fit([row])
    merged = PCA(1).fit(X[::2]).set_params(n_components=None).merge(PCA(1).fit(X[1::2]))
    assert digits(PCA().fit(X).explained_variance_[: len(truth)], truth) >= wanted
    for model in streamed, merged:
        assert digits(model.explained_variance_[: len(truth)], truth) >= min(wanted, 12) - 1


@pytest.mark.parametrize("name", [name for name in HARD if "units" in name])
def test_large_columns_do_not_leak_into_the_scores_of_small_components(name):
    X = HARD[name][0]
    k = min(len(X) - 1, len(X[0]))
    assert close(covariance(PCA(k, whiten=True).fit_transform(X)), diagonal([1] * k), 1e-10)


def test_wide_data_with_a_few_huge_columns():
    X = Matrix(cloud(7, 14)) @ diagonal([1e12] * 2 + [1e-12] * 12)
    assert digits(PCA(6).fit(X).explained_variance_, true_variances(X)) > 12


def test_repeated_values_do_not_bias_the_covariance():
    random = Random(1).random
    X = [[0.3 + 0.1 * (i % 2 ^ (random() < 0.002)) for _ in range(13)] for i in range(6000)]
    assert digits(PCA().fit(X).explained_variance_, true_variances(X)) > 12


@pytest.mark.parametrize(
    ("X", "k", "route"),
    [
        (cloud(30, 12), None, "jacobi"),
        (cloud(60, 13), None, "cholesky"),
        (HARD["a sum, to within 1e-7"][0], None, "qr"),
        (cloud(6, 7000), None, "wide"),
        (cloud(120, 100), 2, "lanczos"),
    ],
)
def test_auto_chooses_by_shape_and_by_digits_lost(X, k, route):
    assert PCA(k).fit(X).solver_ == route


@given(seeds, st.lists(st.sampled_from([9, 8.99, 5, 1, 1e-5]), min_size=1, max_size=30))
def test_lanczos_finds_every_copy_and_survives_low_rank(seed, variances):
    variances.sort(reverse=True)
    wide, tall = (
        PCA(5, svd_solver="arpack", random_state=seed).fit(planted(n, p, variances, seed)[0])
        for n, p in [(32, 40), (40, 32)]
    )
    assert wide.solver_ == ("lanczos" if len(variances) >= 5 else "qr")
    for got in wide, tall:  # the tall one forms the covariance, and hands over if that loses digits
        assert close(got.explained_variance_, [*variances, 0, 0, 0, 0][:5], 1e-14)


@pytest.mark.parametrize("seed", range(40))
def test_lanczos_is_right_on_columns_80_orders_of_magnitude_apart(seed):
    X = Matrix(cloud(18, 16, seed, factors=16))
    X *= [10 ** uniform(-40, 40) for uniform in [Random(seed).uniform] * 16]
    model, full = (PCA(6, svd_solver=solver).fit(X) for solver in ("arpack", "full"))
    assert digits(model.explained_variance_, full.explained_variance_) > 11


def test_a_timestamp_does_not_drive_a_large_table_from_lanczos():
    X = [[1.7e9 + 86400 * i, *row] for i, row in enumerate(cloud(200, 150, factors=10))]
    assert PCA(2).fit(X).solver_ == "lanczos"


def test_lanczos_is_accurate_beside_a_timestamp_column():
    X = Matrix(cloud(40, 20)) @ diagonal([1e7] + [1] * 19)
    model = PCA(3, svd_solver="arpack").fit(X)
    assert model.solver_ == "lanczos"
    assert digits(model.explained_variance_, true_variances(X, 3)) > 13
    assert digits([model.noise_variance_], [PCA(3, svd_solver="full").fit(X).noise_variance_]) > 12


def test_lanczos_repeats_exactly():
    X = cloud(50, 40, factors=30)
    first, second = (PCA(3, svd_solver="randomized").fit(X) for _ in range(2))
    assert first.solver_ == "lanczos" and first.components_ == second.components_
    assert close(PCA(3, svd_solver="full").fit(X).components_, first.components_)


def test_lanczos_converges_by_residual_on_a_flat_spectrum():
    X, axes = planted(70, 60, [1 - i / 100 for i in range(60)])
    model = PCA(2, svd_solver="arpack").fit(X)
    assert close(model.components_, list(map(orient, axes[:2])), 1e-12)


@pytest.mark.parametrize("seed", range(3))
def test_variances_measured_again_are_accurate_and_still_in_order(seed):
    variances = [1] * 6 + [1e-4] * 8
    model = PCA().fit(planted(30, 14, variances, seed)[0])
    assert model.solver_ == "cholesky" and digits(model.explained_variance_, variances) > 13
    assert list(model.explained_variance_) == sorted(model.explained_variance_, reverse=True)


def test_wide_data_keep_their_rank_across_200_orders_of_magnitude():
    X = Matrix(cloud(12, 14)) @ diagonal([10.0 ** (15 * j - 100) for j in range(14)])
    assert sum(map(bool, PCA().fit(X).explained_variance_)) == 11


@pytest.mark.parametrize(
    ("n", "p", "k", "first"),
    [
        (1797, 64, 2, "cholesky"),  # too quick as it is to give up the other components
        (20000, 400, 2, "lanczos"),
        (300, 16000, 5, "lanczos"),
        (100, 2000, 1, "wide"),  # on noise, Lanczos would take twice as long
        (400, 400, 200, "cholesky"),
    ],
)
def test_lanczos_is_taken_only_where_it_pays_even_on_noise(n, p, k, first):
    assert routes_for_shape(n, p, Settings.of(PCA(k)))[0] == first
