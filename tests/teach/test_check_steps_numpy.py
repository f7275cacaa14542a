"""The lab, done in NumPy."""

import pytest

from purepca import check_steps

np = pytest.importorskip("numpy")
pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")  # a learner's 0 / 0


def power(C, start=None, rounds=100):
    v = np.random.default_rng(0).normal(size=len(C)) if start is None else start
    for _ in range(rounds):
        w = C @ v
        v = w / np.linalg.norm(w)
    return np.linalg.norm(w), v


def one_by_one(C, k):
    values, vectors = [], []
    for _ in range(k):
        value, v = power(C)
        values.append(value)
        vectors.append(v.reshape(-1, 1))
        C = C - value * np.outer(v, v)
    return values, vectors


def by_eig(C, k, pick=lambda V, order: V[:, order].T):
    values, V = np.linalg.eig(C)
    order = np.argsort(values)[::-1][:k]
    return values[order], pick(V, order)


def first_of(solver):
    return lambda C: [part.T[0] for part in solver(C)]


def deflates_in_place(C, variance, v):
    C -= variance * np.outer(v, v)
    return C


RIGHT = {
    "mean": lambda X: X.mean(axis=0, keepdims=True),
    "center": lambda X: X - X.mean(axis=0),
    "covariance": lambda Z: np.cov(Z, rowvar=False, ddof=0),
    "first_component": power,
    "deflate": lambda C, variance, v: C - variance * np.outer(v, v),
    "eigenpairs": one_by_one,
    "project": lambda Z, P: Z @ P.T,
    "reconstruct": lambda Y, P, mean: Y @ P + mean,
}


@pytest.mark.parametrize("eigenpairs", [one_by_one, by_eig])
def test_right_steps_work_together_though_they_return_lists_columns_or_complex_numbers(eigenpairs):
    review = check_steps(**RIGHT | {"eigenpairs": eigenpairs}, convert=np.array)
    assert review.correct
    shown = review.demonstration()
    assert shown.correct and "2 and 2/5" in shown.text() and "4/5" not in shown.text()


def test_single_precision_is_right():
    assert check_steps(**RIGHT, convert=lambda A: np.array(A, np.float32)).correct


@pytest.mark.parametrize(
    ("step", "function", "slip", "words"),
    [
        ("mean", lambda X: X.mean(), None, "X.mean(axis=0)"),
        ("mean", lambda X: X.mean(axis=1), "transposed", "X.mean(axis=0)"),
        ("center", lambda X: X - X.mean(), "not-centered", "X.mean(axis=0)"),
        ("covariance", np.cov, "transposed", "rowvar=False"),
        ("covariance", lambda Z: Z.T * Z / (len(Z) - 1), "raises", "Z.T @ Z"),
        ("first_component", lambda C: power(C, np.zeros(len(C))), None, "not from zeros"),
        ("first_component", first_of(np.linalg.eigh), "wrong-component", "argmax"),
        ("first_component", first_of(np.linalg.eig), "wrong-component", "argmax"),
        ("first_component", lambda C: [A[-1] for A in np.linalg.eigh(C)], "rows-for-columns", "V["),
        ("deflate", lambda C, x, v: C - x * v @ v.T, None, "np.outer(v, v)"),
        ("deflate", lambda C, x, v: C - x * v * v.T, None, "np.outer(v, v)"),
        ("deflate", deflates_in_place, "changes-input", "A -= B"),
        ("eigenpairs", lambda C, k: by_eig(C, k, lambda V, i: V[i]), "rows-for-columns", "V[:, o"),
        ("eigenpairs", lambda C, k: by_eig(C, k, lambda V, i: V[:, i]), "rows-for-columns", "rows"),
        ("project", lambda Z, P: Z @ P, "rows-for-columns", "Z @ P.T"),
        ("reconstruct", lambda Y, P, mean: Y @ P.T + mean, "rows-for-columns", "Y @ P, and not"),
        ("reconstruct", lambda Y, P, mean: Y @ P, "no-mean", "Y @ P + mean"),
    ],
)
def test_a_likely_mistake_gets_its_own_slip_and_the_words_that_mend_it(step, function, slip, words):
    review = check_steps(**{step: function}, convert=np.array)
    assert (review.step, review.slips) == (step, (slip,) if slip else ())
    assert words in " ".join(review.text().split())


def test_numpy_code_that_is_given_lists_is_told_to_convert():
    assert "convert=numpy.array" in check_steps(**RIGHT).text()
    given_arrays = check_steps(mean=lambda X: X.mean(axis="0"), convert=np.array)
    assert given_arrays.slips == ("raises",) and "plain lists" not in given_arrays.text()
