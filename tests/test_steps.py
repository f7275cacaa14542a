"""The steps: the worked example, the theorems, and what they refuse."""

from fractions import Fraction
from math import cos, isclose, sin, sqrt

from hypothesis import given
from hypothesis import strategies as st

from helpers import FIVE, close, diagonal, inner, planted
from purepca import (
    PCA,
    Matrix,
    center,
    covariance,
    jacobi,
    mean,
    normalize,
    pca,
    project,
    standardize,
    variance,
    variance_along,
)
from purepca import variance_along as along
from strategies import seeds, tables

R = 1 / sqrt(2)
C = [[6 / 5, 4 / 5], [4 / 5, 6 / 5]]
P = [[R, R], [-R, R]]
PROJECTION = [-3 * R, -R, 0, 3 * R, R]
THIRDS = Matrix([[Fraction(1, 3), 1], [2, 5]])


def by_steps(X):
    values, vectors = jacobi(covariance(X, ddof=0))
    return values, vectors, project(center(X), vectors[:1])


def test_covariance_is_exactly_six_and_four_fifths():
    a, b = Fraction(6, 5), Fraction(4, 5)
    assert covariance([map(Fraction, row) for row in FIVE], ddof=0) == [[a, b], [b, a]]
    assert covariance(FIVE, ddof=0) == C


def test_eigenvalues_axes_and_projection():
    values, vectors, Y = by_steps(FIVE)
    assert close(values, [2, 2 / 5], 1e-15)
    assert close(vectors, P, 1e-15) and close(normalize([[1, 1], [-1, 1]]), P, 1e-15)
    assert close(vectors @ C @ vectors.T, [[2, 0], [0, 2 / 5]], 1e-15)
    assert close(Y, PROJECTION, 1e-15)


def test_the_estimator_gives_the_same():
    model = PCA(1, ddof=0)
    assert close(model.fit_transform(FIVE), PROJECTION, 1e-15)
    assert close(model.explained_variance_, [2]) and close(model.explained_variance_ratio_, [5 / 6])
    assert close(model.singular_values_, [sqrt(10)]) and close(model.noise_variance_, 2 / 5)


def test_the_default_divisor_is_n_minus_1():
    assert close(PCA().fit(FIVE).explained_variance_, [5 / 2, 1 / 2])
    assert covariance(FIVE) == [[1.5, 1], [1, 1.5]]


@given(st.integers(-(10**15), 10**15), st.integers(-(10**15), 10**15))
def test_a_shift_keeps_everything(dx, dy):
    X = [[x + dx, y + dy] for x, y in FIVE]
    values, vectors, Y = by_steps(X)
    assert close(covariance(X, ddof=0), C) and close(values, [2, 2 / 5])
    assert close(vectors, P) and close(Y, PROJECTION)
    assert close(PCA(1).fit_transform(X), PROJECTION)


@given(st.permutations(FIVE))
def test_row_order_keeps_the_eigenvalues(X):
    assert close(by_steps(X)[0], [2, 2 / 5])


@given(st.floats(-4, 4))
def test_a_rotation_keeps_the_eigenvalues_and_the_projection_up_to_sign(angle):
    values, _, Y = by_steps(Matrix(FIVE) @ [[cos(angle), sin(angle)], [-sin(angle), cos(angle)]])
    assert close(values, [2, 2 / 5])
    assert close(Y, PROJECTION) or close(-Y, PROJECTION)


@given(st.floats(-100, 100), st.sampled_from([1, -1]))
def test_a_factor_scales_the_eigenvalues_by_its_square(exponent, sign):
    factor = sign * 10**exponent
    wanted = [2 * factor**2, 2 / 5 * factor**2]
    assert close(by_steps(Matrix(FIVE) * factor)[0], wanted)
    assert close(PCA(ddof=0).fit(Matrix(FIVE) * factor).explained_variance_, wanted)


def test_three_points_on_a_line():
    X = [[0, 1, 2], [3, 4, 5], [6, 7, 8]]
    Y = PCA(n_components=1).fit_transform(X)
    assert close(Y, [-sqrt(27), 0, sqrt(27)])
    assert PCA(n_components=1).fit(X).transform(X) == Y


@given(tables())
def test_components_are_eigenvectors_of_the_covariance(X):
    model = PCA().fit(X)
    P = model.components_
    assert close(P @ covariance(X), Matrix(diagonal(model.explained_variance_)) @ P)


@given(tables())
def test_components_are_orthonormal(X):
    P = PCA().fit(X).components_
    assert close(P @ P.T, diagonal([1] * len(P)), 1e-14)


@given(tables())
def test_the_trace_is_kept(X):
    model = PCA().fit(X)
    assert isclose(sum(model.explained_variance_), sum(variance(X)), rel_tol=1e-13)
    assert isclose(sum(model.explained_variance_ratio_), 1, rel_tol=1e-13)


@given(tables(), st.sampled_from([0, 1]))
def test_scores_are_uncorrelated_and_have_the_eigenvalues_as_variances(X, ddof):
    model = PCA(ddof=ddof).fit(X)
    assert close(covariance(model.transform(X), ddof), diagonal(model.explained_variance_))


@given(tables(), st.lists(st.integers(1, 50) | st.integers(-50, -1), min_size=5, max_size=5))
def test_no_direction_beats_the_first_component(X, direction):
    model, C = PCA().fit(X), covariance(X)
    best = variance_along(C, model.components_[0])
    assert isclose(best, model.explained_variance_[0], rel_tol=1e-13)
    assert variance_along(C, direction[: len(C)]) <= best * (1 + 1e-13)


@given(tables(), st.integers(1, 5), st.booleans())
def test_reconstruction_error_equals_the_variance_dropped(X, k, whiten):
    values = PCA().fit(X).explained_variance_
    model = PCA(min(k, len(values)), whiten=whiten).fit(X)
    errors = model.inverse_transform(model.transform(X)) - X
    lost = sum(inner(e, e) for e in errors) / (len(X) - 1)
    assert abs(lost - sum(values[k:])) < 1e-12 * values[0]


@given(tables(), st.sampled_from([0, 1]))
def test_whitened_scores_have_variance_1(X, ddof):
    model = PCA(whiten=True, ddof=ddof).fit(X)
    wanted = [value > 0 for value in model.explained_variance_]
    assert close(covariance(model.transform(X), ddof), diagonal(wanted))


@given(seeds, st.lists(st.integers(1, 99), min_size=1, max_size=6, unique=True))
def test_planted_eigenvalues_are_recovered(seed, variances):
    variances.sort(reverse=True)
    X, axes = planted(12, 6, variances, seed)
    model = PCA(len(variances)).fit(X)
    assert close(model.explained_variance_, variances)
    assert close([abs(inner(u, v)) for u, v in zip(model.components_, axes)], [1] * len(axes))


@given(tables(), st.sampled_from([0, 1]))
def test_standardizing_is_pca_of_the_standardized_data(X, ddof):
    model = PCA(standardize=True, ddof=ddof).fit(X)
    plain = PCA(ddof=ddof).fit(standardize(X, ddof))
    assert close(model.explained_variance_, plain.explained_variance_)
    assert close(model.inverse_transform(model.transform(X)), X)


@given(seeds)
def test_the_four_line_pca_agrees_with_the_estimator(seed):
    X = Matrix(planted(9, 4, [8, 4, 2, 1], seed)[0]) + [[5, 6, 7, 8]] * 9
    assert close(pca(X, 2), PCA(2).fit_transform(X))


def test_fractions_stay_exact_through_the_steps():
    assert mean(THIRDS) == (Fraction(7, 6), 3) and variance(THIRDS) == (Fraction(25, 18), 8)
    assert center(THIRDS)[0] == (Fraction(-5, 6), -2)
    assert along(covariance(THIRDS), [1, 1]) == Fraction(289, 36)


def test_centering_recovers_the_digits_that_one_mean_cannot_hold():
    assert variance([[2.0**52], [2.0**52 + 1]]) == (0.5,)


def test_rounding_is_not_standardized_into_a_signal():
    assert standardize([[1, 0.3], [2, 0.1 + 0.2], [3, 0.3]])[:, 1] == (0, 0, 0)


def test_standardize_and_the_estimator_agree_on_which_columns_are_constant():
    for gaps in range(5):
        for ddof in 0, 1:
            X = [[2.0**52 + 8, 1], [2.0**52 + 8 + gaps, 2]]
            varies = PCA(standardize=True, ddof=ddof).fit(X).result_.column_variances[0] > 0
            assert any(standardize(X, ddof)[:, 0]) == varies, (gaps, ddof)


def test_directions_may_have_extreme_lengths():
    assert along([[5, 2], [2, 2]], [2e200, 1e200]) == along([[5, 2], [2, 2]], [2e-200, 1e-200]) == 6
    assert normalize([[3 * 2.0**700, 4 * 2.0**700], [0, 1e-300]]) == [[0.6, 0.8], [0, 1]]


def test_a_mean_keeps_what_cancellation_would_lose():
    assert mean([[1e20], [3], [-1e20]]) == (1,)
