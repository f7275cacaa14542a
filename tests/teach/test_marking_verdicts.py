"""What `check` says is true, and answers pass as people and programs write them."""

from decimal import Decimal
from fractions import Fraction
from itertools import product
from math import sqrt, trunc
from random import Random

import pytest

from helpers import ROOT, python
from purepca import Matrix, center, check, covariance, explain, jacobi, mean, standardize
from purepca.teach.lesson.derivation import Derivation
from purepca.teach.lesson.question import question
from purepca.teach.marking.sheet import Approach, Sheet
from purepca.teach.marking.steps import STEPS
from purepca.teach.marking.working import Working, result

C = {"X": "7 2; 2 4", "covariance": True}  # λ = 8, 3, with (2, 1) and (−1, 2)
C3 = {"X": "6 -1 -2; -1 5 -1; -2 -1 6", "covariance": True}  # λ = 8, 6, 3
REPEATED = {"X": "2 1 1; 1 2 1; 1 1 2", "covariance": True}  # λ = 4, 1, 1
D = {"X": "1 2; 3 3; 4 7; 8 4"}  # λ ≈ 9.738, 3.595
FOUR = {"X": "4 11; 8 4; 13 5; 7 14"}


def said(asked, **answers):
    return " ".join(check(answers=answers, **asked).text().split())


def typed(rows, decimals=2):
    return "; ".join(" ".join(f"{x:.{decimals}f}" for x in row) for row in rows)


def table(seed, p):
    rng = Random(seed)
    return Matrix([rng.randint(0, 12) + 3 * j * (i % 2) for j in range(p)] for i in range(p + 3))


# The table of steps.


def test_each_step_comes_after_those_it_needs_and_those_are_the_fields_of_a_sheet():
    order = list(STEPS)
    assert all(order.index(need) < i for i, s in enumerate(order) for need in STEPS[s].needs)
    assert {need.__name__ for step in STEPS.values() for need in step.needs} == set(Sheet._fields)


@pytest.mark.parametrize("by_hand", [False, True])
@pytest.mark.parametrize("seed", range(6))
def test_the_steps_in_floats_agree_with_the_lesson(seed, by_hand):
    asked = question(table(seed, 2 + seed % 2), 1, standardize=seed % 3 == 0, whiten=True)
    d = Derivation(asked)
    w = Working(Approach(d, by_hand=by_hand), {})
    names = "mean Z covariance polynomial eigenvalues components scores whitened reconstruction"
    for step in STEPS:
        if step.__name__ in names.split():
            exact = getattr(d, step.__name__)
            rows = exact if isinstance(exact[0], tuple) else [exact]
            for ours, true in zip(result(w, step).table, rows):
                assert ours[: len(true)] == pytest.approx(list(map(float, true)), abs=1e-9), step


def test_mypy_rejects_a_misspelled_step(tmp_path):
    pytest.importorskip("mypy")
    lines = [
        "from purepca.teach.marking import formulas, sheet, steps",
        "steps.Step([formulas.covariance]), sheet.Sheet(mean=(1,))._replace(Z=()).scores",
        "steps.Step([formulas.covarience])",
        "sheet.Sheet(means=(1,))",
        "sheet.Sheet()._replace(z=())",
        "sheet.Sheet().score",
    ]
    options = "--strict", "--follow-imports=silent", f"--cache-dir={tmp_path}"
    done = python("-m", "mypy", *options, "-c", "\n".join(lines), cwd=ROOT)
    errors = [line for line in done.stdout.decode().splitlines() if ": error:" in line]
    assert [error.split(":")[1] for error in errors] == ["3", "4", "5", "6"]


# Verdicts.

LOST_MINUS = "is not an eigenvector. Likely slip: You may have lost a minus sign"


@pytest.mark.parametrize(
    ("asked", "vectors", "words"),
    [
        (C3, "1 0 1; -1 2 -1; 1 1 1", f"(1, 0, 1) {LOST_MINUS}"),
        ({**C, "X": "5 2; 2 2"}, "2 1; 1 2", f"(1, 2) {LOST_MINUS}"),
        (REPEATED, "1 1 1; 1 0 -1; 0 1 1", f"(0, 1, 1) {LOST_MINUS}"),
        (C3, "1 -1 1; 0 2 1; -1 -1 2", "(1, 1, 2), in column 3, is not an eigenvector."),
        (C, "-1 2", "is an eigenvector, but not for the largest eigenvalue."),
        (C, "2 1; 4 2", "(4, 2) is an eigenvector, but it adds no new direction"),
        (C, "2 1; 0 0", "(0, 0) has no direction"),
    ],
)
def test_a_wrong_vector_is_told_what_is_wrong_with_it(asked, vectors, words):
    assert words in said(asked, eigenvectors=vectors)


@pytest.mark.parametrize(
    ("values", "is_right"),
    [("λ1=8, λ2=3", False), ("λ2=3, λ1=8", False), ("8 3", False), ("λ1=8", False)]
    + [("λ1=3, λ2=8", True), ("λ2=8, λ1=3", True), ("3 8", True)],
)
def test_labels_pair_a_vector_with_its_eigenvalue(values, is_right):
    for vectors in "v1=(1,-2), v2=(2,1)", "v₂=(2,1), v₁=(1,-2)":
        text = said(C, eigenvalues=values, eigenvectors=vectors)
        assert text.startswith("All your") == is_right
        assert ("is an eigenvector, but not for λ" in text) != is_right
    for vectors in "(1,-2), (2,1)", "v0=(2,1), v1=(1,-2)":
        assert "eigenvectors right" in said(C, eigenvalues=values, eigenvectors=vectors)


@pytest.mark.parametrize(("vector", "entry"), [("1 1", 1), ("-1 -1", 3)])
def test_where_two_signs_are_equally_likely_their_eigenvector_decides(vector, entry):
    text = said({"X": "1 1; 2 2; 3 3"}, eigenvectors=vector, scores="1.41 0 1.41")
    assert f"entry {entry}, where you have 1.41" in text


@pytest.mark.parametrize(
    ("polynomial", "roots", "vectors"),
    [("1 11 24", "-3 -8", "1 -5; 2 -15"), ("1 -11 28", "7 4", None), ("1 -12 36", "6 6", None)],
)
def test_the_roots_of_their_own_polynomial_follow(polynomial, roots, vectors):
    later = {"eigenvalues": roots} | ({"eigenvectors": vectors} if vectors else {})
    assert said(C, polynomial=polynomial, **later).count("follows rightly") == len(later)


def test_scores_follow_from_a_unit_vector_with_a_wrong_digit():
    scores = typed([center([[4, 11], [8, 4], [13, 5], [7, 14]]) @ [0.56, -0.93]])
    assert "scores follows rightly" in said(FOUR, eigenvectors="0.56 -0.93", scores=scores)


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.sweep(sample=3)
def test_all_follows_from_a_wrong_sign_in_c_though_it_transposes_the_eigenvectors(seed):
    rng = Random(seed)
    # The variances differ. With equal ones, (1, 1) and (−1, 1) would be right for either sign.
    X = Matrix([x, 2 * x + rng.randint(-9, 9)] for x in rng.sample(range(40), 5))
    (a, b), (_, d) = covariance(X)
    wrong = [[a, -b], [-b, d]]
    u = [round(x, 2) for x in jacobi(wrong)[1][0]]
    P = Matrix([u, [-u[1], u[0]]])
    sheet = {"covariance": typed(wrong), "scores": typed([center(X) @ u])}
    in_rows = said({"X": X}, eigenvectors=typed(P), **sheet)
    assert "eigenvectors follows rightly" in in_rows and "scores follows rightly" in in_rows
    in_columns = said({"X": X}, eigenvectors=typed(P.T), **sheet)
    assert "eigenvectors right" in in_columns and "scores follows rightly" in in_columns


@pytest.mark.parametrize("way", [round, trunc])
@pytest.mark.parametrize("p", [2, 3])
@pytest.mark.sweep(sample=1)
def test_each_product_may_be_rounded_before_it_is_added(p, way):
    def write(x):
        return way(x * 100 * (1 + 1e-13)) / 100

    def times(A, B):
        sums = [[sum(write(x * y) for x, y in zip(row, column)) for column in B.T] for row in A]
        return Matrix(sums)

    def written(A):
        return Matrix(map(write, row) for row in A)

    for seed in range(25):
        X = table(seed, p)
        [m] = written([mean(X)])
        S = written(times((X - m).T, X - m) / (len(X) - 1))
        P = written(jacobi(S)[1][: p - 1])
        Y = times(X - m, P.T)
        steps = {"mean": [m], "covariance": S, "eigenvectors": P, "scores": Y}
        steps["reconstruction"] = R = times(Y, P) + m
        steps["error"] = [[sum(write(e * e) for row in X - R for e in row)]]
        assert check(X, {step: typed(rows) for step, rows in steps.items()}, p - 1).correct


def test_large_numbers_may_be_rounded_to_whole_ones_on_the_way():
    X = [[40, 110], [81, 40], [130, 53], [70, 140]]
    (a, b), (_, d) = ([round(x) for x in row] for row in covariance(X))
    assert check(X, {"polynomial": [1, -a - d, a * d - b * b]}).correct
    assert not check(X, {"polynomial": [1, -a - d, a * d - b * b + 10]}).correct


@pytest.mark.parametrize("seed", range(5))
def test_the_scores_of_a_long_table_may_come_from_a_rounded_vector(seed):
    X = Matrix(row for part in range(12) for row in table(100 * seed + part, 3))
    u = [round(x, 2) for x in jacobi(covariance(X))[1][0]]
    assert check(X, {"scores": typed([center(X) @ u], 4)}).correct


def test_a_vector_is_not_right_just_because_one_nearly_empty_equation_gives_it():
    answers = {"eigenvalues": "5.1 2.0", "eigenvectors": "1 10"}  # −0.1x + 0.01y = 0
    assert check("5 0.01; 0.01 2", answers, covariance=True).step == "eigenvectors"


def test_a_lost_minus_is_named_in_a_vector_that_was_solved_from_a_rounded_eigenvalue():
    assert check(answers={"eigenvalues": "30.4 6.6", "eigenvectors": "11 -16.4"}, **FOUR).correct
    lost = check(answers={"eigenvalues": "30.4 6.6", "eigenvectors": "1 1.4909"}, **FOUR)
    assert lost.slips == ("dropped-minus",)


def test_a_slip_in_one_score_is_sought_only_for_the_first_sample():
    first, _, third, _ = Matrix([[4, 11], [8, 4], [13, 5], [7, 14]]) @ [0.55739, -0.830251]
    assert check(answers={"scores": f"{first:.3f}"}, **FOUR).slips == ("not-centered",)
    assert check(answers={"scores": f"{third:.3f}"}, **FOUR).slips == ()


def test_where_either_of_two_coefficients_may_have_lost_its_sign_the_usual_multiple_decides():
    assert "entry 1," in said({**C, "X": "1 2; 2 4"}, polynomial="-1 -5 0")
    assert "entry 2," in said({**C, "X": "1 2; 2 4"}, polynomial="1 5 0")


def test_vectors_are_read_as_typed_if_as_many_are_wrong_either_way():
    # The rows are (2, 1) and (−4, 1), and the columns are (2, −4) and (1, 1). One of each is right.
    assert "Your vector (-4, 1) is not an eigenvector." in said(C, eigenvectors="2 1; -4 1")


def test_a_whole_number_is_called_rounded_only_if_no_form_has_it_exactly():
    X = [[x, 9 * (i % 2)] for i, x in enumerate([-1, -1, 1, 1] * 10 + [0])]
    # The squares sum to 40. That is about 0.976 over n, and just 1 over n − 1.
    assert said({"X": X}, error="1").endswith("right: the sum over the divisor, for k = 1")


@pytest.mark.parametrize("size", ["1e-30", "0.001", "1", "1e100"])
@pytest.mark.sweep(sample=1)
def test_no_rounding_that_we_allow_makes_small_data_vanish_or_large_data_overflow(size):
    X = [[Fraction(size) * int(x) for x in row] for row in table(1, 4)]
    for step, answer in ("eigenvalues", "0"), ("eigenvectors", "1 0 0 0"), ("scores", "0 " * 7):
        assert check(X, {step: answer}).step == step


@pytest.mark.parametrize("signs", list(product([1, -1], repeat=2)))
def test_whitened_scores_may_have_either_sign(signs):
    Y = Matrix(map(float, row) for row in explain(**D, k=2, whiten=True).whitened) * signs
    assert said({**D, "k": 2, "whiten": True}, scores=typed(Y)).startswith("All your")


@pytest.mark.parametrize(
    ("asked", "answers", "missing"),
    [
        (C3, {"eigenvalues": "6"}, "λ₁ and λ₃"),
        (C, {"eigenvectors": "2 1"}, "an eigenvector for λ₂"),
        (C, {"share": "PC2 = 3/11"}, "the share for k = 1"),
        ({**C, "k": 2}, {"correlations": "0.96 0.63"}, "the correlations with PC2"),
        ({**FOUR, "k": 2}, {"scores": "-4.31 3.74 5.69 -5.12"}, "the scores on PC2"),
        ({**FOUR, "whiten": True}, {"scores": "-4.31 3.74 5.69 -5.12"}, "the whitened scores"),
        ({**FOUR, "point": "1 2"}, {"scores": "-4.31 3.74 5.69 -5.12"}, "the scores of the point"),
        ({**D, "k": 2}, {"scores": "-3.56 -0.56"}, "the scores of the other samples"),
        (FOUR, {"scores": "-4.31 3.74"}, "the scores of the other samples"),
        (FOUR, {"reconstruction": "11.17 3.77"}, "the reconstruction of the other samples"),
    ],
)
def test_right_so_far_says_what_is_missing(asked, answers, missing):
    text = said(asked, **answers)
    assert text.startswith("Right so far") and text.endswith(f"You have yet to give {missing}.")


def test_a_first_eigenvector_with_scores_on_it_is_a_whole_answer():
    answers = {"eigenvectors": "0.56 -0.83", "scores": "-4.31 3.74 5.69 -5.12"}
    assert said(FOUR, **answers).startswith("All your answers are right")
    assert said({**FOUR, "k": 2}, **answers).startswith("Right so far")


def test_scores_on_every_component_leave_k_open():
    scores, back = explain(**D, k=2).scores, explain(**D, k=1).reconstruction
    assert "reconstruction right: for k = 1" in said(D, scores=scores, reconstruction=back)


@pytest.mark.parametrize("seed", range(8))
def test_raw_products_and_singular_values_are_named(seed):
    X = table(seed, 2 + seed % 2)
    raw = check(X, {"covariance": X.T @ X})
    assert raw.slips == ("not-centered",) and "XᵀX" in raw.text()
    squares, _ = jacobi(center(X).T @ center(X))
    singular = check(X, {"eigenvalues": typed([map(sqrt, squares)])})
    assert singular.slips == ("square-root",) and "singular values" in singular.text()


@pytest.mark.parametrize("seed", range(4))
def test_data_with_a_mean_of_0_are_never_said_not_to_be_centered(seed):
    half = table(seed, 2)
    X = Matrix([*half, *-half])
    assert check(X, {"covariance": X.T @ X}).slips == ("no-divisor",)
    assert check(X, {"covariance": X.T @ X / len(X)}).slips == ("divisor",)


HINTS = "keep a decimal", "on the way", "Equal eigenvalues", "a comma between"


@pytest.mark.parametrize(
    ("asked", "answers", "hint"),
    [
        (FOUR, {"mean": "8 8.9"}, None),
        (FOUR, {"covariance": "14 -11; -11 24"}, None),
        (FOUR, {"eigenvalues": "30.58 6.62"}, None),  # no earlier step needs rounding
        (FOUR, {"scores": "-4.31 3.74 9.69 -5.12"}, None),  # too far off for any rounding
        (FOUR, {"eigenvectors": "0.56 -0.83", "scores": "-4.31 3.74 5.89 -5.12"}, None),
        (FOUR, {"mean": "8 8"}, "keep a decimal"),
        (FOUR, {"scores": "-4.31 3.74 5.89 -5.12"}, "on the way"),
        ({**REPEATED, "point": "1 2 4"}, {"scores": "4.04 7.77"}, "Equal eigenvalues"),
        (C, {"share": "72,7%"}, "a comma between"),
    ],
)
def test_with_no_usual_slip_the_advice_is_only_what_applies(asked, answers, hint):
    text = said(asked, **answers)
    assert "No usual slip" in text
    assert [each for each in HINTS if each in text] == ([hint] if hint else [])


# Right answers in other forms.


@pytest.mark.parametrize("hundredths", range(0, 5000, 37))
@pytest.mark.sweep(sample=20)
def test_a_nearest_whole_number_is_right_if_it_is_close_and_the_value_is_long(hundredths):
    short = Fraction(hundredths, 100)
    for value in short, short + Fraction(1, 300):
        whole = round(value)
        marking = check([[value - 1], [value + 1]], {"mean": str(whole)})
        is_rounded = value != short and abs(whole - value) <= value * Fraction(3, 100)
        assert marking.correct == (is_rounded or whole == value or whole == 50)
        assert ("rounded to a whole number" in marking.text()) == (is_rounded and whole < 50)


def test_a_share_of_1_is_never_a_rounded_one():
    assert not check("59 0; 0 1", {"share": 1}, 1, covariance=True).correct


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.sweep(sample=1)
def test_a_sheet_by_standard_scaler_and_np_cov_is_accepted_and_said_to_be(seed):
    X = table(seed, 2 + seed % 2)
    Z = standardize(X, ddof=0)
    values, P = jacobi(covariance(Z))
    steps = {"centered": Z, "covariance": covariance(Z), "eigenvalues": [values]}
    steps |= {"eigenvectors": P, "scores": Z @ P[:1].T}
    sheet = {step: typed(rows, 3) for step, rows in steps.items()}
    asked = {"X": X, "standardize": True}
    for answers in sheet, {"eigenvalues": sheet["eigenvalues"]}, {"scores": sheet["scores"]}:
        assert check(answers=answers, **asked).correct and "np.cov" in said(asked, **answers)
    assert "np.cov" not in said(asked, eigenvectors=sheet["eigenvectors"])
    # A sheet keeps to one convention. Its slips are found within that, and no true step is blamed.
    assert check(answers={**sheet, "centered": standardize(X)}, **asked).step == "covariance"
    by_n = check(answers={"centered": Z, "covariance": covariance(Z, ddof=0)}, **asked)
    assert (by_n.step, by_n.slips) == ("centered", ("divisor",))
    second = check(answers={**sheet, "scores": typed(Z @ P[-1:].T, 3)}, **asked)
    assert second.step == "scores" and "wrong-component" in second.slips


GOLDEN = {"X": "2 1; 1 1", "covariance": True}


@pytest.mark.parametrize(
    ("asked", "step", "right", "wrong"),
    [
        (C, "eigenvalues", "8 0; 0 3", "8 0; 0 4"),
        (C, "eigenvalues", "Λ = diag(3, 8)", "diag(3, 7)"),
        (C, "eigenvalues", [[8.0, 2e-16], [-1e-16, 3.0]], [[8.0, 0.0], [0.0, 3.5]]),
        (GOLDEN, "eigenvalues", "(3 ± √5)/2", "(3 ± √6)/2"),
        (GOLDEN, "eigenvalues", "λ₁,₂ = 1.5 +/- 1.118", "λ1,2 = 1.5 +- 1.2500"),
        (C3, "eigenvalues", "3, 7 ± 1", "3, 7 ± 2"),
        (C, "covariance", "7, 2, 2, 4", "7, 2, -2, 4"),
        (C, "eigenvectors", "2 1 -1 2", "2 1 1 2"),
        (D, "centered", "-3 -2 -1 -1 0 3 4 0", "-3 -2 -1 -1 0 3 4 1"),
        (D, "centered", "-3 -1 0 4 -2 -1 3 0", "-3 -1 0 4 -2 -1 3 1"),
        (C, "polynomial", "(λ-8)(λ-3)", "(λ-8)(λ+3)"),
        (C, "polynomial", "(7 − λ)(4 − λ) − 2² = 0", "(7 − λ)(4 − λ) + 2² = 0"),
        (C, "polynomial", "λ2 - 11λ + 24", "λ2 - 11λ"),
        (C, "polynomial", r"\lambda^{2} - 11\lambda + 24", "x^2/2 - 11x + 24"),
        (REPEATED, "polynomial", "-(x - 4)(x - 1)^2", "-(x - 4)^2 (x - 1)"),
        (GOLDEN, "polynomial", "(λ - (3+√5)/2)(λ - (3-√5)/2)", "(λ - √5)(λ + √5)"),
        (FOUR, "polynomial", "(λ - 30.38)(λ - 6.62)", "(λ - 30.38)(λ - 6.72)"),
        ({**D, "k": 2}, "scores", "-3.56 -0.56", "-3.56 -0.86"),
        ({**D, "k": 2}, "scores", "y3 = (1.25, 2.73)", "y3 = (1.25, 2.03)"),
        (C, "eigenvectors", "（2，1）；（－1，2）", "（2，1）；（1，2）"),
        (C, "eigenvalues", "λ１＝８、λ２＝３", "λ１＝８、λ２＝４"),
        ({**C, "decimal": "comma"}, "share", "72,7%", "72,1%"),
        ({**C, "decimal": "comma"}, "eigenvectors", "(0,89; 0,45), (-0,45; 0,89)", "0,89 -0,45"),
        ({**C, "decimal": "comma"}, "eigenvalues", "λ1=8,0, λ2=3,0", "λ1=8,5, λ2=3,0"),
        ({**FOUR, "decimal": "comma"}, "polynomial", "(λ - 30,38)(λ - 6,62)", "λ² - 37,5λ + 201"),
        (C, "eigenvalues", "[8.+0.j 3.+0.j]", "[8.+0.j 4.+0.j]"),
        (C, "eigenvalues", "[(8+0j), np.complex128(3-0j)]", "[(8+0j), 0j]"),
        (C, "eigenvalues", "8.0000 + 0.0000i\n3.0000 + 0.0000i", "8+0i 2+0i"),
        (C, "eigenvectors", "[[ 0.894+0.j -0.447+0.j]\n [ 0.447+0.j  0.89 +0.j]]", "1+0j 1+0j"),
        (C, "eigenvalues", [8 + 0j, Decimal(3)], [8 + 0j, 2 + 0j]),
    ],
)
def test_each_way_to_write_an_answer_is_read_and_marked(asked, step, right, wrong):
    assert check(answers={step: right}, **asked).correct
    assert check(answers={step: wrong}, **asked).step == step


def test_what_eig_returns_is_read_as_an_array_and_as_it_prints():
    np = pytest.importorskip("numpy")
    for seed, form in product(range(10), [np.array, str, repr, np.ndarray.tolist]):
        X = table(seed, 2 + seed % 3)
        values, V = (a.astype(complex) for a in np.linalg.eig(np.cov(X, rowvar=False)))
        assert check(X, {"eigenvalues": form(values), "eigenvectors": form(V)}).correct


def test_the_command_takes_a_decimal_comma(shell):
    words = "check", "--covariance", "--data", "7 2; 2 4", "--answer", "share=72,7%"
    assert "All your" in shell.ok(*words, "--decimal", "comma")
    assert shell.run(*words, "--decimal", "point") == 3
    words = "check", "--data", "2,5 1; 0,5 2; 1,2 4,5", "--point", "1,4 2,5", "--decimal", "comma"
    assert "All your" in shell.ok(*words, "--answer", "mean＝1,4 2,5", "--answer", "scores=0")


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ({"mean": "8"}, "mean should have 2 numbers, one for each variable, got 1 number$"),
        ({"mean": "8, 8,5"}, "got 3 numbers: a comma between digits parts two numbers"),
        ({"covariance": "14 -11 23"}, "covariance should have 2 rows of 2, got 3 numbers"),
        ({"eigenvalues": "30 1; 1 7"}, "at most 2 numbers, got 2 rows of 2"),
        ({"eigenvectors": "1 2 3"}, "at most 2 vectors of 2 numbers"),
        ({"scores": "1 2 3", "error": "1"}, "scores should have 4 numbers on each component"),
    ],
)
def test_the_wrong_shape_is_a_question_of_form(answers, message, shell):
    with pytest.raises(ValueError, match=message):
        check(answers=answers, **FOUR)
    words = [f"--answer={step}={text}" for step, text in answers.items()]
    assert "should have" in shell.refusal("check", "--data", FOUR["X"], *words)


def test_a_wrong_shape_hides_no_earlier_mistake_and_no_slip():
    text = said(FOUR, mean="8 9.5", covariance="14 -11 23")
    assert "step: mean" in text and "covariance not marked: it should have 2 rows of 2" in text
    assert check(answers={"mean": "7.5 6 9 10.5"}, **FOUR).slips == ("transposed",)
