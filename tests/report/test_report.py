"""What a summary and a report say and draw."""

import re
from html import unescape
from itertools import combinations
from math import dist, exp, hypot
from string import ascii_lowercase
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import IRIS, close, cloud, iris
from purepca import PCA, Matrix, covariance, standardize, summary
from purepca.render.svg import PALETTE
from purepca.report.gathering import MOST_POINTS
from purepca.report.plots import ramp
from strategies import seeds


def pictures(page):
    return [ElementTree.fromstring(svg) for svg in re.findall("<svg.*?</svg>", page, re.DOTALL)]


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
@pytest.mark.sweep(sample=1)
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


@pytest.mark.parametrize("i", [9, 2, -1, 0.0, "0"])
def test_a_component_that_the_model_lacks_is_refused(i):
    report = summary(PCA(2).fit(iris()), iris())
    for ask in report.correlations, report.contributions, lambda i: report.scatter(i, 1):
        with pytest.raises(ValueError, match="from 0 to 1, got"):
            ask(i)


def test_a_dominant_column_is_named():
    X = [dict(zip("abc", row)) for row in Matrix(cloud(20, 3)) * [1, 99, 1]]
    assert "b alone holds 99." in summary(PCA().fit(X)).text()
    assert (
        "alone"
        not in summary(PCA(standardize=True).fit(X)).text() + summary(PCA().fit(iris())).text()
    )


def parts(svg, kind):
    return [
        e for e in ElementTree.fromstring(svg) if e.get("class") == kind or e.tag.endswith(kind)
    ]


def assert_each_name_is_plain(svg, marks):
    """`marks` maps each name to its pixel."""
    leaders = [[float(e.get(x)) for x in ("x1", "y1", "x2", "y2")] for e in parts(svg, "leader")]
    for text in parts(svg, "name"):
        at, own = (float(text.get("x")), float(text.get("y")) - 4), marks[text.text]
        half_width = 8 * len(text.text)
        is_led = any(
            dist(line[:2], own) < 0.2
            and dist(line[:2], line[2:]) > 15
            and dist(line[2:], at) < half_width + 9
            for line in leaders
        )
        assert is_led or dist(at, own) == min(dist(at, mark) for mark in marks.values())


@given(seeds, st.sampled_from([5, 40, 60, 200]))
def test_each_rows_name_is_nearest_its_own_point_or_has_a_leader(seed, n):
    X = cloud(n, 3, seed)
    model = PCA(2).fit(X)
    report = summary(model, X, labels=[f"name {i}" for i in range(n)])
    for svg in report.distances(), report.scatter():
        marks = {
            e[0].text.split(",")[0]: (float(e.get("cx")), float(e.get("cy")))
            for e in parts(svg, "circle")
        }
        assert_each_name_is_plain(svg, marks)
    distances = model.t_squared(X)
    assert parts(svg, "name")[0].text == f"name {distances.index(max(distances))}"


@given(
    seeds,
    st.integers(3, 14),
    st.sampled_from(["c{}", "a rather long name, number {} of many", "很长的名字" * 5 + "{}"]),
)
def test_each_arrow_has_its_name_on_its_own_side(seed, p, form):
    X = [{form.format(j): x for j, x in enumerate(row)} for row in cloud(20, p, seed, 1 + seed % 3)]
    report = summary(PCA().fit(X), X)
    for svg in report.biplot(0, 2), report.circle():
        tips = [
            tuple(map(float, e.get("points").split()[0].split(","))) for e in parts(svg, "polygon")
        ]
        shaft = next(e for e in parts(svg, "line") if e.get("stroke-width") == "2")
        origin, names = (float(shaft.get("x1")), float(shaft.get("y1"))), parts(svg, "name")
        assert len({text.text for text in names}) == len(tips) == p
        assert all(svg.count(f"{text.text} ") == 1 for text in names if text.text.startswith("["))
        assert_each_name_is_plain(svg, {text.text: tip for text, tip in zip(names, tips)})
        for text, tip in zip(names, tips):
            at = float(text.get("x")), float(text.get("y")) - 4.55
            outward = sum((a - o) * (t - o) for a, t, o in zip(at, tip, origin))
            assert outward > -0.2 * (dist(at, origin) + dist(tip, origin))


def test_the_scree_plot_has_its_own_scale_and_shows_what_was_not_kept():
    bars = [
        e for e in parts(summary(PCA(2).fit(cloud(40, 9, factors=0))).scree(), "rect") if len(e)
    ]
    assert len(bars) == 9 and float(bars[0].get("height")) > 200
    assert [bar.get("fill") == bars[0].get("fill") for bar in bars] == [True] * 2 + [False] * 7


def test_a_spectrum_gets_curves_and_other_columns_tables():
    spectra = [
        [a * exp(-(((j - 30) / 9) ** 2)) + b * j / 99 for j in range(90)] for a, b in cloud(9, 2)
    ]
    curved, plain = (summary(PCA(2).fit(X)) for X in (spectra, cloud(9, 90)))
    assert "Contributions" not in curved.html() and "column&#x27;s weight" in curved.html()
    assert "Peak at" in curved.text() and "Contributions" in plain.html()


def test_columns_with_different_words_for_names_or_with_no_order_are_no_curve():
    smooth = [[a * exp(-(((j - 25) / 9) ** 2)) + b for j in range(52)] for a, b in cloud(9, 2)]
    words = [f"{first}{second}" for first in "ab" for second in ascii_lowercase]
    cases = [
        (smooth, [f"NIR.{900 + 2 * j} nm" for j in range(52)], True),
        (smooth, words, False),
        (smooth, [f"{word} {10 * j}" for j, word in enumerate(words, 1)], False),
        (cloud(9, 52), [f"ENSG{100 + j * j:08}" for j in range(52)], False),
    ]
    for X, names, is_curve in cases:
        text = summary(PCA(2).fit(dict(zip(names, zip(*X))))).text()
        assert ("curve" in text) == is_curve == ("weight of each column" not in text)


@given(seeds, st.integers(1, 4))
def test_the_typical_distances_are_what_the_training_rows_average(seed, k):
    X = cloud(20, 5, seed)
    model = PCA(k, ddof=0).fit(X)
    averages = [sum(each) / 20 for each in (model.t_squared(X), model.squared_error(X))]
    _, t_squared, error = summary(model, X).typical_distances()
    assert close(t_squared, averages[0], 1e-9) and close(error, averages[1], 1e-9)


def test_the_colors_of_groups_are_far_apart():
    colors = [bytes.fromhex(color[1:]) for color in PALETTE]
    assert min(hypot(*(x - y for x, y in zip(a, b))) for a in colors for b in colors if a != b) > 60
    assert len(set(colors)) >= 10


def test_a_tap_names_the_nearest_point_and_a_wide_table_is_whole_in_print(phone):
    names = [f"Satisfaction with {i} (1-10 scale), as reported" for i in range(9)]
    X = [dict(zip(names, row)) for row in cloud(30, 9)]
    phone.set_content(summary(PCA().fit(X), X, labels=[f"person {i}" for i in range(30)]).html())
    plot = phone.locator("figure:has(output)").first
    plot.locator("circle:has(title)").nth(7).click(force=True)
    assert plot.locator("output").inner_text() == "person 7, row 8"
    hidden = """[...document.querySelectorAll('table')]
                .map(t => t.offsetWidth - t.parentElement.offsetWidth)"""
    assert max(phone.evaluate(hidden)) > 0 and names[3] in phone.inner_text("table >> nth=-1")
    phone.set_viewport_size({"width": 680, "height": 960})  # the printed width of A4
    phone.emulate_media(media="print")
    assert max(phone.evaluate(hidden)) <= 0


@pytest.mark.parametrize("header", ["", ",".join(f"V{j}" for j in range(1, 62)) + "\n"])
def test_noise_beside_a_label_is_no_spectrum(shell, header):
    rows = (",".join(map(str, ["rock", *row])) + "\n" for row in cloud(30, 60, factors=0))
    assert "curve" not in shell.ok("fit", shell.file(header + "".join(rows)), "-k2")


def test_only_a_name_that_is_too_long_is_cut_and_the_key_has_it_whole():
    long = (
        "Share of women aged 25 to 34 with a degree",
        "Share of women aged 35 to 44 with a degree",
    )
    names = ["North Dakota", "北京市朝阳区人民政府办公室第一分部", *long]
    X = [dict(zip(names, row)) for row in cloud(4, 4)]
    report = summary(PCA().fit(X), X, labels=names)
    for svg in report.scatter(), report.circle():
        drawn = [text.text for text in parts(svg, "name")]
        key = " ".join(
            text.text for text in parts(svg, "text") if text.get("text-anchor") == "start"
        )
        assert "North Dakota" in drawn and "Dakota" not in key
        assert all(name in key for name in names[1:]) and max(map(len, drawn)) <= 22
    assert {"25", "44"} <= set(
        re.findall(r"\d+", " ".join(e.text for e in parts(report.scatter(), "name")))
    )


@given(seeds)
def test_numbers_in_a_plot_stay_apart_from_each_other_and_from_the_ticks(seed):
    X = cloud(60, 2, seed)
    svg = summary(PCA().fit(X), X, labels=range(60)).scatter()
    spans = [(float(e.get("x")), float(e.get("y")), 3.2 * len(e.text)) for e in parts(svg, "name")]
    assert all(x - half > 66 for x, _, half in spans)  # the ticks end at 59
    for (x, y, half), (u, v, other) in combinations(spans, 2):
        assert abs(y - v) > 12 or abs(x - u) - half - other > 10


def test_the_dark_end_of_the_ramp_shows_on_dark_paper():
    def luminance(color):  # as WCAG has it
        linear = [((x / 255 + 0.055) / 1.055) ** 2.4 for x in bytes.fromhex(color[1:])]
        return sum(x * w for x, w in zip(linear, (0.2126, 0.7152, 0.0722))) + 0.05

    steps = [luminance(ramp(i / 8)) for i in range(9)]
    assert steps == sorted(steps) and steps[0] > 3 * luminance("#15181c")


def test_a_tap_on_a_printed_name_names_its_own_row(phone):
    X = cloud(50, 3)
    phone.set_content(summary(PCA().fit(X), X, labels=[f"person {i}" for i in range(50)]).html())
    plot = phone.locator("figure:has(output)").first
    plot.scroll_into_view_if_needed()
    names = plot.locator(".name").all()
    assert len(names) > 20
    for name in names:
        box = name.bounding_box()
        phone.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        assert plot.locator("output").inner_text().startswith(f"{name.text_content()}, row")


@pytest.mark.parametrize("p", [4, 30, 300])
@pytest.mark.parametrize("seed", range(3))
def test_a_sentence_names_the_heaviest_columns_and_the_biplot_draws_them(seed, p):
    X = {f"c{j}": column for j, column in enumerate(zip(*cloud(20, p, seed)))}
    model = PCA(4).fit(X)
    report = summary(model, X)
    sentences = re.findall(r"<p>PC\d holds (.*?)</p>", unescape(report.html()))
    drawn = {text.get("data-about") for text in parts(report.biplot(), "name")}
    assert len(sentences) == 3 and len(drawn) <= 14
    for i, (sentence, weights) in enumerate(zip(sentences, model.components_)):
        named = re.findall(r"(c\d+) \((.*?)\)", sentence)
        heaviest = sorted(zip(X, weights), key=lambda pair: -abs(pair[1]))[: len(named)]
        assert named and [name for name, _ in named] == [name for name, _ in heaviest]
        shown = [float(x.replace("−", "-")) for _, x in named]
        assert close(shown, [x for _, x in heaviest], 0.05)
        assert i == 2 or {name for name, _ in named} <= drawn


def test_a_number_in_place_of_a_name_means_one_column_on_the_whole_page():
    keys = set()
    for seed in range(8):
        names = [f"a long name for number {j}" for j in range(14)]
        X = dict(zip(names, zip(*cloud(20, 14, seed, factors=1))))
        keys.update(re.findall(r">\[(\d+)\] = .*? (\d+)<", summary(PCA().fit(X), X).html()))
    assert keys and all(int(number) == int(j) + 1 for number, j in keys)


@pytest.mark.parametrize(
    "form",
    ["WWW MAXIMUM WARMTH {} MM", "W{}" + "M" * 150, "很长的名字" * 30 + "{}", "ЖШЩ Ю {} " * 20],
)
@pytest.mark.parametrize("is_smooth", [False, True])
def test_no_text_runs_over_the_edge_of_its_plot(phone, form, is_smooth):
    rows = [[a * j + b for j in range(45)] for a, b in cloud(12, 2)] if is_smooth else cloud(12, 9)
    names = [form.replace("{}", str(j)) for j in range(45)]
    X = dict(zip(names, zip(*rows)))
    report = summary(PCA(2).fit(X), X, labels=names[:12], color=names[:3] * 4)
    clipped = """[...document.querySelectorAll('text')].filter(text => {
        const a = text.getBoundingClientRect(), b = text.closest('svg').getBoundingClientRect();
        return a.left < b.left || a.right > b.right;
    }).map(text => text.textContent)"""
    phone.set_content(report.html())
    assert phone.evaluate(clipped) == []


@pytest.mark.parametrize("scrolled", [-600, -100, 150])
def test_the_answer_to_a_tap_is_on_the_screen_and_by_the_tap(phone, scrolled):
    X = cloud(30, 3)
    labels = [f"a label that is much too long for a plot, number {i}" for i in range(30)]
    phone.set_content(summary(PCA().fit(X), X, labels=labels).html())
    plot = phone.locator("figure:has(output)").first
    phone.evaluate("y => scrollTo(0, y)", plot.bounding_box()["y"] + scrolled)
    for x in 20, 180, 340:
        y = max(5, 30 - scrolled)
        phone.mouse.click(x, y)
        box = plot.locator("output").bounding_box()
        assert 0 <= box["x"] <= 360 - box["width"] and 0 <= box["y"] <= 740 - box["height"]
        assert 10 < max(box["y"] - y, y - box["y"] - box["height"]) < 40
