import pickle
import pickletools
from array import array

import pytest

from helpers import FIVE, close, cloud, digits, hard_cases, planted
from oracle import true_variances
from purepca import PCA, Matrix, mean
from purepca.model import other_routes, streaming
from purepca.solvers import limits


def test_the_model_stays_small_and_pickles_midway():
    X, model = cloud(3000, 4), PCA(2)
    for start in range(0, len(X), 100):
        model = pickle.loads(pickle.dumps(model.partial_fit(X[start : start + 100])))
    whole = PCA(2).fit(X)
    assert len(pickle.dumps(model)) < 2500 and len(pickle.dumps(whole)) < 2500
    assert len(pickle.dumps(PCA(standardize=True).fit([[*row, 7] for row in X]))) < 2500
    assert close(model.components_, whole.components_)


def test_nothing_is_solved_until_a_result_is_read():
    model = PCA(2).partial_fit(FIVE[:1])
    assert (model.n_samples_, model.n_features_in_) == (1, 2)
    with pytest.raises(ValueError, match="at least 2 samples"):
        model.transform(FIVE)
    assert close(model.partial_fit(FIVE[1:]).explained_variance_, [2.5, 0.5])
    assert close(model.partial_fit(FIVE).explained_variance_, [20 / 9, 4 / 9])
    assert model.fit(FIVE).n_samples_ == 5


@pytest.mark.parametrize("chunk", [[[1, 2, 3]], [[1, None]], []])
def test_a_bad_chunk_changes_nothing(chunk):
    model = PCA().partial_fit(FIVE)
    with pytest.raises((ValueError, TypeError)):
        model.partial_fit(chunk)
    assert close(model.explained_variance_, [2.5, 0.5])


def test_a_lanczos_fit_takes_no_more_rows_and_says_what_does():
    X = cloud(60, 30)
    model = PCA(2, svd_solver="arpack").fit(X[:20])
    for attempt in (lambda: model.partial_fit(X[20:])), (lambda: PCA().merge(model)):
        with pytest.raises(ValueError, match="use partial_fit"):
            attempt()
    streamed = PCA(2, svd_solver="arpack").partial_fit(X[:20])
    assert streamed.solver_ == "lanczos" and model.n_samples_ == 20
    assert close(streamed.partial_fit(X[20:]).components_, PCA(2).fit(X).components_)


def floats_in(pickled):
    return [value for code, value, _ in pickletools.genops(pickled) if code.name == "BINFLOAT"]


@pytest.mark.parametrize("shape", [(30, 4), (5, 9), (40, 20)])
@pytest.mark.parametrize("how", ["auto", "arpack", "one chunk", "row by row"])
def test_a_pickle_holds_nothing_that_other_rows_with_the_same_covariance_would_not_give(shape, how):
    def pickled(X):
        model = PCA(2, svd_solver="arpack" if how == "arpack" else "auto")
        for chunk in {"one chunk": [X], "row by row": [[row] for row in X]}.get(how, []):
            model.partial_fit(chunk)
        return pickle.dumps(model if hasattr(model, "n_samples_") else model.fit(X))

    X = Matrix(cloud(*shape))
    mirrored = 2 * mean(X) - X[::-1]
    ours, theirs = (
        sorted(filter(None, (round(abs(x), 7) for x in floats_in(pickled(rows)))))
        for rows in (X, mirrored)
    )
    assert close(ours, theirs, 1e-6)
    centered = {round(abs(z), 11) for row in X - mean(X) for z in row}
    assert not centered & {round(abs(x), 11) for x in floats_in(pickled(X))}


def test_chunks_and_parts_are_matched_by_name():
    X = cloud(12, 2)
    ab, ba = [{"a": a, "b": b} for a, b in X], [{"b": b, "a": a} for a, b in X]
    model = PCA().partial_fit(ab[:4]).partial_fit(ba[4:8]).merge(PCA().fit(ba[8:]))
    assert close(model.transform(X), PCA().fit_transform(X))
    with pytest.raises(ValueError, match="same columns, got 'b'"):
        model.merge(PCA().fit({"a": [1, 2], "c": [3, 5]}))


def test_the_dask_example():
    pytest.importorskip("dask.bag")
    from examples.dask_fit import fit_in_parallel, load_part

    wanted = PCA().fit([row for part in range(6) for row in load_part(part)])
    got = fit_in_parallel(6, scheduler="processes", num_workers=2)
    assert got.n_samples_ == 6000 and close(got.explained_variance_, wanted.explained_variance_)


def test_a_wide_stream_is_compressed_with_no_square_matrix(monkeypatch):
    monkeypatch.delattr(streaming, "gram_matrix")
    monkeypatch.setattr(limits, "MAX_SECONDS", 0.5)  # for 5 x 5 x 6000 steps, not 5 x 6000 x 6000
    X = cloud(5, 6000)
    model = pickle.loads(pickle.dumps(PCA().partial_fit(X)))
    assert close(model.explained_variance_, PCA().fit(X).explained_variance_)


def test_a_stream_that_lanczos_hands_over_is_not_centered_again(monkeypatch):
    monkeypatch.setattr(other_routes, "leading", lambda *arguments: [])
    X = cloud(200, 5, factors=0)
    model = PCA(2, svd_solver="arpack").partial_fit(X[:99]).partial_fit(X[99:])
    assert close(model.explained_variance_, PCA(2).fit(X).explained_variance_)


def test_columns_in_falling_units_gain_no_rank_when_a_stream_is_standardized():
    X = Matrix(cloud(10, 40, factors=0))
    X = (X + 0.7 * X[:, [*range(1, 40), 0]]) * [0.35**j for j in range(40)]
    model = PCA(standardize=True)
    for chunk in X[:5], X[2:9], X[6:]:
        model = pickle.loads(pickle.dumps(model.partial_fit(chunk)))
    assert sum(map(bool, model.explained_variance_)) == 9


def test_a_merge_keeps_the_coarser_precision_of_its_two_sides():
    fine = [[a, b, a + b] for a, b in cloud(40, 2)]
    coarse = [array("f", row) for row in fine]
    for ours, theirs in (fine, coarse), (coarse, fine):
        assert PCA().fit(ours).merge(PCA().partial_fit(theirs)).explained_variance_[2] == 0


def test_a_large_sound_chunk_needs_no_qr(monkeypatch):
    X = cloud(400, 6)
    monkeypatch.delattr(streaming, "qr")
    assert digits(PCA().partial_fit(X).explained_variance_, true_variances(X)) > 12.5


@pytest.mark.parametrize("least", [1e-3, 1e-4, 1e-5, 1e-6])
def test_a_chunk_goes_to_qr_before_its_loss_costs_the_12th_digit(least):
    X, _ = planted(400, 6, [1, 1, 1, 1, 1, least])
    assert digits(PCA().partial_fit(X).explained_variance_, true_variances(X)) > 12


@pytest.mark.parametrize("name", hard_cases())
@pytest.mark.sweep(sample=2)
def test_large_chunks_keep_the_digits_of_hard_data(name):
    X, wanted = hard_cases()[name]
    X, count = X * 4, min(len(X) - 1, len(X[0]))
    got = PCA().partial_fit(X).partial_fit(X).explained_variance_[:count]
    assert digits(got, true_variances(X * 2, count)) > min(wanted, 12.5)
