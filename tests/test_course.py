"""The course keeps its promises. test_docs.py runs its code, and the answers to its exercises."""

import ast
import re
from itertools import pairwise
from math import hypot, sqrt

import pytest
from hypothesis import given

from examples.drawing import DIGITS
from helpers import FIVE, ROOT, close, cloud, fenced, python
from purepca import PCA, Matrix, center, covariance, jacobi, read_table, variance_along
from strategies import seeds

COURSE = ROOT / "docs" / "course"
CHAPTERS = {path.name: path.read_text("utf-8") for path in sorted(COURSE.glob("[0-9]*.md"))}
README = (ROOT / "README.md").read_text("utf-8")


def test_the_chapters_are_numbered_and_each_leads_to_the_next():
    index = (COURSE / "README.md").read_text("utf-8")
    assert len(CHAPTERS) >= 7
    for number, (name, text) in enumerate(CHAPTERS.items(), 1):
        assert name.startswith(f"{number}-") and text.startswith(f"# {number}. ")
        assert f"]({name})" in index and f"](docs/course/{name})" in README
    for name, following in pairwise(CHAPTERS):
        assert f"]({following})" in CHAPTERS[name].rpartition("</details>")[2]


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapter_opens_with_its_aim_and_needs_nothing_installed(name):
    text = CHAPTERS[name]
    assert "you will be able to" in text.split("\n\n")[1]
    assert not re.search("(from|import) (numpy|sklearn|pandas|matplotlib)", text)


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapter_ends_with_exercises_of_both_kinds_and_folded_answers_that_are_run(name):
    last_section = CHAPTERS[name].rpartition("\n## ")[2]
    _, *exercises = re.split(r"^\*\*\d\. ", last_section, flags=re.MULTILINE)
    assert last_section.startswith("Exercises") and 3 <= len(exercises) <= 5
    assert {exercise.partition(".")[0] for exercise in exercises} == {"By hand", "In code"}
    for exercise in exercises:
        [answer] = re.findall("<details>(.*)</details>", exercise, re.DOTALL)
        assert fenced(answer, "pycon") or fenced(answer, "console")


def test_every_picture_is_shown_on_some_page():
    pages = README + "".join(page.read_text("utf-8") for page in ROOT.glob("docs/**/*.md"))
    drawn = {path.name for path in (ROOT / "docs" / "pictures").glob("*.svg")}
    assert drawn == set(re.findall(r"pictures/([\w-]+\.svg)", pages))


def test_the_tests_that_the_readme_names_exist():
    named = re.findall(r"`(test_\w+)`", README)
    source = (ROOT / "tests" / "test_steps.py").read_text("utf-8")
    assert named and all(re.search(rf"@given.*\ndef {name}\(", source) for name in named)


def test_the_program_of_the_digits_is_the_code_of_its_chapter():
    program = ast.parse((ROOT / "examples" / "digits.py").read_text("utf-8"))
    chapter = ast.parse(fenced(CHAPTERS["5-images.md"], "python"))
    _docstring, *statements = program.body
    assert list(map(ast.unparse, statements)) == list(map(ast.unparse, chapter.body))


def test_the_program_draws_every_picture_of_its_chapter_with_nothing_installed(tmp_path):
    (tmp_path / "examples").mkdir()
    (ROOT / "examples" / "digits.csv").copy_into(tmp_path / "examples")
    python("-S", "-m", "examples.digits", cwd=tmp_path, check=True)
    shown = re.findall(r"\.\./pictures/([\w.-]+)", CHAPTERS["5-images.md"])
    assert sorted(path.name for path in tmp_path.glob("*.svg")) == sorted(shown)


def test_the_digits_are_the_first_of_those_that_scikit_learn_bundles():
    bundled = pytest.importorskip("sklearn.datasets").load_digits()
    digits = read_table(ROOT / "examples" / "digits.csv")
    assert bundled.data[:500].tolist() == digits.X
    assert list(map(DIGITS.index, digits.labels["digit"])) == bundled.target[:500].tolist()


@given(seeds)
def test_the_shadow_of_the_ellipse_reaches_one_standard_deviation(seed):
    *X, direction = cloud(7, 2, seed)
    C = covariance(X)
    values, P = jacobi(C)
    half_axes = [v * sqrt(value) for value, v in zip(values, P)]
    reach = hypot(*(Matrix(half_axes) @ direction)) / hypot(*direction)
    assert close(reach**2, variance_along(C, direction), 1e-10)


@given(seeds)
def test_the_noise_variance_is_the_most_likely_one_only_when_dividing_by_n(seed):
    X = cloud(8, 4, seed)
    likelihood = {ddof: PCA(2, ddof=ddof).fit(X).score(X) for ddof in (0, 1)}
    by_n, by_default = (PCA(2, ddof=ddof).fit(X).noise_variance_ for ddof in (0, 1))
    assert likelihood[0] > likelihood[1] and close(by_default, by_n * 8 / 7, 1e-10)


def test_numpy_gives_eigenvectors_as_the_course_says():
    np = pytest.importorskip("numpy")
    Z = center(FIVE).to_numpy()
    assert close(np.linalg.eigh(Z.T @ Z).eigenvalues, [2, 10])
    assert close(np.linalg.svd(Z).S ** 2, [10, 2])
    assert all(np.iscomplexobj(part) for part in np.linalg.eig(Z.T @ Z))
