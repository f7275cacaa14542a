"""`check_code`, on code that needs no numeric library."""

import math
import sys
from functools import partial
from itertools import combinations

import pytest

from examples import whiteboard
from purepca import (
    PCA,
    Matrix,
    center,
    check_code,
    covariance,
    jacobi,
    mean,
    pca,
    standardize,
    variance,
)
from purepca.teach.marking.review import MENDS, SLIPS, tables
from purepca.teach.marking.slips import ADVICE


def learner(X, k, *slips, returns="scores", scaling=None, whiten=None, ddof=1):
    """A PCA with these slips. `scaling` and `whiten` give the ddof of that step, if any."""
    X = Matrix(X)
    k -= "wrong-count" in slips
    scale = [1] * len(X[0]) if scaling is None else [v**0.5 for v in variance(X, scaling)]
    Z = center(X) / scale
    values, P = jacobi(covariance(Z, ddof))
    if "wrong-component" in slips:
        values, P = values[::-1], P[::-1]
    P = (P.T if "rows-for-columns" in slips else P)[:k] * -1
    if "not-normalized" in slips:
        P = Matrix(v / v[0] for v in P)
    Y = (X / scale if "not-centered" in slips else Z) @ P.T
    results = {
        "scores": Y if whiten is None else Y / [v**0.5 for v in variance(Y, whiten)],
        "components": P,
        "variances": values[:k],
        "mean": mean(X),
        "reconstruction": Y @ P * scale + (0 if "no-mean" in slips else mean(X)),
    }
    return results.get(returns, results)


def making(*slips, **choices):
    return lambda X, k: learner(X, k, *slips, **choices)


def text(code):
    return " ".join(check_code(code).text().split())


@pytest.mark.parametrize("code", [pca, PCA, whiteboard.pca, making(returns="all")])
def test_right_code_is_right(code):
    review = check_code(code)
    assert review.correct and review.slips == () and review.text().startswith("Right on every")


@pytest.mark.parametrize("kind", ["scores", "components", "variances", "mean", "reconstruction"])
@pytest.mark.parametrize(
    "form",
    [
        lambda A: A.tolist(),
        lambda A: zip(*A),
        lambda A: tuple(map(list, A)),
        lambda A: {"it": A, "note": "hello"},
        lambda A: [A.T, 0.95, None],
        lambda A: [[complex(x) for x in row] for row in A],
        lambda A: [[float(f"{x:.6g}") for x in row] for row in A],
    ],
)
@pytest.mark.sweep(sample=7)
def test_each_result_is_taken_in_each_form(kind, form):
    def code(X, k):
        A = learner(X, k, returns=kind)
        return form(A if isinstance(A, Matrix) else Matrix([A]))

    assert check_code(code).correct and f"right {kind}" in text(code)


def test_a_pair_of_rows_may_be_two_results():
    def code(X, k):
        model = PCA(k).fit(X)
        return model.explained_variance_, model.explained_variance_ratio_

    assert check_code(code).correct and "result[1] right shares" in text(code)


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ({}, "in their own units. Some signs are opposite"),
        ({"ddof": 0}, "variances, dividing by n mean"),
        ({"ddof": 1}, "variances, dividing by n − 1 mean"),
        ({"scaling": 0}, "are standardized, dividing by n."),
        ({"scaling": 1}, "are standardized, dividing by n − 1."),
        ({"whiten": 0}, "whitened scores"),
        ({"whiten": 1, "scaling": 0}, "whitened scores"),
    ],
)
@pytest.mark.sweep(sample=2)
def test_choices_are_accepted_and_named(choices, words):
    code = making(returns="all", **choices)
    assert check_code(code).correct and words in text(code)


def test_our_own_signs_get_no_remark():
    assert "sign" not in text(pca)


ARITHMETIC = "not-centered", "not-normalized", "wrong-count", "no-mean"
ONE_OR_TWO = [
    *([slip] for slip in (*ARITHMETIC, "wrong-component", "rows-for-columns")),
    *combinations(ARITHMETIC, 2),
    *((a, b) for a in ARITHMETIC for b in ("wrong-component", "rows-for-columns")),
]


@pytest.mark.parametrize("slips", ONE_OR_TWO, ids=" and ".join)
@pytest.mark.parametrize("scaling", [None, 0])
@pytest.mark.sweep(sample=5)
def test_one_slip_or_two_are_named_and_no_other(slips, scaling):
    code = making(*slips, returns="all", scaling=scaling)
    review, said = check_code(code), text(code)
    assert not review.correct and set(review.slips) == set(slips)
    assert all(SLIPS[slip] in said and MENDS[slip] in said for slip in slips)


@pytest.mark.parametrize("slip", [*ARITHMETIC, "wrong-component", "rows-for-columns"])
def test_a_reconstruction_alone_shows_each_slip(slip):
    assert check_code(making(slip, returns="reconstruction")).slips == (slip,)


def test_a_reconstruction_of_raw_data_with_no_mean_has_both_slips():
    code = making("not-centered", "no-mean", returns="reconstruction")
    assert check_code(code).slips == ("not-centered", "no-mean")


def test_a_reconstruction_must_undo_signs_and_whitening():
    def mirrored(X, k):
        return 2 * mean(X) - learner(X, k, returns="reconstruction")

    def still_white(X, k):
        model = PCA(k, whiten=True).fit(X)
        return model.transform(X) @ model.components_ + model.mean_

    assert not check_code(mirrored).correct and not check_code(still_white).correct


def axes(X, k):
    return PCA(k).fit(X).components_


def there_and_back(X, P, about=None):
    return (Matrix(X) - (about or mean(X))) @ P.T @ P + mean(X)


def in_standard_units(X, k):
    P = axes(standardize(X), k)
    return standardize(X) @ P.T @ P


@pytest.mark.parametrize(
    ("code", "slip"),
    [
        (lambda X, k: there_and_back(X, axes(X, k), about=X[0]), "not-centered"),
        (lambda X, k: there_and_back(X, axes(X, k)[:, ::-1]), "rows-for-columns"),
        (lambda X, k: (learner(X, k, scaling=1), in_standard_units(X, k)), "no-mean"),
        (lambda X, k: Matrix(X) @ axes(standardize(X), k).T, "not-centered"),
        (lambda X, k: (pca(X, k), axes(X, len(X[0]))[::-1].T), "wrong-component"),
    ],
)
def test_less_direct_slips_are_named(code, slip):
    assert check_code(code).slips == (slip,)


def test_a_reconstruction_in_standard_units_is_told_by_its_vectors():
    assert check_code(lambda X, k: in_standard_units(X, 1)).slips == ("wrong-count", "no-mean")


def test_scores_must_be_linear_in_the_data():
    def code(X, k):  # what is added is perpendicular to all that W and b can give
        Y = pca(X, k)
        normal = jacobi(center(X) @ center(X).T + 1)[1][-1]
        return Y + Matrix([normal] * k).T if len(X) > len(X[0]) + 1 else Y

    assert not check_code(code).correct


def test_small_shares_may_be_rounded_to_four_decimals():
    def code(X, k):
        return pca(X, k), [round(x, 4) for x in PCA().fit(X).explained_variance_ratio_]

    assert check_code(code).correct


def test_the_advice_is_that_of_check():
    assert ADVICE["not-centered"] in text(making("not-centered"))


def test_a_pca_that_never_centers_has_one_slip():
    def code(X, k):
        values, P = jacobi(Matrix(X).T @ X)
        return Matrix(X) @ P[:k].T, P[:k], [value / len(X) for value in values]

    assert check_code(code).slips == ("not-centered",)


@pytest.mark.parametrize("result", [lambda T, k: pca(T, k), lambda T, k: PCA(k).fit(T).components_])
@pytest.mark.parametrize("first", [Matrix, center])
def test_samples_taken_for_variables_are_named(result, first):
    assert check_code(lambda X, k: result(first(X).T, k)).slips == ("transposed",)


def test_all_the_axes_may_come_beside_k_scores_but_not_alone():
    assert check_code(lambda X, k: (pca(X, k), jacobi(covariance(X))[1].T)).correct
    assert check_code(lambda X, k: jacobi(covariance(X))).slips == ("wrong-count",)
    assert check_code(lambda X, k: (pca(X, len(X[0])), PCA(k).fit(X).components_)).slips


def test_the_smallest_table_that_shows_a_slip_comes_with_both_results():
    said, (X, k) = text(making("not-centered")), next(tables())
    assert "11 31 23" in said and f"{pca(X, k)[0, 0]:.5g}" in said
    assert f"{abs(learner(X, k, 'not-centered')[0, 0]):.5g}" in said
    said = text(lambda X, k: pca(X, 2))
    assert "With k = 3" in said and "28 17 44 21 40" in said and "11 31 23" not in said


def test_what_should_have_come_follows_the_learners_choices():
    X, k = next(tables())
    said = text(making("not-centered", scaling=0)), text(making("not-centered", whiten=1))
    assert f"{abs(PCA(k, standardize=True, ddof=0).fit_transform(X)[0, 0]):.5g}" in said[0]
    assert f"{abs(PCA(k, whiten=True).fit_transform(X)[0, 0]):.5g}" in said[1]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda x: x + 0.003 * math.sin(1000 * x),
        abs,
        lambda x: 0.0,
        lambda x: math.nan,
        lambda x: math.inf,
        lambda x: x * 1e300,
        lambda x: complex(x, 1),
    ],
)
@pytest.mark.parametrize("kind", ["scores", "components"])
def test_a_fault_that_no_slip_explains_is_wrong_with_no_slip(spoil, kind):
    review = check_code(lambda X, k: [map(spoil, v) for v in learner(X, k, returns=kind)])
    assert not review.correct and review.slips == () and "No usual slip" in review.text()
    assert review.html() and review.latex() and review.markdown()


def test_one_wrong_result_among_right_ones_is_wrong():
    for wrong in variance, lambda X: mean(X) * 2, lambda X: jacobi(covariance(X) * 3)[0]:
        assert not check_code(lambda X, k, wrong=wrong: (pca(X, k), wrong(X))).correct
    standardized = partial(learner, returns="variances", scaling=1)
    assert not check_code(lambda X, k: (pca(X, k), standardized(X, k))).correct


def test_singular_values_are_right_unless_they_are_called_variances():
    assert check_code(lambda X, k: {"S": PCA(k).fit(X).singular_values_}).correct
    review = check_code(lambda X, k: {"variances": PCA(k).fit(X).singular_values_})
    assert not review.correct and "39.063" in review.text()


def test_variances_with_no_divisor_are_explained():
    def code(X, k):
        return pca(X, k), jacobi(center(X).T @ center(X))[0]

    assert not check_code(code).correct and "S ** 2 / (n - 1)" in text(code)


def test_scores_and_components_must_agree_in_sign():
    def code(X, k):
        return -pca(X, k), PCA(k).fit(X).components_

    assert not check_code(code).correct and "flip both" in text(code)


@pytest.mark.parametrize(
    "code",
    [
        lambda X, k: None,
        lambda X, k: (),
        lambda X, k: {},
        lambda X, k: [[], []],
        lambda X, k: 0.95,
        lambda X, k: X,
        lambda X, k: (center(X), covariance(X), list(range(k))),
        lambda X, k: PCA(k).fit(X),
        lambda X, k: [[str(y) for y in row] for row in pca(X, k)],
        lambda X, k: {"ragged": [row[: i + 1] for i, row in enumerate(X)]},
        lambda X, k: standardize(X, ddof=0).T,
        lambda X, k: pca(X, k) if k == 2 else None,
    ],
)
def test_code_is_not_right_if_nothing_was_checked(code):
    review = check_code(code)
    assert not review.correct and not review.slips and "could not be" in review.text()


def test_what_cannot_be_placed_is_pointed_out():
    def code(X, k):
        return {"Y": pca(X, k), "errors": PCA(k).fit(X).squared_error(X)}

    assert check_code(code).correct and "errors not checked" in text(code)


class InColumns:
    def __init__(self, k):
        self.model = PCA(k)

    def fit(self, X):
        self.model.fit(X)

    def transform(self, X):
        return self.model.transform(X).T


class Refits(InColumns):
    def transform(self, X):
        return self.model.fit_transform(X)


class IgnoresNewRows(InColumns):
    def fit(self, X):
        self.scores = self.model.fit_transform(X)

    def transform(self, X):
        return self.scores


class LosesNewRows(IgnoresNewRows):
    def transform(self, X):
        return self.scores if len(X) == len(self.scores) else None


class CentersInPlace(InColumns):
    def fit(self, X):
        super().fit(X)
        X[:] = center(X).tolist()


@pytest.mark.parametrize(
    ("code", "correct", "slips"),
    [
        (InColumns, True, ()),
        (Refits, False, ("own-mean",)),
        (IgnoresNewRows, False, ()),
        (LosesNewRows, False, ()),
        (CentersInPlace, False, ("changes-input",)),
    ],
)
def test_a_class_is_tried_on_new_rows(code, correct, slips):
    review = check_code(code)
    assert (review.correct, review.slips) == (correct, slips)


def helper(X):
    return center(X[0])  # purepca refuses this


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (lambda X, k: helper(X), "Your line: return center(X[0])"),
        (lambda X, k: (1 / 0 for _ in X), "ZeroDivisionError: division by zero It came from"),
        (lambda X, k: X.mean(axis=0), "convert=numpy.array"),
        (lambda X: X, "f(X, k)"),
        (lambda X, k: sys.exit(3), "SystemExit: 3"),
        (eval("lambda X, k: X[99]"), "line 1 of <string>"),
    ],
)
def test_an_exception_is_told_with_the_learners_own_line(code, words):
    assert check_code(code).slips == ("raises",) and words in text(code)


def test_the_learners_words_stay_text():
    def code(X, k):
        raise ValueError("<script>$x$ \\input{y}")

    review = check_code(code)
    assert "<script>" not in review.html() + review.markdown() and "\\input" not in review.latex()


def test_what_is_not_code_is_refused():
    with pytest.raises(TypeError, match="a function or a class, got 'pca"):
        check_code("pca.py")
    with pytest.raises(TypeError, match="got 'array'"):
        check_code(pca, convert="array")


def test_the_tables_hide_no_bug():
    for X, k in tables():
        n, p = X.shape
        assert n > p > k > 1 and min(map(abs, mean(X))) > max(variance(X)) ** 0.5
        for model in PCA().fit(X), PCA(standardize=True).fit(X):
            lines = [sorted(map(abs, v)) for v in (*model.components_, *model.components_.T)]
            assert min(math.dist(u, v) for u, v in combinations(lines, 2)) > 0.01


def test_a_scale_of_ones_is_no_result_and_true_deviations_may_come_beside_any_scores():
    def ones(X):
        return [1.0] * len(X[0])

    assert not check_code(lambda X, k: ones(X)).correct
    assert check_code(lambda X, k: (pca(X, k), ones(X))).correct
    for ddof in 0, 1:
        review = check_code(lambda X, k, d=ddof: (pca(X, k), [v**0.5 for v in variance(X, d)]))
        assert review.correct and "right standard deviations" in review.text()


def test_too_many_sums_of_squares_are_also_a_wrong_count():
    def one_too_many(X, k):
        return pca(X, k), list(jacobi(covariance(X))[0] * (len(X) - 1))[: k + 1]

    assert check_code(one_too_many).slips == ("wrong-count",)
