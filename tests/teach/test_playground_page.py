"""The playground in a browser. It needs PYODIDE_FOLDER set to npm's pyodide package."""

import itertools
import json
import os
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from purepca.teach.playground.playground import PYODIDE_VERSION, playground

FIVE = "-1 -2; -1 0; 0 0; 2 1; 0 1"
HOMEWORK = "who,x,y\nAnn,4,11\nBo,8,4\nCy,13,5\nDi,7,14"
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
EIGENVALUES = '[name="answer.eigenvalues"]'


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


def written(folder, runtime):
    (folder / "page.html").write_text(playground(runtime), encoding="ascii")
    return (folder / "page.html").as_uri()


@pytest.fixture
def opened(browser, runtime, tmp_path):
    """Opens the page. In the end, no script may have failed, and no data may have been sent."""
    errors, requests, contexts = [], [], []

    def open_page(**screen):
        contexts.append(browser.new_context(**screen))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: requests.append(request.url))
        page.set_default_timeout(60_000)
        page.goto(written(tmp_path, runtime))
        return ready(page)

    yield open_page
    for context in contexts:
        context.close()
    assert not errors and all(url.startswith((runtime, "file:")) for url in requests)
    assert not any("data=" in url.partition("#")[0] for url in requests)


def ready(page):
    page.wait_for_selector("#status", state="hidden")
    return page


def press(page, name):
    page.get_by_role("button", name=name).click()


def back(page):
    page.evaluate("new Promise((done) => (onpopstate = () => done(), history.back()))")
    return page.input_value("#data")


def middle(page, i):
    box = page.locator("#points button").nth(i).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tab_to(page, selector, key="Tab"):
    for _ in range(40):
        page.keyboard.press(key)
        if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
            return
    raise AssertionError(f"Tab does not reach {selector}")


def test_homework_from_paste_to_verdict_by_keyboard_alone(opened):
    page = opened(**PHONE)
    tab_to(page, "#data")
    page.keyboard.press("Control+A")
    page.keyboard.insert_text(HOMEWORK)
    assert not page.is_checked("[name=ddof]") and "λ" not in page.inner_text("main")
    tab_to(page, "[data-show=answers]")
    page.keyboard.press("Enter")
    tab_to(page, EIGENVALUES)
    page.keyboard.type("22.79 4.96")
    tab_to(page, "#answers button")
    page.keyboard.press("Enter")
    assert "mixed up n and n − 1" in page.inner_text("#verdict")

    tab_to(page, EIGENVALUES, "Shift+Tab")
    page.keyboard.press("Control+A")
    page.keyboard.type("30.38 6.62")
    assert page.inner_text("#verdict") == ""
    page.keyboard.press("Control+Enter")
    assert "All your answers are right" in page.inner_text("#verdict")
    assert page.locator("svg").count() == 0 and "30.38" not in page.inner_text("main")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_nothing_typed_is_lost(opened):
    page = opened()
    page.fill("#data", HOMEWORK)
    page.locator("[name=k]").press_sequentially("1")
    page.reload()
    assert ready(page).input_value("#data") == HOMEWORK and page.input_value("[name=k]") == "1"
    press(page, "Hand in answers")
    page.fill(EIGENVALUES, "30.38 6.62")
    page.reload()
    assert ready(page).input_value(EIGENVALUES) == "30.38 6.62"
    press(page, "Check")
    for name in "See the working", "A circle", "Practice", "Clear":
        press(page, name)
        assert page.inner_text("#verdict") == ""
        assert back(page) == HOMEWORK and page.input_value(EIGENVALUES) == "30.38 6.62"
        assert "are right" in page.inner_text("#verdict")
    # Across both reloads, Back undoes the check, the answer, the form, k and the table.
    assert [back(page) for _ in range(5)] == [HOMEWORK, HOMEWORK, HOMEWORK, HOMEWORK, FIVE]


def test_back_undoes_the_typing_in_one_field_at_a_time(opened):
    page = opened()
    fields = "#data", "[name=k]", "[name=point]"
    page.fill("#data", "")
    for field, text in zip(fields, [HOMEWORK, "1", "5 6"]):
        page.locator(field).press_sequentially(text)
    press(page, "Hand in answers")
    page.locator(EIGENVALUES).press_sequentially("30.38")
    assert back(page) == HOMEWORK and page.input_value(EIGENVALUES) == ""
    page.locator(EIGENVALUES).press_sequentially("6.62")
    assert back(page) == HOMEWORK and page.is_visible(EIGENVALUES)
    for left in [HOMEWORK, "1", "5 6"], [HOMEWORK, "1", ""], [HOMEWORK, "", ""], [FIVE, "", ""]:
        back(page)
        assert list(map(page.input_value, fields)) == left


def test_with_a_mouse(opened):
    page = opened(viewport={"width": 1200, "height": 900})
    (x, y), (x3, y3), lesson = middle(page, 2), middle(page, 3), page.inner_text("#lesson")
    page.mouse.move(x3, y3)
    page.mouse.down()
    page.mouse.move(x + 3 * (x3 - x), y + 3 * (y3 - y), steps=4)
    assert "λ = 2 " not in page.inner_text("#readout") and page.inner_text("#lesson") == lesson
    page.mouse.up()
    page.wait_for_url("**6+3**")
    assert page.inner_text("#lesson") != lesson and page.inner_text("#caption") == ""
    page.mouse.click(x - 2.5 * (x3 - x), y + 4 * (y3 - y))
    assert page.input_value("#data") == "-1 -2; -1 0; 0 0; 6 3; 0 1; -5 4"
    assert back(page).endswith("0 1") and back(page) == FIVE
    assert "worked example" in page.inner_text("#caption")

    page.fill("#data", HOMEWORK)
    press(page, "Show the working")
    address = page.url
    page.mouse.click(*middle(page, 1))
    assert page.input_value("#data") == HOMEWORK and page.url == address
    press(page, "Remove it")
    assert page.input_value("#data") == "who\tx\ty\nAnn\t4\t11\nCy\t13\t5\nDi\t7\t14\n"

    page.fill("#data", "<img src=x onerror=alert(1)> 2\n1,200\t3")
    press(page, "Show the working")
    assert page.locator("img").count() == 0
    page.fill("#data", "1,200\t5\n1,300\t7\n1,100\t3")
    press(page, "Show the working")
    press(page, "Decimal point")
    assert "10000" in page.inner_text("#readout") and page.inner_text("#doubt") == ""


def test_the_keyboard_moves_and_removes_only_the_chosen_point(opened):
    page = opened()
    assert page.is_disabled("#remove")
    tab_to(page, "#stage *")
    assert page.evaluate("document.activeElement.ariaLabel") == "Point 1, at -1, -2"
    for key in "ArrowDown", "ArrowDown", "Tab", "Delete", "ArrowRight":
        page.keyboard.press(key)
    assert page.input_value("#data") == "-1 -4; 1 0; 2 1; 0 1"
    tab_to(page, "#add")
    for key in "Enter", "ArrowUp":
        page.keyboard.press(key)
    assert page.input_value("#data") == "-1 -4; 1 0; 2 1; 0 1; 0 1"


def finger_on(page):
    """Scrolls to the grid, and gives a function that touches it. Each event is dated 10 ms after
    the last, so that the finger's speed does not depend on the computer's."""
    page.evaluate("scrollBy(0, board.getBoundingClientRect().top - 20)")
    session, clock = page.context.new_cdp_session(page), itertools.count(time.time(), 0.01)

    def touch(kind, *places):
        points = [{"x": x, "y": y} for x, y in places]
        event = {"type": kind, "touchPoints": points, "timestamp": next(clock)}
        session.send("Input.dispatchTouchEvent", event)

    return touch


def test_on_a_phone_c_and_the_eigenvalues_stay_in_sight_during_a_drag(opened):
    page = opened(**PHONE)
    touch, (x, y), (x3, y3) = finger_on(page), middle(page, 2), middle(page, 3)
    touch("touchStart", (x3, y3))
    touch("touchMove", (x + 2 * (x3 - x), y - 3 * (y3 - y)))
    page.wait_for_function("data.value.includes('4 -3')")
    box = page.locator("#readout").bounding_box()
    assert box["y"] >= 0 and box["y"] + box["height"] < 640 and middle(page, 2) == (x, y)


def test_a_tap_counts_just_after_a_point_is_flicked(opened):
    page = opened(**PHONE)
    touch, (x, y), (x3, y3) = finger_on(page), middle(page, 2), middle(page, 3)
    touch("touchStart", (x3, y3))
    touch("touchMove", (x + 2 * (x3 - x), y - 3 * (y3 - y)))
    touch("touchEnd")
    page.wait_for_url("**4+-3**")
    page.tap("#remove")
    assert page.input_value("#data") == "-1 -2; -1 0; 0 0; 0 1"


def test_a_runtime_that_cannot_load_gives_a_clear_message(browser, runtime, tmp_path):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(written(tmp_path, f"{runtime}/nowhere"))
        page.wait_for_selector("text=Python has not loaded")
        assert "λ = 2 " in page.inner_text("#readout") and "Jacobi" in page.inner_text("#lesson")
        assert page.is_disabled("#data") and "--" not in page.inner_text("#status")


def test_the_main_path_in_firefox(firefox, runtime, tmp_path):
    from selenium.webdriver import ActionChains, Keys
    from selenium.webdriver.support.wait import WebDriverWait

    def find(selector):
        return firefox.find_element("css selector", selector)

    def wait_for(holds):
        WebDriverWait(firefox, 120).until(lambda _: holds())

    firefox.get(written(tmp_path, runtime))
    wait_for(find("#data").is_enabled)
    origin, point = find("#points :nth-child(3)").rect, find("#points :nth-child(4)")
    shift = (round(2 * (point.rect[axis] - origin[axis])) for axis in "xy")
    ActionChains(firefox).drag_and_drop_by_offset(point, *shift).perform()
    wait_for(lambda: "6+3" in firefox.current_url)
    ActionChains(firefox).send_keys(Keys.ARROW_UP).perform()
    assert find("#data").get_property("value") == "-1 -2; -1 0; 0 0; 6 4; 0 1"

    find("#data").send_keys(Keys.CONTROL, "a")
    find("#data").send_keys(HOMEWORK)
    find("[data-show=answers]").click()
    assert find("#data").get_property("value") == HOMEWORK
    find(EIGENVALUES).send_keys("30.38 6.62")
    firefox.refresh()
    wait_for(find("#data").is_enabled)
    find("#answers button").click()
    assert "All your answers are right" in find("#verdict").text
    find("#answers [data-show]").click()
    assert "30.38" in find("#readout").text and "Jacobi" in find("#lesson").text
    firefox.back()
    wait_for(lambda: "are right" in find("#verdict").text)
