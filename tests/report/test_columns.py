"""What a summary says about the columns that went in."""

import re
from random import Random

import pytest

from helpers import IRIS, close, cloud, iris
from purepca import PCA, read_table, summary
from purepca.cli import fitting
from purepca.report import misfits
from purepca.table import body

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
        ({"zip": sorted(rng.sample(range(10000, 99999), N)), **MEASURED}, "zip"),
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
    ],
)
def test_a_questionnaire_ranks_and_counts_get_no_note(shell, table):
    shell.fit(as_csv(table))
    assert "unlike" not in shell.err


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
