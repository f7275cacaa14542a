import re
import shutil
import subprocess
from html import unescape
from xml.etree import ElementTree

import pytest

from helpers import IRIS, close, cloud, iris
from purepca import PCA, covariance, explain, standardize, summary
from purepca.report.samples import MOST_POINTS
from purepca.teach.practice.sheet import Practice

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
    assert r"\frac{3}{\sqrt{2}}" in lesson.markdown() == lesson._repr_markdown_()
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


def test_markdown_ends_the_line_after_each_row_and_starts_none_like_a_list():
    page = explain("1 2 3; -4 0 1; 2 2 -7; 0 1 1").markdown()
    assert "\\\\\n" in page and not re.search(r"\\\\.|^[-+] ", page, re.MULTILINE)


def test_pages_need_no_network():
    for page in explain().html(), summary(PCA().fit(iris()), iris()).html():
        assert not re.search(r"src=|href=|url\(|@import|fetch", page)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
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
def test_latex_compiles(tmp_path, page):
    (tmp_path / "page.tex").write_text(page().latex(), encoding="utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "page.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stdout[-1000:]


def test_correlations_and_contributions_meet_their_definitions():
    model = PCA().fit(iris())
    report = summary(model)
    both = [[*x, *y] for x, y in zip(iris(), model.transform(iris()))]
    assert close([report.correlations(i) for i in range(4)], covariance(standardize(both))[4:, :4])
    assert close([sum(report.contributions(i)) for i in range(4)], [1] * 4)


def test_the_report_has_its_plots_and_a_label_on_every_point(shell):
    shell.ok("fit", IRIS, "--report", "r.html", "--color", "species")
    scree, scores, _distances, biplot, _circle = pictures(shell.read("r.html"))
    assert "PC1: 92.46%" in scree.itertext() and "petal_width" in biplot.itertext()
    points = [element for element in scores if len(element)]
    assert len(points) == 150 and points[50][0].text == "versicolor, row 51"
    assert len({point.get("fill") for point in points}) == 3


def test_the_biplot_has_equal_axes():
    X = [[3, 0], [-3, 0], [0, 1], [0, -1]]
    biplot = summary(PCA().fit(X), X).biplot()
    right, left, top, bottom = (e for e in pictures(biplot._repr_svg_())[0] if len(e))
    across = float(right.get("cx")) - float(left.get("cx"))
    assert close(across / 3, float(bottom.get("cy")) - float(top.get("cy")), 0.002)


@pytest.mark.parametrize("shape", [(20_000, 2), (6, 5000)])
def test_the_report_stays_light_and_keeps_outliers(shape):
    X = [*cloud(*shape), [99] * shape[1]]
    report = summary(PCA().fit(X), X, color=range(len(X)))
    assert len(report.html()) < 900_000 and report.samples[-1].row == len(X)
    assert len(report.samples) >= min(len(X), MOST_POINTS)


def test_plots_that_lack_what_they_need_say_so():
    with pytest.raises(ValueError, match="needs the data"):
        summary(PCA().fit(iris())).scatter()
    report = summary(PCA(1).fit(iris()), iris())
    assert len(pictures(report.html())) == 3
    with pytest.raises(ValueError, match="needs 2 components"):
        report.biplot()
