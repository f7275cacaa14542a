"""Tables as people save them."""

import codecs
import csv
import io
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import IRIS, cases, close, iris, read, refusal
from purepca import PCA, covariance, explain, read_table, summary
from purepca.table import body, records, sheet
from purepca.table.cells import kind, kinds_of
from purepca.table.options import Options

X = [[1234.5, -2, 0.25], [3, 4.5, 1], [-7.25, 1, 20000], [2, 8, -3.5]]
CLEAN = "a,b,c\n1234.5,-2,0.25\n3,4.5,1\n-7.25,1,20000\n2,8,-3.5\n"
BODY = CLEAN.partition("\n")[2]
GAPPY = "a,b\n1,2\n{},9\n3,5\n8,2\n"


@st.composite
def saved_tables(draw):
    """Rows of numbers, and the same as the text of a file in some mix of forms."""
    flip = lambda: draw(st.booleans())  # noqa: E731
    p = draw(st.integers(2, 5))
    cell = st.integers(-(10**9), 10**9).map(lambda x: x / 100)
    rows = draw(st.lists(st.lists(cell, min_size=p, max_size=p), min_size=2, max_size=4))
    rows.append([0.5] * p)
    rows[0][0] = draw(st.sampled_from([0.25, -1234.5]))  # whole numbers here could be a header
    delimiter = draw(st.sampled_from([",", ", ", ";", "\t", " ", "   "]))
    spaced = not delimiter.strip(" ")
    mark, minus, quote_all = draw(st.sampled_from(".,")), draw(st.sampled_from("-−")), flip()
    group = draw(st.sampled_from(["", "'", "\xa0", " ", "," if mark == "." else "."]))
    spelling = str.maketrans({",": group, ".": mark, "-": minus})
    lines = [[f"{x:,.2f}".translate(spelling) for x in row] for row in rows]
    header = [f"col {j}" for j in range(p)] * flip()
    if flip():
        lines = [[f"Site {i}, north", *line] for i, line in enumerate(lines)]
        header = header and draw(st.sampled_from([["site"], [""], []])) + header
    trailing = delimiter * flip()

    def joined(cells):
        quoted = [f'"{c}"' if quote_all or not c or delimiter[0] in c else c for c in cells]
        return delimiter.join(quoted) + trailing

    texts = [joined(line) for line in lines]
    texts.insert(draw(st.integers(1, len(texts))), draw(st.sampled_from(["", "  ", delimiter * p])))
    above = [f"sep={delimiter[0]}"] * (flip() and not spaced)
    above += ["Survey"] * flip() + ["# made in 2024, by hand"] * flip() + [""] * flip()
    end = draw(st.sampled_from(["\n", "\r\n", "\r"]))
    text = end.join(above + [joined(header)] * bool(header) + texts) + end * flip()
    return rows, "\ufeff" * flip() + text


@settings(max_examples=cases(300))
@given(table=saved_tables())
def test_any_table_in_any_form_reads_back_the_same(table):
    rows, text = table
    assert rows == read(text, na="none").X


PIECES = [
    *'0123,,;\t\n\n\n "#.-−e/\r\0é',
    "1.5",
    "NA",
    "id",
    "Total",
    "1e999",
    "1,234",
    "sep=",
    "a,b\n",
]


@settings(max_examples=cases(400))
@given(
    text=st.text() | st.lists(st.sampled_from(PIECES), max_size=40).map("".join),
    options=st.sampled_from(
        [
            {},
            {"transpose": True},
            {"missing": "mean"},
            {"header": True},
            {"header": False},
            {"skip": 2, "na": 1},
        ]
    ),
)
def test_arbitrary_text_gives_a_table_or_a_clear_error(text, options):
    try:
        table = read(text, **options)
    except ValueError as error:
        assert any(words in str(error) for words in (" got ", "=", "line "))
    else:
        assert len(table.names) == table.X.shape[1]


@pytest.mark.parametrize(
    "text",
    [
        "Report,,\nRows,4,\n,,\n" + CLEAN,
        "Results, spring 2024\n" + CLEAN,
        "Size,,Other\n" + CLEAN,
        "[Data]\n" + CLEAN,
        "# a,b,c\n" + BODY,
        "a,b,c\n" + BODY.replace("\n", ",\n"),
        CLEAN.replace("\n3,", "\n# checked twice\n3,"),
        CLEAN + "Total,11.5,19997.75\nMean,2.9,4999\n",
        "Results, spring\na b c\n" + BODY.replace(",", " ").replace(".", ","),
    ],
)
def test_titles_comments_and_totals_are_not_data(text):
    table = read(text)
    assert table.X == X and table.names == ("a", "b", "c")


def test_the_notes_say_which_lines_were_used_for_what():
    text = (
        "Survey\n\n"
        + CLEAN.replace("\n3,", "\n# twice\njunk\n3,")
        + "Total,11.5,19997.75\nSD,1,1\n"
    )
    assert read(text, skip=6).notes[1] == (
        "Names are from line 3. Lines left out: "
        "1 (above the table); 6 (as asked); 5 (comments); 10-11 (totals)."
    )
    assert read(BODY).notes[1] == "No line gives names. Lines left out: none."


def with_column(name, texts):
    lines = CLEAN.splitlines()
    return "".join(f"{cell},{line}\n" for cell, line in zip([name, *texts], lines))


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        *[
            (name, [7, 8, 9, 12])
            for name in (
                "",
                "id",
                "rownames",
                "Unnamed: 0",
                "#",
                "userId",
                "ID number",
                "FID",
                "IID",
            )
        ],
        ("day", ["2024-01-31", "31.01.2024", "1/2/2024", "12:30"]),
        ("title", ["Dune", "1984", "Emma", '"Us,\nthem"']),
        ("rank", ["#1", "#2", "#N/A", "#4"]),
        ("notes", ["", "", "", ""]),
    ],
)
def test_labels_are_not_measurements_and_are_named(name, texts):
    table = read(with_column(name, texts))
    assert table.X == X and list(table.labels) == [name or "row"]
    assert table.notes[0].startswith(f"Columns not used: {name or 'row'} (")


@pytest.mark.parametrize("name", ["NO", "acid", "index", "obs", "FID", "ID (mm)"])
def test_a_first_column_of_measurements_is_used(name):
    assert read(with_column(name, [0.5, 2, 9, 4])).names[0] == name


def test_options_settle_the_columns():
    assert read(CLEAN, columns="c,A").names == read(CLEAN, columns=["c", "a"]).names == ("c", "a")
    assert read(BODY, exclude=["x1", "x3"]).names == ("x2",)
    assert read(CLEAN, columns="b:c").names == read(CLEAN, exclude="A:a").names == ("b", "c")
    assert read("9:00,9:30,10:00\n1,2,3\n5,4,4\n", columns="9:00:9:30").names == ("9:00", "9:30")
    assert read(CLEAN.replace(",", "|"), delimiter="|").X == X
    assert "got 'z'; the table has a, b, c" in refusal(CLEAN, exclude="z")


def test_equal_names_are_told_apart():
    text = "a," * 7999 + "a\n" + "1," * 7999 + "1\n"
    assert read(text, header=True).names[::7999] == ("a", "a (8000)")
    assert read("a,b,a\n1,2,4\n3,5,1\n").names == ("a", "b", "a (2)")


@pytest.mark.parametrize("top", [[], ["id", 1, 2, 3, 4], ["", *"pqrs"]])
def test_transposed(top):
    rows = [top] * bool(top) + [[name, *column] for name, column in zip("abc", zip(*X))]
    rows.append(["kind", *"uvuv"])
    table = read("\n".join(",".join(map(str, row)) for row in rows), transpose=True)
    assert (table.X, table.names, table.labels["kind"]) == (X, ("a", "b", "c"), tuple("uvuv"))


@pytest.mark.parametrize("gap", ["", "NA", "n/a", "NaN", "NULL", "?", "****", " nan ", "#DIV/0!"])
def test_rows_with_a_missing_cell_are_dropped_and_counted(gap):
    table = read(GAPPY.format(gap))
    assert table.X == [[1, 2], [3, 5], [8, 2]]
    assert "Dropped 1 row with a missing cell (first on line 3, column 'a')." in table.notes


@pytest.mark.parametrize("row", ["#2,,", "# 2,,", "#REF!,#REF!,#REF!", "#ffa,,"])
def test_a_row_that_starts_with_a_hash_is_counted(row):
    table = read(f"well,a,b\n#1,1,2\n{row}\n#3,3,5\n")
    assert table.labels == {"well": ("#1", "#3")} and "Dropped 1 row" in table.notes[-1]


def test_a_first_row_with_gaps_is_data_even_with_no_header():
    table = read("p,1,NA,u\nq,1,2,v\nr,3,5,u\ns,8,2,v\n")
    assert len(table) == 3 and "Dropped 1 row" in table.notes[-1]


def test_the_other_policies_for_missing_cells():
    assert read(GAPPY.format(""), missing="mean").X == [[1, 2], [4, 9], [3, 5], [8, 2]]
    assert "line 3" in refusal(GAPPY.format(""), missing="error")
    mostly = "a,b\n1,\n,2\n3,\n4,5\n6,9\n"
    assert "3 of 5: pass missing='mean'" in refusal(mostly)
    assert len(read(mostly, missing="drop")) == 2


def test_half_of_the_rows_are_not_most_of_them():
    half = "a,b\n1,\n,2\n4,5\n6,9\n"
    assert read(half).X == [[4, 5], [6, 9]]
    assert "most rows have a missing cell, 3 of 5" in refusal(half + "3,\n")


ARFF = """% Weighed in 2019, 2020, and 2021
% 12, 14, 15
@RELATION tiles
@attribute 'roof, or wall' {'5% grog, dry',plain}
@ATTRIBUTE a NUMERIC % in cm
@attribute\tb\treal
@attribute "c" numeric
@Data
"""


@pytest.mark.parametrize("comments", [0, 300])
def test_a_weka_file_starts_at_its_data_line_and_has_comments(comments):
    rows = [f"'5% grog, dry',{line} % 1, 2\n%\n% 7,8,9,10\n" for line in BODY.split()]
    table = read("% 1,2\n" * comments + ARFF + "".join(rows) + "plain,?,1.5,2\n")
    assert (table.X, table.names) == (X, ("a", "b", "c"))
    assert table.labels == {"roof, or wall": ("5% grog, dry",) * 4}
    assert f"first on line {comments + 21}" in table.notes[-1]


def test_a_weka_file_must_list_a_value_for_each_attribute():
    assert "sparse" in refusal(ARFF + "{1 5, 3 2}\n{1 4, 2 7}\n")
    assert "3 cells on line 9" in refusal(ARFF + BODY)


def test_the_signs_of_a_weka_file_are_text_in_any_other():
    table = read(with_column("%who", ["@data", "% fat", "@attribute x", "%"]))
    assert table.X == X and table.labels["%who"] == ("@data", "% fat", "@attribute x", "%")


def test_a_stray_word_anywhere_is_an_error_with_its_place(monkeypatch):
    monkeypatch.setattr(body, "CELLS_AT_ONCE", 20)
    for i, j, header in product([0, 1, 150, 299], [0, 1], [["a,b"], []]):
        rows = [[str(n), str(n * n % 7)] for n in range(300)]
        rows[i][j] = "oops"
        message = refusal("\n".join(header + list(map(",".join, rows))))
        assert "'oops'" in message and f"line {i + 1 + len(header)}" in message


def test_numbers_that_start_late_still_make_a_numeric_column():
    rows = "".join(f"{i},{i % 7},{'pending' if i < 200 else i}\n" for i in range(210))
    assert "'pending' on line 2, column 'c'" in refusal("a,b,c\n" + rows)


@pytest.mark.parametrize("label", ["r{}", '"r{}"', '"r\n{}"'])
def test_a_file_of_many_chunks_reads_as_one(monkeypatch, label):
    monkeypatch.setattr(body, "CELLS_AT_ONCE", 20)
    monkeypatch.setattr(sheet, "IN_MEMORY", 200)
    rows = [[i / 4, i * i % 7] for i in range(99)]
    lines = [f"{label.format(i)},{a},{b}\n" + ",,\n" * (i == 40) for i, (a, b) in enumerate(rows)]
    table = read("name,a,b\n" + "".join(lines) + "Total,1,2\n" + ",,\n" * 50)
    assert rows == table.X and table.labels["name"][98] == label.format(98).strip('"')


def test_a_long_text_cell_is_only_a_label():
    limit = csv.field_size_limit()
    assert read(with_column("text", ['"' + "long, " * 30_000 + '"', *"bcd"])).X == X
    assert csv.field_size_limit() == limit


@pytest.mark.parametrize("form", ["{}", "{}.0", '"{:,}"'])
def test_long_whole_numbers_are_read_exactly(form):
    cells = [form.format(17 * 10**17 + d) for d in (100, 200, 300)]
    text = "t,x\n" + "".join(f"{cell},1\n" for cell in cells)
    assert PCA(1).fit(read(text)).explained_variance_ == (10_000,)
    assert close(PCA(1).fit(read(text + "NA,1\n", missing="mean")).explained_variance_, [2e4 / 3])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no rows of data"),
        ("a,b\n", "no rows of data"),
        ("a|b\n1|2\n3|5\n", "delimiter="),
        ("a,b\n1,2\n3\n4,5\n", "1 cell on line 3"),
        ("a,b\n1,2\n3,4,5\n6,7\n", "3 cells on line 3"),
        ("1,2\n3,4,5\n6,7,9\n", "line 1 could be column names"),
        ("1,2\n3.5,4,5\n6.5,7,9\n", "2 cells on line 1"),
        ("x\n1,5\n2,25\n", "delimiter="),
        ("x,y\n1,5,2,5\n3,5,4,1\n", "2 cells on line 1"),
        (",a,b\n1,red,tall\n2,blue,short\n", "a (text), b (text)"),
        ('{"name": "a", "v": [1, 2, 3]}\n{"name": "b", "v": [4, 5, 7]}\n', "embedding_map.py"),
        ("[1.5, 2, 3, 4]\r\n[4, 5, 7, 1]\r\n", "JSON"),
        ("[[1, 2, 3],\n [4, 5, 7]]", "JSON"),
        ('[\n  {\n    "a": 1,\n    "b": 2\n  }\n]', "JSON"),
        ("a,b\nred,tall\nblue,short\n", "only words"),
        ("a,b,c,d\n1.5,2\n3,5\n", "4 cells on line 1"),
        ("a,b\n1,$2\n3,$5\n", "'$2' on line 2"),
        ("a,b\n1,2\n3,inf\n", "'inf' on line 3"),
        ("a,b\n1,2\n3,1e999\n", "1e999 on line 3"),
        ("a,b\n1,2\n3,1_0\n", "'1_0' on line 3"),
        ("a,b\ncm,kg\n1,2\n3,5\n", "'cm' on line 2"),
        ("a;b\n1,5;2,5\n3.5;4,5\n", "'3.5' on line 3"),
        ("a;b\n1.234;2\n3;5\n", "decimal='point' or decimal='comma'"),
        ("a\tb\n1,234\t2\n3\t5\n", "decimal='point' or decimal='comma'"),
        ('a,b,c\n1,2,"x\n3,5,y\n4,4,z\n', "open on line 2"),
        ("land,2019,2020\nx,1.5,2\ny,3,5\n", "header='yes' or header='no'"),
        ("0,1,2,3,4\n5,1,8,2,2\n3,9,1,1,0\n", "header='yes' or header='no'"),
        ("400.5,402.1\n" + "0.1,0.3\n0.2,0.1\n" * 5, "header='yes' or header='no'"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_named(text, message):
    assert message in refusal(text)


def test_the_named_option_settles_the_ambiguity():
    assert read("a;b\n1.234;2\n4;5\n", decimal="comma").X[0, 0] == 1234
    assert read("a;b\n1.234;2\n4;5\n", decimal="point").X[0, 0] == 1.234
    years = "land,2019,2020\nx,1.5,2\ny,3,5\n"
    assert read(years, header="yes").names == read(years[4:]).names == ("2019", "2020")
    assert len(read(years, header=False)) == len(read("0,1,2\n3,4,5\n6,7,8\n")) == 3


@pytest.mark.parametrize("skip", ["1,3-4,8-", [1, "3-4", 4, "8-"], [8, 9, 1, 3, 4]])
def test_skip_counts_the_lines_of_the_file(skip):
    assert read("x\na,b\ny\n\n1,2\n3,5\n4,4\nz\n7,7\n", skip=skip).X == [[1, 2], [3, 5], [4, 4]]


@pytest.mark.parametrize(
    "options",
    [{"skip": "0"}, {"skip": "5-2"}, {"missing": "zero"}, {"header": "maybe"}, {"delimiter": "ab"}],
)
def test_a_bad_option_is_named(options):
    [(name, value)] = options.items()
    message = refusal(CLEAN, **options)
    assert message.startswith(f"{name}= must be") and message.endswith(f"got {value!r}")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_other_encodings_must_be_named(encoding):
    content = CLEAN.replace("a", "é").encode(encoding)
    with pytest.raises(ValueError, match="encoding='cp1252'"):
        read_table(io.BytesIO(content))
    assert read_table(io.BytesIO(content), encoding=encoding).names[0] == "é"


@pytest.mark.parametrize("failed", ["utf-8", "windows-1252", "UTF16", "gbk", "big5", "cp932"])
def test_the_encodings_to_try_are_all_but_the_one_that_failed(failed):
    with pytest.raises(ValueError, match="such as") as error:
        read_table(io.BytesIO(b"a,b\n1,2\n\0\0\x81"), encoding=failed)
    every = ["utf-8", "cp1252", "utf-16", "gbk", "big5", "cp932"]
    offered = [name for name in every if name in str(error.value).partition("such as")[2]]
    assert offered == [name for name in every if name != codecs.lookup(failed).name]


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("a.xlsx", "save the sheet as CSV UTF-8$"),
        ("a.csv.gz", "unpack it first$"),
        ("a", "workbook.*unpack.*encoding"),
    ],
)
def test_a_workbook_or_an_archive_gets_the_advice_that_fits(tmp_path, name, advice):
    (tmp_path / name).write_bytes(b"PK\3\4\x14\0\xa8\xff")
    with pytest.raises(ValueError, match=advice):
        read_table(tmp_path / name)


def test_a_path_or_an_open_file_which_stays_open():
    with open(IRIS, encoding="utf-8") as text, open(IRIS, "rb") as binary:
        assert all(iris() == read_table(source).X for source in (IRIS, str(IRIS), text, binary))
        assert not text.closed and not binary.closed


def test_a_file_that_changes_while_it_is_read_is_refused(tmp_path, monkeypatch):
    path, tally = tmp_path / "a.csv", sheet.Column.tally
    path.write_text(CLEAN)
    monkeypatch.setattr(sheet.Column, "tally", lambda *a: (path.write_text(BODY), tally(*a))[1])
    with pytest.raises(ValueError, match="changed while it was being read"):
        read_table(path)


def test_the_library_takes_a_table_and_points_to_it():
    table, turned = read(CLEAN), read(CLEAN, columns="c,b,a")
    model = PCA().fit(table)
    assert model.feature_names_in_ == summary(model, table).columns == explain(table).names
    assert model.transform(turned) == model.transform(read(BODY)) == model.transform(X)
    assert covariance(table) == covariance(X)
    for text in "a.csv", IRIS, io.StringIO(CLEAN), csv.reader(CLEAN.splitlines()):
        with pytest.raises(TypeError, match="read_table"):
            PCA().fit(text)


@settings(max_examples=cases(400))
@given(st.data(), st.sampled_from(",; \t"))
def test_lines_split_at_once_are_split_as_csv_would(data, delimiter):
    pieces = ["1", "2.5", "a", "", '"a"', '""', '"', '"a,b"', '"a b"', '"a""b"', ' "a"', 'a"', "\t"]
    cell = st.sampled_from(["7"] * 20 + pieces)
    rows = data.draw(st.lists(st.lists(cell, min_size=2, max_size=2), min_size=1, max_size=3))
    lines = [delimiter.join(row) + "\n" for row in rows]
    if columns := records.split_at_once(lines, delimiter, 2):
        wanted = [list(map(str.strip, cells)) for _, cells in records.split(lines, delimiter)]
        assert [list(map(str.strip, cells)) for cells in zip(*columns)] == wanted


def test_quoted_labels_and_lined_up_columns_are_split_at_once():
    assert records.split_at_once(['"a",1\n', '"",2\n'], ",", 2) == [["a", ""], ["1", "2"]]
    assert records.split_at_once([" 1\t  2 \n", "30 4\n"], " ", 2) == [["1", "30"], ["2", "4"]]


@pytest.mark.parametrize(
    ("shown", "mark", "unit"),
    [("0.5", ".", 1), ("0,5", ".", 1000), ("0,5", ",", 1), ("0.5", ",", 1000)],
)
def test_three_decimals_follow_a_mark_that_shows_only_later(monkeypatch, shown, mark, unit):
    monkeypatch.setattr(body, "CELLS_AT_ONCE", 20)
    values = [1000 + 37 * i * i % 900 for i in range(80)]
    rows = [f"{x // 1000}{mark}{x % 1000:03};{i % 7}" for i, x in enumerate(values)]
    rows[60] = f"1{mark}500;{shown}"
    values[60] = 1500
    table = read_table(io.StringIO("a;b\n" + "\n".join(rows)))
    assert table["a"] == tuple(x * unit / 1000 for x in values)


@pytest.mark.parametrize("index", ["", "{},"])
def test_true_and_false_are_labels_unless_columns_names_them(index):
    rows = ["True,FALSE", "False,true", "True,NA", "True,TRUE"]
    text = (
        index.format("") + "p,q\n" + "".join(f"{index.format(i)}{x}\n" for i, x in enumerate(rows))
    )
    assert read(text, columns="p,q").X == [[1, 0], [0, 1], [1, 1]]
    assert "p (True or False)" in refusal(text)
    assert "'True' on line 3" in refusal("a,b\n1,2\n3,True\n4,4\n", columns="a,b")
    assert read("sex,False,True\nf,3,5\nm,4,1\n").names == ("False", "True")


@settings(max_examples=cases(500))
@given(
    st.lists(
        st.lists(st.sampled_from([*"10.,-−+e /%$()<'*?#x\xa0", "234", "NA", "inf"]), max_size=6)
    )
)
def test_the_search_among_labels_finds_every_cell_that_is_no_word(pieces):
    cells = [*map("".join, pieces), "#DIV/0!", " n/a ", "-Infinity", "1e5 ", "(5%)", "1 234,5"]
    assert kinds_of(cells, "\0".join(cells)) == list(map(kind, cells))


@pytest.mark.parametrize("cell", ["{:.0f}", "{:.2f}", "{:.6f}", "{}"])
@pytest.mark.parametrize("mark", ".,")
def test_what_waits_on_disk_is_at_most_twice_the_table_and_reads_back(monkeypatch, cell, mark):
    monkeypatch.setattr(sheet, "IN_MEMORY", 0)
    rows = [[cell.format((i * j % 13 + 1) / 1.7) for j in (1, 2, 3)] for i in range(9000)]
    rows[5][1], rows[8000][2] = "NA", "ND"
    text = "a;b;c\n" + "\n".join(map(";".join, rows)).replace(".", mark)
    with sheet.read_sheet(io.StringIO(text), Options(na="ND"), max) as whole:
        assert whole.store.file.tell() < 2 * len(text) + 1000  # and a little for pickle
    del rows[8000], rows[5]
    assert [list(map(float, row)) for row in rows] == read(text, na="ND", skip="none").X
