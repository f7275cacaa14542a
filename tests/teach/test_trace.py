import ast
import re
import sys
from html import unescape

import pytest

from helpers import ROOT, close, cloud
from purepca import pca, trace


def test_the_walk_is_short_and_each_line_of_it_is_a_line_of_the_source(shell):
    walk = shell.ok("trace")
    files = [ROOT / "purepca" / name for name in ("steps.py", "linalg/jacobi.py")]
    sources = [["", *path.read_text(encoding="utf-8").splitlines()] for path in files]
    shown = re.findall(r"^[│ ]*(\d+)  (\D.*)", walk, re.MULTILINE)
    assert len(walk.splitlines()) <= 200 and len(shown) > 40
    assert all(code in (lines[int(number)].strip() for lines in sources) for number, code in shown)
    assert "require_" not in walk and "if on_rotation" not in walk and "-2.12132" in walk
    assert walk == f"{trace()!r}\n"


def test_the_values_come_from_the_run_and_any_tracer_is_put_back():
    X, before = [[round(x, 3) for x in row] for row in cloud(12, 4)], sys.gettrace()
    run = trace(X, 2)
    assert close(run.steps[-1].values["return"], pca(X, 2)) and sys.gettrace() is before
    turned = [
        step.values["A"] for step in run.steps if step.stack[-1] == "sweep" and "A" in step.values
    ]
    assert turned[0][0][1] == 0 != turned[0][0][2] and len(turned) > 6
    assert len(run.html()) < 1_000_000 and run.text("ascii").isascii()


def test_a_step_has_the_variables_that_its_line_reads_as_they_were_before():
    def first(code):
        steps = trace("5 1; 1 2; 0 0").steps
        return next(s for s in steps if code in s.function.source[s.statement.first]).read

    assert first("tau = ") == {"d": 1, "a": 7, "b": 0.5} and first("turns += 1") == {"turns": 0}
    assert first("u[k] = ")["u"] == (1, 0) and list(first("return not b")) == [
        "b",
        "EPSILON",
        *"ad",
    ]
    assert list(first("for x in v]")) == ["sign", "v"]


def test_over_stops_before_a_call_and_only_a_finished_line_has_run(phone):
    run = trace()
    phone.set_content(run.html())
    loop = next(i for i, step in enumerate(run.steps) if step.statement.kind is ast.For)
    phone.locator("#place").fill(str(loop))
    for said, read in ("about to call sweep", "It reads:"), ("has just run", "It read:"):
        phone.get_by_role("button", name="Over").click()
        assert "turns = sweep(" in phone.inner_text(".current")
        assert said in phone.inner_text("#said")
        assert phone.inner_text("#read").startswith(f"{read}\nA = [1.2  0.8]")
        assert ("just run" in phone.inner_text("main")) == (said == "has just run")


def test_refusals(shell):
    assert "at most 12 rows and 4 columns" in shell.refusal(
        "trace", "--data", "1 2 3 4 5; 5 4 3 2 2"
    )
    assert "got 0" in shell.refusal("trace", "-k", 0)
    assert "from 0 to 4, got 5" in shell.refusal("trace", "--ddof", 5)


def test_the_trace_steps_into_over_and_back(phone):
    phone.set_content(trace().html())
    line = phone.locator("#source .current")
    assert (
        "Z = center(X)" in line.inner_text()
        and "not yet" in phone.locator("[data-name=Z]").inner_text()
    )
    phone.get_by_role("button", name="Into").click()
    assert phone.locator("#stack").inner_text() == "pca › center, in steps.py"
    for key in "ArrowLeft", "ArrowDown", "ArrowDown", "ArrowDown":
        phone.keyboard.press(key)
    assert "C = covariance(Z" in line.inner_text()
    assert phone.locator(".changed").all_inner_texts() == ["1.2", "0.8", "0.8", "1.2"]
    for _ in range(4):
        phone.get_by_role("button", name="Over").click()
    assert phone.locator(".changed").first.inner_text() == "−2.121"
    assert phone.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.parametrize(
    ("options", "divisor", "first_row"),
    [
        ([], "n = 5", "[1.2  0.8]"),
        (["--ddof", 1], "n − 1 = 4", "[1.5    1]"),
        (["--data", "-1 -2; -1 0; 0 0; 2 1; 0 1"], "n − 1 = 4", "[1.5    1]"),
        (["--data", "-1 -2; -1 0; 0 0; 2 1; 0 1", "--ddof", 0], "n = 5", "[1.2  0.8]"),
    ],
)
def test_it_divides_as_explain_does_and_centers_once(shell, options, divisor, first_row):
    walk = shell.ok("trace", *options)
    assert f"divides by {divisor}." in walk and f"C = {first_row}" in walk
    assert f"divide by {divisor}." in shell.ok("explain", *options).replace("\n", " ")
    assert walk.count("center(") == 1 and divisor in unescape(
        shell.ok("trace", *options, "--format=html")
    )
