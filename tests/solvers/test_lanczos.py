"""A few leading components: every copy of a variance, and every digit."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import close, cloud, diagonal, digits, planted
from oracle import true_variances
from purepca import PCA, Matrix
from purepca.linalg.jacobi import orient
from purepca.solvers.lanczos import leading
from strategies import seeds


def leading_of_diagonal(values, k, random):
    def times(v):
        return [value * x for value, x in zip(values, v)]

    return leading(times, len(values), k, random, lambda value, v: False)


def test_lanczos_looks_hard_for_a_copy_that_its_start_barely_holds():
    values = [10.0, 10.0, 9.0, 7.0, *(4 - i / 14 for i in range(56))]
    starts = iter([1, 0.5, *[1] * 58, 1, 0.5 + 1e-6, *[1] * 58] * 4)  # 0.5 makes an entry 0
    found = leading_of_diagonal(values, 2, starts.__next__)
    assert close([value for value, _ in found], [10, 10])


@pytest.mark.parametrize("seed", range(3))
def test_lanczos_finds_a_copy_that_lies_partly_inside_the_basis_it_sets_aside(seed):
    values = [1 + 1e-11, 1 + 1e-11, *(1 / j for j in range(1, 79))]
    found = leading_of_diagonal(values, 2, Random(seed).random)
    assert close([value for value, _ in found], values[:2], 1e-14)


@pytest.mark.parametrize("seed", range(6))
def test_lanczos_goes_on_when_one_start_shows_two_missed_copies(seed):
    values = [10.0, 10.0, 9.0, 9.0, 8.0, 7.0, *(6 / j for j in range(1, 75))]
    found = leading_of_diagonal(values, 4, Random(seed).random)
    assert close([value for value, _ in found], values[:4])


def test_lanczos_polishes_a_towering_component_before_it_goes_on():
    X = Matrix(cloud(40, 20)) * [3e16, *[1] * 19]
    model, full = (PCA(3, svd_solver=solver).fit(X) for solver in ("arpack", "full"))
    assert model.solver_ == "lanczos"
    assert digits(model.explained_variance_, true_variances(X, 3)) > 13
    assert digits([model.noise_variance_], [full.noise_variance_]) > 12


@pytest.mark.parametrize("seed", range(12))
def test_lanczos_takes_no_rounding_of_large_columns_for_a_small_variance(seed):
    X = Matrix(cloud(30, 16, seed)) * [9e16, 1e15, 2e10, *[1] * 13]
    model, full = (PCA(5, svd_solver=solver).fit(X) for solver in ("arpack", "full"))
    assert digits(model.explained_variance_, full.explained_variance_) > 11


def test_a_small_variance_from_lanczos_must_be_borne_out_by_the_data():
    X, _ = planted(40, 20, [9, 5, 1e-8, 1e-9])
    assert digits(PCA(3, svd_solver="arpack").fit(X).explained_variance_, [9, 5, 1e-8]) > 11


def test_lanczos_does_not_polish_a_vector_whose_product_is_zero():
    rng = Random(0)
    for _ in range(20):
        X = Matrix([[rng.randint(-99, 99), rng.randint(-99, 99)] for _ in range(12)])
        X = X @ [[0, *(rng.randint(-9, 9) for _ in range(3))] for _ in range(2)]
        got = PCA(4, svd_solver="arpack").fit(X).explained_variance_
        assert close(got, PCA().fit(X).explained_variance_) and not any(got[2:])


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


def test_a_repeated_leading_variance_is_found_twice():
    X, _ = planted(130, 110, [10, 10, *(9 * 0.8**i for i in range(60))])
    model = PCA(2).fit(X)
    assert model.solver_ == "lanczos" and close(model.explained_variance_, [10, 10])
