"""The HTML lesson, in a browser."""

from helpers import iris
from purepca import explain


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


def test_an_equation_that_fits_shows_nothing_of_the_scroll_shadow(browser):
    screen = {"viewport": {"width": 412, "height": 900}, "device_scale_factor": 2.625}
    with browser.new_context(**screen) as context:
        page = context.new_page()
        page.set_content(explain("4 11; 8 4; 13 5; 7 14").html())
        page.get_by_text("6. The eigenvalues").evaluate("heading => heading.scrollIntoView()")
        shaded = page.screenshot()
        page.add_style_tag(content=".equation > span { --faint: var(--paper) }")
        assert page.screenshot() == shaded


def test_a_lesson_in_firefox(firefox, tmp_path):
    from selenium.webdriver import ActionChains, Keys

    (tmp_path / "lesson.html").write_text(explain().html())
    firefox.get((tmp_path / "lesson.html").as_uri())

    def find(selector):
        return firefox.find_element("css selector", selector)

    firefox.execute_script("arguments[0].focus()", find(".turn input"))
    ActionChains(firefox).send_keys(Keys.ARROW_RIGHT * 60).perform()
    assert find(".turn output").text.startswith("45°: variance ≈ 2.000, the greatest")
    find(".steps button:last-child").click()
    assert find(".frame:not([hidden])").text.startswith("Rotation 1")
    top, bottom = find("mfrac > :first-child").rect, find("mfrac > :last-child").rect
    assert top["y"] + top["height"] <= bottom["y"]  # MathML is laid out
