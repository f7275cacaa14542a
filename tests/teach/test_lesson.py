import re
from fractions import Fraction as F
from html import unescape
from itertools import combinations
from math import isclose

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from helpers import FIVE, cases, close, cloud, iris
from purepca import PCA, explain, summary
from purepca.render.text import inline
from purepca.teach.lesson.notation import exact, rounded
from purepca.teach.lesson.surd import Surd, root
from strategies import tables

small = tables(most_rows=6, most_columns=4, cell=st.integers(-3, 3))


def dot(u, v):
    return sum(a * b for a, b in zip(u, v))


def is_exact(*values):
    return not any(isinstance(x, float) for x in values)


def test_the_worked_example_is_exact_at_every_step():
    lesson, r = explain(), 1 / root(F(2))
    assert lesson.data == FIVE and lesson.covariance == ((F(6, 5), F(4, 5)), (F(4, 5), F(6, 5)))
    assert lesson.polynomial == (1, F(-12, 5), F(4, 5))
    assert lesson.eigenvalues == (2, F(2, 5)) and lesson.other_eigenvalues == (F(5, 2), F(1, 2))
    assert lesson.eigenvectors == ((1, 1), (-1, 1)) and lesson.components == ((r, r), (-r, r))
    assert lesson.diagonalized == ((2, 0), (0, F(2, 5)))
    assert lesson.scores == ((-3 * r,), (-r,), (0,), (3 * r,), (r,)) and lesson.lost == F(2, 5)
    for piece in "6/5", "λ₂ = 2/5", "−3/√2", "(−1, 1)", "--ddof 0", "λ = (5/2, 1/2)", "45.00°":
        assert piece in lesson.text()


@pytest.mark.parametrize("ddof", [0, 1])
def test_the_line_on_the_other_divisor_multiplies_by_n_over_n_minus_1(ddof):
    # The correlation is 2/3, so the eigenvalues are 5/3 and 1/3.
    text = " ".join(explain(FIVE, standardize=True, ddof=ddof).text().split())
    assert "multiplies them by 5/4: λ = (25/12, 5/12)" in text


@given(small, st.booleans(), st.sampled_from([0, 1]))
def test_every_exact_value_satisfies_its_equation_exactly(X, standardize, ddof):
    d = explain(X, standardize=standardize, ddof=ddof)
    assert d.covariance == tuple(tuple(dot(u, v) / d.divisor for v in zip(*d.Z)) for u in zip(*d.Z))
    for i, (value, v, u) in enumerate(zip(d.eigenvalues, d.eigenvectors, d.components)):
        if is_exact(value):
            assert sum(c * value**power for power, c in enumerate(reversed(d.polynomial))) == 0
            assert any(v) and [dot(row, v) for row in d.covariance] == [value * x for x in v]
        if isinstance(value, F):
            assert is_exact(*u) and dot(u, u) == 1 and d.diagonalized[i][i] == value
        if isinstance(value, F) and i < d.k:
            scores = [y[i] for y in d.scores]
            assert is_exact(*scores) and dot(scores, scores) == value * d.divisor
    for u, v in combinations(d.eigenvectors, 2):
        assert not is_exact(*u, *v) or dot(u, v) == 0
    if is_exact(d.squared_error, d.lost):
        assert d.squared_error == d.lost * d.divisor


@given(small, st.booleans())
def test_the_lesson_agrees_with_the_estimator_and_with_jacobi(X, standardize):
    d, model = explain(X, standardize=standardize), PCA(standardize=standardize).fit(X)
    values = list(map(float, d.eigenvalues))
    assert close(model.explained_variance_, values[: model.n_components_])
    assert close(d.jacobi_values, values)
    apart = [sum(abs(v - other) < 1e-4 for other in values) == 1 for v in values]
    for i in range(model.n_components_):
        assert not apart[i] or close(d.components[i], model.components_[i], 1e-9)
    if all(apart[: d.k]):
        Y = model.set_params(n_components=d.k).fit_transform(X)
        assert close(d.scores, Y, 1e-9) and close(
            d.reconstruction, model.inverse_transform(Y), 1e-9
        )


@given(small, st.booleans(), st.sampled_from([1, F(1, 10), F(1000, 7), 10**100, F(1, 10**100)]))
def test_any_lesson_draws_and_its_text_fits_a_terminal(X, standardize, factor):
    d = explain([[x * factor for x in row] for row in X], standardize=standardize)
    assert max(map(len, d.text().splitlines())) < 80 and d.text("ascii").isascii()
    assert "<math" in d.html() and d.latex().isascii()


@given(st.lists(st.tuples(st.fractions(-9, 9, max_denominator=12), st.integers(1, 30)), max_size=2))
def test_a_printed_number_means_its_value(terms):
    x = sum((c * root(F(d)) for c, d in terms), F(0))
    source = re.sub(r"(\d)√", r"\1*√", inline(exact(x))).replace("−", "-")
    assert isclose(eval(re.sub(r"√(\d+)", r"(\1**0.5)", source)), x, abs_tol=1e-12)
    assert isclose(float(rounded(x).replace("−", "-")), x, rel_tol=5e-4)


def test_roots_of_a_quadratic_print_as_radicals():
    lesson = explain([[1, 1], [-1, -1], [1, 0], [-1, 0]], ddof=0)
    assert lesson.eigenvalues[0] == (3 + root(F(5))) / 4
    assert "λ₁ = (3 + √5)/4 ≈ 1.309" in lesson.text() and re.search("P ≈", lesson.text())


def test_quadratic_and_linear_factors_are_found_inside_a_quintic():
    rows = [[1, 1, 0, 0, 0], [1, 0, 0, 0, 0], [0, 0, 2, 1, 0], [0, 0, 1, 1, 0], [0, 0, 0, 0, 3]]
    lesson = explain([*rows, *([-x for x in row] for row in rows)])
    assert [type(value) for value in lesson.eigenvalues] == [F, Surd, Surd, Surd, Surd]


def test_a_root_that_is_only_nearly_rational_is_not_admitted():
    tiny = F(1, 10**25)
    rows = [[3, tiny, 0], [0, 2, tiny], [0, 0, 1]]
    lesson = explain([*rows, *([-x for x in row] for row in rows)])
    assert not any(is_exact(value) for value in lesson.eigenvalues)


def test_rational_eigenvalues_with_more_digits_than_a_float():
    a = F("1.23456789012345")
    rows = [[2 * a, 2 * a, a], [2, -1, -2], [1, -2, 2]]
    lesson = explain([*rows, *([-x for x in row] for row in rows)], ddof=0)
    assert lesson.eigenvalues == (3 * a * a, 3, 3)


def test_decimals_and_fractions_are_read_as_written():
    wanted = [[F(1, 10), F(1, 3)], [-2, F(1, 200)]]
    assert explain([[0.1, "1/3"], [-2, 5e-3]]).data == explain("0.1, 1/3; −2 5e-3").data == wanted
    assert explain({"a": [1, 2], "b": [3, 5]}).names == ("a", "b")


def test_surds_survive_cancellation_and_large_hidden_squares():
    assert isclose(float(root(F(10**40 + 1)) - 10**20), 5e-21, rel_tol=1e-15)
    assert root(F(2 * 1009**2)) == 1009 * root(F(2))
    assert len({root(F(2 * 1009**2)), 1009 * root(F(2))}) == 1


def test_iris_is_a_short_lesson():
    lines = explain(iris()).text().splitlines()
    assert len(lines) <= 300 and "    λ₁ ≈ 4.228" in lines and any("⋮" in line for line in lines)


@pytest.mark.parametrize(
    ("X", "message"),
    [
        (cloud(1001, 2), "at most 1000 rows.*purepca fit"),
        (([i, i] for i in range(10**12)), "at most 1000 rows"),
        (cloud(3, 11), "at most 10 columns.*purepca fit"),
        ("1 2; 3 1e999999999", "got 1e999999999 in row 2, column 2.*purepca fit"),
        ([[1], [10**5000]], "1e120 in size"),
        ([[F(1, q)] for q in range(1, 200)], "common denominator.*purepca fit"),
        ("1 2; 3 x", "got 'x' in row 2, column 2"),
        ("1 2; 3 1/0", "got '1/0'"),
        ("1,5 2,5; 3,5 4", "decimals with a point"),
        ("[[1, 2], [3, 4]", "brackets must come in pairs"),
        ("1 2; 3 1/2√3", "got '1/2√3'"),
        ("1 2; 3 __import__('os')", "must be a number"),
        ("1 2; 3", "equally long"),
        ("1 2; 1 2", "no variance"),
        ("", "at least 1 row"),
    ],
)
def test_refusals(X, message):
    with pytest.raises(ValueError, match=message):
        explain(X)


@pytest.mark.parametrize(
    "text",
    [
        *["[[4, 11], [8, -4]]", "[[ 4. 11.]\n [ 8. -4.]]", "(4,11), (8,-4)", "[4 11; 8 -4];"],
        *["X = np.array([[4, 11],\n  [8, -4]], dtype=np.float32)", "{(4, 11), (8, −4)}"],
        *["[4 11\n 8 -4]", "[[4\n 11]\n [8\n -4]]", "⎡ 4 11 ⎤\n⎣ 8 −4 ⎦", "4\t11\r\n8\t-4\r\n"],
        *["4;11\n8;-4", "4; 11;\r\n8; -4;\r\n", "4,11;\n8,-4;", "4 11;\n8 -4", "4, 11; 8,-4\n"],
        *[
            "sqrt(16) 12 - 1; 2√16 (1 - 9)/2",
            "(8, 22)/2; 2*(4, -2)",
            "[[np.int64(4), 11], [8, -4]]",
        ],
    ],
)
def test_pasted_forms(text):
    assert explain(text).data == [[4, 11], [8, -4]]


def test_a_tab_that_only_indents_leaves_no_doubt():
    assert explain("\t1 200\n\t3 400\t").data == [[1, 200], [3, 400]]


def test_semicolons_still_end_the_rows_of_a_column_and_of_wrapped_text():
    assert explain("1;5;7").data == explain("[1; 5\n7]").data == [[1], [5], [7]]
    assert explain("1 2; 3 4\n5 7; 0 1").data == [[1, 2], [3, 4], [5, 7], [0, 1]]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        *[(f"1 2; 3 {x}", f"got '{x}' in row 2, column 2$") for x in ("2024-01-01", "10-20")],
        *[(f"(1, 2), ({x}, 3)", f"got '{x}'") for x in ("1/2/2024", "01/2024", "2024/01")],
        ([["2024-01-01", 2], ["2024-01-09", 3]], "got '2024-01-01' in row 0"),
        ("1;5\n7;8\n2", "got 1 value in row 3 and 2 in row 1"),
        ("1;;5\n7;;8\n2;3", "an empty one"),
        ("1,5;2,5\n3,5;4,1", "parted in one way"),
        ("1,200, 5\n1,300, 7", "parted in one way"),
        ("1\xa0200\t5\n1\xa0300\t7", "parted in one way"),
    ],
)
def test_what_could_be_misread_is_refused(table, message):
    with pytest.raises(ValueError, match=message):
        explain(table)


@given(st.lists(st.sampled_from([*"0129.,;  -+/*()[]√e\n", "sqrt(", "__import__"]), max_size=25))
@settings(max_examples=cases(500))
def test_any_text_is_a_table_or_a_clear_error(pieces):
    try:
        lesson = explain("".join(pieces))
    except ValueError as error:
        assert " got " in str(error)
    else:
        assert "Jacobi" in lesson.text()


def test_a_lesson_from_a_covariance_matrix():
    lesson = explain("5 2; 2 2", covariance=True, point="3 1", whiten=True)
    assert lesson.eigenvalues == (6, 1) and lesson.eigenvectors == ((2, 1), (-1, 2))
    assert lesson.point_scores == (7 / root(F(5)),) and "ddof" not in lesson.text()
    assert lesson.point_reconstruction == (F(14, 5), F(7, 5))
    r = 2 / root(F(10))
    assert explain("5 2; 2 2", covariance=True, standardize=True).eigenvalues == (1 + r, 1 - r)
    assert explain("1 sqrt(2); √2 2", covariance=True).eigenvalues == (3, 0)
    assert "--covariance" in explain("5 2; 2 2").text() and "--covariance" not in explain().text()


@pytest.mark.parametrize(
    ("C", "message"),
    [
        ("5 2; 3 2", "symmetric, got 2 in row 1, column 2 and 3"),
        ("1 2; 2 1", "no negative eigenvalue, got -1"),
        ("1 2 3; 2 1 1", "square, got 2 x 3"),
    ],
)
def test_what_is_no_covariance_matrix_is_refused_with_the_reason(C, message):
    with pytest.raises(ValueError, match=message):
        explain(C, covariance=True, standardize=True)


@given(small, st.booleans())
def test_a_new_point_and_whitening_agree_with_the_estimator(X, standardize):
    point = [3, -1, 2, 5][: len(X[0])]
    d = explain(X, 1, standardize=standardize, point=point, whiten=True)
    assume(not d.derivation.has_equal_eigenvalues)
    model = PCA(1, standardize=standardize).fit(X)
    Y = model.transform([point])
    assert close([*d.point_scores, 1], [*Y[0], 1], 1e-9)
    assert close([*d.point_reconstruction, 1], [*model.inverse_transform(Y)[0], 1], 1e-9)
    assert close(d.correlations[0], summary(model).correlations(0), 1e-9)
    assert close(d.whitened, model.set_params(whiten=True).transform(X), 1e-9)


def test_the_working_is_shown():
    text = explain("4 11; 8 4; 13 5; 7 14").text()
    assert "m₁ = (4 + 8 + 13 + 7) ÷ 4 = 8" in text and "(37 ± √(37² − 4·201))/2" in text
    text = explain("8 0 1; 0 8 3; 1 3 5", covariance=True).text()
    assert "f(1) = −126, f(2) = −48" in text and "x + 3y − 5z = 0" in text and "λI − C" not in text
    assert "Newton" in explain("3 1 0; 1 2 1; 0 1 5", covariance=True).text()
    assert "put λ = μ/2" in explain("4 0 1/2; 0 4 3/2; 1/2 3/2 5/2", covariance=True).text()
    assert "the greatest" not in explain("1 0; -1 0; 0 1; 0 -1").html()


def test_a_rotation_turns_as_the_slider_does():
    lesson = explain("23 11; 11 14", covariance=True)
    assert "angle ≈ 33.88°" in lesson.text()
    assert "33.88°: variance ≈ 30.38, the" in unescape(lesson.html())


def test_a_rotation_shows_its_formula_and_its_matrix():
    text = " ".join(explain("23 11; 11 14", covariance=True).text().split())
    assert "tan(2θ) = 2·11/(23 − 14) = 22/9 ≈ 2.444" in text
    assert "R ≈ ⎡ 0.8303 0.5574 ⎤ ⎣ −0.5574 0.8303 ⎦ R C Rᵀ ≈ ⎡ 30.38 0 ⎤" in text
    assert "tan(2θ) = 2·(4/5)/(6/5 − 6/5)\n\nThat is infinite" in explain().text()


def test_the_singular_values_and_the_scatter_matrix():
    text = " ".join(explain(FIVE).text().split())
    assert "ZᵀZ = 4C" in text and "σ = √(4λ) = (√10, √2)" in text
    assert close(PCA().fit(FIVE).singular_values_, [10**0.5, 2**0.5])
    assert "singular" not in explain("5 2; 2 2", covariance=True).text()
