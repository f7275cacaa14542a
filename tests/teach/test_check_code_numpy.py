"""`check_code` on NumPy code, in the styles that people write it."""

from itertools import product

import pytest

from purepca import check_code
from purepca.teach.lab.check_code import tables

np = pytest.importorskip("numpy")
pytestmark = pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")  # numpy.matrix


def with_matrices(data, top):
    data = np.asmatrix(data)
    middle = data.mean(0)
    values, vectors = np.linalg.eig(np.asmatrix(np.cov(data - middle, rowvar=False)))
    best = vectors[:, values.argsort()[: -top - 1 : -1]]
    low = (data - middle) * best
    return low, low * best.T + middle


def with_pairs(X, k):
    S = (X - X.mean(0)) / X.std(0)
    values, vectors = np.linalg.eig(np.cov(S.T))
    pairs = sorted(((abs(x), vectors[:, i]) for i, x in enumerate(values)), key=lambda e: -e[0])
    W = np.hstack([v.reshape(-1, 1) for _, v in pairs[:k]])
    return {"projected": S.dot(W), "W": W, "explained": [100 * x / sum(values) for x, _ in pairs]}


def components_to_four_places(X, k):
    values, vectors = np.linalg.eigh(np.corrcoef(X, rowvar=False))
    return np.round(vectors[:, np.argsort(-values)[:k]], 4)


def complex_and_single(X, k):
    Z = (X - X.mean(0)).astype(np.float32)
    values, vectors = np.linalg.eig((Z.T @ Z / len(Z)).astype(np.complex64).real)
    order = np.argsort(values)[::-1]
    return (vectors[:, order[:k]].T @ Z.T).astype(complex), values[order] + 0j, vectors[:, order]


def by_power_iteration(X, k):
    C, found = np.cov(X.T), []
    for _ in range(k):
        v = np.ones((len(C), 1))
        for _ in range(100):
            v = C @ v / np.linalg.norm(C @ v)
        C = C - (v.T @ C @ v) * v @ v.T
        found.append(v)
    return found


class BySVD:
    def __init__(self, n_components=2):
        self.k = n_components

    def fit(self, X):
        self.mean = X.mean(axis=0)
        _, S, Vt = np.linalg.svd(X - self.mean, full_matrices=False)
        self.P, self.spread = Vt[: self.k], np.sqrt(S[: self.k] ** 2 / len(X) + 1e-5)
        return self

    def transform(self, X):
        return (X - self.mean) @ self.P.T / self.spread

    def inverse_transform(self, Y):
        return Y * self.spread @ self.P + self.mean


class CentersInPlaceAndAnew(BySVD):
    def transform(self, X):
        X -= X.mean(axis=0)
        return X @ self.P.T / self.spread


class ForgetsTheMean(BySVD):
    def inverse_transform(self, Y):
        return Y * self.spread @ self.P


def sorts_the_rows(X, k):
    Z = X - X.mean(0)
    values, vectors = np.linalg.eig(Z.T @ Z)
    return Z @ vectors[np.argsort(values)[::-1]][:, :k]


def never_sorts(X, k):
    values, vectors = np.linalg.eig(np.cov(X, rowvar=False))
    return (X - X.mean(0)) @ vectors[:, :k], values[:k] / values.sum()


def sorts_the_values_alone(X, k):
    values, vectors = np.linalg.eigh(np.cov(X.T))
    return sorted(values, reverse=True), vectors[:, :k]


def columns_of_vt_and_one_mean(X, k):
    _, _, V = np.linalg.svd(np.cov(X.T))
    return (X - np.mean(X)) @ V[:, :k]


def covariance_of_the_samples(X, k):
    Z = X - X.mean(0)
    values, vectors = np.linalg.eigh(np.cov(Z))
    return vectors[:, ::-1][:, :k].T @ Z, values[::-1][:k]


def mean_along_the_rows(X, k):
    Z = X - X.mean(axis=1, keepdims=True)
    return Z @ np.linalg.eigh(np.cov(Z.T))[1][:, ::-1][:, :k]


def small_trick_unnormalized(X, k):
    Z = X - X.mean(0)
    return (Z.T @ np.linalg.eigh(Z @ Z.T)[1]).T[::-1][:k], X.mean(0)


def u_without_s(X, k):
    return np.linalg.svd(X - X.mean(0))[0][:, :k]


def always_two(X, k):
    return with_pairs(X, 2)["projected"]


def shares_of_what_is_kept(X, k):
    U, S, _ = np.linalg.svd(X - X.mean(0), full_matrices=False)
    return U[:, :k] * S[:k], S[:k] ** 2 / sum(S[:k] ** 2)


def shapes_clash(X, k):
    _, vectors = np.linalg.eigh(np.cov(X))
    return np.linalg.multi_dot([X, vectors[:, :k]])


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (with_matrices, "reconstruction"),
        (with_pairs, "are standardized, dividing by n."),
        (components_to_four_places, "are standardized"),
        (complex_and_single, "variances, dividing by n\n"),
        (by_power_iteration, "components"),
        (BySVD, "whitened scores"),
    ],
)
def test_right_code_is_right_and_its_choices_are_named(code, words):
    review = check_code(code, convert=np.array)
    assert review.correct and not review.slips and words in review.text()


@pytest.mark.parametrize(
    ("code", "slips"),
    [
        (CentersInPlaceAndAnew, {"changes-input", "own-mean"}),
        (ForgetsTheMean, {"no-mean"}),
        (sorts_the_rows, {"rows-for-columns"}),
        (never_sorts, {"wrong-component"}),
        (sorts_the_values_alone, {"wrong-component"}),
        (columns_of_vt_and_one_mean, {"rows-for-columns", "not-centered"}),
        (covariance_of_the_samples, {"transposed"}),
        (mean_along_the_rows, {"transposed"}),
        (small_trick_unnormalized, {"not-normalized"}),
        (u_without_s, {"not-normalized"}),
        (always_two, {"wrong-count"}),
        (shares_of_what_is_kept, set()),
        (shapes_clash, {"raises"}),
    ],
)
def test_wrong_code_gets_its_own_slips(code, slips):
    review = check_code(code, convert=np.array)
    assert not review.correct and set(review.slips) == slips


def test_an_error_inside_numpy_is_laid_to_the_learners_line():
    text = check_code(shapes_clash, convert=np.array).text()
    assert "Your line: return np.linalg.multi_dot([X, vectors[:, :k]])" in text


def test_data_frames_go_in_and_come_out():
    pandas = pytest.importorskip("pandas")

    def adds_a_column(frame, k):
        scores = pandas.DataFrame(with_matrices(frame.to_numpy(), k)[0])
        frame["PC1"] = scores[0]
        return scores, frame.iloc[:, :-1].mean()

    review = check_code(adds_a_column, convert=pandas.DataFrame)
    assert review.slips == ("changes-input",) and review.text().count("  right ") == 2


def test_scikit_learn_is_right():
    assert check_code(pytest.importorskip("sklearn.decomposition").PCA).correct


def test_eig_gives_every_tables_eigenvalues_out_of_order_from_either_end():
    for (X, k), form, step in product(tables(), (np.cov, np.corrcoef), (1, -1)):
        values = np.linalg.eig(form(X.to_numpy().T))[0]
        assert set(values[::step][:k]) != set(sorted(values)[-k:])


def test_scikit_learns_choice_of_output_changes_nothing():
    sklearn, _ = pytest.importorskip("sklearn"), pytest.importorskip("pandas")
    with sklearn.config_context(transform_output="pandas"):
        assert "2.392" in check_code(never_sorts, convert=np.array).text()


@pytest.mark.parametrize("full", [True, False])
def test_numpys_svd_is_right_as_it_comes_but_not_of_the_raw_data(full):
    def of(first):
        return lambda X: np.linalg.svd(first(X), full_matrices=full)

    review = check_code(of(lambda X: X - X.mean(0)), convert=np.array)
    assert review.correct and "right left singular vectors" in review.text()
    assert check_code(of(lambda X: X), convert=np.array).slips == ("not-centered",)
