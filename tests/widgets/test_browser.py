"""The widgets in real JupyterLab, in Chromium. test_page.py tests the script on its own."""

import re
import shutil

import numpy as np
import pytest
from browsing import OVERFLOWS, Server, assert_panel, at_step, where
from notebook_rules import NOT_CACHED, published
from playwright.sync_api import expect
from refresh_notebooks import NOTEBOOKS

import kmeans_teach as kt
from kmeans_teach.scene.picture import Picture

SETUP = """
import time, numpy as np, kmeans_teach as kt
penguins = kt.load("penguins")
columns = ["bill_length_mm", "flipper_length_mm"]
run = kt.kmeans(penguins, 3, columns=columns, init=[[40, 215], [50, 205], [45, 180]])
"""


def opened(lab, *cells):
    notebook = lab(SETUP, *cells)
    notebook.run(0)
    notebook.run(1)
    return notebook, notebook.player()


def picture(player):
    expect(player.locator(".kt-stage")).to_have_attribute("data-moving", "false")
    return player.locator("canvas").first.evaluate("canvas => canvas.toDataURL()")


def test_step_play_and_click(lab, page, run):
    notebook, player = opened(lab, "one = kt.play(run); one")
    at_step(player, 0)
    expect(page.locator(".jp-RenderedImage")).to_be_hidden()
    expect(page.locator(".kt-still")).to_be_hidden()
    start = picture(player)
    player.get_by_role("button", name="Next").click()
    page.keyboard.press("ArrowRight")
    at_step(player, 2)
    expect(player.locator(".kt-sentence")).to_have_text(kt.narrate(run)[2])
    expect(player.locator(".widget-readout")).to_have_text("2")
    assert picture(player) != start
    page.keyboard.press("Home")
    at_step(player, 0)
    assert picture(player) == start

    page.mouse.click(*where(player, Picture.of(run), [59.6, 230]))
    assert_panel(player, run, 185, 0)
    boxes = set()
    for step in range(1, len(run.steps)):
        page.keyboard.press("ArrowRight")
        assert_panel(player, run, 185, step)
        parts = player.locator("canvas, .kt-recipe, .kt-panel, .kt-foot").all()
        boxes.add(str([part.bounding_box() for part in parts]))
    assert len(boxes) == 1  # nothing jumps
    page.keyboard.press("ArrowDown")
    assert_panel(player, run, 186, len(run.steps) - 1)

    player.get_by_label("Speed").select_option("5×")
    player.locator(".kt-stage").press("Space")
    expect(player.locator(".kt-play")).to_have_text("Pause")
    expect(player.locator(".kt-play")).to_have_text("Play")  # it began again, and played to the end
    at_step(player, len(run.steps) - 1)
    notebook.until(f"(one.step, one.point) == ({len(run.steps) - 1}, 186)")
    notebook.python("[setattr(one, 'step', 1), setattr(one, 'point', 7)]")
    assert_panel(player, run, 7, 1)


def test_the_keys_work_after_every_control_and_never_reach_the_notebook(lab, page):
    notebook, player = opened(lab, "kt.play(run)")
    expect(player.get_by_text("Click the picture to use the keys")).to_be_visible()

    def click_track():
        box = player.locator(".noUi-base").bounding_box()
        page.mouse.click(box["x"] + 0.3 * box["width"], box["y"] + 2)

    def type_a_step():
        player.locator(".widget-readout").click()
        for key in "Control+a", "3", "Enter":
            page.keyboard.press(key)

    def choose_speed():
        player.get_by_label("Speed").focus()
        player.get_by_label("Speed").select_option("2×")

    def full_screen():
        player.locator("canvas").click(position={"x": 5, "y": 5})
        page.keyboard.press("Shift+F")
        page.wait_for_function("document.fullscreenElement")

    for control in (
        player.locator(".kt-stage"),
        player.locator(".kt-play"),
        player.get_by_label("Speed"),
    ):
        for key in "b", "a", "x", "m":
            control.press(key)
    assert (
        page.evaluate(f"{notebook.PANEL}.model.toJSON().cells.map(c => c.cell_type)")
        == ["code"] * 2
    )
    player.get_by_role("button", name="Next").press("Enter")
    at_step(player, 1)

    uses = [click_track, type_a_step, choose_speed, player.get_by_label("Lines").click, full_screen]
    for use in [*uses, lambda: page.mouse.click(3, 3), click_track]:
        use()
        page.wait_for_timeout(400)  # the slider's handle slides to a click
        step = int(player.locator(".kt-stage").get_attribute("data-step"))
        assert use is not type_a_step or step == 3
        for key, change in ("PageDown", 1), ("PageUp", 0):
            page.keyboard.press(key)
            at_step(player, step + change)
    expect(player.get_by_label("Speed")).to_have_value("2×")
    expect(player.get_by_text("Click the picture to use the keys")).to_be_hidden()
    for key in "b", "b", "a", "d", "d":
        page.keyboard.press(key)
    assert page.evaluate(f"{notebook.PANEL}.model.cells.length") == 2
    page.keyboard.press("ArrowDown")
    player.locator(".kt-working").wait_for()
    assert player.evaluate(OVERFLOWS) == []


def test_players_made_by_interact_and_one_closed_by_hand(lab, page):
    cell = "__import__('ipywidgets').interact(lambda step=0: kt.play(run, step=step), step=(0, 7));"
    notebook, player = opened(lab, cell, "one = kt.play(run); one", "one.close()")
    for step in 1, 2:
        page.locator(".noUi-handle").first.press("ArrowRight")
        at_step(player, step)
    notebook.run(2)
    notebook.player(1)
    notebook.run(3)
    expect(page.locator(".kt-stage")).to_have_count(1)


def test_the_playground_and_its_line_of_code(lab, page):
    corners, start = [[0, 0], [0, 3], [4, 0], [4, 3]], [[2, 0], [3.5, 1.5]]
    cell = f"box = np.array({corners}); g = kt.playground(box, init={start}, standardize=False); g"
    notebook, player = opened(lab, cell)
    picture = Picture.of(kt.kmeans(corners, 2, init=start, standardize=False))
    page.mouse.click(*where(player, picture, start[1]))
    page.mouse.click(*where(player, picture, [2, 3]))
    expect(player.locator(".kt-status")).to_have_text("Stuck! WSS 16, against a best of 9.")
    assert notebook.python("[eval(g.code).wss, g.code[:14]]") == [16, "kt.kmeans(box,"]
    player.get_by_role("button", name="Try swaps").click()
    expect(player.locator(".kt-status")).to_contain_text("WSS 9 after 1 swap")
    page.keyboard.press("End")
    expect(player.locator(".widget-readout")).to_have_text(str(notebook.python("g.slider.max")))
    expect(player.locator(".kt-heading")).to_contain_text("converged")
    player.get_by_role("button", name="Undo").click()  # the slider's range shrinks
    expect(player.locator(".widget-readout")).to_have_text("3")
    at_step(player, 3)


def test_a_quiz_survives_a_reload_and_says_when_its_kernel_has_gone(lab, page):
    notebook, player = opened(lab, "quiz = kt.quiz(run); quiz")
    player.get_by_role("button", name="Show me").click()
    for question in 2, 3:
        expect(player.locator(".kt-status")).to_contain_text("The answer.")
        page.keyboard.press("PageDown")
        expect(player.locator(".kt-status")).to_contain_text(f"Question {question}.")
        page.keyboard.press("PageDown")
    expect(player.locator(".widget-readout")).to_have_text("3")
    notebook.command("docmanager:save")
    page.reload()
    notebook.ready()
    at_step(notebook.player(), 3)
    page.evaluate(f"{notebook.PANEL}.sessionContext.restartKernel()")
    player.get_by_role("button", name="Back").click()
    at_step(player, 2)
    player.get_by_role("button", name="Continue").click()
    expect(player.get_by_text("needs the kernel")).to_be_visible()
    page.reload()
    notebook.ready()
    expect(page.locator(".kt-panels img")).to_be_visible()
    expect(page.get_by_text("run the cells above it and then this one")).to_be_visible()
    expect(page.get_by_text("model not found")).to_be_attached()
    expect(page.get_by_text("model not found")).to_be_hidden()
    notebook.errors.clear()  # JupyterLab logs that the widget's model has gone


def test_stepping_needs_no_kernel_and_survives_wild_scrubbing(lab, page, run):
    wait = "import os\nwhile not os.path.exists('go'): time.sleep(0.05)"
    notebook, player = opened(lab, "player = kt.play(run); player", wait)
    notebook.run(2, wait=False)
    box = player.locator(".noUi-base").bounding_box()
    player.locator(".noUi-handle").hover()
    page.mouse.down()
    for fraction in [*np.random.default_rng(0).uniform(-0.2, 1.2, 40), 1.1]:
        page.mouse.move(box["x"] + fraction * box["width"], box["y"])
    page.mouse.up()
    player.get_by_role("button", name="Back").click()
    at_step(player, len(run.steps) - 2)
    player.locator(".kt-stage").evaluate("""stage => {
        window.seen = [];
        const opts = { attributes: true };
        new MutationObserver(() => seen.push(stage.dataset.step)).observe(stage, opts);
    }""")
    (notebook.folder / "go").touch()
    notebook.until(f"player.step == {len(run.steps) - 2}")
    assert set(page.evaluate("seen")) <= {str(len(run.steps) - 2)}  # no late echo moves it


def test_players_do_not_interfere(lab, page):
    notebook, first = opened(lab, "one = kt.play(run); display(one, one, kt.play(run))")
    twin, other = notebook.player(1), notebook.player(2)
    first.get_by_role("button", name="Next").click()
    at_step(twin, 1)
    twin.get_by_role("button", name="Next").click()
    at_step(first, 2)
    at_step(other, 0)


def test_shift_enter_still_runs_on_from_the_player(lab, page):
    notebook, player = opened(lab, "kt.play(run)", "x = 1")
    player.get_by_role("button", name="Next").click()
    page.keyboard.press("Shift+Enter")
    page.wait_for_function(f"{notebook.PANEL}.content.activeCellIndex === 2")


def test_the_buttons_stay_in_sight_and_the_slider_keeps_its_track(lab, page):
    page.set_viewport_size({"width": 1366, "height": 768})
    notebook, player = opened(lab, "kt.play(run, point=5)", "# Press Next\n" * 6)
    page.keyboard.press("Shift+Enter")
    page.locator(".jp-CodeCell").nth(2).evaluate("cell => cell.scrollIntoView({ block: 'end' })")
    player.locator("canvas").evaluate("canvas => canvas.scrollIntoView()")
    expect(player.get_by_role("button", name="Next")).to_be_in_viewport(ratio=1)
    notebook.command("filebrowser:activate")
    for width in 1070, 1000, 900, 700:
        page.set_viewport_size({"width": width, "height": 768})
        page.wait_for_timeout(300)
        assert player.locator(".noUi-base").bounding_box()["width"] > 80


def test_a_long_call_shows_progress_and_can_be_interrupted(lab, page):
    notebook = lab(SETUP, "kt.kmeans(np.random.rand(200_000, 5), 20, restarts=1000)")
    notebook.run(0)
    notebook.run(1, wait=False)
    expect(page.locator(".jp-OutputArea-output")).to_contain_text(re.compile(r"k-means +\d+%"))
    notebook.command("notebook:interrupt-kernel")
    expect(page.locator(".jp-OutputArea-output").last).to_contain_text("KeyboardInterrupt")
    assert notebook.python("kt.kmeans([0, 4], 1, standardize=False).wss") == 8


def test_jupyter_notebook_7(page, run, tmp_path):
    pytest.importorskip("notebook", reason="Jupyter Notebook is not installed")
    server = Server(tmp_path, "notebook")
    try:
        _, player = opened(lambda *cells: server.open(page, *cells), "kt.play(run)")
        page.mouse.click(*where(player, Picture.of(run), [59.6, 230]))
        page.keyboard.press("ArrowRight")
        assert_panel(player, run, 185, 1)
        expect(page.locator(".jp-RenderedImage")).to_be_hidden()
    finally:
        server.stop()


@pytest.mark.thorough
@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_lesson_runs_cleanly(lab, server, page, path):
    if path.name.startswith("08") and not published():
        pytest.skip(NOT_CACHED)
    shutil.copy(path, server.folder)
    notebook = lab(path=path.name)
    notebook.run()
    outputs = notebook.outputs()
    assert not [out for out in outputs if "traceback" in out or out.get("name") == "stderr"]
    for index, cell in enumerate(page.evaluate(f"{notebook.PANEL}.model.toJSON().cells")):
        assert cell["cell_type"] != "code" or cell["execution_count"]
        if any("A still picture" in str(out) for out in cell.get("outputs", [])):
            page.evaluate(f"{notebook.PANEL}.content.scrollToItem({index})")
            shown = f"{notebook.PANEL}.content.widgets[{index}].node.querySelector('[data-step]')"
            page.wait_for_function(shown)
