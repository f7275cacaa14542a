import copy
import pickle
import sqlite3
from collections import Counter, namedtuple
from ctypes import c_double, c_float, c_int
from fractions import Fraction
from itertools import repeat
from math import inf, log, nan, pi, prod

import pytest

from helpers import FIVE, calls, close, cloud, diagonal, inner
from purepca import PCA, Matrix, covariance, explain, jacobi, pca
from purepca.solvers import limits

RECORDS = [{"a": a, "b": b} for a, b in FIVE]
SCORES = PCA().fit_transform(FIVE)


@pytest.mark.parametrize(
    "form",
    [
        lambda: tuple(map(tuple, FIVE)),
        lambda: (iter(row) for row in FIVE),
        lambda: Matrix(FIVE),
        lambda: Matrix([map(Fraction, row) for row in FIVE]),
        lambda: iter(RECORDS),
        lambda: dict(zip("ab", zip(*FIVE))),
    ],
)
def test_every_input_form_gives_the_same_scores(form):
    assert PCA().fit_transform(form()) == SCORES


def test_the_input_is_never_changed():
    X = cloud(8, 3)
    before = copy.deepcopy(X)
    model = PCA(whiten=True, standardize=True, copy=False)
    model.fit_transform(X), model.partial_fit(X), model.inverse_transform(X)
    assert before == X


def test_named_columns_are_matched_by_name():
    model = PCA().fit(RECORDS)
    assert model.feature_names_in_ == ("a", "b")
    assert model.transform([{"note": "text", "b": b, "a": a} for a, b in FIVE]) == SCORES
    assert close(model.inverse_transform([{"pca1": y, "pca0": x} for x, y in SCORES]), FIVE)
    with pytest.raises(ValueError, match="none named 'b'"):
        model.transform([{"a": 1, "c": 2}])
    assert not hasattr(model.fit(FIVE), "feature_names_in_")


def test_named_tuples_and_database_rows_are_matched_by_name():
    model, Row = PCA().fit(RECORDS), namedtuple("Row", "b a")
    assert model.transform([Row(b, a) for a, b in FIVE]) == SCORES
    database = sqlite3.connect(":memory:")
    database.row_factory = sqlite3.Row
    rows = [database.execute("select ? b, ? a", (b, a)).fetchone() for a, b in FIVE]
    database.close()
    assert model.transform(rows) == SCORES
    with pytest.raises(TypeError, match="all have names or none"):
        model.transform([[1, 2], Row(2, 1)])


@pytest.mark.parametrize("k", [None, 1])
def test_a_small_table_goes_once_through_each_step_that_is_taught(k):
    counts = Counter(code.co_name for code in calls(lambda: PCA(k).fit(FIVE)))
    once = "as_numbers", "center", "covariance", "jacobi", "routes_for_shape"
    assert [counts[name] for name in once] == [1] * len(once)
    assert not {"cholesky", "qr", "merged", "seconds", "fixed_point", "completion"} & set(counts)


@pytest.mark.parametrize("method", ["transform", "t_squared", "squared_error", "score_samples"])
def test_the_rows_of_a_small_table_are_centered_and_scored_by_the_steps(method):
    X, model = FIVE, PCA(1).fit(FIVE)
    counts = Counter(code.co_name for code in calls(lambda: getattr(model, method)(X[:1])))
    assert counts["__sub__"] >= 1 and counts["project"] >= 1 and not counts["centered_rows"]
    assert "center" in {code.co_name for code in calls(lambda: PCA().partial_fit(X))}


@pytest.mark.parametrize(
    ("X", "message"),
    [
        ([], "at least 1 row"),
        ([[], []], "at least 1 row and 1 column"),
        ([[1, 2], [3]], "1 values in row 1 and 2 in row 0"),
        ([[1, 2, 3]], "at least 2 samples, got 1"),
        ([[1, 2], [3, nan], [0, 1]], "finite, got nan in row 1, column 1"),
        ([[1, 2], [-inf, 4]], "finite, got -inf in row 1, column 0"),
        ([[1, 2], [3, "4"]], "real number, got '4' in row 1, column 1"),
        ([[1, None], [3, 4]], "real number, got None in row 0, column 1"),
        ([[1, 2j], [3, 4]], "real number, got 2j"),
        ([[1, 10**400], [3, 4]], "beyond 1e308 in row 0, column 1"),
        ([{"a": 1}, {"a": None}], "row 1, column 'a'"),
        ([{"a": 1}, {"a": 1, "b": 2}], "same keys, got row 1 differing in 'b'"),
        ({"a": [1, 2], "b": [1]}, "1 values in 'b'"),
        ([1, 2, 3], "sequence of numbers, got 1 as row 0"),
        ("iris.csv", "sequence of rows, got 'iris.csv'"),
        (None, "sequence of rows, got None"),
        ([[1, 1e200], [2, -1e200]], "variance of column 1 overflows"),
        ([[1e-200], [-1e-200]], "variance of column 0 underflows"),
        ([[0.1, 0.7]] * 3, "no variance"),
        ([[0.3], [0.1 + 0.2]], "no variance"),
    ],
)
def test_bad_data_are_refused_and_leave_the_model_as_it_was(X, message):
    model = PCA().fit(FIVE)
    with pytest.raises((ValueError, TypeError), match=message):
        model.fit(X)
    assert model.transform(FIVE) == SCORES


@pytest.mark.parametrize(
    ("options", "message"),
    [
        *[({"n_components": k}, f"got {k!r}") for k in (0, -1, 1.5, 2.0, nan, True, "all")],
        ({"n_components": 4}, "at most 3 for 3 samples of 5 columns, got 4"),
        ({"n_components": "mle"}, "as many samples as columns"),
        ({"ddof": 3}, "from 0 to 2, got 3"),
        ({"ddof": 0.5}, "got 0.5"),
        ({"whiten": "no"}, "True or False"),
        ({"svd_solver": "lapack"}, "got 'lapack'"),
        ({"random_state": "x"}, "random_state"),
    ],
)
def test_bad_parameters_are_refused_at_fit(options, message):
    model = PCA(**options)
    with pytest.raises((ValueError, TypeError), match=message):
        model.fit(cloud(3, 5))
    assert not hasattr(model, "components_")


def test_a_bad_parameter_is_refused_before_an_iterator_is_used_up():
    rows = iter(FIVE)
    for method in PCA(0).fit, PCA(0).fit_transform:
        with pytest.raises(ValueError, match="got 0"):
            method(rows)
    assert list(rows) == FIVE


def test_use_before_fit_and_the_wrong_width():
    with pytest.raises(ValueError, match="call fit"):
        PCA().transform(FIVE)
    with pytest.raises(ValueError, match=r"2 values .* got 3"):
        PCA().fit(FIVE).transform([[1, 2, 3]])
    with pytest.raises(ValueError, match=r"1 values .* got 2"):
        PCA(1).fit(FIVE).inverse_transform(FIVE)


def test_jobs_past_the_limits_are_refused(monkeypatch):
    with pytest.raises(ValueError, match="partial_fit"):
        PCA().fit([[0.0] * 10_000] * 10_000)
    with pytest.raises(ValueError, match="about an hour"):
        PCA(svd_solver="covariance_eigh").fit(cloud(3, 2000))
    monkeypatch.setattr(limits, "MAX_SECONDS", 0.001)
    with pytest.raises(ValueError, match="a few leading components"):
        PCA().fit(cloud(50, 50))
    monkeypatch.setattr(limits, "MAX_CELLS", 100)
    with pytest.raises(ValueError, match="100 cells"):
        PCA().fit(repeat([1, 2]))


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("k", [2, 4])
def test_score_is_the_density_of_a_gaussian_in_the_units_of_the_data(k, standardize):
    X = Matrix(cloud(30, 4)) @ diagonal([1, 10, 0.2, 3])
    model = PCA(k, standardize=standardize).fit(X)
    C, precision = model.get_covariance(), model.get_precision()
    assert close(C @ precision, diagonal([1] * 4), 1e-11)
    assert close(C, covariance(X)) == (k == 4)
    Z = X - [model.mean_] * len(X)
    constant = 4 * log(2 * pi) + log(prod(jacobi(C)[0]))
    wanted = [-(constant + inner(z, w)) / 2 for z, w in zip(Z, Z @ precision)]
    assert close(model.score_samples(X), wanted, 1e-11)


def test_parameters_and_pickling():
    model = PCA(1).set_params(whiten=True)
    assert repr(model) == "PCA(n_components=1, whiten=True)"
    assert repr(PCA(**model.get_params())) == repr(model)
    with pytest.raises(ValueError, match="got 'tol'"):
        model.set_params(tol=1)
    Y = model.fit_transform(FIVE)
    assert pickle.loads(pickle.dumps(model)).transform(FIVE) == Y
    assert model.get_feature_names_out() == ("pca0",)


class Indexed:
    """It has only a length and items. Past its end it goes round, and raises no IndexError."""

    def __init__(self, items):
        self.items, self.reads = items, 0

    def __len__(self):
        return len(self.items)

    def __getitem__(self, i):
        self.reads += 1
        assert self.reads < 1000, "read without end"
        return self.items[i % len(self)]


@pytest.mark.parametrize(
    "form",
    [
        lambda X: [Indexed(row) for row in X],
        lambda X: Indexed([Indexed(row) for row in X]),
        lambda X: [(c_double * 2)(*row) for row in X],
        lambda X: (c_int * 2 * 5)(*map(tuple, X)),
    ],
)
def test_rows_need_only_a_length_and_items(form):
    X = form(FIVE)
    assert PCA(1).fit(X).transform(X) == PCA(1).fit_transform(FIVE)
    assert pca(X, 1) == pca(FIVE, 1) and explain(X).covariance == explain(FIVE).covariance
    assert Matrix(FIVE) - X[0] == Matrix(FIVE) - FIVE[0]


def test_a_ctypes_float_has_the_rounding_of_float32():
    X = [(c_float * 3)(a, b, a + b) for a, b in cloud(50, 2)]
    assert PCA().fit(X).explained_variance_[2] == 0
