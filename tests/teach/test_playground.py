"""The playground. Driving it needs Chromium, and PYODIDE_FOLDER set to npm's pyodide package."""

import json
import os
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from purepca import explain
from purepca.teach.playground.page import PRESETS
from purepca.teach.playground.playground import (
    PYODIDE_VERSION,
    playground,
    problem,
    problem_for,
    verdict,
    view,
)


@pytest.mark.parametrize("name", PRESETS)
def test_each_preset_lies_on_the_grid_and_has_a_lesson(name):
    shown = view(PRESETS[name][0], True)
    assert shown["points"] and "ellipse" in shown["overlay"] and "Jacobi" in shown["lesson"]


def test_the_presets_show_what_they_say():
    def lesson(name, **options):
        return explain(PRESETS[name][0]["data"], 2, **options)

    first, second = zip(*lesson("Two classes").scores)
    assert max(first[:5]) > min(first[5:]) and max(first[5:]) > min(first[:5])
    assert min(second[:5]) > max(second[5:])
    assert len(set(lesson("A circle").eigenvalues)) == 1
    assert lesson("An outlier").components[0][0] < 0 and lesson("Unequal units").shares[0] > 0.98


def test_pasted_text_is_a_table_or_a_message_and_stays_text():
    shown = view({"data": "who\t<b>x\ty\nAnn\t1,5\t2\nBo\t3\t5\nCy\t4\t4"}, True)
    assert "&lt;b&gt;x" in shown["lesson"] and "<b>x" not in shown["lesson"] and not shown["points"]
    assert "λ" in view({"data": "5 2; 2 2", "covariance": "1"}, True)["lesson"]
    lone = view({"data": "1 2"}, True)
    assert lone["points"] == [[1, 2]] and "at least 2 samples" in lone["error"]
    assert "'x'" in view({"data": "[1 2 3]\n[4 5 x]"}, True)["error"]


@pytest.mark.parametrize("seed", "1234")
def test_a_problem_is_marked_and_can_be_worked(seed):
    values = " ".join(map(str, problem_for(seed).eigenvalues))
    assert "right" in verdict(seed, {"eigenvalues": values, "share": " "})
    assert "first wrong step" in verdict(seed, dict.fromkeys(problem(seed)["steps"], "7"))
    assert (
        "&lt;i&gt;" in verdict(seed, {"share": "<i>"})
        and view(problem(seed)["state"], True)["lesson"]
    )


def test_the_runtime_is_pinned_or_given(shell):
    assert f"/pyodide/v{PYODIDE_VERSION}/full/" in shell.ok("playground")
    page = shell.ok("playground", "--runtime", "</script>/py")
    assert "jsdelivr" not in page and "</script>/py" not in page
    assert "http or https" in shell.refusal("playground", "--runtime", "javascript:x")


class Runtime(SimpleHTTPRequestHandler):
    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")  # the page is opened as a file
        super().end_headers()

    def log_message(self, *message):
        pass


@pytest.fixture(scope="module")
def runtime():
    if not (folder := os.environ.get("PYODIDE_FOLDER")):
        pytest.skip("needs PYODIDE_FOLDER")
    with open(f"{folder}/package.json") as file:
        assert json.load(file)["version"] == PYODIDE_VERSION
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Runtime, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def opened(context, folder, runtime):
    (folder / "page.html").write_text(playground(runtime), encoding="utf-8")
    page = context.new_page()
    page.set_default_timeout(60_000)
    page.goto((folder / "page.html").as_uri())
    return page


def on_grid(page, x, y):
    script = "([x, y]) => new DOMPoint(x, -y).matrixTransform(grid.getScreenCTM()).toJSON()"
    point = page.evaluate(script, [x, y])
    return point["x"], point["y"]


def test_with_mouse_and_keyboard(browser, runtime, tmp_path):
    with browser.new_context(viewport={"width": 1200, "height": 900}) as context:
        requests = []
        context.on("request", lambda request: requests.append(request.url))
        page = opened(context, tmp_path, runtime)
        assert "λ ≈ 2.000" in page.inner_text("#readout") and "Jacobi" in page.inner_text("#lesson")
        page.wait_for_selector("#status", state="hidden")
        before = page.inner_text("#lesson")

        page.mouse.move(*on_grid(page, 2, 1))
        page.mouse.down()
        page.mouse.move(*on_grid(page, 6, 3), steps=4)
        assert "2.000" not in page.inner_text("#readout") and page.inner_text("#lesson") == before
        page.mouse.up()
        page.wait_for_url("**6+3**")
        assert page.inner_text("#lesson") != before

        page.mouse.click(*on_grid(page, -5, 4))
        page.keyboard.press("ArrowDown")
        page.keyboard.press("Shift+Tab")
        page.keyboard.press("Delete")
        page.reload()
        page.wait_for_selector("#status", state="hidden")
        assert page.input_value("#data") == "-1 -2; -1 0; 0 0; 6 3; -5 3"

        page.fill("#data", "<img src=x onerror=alert(1)> 2")
        page.click("#use")
        assert "<img" in page.inner_text("#error") and page.locator("img").count() == 0
        assert all(
            url.startswith((runtime, "file:")) and "6+3" not in url.partition("#")[0]
            for url in requests
        )


def test_with_touch_on_a_phone(browser, runtime, tmp_path):
    with browser.new_context(viewport={"width": 360, "height": 740}, has_touch=True) as context:
        page = opened(context, tmp_path, runtime)
        page.wait_for_selector("#status", state="hidden")
        page.locator("#grid").scroll_into_view_if_needed()
        finger = context.new_cdp_session(page)
        for kind, at in ("touchStart", [(2, 1)]), ("touchMove", [(4, -3)]), ("touchEnd", []):
            touches = [dict(zip("xy", on_grid(page, *point))) for point in at]
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
        page.wait_for_url("**4+-3**")
        page.tap("#remove")
        page.touchscreen.tap(*on_grid(page, -6, 6))
        page.wait_for_url("**0+0%3B+0+1%3B+-6+6**")

        page.tap("summary")
        page.tap("#fresh")
        values = problem_for(page.url.partition("problem=")[2]).eigenvalues
        page.fill("[name=eigenvalues]", " ".join(map(str, values)))
        page.get_by_role("button", name="Check").tap()
        assert "Right so far" in page.inner_text("#verdict")
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_runtime_that_cannot_load_gives_a_clear_message(browser, runtime, tmp_path):
    with browser.new_context() as context:
        page = opened(context, tmp_path, f"{runtime}/nowhere")
        page.wait_for_selector("text=Python has not loaded")
        assert page.locator("#points g").count() == 5 and page.is_disabled("#add")
