"""T² and Q."""

import pytest

from helpers import close, cloud
from purepca import PCA, Matrix


@pytest.mark.parametrize("standardized", [False, True])
def test_t_squared_and_q_meet_their_definitions(standardized):
    X, new = Matrix(cloud(30, 5)) * [1, 9, 3, 1, 2], Matrix(cloud(4, 5, seed=3))
    model = PCA(2, standardize=standardized, whiten=True).fit(X)
    errors = (new - model.inverse_transform(model.transform(new))) / model.scale_
    assert close(model.t_squared(new), [y @ y for y in model.transform(new)])
    assert close(model.squared_error(new), [e @ e for e in errors])
    assert close(sum(model.t_squared(X)), 2 * 29) and not any(PCA().fit(X).squared_error(new))


def test_q_keeps_its_digits_beside_a_column_in_large_units():
    X = Matrix(cloud(30, 4)) * [1e12, 1, 1, 1]
    model = PCA(2).fit(X)
    assert close(sum(model.squared_error(X)) / 29, 2 * model.noise_variance_, 1e-11)


def test_the_leading_part_of_a_fit_is_the_fit_of_that_many_components():
    X = cloud(30, 6)
    part, wanted = PCA(4).fit(X).result_.leading(2), PCA(2).fit(X).result_
    assert close(part.noise_variance, wanted.noise_variance)
    assert close(part.other_variances, wanted.other_variances)
