"""One table, one answer: on hard tables, every way of fitting agrees with "full"."""

import pickle
from fractions import Fraction
from math import hypot, sqrt
from random import Random

import pytest

from helpers import close, cloud, planted
from purepca import PCA, summary
from purepca.cli import fitting
from purepca.table import body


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


def test_the_shapes_reach_every_route():
    taken = [PCA(k).fit(cloud(n, p)).solver_ for n, p, k in SHAPES]
    assert taken == ["jacobi", "cholesky", "cholesky", "wide", "lanczos"]
