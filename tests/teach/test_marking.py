"""Right answers pass in every form, and each slip is named."""

from math import hypot
from random import Random

import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st

from purepca import Matrix, Vector, center, check, covariance, jacobi, mean, normalize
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


@example(1429, 2, {0, 5})
@given(seeds, st.integers(2, 4), st.sets(st.integers(0, 6), min_size=1))
def test_a_student_may_work_on_from_their_own_rounded_numbers(seed, digits, handed_in):
    def short(A):
        return Matrix([round(x, digits) for x in row] for row in A)

    X, _, _ = exercise(seed, 2)
    X = Matrix([*X, X[0]])  # six rows, so that the mean needs rounding
    [m] = short([mean(X)])
    Z = short(X - m)
    C = short(Z.T @ Z / 5)
    [values] = short([jacobi(C)[0]])
    assume(values[0] - values[1] > 2 and abs(C[0, 1]) > 1)
    u = short(normalize([[C[0, 1], values[0] - C[0, 0]]]))
    Y = short(Z @ u.T)
    steps = [
        "mean",
        "centered",
        "covariance",
        "eigenvalues",
        "eigenvectors",
        "scores",
        "reconstruction",
    ]
    worked = [m, Z, C, values, u, Y, Y @ u + m]
    assert check(X, {steps[i]: typed(worked[i], digits) for i in handed_in}, 1).correct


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


def test_a_decimal_must_agree_in_every_digit_typed():
    verdicts = [
        check(FOUR, {"eigenvalues": x}).correct for x in ("30.4", "30.38", "30.40", "30.3840", 30)
    ]
    assert verdicts == [True, True, False, False, False]


def test_the_options_of_explain():
    answers = {"eigenvalues": "6 1", "scores": "7/√5", "reconstruction": "2.8 1.4"}
    assert check("5 2; 2 2", answers, covariance=True, point=[3, 1]).correct
    assert check(FOUR, {"scores": "0.781 -0.678 -1.033 0.930"}, whiten=True).correct
    assert check(FOUR, {"eigenvalues": "30.38 6.62"}, standardize=True).slips == (
        "not-standardized",
    )
    assert check(FOUR, {"eigenvalues": "2.151 0.516"}, standardize=True).slips == ("divisor",)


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
        ({"mean": "8 x"}, "got 'x' in the answer for mean"),
    ],
)
def test_refusals(answers, message):
    with pytest.raises(ValueError, match=message):
        check(FOUR, answers)


@given(
    st.sampled_from(["mean", "covariance", "eigenvalues", "eigenvectors", "share", "scores"]),
    seeds,
    st.booleans(),
)
def test_any_numbers_in_any_shape_get_a_verdict(step, seed, from_covariance):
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
    marking = check(
        "2 0; 0 2" if "covariance" in options else FOUR, answers, point="1 2", **options
    )
    assert not marking.correct and "explain" in marking.text()


def test_the_command_exits_with_3_for_a_wrong_answer(shell):
    assert "right" in shell.ok("check", "--data", FOUR, "--answer", "mean=8 8.5")
    assert (
        shell.run("check", "--data", FOUR, "--answer", "mean=32 34") == 3 and "divide" in shell.out
    )
    assert "STEP=VALUE" in shell.refusal("check", "--answer", "8 8.5")
