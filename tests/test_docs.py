"""The docs say what is so: their Python and their commands run, and give what they show."""

import doctest
import inspect
import re
import shlex
import shutil
from fractions import Fraction

import pytest

from docs.pictures.draw import HERE, pictures
from helpers import ROOT, fenced, python
from purepca import PCA, check, explain, read_table
from purepca.cli.arguments import parser
from purepca.teach.lab.check_steps import STEPS
from purepca.teach.lab.slips import RAISES, SLIPS

PAGES = [ROOT / "README.md", ROOT / "examples" / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
TEXT = {page.relative_to(ROOT).as_posix(): page.read_text(encoding="utf-8") for page in PAGES}


def blocks(name, language):
    return fenced(TEXT[name], language)


def run_python(text, name):
    """First the code to copy, and then the sessions that use it."""
    names = {}
    exec(fenced(text, "python"), names)
    test = doctest.DocTestParser().get_doctest(fenced(text, "pycon"), names, name, name, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test).failed == 0


@pytest.mark.parametrize("name", [name for name in TEXT if blocks(name, "pycon")])
def test_the_python_gives_what_is_shown(name, monkeypatch, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)  # since a page may write pictures
    for oracle in re.findall("(?:from|import) (sklearn|numpy)", TEXT[name]):
        pytest.importorskip(oracle)
    run_python(TEXT[name], name)


@pytest.mark.parametrize("name", [name for name in TEXT if blocks(name, "console")])
def test_the_commands_give_what_is_shown(name, tmp_path):
    for folder in "purepca", "examples", "docs":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for entry in ("\n" + blocks(name, "console")).split("\n$ ")[1:]:
        line, _, shown = entry.partition("\n")
        program, *arguments = shlex.split(line)
        done = python(*["-m", "purepca"] * (program == "purepca"), *arguments, cwd=tmp_path)
        assert done.returncode == 0, (line, done.stderr)
        got = "\n".join(done.stdout.decode().splitlines())
        assert doctest.OutputChecker().check_output(shown.strip(), got.strip(), doctest.ELLIPSIS), (
            got
        )


def test_the_first_command_needs_nothing_installed():
    _, *arguments = shlex.split(blocks("README.md", "sh").splitlines()[0])
    assert b"92.46%" in python("-S", *arguments, env={"PYTHONPATH": ""}).stdout


def test_links_lead_somewhere():
    for page, text in zip(PAGES, TEXT.values()):
        for target, anchor in re.findall(r'(?:\]\(|src=")(?!https:)([^)#"]*)#?([^)"]*)', text):
            path = page.parent / target if target else page
            content = path.read_text(encoding="utf-8", errors="replace")
            headings = re.findall("^#+ (.*)", content, re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
            assert not anchor or anchor in slugs, (page, target, anchor)


def test_the_pictures_are_current():
    def gist(svg):  # the last digit of a coordinate may round either way
        return re.sub(r"\d+\.\d\b", "", svg.strip())

    for name, svg in pictures().items():
        assert gist((HERE / name).read_text(encoding="utf-8")) == gist(svg)


def test_the_references_are_complete():
    commands = parser()._actions[-1].choices.values()
    options = {
        action.option_strings[0]
        for c in commands
        for action in c._actions[1:]
        if action.option_strings
    }
    assert all(f"`{option}" in TEXT["docs/command-line.md"] for option in options)
    library = TEXT["docs/library.md"]
    assert all(name in library for name in dir(PCA) if not name.startswith("_"))
    assert all(f"| `{slip}` |" in library for slip in (RAISES, *SLIPS))
    assert all(f"| `{step.signature}` |" in library for step in STEPS.values())
    steps = re.findall(r"`(\w+)`", library.partition("| Steps |")[2].partition("\n\n")[0])
    assert len(steps) > 20 and set(steps) <= set(vars(explain()))


def test_the_options_for_the_form_of_a_file_are_the_keywords_of_read_table():
    opening, form, *others = TEXT["docs/tables.md"].split("\n## ")
    keywords = set(inspect.signature(read_table).parameters) - {"source"}
    assert set(re.findall(r"`--([a-z-]+)", form)) == keywords
    for option in set(re.findall(r"`--([a-z-]+)", "".join(others))) - keywords:
        assert f"`--{option}`" in opening.partition("But")[2]


@pytest.mark.parametrize(
    ("true", "written", "is_right"),
    [
        ("6.6151", "6.61", True),
        ("6.6151", "6.62", True),
        ("6.6151", "6.63", False),
        ("0.3251", "0.33", True),
        ("0.3251", "1/3", False),
        ("9.738", "10", True),
        ("2.416", "2", False),
        ("12.25", "12", False),
    ],
)
def test_the_examples_of_a_right_number_are_marked_as_the_docs_say(true, written, is_right):
    rules = TEXT["docs/command-line.md"].partition("### What is right")[2].partition("###")[0]
    assert true in rules and written in rules
    X = [[Fraction(true) - 1, 0], [Fraction(true) + 1, 2]]
    assert check(X, {"mean": f"{written} 1"}).correct == is_right
