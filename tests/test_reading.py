"""The aids to reading a result: how many components, which rows, which columns."""

import csv
import json
from math import dist, exp, hypot
from random import Random
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import IRIS, close, cloud, iris, orthonormal
from purepca import PCA, Matrix, Vector, covariance, explain, standardize, summary
from purepca.model.parallel import chance_factor
from purepca.render.document import shortened
from purepca.render.svg import PALETTE
from purepca.table import body
from strategies import seeds

CORRELATIONS = ',a b,c,d\n"a b",1,0.8,0.2\nc,0.8,1,0.4\nd,0.2,0.4,1\n'


def as_csv(names, rows):
    return "\n".join(",".join(map(str, row)) for row in [names, *rows])


def questionnaire(n, traits, seed):
    gauss = Random(seed).gauss
    people = ([gauss(0, 1) for _ in range(traits)] for _ in range(n))
    return [[t + gauss(0, s) for t in person for s in (0.5, 0.8, 1, 1.5)] for person in people]


@pytest.mark.parametrize("traits", [2, 3])
def test_parallel_analysis_finds_the_traits_whole_or_streamed(traits, tmp_path):
    X = questionnaire(300, traits, seed=traits)
    streamed = PCA("parallel", standardize=True).partial_fit(X[:99]).partial_fit(X[99:])
    streamed.save(tmp_path / "m.json")
    assert (
        PCA("parallel", standardize=True).fit(X).n_components_ == streamed.n_components_ == traits
    )
    assert PCA.load(tmp_path / "m.json").n_components == "parallel"


def test_parallel_analysis_of_noise_wide_data_and_too_many_columns():
    assert PCA("parallel").fit([[*row, 7] for row in cloud(80, 6, factors=0)]).n_components_ == 1
    assert PCA("parallel", standardize=True).fit(cloud(12, 40, factors=2)).n_components_ == 2
    with pytest.raises(ValueError, match="at most 300"):
        PCA("parallel").fit([[0.0] * 301] * 301)


@pytest.mark.parametrize(("second", "k"), [(1.11, 1), (1.19, 2)])
def test_parallel_analysis_sets_the_bar_at_the_95th_percentile(second, k):
    # The second variance of 100 x 4 standardized noise has median 1.05, and 95th percentile 1.14.
    a, b, c, d = map(Vector, orthonormal(4, 100, seed=0, centered=True))
    r = second - 1  # two columns with the correlation r have the variances 1 + r and 1 - r
    X = Matrix([a, a + b / 3, c, r * c + (1 - r * r) ** 0.5 * d]).T
    assert PCA("parallel", standardize=True).fit(X).n_components_ == k


def test_a_chance_factor_has_the_products_that_rows_of_noise_would():
    rng, n = Random(0), 6
    products = [(F.T @ F).tolist() for F in (chance_factor(n, 3, rng) for _ in range(3000))]
    assert close([sum(G[j][j] for G in products) / 3000 for j in range(3)], [n - 1] * 3, 0.04)
    assert close(sum(G[1][2] ** 2 for G in products) / 3000, n - 1, 0.1)


@pytest.mark.parametrize("standardized", [False, True])
def test_t_squared_and_q_meet_their_definitions(standardized):
    X, new = Matrix(cloud(30, 5)) * [1, 9, 3, 1, 2], Matrix(cloud(4, 5, seed=3))
    model = PCA(2, standardize=standardized, whiten=True).fit(X)
    errors = (new - model.inverse_transform(model.transform(new))) / model.scale_
    assert close(model.t_squared(new), [y @ y for y in model.transform(new)])
    assert close(model.squared_error(new), [e @ e for e in errors])
    assert close(sum(model.t_squared(X)), 2 * 29) and not any(PCA().fit(X).squared_error(new))


def test_q_keeps_its_digits_beside_a_column_in_large_units():
    X = Matrix(cloud(30, 4)) * [1e12, 1, 1, 1]
    model = PCA(2).fit(X)
    assert close(sum(model.squared_error(X)) / 29, 2 * model.noise_variance_, 1e-11)


def test_the_leading_part_of_a_fit_is_the_fit_of_that_many_components():
    X = cloud(30, 6)
    part, wanted = PCA(4).fit(X).result_.leading(2), PCA(2).fit(X).result_
    assert close(part.noise_variance, wanted.noise_variance)
    assert close(part.other_variances, wanted.other_variances)


def test_distances_from_fit_and_transform(shell):
    shell.ok("fit", IRIS, "-k", 2, "--distances", "--scores", "s.csv", "--save", "m.json")
    assert shell.ok("transform", "m.json", IRIS, "--distances") == shell.read("s.csv")
    header, *rows = csv.reader(shell.out.splitlines())
    assert header[-2:] == ["T2", "Q"] and "typical" in shell.err
    assert close([float(row[-1]) for row in rows], PCA(2).fit(iris()).squared_error(iris()))
    assert "(row 132)" in shell.ok("fit", IRIS, "-k", 2, "--distances")


def test_supplementary_columns_do_not_shape_the_components(shell, monkeypatch):
    monkeypatch.setattr(body, "CELLS_AT_ONCE", 50)
    rows = [
        [*row[:3], 10**12 + round(10 * row[3]) if i % 9 else "NA"] for i, row in enumerate(iris())
    ]
    result = shell.fit(as_csv("abcd", rows), "--supplementary", "d")
    Y = PCA().fit_transform([row[:3] for row in rows])
    both = [[*y, row[3]] for y, row in zip(Y, rows) if row[3] != "NA"]
    assert (result["n_samples"], result["columns"]) == (150, list("abc"))
    assert close(result["supplementary"]["d"], covariance(standardize(both))[3, :3])
    assert close(result["contributions"], Matrix(v * v for v in Matrix(result["components"])))


@pytest.mark.parametrize("option", ["--supplementary=species", "--columns=petal_width,species"])
def test_a_column_of_text_is_refused_as_such_and_not_taken_for_gaps(shell, option):
    message = shell.refusal("fit", IRIS, option)
    assert "'species' is text: it has 'setosa' on line 2" in message
    assert "--na" not in message


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ("NA NA NA NA NA", "is empty"),
        ("x y x y x", "is empty"),
        ("NA NA 4 NA NA", "got none in 's'"),  # its only value is in the row that is dropped
        ("NA 4 5 NA NA", "got only one in 's'"),
        ("4 4 4 4 4", "got only one in 's'"),
    ],
)
def test_a_supplementary_column_that_does_not_vary_is_refused(shell, cells, words):
    name = shell.file(as_csv("abs", zip([1, 2, "NA", 4, 7], [3, 1, 2, 6, 5], cells.split())))
    assert words in shell.refusal("fit", name, "--supplementary=s", "--na=x,y", "--scores=s.csv")
    assert not (shell.folder / "s.csv").exists()


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_the_unit_of_a_supplementary_column_does_not_matter(shell, unit):
    ours, plain = (
        shell.fit(as_csv("abc", Matrix(cloud(20, 3)) * [1, 1, size]), "--supplementary=c")
        for size in (unit, 1)
    )
    assert close(ours["supplementary"]["c"], plain["supplementary"]["c"])


@pytest.mark.parametrize("i", [9, 2, -1, 0.0, "0"])
def test_a_component_that_the_model_lacks_is_refused(i):
    report = summary(PCA(2).fit(iris()), iris())
    for ask in report.correlations, report.contributions, lambda i: report.scatter(i, 1):
        with pytest.raises(ValueError, match="from 0 to 1, got"):
            ask(i)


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
        ("1,2\n2,1", "", "no negative variance"),
        ("1,2\n2,5\n3,3", "", "square"),
    ],
)
def test_what_a_covariance_matrix_cannot_give_or_be(shell, text, options, message):
    assert message in shell.refusal("fit", shell.file(text), "--covariance", *options.split())


def test_a_dominant_column_is_named():
    X = [dict(zip("abc", row)) for row in Matrix(cloud(20, 3)) * [1, 99, 1]]
    assert "b alone holds 99." in summary(PCA().fit(X)).text()
    assert (
        "alone"
        not in summary(PCA(standardize=True).fit(X)).text() + summary(PCA().fit(iris())).text()
    )


def test_a_class_code_is_not_left_in_the_pca_unasked(shell):
    name = shell.file(as_csv([*"abcd", "kind"], ([*row, i // 50] for i, row in enumerate(iris()))))
    assert "--exclude kind" in shell.refusal("fit", name, "--report", "r.html", "--color", "kind")
    for options in ["kind", "--exclude=kind"], ["kind", "--columns=a:kind"], ["a"]:
        assert shell.run("fit", name, "--report", "r.html", "--color", *options) == 0


def test_rows_are_named_by_the_most_distinct_label_or_the_one_given(shell):
    rows = (["ab"[i % 2], f"n{i}", 100 + i * i, *row] for i, row in enumerate(cloud(9, 3)))
    name = shell.file(as_csv(["group", "who", "code", *"xyz"], rows))
    shell.ok("fit", name, "--report", "r.html", "--axes", "1,3")
    assert "<title>n4, row 5" in shell.read("r.html") and ">PC3 (" in shell.read("r.html")
    result = json.loads(shell.ok("fit", name, "--report", "r.html", "--label", "code", "--json"))
    assert "<title>116, row 5" in shell.read("r.html") and result["columns"] == list("xyz")
    assert "up to the 2" in shell.refusal("fit", name, "--report", "r.html", "-k2", "--axes=1,3")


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


@given(st.lists(st.text("ab 很", max_size=40), max_size=12), st.integers(12, 25))
def test_names_that_are_cut_stay_different(names, most):
    cut = shortened(names, most)
    assert len(set(cut)) == len(set(names)) and all(len(name) <= most for name in cut)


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


def test_a_notebook_shows_the_plots():
    assert summary(PCA().fit(iris()), iris())._repr_html_().count("<svg") == 5


def test_the_colors_of_groups_are_far_apart():
    colors = [bytes.fromhex(color[1:]) for color in PALETTE]
    assert min(hypot(*(x - y for x, y in zip(a, b))) for a in colors for b in colors if a != b) > 60
    assert len(set(colors)) >= 10
