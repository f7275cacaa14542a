"""What the playground shows for each state. test_playground_page.py drives the page itself."""

import re
from html import unescape
from random import Random
from xml.etree import ElementTree

import pytest

from helpers import IRIS, cases, close
from purepca import explain, standardize
from purepca.render.text import inline
from purepca.teach.lesson.derivation import Derivation
from purepca.teach.playground.answering import problem, problem_for
from purepca.teach.playground.playground import PYODIDE_VERSION
from purepca.teach.playground.view import PRESETS, moved, view
from purepca.teach.practice.problems import KINDS
from purepca.teach.practice.sheet import KEY, TASKS

FOUR = "4 11; 8 4; 13 5; 7 14"
PEOPLE = "who\tx\ty\tnote\nAnn\t1.50\t2\tok\nBo\tNA\t9\t\n(none)\t3\t5\ta, b\nCy\t4\t4\tok\n"
JARGON = r"--\w|\w=['\"\w]|`|\bpass\b|\bddof\b|purepca|\bexplain\b|PCA\(|counting from|in row 0"


def words(markup):
    return " ".join(unescape(re.sub("<.*?>", " ", markup, flags=re.DOTALL)).split())


def fields(shown):
    return re.findall(r'name="answer\.(\w+)"', shown["question"])


def handed_in(state, **answers):
    typed = {f"answer.{step}": text for step, text in answers.items()}
    return words(view({**state, **typed, "show": "answers", "checked": "1"})["verdict"])


def nudged(state, i, right=0, up=0):
    handles = view(state)["handles"]
    place = handles["places"][i] + handles["step"] * (right, -up)
    after = moved(state, handles["frame"], i, place)
    return {name: text for name, text in after.items() if text}  # as the address keeps it


@pytest.mark.parametrize("name", PRESETS)
def test_each_preset_has_points_a_caption_a_legend_and_a_lesson(name):
    shown = view(PRESETS[name])
    assert shown["handles"]["places"] and shown["caption"] and "Jacobi" in shown["lesson"]
    assert "small dot" in shown["legend"] and "gray line" in shown["legend"]
    assert not re.search(JARGON, words(shown["lesson"]))


def test_the_presets_show_what_they_say():
    def lesson(name, **options):
        return explain(PRESETS[name]["data"], 2, **options)

    first, second = zip(*lesson("Two classes").scores)
    assert max(first[:5]) > min(first[5:]) and max(first[5:]) > min(first[:5])
    assert min(second[:5]) > max(second[5:])
    assert len(set(lesson("A circle").eigenvalues)) == 1
    assert lesson("An outlier").components[0][0] < 0 and lesson("Unequal units").shares[0] > 0.98
    assert len(set(lesson("Unequal units", standardize=True).components[0])) == 1


def test_two_classes_have_shadows_of_their_own_color_on_both_axes():
    picture = ElementTree.fromstring(view(PRESETS["Two classes"])["picture"])
    colors = [mark.get("fill") for mark in picture if mark.get("class") == "shadow"]
    assert colors == [colors[0]] * 10 + [colors[-1]] * 10 and colors[0] != colors[-1]
    without_one = moved(PRESETS["Two classes"], (), 0, None)
    assert without_one["classes"] == "000011111"


def test_a_caption_goes_when_it_is_no_longer_true():
    units = PRESETS["Unequal units"]
    assert "Tick Standardize" in view(units)["caption"]
    assert "variance 1" in view({**units, "standardize": "1"})["caption"]
    assert view(nudged(units, 0, up=1))["caption"] == ""
    assert view({**PRESETS["Two classes"], "standardize": "1"})["caption"] == ""


def test_the_standardized_cloud_is_the_one_drawn():
    state = {**PRESETS["Unequal units"], "standardize": "1"}
    pixels = [(400 * x, -380 * y) for x, y in view(state)["handles"]["places"]]
    Z = standardize(explain(state["data"]).data)
    unit = (pixels[-1][0] - pixels[0][0]) / (Z[-1][0] - Z[0][0])
    assert close([(z - Z[0]) * unit + pixels[0] for z in Z], pixels)


@pytest.mark.parametrize(
    "data",
    [
        FOUR,
        "2.5 2.4; 0.5 0.7; 2.2 2.9",
        "1/3 √2; 2 1; -1 0.5",
        "1.62 58000; 1.8 81500; 1.75 70000",
        "1e-100 3e-100; 2e-100 1e-100; 4e-100 4e-100",
        "1700000000000000001 5; 1700000000000000004 1; 1700000000000000009 2",
    ],
)
@pytest.mark.parametrize("scaled", ["", "1"])
@pytest.mark.sweep(sample=3)
def test_the_grid_fits_any_two_columns_and_a_step_moves_one_cell(data, scaled):
    state = {"data": data, "standardize": scaled}
    shown = view(state)
    xs, ys = zip(*shown["handles"]["places"])
    assert 0.16 < min(xs) <= max(xs) < 0.96 and 0.04 < min(ys) <= max(ys) < 0.87
    assert max(max(xs) - min(xs), max(ys) - min(ys)) > 0.25 and "λ" in shown["readout"]
    ticks = re.findall(r'y="351.0".*?>(.*?)<', shown["picture"])
    assert len(set(ticks)) == len(ticks) > 1
    assert ("standardize" in shown["legend"]) == ("58000" in data and not scaled)
    assert nudged(state, 0)["data"] == data
    before, after = explain(data).data, explain(nudged(state, 0, right=1)["data"]).data
    assert after[1:] == before[1:] and after[0][1] == before[0][1] and after[0][0] > before[0][0]


def test_c_and_the_eigenvalues_are_always_shown_and_an_ellipse_from_two_columns_up():
    shown = view({"data": "5 2; 2 2", "covariance": "1"})
    assert words(shown["readout"]) == "C = 5 2 2 2 PC1 λ = 6 (85.7%) PC2 λ = 1 (14.3%)"
    assert "ellipse" in shown["picture"] and not shown["handles"]
    shown = view({"data": IRIS.read_text()})
    assert "PC4 λ ≈ 0.02384" in words(shown["readout"]) and "plane of PC1" in shown["legend"]
    shown = view({"data": "1; 2; 6"})
    assert "λ = 7" in shown["readout"] and "needs two columns" in shown["legend"]


def test_moving_adding_and_removing_keep_the_header_the_names_and_other_rows():
    state = {"data": PEOPLE}
    assert nudged(state, 1) == state
    assert nudged(state, 1, up=2)["data"] == PEOPLE.replace("3\t5", "3\t7")
    assert nudged(state, 0, up=1)["data"] == PEOPLE.replace("1.50\t2", "1.50\t3")
    assert moved(state, (), 2, None)["data"] == PEOPLE.replace("Cy\t4\t4\tok\n", "")
    handles = view(state)["handles"]
    added = moved(state, handles["frame"], 3, handles["places"][0])
    assert added["data"] == PEOPLE + "\t1.5\t2\t\n"
    european = nudged({"data": "Title\nx;y\n1,5;2\n3;5,25\n4;4"}, 2, right=1)
    assert european["data"] == "x\ty\n1.5\t2\n3\t5.25\n4.1\t4\n"


def test_a_reading_holds_after_a_move_has_left_only_numbers():
    state = {"data": "1 0\n9 9\n1 2\n-999 4\n2 x", "skip": "5", "na": "-999"}
    assert view(nudged(state, 0, up=1))["handles"]["names"] == ["1, 1", "9, 9", "1, 2"]


def test_a_drag_raises_no_question_and_a_cloud_can_be_built_from_nothing():
    far = nudged({"data": "x y\n1 2\n3 5\n4 4\n2 2\n0 1\n5 3\n1 1"}, 6, right=-1000, up=-1000)
    assert "-999\t-999" in far["data"] and view(far)["doubt"] == ("", {})
    state = {"data": ""}
    for i, place in enumerate([(0.5, 0.5), (0.7, 0.3)]):
        assert view(state)["doubt"][0]
        state = moved(state, view(state)["handles"]["frame"], i, place)
    assert state["data"] == "-1 -1; 3 3" and view(state)["lesson"]


@pytest.mark.parametrize(
    ("data", "label", "same_as"),
    [
        ("who,2019,2020\nA,1,5\nB,7,8\nC,2,3", "column names", "1 5; 7 8; 2 3"),
        ("2019 2020\n1 5\n7 8\n2 3", "holds data", "2019 2020; 1 5; 7 8; 2 3"),
        ("1,200\t5\n1,300\t7\n1,150\t2", "Decimal point", "1200 5; 1300 7; 1150 2"),
        ("1,200\t5\n1,300\t7\n1,150\t2", "Decimal comma", "1.2 5; 1.3 7; 1.15 2"),
        ("1,200 5; 1,300 7; 1,150 2", "thousands", "1200 5; 1300 7; 1150 2"),
        ("1,200 5; 1,300 7; 1,150 2", "decimal marks", "1.2 5; 1.3 7; 1.15 2"),
        ("a\tb\n10%\t2\n12 %\t5\n9%\t1", "without their %", "10 2; 12 5; 9 1"),
        ("$10 2; $12 5; $9 1", "currency", "10 2; 12 5; 9 1"),
        ("a b\n1 2\n3 x\n4 4\n5 1", "x as missing", "1 2; 4 4; 5 1"),
        ("a b\n1 2\n3 none\n4 4\n5 1", "as missing", "1 2; 4 4; 5 1"),
        ("a,b\nnone,none\n1,2\n4,4\n5,1", "as missing", "1 2; 4 4; 5 1"),
        ("a b\n1 2\n3 x\n4 4\n5 1", "column b", "1; 3; 4; 5"),
        ("a,b\ncm,kg\n1,2\n3,5\n4,4", "line 2", "1 2; 3 5; 4 4"),
        ("a,b\n1,2\n-999,5\n4,4\n3,1", "a measurement", "1 2; -999 5; 4 4; 3 1"),
        ("a,b\n1,\n,5\n4,\n3,1\n2,3", "Fill", "1 3; 2.5 5; 4 3; 3 1; 2 3"),
        ("1 2\n3 5\n4 4\nEnd\n9 9", "line 4 and below", "1 2; 3 5; 4 4"),
        ("1|2\n3|5\n4|4", "Split", "1 2; 3 5; 4 4"),
    ],
)
def test_each_reading_of_a_table_in_doubt_is_a_button(data, label, same_as):
    message, buttons = view({"data": data})["doubt"]
    assert not re.search(JARGON + "|“", " ".join([message, *buttons]))
    [changes] = (changes for name, changes in buttons.items() if label in name)
    assert view({"data": data, **changes})["readout"] == view({"data": same_as})["readout"] != ""


def test_a_counter_is_asked_about_when_pasted_and_not_after_a_drag():
    rows = "".join(f"\n{i} {i * i % 7}" for i in range(1, 10))
    message, buttons = view({"data": f"x y{rows}\n10 3"})["doubt"]
    assert list(buttons) == ["Leave out column x", "Keep every column"] and "counts" in message
    assert view({"data": f"x y{rows}\n10 3", **buttons["Keep every column"]})["readout"]
    state = {"data": f"x y{rows}\n10 3", **buttons["Keep every column"]}
    state = nudged(state, 0, up=1)
    assert view(state)["doubt"] == ("", {}) and state["columns"] == "x,y"


def test_only_a_comma_in_doubt_is_offered_and_only_before_three_digits_as_thousands():
    assert list(view({"data": "1,5 2; 3,25 4"})["doubt"][1]) == ["The commas are decimal marks"]
    assert view({"data": "1,200,5", "k": "1,200"})["doubt"][1] == {}


@pytest.mark.parametrize("data", ["5 2; 2 2", "5; 2 2", "a b\n5\n2 2", "5\n2 2\n0 0 3"])
def test_a_symmetric_table_is_offered_as_a_covariance_matrix(data):
    _, buttons = view({"data": data})["doubt"]
    assert buttons == {"It is a covariance matrix": {"covariance": "1"}}


@pytest.mark.parametrize(
    ("state", "message"),
    [
        ({"data": "[1 2 3]\n[4 5 x]"}, "got 'x' in row 2, column 3."),
        ({"data": "1 2; 3"}, "1 value in row 2 and 2 in row 1."),
        ({"data": "1 2\n" * 1001}, "at most 1000 rows, got more."),
        ({"data": "1e200 1; 2 3"}, "row 1, column 1: rescale the data."),
        ({"data": "a\tb\n1.5\t2\n2,5\t3\n1.7\t8"}, "decimal mark is '.' (see its other numbers)."),
        ({"data": "1 2"}, "comparing rows."),
        ({"data": "1e18 3"}, "comparing rows."),
        ({"data": FOUR, "k": "two"}, "got 'two'."),
        ({"data": FOUR, "point": "1"}, "2 columns, got 1."),
        ({"data": FOUR, "header": "maybe"}, "got 'maybe'."),
    ],
)
def test_a_message_names_no_flag_keyword_or_command(state, message):
    found, _ = view(state)["doubt"]
    assert found.endswith(message) and not re.search(JARGON, found)


def test_pasted_text_stays_text():
    state = {"data": "<i>\t<b>x\ty\n<u>\t1,5\t2\nBo\t3\t5\nCy\t4\t4"}
    shown = view(state)
    assert all("&lt;b&gt;x" in shown[part] for part in ("lesson", "picture"))
    assert "&lt;i&gt;" in shown["notes"] and not re.search("<[iu]>|<b>x", str(shown))
    typed = {**state, "show": "answers", "checked": "1", "answer.share": "<i>"}
    assert "&lt;i&gt;" in view(typed)["verdict"]


def test_own_homework_is_marked_with_the_working_hidden():
    state = {"data": FOUR}
    assert "All your answers are right" in handed_in(state, eigenvalues="30.38 6.62", share=" ")
    wrong = handed_in(state, covariance="10.5 -8.25\n-8.25 17.25")
    assert "mixed up n and n − 1" in wrong and not re.search(JARGON, wrong)
    assert "are right" in handed_in({**state, "ddof": "0"}, covariance="10.5;-8.25\n-8.25;17.25")
    assert "at least one" in handed_in(state)
    shown = view({**PRESETS["Five points"], "show": "answers"})
    assert [part for part in shown if shown[part]] == ["question", "doubt"]


def test_answers_may_have_the_decimal_comma_that_was_chosen_for_the_table():
    state = {"data": "x;y\n1,500;2\n3;5,250\n4,500;4", "decimal": "comma"}
    assert "All your answers are right" in handed_in(state, mean="3 3,75")
    assert "should have 2 numbers" in handed_in(state, mean="3 3,75 1")


def test_the_fields_follow_the_question():
    matrix = {"data": "5 2; 2 2", "covariance": "1", "show": "answers"}
    assert {"mean", "centered", "scores"} < set(fields(view({"data": FOUR, "show": "answers"})))
    assert "covariance" in fields(view({**matrix, "standardize": "1"}))
    assert not {"mean", "centered", "covariance", "scores"} & set(fields(view(matrix)))
    assert "scores" in fields(view({**matrix, "point": "3 1"}))


@pytest.mark.parametrize("kind", KINDS)
def test_a_practice_problem_has_fields_for_each_part_and_takes_its_key(kind):
    seed = next(seed for seed in map(str, range(99)) if problem_for(seed).kind == kind)
    state, d = problem(seed), Derivation(problem_for(seed).question)
    parts = view(state)["question"].split("<legend>")[1:]
    assert [part[:3] for part in parts] == ["(a)", "(b)", "(c)", "(d)", "(e)"]
    assert [fields({"question": part}) for part in parts] == [task.steps for task in TASKS[kind]]
    key = {"eigenvalues": inline(KEY["eigenvalues"](d)[0])}
    assert "Right so far" in handed_in(state, **key) and view({**state, "show": ""})["lesson"]
    assert "(a)" not in view({**state, "standardize": "1"})["question"]


def test_any_text_gives_a_view_and_any_point_can_be_moved():
    rng = Random(0)
    cells = [*"0123456789", "-8", "2.5", "1,5", "1/3", "√2", "1e90", "1e-90", "x", "", "5%", "-999"]
    for _ in range(cases(300)):
        between, end = rng.choice([" ", "\t", ",", ";"]), rng.choice(["\n", "\n", "; "])
        rows = [rng.choices(cells, [4] * 10 + [1] * 11, k=2) for _ in range(rng.randint(0, 5))]
        state = {"data": end.join(map(between.join, rows)), "standardize": rng.choice(["", "1"])}
        shown = view(state, with_lesson=False)
        assert shown["readout"] or shown["doubt"][0]
        assert not re.search(JARGON, shown["doubt"][0])
        if shown.get("handles") and shown["handles"]["places"]:
            after = view(nudged(state, 0, 1, 1), with_lesson=False)
            others = shown["handles"]["names"][1:]
            assert after["doubt"][0] or after["handles"]["names"][1:] == others


def test_the_runtime_is_pinned_or_given(shell):
    assert f"/pyodide/v{PYODIDE_VERSION}/full/" in shell.ok("playground")
    page = shell.ok("playground", "--runtime", "</script>/pý")
    assert "jsdelivr" not in page and "</script>/p" not in page and page.isascii()
    assert "http or https" in shell.refusal("playground", "--runtime", "javascript:x")
