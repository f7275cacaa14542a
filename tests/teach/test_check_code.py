"""`check_code`, on code that needs no numeric library."""

import math
import re
import sys
from functools import partial
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from examples import whiteboard
from helpers import diagonal, fenced
from purepca import (
    PCA,
    Matrix,
    center,
    check_code,
    covariance,
    jacobi,
    mean,
    normalize,
    pca,
    standardize,
    variance,
)
from purepca.teach.lab.check_code import tables
from purepca.teach.lab.results import NEARLY_RIGHT
from purepca.teach.lab.slips import SLIPS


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

    assert check_code(code).correct == (kind not in ("variances", "mean"))
    assert f"right {kind}" in text(code)


def test_a_pair_of_rows_may_be_two_results():
    def code(X, k):
        model = PCA(k).fit(X)
        return model.explained_variance_, model.explained_variance_ratio_

    assert "result[1] right shares" in text(code)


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
    assert all(SLIPS[slip].did in said and SLIPS[slip].mend in said for slip in slips)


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


def test_a_pca_that_never_centers_has_one_slip():
    def code(X, k):
        values, P = jacobi(Matrix(X).T @ X)
        return Matrix(X) @ P[:k].T, P[:k], [value / len(X) for value in values]

    assert check_code(code).slips == ("not-centered",)


@pytest.mark.parametrize("result", [lambda T, k: pca(T, k), lambda T, k: PCA(k).fit(T).components_])
@pytest.mark.parametrize("first", [Matrix, center])
def test_samples_taken_for_variables_are_named(result, first):
    assert check_code(lambda X, k: result(first(X).T, k)).slips == ("transposed",)


def test_a_decomposition_may_be_whole_but_scores_may_not():
    assert check_code(lambda X, k: (pca(X, k), jacobi(covariance(X))[1].T)).correct
    assert check_code(lambda X, k: jacobi(covariance(X))).correct
    assert check_code(lambda X, k: (pca(X, len(X[0])), axes(X, k))).slips == ("wrong-count",)
    unsorted = check_code(lambda X, k: [part[::-1] for part in jacobi(covariance(X))])
    assert unsorted.slips == ("wrong-component",)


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
        lambda x: x + 3 * math.sin(1000 * x),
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


def svd(X, k):
    model = PCA(k).fit(X)
    return model.transform(X) / model.singular_values_, model.singular_values_, model.components_


@pytest.mark.parametrize("power", [1, 2])
def test_singular_values_and_their_squares_are_right_unless_they_are_called_variances(power):
    def naming(name):
        return lambda X, k: {"P": axes(X, k), name: [s**power for s in svd(X, k)[1]]}

    assert check_code(naming("values")).correct
    review = check_code(naming("variances"))
    assert review.slips == ("not-variances",) and "39.063" in review.text()


def test_the_eigenvalues_of_the_sums_of_products_are_named_as_a_choice():
    def code(X, k):
        return pca(X, k), jacobi(center(X).T @ center(X))[0]

    assert check_code(code).correct and "The eigenvalues are those of ZᵀZ" in text(code)


def test_scores_and_components_must_agree_in_sign():
    def code(X, k):
        return -pca(X, k), PCA(k).fit(X).components_

    assert check_code(code).slips == ("opposite-signs",) and "flip both" in text(code)
    assert "components, at odds with the rest" in text(code)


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
        lambda X, k: (None, mean(X)),
        lambda X, k: ([], learner(X, k, returns="variances")),
        lambda X, k: svd(X, k)[:2],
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
        (lambda X, y, k: X, "f(X, k)"),
        (lambda X, k: sys.exit(3), "SystemExit: 3"),
        (eval("lambda X, k: X[99]"), "line 1 of the code that defines your function"),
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
    with pytest.raises(ValueError, match="got 'cols'"):
        check_code(pca, samples="cols")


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


def diagonal_s(X, k):
    U, S, Vt = svd(X, k)
    return U, diagonal(S), Vt


@pytest.mark.parametrize("code", [svd, diagonal_s, lambda X, k: svd(X, len(X[0]))])
def test_an_svd_is_right_in_its_three_parts(code):
    assert check_code(code).correct and "right left singular vectors" in text(code)


def test_u_is_blamed_only_for_what_is_wrong_with_u():
    def changed(change):
        return lambda X, k: change(*svd(X, k))

    assert check_code(changed(lambda U, S, Vt: (U, Vt))).slips == ("not-normalized",)
    assert check_code(changed(lambda U, S, Vt: (-U, S, Vt))).slips == ("opposite-signs",)
    wrong_s = changed(lambda U, S, Vt: (U, 3 * S, Vt))
    assert not check_code(wrong_s).correct and "right left singular vectors" in text(wrong_s)


class TakesNoK:
    def fit(self, X):
        self.components = axes(X, 2).T


@pytest.mark.parametrize(
    "code",
    [
        lambda X: pca(X, 1),
        lambda X: pca(X, 2),
        lambda X: pca(X, len(X[0])),
        lambda X: jacobi(covariance(X)),
        lambda X: learner(X, 2, returns="all"),
        lambda X, whiten=False, rounds=100: pca(X, 2) * (rounds / 100 + whiten),
        TakesNoK,
    ],
)
def test_code_that_takes_no_k_may_keep_any_number(code):
    assert check_code(code).correct and "It was given no k" in text(code)


@pytest.mark.parametrize("slip", ["not-centered", "wrong-component", "rows-for-columns"])
def test_code_that_takes_no_k_has_its_slips_named(slip):
    assert check_code(lambda X: learner(X, 2, slip)).slips == (slip,)
    assert not check_code(lambda X: (axes(X, 2), Matrix(X)[:, :2])).correct


@pytest.mark.parametrize(
    "code",
    [
        lambda X, how_many: pca(X, how_many),
        lambda X, *, k: pca(X, k),
        lambda X, y=None, whiten=False, n_components=1: pca(X, n_components),
        lambda *arguments: pca(*arguments),
        partial(pca, ddof=0),
    ],
)
def test_k_finds_its_parameter(code):
    assert check_code(code).correct and "no k" not in text(code)


def by_columns(X, k, *slips):
    return learner(Matrix(X).T, k, *slips).T


class FitsColumns(InColumns):
    def fit(self, X):
        super().fit(Matrix(X).T)

    def transform(self, X):
        return super().transform(Matrix(X).T)


@pytest.mark.parametrize("code", [lambda X, k: by_columns(X, k), FitsColumns])
def test_samples_may_be_columns_and_such_code_is_never_said_to_have_a_bug(code):
    assert check_code(code, samples="columns").correct
    assert not check_code(code).correct and "bug" not in text(code)
    assert 'pass samples="columns"' in text(code)


def test_with_samples_in_columns_a_slip_is_shown_on_the_table_as_it_was_given():
    review = check_code(lambda X, k: by_columns(X, k, "not-centered"), samples="columns")
    assert review.slips == ("not-centered",) and "11 14 6 9" in " ".join(review.text().split())


def a_class(**members):
    def __init__(self, k):
        self.k = k

    return type("Mine", (), {"__init__": __init__, **members})


def keeping(name, *slips):
    def fit(self, X):
        self.mean, self.P = mean(X), learner(X, self.k, *slips, returns="components")
        setattr(self, name, self.P)

    return fit


def transform(self, X):
    return (Matrix(X) - self.mean) @ self.P.T


def shortcut(change):
    def fit_transform(self, X):
        self.fit(X)
        return change(self.transform(X))

    return a_class(fit=keeping("W"), transform=transform, fit_transform=fit_transform)


def forgetful(*slips):
    return lambda self, X: learner(X, self.k, *slips)


@pytest.mark.parametrize(
    ("code", "correct", "slips"),
    [
        (a_class(fit_transform=forgetful()), True, ()),
        (a_class(fit_transform=forgetful("not-centered")), False, ("not-centered",)),
        (a_class(fit=keeping("components_")), True, ()),
        (a_class(fit=keeping("components")), True, ()),
        (a_class(fit=keeping("components", "wrong-component")), False, ("wrong-component",)),
        (a_class(fit=keeping("components"), transform=lambda self, X: None), False, ()),
        (a_class(fit=keeping("W"), transform=transform, fit_transform=forgetful()), True, ()),
        (shortcut(lambda Y: Y), True, ()),
        (shortcut(lambda Y: Y + 5), False, ("not-centered",)),
        (shortcut(lambda Y: -Y), False, ("opposite-signs",)),
        (shortcut(standardize), False, ()),
        (shortcut(lambda Y: None), False, ()),
    ],
)
def test_a_class_is_right_if_all_that_it_offers_is(code, correct, slips):
    review = check_code(code)
    assert (review.correct, review.slips) == (correct, slips)


def test_empty_scores_are_wrong_whatever_is_beside_them():
    def beside(kind):
        return lambda X, k: ([[] for _ in X], learner(X, k, returns=kind))

    for kind in "variances", "components":
        assert check_code(beside(kind)).slips == ("wrong-count",)


def test_a_result_is_called_right_only_if_it_is_right_on_every_table():
    never_centers = a_class(fit=keeping("W"), transform=lambda self, X: Matrix(X) @ self.P.T)
    assert "transform(new) wrong new scores" in text(never_centers)
    said = text(lambda X, k: (learner(X, k, "not-centered"), axes(X, 2)))
    assert "result[1] wrong components" in said


def test_a_result_of_another_right_pca_is_not_called_wrong():
    said = text(lambda X, k: (pca(X, k), learner(X, k, returns="variances", scaling=1)))
    assert "at odds with the rest" in said and "wrong" not in said


def rounded(value, places):
    if isinstance(value, float):
        return round(value, places)
    return [rounded(each, places) for each in value]


def by_power_iteration(X, k, rounds):
    C, P = covariance(X), []
    for exact in axes(X, k):
        v = exact + 0.2
        for _ in range(rounds):
            [v] = normalize([C @ v])
        P.append(v)
        C = C - Matrix([(v @ C @ v) * x * v for x in v])
    return center(X) @ Matrix(P).T


@pytest.mark.parametrize(
    "code",
    [
        lambda X, k: rounded(pca(X, k), 1),
        lambda X, k: rounded(axes(X, k), 2),
        lambda X, k: rounded(learner(X, k, returns="reconstruction"), 1),
        lambda X, k: rounded(learner(X, k, scaling=0, whiten=0), 2),
        lambda X, k: (pca(X, k), rounded(learner(X, k, returns="variances"), 1)),
        lambda X, k: (pca(X, k), rounded(mean(X), 0)),
        lambda X, k: center(X) @ Matrix(rounded(axes(X, k), 2)).T,
        lambda X, k: (Matrix(X) - rounded(mean(X), 1)) @ axes(X, k).T,
        lambda X, k: there_and_back(X, Matrix(rounded(axes(X, k), 3))),
        lambda X, k: pca(X, k) * 1.01,
        lambda X: rounded(learner(X, 2, returns="reconstruction"), 1),
        lambda X, k: by_power_iteration(X, k, 4),
        a_class(fit=keeping("W"), transform=lambda self, X: rounded(transform(self, X), 2)),
    ],
)
def test_a_result_that_is_nearly_right_gets_no_slip_and_is_told_how_near_it_is(code):
    review, said = check_code(code), text(code)
    assert not review.correct and not review.slips and said.startswith("Your PCA is nearly right")
    assert re.search(r"only [\d.]+% away", said) and "Rounding" in said and "too few rounds" in said


@given(st.integers(0, 10**6), st.sampled_from([0.001, 0.003, 0.01]))
def test_no_small_error_in_the_components_is_taken_for_a_slip(seed, size):
    def code(X, k):
        gauss = Random(seed).gauss
        P = Matrix([[x + gauss(0, size) for x in v] for v in axes(X, k)])
        return P, center(X) @ P.T, there_and_back(X, P)

    review = check_code(code)
    assert not review.slips and review.text().startswith("Your PCA is nearly right")


def test_code_that_is_nearly_right_on_some_tables_is_not_said_to_have_a_bug():
    said = text(lambda X, k: rounded(pca(X, k), 1) if k == 2 else Matrix(X)[:, :k] - mean(X)[:k])
    assert said.startswith("Your PCA is nearly right on some tables") and "bug" not in said


def test_the_gap_that_is_told_is_the_true_one():
    assert "only 3% away" in text(lambda X, k: pca(X, k) * 1.03)
    assert check_code(lambda X, k: pca(X, k) * (1.01 + NEARLY_RIGHT)).slips == ("not-normalized",)


def swapped(k, X):
    return pca(X, k)


def with_labels(data, labels, num_components=0):
    return pca(data, num_components)


class HoldsTheData:
    def __init__(self, data, n_components):
        self.X, self.k = data, n_components

    def train(self):
        self.P = axes(self.X, self.k)

    def scores(self):
        return center(self.X) @ self.P.T


class KeepsW:
    def __init__(me, k):
        me.k = k

    def fit(me, X, y=None):
        me.W = axes(X, me.k)
        return me


class GetsKLater:
    def transform(self, X, n_components):
        return pca(X, n_components)


class FitsWithK:
    def fit(self, X, k):
        self.model = PCA(k).fit(X)

    def transform(self, X):
        return self.model.transform(X)


@pytest.mark.parametrize(
    "code",
    [swapped, with_labels, HoldsTheData, GetsKLater, FitsWithK, KeepsW, a_class(fit=forgetful())],
)
def test_the_wrapper_that_is_shown_works_as_it_stands(code):
    review = check_code(code)
    assert not review.correct and "could not be checked" in review.text()
    exec(fenced(review.markdown(), "python"), names := {code.__name__: code})
    assert check_code(names["wrapper"]).correct


def test_a_single_step_is_sent_to_check_steps_and_an_object_gets_a_wrapper():
    assert "check_steps(covariance=" in text(lambda Z: covariance(Z))
    assert "my_pca(X, k).scores" in text(lambda X, k: PCA(k).fit(X))
