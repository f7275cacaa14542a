"""One-sided Jacobi, with its preconditioning and the factors that it works on."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import close, cloud, diagonal, digits, inner, planted
from purepca import PCA, Matrix, jacobi
from purepca.model import other_routes
from purepca.solvers.precondition import nearly_orthogonal
from purepca.solvers.tridiagonal import largest_pairs, values_and_last_entries
from strategies import seeds


@given(seeds, st.integers(1, 12))
def test_the_qr_algorithm_agrees_with_jacobi(seed, size):
    rng = Random(seed)
    values = [rng.choice([1, 2, rng.random()]) for _ in range(size)]
    subdiagonal = [rng.choice([0, 1, 1e-9, rng.random()]) for _ in range(size - 1)]
    T = diagonal(values)
    for i, entry in enumerate(subdiagonal):
        T[i][i + 1] = T[i + 1][i] = entry
    found, rows = zip(*largest_pairs(values, subdiagonal, size))
    assert close(found, jacobi(T)[0], 1e-14)
    assert close(Matrix(rows).T @ diagonal(found) @ rows, T, 1e-14)
    again, ends = zip(*values_and_last_entries(values, subdiagonal))
    assert again == found and close(ends, [row[-1] for row in rows], 1e-14)


@given(seeds)
def test_preconditioning_only_rotates_and_leaves_little_to_do(seed):
    F = Matrix(cloud(17, 20, seed))
    turned = Matrix(nearly_orthogonal(F))
    assert close(turned.T @ turned, F.T @ F, 1e-14)
    assert close(turned @ turned.T, diagonal([inner(row, row) for row in turned]), 1e-11)


@pytest.mark.parametrize(
    "variances", [[1] * 20, [4] * 10 + [1 + 1e-9, 1] * 5, [2, 1] + [1e-4] * 18]
)
@pytest.mark.parametrize("shape", [(60, 20), (21, 60)])
def test_tied_variances_get_orthonormal_axes(shape, variances):
    model = PCA(20).fit(planted(*shape, variances)[0])
    assert digits(model.explained_variance_, sorted(variances, reverse=True)) > 13
    assert close(model.components_ @ model.components_.T, diagonal([1] * 20), 1e-14)


def test_cholesky_gives_up_on_dependent_columns_before_any_rotation(monkeypatch):
    rotated, svd = [], other_routes.svd
    monkeypatch.setattr(other_routes, "svd", lambda F: rotated.append(F) or svd(F))
    X = [[*row[:14], row[0] + row[1] + 1e-4 * row[14]] for row in cloud(40, 15)]
    assert PCA().fit(X).solver_ == "qr" and len(rotated) == 1


@pytest.mark.parametrize("seed", [9, 26, 30, 31, 34, 36])
def test_one_sided_jacobi_does_not_settle_for_a_sweep_that_is_only_small(seed):
    P = PCA().fit(cloud(20, 14, seed, factors=14)).components_
    assert close(P @ P.T, diagonal([1] * 14), 5e-15)


def test_rows_from_both_ends_of_float_range_are_not_preconditioned():
    X = Matrix(cloud(30, 18, factors=18))
    wanted = PCA().fit(X * [1e20, *[1] * 17]).explained_variance_[1:] * 2.0**-1012
    got = PCA(svd_solver="full").fit(X * [2.0**507, *[2.0**-506] * 17]).explained_variance_
    assert digits(got[1:], wanted) > 12
