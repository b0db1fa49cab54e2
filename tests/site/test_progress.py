"""What is done, the file that carries it to another device or to the instructor, and the wait."""

import json

import pytest
from plain_host import served
from playwright.sync_api import expect
from site_example import build_homework, homework
from sites import write_notebook
from visiting import PHONE, another_tab, answer, axe_faults, exercise, saved_work, visiting, write

from kmeans_teach.site import build

FILE = {"format": "kmeans-teach work", "version": 1}
RIGHT = {"tries": [{"time": 5, "right": True, "answer": "13"}], "answers": ["13"], "time": 5}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build_homework(tmp_path_factory.mktemp("progress"), homework().values())


@pytest.fixture
def visit(site, browser):
    with served(site) as address, visiting(browser, address) as open_page:
        yield open_page


def load(page, work):
    """What the page says of the file."""
    contents = work if isinstance(work, bytes) else json.dumps(work).encode()
    status = page.locator("footer [role=status]")
    status.evaluate("(line) => line.replaceChildren()")
    with page.expect_file_chooser() as chooser:
        page.get_by_text("Load saved work").click()
    chooser.value.set_files({"name": "work.json", "mimeType": "text/plain", "buffer": contents})
    expect(status).not_to_be_empty()
    return status.inner_text()


def file_with(work, lesson="homework"):
    return FILE | {"lessons": {lesson: {"exercises": {"2.1": work}}}}


def test_two_devices_merge_and_the_newer_work_wins(visit):
    laptop = visit("homework.html")
    for typed in "169", "169", "13":  # checking the same answer again is not another try
        answer(laptop, "2.1", typed)
    write(exercise(laptop, "assign"), "# older")
    phone = visit("homework.html", python=False, **PHONE)
    phone.get_by_label("Your prediction").first.fill("older")
    laptop.get_by_label("Your prediction").first.fill("newer")
    phone.get_by_text("The lesson goes on").first.tap()
    write(exercise(phone, "assign"), "# newer")
    laptop.get_by_label("Your name").fill("Student 2027")
    work = saved_work(laptop)
    assert work["student"] == "Student 2027"
    tries = work["lessons"]["homework"]["exercises"]["2.1"]["tries"]
    assert [(it["answer"], it["right"]) for it in tries] == [("169", False), ("13", True)]
    assert work["lessons"]["more"]["exercises"]["12.1"]["tries"] == []

    for _ in range(2):
        assert load(phone, work).startswith("Loaded")
    expect(exercise(phone, "assign").locator("textarea")).to_have_value("# newer")
    expect(phone.get_by_label("Your prediction").first).to_have_value("newer")
    expect(exercise(phone, "2.1").locator(".right")).to_be_visible()
    expect(phone.get_by_label("Your name")).to_have_value("Student 2027")
    assert saved_work(phone)["lessons"]["homework"]["exercises"]["2.1"]["tries"] == tries
    assert phone.locator(".marks a").all_text_contents() == ["1 to do", "2.1 ✓ right"]
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    assert axe_faults(phone) == {}


def test_the_front_page_shows_what_is_done_and_where_to_carry_on(visit):
    page = visit("index.html", python=False, color_scheme="dark")
    expect(page.locator(".progress")).to_be_hidden()
    load(page, file_with(RIGHT))
    expect(page.locator(".progress")).to_contain_text("1 of 3 right")
    assert page.locator(".cards .count").all_inner_texts() == ["1 of 2 right"]
    assert axe_faults(page) == {}
    page.get_by_text("Carry on: Homework").click()
    expect(page.get_by_text("Which comes first?")).to_be_in_viewport()
    expect(page.get_by_text("The egg.")).to_be_hidden()


def test_a_site_of_one_lesson_has_the_same_work_at_both_its_addresses(site, browser, tmp_path):
    notebook = write_notebook(tmp_path / "alone.ipynb", homework()["first"])
    with served(build([notebook], tmp_path / "site")) as address, visiting(browser, address) as go:
        page = go("", python=False)
        page.get_by_label("Your prediction").fill("the egg")
        page.get_by_text("The lesson goes on").click()
        page.goto(f"{address}alone.html")
        expect(page.get_by_label("Your prediction")).to_have_value("the egg")


def test_a_damaged_or_foreign_file_is_refused_whole(visit):
    page = visit("homework.html", python=False)
    half_good = file_with(RIGHT)
    half_good["lessons"]["more"] = {"exercises": {"12.1": {"tries": "many"}}}
    for contents, words in [
        (b"", "damaged"),
        (json.dumps(file_with(RIGHT)).encode()[:-9], "damaged"),
        ({"cells": [], "nbformat": 4}, "not a file of saved work"),
        (half_good, "damaged"),
        (file_with({"answers": [13]}), "damaged"),
        (file_with(RIGHT) | {"version": 2}, "newer version"),
        (file_with(RIGHT, lesson="chemistry"), "another course"),
        (FILE, "no work"),
        (b" " * 5_000_001, "too large"),
    ]:
        assert words in load(page, contents)
    assert page.evaluate("localStorage.length") == 0
    page.get_by_label("Your name").fill("Student 2")
    assert "another student" in load(page, file_with(RIGHT) | {"student": "Student 1"})
    expect(exercise(page, "2.1").locator("input")).to_have_value("")


def test_clearing_leaves_nothing_of_this_site_in_any_tab(visit):
    page = visit("homework.html", python=False)
    others = {"kmeans-teach:1:/site/below/page:x": "1", "someone else's": "2"}
    old = {"kmeans-teach:1:/site/gone:x": "3"}
    page.evaluate("(keys) => Object.assign(localStorage, keys)", others | old)
    load(page, file_with(RIGHT) | {"student": "Student 1"})
    write(exercise(page, "assign"), "# private")
    tab = another_tab(page)
    expect(exercise(tab, "2.1").locator("input")).to_have_value("13")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_text("Clear my work").click()
    for shown in page, tab:
        expect(exercise(shown, "2.1").locator("input")).to_have_value("")
        expect(shown.get_by_label("Your name")).to_have_value("")
    editor = exercise(page, "assign").locator("textarea")
    editor.press("Control+z")
    assert "private" not in editor.input_value()
    assert page.evaluate("({ ...localStorage })") == others


def test_work_can_be_saved_as_a_file_when_the_browser_stores_nothing(visit):
    page = visit("homework.html", python=False)
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    exercise(page, "2.1").locator("input").fill("13")
    page.get_by_text("will not keep your work").wait_for()
    assert saved_work(page)["lessons"]["homework"]["exercises"]["2.1"]["answers"] == ["13"]


def test_the_wait_for_python_shows_how_much_has_arrived(visit, site):
    page = visit("licences.html")
    held = []
    page.context.route("**/packages.bin", lambda route: held.append(route))
    page.goto(page.url.replace("licences", "more"))
    exercise(page, "12.1").locator("input").fill("1")
    page.get_by_role("button", name="Check").click()
    names = "library.zip", "pyodide.wasm.bin", "packages.bin"
    sizes = [next(site.glob(f"python-*/{name}")).stat().st_size for name in names]
    expect(page.locator(".toast")).to_contain_text(f"{100 * sum(sizes[:2]) // sum(sizes)}%")
    assert axe_faults(page) == {}
    held[0].continue_()
    page.locator(".feedback .wrong").wait_for()
    expect(page.locator(".toast")).to_be_empty()
