import csv
import errno
import json
import os
import re
import shlex
import signal
import subprocess
import sys
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import IRIS, ROOT, cases, close, cloud, iris, python
from purepca import PCA, explain, read_table, summary
from purepca.cli import fitting
from purepca.cli import output as progress
from purepca.render.document import width
from purepca.table import body

PEOPLE = "name,a,b\nAnn,1,2\nBo,NA,9\n=Cy(),3,5\n-Di,8,2\n"

NOT_UTF8 = {
    "PYTHONIOENCODING": "cp1252",
    "LC_ALL": "C",
    "PYTHONUTF8": "0",
    "PYTHONCOERCECLOCALE": "0",
}


def as_csv(X, names=None):
    return "\n".join(",".join(map(str, row)) for row in ([names] if names else []) + list(X))


def numbers(text, skip):
    return [list(map(float, row[skip:])) for row in list(csv.reader(text.splitlines()))[1:]]


def test_fit_prints_the_summary_and_what_was_left_out(shell):
    out = shell.ok("fit", IRIS, "-k", 2)
    names = IRIS.read_text().split(",")[:4]
    model = PCA(2).fit([dict(zip(names, row)) for row in iris()])
    assert out == f"{summary(model, read_table(IRIS))}\n" and "Names are from line 1." in out


@pytest.mark.parametrize(
    "name", ["pixel_{}", "a very long name for column number {}", "很长" * 9 + "{}"]
)
def test_a_wide_table_fits_80_columns(shell, name):
    table = shell.file(as_csv(cloud(9, 64), [name.format(j) for j in range(64)]))
    assert max(map(width, shell.ok("fit", table).splitlines())) < 80


def test_the_options_reach_the_model(shell):
    options = ["-k", "0.9", "--standardize", "--whiten", "--ddof", 0, "--scores", "s.csv"]
    result = json.loads(shell.ok("fit", IRIS, "--json", *options))
    model = PCA(0.9, standardize=True, whiten=True, ddof=0).fit(iris())
    assert result["components"] == model.components_.tolist()
    assert model.transform(iris()) == numbers(shell.read("s.csv"), skip=1)


def test_a_streamed_fit_agrees_with_one_in_memory(shell, monkeypatch):
    monkeypatch.setattr(fitting, "LARGE", 10)
    monkeypatch.setattr(body, "CELLS_AT_ONCE", 50)
    monkeypatch.delattr(PCA, "fit")
    X = cloud(300, 3)
    shell.fit(as_csv([*X, ["Sum", 1, 2]]), "--scores", "s.csv")
    assert close(numbers(shell.read("s.csv"), 0), PCA().partial_fit(X).transform(X))


def test_a_streamed_table_may_end_in_rows_that_are_all_dropped(shell, monkeypatch):
    monkeypatch.setattr(fitting, "LARGE", 10)
    monkeypatch.setattr(body, "CELLS_AT_ONCE", 50)
    X = cloud(300, 3)
    shell.fit(as_csv([*X, *([*row[:2], "NA"] for row in X[:90])]), "--save", "m.json")
    assert close(PCA.load(shell.folder / "m.json").components_, PCA().fit(X).components_)


@pytest.mark.parametrize("used", [["1,5", "2,5", "4,5"], ["1", "2", "4"]])
@pytest.mark.parametrize(
    ("given", "written"),
    [
        (["1,25", "1,125", "1.250"], ["1.25", "1.125", "1250"]),
        (["1 250", "-1.000,5", "ND"], ["1250", "-1000.5", "ND"]),
        (["1.5", "1.250", "2.10"], ["1.5", "1.250", "2.10"]),  # with points throughout
        (["1,5", "oak", "elm"], ["1,5", "oak", "elm"]),  # text
    ],
)
def test_numbers_beside_the_scores_are_converted_by_the_files_mark(shell, used, given, written):
    name = shell.file("a;w\n" + "\n".join(map(";".join, zip(used, given))))
    for command in ["fit", "--scores=-", "--save=m.json"], ["transform", "m.json"]:
        rows = csv.reader(shell.ok(*command, name, "--exclude=w").splitlines())
        assert [row[0] for row in rows] == ["w", *written]


def test_an_empty_column_that_is_taken_by_position_is_filled_from_the_model(shell):
    shell.ok("fit", shell.file("1,2\n3,5\n8,2\n"), "--save=m.json")
    name = shell.file("a,b\n4,\n4,\n")
    out = shell.ok("transform", "m.json", name, "--columns=a,b", "--missing=mean")
    assert out.splitlines() == ["PC1,PC2", "0.0,0.0", "0.0,0.0"]


def test_a_mark_in_doubt_is_asked_about_once_it_matters(shell):
    name = shell.file("a;b;w\n1;2;1,125\n2;1;2,250\n4;5;1,500\n")
    shell.ok("fit", name, "--exclude=w")
    assert "--decimal comma" in shell.refusal("fit", name, "--supplementary=w")
    assert "--decimal comma" in shell.refusal("fit", name, "--exclude=w", "--scores=-")
    assert "\n2.250," in shell.ok("fit", name, "--exclude=w", "--scores=-", "--decimal=comma")
    name = shell.file('a,w\n1,"1,2"\n2,"2,3"\n4,"1,10"\n')  # these read back as they came in
    assert '\n"1,10",' in shell.ok("fit", name, "--exclude=w", "--scores=-")


def test_scores_keep_a_line_per_row_and_labels_stay_text(shell):
    rows = list(csv.reader(shell.ok("fit", shell.file(PEOPLE), "--scores", "-").splitlines()))
    assert [row[0] for row in rows] == ["name", "Ann", "Bo", "'=Cy()", "'-Di"]
    assert rows[0] == ["name", "PC1", "PC2"] and rows[2] == ["Bo", "", ""]


def test_transform_matches_by_name_and_inverse_maps_back(shell):
    shell.ok("fit", shell.file(PEOPLE), "--whiten", "--save", "m.json", "--scores", "s.csv")
    assert shell.ok("transform", "m.json", "data.csv") == shell.read("s.csv")
    assert shell.ok("transform", "m.json", "data.csv", "--columns", "b,a") == shell.read("s.csv")
    shell.ok("transform", "m.json", shell.file("B;extra;a\n2;7,5;1\n5;0;3\n"), "-o", "t.csv")
    assert shell.read("t.csv").startswith("extra,PC1,PC2\n")
    back = shell.ok("transform", "m.json", "t.csv", "--inverse")
    assert back.startswith("extra,a,b\n") and close(numbers(back, 1), [[1, 2], [3, 5]])
    assert "got 'b'" in shell.refusal("transform", "m.json", shell.file("a,c\n1,2\n"))
    filled = shell.ok("transform", "m.json", shell.file("a,b\n4,NA\n"), "--missing=mean")
    assert close(numbers(filled, 0), [0, 0])


def test_without_names_columns_go_by_position(shell):
    shell.ok("fit", shell.file("1,2\nNA,1\n3,5\n8,2\n"), "--save", "m.json", "--scores", "s.csv")
    assert shell.read("s.csv").splitlines()[2] == "NA,NA"
    named = shell.file("p,q\n1,2\n")
    assert shell.read("s.csv").startswith(shell.ok("transform", "m.json", named))
    assert "2 numeric columns" in shell.refusal("transform", "m.json", shell.file("1,2,3\n"))


def test_explain_takes_typed_data_files_and_every_format(shell):
    lesson = shell.ok("explain")
    again = shell.ok(
        *shlex.split(next(line for line in lesson.splitlines() if "--data" in line))[1:]
    )
    assert again.partition("1. The data")[2] == lesson.partition("1. The data")[2]
    wanted = explain("-1 2; 1/3 4; 5 0.7")
    assert shell.ok("explain", "--data", "-1,1/3,5;2,4,0.7", "--transpose") == f"{wanted}\n"
    for form in "markdown", "latex", "html":
        assert shell.ok("explain", "--format", form) == getattr(explain(), form)() + "\n"
    wanted = explain({"a": [-1, "1/3", 5], "b": [2, 4, 0.7]})
    out = shell.ok("explain", shell.file("a;b\n-1;2\n1/3;4\n5;0,7\n"))
    assert out.partition("2. The means")[2] == f"{wanted}\n".partition("2. The means")[2]
    assert "purepca fit" in shell.refusal("explain", shell.file("a,b\n1,2\n3,1e999999999\n"))
    assert "purepca fit" in shell.refusal("explain", shell.file(as_csv(cloud(1001, 2))))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("fit nowhere.csv", "nowhere.csv: No such file"),
        ("fit data.csv -k 3", "at most 2"),
        ("fit data.csv -k 0", "got 0"),
        ("fit data.csv --encoding klingon", "got 'klingon'"),
        ("fit data.csv --color name", "needs --report"),
        ("fit data.csv --scores ./data.csv", "overwrite an input"),
        ("fit data.csv --scores link.csv", "overwrite an input"),
        ("fit data.csv --scores out --save out", "overwrite another output"),
        ("fit data.csv --scores old.txt --report no/r.html", "no/r.html: No such file"),
        ("fit data.csv --scores old.txt --report r.html --color z", "got 'z'"),
        ("transform old.txt data.csv", "not a purepca model"),
        ("transform old.txt data.csv -o old.txt", "overwrite an input"),
    ],
)
def test_a_refusal_is_short_and_changes_no_file(shell, arguments, message):
    shell.file(PEOPLE), shell.file("old", "old.txt"), os.link("data.csv", "link.csv")
    assert message in shell.refusal(*arguments.split())
    assert sorted(os.listdir()) == ["data.csv", "link.csv", "old.txt"]
    assert (shell.read("data.csv"), shell.read("old.txt")) == (PEOPLE, "old")


def test_ctrl_c_ends_quietly_and_keeps_the_old_outputs(shell, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(fitting.Report, "html", interrupt)  # after the scores have been written
    status = shell.run("fit", IRIS, "--scores", shell.file("old"), "--report", "r.html")
    assert (status, shell.err, shell.read("data.csv"), os.listdir()) == (
        130,
        "",
        "old",
        ["data.csv"],
    )


def test_standard_input_is_read_twice_for_scores(shell):
    piped = python("-m", "purepca", "fit", "-", "--scores", "-", input=IRIS.read_bytes())
    assert piped.stdout.decode().splitlines() == shell.ok("fit", IRIS, "--scores", "-").splitlines()


@pytest.mark.skipif(os.name == "nt", reason="POSIX pipes")
def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "purepca", "explain"]
    done = subprocess.run(command, cwd=ROOT, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_progress_shows_on_a_terminal_only(monkeypatch, capsys):
    monkeypatch.setattr(progress, "PATIENCE", 0)
    monkeypatch.setattr(progress, "TICK", 0.001)
    with progress.progress_line() as report:
        report("solving")
        time.sleep(0.02)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    shown = ""
    with progress.progress_line() as report:
        report("solving")
        for _ in range(3000):
            if "solving" in (shown := shown + capsys.readouterr().err):
                break
            time.sleep(0.01)
    assert "\rsolving" in shown and capsys.readouterr().err.endswith(" \r")


def test_a_question_spells_its_options_as_they_are_typed(shell):
    name = shell.file("a,b\ncm,kg\n1,2\n-999,4\n3,not known\n2,5\n4,4\n")
    options = []
    while shell.run("fit", name, "--json", *options):
        options += shlex.split(re.search(r'--\w+[ =](".*?"|\S+)', shell.err)[0])
    assert options == ["--skip", "2", "--na", "not known", "--na", "not known,-999"]
    assert json.loads(shell.out)["rows_dropped"] == 2
    assert shell.run("fit", name, "--skip", 2, "--na", "-999,not known") == 0


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("arm span", '"arm span"'),
        ("GDP ($)", '"GDP ($)"'),
        ("a&b", '"a&b"'),
        ("Income, 2019", "\"'Income, 2019'\""),
        ("Ann's, Bo's", "\"'Ann's, Bo's'\""),
        ("$HOME", "'$HOME'"),  # sh and PowerShell would expand it in double quotes
    ],
)
def test_advice_is_quoted_for_every_shell_and_can_be_followed(shell, name, advice):
    table = f'x,y,"{name}"\n1,2,3\n4,1,?!\n2,2,5\n7,3,1\n'
    assert f"--exclude {advice} to" in shell.refusal("fit", shell.file(table))
    assert shell.fit(table, "--exclude", *shlex.split(advice))["columns"] == ["x", "y"]


@pytest.mark.parametrize(
    "text",
    [
        "1;5\n7;8\n2;3",
        "1,0;5\n7,0;8\n2,0;3",
        "2024-01-01 1 5\n2024-01-02 7 8\n2024-01-03 2 3",
        "who\tx\ty\r\n(none)\t1\t5\r\n[all]\t7\t8\r\nBo (jr)\t2\t3",
        "(a) 1 5\n(b) 7 8\n(c) 2 3",
    ],
)
def test_lines_of_data_are_read_as_a_file_would_be(shell, text):
    wanted = re.search("2. The means.*Normalize", explain("1 5; 7 8; 2 3").text(), re.DOTALL)[0]
    assert wanted in shell.ok("explain", "--data", text)


def test_pasted_years_are_asked_about_and_a_typing_slip_is_not_taken_for_a_label(shell):
    years = "explain", "--data", "2019 2020\n1 5\n7 8\n2 3"
    assert "--header yes" in shell.refusal(*years)
    assert "n = 3 samples" in shell.ok(*years, "--header", "yes")
    assert "n = 2 samples" in shell.ok("explain", "--data", "1 5\n7 8\n2 3", "--skip", 2)
    for text in "1 2;\n3 x;\n5 6;", "1 √2\n3 x\n5 √6", "[1 2]\n[3 x]\n[5 y]":
        assert "got 'x' in row 2, column 2" in shell.refusal("explain", "--data", text)


@pytest.mark.parametrize(
    ("command", "name", "form"),
    [
        (["explain"], "lesson.txt", "text"),
        (["explain"], "lesson.HTML", "html"),
        (["explain", "--format", "latex"], "lesson.md", "latex"),
        (["check", "--answer", "mean=0 0"], "verdict.md", "markdown"),
        (["practice", "--seed", 1, "--answers"], "sheet.tex", "latex"),
        (["trace"], "trace.html", "html"),
        (["playground"], "page.html", None),
    ],
)
@pytest.mark.sweep(sample=2)
def test_a_page_goes_to_a_file_as_utf8_in_the_format_of_its_name(shell, command, name, form):
    done = python("-m", "purepca", *command, "-o", name, cwd=shell.folder, env=NOT_UTF8)
    assert (done.returncode, done.stdout) == (0, b"")
    assert shell.read(name) == shell.ok(*command, *(["--format", form] if form else []))


def test_a_page_replaces_neither_its_table_nor_anything_when_it_fails(shell):
    name = shell.file("1,2\n3,5\n4,4\n")
    assert "overwrite an input" in shell.refusal("explain", name, "-o", f"./{name}")
    assert "got 'x'" in shell.refusal("trace", "--data", "1 x", "-o", name)
    assert "No such file" in shell.refusal("practice", "-o", "nowhere/sheet.tex")
    with pytest.raises(SystemExit):
        shell.run("trace", "-o", "trace.tex")
    assert [path.name for path in shell.folder.iterdir()] == [name]
    assert shell.read(name) == "1,2\n3,5\n4,4\n"


def test_timestamps_keep_their_differences_through_fit_and_transform(shell):
    table = "t\n" + "".join(f"{17 * 10**17 + d}\n" for d in (100, 200, 300))
    assert shell.fit(table, "--save", "m.json")["explained_variance"] == [10_000]
    assert numbers(shell.ok("transform", "m.json", "data.csv"), 0) == [[-100], [0], [100]]


def test_timestamps_keep_their_differences_when_they_are_streamed(shell, monkeypatch):
    monkeypatch.setattr(fitting, "LARGE", 10)
    table = "t\n" + "".join(f"{17 * 10**17 + d}\n" for d in [100, 300] * 20)
    assert close(shell.fit(table, "--ddof=0")["explained_variance"], [10_000])


def test_files_whose_numbers_are_all_0_are_still_told_apart(shell, monkeypatch):
    stat = os.stat
    shell.file(PEOPLE), shell.file("old", "s.csv")
    monkeypatch.setattr(
        os, "stat", lambda *a, **k: os.stat_result([(s := stat(*a, **k))[0], 0, *s[2:]])
    )
    assert shell.run("fit", "data.csv", "--scores", "s.csv") == 0
    assert "overwrite an input" in shell.refusal("fit", "data.csv", "--scores", "./data.csv")


def test_an_invalid_argument_on_writing_is_a_closed_pipe(shell, monkeypatch):
    def write(text):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(sys.stdout, "write", write)
    assert (shell.run("fit", IRIS, "--save", "m.json"), shell.err) == (141, "")
    assert PCA.load("m.json").n_samples_ == 150


@pytest.mark.skipif(sys.platform != "linux", reason="a POSIX shell and /dev/full")
@pytest.mark.parametrize(
    ("rest", "status", "after"),
    [
        ("--scores /dev/stdout >> log", 0, "old\nspecies,PC1"),
        ("--scores /dev/fd/3 3>> log", 0, "old\nspecies,PC1"),
        ("--scores log >> log", 1, None),
        ("--save log > /dev/full", 1, None),
        ("--save log >&-", 1, None),
    ],
)
def test_redirected_output_loses_nothing(tmp_path, rest, status, after):
    (tmp_path / "log").write_text("old\n")
    command = shlex.join([sys.executable, "-m", "purepca", "fit", str(IRIS)]) + f" {rest}"
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    done = subprocess.run(command, shell=True, cwd=tmp_path, env=environment, capture_output=True)
    log = (tmp_path / "log").read_text()
    assert done.returncode == status and (not status or done.stderr.count(b"\n") == 1)
    assert log.startswith(after) if after else log == "old\n"
    assert os.listdir(tmp_path) == ["log"]


@pytest.mark.skipif(os.name == "nt", reason="POSIX signals")
def test_termination_leaves_no_drafts(tmp_path):
    command = [sys.executable, "-m", "purepca", "fit", "-", "--save", tmp_path / "m.json"]
    with subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE) as process:
        process.stdin.write(b"1,2\n" * 100_000)  # more than a pipe holds, so it is reading by now
        process.stdin.flush()
        assert os.listdir(tmp_path)
        process.send_signal(signal.SIGTERM)
        assert process.wait() == 143 and not os.listdir(tmp_path)


@settings(max_examples=cases(200))
@given(
    text=st.lists(st.sampled_from([*"0123,,\n\n\n #.-", "NA", "a,b\n", "1,2\n"]), max_size=40).map(
        "".join
    ),
    command=st.sampled_from([["fit", "--scores", "s.csv", "--report", "r.html"], ["explain"]]),
    options=st.sampled_from(["", "--transpose", "--missing=mean", "--header=no"]),
)
def test_arbitrary_text_gives_a_result_or_a_clear_error(shell, text, command, options):
    status = shell.run(*command, shell.file(text), *options.split())
    assert shell.out if status == 0 else any(w in shell.err for w in (" got ", "--", "line "))


@pytest.mark.parametrize("failing", [0, 1, 2])
def test_a_file_that_cannot_be_replaced_says_which_ones_were(shell, monkeypatch, failing):
    names = [shell.file("old", name) for name in ("s.csv", "m.json", "r.html")]
    replace, turns = os.replace, iter(range(3))

    def fails_once(draft, target):  # as on Windows, when a spreadsheet has the file open
        if next(turns) == failing:
            raise PermissionError(13, "Access is denied", draft, None, target)
        replace(draft, target)

    monkeypatch.setattr(os, "replace", fails_once)
    assert shell.run("fit", IRIS, "--scores=s.csv", "--save=m.json", "--report=r.html") == 1
    new = [name for name in names if shell.read(name) != "old"]
    said = shell.err.partition("Replaced by this run")[2].partition("Not replaced")[0]
    assert len(new) == failing and [name for name in names if name in said] == new
    assert "Access is denied" in shell.err and len(os.listdir()) == 3
