import ast
import re
import sys
from html import unescape

import pytest

from helpers import ROOT, close, cloud
from purepca import covariance, mean, pca, trace


def test_the_walk_is_short_and_each_line_of_it_is_a_line_of_the_source(shell):
    walk = shell.ok("trace")
    files = [
        ROOT / "purepca" / name for name in ("steps.py", "linalg/jacobi.py", "linalg/vector.py")
    ]
    sources = [["", *path.read_text(encoding="utf-8").splitlines()] for path in files]
    shown = re.findall(r"^[│ ]*(\d+)  (\D.*)", walk, re.MULTILINE)
    assert len(walk.splitlines()) <= 100 and len(shown) > 15
    assert all(code in (lines[int(number)].strip() for lines in sources) for number, code in shown)
    assert "require_" not in walk and "if on_rotation" not in walk and "-2.12132" in walk
    assert walk == f"{trace()!r}\n"


def test_the_values_come_from_the_run_and_any_tracer_is_put_back():
    X, before = [[round(x, 3) for x in row] for row in cloud(12, 4)], sys.gettrace()
    run = trace(X, 2)
    assert close(run.steps[-1].values["return"], pca(X, 2)) and sys.gettrace() is before
    turned = [
        step.values["A"] for step in run.steps if step.stack[-1] == "jacobi" and "A" in step.values
    ]
    assert turned[1][0][1] == 0 != turned[1][0][2] and len(turned) > 6
    assert len(run.html()) < 1_000_000 and run.text("ascii").isascii()


def test_a_step_has_the_variables_that_its_line_reads_as_they_were_before():
    def first(code):
        steps = trace("5 1; 1 2; 0 0").steps
        return next(s for s in steps if code in s.function.source[s.statement.first]).read

    assert first("tau = ") == {"d": 1, "a": 7, "b": 0.5}
    assert first("turn_axes(")["A"] == ((7, 0.5), (0.5, 1)) and first("turn_axes(")["j"] == 1
    assert first("return Z - mean(Z)") == {"Z": ((3, 0), (-1, 1), (-2, -1))}


@pytest.mark.parametrize("shape", [(2, 1), (5, 2), (7, 3), (12, 4)])
def test_the_arithmetic_that_is_written_out_is_right_and_jacobi_is_under_half(shape):
    X = [[round(x + 5, 1) for x in row] for row in cloud(*shape)]
    walk, C, j = trace(X).text(), covariance(X), min(1, shape[1] - 1)
    sums = re.findall(r"([-(\d][-+/·().\de ]*) [=≈] (\S+)$", walk, re.MULTILINE)
    sums = [
        (left, float(right))
        for left, right in sums
        if " + " in left or " / " in left or "·" in left
    ]
    assert all(close(eval(left.replace("·", "*")), right, 1e-4) for left, right in sums)
    wanted = [mean(X)[0], C[0, j] * (shape[0] - 1), C[0, j], pca(X, 1)[0, 0]]
    assert close([right for _, right in sums], wanted, 1e-5)
    in_jacobi = walk[walk.index("┌ jacobi") : walk.index("_variances = ")]
    assert in_jacobi.count("\n") < walk.count("\n") / 2 and "Z = X - mean(X)" in walk


def test_over_stops_before_a_call_and_only_a_finished_line_has_run(phone):
    run = trace()
    phone.set_content(run.html())
    loop = next(i for i, step in enumerate(run.steps) if step.statement.kind is ast.For)
    phone.locator("#place").fill(str(loop))
    for said, read in ("about to call tangent", "It reads:"), ("has just run", "It read:"):
        phone.get_by_role("button", name="Over").click()
        assert "t = tangent(" in phone.inner_text(".current")
        assert said in phone.inner_text("#said")
        assert phone.inner_text("#read").split()[:6] == [*read.split(), "A", "=", "1.2", "0.8"]
        assert ("just run" in phone.inner_text("main")) == (said == "has just run")


def test_on_a_phone_nothing_that_a_line_read_or_made_runs_off_the_edge(phone):
    run = trace([[x * 1e-7 for x in row] for row in cloud(12, 4)], 4)
    phone.set_content(run.html())
    too_wide = """() => run.steps.flatMap((_, i) => (go(i), [...document.querySelectorAll("main *")]
        .filter((e) => e.getBoundingClientRect().right > 360 || e.scrollWidth > e.clientWidth + 1
            && e.clientWidth && e.tagName !== "INPUT").map((e) => [i, e.tagName, e.id])))"""
    assert phone.evaluate(too_wide) == []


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
