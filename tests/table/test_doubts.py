"""Files that can be read in two ways are asked about, and ordinary ones are not."""

import ast
import re
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import read, refusal
from strategies import seeds

TREES = ["alder", "birch", "cedar", "elm", "fir", "hazel", "larch", "maple"]
random = Random(1).uniform
X = [[round(random(0.02, 0.4), 3) for _ in range(3)] for _ in TREES]
SUMS = [round(sum(column), 3) for column in zip(*X)]


def lines(labels, rows=X, between=","):
    return "".join(between.join(map(str, [label, *row])) + "\n" for label, row in zip(labels, rows))


NAMED, DATED = lines(TREES), lines(f"2024-0{i}" for i in range(1, 9))
HEAD = "site,a,b,c\n"
SETTINGS = "Unit:,%,%,%\nMultiplier:,1,1,1\nCurrency:,NA,NA,NA\nKey:,p,q,r\nDay,P,Q,R\n"


def first_answer(message):
    """The first option that the message names, as a keyword."""
    name, value = re.search(r"(\w+)=('.*?')", message).groups()
    return {name: ast.literal_eval(value)}


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Plot,443,490,560\n" + NAMED, {"header": "yes"}),
        ("Month,0.1,0.25,0.5\n" + DATED, {"header": "yes"}),
        (HEAD + "nm,443.5,490.2,560.7\n" + NAMED, {"skip": "2"}),
        (HEAD + "gain,1,1,2\n" + NAMED, {"skip": "2"}),
        (HEAD + "gain,10,10,20\noffset,5,5,7\n" + NAMED, {"skip": "2-3"}),
        (HEAD + "Code:,0,1,0\n" + DATED, {"skip": "2"}),
        (HEAD + ",cm,kg,s\n" + NAMED, {"skip": "2"}),
        (HEAD + "Ticker,X,X,X\nDate,,,\n" + DATED, {"skip": "2-3"}),
        (HEAD + lines(["World"], [SUMS]) + NAMED, {"skip": "2"}),
        (HEAD + NAMED + lines(["All"], [SUMS]), {"skip": "10"}),
        (
            HEAD + NAMED + lines(["Mean", "Spread"], [[round(x / 8, 2) for x in SUMS], X[0]]),
            {"skip": "10-11"},
        ),
        (HEAD + NAMED + "Min,.1,.1,.1\nMax,.3,.4,.3\nMean,.2,.2,.2\n", {"skip": "10-12"}),
        (HEAD + "gain,1,1,2\n" + DATED + ",8,8,8\n", {"skip": "2,11"}),
        (HEAD + NAMED + "\nBy year\n" + HEAD + DATED, {"skip": "11-"}),
        (HEAD + NAMED + ",,,\nBy year,,,\n" + HEAD + DATED, {"skip": "11-"}),
        (",1,2,3\n" + NAMED + "\n,4,5,6\n" + DATED, {"skip": "11-"}),
        (HEAD + NAMED + "oak,-999,.2,.1\nyew,.1,-999.0,-99.99\n", {"na": "-999,-99.99"}),
        (HEAD + "oak,.1,-200,.2\n" + NAMED, {"na": "-200"}),
        (HEAD + NAMED + "oak,.1,9999,.2\n", {"na": "9999"}),
        (HEAD + NAMED + "oak,..,.2,ND\n", {"na": "..,ND"}),
        (HEAD + "oak,.1,-1,.2\n" + NAMED, {"na": "-1"}),
        (HEAD + "Gain:,.1,.2,.3\n" + NAMED, {"skip": "2"}),
        (HEAD + "Offset:,0,0,0\nGain:,.3\nAs of May\nunit,m,m,s\n" + NAMED, {"skip": "2-5"}),
        (HEAD + SETTINGS + DATED, {"skip": "2-6"}),
        (HEAD + SETTINGS.replace(":", "") + DATED, {"skip": "2-6"}),
        (HEAD + ",cm,kg,s\ngain,10,10,20\noffset,5,5,7\n" + NAMED, {"skip": "2-4"}),
        (",a,b,c\nUnit:,m,m,s\n" + NAMED, {"skip": "2"}),
        (HEAD + "2023-12,ND,ND,ND\n" + DATED, {"na": "ND"}),
    ],
)
def test_the_first_option_that_the_question_names_reads_the_file(text, answer):
    assert first_answer(refusal(text)) == answer
    assert read(text, **answer).X == X


def test_none_settles_a_doubt_and_an_answer_keeps_the_earlier_ones():
    text = HEAD + "gain,1,1,2\n" + NAMED + "oak,-999,.2,ND\n" + "Total,1,2,3\n"
    assert "na='ND,-999' if it is, or na='ND,none'" in refusal(text, na="ND")
    assert len(read(text, na="ND,none", skip="none", missing="mean")) == 11
    assert "skip='2,11'" in refusal(HEAD + "x,y,z,w\n" + DATED + ",8,8,8\n", skip=2)


def test_a_category_is_neither_a_header_nor_a_total():
    assert read(lines(["case", "control"] * 4)).X == X
    assert "header='no'" in refusal(lines(["case", *["control"] * 7]))
    for ratings in ["good", "average"] * 4, [*["poor"] * 7, "average"]:
        assert "skip='none'" in refusal(HEAD + lines(ratings))
        assert read(HEAD + lines(ratings), skip="none").X == X
    mean = lines(["Average"], [[round(x / 8, 3) for x in SUMS]])
    assert read(HEAD + lines(["good", "poor"] * 4) + mean).X == X
    assert read(HEAD + lines([*TREES[:7], "SD"]) + "Total,1,2,3\n").X == X


@pytest.mark.parametrize("index", [False, True])
def test_a_transposed_axis_is_spoken_of_as_a_column_of_the_file(index):
    rows = [["nm", *TREES], *([nm, *column] for nm, column in zip([443, 490, 560], zip(*X)))]
    text = (
        lines(["", 0, 1, 2], rows) if index else lines([r[0] for r in rows], [r[1:] for r in rows])
    )
    message = refusal(text, transpose=True)
    assert message.startswith(f"file column {1 + index} ('nm')") and "line" not in message
    assert read(text, transpose=True, **first_answer(message)).X == X


@pytest.mark.parametrize(
    "rows",
    [
        [[0, 0, 0], *([x + 50 for x in row] for row in X)],  # before the start
        [[0, 0, 3], [0, 120, 5], [250, 0, 4], [0, 0, 6], [310, 140, 2], [0, 0, 5]],
        [
            [333_000, 109],
            [318, 11.2],
            [95, 9.4],
            [17, 3.9],
            [14.5, 4],
            [1, 1],
            [0.8, 0.9],
            [0.1, 0.5],
        ],
        [[-312, 4], [10, 5], [14, 3], [12, 8], [11, 4]],
        [[99.99, 4], [4.99, 5], [9.49, 3], [12.99, 8], [7.5, 4]],
        [[-1, 4], [0, 5], [1, 3], [-1, 8], [1, 4]],
    ],
)
def test_honest_zeros_and_extremes_are_not_asked_about(rows):
    assert (
        rows == read(",".join("sabc"[: len(rows[0]) + 1]) + "\n" + lines([*TREES, "oak"], rows)).X
    )


@given(seeds, st.integers(8, 40), st.sampled_from([1, -1]))
def test_sorting_skewed_data_raises_no_alarm(seed, n, direction):
    rng = Random(seed)
    sizes = sorted(rng.lognormvariate(3, 1.5) for _ in range(n))[::direction]
    rows = [[round(size * rng.lognormvariate(j, 0.5), 2) for j in range(3)] for size in sizes]
    assert rows == read(HEAD + lines((f"s{i}" for i in range(n)), rows)).X


@pytest.mark.parametrize("colon", [":", ""])
def test_skipping_a_part_of_the_block_under_the_header_does_not_settle_the_rest(colon):
    text = HEAD + SETTINGS.replace(":", colon) + DATED
    assert "skip='2,5,6,3-4'" in refusal(text, skip="2,5,6")
    assert len(read(text, skip="2,4-6,none")) == 9
    assert read(HEAD + lines(f"{tree}:" for tree in TREES)).X == X


@pytest.mark.parametrize("blanks", ["\t\t", "   ", " \t"])
@pytest.mark.parametrize("rows", [[0], [0, 1], [3, 5], [7]])
@pytest.mark.parametrize("header", ["", HEAD.replace(",", "\t")])
def test_tabs_and_spaces_that_line_the_columns_up_are_read(blanks, rows, header):
    texts = lines(TREES, between="\t").splitlines(keepends=True)
    text = "".join(x.replace("\t", blanks, 1) if i in rows else x for i, x in enumerate(texts))
    assert read(header + text).X == X


@pytest.mark.parametrize(("blanks", "name"), [("\t\t", "tabs"), ("  ", "space")])
def test_a_late_line_of_other_blanks_gets_a_delimiter_and_no_skip(blanks, name):
    text = lines(TREES, between="\t") * 20 + f"oak{blanks}.1\t.2\t.3\n"
    assert first_answer(refusal(text)) == {"delimiter": name} and "skip" not in refusal(text)
    assert len(read(text, delimiter=name)) == 161


@pytest.mark.parametrize("row", ["Plot 7\t\t3.5", "Plot 7\t\t3.5\t", "Plot 7\t2.5\t"])
@pytest.mark.parametrize("end", ["", "\t"])
def test_a_label_is_never_cut_to_fill_a_gap(row, end):
    table = read(f"site\ta\tb\nu\t1\t2{end}\n{row}\nv\t3\t5\nw\t4\t4\n")
    assert table.X == [[1, 2], [3, 5], [4, 4]] and "Dropped 1 row" in table.notes[-1]


def test_a_label_is_not_cut_to_fill_a_short_row_or_a_short_header():
    assert "2 cells on line 3" in refusal("site\ta\tb\nu\t1\t2\nPlot 7\t3.5\nv\t3\t5\n")
    assert "in quotes" in refusal("site a b\nPlot 4 1 2\nPlot 7 3 5\nPlot 2 4 4\n")
    assert "on line 1" in refusal("Isle of Man 1.5 2\nOhio 3 5\nUtah 4 4\n")


def test_a_comma_between_a_label_and_a_number_may_be_a_decimal_mark():
    text = "Plot 7,35\nPlot 8,41\nPlot 9,28\n"
    assert read(text, **first_answer(refusal(text))).X == [[35], [41], [28]]
    assert read(text, delimiter="space").X == [[7.35], [8.41], [9.28]]


def test_extra_tabs_in_every_row_are_gaps_only_if_the_names_prove_it():
    rows = "1\t\t2\n3\t5\t\n4\t4\t\n"
    assert read(rows, **first_answer(refusal(rows))).X == [[1, 2], [3, 5], [4, 4]]
    assert read("a\tb\tc\n" + rows, missing="mean").X == [[1, 4.5, 2], [3, 5, 2], [4, 4, 2]]


@pytest.mark.parametrize("corner", ["", "site", "Name:"])
@pytest.mark.parametrize("second", [",cm,kg,s", "unit,cm,kg,s", "oak,.1,ND,ND", "oak,ND,ND,ND"])
def test_the_names_never_give_way_to_the_line_below_them(corner, second):
    text = f"{corner},a,b,c\n{second}\n{NAMED}"
    table = read(text, **first_answer(refusal(text)))
    assert (table.names, table.X) == (("a", "b", "c"), X)


def test_names_that_read_as_amounts_and_cells_of_one_space_raise_no_question():
    assert read("gdp,debt,inf\n1,2,4\n3,5,1\n").names == ("gdp", "debt", "inf")
    assert read("u\t \t1\nv\tx\t3\n").X == [[1], [3]]


def test_names_with_one_missing_do_not_give_way_to_units():
    assert first_answer(refusal("site,a,,c\n,cm,kg,s\n" + NAMED)) == {"skip": "2"}


@pytest.mark.parametrize("header", ["site\ta\tb\tc", "\ta\tb\tc", "a\tb\tc", "site\t\ta\tb\tc"])
@pytest.mark.parametrize("doubled", [1, 3])
def test_tabs_may_be_doubled_in_every_row_and_not_in_the_header(header, doubled):
    rows = lines(TREES, between="\t").splitlines(keepends=True)
    table = read(header + "\n" + "".join(row.replace("\t", "\t\t", doubled) for row in rows))
    assert (table.names, table.X) == (("a", "b", "c"), X)


def test_settings_above_the_names_are_passed_over_or_asked_about():
    assert read("Device:,T4\nOperator:,Ann\na,b\n1,2\n3,5\n").names == ("a", "b")
    text = "Unit:,m,kg,s\n" + HEAD + NAMED
    assert "if it has the names, skip='1'" in refusal(text)
    assert read(text, skip=1).names == ("a", "b", "c")


@pytest.mark.parametrize("labels", [NAMED, DATED])
def test_a_blank_that_reads_zero_is_a_sample(labels):
    assert [[0, 0, 0], *X] == read(HEAD + "Blank,0,0,0\n" + labels).X


def test_text_in_the_indent_of_a_late_line_is_refused():
    assert "is indented" in refusal("\t1\t2\n\t3\t5\n" * 60 + "9\t4\t\n")


@given(seeds, st.sampled_from([12, 155, 5000]), st.booleans())
def test_advice_to_skip_says_how_many_lines_of_numbers_go_and_how_many_stay(seed, n, twice):
    rng = Random(seed)
    rows = [f"s{i},{rng.random():.3f},{rng.random():.3f}" for i in range(n)]
    odd = rng.choice(["Notes", "s,1", "s,1,2,3", "s,cm,kg", "s,.5,ND", "Gain:,1,1", ",1,2"])
    at = 0 if odd == "Gain:,1,1" else rng.randint(1, n - 1)
    header = odd if odd == ",1,2" else "site,a,b"
    text = "\n".join([header, *rows[:at], odd, *[""] * twice, *rows[at:]])
    numbered = [i for i, line in enumerate(text.split("\n"), 1) if re.search(r",[\d.]", line)][
        header == odd :
    ]
    message = refusal(text)
    offers = re.findall(r"skip='(\d+)(-?)' \(drops ([\d,]+) lines? .*? keeps ([\d,]+)\)", message)
    assert len(offers) == len(re.findall(r"skip='\d", message)) > 0
    for line, and_below, lost, kept in offers:
        gone = [i for i in numbered if i == int(line) or (and_below and i > int(line))]
        assert (lost, kept) == (f"{len(gone):,}", f"{len(numbered) - len(gone):,}")


def test_a_title_does_not_make_spaces_the_delimiter():
    assert read("Survey 2024\nsite\tarm span\nu\t2\nv\t5\n").names == ("arm span",)
    assert read("Survey 2024\nsite\tspan\nu\t2\nv\t5\n").names == ("span",)


def test_a_first_row_that_lost_a_tab_is_not_taken_for_names():
    text = lines([f"red {tree}" for tree in TREES], between="\t").replace("\t", " ", 1)
    assert "header='no'" in refusal(text)


def column_of(values):
    return "v,w\n" + "".join(f"{x},{i * i % 7}.5\n" for i, x in enumerate(values))


WIDE = [-81.2, -60.4, -33.3, -12.8, 4.1, 19.5, 44.7, 70.2, 95.3]
AMOUNTS = [0, 3, 4, 6, 8, 9, 12, 13, 15]


@pytest.mark.parametrize(
    ("values", "code"),
    [
        ([*WIDE, -99.99, -99.99], "-99.99"),
        ([*AMOUNTS, -1], "-1"),
        ([1, 2, 3, 4, 5, -1, -1], "-1"),
        ([*[1, 2, 3, 4, 5] * 4, -9], "-9"),
        ([-1, -8, -999, -8], "-999"),
        ([*(-x - 2 for x in AMOUNTS), 99], "99"),
        ([120, 340, 480, 610, 720, 950, 999, 999], "999"),
        ([23, 31, 38, 45, 52, 60, 78, 99, 99, 99], "99"),
        ([1, 2, 3, 4, 5, 98, 98, 99], "98,99"),
    ],
)
def test_a_code_that_recurs_or_is_alone_in_its_sign_is_asked_about(values, code):
    assert first_answer(refusal(column_of([values[0], *values[:0:-1]]))) == {"na": code}


@given(seeds, st.sampled_from([(-1, 1), (-9, 9), (-99, 99), (-100, 100), (0, 99), (1, 999)]))
def test_the_ends_of_an_honest_scale_are_not_asked_about(seed, ends):
    rng, (low, high) = Random(seed), ends
    values = [*range(low, high + 1), *(rng.randint(low, high) for _ in range(high - low))]
    rng.shuffle(values)
    assert list(read(column_of(values), skip="none")["v"]) == values


def table_of(columns):
    rows = [[f"c{j}" for j in range(len(columns))], *zip(*columns)]
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


@given(seeds, st.integers(1, 3), st.sampled_from([[999], [888, 999], [-999], [9998, 9999]]))
@pytest.mark.parametrize("cents", [0, 0.99])
def test_a_far_code_is_asked_about_whatever_the_next_value_is(cents, seed, times, codes):
    rng = Random(seed)
    values = [99 + cents, *(rng.randint(0, 99) + cents for _ in range(40)), *codes * times]
    rng.shuffle(values)
    wanted = {"na": ",".join(map(str, codes))}
    assert first_answer(refusal(column_of(values), skip="none")) == wanted


@given(seeds, st.sampled_from([[(0, 9), (0, 9)], [(1, 9), (3, 9)], [(2, 8), (2, 9), (2, 9)]]))
def test_a_nine_that_recurs_on_a_scale_of_one_to_five_is_asked_about(seed, gaps):
    rng = Random(seed)
    columns = [rng.sample([1, 2, 3, 4, 5] * 8, 40) for _ in range(4)]
    for i, (j, code) in zip(rng.sample(range(40), 3), gaps):
        columns[j][i] = code
    codes = ",".join(sorted({str(code) for _, code in gaps}))
    assert first_answer(refusal(table_of(columns), skip="none")) == {"na": codes}


@pytest.mark.parametrize("seed", range(5))
def test_an_extreme_is_no_evidence_in_a_table_that_is_full_of_them(seed):
    rng = Random(seed)
    levels = [rng.lognormvariate(3, 1.5) for _ in range(400)]
    genes = [[int(level * rng.lognormvariate(0, 0.8)) for _ in range(6)] for level in levels]
    with_99 = [9, 14, 99, 11, 20, 16]
    assert "99 on line 4" in refusal(table_of([with_99, *genes[:1]]), skip="none")
    assert len(read(table_of([with_99, *genes]), skip="none").names) == 401
    for code in -999, 999_999:
        text = table_of([[9, 14, code, 11, 20, 16], *genes])
        assert first_answer(refusal(text, skip="none")) == {"na": str(code)}


@pytest.mark.parametrize("start", [0, 1])
def test_a_column_that_counts_the_rows_is_asked_about_from_ten_rows(start):
    rows = [f"{i * i % 7}.5,t{i},{start + i},{i % 3}\n" for i in range(10)]
    text = "a,name,n,b\n" + "".join(rows)
    assert "exclude='n' to leave it out, or columns='a,n:b' to keep it" in refusal(text)
    assert read(text, columns="a,n:b").names == read(text.removesuffix(rows[-1])).names
    assert read(text, exclude="n").names == ("a", "b")
    assert "n" in read("a,name,n,b\n" + "".join([rows[1], rows[0], *rows[2:]])).names
