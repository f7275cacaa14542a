"""At the ends of float range, a result is right, or refused with its cause."""

import pytest

from helpers import FIVE, close, cloud, diagonal, digits
from purepca import PCA, Matrix, covariance, summary


@pytest.mark.parametrize(
    ("method", "row", "name"),
    [
        ("t_squared", [1e155, 1e155], "T²"),
        ("squared_error", [1e155, -1e155], "Q"),
        ("squared_error", [1e200, 0.999e200], "Q"),
        ("score_samples", [1e155, 1e155], "T²"),
        ("score", [8e153, -8e153], "the log-likelihood"),
    ],
)
def test_a_distance_that_overflows_is_refused_with_its_row(method, row, name):
    with pytest.raises(ValueError, match=f"{name} of row 1 overflows.*too far from the mean"):
        getattr(PCA(1).fit(FIVE), method)([[0, 0], row])


def test_q_is_found_though_the_rows_own_square_overflows():
    model = PCA(1).fit([[2, 0], [-2, 0], [0, 1], [0, -1]])
    assert model.squared_error([[1e200, 3]]) == (9,)
    model = PCA(2).fit([*diagonal([3, 2, 1]), *diagonal([-3, -2, -1])])
    assert model.squared_error([[1.7e308, 1.7e308, 3]]) == (9,)


def test_the_report_and_the_command_count_that_row_from_1(shell):
    with pytest.raises(ValueError, match="T² of row 6 overflows"):
        summary(PCA(1).fit(FIVE), [*FIVE, [1e155, 1e155]])
    PCA(1).fit(FIVE).save("m.json")
    name = shell.file("a,b\n" + "1,2\n" * 7000 + "1e155,1e155\n")
    message = shell.refusal(
        "transform", "m.json", name, "--distances", "--na=none", "-o", "out.csv"
    )
    assert "T² of row 7001 overflows" in message


def test_a_whitened_score_that_overflows_is_refused_with_its_place():
    model = PCA(1, whiten=True).fit(Matrix(FIVE) * 1e-100)
    with pytest.raises(ValueError, match="row 2, column 0 overflows"):
        model.transform([[0, 0], [0, 0], [1e300, 0]])


def test_a_plot_takes_the_least_floats_and_refuses_the_greatest():
    model = PCA(1).fit([[2, 0], [-2, 0], [0, 1], [0, -1]])
    assert "<circle" in summary(model, [[1, 1e-161], [2, 0]]).distances()
    with pytest.raises(ValueError, match="axis of a plot overflows"):
        summary(model, [[1, 1.3e154], [2, 0]]).html()


@pytest.mark.parametrize("shape", [(30, 4), (40, 14), (6, 10), (1100, 4)])
@pytest.mark.parametrize("unit", [1e50, 1e99, 1e150])
@pytest.mark.parametrize("solver", ["auto", "full", "arpack"])
def test_huge_columns_beside_tiny_ones_keep_their_variances_and_scores(solver, unit, shape):
    (n, p), k = shape, min(shape[0] - 1, shape[1])
    X = Matrix(cloud(n, p, factors=p))
    near = PCA(k).fit(X * [1e10, 1e10, *[1e-10] * (p - 2)]).explained_variance_
    wanted = near * [*[(unit / 1e10) ** 2] * 2, *[(1e10 / unit) ** 2] * (k - 2)]
    X *= [unit, unit, *[1 / unit] * (p - 2)]
    model = PCA(k, whiten=True, svd_solver=solver).fit(X)
    assert digits(model.explained_variance_, wanted) > 11
    assert close(covariance(model.transform(X)), diagonal([1] * k), 1e-9)


def test_variances_that_fit_are_found_though_their_sums_of_squares_do_not():
    X = Matrix(cloud(1100, 2, factors=2))
    wanted = PCA().fit(X * [1, 1e-20]).explained_variance_ * [1e306, 1e-240]
    assert digits(PCA().fit(X * [1e153, 1e-140]).explained_variance_, wanted) > 13


def test_a_variance_just_under_the_greatest_float_is_found():
    assert close(PCA().fit([[0], [1.6e154]]).explained_variance_, [1.28e308])


@pytest.mark.parametrize("first", [1e150, 1e-150])
def test_a_component_whose_variance_underflows_is_refused(first):
    X = [[first * a, 1e-150 * b, 1e-150 * (b + 1e-11 * c)] for a, b, c in cloud(30, 3)]
    with pytest.raises(ValueError, match=r"the last component underflows.*or standardize"):
        PCA().fit(X)
    assert all(PCA(standardize=True).fit(X).explained_variance_)


def test_a_given_covariance_near_the_greatest_float(shell):
    result = shell.fit("a,b\n9e307,1e307\n1e307,8e307", "--covariance")
    assert close(result["explained_variance"], [8.5e307 + x * 1.25**0.5 for x in (1e307, -1e307)])
    name = shell.file("a,b\n1e308,0\n0,1e308")
    assert "total variance overflows" in shell.refusal("fit", name, "--covariance")


def test_a_quotient_that_underflows_is_not_minus_zero():
    model = PCA(1, whiten=True).fit([[1e150], [-1e150]])
    assert repr(model.transform([[-1e-300]])[0, 0]) == "0.0"


def test_the_working_unit_keeps_sums_of_squares_within_float_range():
    X = cloud(400, 3)
    wanted = PCA().fit(X).explained_variance_ * 2.0**1020
    assert digits(PCA().fit(Matrix(X) * 2.0**510).explained_variance_, wanted) > 14


def test_a_huge_constant_beside_a_tiny_column_is_only_a_constant():
    X = [[1e300, t * 1e-150, (t + 273.15) * 1e-150] for t in (21.3, 19.8, 22.6, 20.1)]
    assert [bool(value) for value in PCA().fit(X).explained_variance_] == [True, False, False]
