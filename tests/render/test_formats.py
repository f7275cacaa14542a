"""A page is the same in every format, and names stay text."""

import base64
import re
import shutil
import subprocess
from html import unescape
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import calls, cloud, iris
from purepca import PCA, explain, practice, summary, trace
from purepca.render.document import shortened
from purepca.teach.practice.sheet import Practice

ENGINES = ["pdflatex", "lualatex", "xelatex"]
NAMES = [
    "<script>alert(1)</script>",
    "\\input{x} $a_b$ 5% #&~^",
    "**[x](y)** | `z`\x1b[31m",
    "é驹λ",
]
AWKWARD = [dict(zip(NAMES, row)) for row in iris()[::15]]


def pictures(page):
    return [ElementTree.fromstring(svg) for svg in re.findall("<svg.*?</svg>", page, re.DOTALL)]


def test_a_formula_has_the_same_content_in_every_format():
    lesson = explain()
    assert r"v_{2} = \left(- 1 , 1\right)" in lesson.latex()
    assert r"\frac{3}{\sqrt{2}}" in lesson.markdown()
    formulas = re.findall("<math.*?</math>", lesson.html())
    assert "v2=(−1,1)" in "".join("".join(ElementTree.fromstring(f).itertext()) for f in formulas)


def test_names_stay_text_in_every_format():
    report = summary(PCA().fit(AWKWARD), AWKWARD, labels=NAMES[:2] * 5, color=NAMES[:2] * 5)
    for page in explain(AWKWARD), report:
        assert "<script>alert" not in page.html() and NAMES[0] in unescape(page.html())
        assert len(pictures(page.html())) >= 3
        assert "\\input" not in page.latex() and "[x](y)" not in page.markdown()
        assert "<script" not in page.markdown() and not re.search(r"\$a|b\\?\$", page.markdown())
        assert "\x1b" not in page.text() + page.html() + page.markdown() + page.latex()


def images(markup):
    found = re.findall(r'<img alt="[^"]+" src="data:image/svg\+xml;base64,(.*?)">', markup)
    return [base64.b64decode(text).decode() for text in found]


def test_a_notebook_gets_each_picture_as_an_image_and_no_style_or_script():
    lesson, report = explain(AWKWARD), summary(PCA().fit(iris()), iris())
    shown = lesson._repr_markdown_(), report._repr_html_(), report.scree()._repr_html_()
    assert not re.search("<svg|<style|<script|<input", "".join(shown))
    for cell, page, count in zip(shown, (lesson.html(), report.html(), report.scree()), (4, 5, 1)):
        assert len(images(cell)) == count and all(svg in page for svg in images(cell))
    assert r"\frac" in explain()._repr_markdown_() and "<img" not in lesson.markdown()


def test_html_and_svg_are_ascii_and_keep_every_name():
    X = {"驹 é": [1, 3, 4], "λ😀": [2, 5, -4]}
    report = summary(PCA().fit(X), X)
    for page in explain(X).html(), report.html(), report.biplot():
        assert page.isascii() and all(name in unescape(page) for name in X)
    assert practice(answers=True).html().isascii() and trace().html().isascii()


def test_markdown_ends_the_line_after_each_row_and_starts_none_like_a_list():
    page = explain("1 2 3; -4 0 1; 2 2 -7; 0 1 1").markdown()
    assert "\\\\\n" in page and not re.search(r"\\\\.|^[-+] ", page, re.MULTILINE)


def test_pages_need_no_network():
    for page in explain().html(), summary(PCA().fit(iris()), iris()).html():
        assert not re.search(r"src=|href=|url\(|@import|fetch", page)


def typeset(page, engine, folder):
    if not shutil.which(engine):
        pytest.skip(f"needs {engine}")
    (folder / "page.tex").write_text(page.latex(), encoding="ascii")
    command = [engine, "-interaction=nonstopmode", "-halt-on-error", "page.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True)
    assert done.returncode == 0, done.stdout[-1000:]
    assert b"Missing character" not in (folder / "page.log").read_bytes()


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    "page",
    [
        explain,
        lambda: explain(AWKWARD, standardize=True),
        lambda: explain([[x * 1e-9 for x in row] for row in cloud(12, 10)]),
        lambda: Practice(1, 4, 3, answers=True),
        lambda: explain("8 0 1; 0 8 3; 1 3 5", covariance=True, point="1 2 3", whiten=True),
        lambda: summary(PCA().fit(AWKWARD)),
    ],
)
@pytest.mark.sweep(sample=2)
def test_latex_compiles(tmp_path, page, engine):
    typeset(page(), engine, tmp_path)


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")
@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.sweep(sample=1)
def test_every_engine_prints_every_letter(tmp_path, engine):
    words = ["výška", "šířka", "długość", "Größe", "ağırlık", "Œuvre", "tömegű", "på_ø"]
    letters = [chr(code) for code in [*range(0xA1, 0x250), *range(0x1E00, 0x1F00)]]
    names = [*words, *("".join(letters[i::16]) for i in range(16))]
    typeset(summary(PCA(2).fit(dict(zip(names, zip(*cloud(9, 24)))))), engine, tmp_path)
    text = subprocess.run(["pdftotext", "page.pdf", "-"], cwd=tmp_path, capture_output=True).stdout
    assert all(word in text.decode() for word in words)


@given(st.lists(st.text("ab 很", max_size=40), max_size=12), st.integers(12, 25))
def test_names_that_are_cut_stay_different(names, most):
    cut = shortened(names, most)
    assert len(set(cut)) == len(set(names)) and all(len(name) <= most for name in cut)


@given(
    st.lists(st.text("北京市区海人民政府서울시", min_size=5, max_size=30), max_size=8, unique=True)
)
def test_an_east_asian_name_is_cut_only_at_an_end(names):
    for name, short in zip(names, shortened(names, 22)):
        kept = short.partition(" #")[0].strip("…")
        assert len(kept) >= min(len(name), 8) and (name.startswith(kept) or name.endswith(kept))


def test_east_asian_names_that_begin_alike_keep_their_ends():
    names = [f"北京市朝阳区人民政府办公室第{n}分部" for n in "一二"]
    assert shortened(names, 14) == ["…公室第一分部", "…公室第二分部"]


def test_a_label_as_long_as_a_book_is_never_read_whole():
    X, book = [[9, 9, 1], *cloud(9, 3)], "word " * 20_000
    report = summary(PCA().fit(X), X, labels=[book, *"abcdefghi"], color=[book, "b"] * 5)
    assert len(calls(report.html)) < len(book) and len(report.html()) < len(book)


def test_long_names_keep_the_part_that_differs():
    topics = "price", "service", "delivery", "quality"
    X = [{f"Satisfaction with {t} (1-10 scale)": x for t, x in zip(topics, row)} for row in iris()]
    report = summary(PCA().fit(X))
    for page in (
        report.text().partition("weight of")[2],
        report.latex().partition("weight of")[2],
        report.biplot(),
    ):
        assert all(topic in page for topic in topics)


def test_no_page_is_wider_than_a_phone(phone):
    for page in explain(), explain(iris()), summary(PCA().fit(iris()), iris()):
        phone.set_content(page.html())
        assert phone.evaluate("document.documentElement.scrollWidth") == 360


def test_pages_follow_dark_mode_on_screen_but_not_in_print(phone):
    phone.set_content(explain().html())
    colors = """[getComputedStyle(document.body).backgroundColor,
                 getComputedStyle(document.querySelector('rect')).fill]"""
    phone.emulate_media(color_scheme="dark")
    assert phone.evaluate(colors) == ["rgb(21, 24, 28)"] * 2
    phone.emulate_media(media="print")
    assert phone.evaluate(colors) == ["rgb(255, 255, 255)"] * 2
    assert phone.locator(".steps").is_hidden() and phone.locator(".in-print:visible").count() == 2
