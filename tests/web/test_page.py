"""The script in Chromium, with no Jupyter: in a saved page, or answered by the test itself."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from browsing import OVERFLOWS, assert_panel, at_step, mount, spot, where
from playwright.sync_api import expect

import kmeans_teach as kt
from kmeans_teach.activities.player import compare, play
from kmeans_teach.activities.playground import playground
from kmeans_teach.activities.questions import AnyChange
from kmeans_teach.activities.quiz import quiz
from kmeans_teach.scene.camera import flatten
from kmeans_teach.scene.picture import Picture

STUCK = [[3, 4], [6, 11], [4, 11], [11, 10], [10, 3]]
MIXED = ["bill_length_mm", "body_mass_g"]
SETTLE = "async () => { for (const _ of [1, 2]) await new Promise(requestAnimationFrame) }"


@pytest.fixture(autouse=True)
def clean_console(page):
    errors = []
    page.on("pageerror", errors.append)
    yield
    assert errors == []


def blobs(**options):
    return kt.kmeans(kt.load("blobs"), 5, **options)


def penguins(k, **options):
    return kt.kmeans(kt.load("penguins"), k, **options)


def answered(asking):
    asking.answer(0)
    return asking


ACTIVITIES = {
    "four features": lambda: play(penguins(5), point=5),
    "a cube": lambda: play(kt.kmeans(kt.load("farms"), 3), point=5),
    "a table": lambda: play(kt.kmeans(kt.load("blobs")[::10], 5), point=5),
    "swaps": lambda: play(blobs(init=STUCK, swaps=True), point=5),
    "two starts": lambda: compare(blobs(), blobs(init=STUCK), point=5),
    "two scalings": lambda: compare(
        penguins(3, columns=MIXED, standardize=False), penguins(3, columns=MIXED), point=5
    ),
    "playground": lambda: playground(init=STUCK),
    "quiz": lambda: answered(quiz(blobs(init=STUCK))),
}


@pytest.mark.parametrize("name", ACTIVITIES)
def test_one_screen_holds_it_all_and_the_picture_uses_the_room(page, name):
    activity = ACTIVITIES[name]()
    activity.point = 5
    player = mount(page, activity)
    for width, height in (1280, 720), (1366, 768), (1920, 1080):
        page.set_viewport_size({"width": width, "height": height})
        for key in "Home", *["ArrowRight"] * 4, "End":
            page.keyboard.press(key) if key != "Home" else player.locator(".kt-stage").press(key)
            page.evaluate(SETTLE)
            assert player.evaluate(OVERFLOWS) == []
        expect(player.locator(".kt-heading").first).to_be_visible()
        expect(player.locator(".kt-working .kt-winner").first).to_be_in_viewport(ratio=1)
        frame = float(player.locator("canvas").first.get_attribute("data-frame").split()[3])
        assert frame > (0.3 if len(activity.runs) == 2 else 0.55) * height
    if name == "a table":
        page.set_viewport_size({"width": 1280, "height": 720})
        player.get_by_label("Table").check()
        expect(player.locator(".kt-working td.kt-winner")).to_have_count(30)
        assert player.evaluate(OVERFLOWS) == []


@pytest.mark.parametrize("name", ["two starts", "playground", "quiz"])
def test_on_a_phone_the_controls_stay_in_reach_and_suit_a_finger(page, name):
    page.set_viewport_size({"width": 390, "height": 700})
    player = mount(page, ACTIVITIES[name]())
    for canvas in player.locator("canvas").all():
        canvas.evaluate("canvas => canvas.scrollIntoView({ block: 'center' })")
        expect(player.get_by_role("button", name="Next")).to_be_in_viewport(ratio=1)
        expect(player.get_by_role("slider")).to_be_in_viewport(ratio=1)
    targets = player.locator("button, select, summary, label, [type=range]").filter(visible=True)
    assert min(target.bounding_box()["height"] for target in targets.all()) >= 44
    assert player.evaluate("node => node.scrollWidth") <= 390


def test_two_keys_go_through_a_quiz_whatever_was_clicked_last(page, run):
    player = mount(page, asking := quiz(run))
    stage, status = player.locator(".kt-stage"), player.locator(".kt-status")
    player.get_by_role("button", name="Show me").click()
    while not asking.finished:
        expect(stage).to_have_attribute("data-turn", str(turn := asking.turn))
        if isinstance(asking.question, AnyChange):
            player.get_by_role("button", name="Yes").click()
        else:
            expect(stage).to_be_focused()
            page.keyboard.press("PageDown")
        expect(stage).not_to_have_attribute("data-turn", str(turn))
    expect(status).to_contain_text("That is the end")


def test_a_double_click_on_continue_answers_nothing(page, run):
    asking = quiz(run)
    while asking.question or not isinstance(asking.questions[asking.number], AnyChange):
        asking.advance()
    player = mount(page, asking)
    player.get_by_role("button", name="Continue").dblclick(delay=100)
    expect(player.locator(".kt-status")).to_contain_text("Will any point switch")
    page.evaluate(SETTLE)
    assert asking.score == (0, 0) and isinstance(asking.question, AnyChange)


def test_the_keys_work_after_every_playground_control(page):
    player = mount(page, playground(init=STUCK))
    stage = player.locator(".kt-stage")
    player.get_by_text("More settings").click()
    stage.press("ArrowDown")  # a chosen point must not trip up a change of data or k
    for control in player.locator("button, select, input, summary").all():
        if not (control.is_visible() and control.is_enabled()) or "Full" in control.inner_text():
            continue
        if control.get_attribute("type") == "number":
            continue  # its keys are for typing
        if control.evaluate("node => node.tagName") == "SELECT":
            control.focus()
            control.select_option(index=1)
        else:
            control.click()
        expect(player.locator(".kt-notice")).to_be_empty()
        page.keyboard.press("PageUp")
        step = page.evaluate("player.step")
        page.keyboard.press("PageUp")
        at_step(player, (step - 1) % page.evaluate("player.length"))
        if not player.get_by_label("Data").is_visible():
            player.get_by_text("More settings").click()


def test_typing_a_number_goes_to_that_step(page):
    player = mount(page, play(blobs(init=STUCK, method="macqueen", swaps=True)))
    player.locator(".kt-stage").press("4")
    at_step(player, 4)


@pytest.mark.parametrize("way", ["drag", "clicks", "keys"])
def test_moving_a_centroid_into_a_local_optimum(page, way):
    corners, start = [[0, 0], [0, 3], [4, 0], [4, 3]], [[2, 0], [3.5, 1.5]]
    player = mount(page, ground := playground(corners, init=start, standardize=False))
    expect(player.locator(".kt-status")).to_contain_text("Drag a dashed start")
    here, there = (where(player, ground.scene.pictures[0], xy) for xy in (start[1], [2, 3]))
    if way == "drag":
        page.mouse.move(*here)
        page.mouse.down()
        page.mouse.move(*there, steps=4)
        page.mouse.up()
    elif way == "clicks":
        page.mouse.click(*here)
        page.mouse.click(*there)
    else:
        for key in ["1", "Enter", *["Shift+ArrowLeft", "Shift+ArrowUp"] * 19, "Enter"]:
            player.locator(".kt-stage").press(key)
    expect(player.locator(".kt-status")).to_have_text("Stuck! WSS 16, against a best of 9.")


def test_dragging_off_the_canvas_drawing_and_removing(page):
    player = mount(page, ground := playground("blank page", init=[[6, 4.5]]))

    def stroke(start, end, turn):
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end, steps=20)
        page.mouse.up()
        expect(player.locator(".kt-stage")).to_have_attribute("data-turn", str(turn))

    def choose_tool(name):
        player.get_by_role("button", name=name).click()
        expect(player.get_by_role("button", name=name)).to_have_attribute("aria-pressed", "true")

    stroke(spot(player, 0.5, 0.5), (2, 2), turn=2)
    assert -9 < ground.experiment.start[0, 0] < 1 and 8 < ground.experiment.start[0, 1] < 20
    player.get_by_text("More settings").click()
    choose_tool("Draw points")
    stroke(spot(player, 0.6, 0.2), spot(player, 0.8, 0.3), turn=3)
    assert len(ground.run.points) > 6
    choose_tool("Remove")
    stroke(*[where(player, ground.scene.pictures[0], [2, 2])] * 2, turn=4)
    assert ground.run.features.rows[0] == 1


def test_answering_a_quiz_rightly_and_wrongly(page, run):
    player = mount(page, asking := quiz(run))
    first, second = asking.questions[:2]
    start, moved = (run.scaler.undo(run.steps[i].centroids) for i in (0, 2))
    status, picture = player.locator(".kt-status"), Picture.of(run)
    page.mouse.click(*where(player, picture, start[kt.explain(run, first.row, 1).nearest]))
    expect(status).to_contain_text("Right.")
    assert_panel(player, run, first.row, 1)
    player.get_by_role("button", name="Continue").click()
    expect(status).to_contain_text("Where will")
    page.evaluate(SETTLE)
    page.mouse.click(*where(player, picture, (0.7 * start + 0.3 * moved)[second.cluster]))
    expect(status).to_contain_text("Not quite.")
    at_step(player, 2)
    assert asking.score == (1, 2)


def test_comparing_scaled_with_unscaled_penguins(page):
    player = mount(page, both := ACTIVITIES["two scalings"]())
    expect(player.locator(".kt-comparison p").first).to_contain_text("WSS cannot be compared")
    page.mouse.click(*where(player, both.scene.pictures[1], [58, 3700], pane=1))
    player.locator(".kt-stage").press("End")
    for pane, run in enumerate(both.runs):
        assert_panel(player, run, 293, len(both.scene) - 1, pane)
    player.get_by_label("Stretch").check()
    expect(player.locator(".kt-note p").first).to_contain_text("Stretched: bill_length_mm")


def test_the_cube_turns_as_pythons_camera_does_and_its_points_can_be_clicked(page):
    player = mount(
        page, cube := play(kt.kmeans(np.random.default_rng(0).random((12, 3)), 3), step=1)
    )
    page.mouse.move(*spot(player, 0.5, 0.5))
    page.mouse.down()
    page.mouse.move(*spot(player, 0.2, 0.4), steps=3)
    page.mouse.up()
    player.locator(".kt-stage").press("Shift+ArrowRight")
    page.evaluate(SETTLE)
    angle, picture = page.evaluate("player.angle"), cube.scene.pictures[0]
    assert angle[0] < -40 and angle[1] > 25 and cube.point is None
    right, up, _ = flatten(picture.views[0].fractions(picture.positions[9]), angle)
    tall = np.cos(np.radians(angle[1])) + 2**0.5 * np.sin(np.radians(angle[1]))
    page.mouse.click(*spot(player, 0.5 + right / 2**0.5, 0.5 + up / tall))
    assert_panel(player, picture.run, 9, 1)


def test_on_a_phone_the_cubes_long_names_stay_in_the_picture(page):
    page.set_viewport_size({"width": 358, "height": 844})
    habits = kt.load("gym_members")[["visits_per_month", "minutes_per_visit", "classes_per_month"]]
    canvas = mount(page, play(kt.kmeans(habits, 4))).locator("canvas")
    page.evaluate(SETTLE)
    last_line = "(c) => [...c.getContext('2d').getImageData(0, c.height - 1, c.width, 1).data]"
    assert not any(canvas.evaluate(last_line))


def test_the_cubes_large_numbers_do_not_cover_each_other(page):
    page.set_viewport_size({"width": 358, "height": 844})
    mount(page, play(kt.kmeans(np.random.default_rng(0).random((40, 3)) * 7e6, 2)))
    boxes = page.evaluate("""() => {
        const { prototype } = CanvasRenderingContext2D, { fillText } = prototype, boxes = [];
        prototype.fillText = function (words, x, y) {
            if (words.endsWith(",000")) boxes.push([x, y, this.measureText(words).width]);
        };
        player.paint(performance.now());
        prototype.fillText = fillText;
        return boxes;
    }""")
    assert len(boxes) >= 5
    for (x, y, width), (other_x, other_y, other_width) in combinations(boxes, 2):
        assert abs(x - other_x) >= (width + other_width) / 2 or abs(y - other_y) >= 9


def test_fifty_thousand_points_paint_their_clusters(page):
    points = np.random.default_rng(0).random((60_000, 2))
    player = mount(page, play(kt.kmeans(points, 2, init=[[0, 0.5], [1, 0.5]]), step=1))
    expect(player.locator(".kt-note p").first).to_contain_text("sample of 50,000")
    counts = player.locator("canvas").evaluate("""canvas => {
        const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        const pixels = new Uint32Array(data.buffer);
        return [0xffb27200, 0xff009fe6].map(colour => pixels.filter(p => p === colour).length);
    }""")
    assert min(counts) > 5_000


def test_the_saved_page_works_offline(page, run, tmp_path):
    path, requests = kt.save(run, tmp_path / "run.html"), []
    page.context.set_offline(True)
    page.on("request", lambda request: requests.append(request.url))
    page.goto(path.as_uri())
    player = page.locator("body")
    for key, step in ("ArrowRight", 1), ("PageDown", 2), ("PageDown", 3), ("PageUp", 2):
        page.keyboard.press(key)
        at_step(player, step)
    page.mouse.click(*where(player, Picture.of(run), [59.6, 230]))
    assert_panel(player, run, 185, 2)
    assert player.evaluate(OVERFLOWS) == []
    page.keyboard.press("f")
    page.wait_for_function("document.fullscreenElement !== null")
    page.keyboard.press("Space")
    expect(player.locator(".kt-stage")).not_to_have_attribute("data-step", "2")
    assert requests == [path.as_uri()]


def test_names_stay_text_on_a_narrow_sharp_still_dark_screen(browser, tmp_path):
    names = ["</script><b>x</b> $a$", "<img src=x onerror=alert(1)>"]
    run = kt.kmeans(pd.DataFrame([[0, 0], [1, 0], [5, 5]], ["<b>row</b>", "b", "c"], names), 2)
    screen = {"device_scale_factor": 2, "reduced_motion": "reduce", "color_scheme": "dark"}
    page = browser.new_page(viewport={"width": 360, "height": 740}, **screen)
    page.goto(kt.save(run, tmp_path / "run.html", point=0).as_uri())
    expect(page.locator(".kt-working .kt-point")).to_contain_text(f"(<b>row</b>) {names[0]}")
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.locator("canvas").evaluate("c => c.width / c.clientWidth") == 2
    moving = """async () => {
        for (const _ of [1, 2]) {
            document.querySelector(".kt-transport :last-child").click();
            await new Promise(requestAnimationFrame);
        }
        return document.querySelector(".kt-stage").dataset;
    }"""
    assert page.evaluate(moving).items() >= {"step": "2", "moving": "false"}.items()
    page.close()
