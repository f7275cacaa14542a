import re
import shutil
import subprocess
from math import prod

import pytest

from helpers import cases
from purepca import Matrix, check, practice
from purepca.render.document import Grid
from purepca.render.text import inline
from purepca.teach.lesson.derivation import Derivation
from purepca.teach.marking.check import Marking
from purepca.teach.practice.problems import KINDS, problems
from purepca.teach.practice.sheet import KEY, Practice, as_set


@pytest.mark.parametrize("features", [2, 3])
def test_problems_have_the_answers_they_claim_and_suit_a_whiteboard(features):
    found = problems(5, cases(100), features)
    for kind, question, values, axes in found:
        d = Derivation(question)
        assert d.eigenvalues == values and len(set(values)) == features
        assert (min(values) == 0) == (kind == "zero") and (features == 2 or prod(values) <= 200)
        assert all(v in (w, tuple(-x for x in w)) for v, w in zip(d.eigenvectors, axes))
        assert all(x.denominator == 1 and abs(x) <= 30 for row in question.given for x in row)
        assert len(set(d.data)) == d.n and question.point not in list(d.data)
        assert all(sum(map(bool, row)) > 1 for row in d.covariance)
        assert d.components != tuple(zip(*d.components))
    assert len({Matrix(Derivation(p.question).covariance) for p in found}) == cases(100)
    assert {p.kind for p in found[:4]} == set(KINDS)
    assert len({tuple(sorted(map(abs, p.eigenvectors[0]))) for p in found}) >= 8 - 2 * features + 1


def test_the_seed_is_on_the_key_and_on_standard_error_but_not_on_the_sheet(shell):
    sheet = shell.ok("practice")
    command = re.search("purepca (practice .*)", shell.err.replace("\n", " "))[1].split()
    assert "seed" not in sheet and "λ" not in sheet
    answers = shell.ok(*command)
    key = answers.removeprefix(sheet)
    assert key.startswith("\n\f\n\nKey") and f"--seed {command[2]}" in key and "Solution 3" in key
    assert key.count("\n(e) ") == 6 and "Jacobi" not in key
    assert "from 1 to 100" in shell.refusal("practice", "--count", "0")


def copied(piece):
    """A piece of a key, as a student would type it."""
    return "".join(
        str([list(map(inline, row)) for row in part.rows]).replace("'", "")
        if isinstance(part, Grid)
        else inline((part,))
        for part in piece
    )


@pytest.mark.parametrize("features", [2, 3])
@pytest.mark.parametrize("seed", range(15))
@pytest.mark.sweep(sample=3)
def test_check_accepts_every_part_of_every_key(seed, features):
    assert "⋯" not in Practice(seed, 4, features, answers=True).text()
    for problem in problems(seed, 4, features):
        asked = as_set(problem)
        d = Derivation(asked)
        key = {step: list(map(copied, KEY[step](d))) for step in asked.steps}
        options = {"covariance": asked.from_covariance, "point": asked.point}
        if problem.kind == "zero":
            k = int(key["rank"][0].removeprefix("k = "))
            whole = [j for j in range(1, 4)[:features] if check(d.data, {"share": 1}, j).correct]
            assert whole[0] == k
        for pieces in slice(1), slice(None):  # the exact form, and then all, which ends in decimals
            answers = {step: " ".join(texts[pieces]) for step, texts in key.items()}
            if "polynomial" in key:
                answers["polynomial"] = " ".join(key["polynomial"])
            assert "All your answers" in Marking(asked, answers).text()
            assert "All your answers" in check(asked.given, answers, **options).text()


def test_a_problem_is_not_done_until_it_has_unit_vectors_and_the_score_of_the_point():
    [problem] = problems(1, kind="point")
    asked = as_set(problem)
    d = Derivation(asked)
    key = {step: copied(KEY[step](d)[0]) for step in asked.steps}
    for lesser in {"eigenvectors": d.eigenvectors}, {"scores": d.scores}:
        assert Marking(asked, {**key, **lesser}).text().startswith("Right so far")
    del key["share"]
    assert re.match("Right so far.*share +not answered", Marking(asked, key).text(), re.DOTALL)


@pytest.mark.parametrize("kind", KINDS)
def test_a_kind_gives_problems_that_are_alike(kind, shell):
    sheet = " ".join(shell.ok("practice", "--kind", kind, "--count", 5, "--seed", 1).split())
    wordings = re.findall(r"Problem \d ─+ (.*?\(e\) .*?\.)", sheet)
    assert len(wordings) == 5 and len(set(wordings)) == 1
    assert f"--kind {kind}" in " ".join(shell.err.split())


def test_the_smallest_kind_does_not_run_out():
    assert {problem.kind for problem in problems(1, cases(61), kind="zero")} == {"zero"}


@pytest.mark.parametrize("seed", range(3))
def test_a_solution_defines_its_letters_before_it_uses_them(seed):
    for solution in Practice(seed, 4, 3, answers=True).text().split("\nSolution ")[1:]:
        text = " ".join(solution.split())
        for use, words in ("/T", "T is"), ("W ", "W is"), (" s =", "sum s"), (" q =", "product q"):
            assert use not in text or text.index(words) <= text.index(use)


def five_problems():
    """The longest sheets: three features, and for `zero` seven rows and fractions."""
    return [Practice(seed, 5, 3, True, kind) for seed, kind in enumerate(["", *KINDS, "zero"], 10)]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_five_problems_with_answers_fit_in_11_pages_of_latex(tmp_path):
    for sheet in five_problems():
        (tmp_path / "sheet.tex").write_text(sheet.latex())
        command = ["pdflatex", "-interaction=nonstopmode", "sheet.tex"]
        log = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout
        assert int(re.search(rb"\((\d+) pages", log)[1]) <= 11


def test_five_problems_with_answers_fit_in_11_pages_from_a_browser(phone):
    margin = dict.fromkeys(["top", "right", "bottom", "left"], "0.5in")
    for sheet in five_problems():
        phone.set_content(sheet.html())
        pages = re.findall(rb"/Type /Page\b", phone.pdf(format="Letter", margin=margin))
        assert 5 < len(pages) <= 11


def test_the_library_gives_the_sheet_of_the_command(shell):
    sheet = practice(2, 3, seed=7, kind="zero", answers=True)
    assert f"{sheet!r}\n" == shell.ok(*sheet.command.split()[1:], "--answers")
    unseeded = practice()
    assert unseeded.text() == practice(seed=unseeded.seed).text() != practice(seed=-1).text()
    for name, bad in {"kind": "easy", "count": 2.5, "features": 2.0, "seed": 1.5}.items():
        with pytest.raises((ValueError, TypeError), match=f"got {bad!r}"):
            practice(**{name: bad})
