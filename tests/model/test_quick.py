"""The quick path for a table that is not small gives what the plain steps give."""

from random import Random

import pytest

from helpers import calls, close, cloud, diagonal, digits, planted
from purepca import PCA, Matrix, center
from purepca.linalg.precision import EPSILON
from purepca.model import other_routes, quick
from purepca.model.fit import cloud_of
from purepca.model.forms import read_columns

COLUMNS = {
    "ordinary": lambda rng: rng.gauss(3, 1),
    "seconds": lambda rng: 1.7e9 + rng.random(),
    "coarse": lambda rng: 2.0**52 + rng.randint(0, 1),
    "nanoseconds": lambda rng: 17 * 10**17 + rng.randrange(500),
    "thirty digits": lambda rng: 10**29 + rng.randrange(10**6),
    "tiny": lambda rng: 1e-140 * rng.gauss(5, 1),
    "huge": lambda rng: 1e140 * rng.gauss(-5, 1),
    "outliers": lambda rng: rng.choice([1e17, -1e17, 1.5, 1.5, 1.5]),
    "constant": lambda rng: 0.1,
}


def hard_table(n, p, seed):
    rng = Random(seed)
    kinds = [rng.choice(list(COLUMNS.values())) for _ in range(p)]
    return [[kind(rng) for kind in kinds] for _ in range(n)]


def same_by_column(got, wanted, tolerance):
    pairs = zip(got.columns, wanted.columns)
    return got.shape == wanted.shape and all(close(a, b, tolerance) for a, b in pairs)


@pytest.mark.parametrize("shape", [(1001, 5), (3, 40), (60, 30)])
@pytest.mark.parametrize("seed", range(4))
def test_centering_by_columns_is_center(shape, seed):
    X = hard_table(*shape, seed)
    assert "center" not in {code.co_name for code in calls(lambda: cloud_of(read_columns(X)))}
    quickly = Matrix(cloud_of(read_columns(X)).columns).T
    assert same_by_column(quickly, center(X), 4 * EPSILON)


@pytest.mark.parametrize("k", [1, quick.FEW_COMPONENTS, quick.FEW_COMPONENTS + 1])
@pytest.mark.parametrize("options", [{}, {"standardize": True, "whiten": True}])
@pytest.mark.parametrize("seed", range(3))
def test_scores_and_restored_rows_are_those_of_the_steps(monkeypatch, seed, options, k):
    X = hard_table(40, 25, seed)
    model = PCA(k, **options).fit(X)
    Y = model.transform(X)
    restored = model.inverse_transform(Y)
    monkeypatch.setattr(quick, "FEW_COLUMNS", 25)
    assert "project" in {code.co_name for code in calls(lambda: model.transform(X))}
    assert same_by_column(Y, model.transform(X), 1e-13)
    assert same_by_column(restored, model.inverse_transform(Y), 1e-14)


@pytest.mark.parametrize("k", [1, quick.FEW_COMPONENTS + 1])
def test_restored_rows_get_the_remainder_of_the_mean(k):
    X = [[2.0**52 + d] * 13 for d in range(8)]  # the mean ends in .5, and floats here are whole
    model = PCA(k).fit(X)
    assert model.inverse_transform(model.transform(X)) == X


@pytest.mark.parametrize("method", ["transform", "inverse_transform"])
def test_an_overflow_on_the_quick_path_is_refused_with_its_place(method):
    model = PCA(13).fit(cloud(20, 13))
    weights = model.components_[0] if method == "transform" else model.components_[:, 0]
    row = [1.7e308 if w > 0 else -1.7e308 for w in weights]
    with pytest.raises(ValueError, match=r"row 1, column \d+ overflows"):
        getattr(model, method)([[0] * 13, row])


@pytest.mark.parametrize("power", [0.5, 1, 2, 4, 12])
def test_a_large_wide_table_is_corrected_only_if_it_has_lost_digits(power):
    n = 10
    X = planted(n, other_routes.LARGE_IF_WIDE // n, [1 / j**power for j in range(1, n)])[0]
    model, full = PCA().fit(X), PCA(svd_solver="full").fit(X)
    is_corrected = "corrected" in {code.co_name for code in calls(lambda: PCA().fit(X))}
    assert model.solver_ == "wide" and is_corrected == (power > 2)
    assert digits(model.explained_variance_[:-1], full.explained_variance_[:-1]) > 14
    assert model.explained_variance_[-1] == 0
    assert close(model.components_[:-1], full.components_[:-1], 1e-12)
    assert close(model.components_ @ model.components_.T, diagonal([1] * n), 1e-13)
