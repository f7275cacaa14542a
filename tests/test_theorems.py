from math import isclose

from hypothesis import given
from hypothesis import strategies as st

from helpers import close, diagonal, inner, planted
from purepca import PCA, Matrix, covariance, pca, standardize, variance, variance_along
from strategies import seeds, tables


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
