"""Covariance matrices as books print them, in `fit`, `explain` and `check`."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import close, cloud, iris
from purepca import PCA, check, covariance, explain, jacobi, standardize
from purepca.cli import fitting
from purepca.solvers import limits
from strategies import seeds

CORRELATIONS = ',a b,c,d\n"a b",1,0.8,0.2\nc,0.8,1,0.4\nd,0.2,0.4,1\n'
ROUNDED = "1.00 0.90 0.90\n0.90 1.00 0.60\n0.90 0.60 1.00"  # its least eigenvalue is -0.0077
STEADY = [[round(1 - abs(i - j) / 10, 1) for j in range(5)] for i in range(5)]  # row 1 is a series


def as_csv(names, rows):
    return "\n".join(",".join(map(str, row)) for row in [names, *rows])


def printed(C, above, between, header, labels):
    """The matrix with `above` in its upper half: None for nothing, or "same"."""
    names, lines = [f"v{j}" for j in range(len(C))], []
    for i, row in enumerate(C):
        rest = {None: [], "same": row[i + 1 :]}.get(above, [above] * (len(C) - i - 1))
        lines.append([*names[i : i + labels], *row[: i + 1], *rest])
    return "\n".join(between.join(map(str, line)) for line in [names] * header + lines)


@pytest.mark.parametrize(
    ("above", "between"),
    [("same", " "), (None, "  "), (None, ","), (None, "\t"), (0, " "), ("", ","), ("NA", ";")],
)
@pytest.mark.parametrize(("header", "labels"), [(0, 0), (1, 0), (0, 1), (1, 1)])
@pytest.mark.sweep(sample=5)
def test_a_matrix_or_its_triangle_is_asked_about_and_then_read(
    shell, above, between, header, labels
):
    text, wanted = printed(STEADY, above, between, header, labels), jacobi(STEADY)[0]
    answer = f"--answer=eigenvalues={' '.join(f'{x:.3f}' for x in wanted)}"
    for command in ["fit"], ["explain"], ["check", answer]:
        assert "--no-covariance" in shell.refusal(*command, shell.file(text))
    assert close(shell.fit(text, "--covariance")["explained_variance"], wanted)
    assert f"λ₁ ≈ {wanted[0]:.3f}" in shell.ok("explain", "data.csv", "--covariance")
    assert "All your answers" in shell.ok("check", answer, "data.csv", "--covariance")


@pytest.mark.parametrize(
    "text",
    [
        ",a,b,c\nb,.8\nc,.3,.6\nd,.1,.2,.5",
        "a b c\nb .8\nc .3 .6\nd .1 .2 .5",
        ",b,c,d\na,.8,.3,.1\nb,,.6,.2\nc,,,.5",
        ",a,b,c,d\nb,.8,,,\nc,.3,.6,,\nd,.1,.2,.5,",
        ",a,b,c,d\na\nb,.8\nc,.3,.6\nd,.1,.2,.5",
        ",a,b,c,d\nb,.8\nc,.3,.6\nd,.1,.2,.5",
        ",a,b,c,d\na,,,,\nb,.8,,,\nc,.3,.6,,\nd,.1,.2,.5,",
        ",a,b,c\na,,.8,.3\nb,,,.6\nc,,,",
        ",a,b,c\na,,.8,.3\nb,.8,,.6\nc,.3,.6,",
        ",a,b,c\na,-\nb,.8,-\nc,.3,.6,-",
        ",a,b,c\na,—,,\nb,.8,—,\nc,.3,.6,—",
        "id,1,2,3\n2. Fear,.8\n3. Joy,.3,.6\n4. Awe,.1,.2,.5",
        "0 0 0\n.8 0 0\n.3 .6 0",
        "0 .8 .3\n.8 0 .6\n.3 .6 0",
        "0\n.8 0\n.3 .6 0",
        ".4\n.7 .5\n.3 .6 .4",
    ],
)
@pytest.mark.parametrize("command", [["fit"], ["fit", "--standardize"], ["explain"]])
def test_correlations_with_no_diagonal_are_refused_for_that(shell, text, command):
    assert "diagonal" in shell.refusal(*command, shell.file(text), "--covariance")


def test_a_triangle_that_could_lack_its_diagonal_says_how_it_was_read(shell):
    for text, has_note in (".8\n.3 .6", True), (".8 .3\n.3 .6", False), ("1\n.3 1", False):
        shell.fit(text, "--covariance")
        assert ("diagonal" in shell.err) == has_note
    with pytest.raises(ValueError, match="diagonal"):
        explain("0; .8 0", covariance=True)


@pytest.mark.parametrize("mark", ["**", "†", "a", " (n.s.)"])
@pytest.mark.parametrize("header", [",a,b,c\n", ""])
def test_a_mark_on_a_correlation_is_named_and_loses_no_variable(shell, mark, header):
    rows = ["1,.5{0},.3{0}", ".5{0},1,.2", ".3{0},.2,1"]
    text = header + "".join(f"{name},{row}\n" for name, row in zip("abc", rows)).format(mark)
    assert mark in shell.refusal("fit", shell.file(text), "--covariance")


def test_a_matrix_that_is_too_large_is_refused_before_it_is_read(shell, monkeypatch):
    monkeypatch.setattr(limits, "MAX_SECONDS", 0.001)
    monkeypatch.setattr(fitting, "Selection", None)
    name = shell.file(printed([[1] * 30] * 30, None, " ", 0, 0))
    assert "on 30 x 30 would take" in shell.refusal("fit", name, "--covariance", "-k2")
    assert "--no-covariance" in shell.refusal("fit", name)


def test_a_triangle_may_have_a_title_above_and_the_means_below(shell):
    text = "Scores\n\n,a,b,c\na,5\nb,2,2\nc,0,0,3\nMean,9,8,7\n"
    assert close(shell.fit(text, "--covariance")["explained_variance"], [6, 3, 1])


@pytest.mark.parametrize(("above", "between"), [(None, " "), ("", ","), ('""', ";"), ("", "\t")])
def test_a_triangle_may_be_longer_than_the_lines_that_are_looked_at(shell, above, between):
    C = [[1 + i if i == j else 0.5 for j in range(105)] for i in range(105)]
    shell.file(printed(C, above, between, 1, 1))
    assert "--covariance" in shell.refusal("fit", "data.csv")
    part = shell.fit(printed(C, above, between, 1, 1), "--covariance", "--columns=v1,v104")
    assert close(part["explained_variance"], jacobi([[2, 0.5], [0.5, 105]])[0])


@pytest.mark.parametrize("text", ["5 2; 2 2", "5; 2 2", "5 0; 2 2", "5 2; 0 2", "[[5], [2, 2]]"])
def test_a_typed_matrix_is_asked_about_by_the_commands(shell, text):
    assert "--no-covariance" in shell.refusal("explain", "--data", text)
    assert "λ₁ = 6" in shell.ok("explain", "--data", text, "--covariance")
    assert explain(text, covariance=True).eigenvalues == (6, 1)


def test_samples_stay_samples_when_that_is_said(shell):
    assert "n = 2 samples" in shell.ok("explain", "--data", "5 2; 2 2", "--no-covariance")
    assert "equally long" in shell.refusal("explain", "--data", "5; 2 2", "--no-covariance")
    assert "covariance=True" in check("5 2; 2 2", {"mean": "3.5 2"}).text()
    assert explain([[5], [2, 2]], covariance=True).eigenvalues == (6, 1)


def test_a_misprint_is_still_asked_about_and_then_named(shell):
    name = shell.file(printed(STEADY, "same", " ", 0, 0).replace("0.7", "0.1", 1))
    assert "--no-covariance" in shell.refusal("fit", name)
    assert "must be symmetric" in shell.refusal("fit", name, "--covariance")


def test_a_negative_eigenvalue_that_rounding_explains_is_0_and_is_said_to_be(shell):
    result = shell.fit(ROUNDED, "--covariance")
    assert "-0.0077" in shell.err and result["explained_variance"][2] == 0
    assert close(sum(result["explained_variance_ratio"]), 1)
    lesson = explain(ROUNDED, covariance=True, whiten=True, k=3, point="1 2 3")
    assert close(lesson.eigenvalues, result["explained_variance"]) and "taken as 0" in lesson.text()
    assert close(lesson.shares, result["explained_variance_ratio"])
    for last, share in ("0", "86.70%"), ("-0.008", "86.92%"):
        answers = {"eigenvalues": f"2.608 0.400 {last}", "share": share, "rank": 2}
        assert check(ROUNDED, answers, 1, covariance=True).correct
    assert not check(ROUNDED, {"eigenvalues": "2.608 0.400 0.008"}, covariance=True).correct


@pytest.mark.parametrize(
    "text", [ROUNDED.replace("0 ", "00 ").replace("0\n", "00\n"), ROUNDED.replace(".6", ".5")]
)
def test_one_that_the_digits_do_not_explain_is_refused(shell, text):
    for command in "fit", "explain":
        assert "no negative" in shell.refusal(command, shell.file(text), "--covariance")


@given(seeds, st.integers(3, 6), st.sampled_from(["{:.2f}", "{:.2e}"]), st.booleans())
def test_any_singular_matrix_may_be_rounded(seed, p, form, scaled):
    X = cloud(3, p, seed)
    C = covariance(X) * 1000 if "e" in form else covariance(standardize(X))
    lesson = explain(
        [[form.format(x) for x in row[: i + 1]] for i, row in enumerate(C)],
        covariance=True,
        standardize=scaled,
    )
    assert min(lesson.eigenvalues) >= 0 and close(sum(lesson.shares), 1) and lesson.text()


def test_a_given_covariance_has_the_noise_of_its_samples(shell):
    result = shell.fit(as_csv("abcd", covariance(iris())), "--covariance", "-k1")
    assert close(result["noise_variance"], PCA(1).fit(iris()).noise_variance_)


def test_a_correlation_matrix_is_asked_about_and_then_read(shell):
    assert "--covariance" in shell.refusal(
        "fit", shell.file(CORRELATIONS.replace("a b,c", "a.b,c"))
    )
    result = shell.fit(CORRELATIONS, "--covariance", "--report", "r.html")
    wanted = explain("1 .8 .2; .8 1 .4; .2 .4 1", covariance=True).eigenvalues
    assert close(result["explained_variance"], wanted) and result["n_samples"] is None
    assert "Correlation circle" in shell.read("r.html") and "Which rows" not in shell.read("r.html")
    assert close(
        shell.fit(CORRELATIONS, "--covariance", "--exclude=d")["explained_variance"], [1.8, 0.2]
    )
    assert close(
        shell.fit("4,3\n3,9", "--covariance", "--standardize")["explained_variance"], [1.5, 0.5]
    )
    assert shell.fit(CORRELATIONS, "--no-covariance")["n_samples"] == 3


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (CORRELATIONS, "--scores s.csv", "--scores needs samples"),
        (CORRELATIONS, "-k parallel", "needs the number of samples"),
        (CORRELATIONS.replace("1,0.8,0.2", "1,,"), "", "both its halves"),
        (CORRELATIONS.replace("0.2,0.4,1", "0.3,0.4,1"), "", "symmetric"),
        ("1,2\n2,1", "", "no negative eigenvalue, got -1"),
        ("1,2\n2,5\n3,3", "", "square"),
        ('"arm\nspan",5\nb,2,2\nc,0,0,3', "", "on line 1"),
    ],
)
def test_what_a_covariance_matrix_cannot_give_or_be(shell, text, options, message):
    assert message in shell.refusal("fit", shell.file(text), "--covariance", *options.split())
