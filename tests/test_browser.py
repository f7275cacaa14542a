from helpers import cloud, iris
from purepca import PCA, explain, summary
from purepca.teach.trace.trace import Trace


def test_the_slider_peaks_at_the_first_component(phone):
    phone.set_content(explain().html())
    for stop, words in (90, "0°: variance ≈ 1.200"), (135, "45°: variance ≈ 2.000, the greatest"):
        phone.locator(".turn input").fill(str(stop))
        assert phone.locator(".turn output").inner_text().startswith(words)
    feet = phone.locator(".turn .shadow").evaluate_all(
        "dots => dots.map(d => d.cx.baseVal.value + d.cy.baseVal.value)"
    )
    assert max(feet) - min(feet) < 0.01  # all on one line at 45°


def test_the_rotations_can_be_stepped_through(phone):
    phone.set_content(explain(iris()).html())
    for _ in range(3):
        phone.get_by_role("button", name="Next").click()
    phone.get_by_role("button", name="Back").click()
    assert phone.locator(".frame:visible").inner_text().startswith("Rotation 2: pair (1, 3)")


def test_no_page_is_wider_than_a_phone(phone):
    for page in explain(), explain(iris()), summary(PCA().fit(iris()), iris()):
        phone.set_content(page.html())
        assert phone.evaluate("document.documentElement.scrollWidth") == 360


def test_the_trace_steps_into_over_and_back(phone):
    phone.set_content(Trace().html())
    line = phone.locator("#source .current")
    assert (
        "Z = center(X)" in line.inner_text()
        and "not yet" in phone.locator("[data-name=Z]").inner_text()
    )
    phone.get_by_role("button", name="Into").click()
    assert phone.locator("#stack").inner_text() == "pca › center, in steps.py"
    for key in "ArrowLeft", "ArrowDown", "ArrowDown":
        phone.keyboard.press(key)
    assert "C = covariance(Z" in line.inner_text()
    assert phone.locator(".changed").all_inner_texts() == ["1.2", "0.8", "0.8", "1.2"]
    for _ in range(2):
        phone.get_by_role("button", name="Over").click()
    assert phone.locator(".changed").first.inner_text() == "−2.121"
    assert phone.evaluate("document.documentElement.scrollWidth") == 360


def test_pages_follow_dark_mode_on_screen_but_not_in_print(phone):
    phone.set_content(explain().html())
    colors = """[getComputedStyle(document.body).backgroundColor,
                 getComputedStyle(document.querySelector('rect')).fill]"""
    phone.emulate_media(color_scheme="dark")
    assert phone.evaluate(colors) == ["rgb(21, 24, 28)"] * 2
    phone.emulate_media(media="print")
    assert phone.evaluate(colors) == ["rgb(255, 255, 255)"] * 2
    assert phone.locator(".steps").is_hidden() and phone.locator(".in-print").is_visible()


def test_a_tap_names_the_nearest_point_and_a_wide_table_is_whole_in_print(phone):
    names = [f"Satisfaction with {i} (1-10 scale), as reported" for i in range(9)]
    X = [dict(zip(names, row)) for row in cloud(30, 9)]
    phone.set_content(summary(PCA().fit(X), X, labels=[f"person {i}" for i in range(30)]).html())
    plot = phone.locator("figure:has(output)").first
    plot.locator("circle:has(title)").nth(7).click(force=True)
    assert plot.locator("output").inner_text() == "person 7, row 8"
    hidden = """[...document.querySelectorAll('table')]
                .map(t => t.offsetWidth - t.parentElement.offsetWidth)"""
    assert max(phone.evaluate(hidden)) > 0 and names[3] in phone.inner_text("table >> nth=-1")
    phone.set_viewport_size({"width": 680, "height": 960})  # the printed width of A4
    phone.emulate_media(media="print")
    assert max(phone.evaluate(hidden)) <= 0
