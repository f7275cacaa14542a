"""Small inputs that PCA programs are known to get wrong."""

from itertools import permutations
from math import log, pi, sqrt

import pytest

from helpers import FIVE, close, cloud, diagonal, digits
from purepca import PCA, Matrix

CROSS = Matrix([[2, 0], [-2, 0], [0, 1], [0, -1]])
LINE = [[0, 1, 2], [3, 4, 5], [6, 7, 8]]
WIDE = [[1, 0, 0, 0, 0], [0, 2, 0, 0, 0], [0, 0, 3, 0, 0]]
every_solver = pytest.mark.parametrize("solver", ["auto", "covariance_eigh", "full", "arpack"])


@pytest.mark.parametrize("seed", range(4))
def test_two_points_span_one_direction_whatever_the_solver_leaves(seed):
    X = Matrix(cloud(2, 12, seed)) * [1e6**j for j in range(12)]
    assert PCA(svd_solver="covariance_eigh").fit(X).explained_variance_[1] == 0


@every_solver
def test_a_large_offset(solver):
    X = [[x + 1e9, y + 1e9] for x, y in FIVE * 4]
    assert close(PCA(2, svd_solver=solver).fit(X).explained_variance_, [40 / 19, 8 / 19], 1e-15)


def test_scores_under_an_offset_whose_mean_is_not_a_float():
    X = [[1e15], [1e15], [1e15 + 1]]
    model = PCA().fit(X)
    assert close(model.transform(X), [-1 / 3, -1 / 3, 2 / 3])
    assert model.inverse_transform(model.transform(X)) == X


@every_solver
def test_tiny_data_meet_no_absolute_tolerance(solver):
    model = PCA(2, svd_solver=solver).fit(Matrix(FIVE) * 1e-8)
    assert digits(model.explained_variance_, [2.5e-16, 5e-17]) > 14


@every_solver
def test_directions_of_no_variance_are_exactly_zero_even_whitened(solver):
    model = PCA(3, whiten=True, svd_solver=solver)
    Y = model.fit_transform(LINE)
    assert close(model.explained_variance_[0], 27) and model.explained_variance_[1:] == (0, 0)
    assert Y[:, 1:] == [[0, 0]] * 3 and model.transform(LINE) == Y
    assert "-0.0," not in repr([Y, model.components_]).replace("]", ",")


@every_solver
@pytest.mark.parametrize("offset", [273.15, 1.7e9])
def test_rounding_in_the_input_is_not_variance(solver, offset):
    X = [[t, t + offset] for t in (21.3, 19.8, 22.6, 20.1, 23.4, 18.9)]
    assert PCA(2, svd_solver=solver).fit(X).explained_variance_[1] == 0


def test_a_column_in_tiny_units_is_not_noise_even_beside_dependent_ones():
    rows = [(round(a * 1e9), round(b * 1e9), c) for a, b, c in cloud(30, 3)]
    ordinary, tiny = (
        PCA().fit([[a, b, a + b, c * unit] for a, b, c in rows]).explained_variance_
        for unit in (1, 1e-20)
    )
    assert digits([tiny[2]], [ordinary[2] * 1e-40]) > 12 and tiny[3] == 0


def test_one_hot_columns_lose_exactly_one_direction():
    X = [[0.1 * (i * i % 7 % 3 == j) for j in range(3)] for i in range(20_000)]
    assert [v > 0 for v in PCA().fit(X).explained_variance_] == [True, True, False]


@every_solver
@pytest.mark.parametrize("factor", [1, 3, 0.1])
def test_signs_do_not_depend_on_rounding(solver, factor):
    for X in permutations(FIVE):
        P = PCA(2, svd_solver=solver).fit(Matrix(X) * factor).components_
        assert close(P * sqrt(2), [[1, 1], [-1, 1]])


def test_standardizing_a_constant_column():
    model = PCA(standardize=True).fit([[1, 5], [2, 5], [4, 5]])
    assert close(model.explained_variance_ratio_, [1, 0]) and model.scale_[1] == 1


def test_whitening_does_not_alter_the_model():
    model = PCA(whiten=True).fit(CROSS)
    assert close(model.get_covariance(), diagonal([8 / 3, 2 / 3]))
    assert close(model.score(CROSS), -log(2 * pi) - log(4 / 3) - 0.75)


def test_noise_variance_of_wide_data_keeps_the_total():
    assert close(PCA(1).fit(WIDE).noise_variance_, 7 / 6 / 4)
    assert close(PCA(1, svd_solver="arpack").fit(WIDE).noise_variance_, 7 / 6 / 4)


@every_solver
def test_a_singular_model_has_no_likelihood(solver):
    model = PCA(2, svd_solver=solver).fit(WIDE)
    for attempt in (lambda: model.score(WIDE)), model.get_precision:
        with pytest.raises(ValueError, match="density is singular"):
            attempt()
