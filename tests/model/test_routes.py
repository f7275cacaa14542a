"""One table, one answer: which route it takes, and that all of them agree."""

import pickle
from fractions import Fraction
from math import hypot, sqrt
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import close, cloud, diagonal, digits, hard_cases, planted
from oracle import true_variances
from purepca import PCA, Matrix, covariance, summary
from purepca.cli import fitting
from purepca.model import other_routes
from purepca.model.estimator import Settings
from purepca.model.routes import routes_for_shape
from purepca.solvers import progress
from purepca.table import body
from strategies import tables

HARD = hard_cases(seed=5)


def chain(n, p, rng):
    """Each column nearly cancels the one before. No step is steep, but the steps multiply."""
    step = max(0.05, 1e-6 ** (1 / p))
    causes = ([rng.gauss(0, 1) for _ in range(p)] + [0] for _ in range(n))
    return [[(e[j - 1] + step * e[j]) * (step / 2) ** j for j in range(p)] for e in causes]


def total_and_parts(n, p, rng, rounding=1):
    """Whole numbers: a total beside parts of falling size, each rounded by itself."""
    sizes = [1e8 * 1e-7 ** (j / (p - 2)) for j in range(p - 1)]
    rows = ([rng.randrange(round(size)) for size in sizes] for _ in range(n))
    return [[sum(parts) + rng.randint(-rounding, rounding), *parts] for parts in rows]


def exact_total(n, p, rng):
    return total_and_parts(n, p, rng, rounding=0)


def graded_units(n, p, rng):
    units = [10 ** rng.uniform(-9, 9) for _ in range(p)]
    return [[x * unit for x, unit in zip(row, units)] for row in cloud(n, p, rng.random())]


def one_tiny_column(n, p, rng):
    return [[1e-15 * first, *others] for first, *others in cloud(n, p, rng.random())]


def offsets(n, p, rng):
    """Floats far from 0, beside a clock in nanoseconds, so that each chunk has its own mean."""
    origins = [rng.choice([0, 1.7e9, -1e12]) for _ in range(p - 1)]
    return [
        [17 * 10**17 + 3 * i, *(x + origin for x, origin in zip(row, origins))]
        for i, row in enumerate(cloud(n, p - 1, rng.random()))
    ]


def low_rank(n, p, rng):
    mix = [[rng.randint(-9, 9) for _ in range(2)] for _ in range(p - 1)]
    causes = ((rng.randint(-99, 99), rng.randint(-99, 99)) for _ in range(n))
    return [[7, *(a * x + b * y for a, b in mix)] for x, y in causes]


def repeated_variances(n, p, rng):
    variances = [9, 9, 9, *(rng.choice([1, 1e-3, 1e-9]) for _ in range(min(n - 1, p, 20) - 3))]
    return planted(n, p, variances, rng.randrange(10**6))[0]


def repeated_rows(n, p, rng):
    return chain(n // 2, p, rng) * 2


def ordinary(n, p, rng):
    return cloud(n, p, rng.random())


FAMILIES = [
    chain,
    total_and_parts,
    exact_total,
    graded_units,
    one_tiny_column,
    offsets,
    low_rank,
    repeated_variances,
    repeated_rows,
    ordinary,
]


# Rows, columns and components. Ordinary data of these shapes take every route: see the last test.
SHAPES = [(30, 6, None), (1100, 7, None), (260, 18, None), (18, 130, None), (120, 100, 2)]


def in_chunks(model, X, size, between=lambda model: model):
    for start in range(0, len(X), size):
        model = between(model.partial_fit(X[start : start + size]))
    return model


def pickled(model):
    return pickle.loads(pickle.dumps(model))


def by_every_route(X, k, standardize, rng):
    def new(k=k, solver="auto"):
        return PCA(k, standardize=standardize, svd_solver=solver)

    half, some = len(X) // 2, rng.randint(1, min(len(X[0]), 5))
    return {
        "fit": new().fit(X),
        "one chunk": new().partial_fit(X),
        "small chunks": in_chunks(new(), X, rng.randint(1, 7)),
        "large chunks": in_chunks(new(), X, rng.randint(len(X) // 4, half)),
        "pickled in mid-stream": in_chunks(new(), X, half - 1, pickled),
        "merged streams": new().partial_fit(X[:half]).merge(new().partial_fit(X[half:])),
        "merged fits": new().merge(PCA().fit(X[::2])).merge(new(None).fit(X[1::2])),
        "Lanczos": new(some, "arpack").fit(X),
        "Lanczos on a stream": in_chunks(new(some, "arpack"), X, half),
    }


def assert_agrees(route, variances, P, correlations, full):
    """A spread may be off in its 12th digit, or by the rounding of the columns that it combines."""
    columns = list(map(sqrt, full.result_.column_variances))
    every, report = [*full.explained_variance_, 0], summary(full)
    for i, (got, wanted, v) in enumerate(zip(variances, every, full.components_)):
        assert (got == 0) == (wanted == 0), (route, i, got, wanted)
        if not wanted:
            continue
        error = 2e-12 + 1e-14 * hypot(*(v * columns)) / sqrt(wanted)
        assert abs(sqrt(got / wanted) - 1) <= error, (route, i, got, wanted)
        if all(abs(other / wanted - 1) > 0.01 for other in every[:i] + every[i + 1 :]):
            assert close(P[i], v, 1e3 * error), (route, i)
            assert close([1, *correlations[i]], [1, *report.correlations(i)], 1e3 * error), route


def exact_mean(result):
    return [Fraction(m) + Fraction(r) for m, r in zip(result.mean, result.mean_remainder)]


def assert_same_mean(got, wanted, X):
    """With its remainder, a mean has 29 digits beside the largest value in its column."""
    for a, b, column in zip(exact_mean(got), exact_mean(wanted), zip(*X)):
        assert abs(a - b) <= 1e-29 * max(map(abs, column))
    assert got.n == len(X)


@pytest.mark.parametrize(("n", "p", "k"), SHAPES)
@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.sweep(sample=10)
def test_every_route_agrees_with_full(shell, monkeypatch, standardize, family, n, p, k):
    rng = Random(f"{family.__name__} {n} {standardize}")
    X = family(n, p, rng)
    full = PCA(svd_solver="full", standardize=standardize).fit(X)
    for route, model in by_every_route(X, k, standardize, rng).items():
        correlations = list(map(summary(model).correlations, range(model.n_components_)))
        assert_agrees(route, model.explained_variance_, model.components_, correlations, full)
        assert_same_mean(model.result_, full.result_, X)

    monkeypatch.setattr(fitting, "LARGE", 2000)  # so that the command streams the tall table
    monkeypatch.setattr(body, "CELLS_AT_ONCE", 2500)
    options = ["--header=no", "--skip=none", "--na=none"]
    options += ["--standardize"] if standardize else []
    options += [f"-k{k}"] if k else []
    found = shell.fit("\n".join(",".join(map(repr, row)) for row in X), *options)
    results = found["explained_variance"], found["components"], found["correlations"]
    assert_agrees("the command", *results, full)


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.sweep(sample=4)
def test_a_wide_table_of_many_cells_agrees_with_full(monkeypatch, standardize, family):
    monkeypatch.setattr(other_routes, "LARGE_IF_WIDE", 0)
    X = family(10, 150, Random(family.__name__))
    model, full = (PCA(svd_solver=s, standardize=standardize).fit(X) for s in ("auto", "full"))
    correlations = list(map(summary(model).correlations, range(10)))
    assert_agrees("fit", model.explained_variance_, model.components_, correlations, full)


def test_the_shapes_reach_every_route():
    taken = [PCA(k).fit(cloud(n, p)).solver_ for n, p, k in SHAPES]
    assert taken == ["jacobi", "cholesky", "cholesky", "wide", "lanczos"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, "short sweeps, turn 20 of"),
        ({"n_components": 2, "svd_solver": "arpack"}, "Lanczos step 8"),
        ({"n_components": "parallel"}, "table 2 of 99: QR"),
    ],
)
def test_a_solve_tells_how_far_it_has_come(options, words):
    told = []
    before = progress.listener.set(told.append)
    PCA(**options).fit(cloud(40, 20))
    progress.listener.reset(before)
    assert any(words in message for message in told)


@pytest.mark.parametrize("shape", [(60, 20), (20, 30)])
@pytest.mark.parametrize("unit", [1e-12, 1e8, 1e16])
@pytest.mark.sweep(sample=1)
def test_a_column_of_odd_size_costs_the_others_no_digits(shape, unit):
    X = Matrix(cloud(*shape, factors=20)) * [unit, *[1] * (shape[1] - 1)]
    count = min(shape[0] - 1, shape[1])
    assert digits(PCA(count).fit(X).explained_variance_, true_variances(X, count)) > 12.5


def assert_same_answer(got, wanted):
    """Equal variances; equal vectors where a variance stands apart, else equal subspaces."""
    values, k = wanted.explained_variance_, got.n_components_
    assert close(got.explained_variance_, values[:k])
    assert [v == 0 for v in got.explained_variance_] == [v == 0 for v in values[:k]]
    start = 0
    for end, (value, following) in enumerate(zip(values[:k], [*values[1:], 0]), 1):
        if value - following > 1e-3 * values[0]:
            P, Q = got.components_[start:end], wanted.components_[start:end]
            assert close(P, Q, 1e-10) if len(P) == 1 else close(P.T @ P, Q.T @ Q, 1e-10)
            start = end


@given(tables(most_rows=18, most_columns=15), st.integers(1, 15), st.booleans())
def test_all_solvers_agree(X, k, standardize):
    wanted = PCA(svd_solver="full", standardize=standardize).fit(X)
    k = min(k, wanted.n_components_)
    noise = sum(wanted.explained_variance_[k:]) / max(1, len(X[0]) - k)
    for solver in "auto", "covariance_eigh", "arpack", "randomized":
        got = PCA(k, svd_solver=solver, standardize=standardize).fit(X)
        assert_same_answer(got, wanted)
        assert close(got.components_ @ got.components_.T, diagonal([1] * k), 1e-13)
        assert abs(got.noise_variance_ - noise) <= 1e-12 * wanted.explained_variance_[0]


@given(tables(), st.lists(st.integers(1, 4), min_size=9, max_size=9), st.booleans())
def test_any_chunking_or_merging_agrees_with_fit(X, sizes, standardize):
    X = [[x + 1e12 for x in row] for row in X]
    streamed, merged, rest = PCA(standardize=standardize), PCA(standardize=standardize), X
    for size in sizes:
        part, rest = rest[:size], rest[size:]
        if part:
            streamed.partial_fit(part)
            varies = any(row != part[0] for row in part)
            merged.merge(
                (PCA(1, standardize=not standardize).fit if varies else PCA().partial_fit)(part)
            )
    wanted = PCA(standardize=standardize).fit(X)
    for got in streamed, merged:
        assert_same_answer(got, wanted)
        assert got.n_samples_ == len(X) and close(got.mean_, wanted.mean_, 1e-15)


@pytest.mark.parametrize("name", HARD)
@pytest.mark.sweep(sample=3)
def test_hard_data_keep_their_digits_whole_in_chunks_and_merged(name):
    X, wanted = HARD[name]
    truth = true_variances(X)
    streamed = PCA()
    for row in X:
        streamed.partial_fit([row])
    merged = PCA(1).fit(X[::2]).set_params(n_components=None).merge(PCA(1).fit(X[1::2]))
    assert digits(PCA().fit(X).explained_variance_[: len(truth)], truth) >= wanted
    for model in streamed, merged:
        assert digits(model.explained_variance_[: len(truth)], truth) >= min(wanted, 12) - 1


@pytest.mark.parametrize("name", [name for name in HARD if "units" in name])
def test_large_columns_do_not_leak_into_the_scores_of_small_components(name):
    X = HARD[name][0]
    k = min(len(X) - 1, len(X[0]))
    assert close(covariance(PCA(k, whiten=True).fit_transform(X)), diagonal([1] * k), 1e-10)


def test_repeated_values_do_not_bias_the_covariance():
    random = Random(1).random
    X = [[0.3 + 0.1 * (i % 2 ^ (random() < 0.002)) for _ in range(13)] for i in range(6000)]
    assert digits(PCA().fit(X).explained_variance_, true_variances(X)) > 12


@pytest.mark.parametrize(
    ("X", "k", "route"),
    [
        (cloud(30, 12), None, "jacobi"),
        (cloud(60, 13), None, "cholesky"),
        (HARD["a sum, to within 1e-7"][0], None, "qr"),
        (cloud(6, 7000), None, "wide"),
        (cloud(120, 100), 2, "lanczos"),
    ],
)
def test_auto_chooses_by_shape_and_by_digits_lost(X, k, route):
    assert PCA(k).fit(X).solver_ == route


@pytest.mark.parametrize("seed", range(3))
def test_variances_measured_again_are_accurate_and_still_in_order(seed):
    variances = [1] * 6 + [1e-4] * 8
    model = PCA().fit(planted(30, 14, variances, seed)[0])
    assert model.solver_ == "cholesky" and digits(model.explained_variance_, variances) > 13
    assert list(model.explained_variance_) == sorted(model.explained_variance_, reverse=True)


@pytest.mark.parametrize(
    ("n", "p", "k", "first"),
    [
        (1797, 64, 2, "cholesky"),  # too quick as it is to give up the other components
        (20000, 400, 2, "lanczos"),
        (300, 16000, 5, "lanczos"),
        (100, 2000, 1, "wide"),  # on noise, Lanczos would take twice as long
        (400, 400, 200, "cholesky"),
    ],
)
def test_lanczos_is_taken_only_where_it_pays_even_on_noise(n, p, k, first):
    assert routes_for_shape(n, p, Settings.of(PCA(k)))[0] == first
