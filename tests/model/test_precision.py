"""Input is taken at the precision it was given in, and results keep their small parts."""

import pickle
from array import array
from decimal import Decimal
from fractions import Fraction
from math import ulp
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import close, cloud, diagonal, digits, read
from purepca import PCA, Matrix, explain, mean, standardize, variance
from purepca.model.precision import mean_and_remainder
from strategies import seeds

STAMP = 17 * 10**17
TRIPS = [[i * 10**6, i * 10**6 + 200 + i * i % 97] for i in range(40)]
STAMPED = [[STAMP + a, STAMP + b] for a, b in TRIPS]


@pytest.mark.parametrize("kind", [int, Decimal, Fraction])
@pytest.mark.parametrize("origin", [2**53 - 400, STAMP, -STAMP, 10**28])
def test_long_whole_numbers_keep_their_differences(kind, origin):
    X = [[kind(origin + d)] for d in (100, 200, 300)]
    assert variance(X) == (10_000,) == PCA().fit(X).explained_variance_
    assert standardize(X).T == [[-1, 0, 1]]


def test_whole_numbers_have_no_rounding_to_mistake_a_small_spread_for():
    for origin in 2**53 - 9, STAMP:
        assert PCA().fit([[origin + d] for d in range(3)]).explained_variance_ == (1,)
    with pytest.raises(ValueError, match="no variance"):  # past 31 digits they are rounded too
        PCA().fit([[10**40 + d] for d in range(3)])


def test_timestamps_in_fit_chunks_files_and_pickles(tmp_path):
    wanted = PCA().fit(TRIPS)
    chunked = PCA().fit(STAMPED[:3]).partial_fit(STAMPED[3:4]).merge(PCA().fit(STAMPED[4:]))
    chunked.save(tmp_path / "m.json")
    models = [PCA().fit(STAMPED), PCA().fit(Matrix(STAMPED)), PCA.load(tmp_path / "m.json")]
    for model in [*models, pickle.loads(pickle.dumps(chunked))]:
        assert digits(model.explained_variance_, wanted.explained_variance_) > 9
        assert close(model.transform(STAMPED)[:, 1], wanted.transform(TRIPS)[:, 1], 1e-9)


def test_restored_rows_get_the_digits_of_the_mean_that_one_float_lacks():
    X = [[2.0**52 + d] for d in (0, 1, 2, 3)]  # the mean ends in .5, and floats here are whole
    model = PCA().fit(X)
    assert model.inverse_transform(model.transform(X)) == X


@pytest.mark.parametrize("origin", [2**48, 17 * 10**14, -17 * 10**14, 2**52, STAMP])
@pytest.mark.parametrize("repeats", [1, 20])
def test_a_gap_among_long_whole_numbers_is_filled_with_their_very_mean(shell, origin, repeats):
    def text(origin):
        return "t,y\n" + f"{origin},1\n{origin + 1},3\n,2\n{origin + 1},5\n" * repeats

    table, near = (read(text(start), missing="mean", skip="none") for start in (origin, 0))
    assert close(table.X[2, 0] - table.X[0, 0], 2 / 3)
    assert close(PCA().fit(table).transform(table), PCA().fit_transform(near))
    assert close(explain(table).mean[0] - origin, 2 / 3)
    options = "--missing=mean", "--skip=none"
    shell.ok("fit", shell.file(text(origin)), "--save=m.json", *options)
    scores = read(shell.ok("transform", "m.json", "data.csv", *options), skip="none")
    assert close(scores.X, PCA().fit_transform(near))


def test_many_timestamps_beside_floats():
    X = [[STAMP + 3 * i, x] for i, [x] in enumerate(cloud(1200, 1))]
    wanted = PCA().fit([[t - STAMP, x] for t, x in X]).explained_variance_
    assert digits(PCA().fit(X).explained_variance_, wanted) > 13
    assert explain(Matrix(X[:2])).mean[0] == STAMP + Fraction(3, 2)


def test_the_mean_survives_huge_rows_that_cancel():
    X = [[1e17], *[[1.5]] * 49, [-1e17], *[[1.5]] * 49]
    streamed = PCA().partial_fit(X[:7]).partial_fit(X[7:60]).merge(PCA().fit([*X[60:], [1.47e2]]))
    assert close(PCA().fit(X).mean_, [1.47], 1e-15) and close(streamed.mean_, [294 / 101], 1e-15)
    assert mean([[10**17 + 1], [-(10**17)]]) == (0.5,)


def test_rounding_to_float32_is_not_variance_and_a_little_more_is():
    rows = [array("f", row) for row in cloud(300, 3)]
    for extra, rank in (0, 2), (1e-4, 3):
        X = [array("f", [a, b, a + b + extra * c]) for a, b, c in rows]
        for model in (
            PCA(whiten=True).fit(X),
            PCA(whiten=True).partial_fit(X[:9]).partial_fit(X[9:]),
        ):
            assert sum(map(bool, model.explained_variance_)) == rank
            assert sum(map(any, model.transform(X).columns)) == rank


def test_a_lesson_reads_a_float32_as_it_was_typed():
    assert [[Fraction("0.1"), Fraction("2.7")]] == explain(
        [array("f", [0.1]), array("f", [2.7])]
    ).data.T


@pytest.mark.parametrize("k", [1, 2, 3])
def test_the_precision_and_the_density_in_mixed_units(k):
    units = [1e3, 1e9, 1e-9, 1e-3]
    X = Matrix(cloud(50, 4)) * units
    model = PCA(k).fit(X)
    C, precision = model.get_covariance(), model.get_precision()
    spreads = [C[j, j] ** 0.5 for j in range(4)]
    assert close(
        (C / spreads).T / spreads @ ((precision * spreads).T * spreads), diagonal([1] * 4), 1e-9
    )
    assert precision == precision.T
    Z = X - model.mean_
    excess = model.score_samples(X) + [z @ precision @ z / 2 for z in Z]  # the same for each row
    assert max(excess) - min(excess) < 1e-8


def test_noise_beside_a_timestamp_is_neither_lost_nor_made_up():
    X = Matrix(cloud(40, 20)) * [3e16, *[1] * 19] + [1.7e18, *[0] * 19]
    model, full = (PCA(1, svd_solver=solver).fit(X) for solver in ("arpack", "full"))
    assert (
        model.solver_ == "lanczos" and digits([model.noise_variance_], [full.noise_variance_]) > 12
    )
    same = [[t, t + 1.7e9, 2 * t] for [t] in cloud(20, 1)]
    assert PCA(1, svd_solver="arpack").fit(same).noise_variance_ == 0


@given(seeds, st.integers(1, 200), st.sampled_from([0, 1, 1.7e9, -1e15, 1.7e308]))
def test_a_mean_and_its_remainder_have_29_digits(seed, n, offset):
    rng = Random(seed)
    column = [offset + rng.gauss(0, 1) * rng.choice([1, 1e-8, 1e8]) for _ in range(n)]
    m, remainder = mean_and_remainder(column)
    true = sum(map(Fraction, column)) / n
    assert abs(Fraction(m) + Fraction(remainder) - true) <= 1e-29 * max(map(abs, column))
    assert abs(remainder) <= ulp(m) and mean_and_remainder([offset + 0.1] * n) == (offset + 0.1, 0)
