"""A built site, served from a sub-folder on loopback, and driven as a student would."""

import json
from base64 import urlsafe_b64encode
from collections import namedtuple

import numpy as np
import pytest
from browsing import spot
from plain_host import served
from site_example import BLOBS, FARTHEST, NEAREST, START, build_example
from visiting import PHONE, activity, axe_faults, changes, submit, visiting, write

import kmeans_teach as kt
from kmeans_teach.activities.playground import playground

Site = namedtuple("Site", "folder address")
SHOWN = ".kt-working"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = build_example(tmp_path_factory.mktemp("example"))
    with served(folder) as address:
        yield Site(folder, address)


@pytest.fixture
def visit(site, browser):
    with visiting(browser, site.address) as open_page:
        yield open_page


def test_only_what_is_shown_or_used_is_published(site):
    everything = b"".join(file.read_bytes() for file in site.folder.rglob("*") if file.is_file())
    for secret in b"@private", b"stale output", b"widget state", np.float64(987654.321).tobytes():
        assert secret not in everything
    assert not list(site.folder.rglob("*.csv"))


def test_reading_and_stepping_need_no_python(visit):
    page = visit("lesson.html", python=False)
    assert page.locator(".maths msup").text_content() == "W2"
    assert page.get_by_text("Price <b>$</b> in $").first.is_visible()
    assert not page.get_by_text("The answer is twelve").is_visible()
    page.get_by_text("Show me").first.click()
    assert page.get_by_text("The answer is twelve").is_visible()
    assert not page.get_by_text("2 * 6.5").is_visible()
    page.get_by_text("Solution", exact=True).click()
    assert page.get_by_text("2 * 6.5").is_visible()

    player = activity(page, "player")
    player.get_by_role("button", name="Next").click()
    player.locator("[data-step='1']").wait_for()
    assert player.locator(".kt-heading").inner_text() == "Iteration 1: assign"
    player.locator(".kt-stage").press("ArrowDown")
    player.locator(SHOWN).wait_for()
    quiz = activity(page, "quiz")
    quiz.get_by_role("button", name="Show me").click()
    quiz.get_by_text("Python could not start").wait_for()

    links = page.locator(".elsewhere a").evaluate_all("links => links.map((a) => a.href)")
    assert len(page.request.get(links[0]).json()["cells"]) > 5
    assert "gh/owner/name/HEAD" in links[1]
    assert links[1].endswith("lesson.ipynb")


def test_a_tap_made_while_python_loads_is_answered_as_python_would(visit, penguins):
    page = visit("licences.html", **PHONE)
    held = []
    page.context.route("**/packages.bin", lambda route: held.append(route))
    page.add_init_script("delete window.DecompressionStream")  # so the click is left to Python
    page.goto(page.url.replace("licences", "lesson"))
    player = activity(page, "player")
    player.get_by_role("button", name="Next").tap()
    page.touchscreen.tap(*spot(player, 0.4, 0.3))
    page.locator(".toast progress").wait_for()
    while not held:
        page.wait_for_timeout(50)
    held[0].continue_()
    player.locator(SHOWN).wait_for()

    row = int(player.locator(".kt-stage").get_attribute("data-row"))
    run = kt.kmeans(penguins, 3, columns=["bill_length_mm", "flipper_length_mm"], init=START)
    expected = kt.explain(run, row, 1).working(50)
    assert player.locator(f"{SHOWN} .kt-equation").all_text_contents() == [
        f"{line['formula']} = {line['result']}" for line in expected["lines"]
    ]
    page.get_by_text("Show the whole lesson").tap()
    activity(page, "quiz")
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_drag_gives_pythons_numbers_and_can_be_shared(visit):
    page = visit("drag.html", **PHONE)
    ground = activity(page, "playground")
    here = playground("blobs", init=BLOBS)
    picture = here.scene.pictures[0]
    page.evaluate("addEventListener('kt-update', ({ detail }) => (window.update = detail))")

    def drag():
        finger = page.context.new_cdp_session(page)
        start = spot(ground, *picture.views[-1].fractions(picture.centroid_sets[0])[0])
        end = spot(ground, 0.3, 0.9)
        for kind, places in ("touchStart", [start]), ("touchMove", [end]), ("touchEnd", []):
            points = [{"x": x, "y": y} for x, y in places]
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    changes(ground, drag)
    there = page.evaluate("update")
    expected = json.loads(here.handle({"type": "position", "position": there["position"]}))
    status = ground.locator(".kt-status").inner_text()
    assert status == expected["status"]["text"]
    assert status.startswith("Stuck")
    assert there["code"] == expected["code"]
    assert there["scene"]["pictures"][0]["frames"] == expected["scene"]["pictures"][0]["frames"]

    ground.get_by_text("Share this position").click()
    friend = visit(ground.get_by_label("The link").input_value().rpartition("/")[2])
    friend.get_by_text(status).wait_for()
    hostile = urlsafe_b64encode(json.dumps(there["position"] | {"start": "exit()"}).encode())
    for link, words in [
        ("playground-1=%%%", "damaged"),
        ("playground-1=" + "A" * 9000, "too long"),
        ("playground-7=e30", "not on this page"),
        (f"playground-1={hostile.decode()}", "position"),
    ]:
        friend.evaluate("(link) => (location.hash = link)", link)
        friend.locator(".toast, .kt-status").filter(has_text=words).wait_for()
    assert (
        friend.locator(".kt-cost-label").inner_text()
        == ground.locator(".kt-cost-label").inner_text()
    )


def test_exercises_get_the_notebooks_feedback_and_survive_a_reload(visit):
    page = visit("lesson.html#write-it")
    box, editor, later = (page.locator("form.exercise").nth(place) for place in range(3))
    for typed, answer in ("169", 169), ("sqrt(169)", 13):
        box.locator("input").fill(typed)
        assert submit(box) == kt.mark("2.1", answer).message

    write(editor, "x = 1\nx / 0")
    assert submit(editor) == "Line 2:\n    x / 0\nZeroDivisionError: division by zero"
    write(editor, "kt.load('iris')")
    assert "download the notebook" in submit(editor)
    for source in FARTHEST, NEAREST:
        write(editor, f"{source}\nkt.check(assign=assign)")
        exec(source, names := {})
        assert submit(editor) == repr(kt.check(assign=names["assign"]))
        assert page.locator(".watched canvas").count() == (source == FARTHEST)

    quiz = activity(page, "quiz")
    changes(quiz, lambda: quiz.get_by_role("button", name="Show me").click())
    page.clock.install()
    write(later, "while True:\n    pass")
    later.locator("textarea").press("Shift+Enter")
    later.get_by_text("Stop", exact=True).wait_for()
    page.clock.fast_forward(31_000)
    later.get_by_text("a loop that never ends").wait_for()
    quiz.get_by_role("button", name="Continue").click()
    quiz.get_by_text("Question 2.").wait_for()

    page.get_by_label("Your prediction").evaluate("(box) => (box.value = 'eleven')")
    page.get_by_label("Your prediction").dispatch_event("input")

    page.reload()
    assert box.locator("input").input_value() == "sqrt(169)"
    assert page.get_by_label("Your prediction").input_value() == "eleven"
    assert editor.locator("textarea").input_value().startswith(NEAREST)
    write(
        later, "print(assign(np.array([[0.0], [9.0]]), np.array([[8.0], [1.0]])))\nkt.watch(assign)"
    )
    assert submit(later) == "[1, 0]"
    page.locator(".watched .kt-pair").wait_for()
    activity(page, "quiz").get_by_text("Question 2.").wait_for()
    page.get_by_text("Start the quiz again").click()
    quiz.get_by_text("Question 1.").wait_for()


@pytest.mark.parametrize("screen", [{}, PHONE])
def test_run_holds_still_as_the_editor_arrives(visit, screen):
    """A click that begins on a button and ends where it used to be is lost."""
    page = visit("licences.html", python=False, **screen)
    held = []
    page.context.route("**/editor.js", lambda route: held.append(route))
    page.goto(page.url.replace("licences.html", "lesson.html#write-it"))
    while not held:
        page.wait_for_timeout(50)
    editor = page.locator(".editor").first
    before = editor.bounding_box()["height"]
    held[0].continue_()
    editor.locator("textarea").wait_for()
    assert editor.bounding_box()["height"] == pytest.approx(before, abs=1)


def test_a_clicker_steps_through_a_player_and_on(visit):
    page = visit("talk.html", python=False)
    page.locator(".reveal.ready").wait_for()
    slides = page.locator(".slides")
    assert not slides.get_by_text("Only for the speaker").is_visible()
    assert "skipped_name" not in page.content()
    page.keyboard.press("PageDown")
    player = activity(page, "player")
    player.get_by_label("Speed").focus()
    last = len(kt.kmeans([0, 1, 9, 10], 2, init=[0, 1]).steps) - 1
    for step in range(1, last + 1):
        page.keyboard.press("PageDown")
        player.locator(f"[data-step='{step}']").wait_for()
        assert slides.get_by_text("Where will it go?").is_visible()
        assert not slides.get_by_text("To the mean.").is_visible()
    page.keyboard.press("PageDown")
    slides.get_by_text("To the mean.").wait_for()
    assert page.locator("section.present").evaluate("(s) => s.scrollHeight <= s.clientHeight")
    page.keyboard.press("PageDown")
    slides.get_by_text("How many?").wait_for()
    assert not slides.get_by_text("forty-two", exact=True).is_visible()
    page.keyboard.press("PageDown")
    slides.get_by_text("forty-two", exact=True).wait_for()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_fault(visit, scheme):
    for path in "", "lesson.html#write-it", "talk.html#/1":
        page = visit(path, python=False, color_scheme=scheme)
        for found in page.locator(".activity:visible").all():
            found.scroll_into_view_if_needed()
            found.locator("[data-step]").wait_for()
        assert axe_faults(page) == {}
