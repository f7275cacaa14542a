"""The starter file, from `purepca lab` to the digit at its end."""

import re

import pytest

from examples import lab_solution
from helpers import ROOT, close, fenced, python
from purepca import check_steps, jacobi, read_table
from purepca.teach.lab.check_steps import STEPS
from purepca.teach.lab.demonstration import THE_THREE, drawn, images
from purepca.teach.lab.starter import starter

SOLUTION = (ROOT / "examples" / "lab_solution.py").read_text("utf-8")


def filled_in(code):
    return starter().replace("\nif __name__", f"\n{code}\nif __name__")


def test_the_command_writes_the_starter_and_never_writes_over_anything(shell):
    assert shell.ok("lab") == starter()
    assert shell.ok("lab", "-o", "lab.py") == "" and shell.read("lab.py") == starter()
    shell.file("# my work", "lab.py")
    shell.file("", "empty.py")
    (shell.folder / "link.py").symlink_to("lab.py")
    for name in "lab.py", "empty.py", "link.py", ".":
        assert f"{name} exists" in shell.refusal("lab", "-o", name)
    assert shell.read("lab.py") == "# my work" and shell.read("empty.py") == ""


def test_the_starter_runs_with_nothing_installed_and_says_where_to_begin(tmp_path):
    (tmp_path / "lab.py").write_text(starter(), "utf-8")
    done = python("-S", tmp_path / "lab.py")
    assert done.stdout.startswith(b"mean is not written yet") and not done.stderr


@pytest.mark.parametrize("name", STEPS)
def test_each_step_is_left_unwritten_with_an_example_that_is_true(name):
    exec(starter(), stubs := {"__name__": "lab"})
    assert f"def {STEPS[name].signature}:" in starter()
    assert check_steps(**{name: stubs[name]}).text().startswith(f"{name} is not written yet")
    call, answer = re.search(rf"({name}\(.*\))\ngives (.*)", stubs[name].__doc__).groups()
    got, shown = eval(call, dict(vars(lab_solution))), eval(answer)
    if isinstance(shown, tuple):  # an eigenvector may have either sign
        (values, got), (shown_values, shown) = got, shown
        got, shown = (A if name == "eigenpairs" else [A] for A in (got, shown))
        got = [[x if lab_solution.dot(u, v) > 0 else -x for x in u] for u, v in zip(got, shown)]
        assert close(values, shown_values)
    assert close(got, shown, 1e-3)


@pytest.mark.parametrize(
    ("further", "encoding", "black"),
    [
        ("", "utf-8", "██"),
        ("eigenpairs = eigenpairs_by_jacobi", "ascii", "##"),
    ],
)
def test_the_solution_passes_the_lab_and_is_put_to_work(tmp_path, further, encoding, black):
    (tmp_path / "lab.py").write_text(filled_in(f"{SOLUTION}random.seed(0)\n{further}"), "utf-8")
    done = python("-S", tmp_path / "lab.py", cwd=tmp_path, env={"PYTHONIOENCODING": encoding})
    text = done.stdout.decode()
    assert text.startswith("Every step is right") and not done.stderr
    assert "that is, 2 and 2/5" in text and "the original" in text and black in text
    lost, least = map(float, re.findall(r"([\d.]+)%", text))
    assert least <= lost < least + 0.5


def test_the_demonstration_is_worked_by_the_learners_own_functions():
    def on_images(name, instead):
        right = getattr(lab_solution, name)
        function = {name: lambda *given: (instead if len(given[0]) > 9 else right)(*given)}
        return check_steps(vars(lab_solution) | {"eigenpairs": quick} | function).demonstration()

    def quick(C, k):
        return lab_solution.eigenpairs_by_jacobi(C, k, sweeps=10 if len(C) < 9 else 0)

    assert "loses 100.00%" in on_images("project", lambda Z, P: [[0] * len(P) for _ in Z]).text()
    failed = on_images("center", lambda X: X[0][99])
    assert (failed.correct, failed.slips) == (False, ("raises",))
    assert "2 and 2/5" in failed.text() and "X[0][99]" in failed.text()
    assert "mean should have given 1 × 64" in on_images("mean", lambda X: [0, 0]).text()


def test_there_is_no_demonstration_until_every_step_is_right():
    for review in check_steps(mean=lab_solution.mean), check_steps({"mean": lab_solution.mean}):
        with pytest.raises(ValueError, match="all 8 steps"):
            review.demonstration()


def test_the_images_are_the_first_of_the_courses_and_are_drawn_upright():
    digits = read_table(ROOT / "examples" / "digits.csv")
    assert images() == digits.X[:100] and digits.labels["digit"][THE_THREE] == "three"
    assert drawn([-3, 4, 8, 12, 20, 0, 0, 0] + [0] * 56) == ["  ░░▒▒▓▓██      "] + [" " * 16] * 7


@pytest.mark.parametrize(
    ("handed_in", "passes"),
    [
        (filled_in(SOLUTION), True),
        (starter(), False),
        (SOLUTION.replace("def project", "def other"), False),
    ],
    ids=["solved", "untouched", "a step is missing"],
)
def test_the_teachers_test_marks_a_file_that_is_handed_in(tmp_path, handed_in, passes):
    page = (ROOT / "docs" / "course" / "teachers.md").read_text("utf-8")
    (tmp_path / "lab.py").write_text(handed_in, "utf-8")
    done = python("-c", fenced(page, "python") + "test_lab()", cwd=tmp_path)
    assert done.stderr.splitlines()[-1:] == ([] if passes else [b"AssertionError"])


def test_the_chapter_shows_the_digit_that_the_lab_draws():
    chapter = (ROOT / "docs" / "course" / "7-lab.md").read_text("utf-8")
    review = check_steps(vars(lab_solution), eigenpairs=lambda C, k: [A[:k] for A in jacobi(C)])
    assert fenced(chapter, "text") in review.demonstration().markdown()
    assert "██" in fenced(chapter, "text")
