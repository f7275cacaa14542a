"""Each test here fails if the precaution that it names is taken out."""

from math import sqrt
from random import Random

import pytest

from helpers import close, cloud, diagonal, digits, planted
from oracle import true_variances
from purepca import PCA, Matrix, jacobi
from purepca.model import routes
from purepca.solvers.lanczos import leading


def leading_of_diagonal(values, k, random):
    def times(v):
        return [value * x for value, x in zip(values, v)]

    return leading(times, len(values), k, random, lambda value, v: False)


def test_cholesky_gives_up_on_dependent_columns_before_any_rotation(monkeypatch):
    rotated, svd = [], routes.svd
    monkeypatch.setattr(routes, "svd", lambda F: rotated.append(F) or svd(F))
    X = [[*row[:14], row[0] + row[1] + 1e-4 * row[14]] for row in cloud(40, 15)]
    assert PCA().fit(X).solver_ == "qr" and len(rotated) == 1


def test_the_working_unit_keeps_sums_of_squares_within_float_range():
    X = cloud(400, 3)
    wanted = PCA().fit(X).explained_variance_ * 2.0**1020
    assert digits(PCA().fit(Matrix(X) * 2.0**510).explained_variance_, wanted) > 14


@pytest.mark.parametrize("seed", range(4))
def test_two_points_span_one_direction_whatever_the_solver_leaves(seed):
    X = Matrix(cloud(2, 12, seed)) * [1e6**j for j in range(12)]
    assert PCA(svd_solver="covariance_eigh").fit(X).explained_variance_[1] == 0


@pytest.mark.parametrize("seed", [9, 26, 30, 31, 34, 36])
def test_one_sided_jacobi_does_not_settle_for_a_sweep_that_is_only_small(seed):
    P = PCA().fit(cloud(20, 14, seed, factors=14)).components_
    assert close(P @ P.T, diagonal([1] * 14), 5e-15)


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


def test_jacobi_treats_a_nearly_symmetric_matrix_and_its_transpose_alike():
    A = Matrix([[1, 5e-13], [-3e-13, 1]])
    values, V = jacobi(A)
    assert close(values - 1, [1e-13, -1e-13], 1e-2) and close(V[0], [sqrt(0.5)] * 2)
    assert close(jacobi(A.T)[1], V)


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


def test_rows_from_both_ends_of_float_range_take_no_head_start():
    X = Matrix(cloud(30, 18, factors=18))
    wanted = PCA().fit(X * [1e20, *[1] * 17]).explained_variance_[1:] * 2.0**-1012
    got = PCA(svd_solver="full").fit(X * [2.0**507, *[2.0**-506] * 17]).explained_variance_
    assert digits(got[1:], wanted) > 12


def test_lanczos_does_not_polish_a_vector_whose_product_is_zero():
    rng = Random(0)
    for _ in range(20):
        X = Matrix([[rng.randint(-99, 99), rng.randint(-99, 99)] for _ in range(12)])
        X = X @ [[0, *(rng.randint(-9, 9) for _ in range(3))] for _ in range(2)]
        got = PCA(4, svd_solver="arpack").fit(X).explained_variance_
        assert close(got, PCA().fit(X).explained_variance_) and not any(got[2:])
