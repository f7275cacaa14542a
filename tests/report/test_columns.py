"""What a summary says about the columns that went in."""

import re
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import IRIS, close, cloud, iris
from purepca import PCA, read_table, summary
from purepca.cli import fitting
from purepca.report import misfits
from purepca.table import body
from strategies import seeds

N, rng = 30, Random(0)
MEASURED = {name: [round(rng.gauss(20, 4), 1) for _ in range(N)] for name in "abc"}
RATINGS = {f"q{j}": [rng.randint(1, 5) for _ in range(N)] for j in range(6)}
SUM = [round(sum(row), 1) for row in zip(*MEASURED.values())]
CLASSES = [1 + i // 10 for i in range(N)]


def as_csv(table):
    return "\n".join(",".join(map(str, row)) for row in [table, *zip(*table.values())])


def described(text, name):
    return re.search(rf"^{name} .*", text, re.MULTILINE)[0].split()[1:]


@pytest.mark.parametrize("standardize", [False, True])
def test_each_column_has_its_mean_deviation_and_range_in_its_own_unit(standardize):
    model = PCA(standardize=standardize).fit(read_table(IRIS))
    report = summary(model, read_table(IRIS))
    assert described(report.text(), "sepal_length") == ["5.843", "0.828", "4.300", "7.900"]
    assert ">0.828<" in report.html()
    for rows in None, iris()[:9]:  # the range takes the training rows
        assert described(summary(model, rows).text(), "sepal_length") == ["5.843", "0.828"]


def test_the_range_is_that_of_the_rows_that_are_used(shell):
    out = shell.ok("fit", shell.file("a,b\n1,2\n9,NA\n3,5\n5,2\n"))
    assert described(out, "a") == ["3.00", "2.00", "1.00", "5.00"]


def test_of_many_columns_those_that_vary_most_and_least_are_shown():
    X = [[x * 10 ** (j * 7 % 40) for j, x in enumerate(row)] for row in cloud(50, 40, factors=0)]
    table = summary(PCA(2).fit(X), X).text().split("Max\n")[1].split("\n\n")[0]
    powers = [(int(line.split()[0][1:]) - 1) * 7 % 40 for line in table.splitlines()]
    assert powers == [39, 38, 37, 36, 35, 4, 3, 2, 1, 0]


@pytest.mark.parametrize(
    ("table", "name"),
    [
        ({**MEASURED, "soil class": CLASSES}, '"soil class"'),
        ({**MEASURED, "shop": rng.sample(range(200, 240), N)}, "shop"),
        ({"x1": sorted(rng.sample(range(10000, 99999), N)), **MEASURED}, "x1"),
        ({"batch": CLASSES, **MEASURED}, "batch"),
        ({"a": MEASURED["a"], "soilType": CLASSES, **RATINGS}, "soilType"),
        ({**RATINGS, "ID_shop": [rng.randint(1, 25) for _ in range(N)]}, "ID_shop"),
        ({**MEASURED, "All": SUM}, "All"),
        ({"All": SUM, **MEASURED, "d": MEASURED["a"][::-1]}, "All"),
        ({"a": MEASURED["a"], "All": SUM, **MEASURED}, "All"),
        ({**MEASURED, "All": [x + 0.1 * (i % 2) for i, x in enumerate(SUM)]}, "All"),
        ({**MEASURED, "All": SUM, "kind": CLASSES}, '"All,kind"'),
    ],
)
@pytest.mark.parametrize("options", [[], ["--standardize"]])
def test_one_note_gives_the_option_that_leaves_out_what_is_no_measurement(
    shell, table, name, options
):
    assert shell.fit(as_csv(table), *options)["columns"] == list(table)
    assert shell.err.endswith(f"--exclude {name}\n") and shell.err.count("unlike") == 1
    out = shell.ok("fit", "data.csv", *options, "--report", "r.html")
    assert "unlike" in out and "unlike" in shell.read("r.html") and not shell.err
    assert "unlike" in summary(PCA().fit(table), table).text()
    assert "unlike" not in shell.ok("fit", "data.csv", "--exclude", name.strip('"'))
    assert "unlike" not in shell.ok("fit", "data.csv", "--columns", ",".join(table))


@pytest.mark.parametrize(
    "table",
    [
        RATINGS,
        {**RATINGS, "age": [rng.randint(18, 80) for _ in range(N)], "sex": [0, 1] * (N // 2)},
        {"a": MEASURED["a"]} | {f"rank {j}": rng.sample(range(N), N) for j in range(4)},
        {"people": rng.sample(range(500, 90_000), N), "lipid": CLASSES[:1] * N, **MEASURED},
        {"ID (mm)": MEASURED["a"][::-1], **MEASURED},
        {"votes": sorted(rng.sample(range(100_000, 999_999), N)), **MEASURED},
        {"a": MEASURED["a"], "protein": CLASSES, **MEASURED},
        {**MEASURED, "kind": RATINGS["q0"][::-1], **RATINGS},
        {f"gene {j}": [rng.randint(0, 3 + j % 2 * 500) for _ in range(N)] for j in range(200)},
        {f"rater {j} ID": [rng.randint(1, 25) for _ in range(N)] for j in range(5)} | MEASURED,
    ],
)
def test_a_questionnaire_ranks_and_counts_get_no_note(shell, table):
    shell.fit(as_csv(table))
    assert "unlike" not in shell.err


def sums_in(table, model):
    note = summary(model.fit(table), table).misfits
    return dict(re.findall(r"(\w+) \(the sum of (.*?)\)", note))


@given(seeds, st.sampled_from([0, 0.02]), st.sampled_from([None, 1]), st.booleans())
def test_a_total_is_found_wherever_it_and_its_parts_stand(seed, noise, k, standardize):
    rng = Random(seed)
    units = dict(zip("abcdefg", [1, 2, 1, 3, 1e-4, 1e4, 1]))
    table = {name: [unit * rng.gauss(9, 1) for _ in range(N)] for name, unit in units.items()}
    for name, (x, y) in ("S", "ab"), ("T", "cd"):
        table[name] = [u + v + rng.gauss(0, noise) for u, v in zip(table[x], table[y])]
    order = rng.sample(list(table), len(table))
    found = sums_in({name: table[name] for name in order}, PCA(k, standardize=standardize))
    assert {name: sorted(parts.split(" and ")) for name, parts in found.items()} == {
        "S": ["a", "b"],
        "T": ["c", "d"],
    }


def test_a_total_is_found_though_the_fit_found_only_one_component():
    table = {f"c{j}": column for j, column in enumerate(zip(*cloud(60, 12, factors=0)))}
    table["All"] = [sum(row) for row in zip(*table.values())]
    assert sums_in(table, PCA(1, svd_solver="arpack")) == {"All": "c0 to c11"}


@given(seeds, st.integers(1, 3))
def test_columns_that_only_correlate_or_share_a_whole_are_no_totals(seed, factors):
    X = [[x + 9 for x in row] for row in cloud(N, 8, seed, factors)]
    shares = [[100 * x / sum(row) for x in row] for row in X]
    for rows in X, shares, [[*row, row[0], 5] for row in X]:
        assert not sums_in(dict(zip("abcdefghij", zip(*rows))), PCA())


@pytest.mark.parametrize("words", range(1, 30, 2))
def test_the_option_to_copy_is_never_wrapped(shell, words):
    name = "the " * words + "class"
    shell.fit(as_csv({**MEASURED, name: CLASSES}))
    assert f'--exclude "{name}"' in shell.err
    assert f'--exclude "{name}"' in shell.ok("fit", "data.csv")


def test_the_option_to_copy_stays_on_one_line_of_a_phone(phone):
    for words in range(12):
        table = {**MEASURED, "x" * words + " class": CLASSES}
        phone.set_content(summary(PCA().fit(table), table).html())
        assert phone.locator(".option").first.bounding_box()["height"] < 30


def test_no_more_than_three_columns_are_pointed_out():
    ids = {f"{name} ID": [rng.randint(1, 25) for _ in range(N)] for name in ("shop", "town")}
    table = {"Year": list(range(1990, 1990 + N)), **ids, **MEASURED, "All": SUM, "class": CLASSES}
    assert summary(PCA().fit(table), table).misfits.endswith('--exclude "shop ID,town ID,All"')


def test_a_streamed_table_is_judged_by_rows_from_all_of_it(shell, monkeypatch):
    monkeypatch.setattr(fitting, "LARGE", 10)
    monkeypatch.setattr(fitting, "LEAST_CELLS", 10)
    monkeypatch.setattr(body, "CELLS_AT_ONCE", 50)
    monkeypatch.setattr(misfits, "MOST_ROWS", 40)
    a, b = zip(*cloud(300, 2))
    table = {"a": a, "b": b, "kind": [i // 100 for i in range(300)]}
    result = shell.fit(as_csv(table))
    assert "kind (only 3 whole values)" in shell.err
    assert close(result["explained_variance"], PCA().fit(table).explained_variance_)
