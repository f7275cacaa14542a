"""How many components are kept."""

from random import Random

import pytest

from helpers import close, cloud, diagonal, orthonormal, planted
from purepca import PCA, Matrix, Vector
from purepca.model.choose import chance_factor, log_evidence

CROSS = Matrix([[2, 0], [-2, 0], [0, 1], [0, -1]])
SQUARE = [[1, 0], [-1, 0], [0, 1], [0, -1]]
LINE = [[0, 1, 2], [3, 4, 5], [6, 7, 8]]
SPIKES = Matrix(diagonal([10, 9, 0.11, 0.1, 0.09]))


def test_a_share_on_the_boundary():
    for tenths in range(1, 100):
        assert PCA(0.8).fit(CROSS * (tenths / 10)).n_components_ == 1
        assert PCA(0.9).fit(CROSS @ diagonal([0.15 * tenths, 0.1 * tenths])).n_components_ == 1
        assert PCA(0.8001).fit(CROSS * (tenths / 10)).n_components_ == 2


def test_a_share_of_1_keeps_all_that_vary():
    assert PCA(1.0).fit(LINE).n_components_ == 1
    assert PCA(1.0).fit(CROSS @ [[1, 0], [0, 1e-30]]).n_components_ == 2


def test_minkas_evidence_has_the_values_that_scikit_learn_gives():
    found = [log_evidence([9, 4, 2, 1.5, 1], k, 30) for k in (1, 2, 3)]
    assert close(found, [-87.14190345500447, -87.28349913332778, -89.51353467389133])


def test_mle_with_equal_variances_or_low_rank():
    assert PCA("mle").fit(SQUARE).n_components_ == 1
    assert PCA("mle").fit(planted(200, 9, [50, 50] + [1] * 7)[0]).n_components_ == 2
    assert PCA("mle").fit(planted(20, 5, [4, 2, 1])[0]).n_components_ == 3
    assert PCA("mle").fit([[1], [2]]).n_components_ == 1


@pytest.mark.parametrize("factor", [1, 1e-8, 1e-9, 1e-120, 1e120])
def test_mle_does_not_depend_on_units(factor):
    assert PCA("mle").fit(Matrix([*SPIKES, *-SPIKES] * 2) * factor).n_components_ == 2


def questionnaire(n, traits, seed):
    gauss = Random(seed).gauss
    people = ([gauss(0, 1) for _ in range(traits)] for _ in range(n))
    return [[t + gauss(0, s) for t in person for s in (0.5, 0.8, 1, 1.5)] for person in people]


@pytest.mark.parametrize("traits", [2, 3])
def test_parallel_analysis_finds_the_traits_whole_or_streamed(traits, tmp_path):
    X = questionnaire(300, traits, seed=traits)
    streamed = PCA("parallel", standardize=True).partial_fit(X[:99]).partial_fit(X[99:])
    streamed.save(tmp_path / "m.json")
    assert (
        PCA("parallel", standardize=True).fit(X).n_components_ == streamed.n_components_ == traits
    )
    assert PCA.load(tmp_path / "m.json").n_components == "parallel"


def test_parallel_analysis_of_noise_wide_data_and_too_many_columns():
    assert PCA("parallel").fit([[*row, 7] for row in cloud(80, 6, factors=0)]).n_components_ == 1
    assert PCA("parallel", standardize=True).fit(cloud(12, 40, factors=2)).n_components_ == 2
    with pytest.raises(ValueError, match="at most 300"):
        PCA("parallel").fit([[0.0] * 301] * 301)


@pytest.mark.parametrize(("second", "k"), [(1.11, 1), (1.19, 2)])
def test_parallel_analysis_sets_the_bar_at_the_95th_percentile(second, k):
    # The second variance of 100 x 4 standardized noise has median 1.05, and 95th percentile 1.14.
    a, b, c, d = map(Vector, orthonormal(4, 100, seed=0, centered=True))
    r = second - 1  # two columns with the correlation r have the variances 1 + r and 1 - r
    X = Matrix([a, a + b / 3, c, r * c + (1 - r * r) ** 0.5 * d]).T
    assert PCA("parallel", standardize=True).fit(X).n_components_ == k


def test_a_chance_factor_has_the_products_that_rows_of_noise_would():
    rng, n = Random(0), 6
    products = [(F.T @ F).tolist() for F in (chance_factor(n, 3, rng) for _ in range(3000))]
    assert close([sum(G[j][j] for G in products) / 3000 for j in range(3)], [n - 1] * 3, 0.04)
    assert close(sum(G[1][2] ** 2 for G in products) / 3000, n - 1, 0.1)
