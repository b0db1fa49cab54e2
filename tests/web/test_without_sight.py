"""The player, quiz and playground through roles, names and keys alone, and on small screens."""

import re

import numpy as np
import pytest
from browsing import at_step, mount
from playwright.sync_api import expect
from sites import AXE, need_parts

import kmeans_teach as kt
from kmeans_teach.activities.player import compare, play
from kmeans_teach.activities.playground import playground
from kmeans_teach.activities.quiz import quiz

STUCK = [[3, 4], [6, 11], [4, 11], [11, 10], [10, 3]]
NUMBER = r"−?[\d,]*\.?\d+"
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
CUT = """(root) => [...root.querySelectorAll("*")].filter((node) => {
    const { left, right } = node.getBoundingClientRect();
    const shown = node.checkVisibility({ visibilityProperty: true }) && !node.closest("svg");
    const scrolls = node.scrollWidth > node.clientWidth + 1 && node.matches(".kt-tables, button");
    return shown && (left < -1 || right > innerWidth + 1 || scrolls);
}).map((node) => node.className || node.tagName)"""


def heard(player):
    return " ".join(region.aria_snapshot() for region in player.get_by_role("status").all())


def numbers(pattern, text):
    found = re.findall(pattern.replace("#", f"({NUMBER})"), text)
    return np.array([[float(n.replace("−", "-").replace(",", "")) for n in row] for row in found])


def test_a_whole_quiz_is_answered_rightly_from_what_is_said(page, run):
    player = mount(page, asking := quiz(run))
    for number in range(1, len(asking.questions) + 1):
        expect(player.get_by_role("status").first).to_contain_text(f"Question {number}.")
        said = heard(player)
        if "Where will" in said:
            page.keyboard.press("Tab")
            for low, high in numbers("from # to # in", said):
                page.keyboard.type(str((low + high) / 2))
                page.keyboard.press("Tab")
            page.keyboard.press("Enter")
        else:
            point, *centroids = numbers(r"standardised: #, #\)", said)
            nearest = np.linalg.norm(centroids - point, axis=1).argmin()
            choice = f"Centroid {nearest}"
            if "Will any point" in said:
                choice = "No" if f"is in cluster {nearest}" in said else "Yes"
            player.get_by_role("button", name=choice, exact=True).press("Enter")
        expect(player.get_by_role("status").first).to_contain_text("Right.")
        expect(player.get_by_role("button", name="Continue")).to_be_focused()
        page.keyboard.press("Enter")
    expect(player.get_by_role("status").first).to_contain_text("That is the end")


def test_a_start_is_typed_and_its_result_is_said(page):
    corners = [[0, 0], [0, 3], [4, 0], [4, 3]]
    player = mount(page, playground(corners, init=[[2, 0], [3.5, 1.5]], standardize=False))
    player.get_by_text("Type the starts").press("Enter")
    player.get_by_role("spinbutton", name="Start 1, x0").fill("2")
    (last := player.get_by_role("spinbutton", name="Start 1, x1")).fill("3")
    last.press("Enter")
    expect(player.get_by_role("status").first).to_contain_text("Stuck! WSS 16")
    assert "Cluster 1 has 2 points, round (2, 3)" in heard(player)
    expect(last).to_be_focused()


def test_steps_and_arithmetic_are_announced(page, run):
    player = mount(page, play(run))
    player.get_by_role("button", name="Next").press("Enter")
    expect(player.get_by_role("slider")).to_have_attribute("aria-valuetext", re.compile("assign"))
    assert "Iteration 1: assign" in heard(player) and kt.narrate(run)[1] in heard(player)
    player.get_by_role("button", name="Next").press("Enter")
    at_step(player, 2)
    means = [run.features.values[run.steps[1].labels == c].mean(axis=0) for c in range(3)]
    assert np.allclose(numbers(r"is at \(#, #\)", heard(player)), means, atol=0.051)
    box = player.get_by_role("spinbutton", name="Point number")
    for row, region, words in (
        (185, "[aria-live=polite]", "Point 185"),
        (3, ".kt-notice", "no point"),
    ):
        box.fill(str(row))
        box.press("Enter")
        expect(player.locator(region)).to_contain_text(words)


def test_a_playground_opens_on_a_start_and_play(page):
    player = mount(page, playground("blobs", init=STUCK))
    buttons = player.get_by_role("button")
    assert buttons.all_inner_texts() == ["Back", "Play", "Next", "Full screen"]
    assert "WSS" not in player.inner_text()
    player.get_by_role("slider").press("End")
    expect(player.get_by_role("status").first).to_contain_text("Stuck!")
    player.get_by_role("button", name="Try swaps").click()
    expect(player.get_by_role("button", name="Undo")).to_be_visible()
    expect(player.get_by_role("button", name="Try swaps")).to_be_hidden()


def second_question(run):
    asking = quiz(run)
    asking.advance()
    asking.advance()
    return asking


@pytest.mark.parametrize(
    "make",
    [
        lambda run: play(kt.kmeans(kt.load("penguins"), 3), step=2, point=5),
        lambda run: play(kt.kmeans(kt.load("eight_points"), 3), step=1),
        lambda run: compare(run, run, point=5),
        lambda run: playground(init=STUCK),
        quiz,
        second_question,
    ],
    ids=["arithmetic", "table", "pair", "playground", "quiz", "boxes"],
)
def test_nothing_is_cut_on_a_phone_and_axe_finds_no_fault(page, run, make):
    need_parts()
    player = mount(page, make(run))
    player.locator(".kt-stage").press("End")
    player.locator("details").evaluate_all("folds => folds.forEach((fold) => (fold.open = true))")
    page.evaluate(AXE.files("axe.min.js")["axe.min.js"].decode())
    for width in 1280, 390:
        page.set_viewport_size({"width": width, "height": 844})
        expect(player).to_contain_class("kt-narrow" if width < 640 else "kt-fitted")
        found = page.evaluate("(runOnly) => axe.run('main', { runOnly })", WCAG)["violations"]
        assert {v["id"]: [node["html"] for node in v["nodes"]] for v in found} == {}
    assert player.evaluate(CUT) == []
    expect(player.locator(".kt-chart").first).to_be_visible()


def test_a_saved_page_is_legible_on_a_phone_held_sideways(page, tmp_path):
    page.set_viewport_size({"width": 844, "height": 340})
    page.goto(kt.save(kt.kmeans(kt.load("eight_points"), 3), tmp_path / "a.html", point=1).as_uri())
    formula = page.locator(".kt-working .kt-formula").last
    assert formula.evaluate("node => parseFloat(getComputedStyle(node).fontSize)") > 12
    formula.scroll_into_view_if_needed()
    expect(formula).to_be_in_viewport(ratio=0.99)
    expect(page.get_by_role("button", name="Next")).to_be_in_viewport(ratio=1)
