"""Right answers pass in every form, and each slip is named."""

import re
from math import hypot, trunc
from random import Random

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from helpers import cases
from purepca import Matrix, Vector, center, check, covariance, explain, jacobi, mean, normalize
from purepca.teach.marking.steps import NAMED as STEPS
from strategies import seeds

FOUR = "4 11; 8 4; 13 5; 7 14"


def exercise(seed, p):
    rng = Random(seed)
    X = Matrix([rng.randint(1, 15) for _ in range(p)] for _ in range(p + 3))
    values, P = jacobi(covariance(X))
    assume(min(values[:-1] - values[1:]) > 2 and values[-1] > 1.5)
    return X, values, P


def typed(value, digits):
    if isinstance(value, float):
        return f"{value:.{digits}f}"
    return ("; " if isinstance(value[0], tuple) else " ").join(typed(x, digits) for x in value)


@given(seeds, st.sampled_from([2, 3]), st.integers(2, 9), st.randoms(use_true_random=False))
def test_every_right_answer_passes_in_each_form_and_rounding(seed, p, digits, rng):
    X, values, P = exercise(seed, p)
    k = rng.randint(1, p - 1)
    V = Matrix(u * rng.choice([1, -1, 2.5, -7]) for u in rng.sample(P.rows, p))
    Y = center(X) @ P[:k].T
    flipped = Y * [rng.choice([1, -1]) for _ in range(k)]
    answers = {
        "mean": mean(X),
        "centered": center(X),
        "covariance": covariance(X),
        "eigenvalues": rng.choice([values, values[::-1], values[:k]]),
        "eigenvectors": rng.choice([V, V.T, P[:k], P[:k].T]),
        "share": sum(values[:k]) / sum(values) * rng.choice([1, 100]),
        "scores": rng.choice([flipped, flipped.T]) if k == 1 else flipped,
        "reconstruction": Y @ P[:k] + mean(X),
    }
    chosen = {step: answers[step] for step in rng.sample(list(answers), rng.randint(1, 8))}
    assert check(X, chosen, k).correct
    assert check(X, {step: typed(value, digits) for step, value in chosen.items()}, k).correct


def sheet(X, digits, way=round, carry=True, slip=None):
    """Each step of two columns as it is written down. With `carry`, it is also used that way."""

    def write(A):
        return Matrix([way(x * 10**digits * (1 + 1e-13)) / 10**digits for x in row] for row in A)

    keep = write if carry else Matrix
    [m] = keep([mean(X)])
    Z = keep(X - m)
    C = keep(Z.T @ Z / (len(X) - (slip != "divisor")))
    (a, b), (_, d) = C
    [values] = keep([jacobi(C)[0]])
    value = values[int(slip == "wrong-component")]
    v = max([b, value - a], [value - d, b], key=lambda v: hypot(*v))
    u = keep(normalize([{"swapped-entries": v[::-1], "dropped-minus": [-v[0], v[1]]}.get(slip, v)]))
    Y = keep((X if slip == "not-centered" else Z) @ u.T)
    back = keep(Y @ u + (0 if slip == "no-mean" else m))
    steps = {"mean": [m], "centered": Z, "covariance": C, "eigenvalues": [values]}
    steps.update(eigenvectors=u, scores=Y, reconstruction=back)
    steps["error"] = [[sum(e @ e for e in X - back)]]
    return {step: write(value) for step, value in steps.items()}


def six_rows(seed):
    """Their mean needs rounding, and their axis is neither level nor diagonal."""
    X, _, _ = exercise(seed, 2)
    X = Matrix([*X, X[0]])
    values, [(x, y), _] = jacobi(covariance(X))
    assume(values[0] > 1.5 * values[1] and min(abs(x), abs(y), abs(abs(x) - abs(y))) > 0.2)
    return X


def marked(X, answers, digits):
    return check(X, {step: typed(value, digits) for step, value in answers.items()}, 1)


habits = st.integers(1, 4), st.sampled_from([round, trunc]), st.booleans()


@settings(max_examples=cases(150))
@example(308712, 1, trunc, True, {7})
@example(80929, 4, trunc, True, {2, 3, 7})
@given(seeds, *habits, st.sets(st.integers(0, 7), min_size=1))
def test_any_part_of_a_right_sheet_passes_rounded_or_cut_off(seed, digits, way, carry, handed_in):
    X = six_rows(seed)
    steps = list(sheet(X, digits, way, carry).items())
    assert marked(X, dict(steps[i] for i in handed_in), digits).correct


@given(seeds, st.sampled_from(["covariance", "eigenvalues", "scores", "reconstruction"]))
def test_a_number_five_units_beyond_the_true_one_and_their_own_is_wrong(seed, step):
    X = six_rows(seed)
    own, true = sheet(X, 2), sheet(X, 9)
    rows = own[step].tolist()
    rows[0][0] = max(rows[0][0], true[step][0, 0]) + 0.05
    marking = marked(X, {**own, step: Matrix(rows)}, 2)
    assert (marking.step, marking.slips) == (step, ())


@pytest.mark.parametrize("digits", [2, 3])
@pytest.mark.parametrize("row", range(4))
def test_an_exact_mean_loosens_nothing(row, digits):
    X = Matrix([[4, 1], [11, 8], [5, 3], [10, 12]])
    Y = sheet(X, 9)["scores"] + Matrix([0.1 * (i == row)] for i in range(4))
    assert check(X, {"mean": "7.5 6", "scores": typed(Y, digits)}, 1).step == "scores"


def test_rounding_hides_only_in_steps_that_were_not_handed_in():
    scores = {"scores": "-4.315 3.735 5.705 -5.125"}  # on (0.56, -0.83)
    assert check(FOUR, scores).correct
    assert check(FOUR, {"eigenvectors": "0.56 -0.83", **scores}).correct
    assert check(FOUR, {"eigenvectors": "0.5574 -0.8303", **scores}).step == "scores"
    by_1_41 = {"eigenvectors": "1 1; 1 -1", "scores": "-21.28 -7.09 0 21.28 7.09"}
    assert check("-10 -20; -10 0; 0 0; 20 10; 0 10", by_1_41).correct


SLIPS = "divisor", "wrong-component", "swapped-entries", "dropped-minus", "not-centered", "no-mean"


@example(311323, 3, trunc, False, "dropped-minus")
@given(seeds, st.integers(2, 4), *habits[1:], st.sampled_from(SLIPS))
def test_a_whole_sheet_keeps_the_diagnosis_and_the_rest_follows(seed, digits, way, carry, slip):
    X = six_rows(seed)
    assume(abs(mean(X) @ jacobi(covariance(X))[1][0]) > 1)
    answers = sheet(X, digits, way, carry, slip)
    del answers["error"]
    marking = marked(X, answers, digits)
    assert slip in marking.slips and len(marking.slips) <= 2
    assert "not only" not in marking.text()


def slipped(X, values, P):
    Z, n, u = center(X), len(X), P[0]
    return [
        ("covariance", "divisor", Z.T @ Z / n),
        ("eigenvalues", "divisor", values * (n - 1) / n),
        ("mean", "no-divisor", mean(X) * n),
        ("covariance", "no-divisor", Z.T @ Z),
        ("covariance", "not-centered", X.T @ X / (n - 1)),
        ("scores", "not-centered", X @ u),
        ("mean", "transposed", mean(X.T)),
        ("covariance", "transposed", Z @ Z.T / (n - 1)),
        ("covariance", "transposed", covariance(X.T)),
        ("eigenvalues", "square-root", Vector(value**0.5 for value in values)),
        ("eigenvalues", "diagonal", Vector(covariance(X)[j, j] for j in range(len(u)))),
        ("share", "wrong-component", values[-1] / sum(values)),
        ("eigenvectors", "wrong-component", P[-1]),
        ("scores", "wrong-component", Z @ P[-1]),
        ("scores", "not-normalized", Z @ u * 1.7),
        ("scores", "rows-for-columns", Z @ P[:, 0]),
        ("eigenvectors", "swapped-entries", u[::-1]),
        ("eigenvectors", "dropped-minus", u * [-1, 1, 1][: len(u)]),
        ("reconstruction", "no-mean", Z @ P[:1].T @ P[:1]),
    ]


@given(seeds, st.sampled_from([2, 3]), st.integers(0, 18))
def test_each_planted_slip_is_named(seed, p, which):
    X, values, P = exercise(seed, p)
    u = P[0]
    assume(min(map(abs, u)) > 0.15 and abs(abs(u[0]) - abs(u[-1])) > 0.15)
    assume(min(hypot(*(u - P[:, 0])), hypot(*(u + P[:, 0]))) > 0.2)
    step, slip, answer = slipped(X, values, P)[which]
    marking = check(X, {step: typed(answer, 3)}, 1)
    assert (marking.correct, marking.step) == (False, step)
    assert slip in marking.slips and len(marking.slips) <= 3


def test_exact_answers_and_any_basis_for_a_repeated_eigenvalue():
    assert check(None, {"eigenvectors": "(1,1)/√2, (1,-1)/√2", "share": "5/6"}).correct
    assert check(None, {"scores": "3/√2 √2/2 0 -3/sqrt(2) -1/√2", "share": "83%"}).correct
    circle = "1 0; -1 0; 0 1; 0 -1"
    answers = {"eigenvectors": "3 4; 1 0", "scores": [0.6, -0.6, 0.8, -0.8]}
    answers["reconstruction"] = "0.36 0.48; -0.36 -0.48; 0.48 0.64; -0.48 -0.64"
    assert check(circle, answers, 1).correct
    assert check(circle, {"eigenvectors": "1 2; 2 4"}).step == "eigenvectors"
    assert check(circle, {"scores": "1 -1 1 -1"}, 1).step == "scores"


def test_a_slanted_basis_is_right_but_scores_on_it_are_not():
    circle, basis = "1 0; -1 0; 0 1; 0 -1", {"eigenvectors": "1 0; 0.6 0.8"}
    assert check(circle, {**basis, "scores": "1 -1 0 0; 0 0 1 -1"}, 2).correct
    assert check(circle, {**basis, "scores": "1 -1 0 0; 0.6 -0.6 0.8 -0.8"}, 2).step == "scores"
    assert check(circle, {"scores": "0.6 -0.6 0.8 -0.8"}).correct


@pytest.mark.parametrize(
    ("typed", "is_right"),
    [("30.4", True), ("30.3", True), ("30.39", True), ("30.40", False), ("30.3840", False)]
    + [("30", True), ("31", False), ("(37+√565)/2", True), ("30.384864324004713", True)],
)
def test_a_number_is_right_within_one_unit_of_its_last_digit(typed, is_right):
    assert check(FOUR, {"eigenvalues": typed}).correct == is_right


def test_a_whole_unit_is_too_much_and_a_small_eigenvalue_is_marked_as_closely():
    assert not check(FOUR, {"mean": "8 8.6"}).correct
    X = "1e7 1 10000002; 5e7 3 50000001; 3e7 7 30000004; 9e7 2 90000005"
    assert check(X, {"eigenvalues": "2.333e15 7.04 0.953"}).correct
    assert not check(X, {"eigenvalues": "2.333e15 7.50 0.953"}).correct


C2 = {"X": "5 2; 2 2", "covariance": True}
C3 = {"X": "2 1 1; 1 2 1; 1 1 2", "covariance": True}
DATA, FIVE = {"X": FOUR}, {"X": "-1 -2; -1 0; 0 0; 2 1; 0 1", "k": 1}
LINE = {"X": "1 2; 2 4; 4 8", "point": "1 3"}


@pytest.mark.parametrize(
    ("question", "step", "answer", "verdict"),
    [
        (DATA, "mean", "x̄ = 8, ȳ = 8.5", "right"),
        (DATA, "centered", "-4 0 5 -1; 2.5 -4.5 -3.5 5.5", "right"),
        (C2, "polynomial", "2 -14 12", "right"),
        (C2, "polynomial", "det(C − λI) = λ² − 7λ + 6 = 0", "right"),
        (C3, "polynomial", "-t^3 + 6*t**2 - 9t + 4", "right"),
        (FIVE, "polynomial", "lambda^2 - 3 lambda + 5/4", "right"),
        (C2, "polynomial", [1.0, -7.0, 6.5], "wrong"),
        (DATA, "eigenvalues", "30.38 6.61", "right"),
        (DATA, "eigenvalues", "λ1 = 30.38, λ2 = 6.62", "right"),
        (DATA, "eigenvalues", "6.62 and 30.38", "right"),
        (C3, "eigenvalues", "λ₁ = 4; λ₂ = λ₃ = 1", "right"),
        (C2, "eigenvalues", "6", "right so far: λ₁"),
        (C2, "eigenvalues", "1", "right so far: λ₂"),
        (C2, "eigenvalues", "6 6", "wrong"),
        (C2, "eigenvectors", "(1, -2)/√5, (2, 1)/√5", "right: for λ₂, λ₁"),
        (C2, "eigenvectors", "[2 -1; 1 2]", "right: for λ₁, λ₂, not of length 1, as columns"),
        (C2, "eigenvectors", "v1 = (2, -1), v2 = (1, 2)", "wrong"),
        (C2, "eigenvectors", "(0.89, 0.45)ᵀ", "right so far: for λ₁"),
        ({**C2, "k": 1}, "eigenvectors", "0.89; 0.45", "right: for λ₁"),
        (C2, "eigenvectors", "0.45 -0.89", "wrong"),
        (C2, "eigenvectors", "u₂ = (0.45, -0.89)", "right so far: for λ₂"),
        (C2, "eigenvectors", "0 0", "wrong"),
        (C3, "eigenvectors", "-1 1 0; -1 0 1", "right so far: for λ₂, λ₃, not of length 1"),
        (C3, "eigenvectors", "1 1 1; 1 -1 0; 2 -2 0", "wrong"),
        (C3, "eigenvectors", "1 1 1; 1 -1 0; 1 1 -1", "wrong"),
        (C3, "share", "2/3", "right: for k = 1"),
        (C3, "share", "5/6 ≈ 83%", "right: for k = 2"),
        ({**C3, "k": 2}, "share", "2/3", "wrong"),
        (C2, "share", "6/7 ≈ 0.857, 1/7 ≈ 0.143", "right: of each component"),
        (C2, "eigenvalues", r"\lambda_1 = 5 \lambda_2 = 1", "wrong"),
        (C2, "eigenvalues", "1st = 6, 2nd = (7 - 5)/2 = 1", "right"),
        (C2, "eigenvalues", "array([1., 6.], dtype=float32)", "right"),
        (C2, "share", "6/7 1/7", "right: of each component"),
        (C2, "share", "PC1: 86%, PC2: 100%", "right: cumulative"),
        (C2, "share", "PC2 = 14.3%", "right so far: of PC2"),
        (C2, "correlations", "-0.98 -0.77", "right: for k = 1"),
        (C2, "correlations", "0.98 -0.2; 0.77 0.63", "right: for k = 2"),
        (C2, "correlations", "0.98 -0.77", "wrong"),
        (LINE, "scores", "-2.09", "right: of the point, for k = 1"),
        (LINE, "scores", "-2.98 -0.75 3.73", "right so far: of the samples alone, for k = 1"),
        ({**LINE, "whiten": True}, "scores", "-0.61 0", "right: of the point, for k = 2"),
        (LINE, "scores", "2.5", "wrong"),
        (LINE, "reconstruction", "[1.4; 2.8]", "right: of the point, for k = 1"),
        ({**C2, "point": "1 -2"}, "reconstruction", "0 0", "right: of the point, for k = 1"),
        (FIVE, "error", "2", "right: the sum of squares, for k = 1"),
        (FIVE, "error", "0.4", "right: the sum over n, for k = 1"),
        (FIVE, "error", "0.707", "right: the root of the sum over the divisor, for k = 1"),
        (C3, "error", "1", "right: the variance left out, for k = 2"),
        (FIVE, "error", "2.5", "wrong"),
    ],
)
def test_the_verdict_on_each_form(question, step, answer, verdict):
    marking = check(answers={step: answer}, **question)
    heading, *_, row = marking.text().splitlines()[:5]
    assert row.split(None, 1) == [step, verdict] and marking.correct == (verdict != "wrong")
    assert (heading == "All your answers are right") == (verdict.split(":")[0] == "right")


def test_what_is_left_of_two_zero_eigenvalues_is_one_subspace():
    X = "1 2 2 1; -1 -2 2 -1; 0 1 0 0"
    assert check(X, {"eigenvectors": explain(X).eigenvectors[2:]}).correct
    assert explain(explain(X).covariance, covariance=True).eigenvalues[2:] == (0, 0)


def test_answers_may_have_samples_in_columns_as_the_data_do(shell):
    words = "--data", "4 8 13 7; 11 4 5 14", "--transpose", "--answer"
    assert "All your" in shell.ok("check", *words, "centered=-4 0 5 -1; 2.5 -4.5 -3.5 5.5")
    back = "reconstruction=5.6 10.08 11.17 5.14; 12.07 5.4 3.77 12.75"
    assert "All your" in shell.ok("check", *words, back)


def test_eigenvalues_follow_from_a_wrong_polynomial():
    text = check(FOUR, {"polynomial": "1 -37 210", "eigenvalues": "30 7", "share": "30/37"}).text()
    assert text.count("follows rightly") == 2 and "entry 3" in text


def test_the_rank_is_the_fewest_components_that_lose_nothing():
    flat = "1 2 3; 0.1 0.7 0.8; 5 1 6; 2 2 4"  # in floats, its last eigenvalue is not quite 0
    assert [check(flat, {"rank": f"k = {k}"}).correct for k in (1, 2, 3)] == [False, True, False]
    marking = check(FOUR, {"rank": 1}, k=1)
    assert marking.slips == () and "Your answer, 1, is not right." in marking.text()


def test_the_options_of_explain():
    answers = {"eigenvalues": "6 1", "scores": "7/√5", "reconstruction": "2.8 1.4"}
    assert check("5 2; 2 2", answers, covariance=True, point=[3, 1]).correct
    assert check(FOUR, {"scores": "0.781 -0.678 -1.033 0.930"}, whiten=True).correct
    assert check(FOUR, {"eigenvalues": "30.38 6.62"}, standardize=True).slips == (
        "not-standardized",
    )
    assert check(FOUR, {"eigenvalues": "1.210 0.290"}, standardize=True).slips == ("divisor",)


def test_it_names_the_entry_and_what_follows_and_gives_nothing_away():
    answers = {"covariance": "14 -11; -11 24", "eigenvalues": "31.08 6.92", "share": "0.5"}
    marking = check(FOUR, answers)
    text = " ".join(marking.text().split())
    assert (marking.step, marking.slips) == ("covariance", ())
    assert "row 2, column 2, where you have 24" in text and "explain" in text and "23" not in text
    assert "eigenvalues follows rightly" in text and "share wrong" in text


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ({}, "one of mean"),
        ({"variance": 1}, "got 'variance'"),
        ({"polynomial": "(14 - λ)(23 - λ"}, "must be like"),
        ({"polynomial": "1/λ"}, "must be like"),
        ({"polynomial": "(λ^9)^9"}, "powers up to 10"),
        ({"polynomial": "λ + " + "(" * 20 + "9" + "^9)" * 20}, "must be like"),
        ({"polynomial": "(" * 5000 + "λ" + ")" * 5000}, "200 numbers and signs"),
        ({"eigenvalues": "30+2j 7-2j"}, "must be a number"),
        ({"scores": "1" * 30_000 + "(" + "1," * 15_000 + "1)"}, "240 characters"),
        ({"mean": "8 x"}, "for mean, .* got 'x' in row 1, column 2"),
    ],
)
def test_refusals(answers, message):
    with pytest.raises(ValueError, match=message):
        check(FOUR, answers)


@given(st.sampled_from([step for step in STEPS if step != "centered"]), seeds, st.booleans())
def test_any_numbers_in_any_shape_get_a_verdict_or_a_question_of_form(step, seed, from_covariance):
    rng = Random(seed)

    def numbers():
        width = rng.randint(1, 4)
        return [
            [rng.choice([0, 1, -2, 0.5]) for _ in range(width)] for _ in range(rng.randint(1, 4))
        ]

    options = (
        {"covariance": True} if from_covariance and step != "mean" else {"standardize": seed % 2}
    )
    answers = {step: numbers(), "eigenvectors": numbers(), "reconstruction": numbers()}
    X = "2 0; 0 2" if "covariance" in options else FOUR
    try:
        marking = check(X, answers, point="1 2", **options)
    except ValueError as error:
        assert "should have" in str(error)
    else:
        assert not marking.correct and "explain" in marking.text()


def test_the_command_exits_with_3_for_a_wrong_answer(shell):
    assert "right" in shell.ok("check", "--data", FOUR, "--answer", "mean=8 8.5")
    assert (
        shell.run("check", "--data", FOUR, "--answer", "mean=32 34") == 3 and "divide" in shell.out
    )
    assert "STEP=VALUE" in shell.refusal("check", "--answer", "8 8.5")


def test_the_help_names_every_step_and_its_example_is_right(shell):
    with pytest.raises(SystemExit):
        shell.run("check", "--help")
    text = " ".join(shell.capsys.readouterr().out.split())
    examples = re.findall('(--answer) "(.*?)"', text)
    assert examples and all(step in text for step in STEPS)
    assert "All your" in shell.ok("check", "--data", FOUR, *sum(examples, ()))


def test_a_slip_is_worked_from_their_own_numbers():
    answers = {"eigenvectors": "0.6 -0.8", "scores": "-6.400 1.600 3.800 -7.000"}
    assert check(FOUR, answers).slips == ("not-centered",)


def test_no_slip_is_laid_on_a_step_that_is_right():
    X = Matrix([[3, 6], [6, 6], [9, 1], [6, 4], [6, 0], [4, 6]])
    answers = sheet(X, 2, slip="wrong-component")
    assert marked(X, answers, 2).slips == ("wrong-component",)
