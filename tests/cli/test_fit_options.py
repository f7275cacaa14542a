"""The options of `fit` that give columns a role."""

import csv
import json

import pytest

from helpers import IRIS, close, cloud, iris
from purepca import PCA, Matrix, covariance, standardize
from purepca.table import body


def as_csv(names, rows):
    return "\n".join(",".join(map(str, row)) for row in [names, *rows])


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


def test_a_model_of_true_and_false_reads_them_again(shell):
    table = "a,ok\n1.5,True\n4,False\n2,True\n"
    assert shell.fit(table, "--columns=a,ok", "--save=m.json", "--scores=s.csv")["mean"][1] == 2 / 3
    assert shell.ok("transform", "m.json", "data.csv") == shell.read("s.csv")
    assert shell.fit(table, "--supplementary=ok")["supplementary"]["ok"][0] < -0.9
    assert "2/3" in shell.ok("explain", "data.csv", "--columns=a,ok")
