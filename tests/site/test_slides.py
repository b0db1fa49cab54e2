"""Slides in a lecture hall: a clicker, the back row, and the speaker's view."""

import pytest
from browsing import spot
from playwright.sync_api import expect
from sites import code, need_parts, prose, served, write_notebook
from visiting import visiting

from kmeans_teach.site import build

HALL = {"viewport": {"width": 1366, "height": 768}}
SET_UP = """import kmeans_teach as kt
start = [[90, 8], [110, 13], [130, 6], [140, 10]]
run = kt.kmeans(kt.load("shop_visits")[["visits", "purchases"]], 4, init=start)"""
SLIDES = {
    "Watch": "kt.play(run)",
    "Answer": "kt.quiz(run)",
    "Drag": "kt.playground('shop_visits', init=start)",
    "Four features": "kt.play(kt.kmeans(kt.load('penguins')[::6], 7), step=2, point=1)",
    "Compare": "kt.compare(run, run, step=2, point=1)",
}
# Notes the size of all that is written on a canvas.
WATCH_CANVAS = """{
    const { prototype } = CanvasRenderingContext2D, { fillText } = prototype;
    window.sizes = [];
    prototype.fillText = function (...values) {
        sizes.push(parseFloat(this.font.match(/[\\d.]+px/)));
        fillText.apply(this, values);
    };
}"""
SMALLEST = """(slide) => Math.min(...sizes, ...[...slide.querySelectorAll("*")]
    .filter((node) => node.checkVisibility({ visibilityProperty: true }))
    .filter((node) => [...node.childNodes].some((child) => child.data?.trim()))
    .map((node) => parseFloat(getComputedStyle(node).fontSize)))"""


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    need_parts()
    folder, cells = tmp_path_factory.mktemp("hall"), [code(SET_UP, slide="skip")]
    for title, source in SLIDES.items():
        cells += [prose(f"## {title}\n\n> **Predict.** What?", slide="slide"), code(source)]
        cells.append(prose(f"Notes on {title}", slide="notes"))
    site = build([write_notebook(folder / "talk.ipynb", *cells)], folder / "public/site")
    with served(site) as address:
        yield address


@pytest.fixture
def visit(address, browser):
    with visiting(browser, address) as open_page:
        yield open_page


def slide(page, title):
    found = page.locator("section.present").filter(has=page.get_by_role("heading", name=title))
    found.locator("[data-step]").wait_for()
    return found


def test_nothing_is_under_22_px(visit):
    page = visit("licences.html", python=False, **HALL)
    page.add_init_script(WATCH_CANVAS)
    page.goto(page.url.replace("licences", "talk"))
    for title in SLIDES:
        shown = slide(page, title)
        assert shown.evaluate(SMALLEST) >= 22
        assert shown.evaluate("(slide) => slide.scrollHeight <= slide.clientHeight")
        expect(shown.locator(".kt-transport")).to_have_css("opacity", "0")
        page.keyboard.press("n")


def test_the_keys_turn_the_slides_whatever_has_the_focus(visit):
    page = visit("talk.html", python=False, **HALL)
    shown = slide(page, "Watch")
    for key in "ArrowRight", "PageDown":
        page.mouse.click(*spot(shown, 0.25, 0.25))
        expect(shown.locator(".kt-stage")).to_be_focused()
        page.keyboard.press("End")
        page.keyboard.press("f")
        page.wait_for_function("document.fullscreenElement === document.documentElement")
        page.keyboard.press(key)
        slide(page, "Answer")
        page.keyboard.press("PageUp")
        slide(page, "Watch")


def test_the_two_windows_have_one_state(visit):
    page = visit("talk.html", **HALL)
    slide(page, "Watch").get_by_role("button", name="Next").click()
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    speaker = opened.value
    speaker.locator(".speaker-controls-notes").get_by_text("Notes on Watch").wait_for()
    preview = speaker.frame_locator("#current-slide iframe")

    def both(title, selector):
        for window in page, preview:
            slide(window, title).locator(selector).wait_for(state="attached")

    both("Watch", "[data-step='1']")
    speaker.keyboard.press("PageDown")
    both("Watch", "[data-step='2']")
    slide(preview, "Watch").locator(".kt-stage").press("ArrowDown")
    both("Watch", "[data-row='0']")
    slide(preview, "Watch").get_by_role("button", name="Back").click()
    both("Watch", "[data-step='1']")

    page.keyboard.press("n")
    slide(preview, "Answer").get_by_role("button", name="Centroid 1").click()
    both("Answer", ".kt-score:has-text('of 1')")
    page.keyboard.press("PageDown")
    both("Answer", ".kt-status:has-text('Question 2')")
    slide(page, "Answer").get_by_text("Start the quiz again").click()
    both("Answer", ".kt-status:has-text('Question 1')")
    page.evaluate("""async () => {
        const press = () => new KeyboardEvent("keydown", { key: "PageDown", keyCode: 34 });
        for (const event of [press(), press()]) {
            dispatchEvent(event);
            await new Promise(setTimeout);
        }
    }""")

    stage = slide(preview, "Drag").locator(".kt-stage")
    for key in "0", "Enter", "Shift+ArrowLeft", "Enter":
        stage.press(key)
    both("Drag", "[data-turn='2']")
    result = slide(page, "Drag").locator(".kt-status").inner_text()
    assert "WSS" in result
    page.wait_for_url("**/talk.html#/2")  # reveal.js rewrites the address once a second at most
    page.reload()
    both("Drag", "[data-turn='1']")
