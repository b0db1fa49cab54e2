"""A SCORM package, inside a real runtime, on a host that knows as few file types as Moodle."""

from base64 import b64encode
from urllib.parse import unquote
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np
import pytest
from lms import SCORM_AGAIN, install, launch
from plain_host import served
from playwright.sync_api import expect
from site_example import NEAREST, build_homework, homework
from sites import missing
from visiting import answer, exercise, submit, visiting, write

TITLE = "R&D <1>"
IMS = {"": "http://www.imsproject.org/xsd/imscp_rootv1p1p2"}


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scorm")
    build_homework(folder, homework().values(), title=TITLE, scorm=folder / "course.zip")
    return folder / "course.zip"


@pytest.fixture
def visit(package, browser):
    if not SCORM_AGAIN.is_cached():
        missing("scorm-again is not cached: run `python tests/support/sites.py` once")
    folder = install(package, package.parent / "platform")
    with served(folder) as address, visiting(browser, address) as open_page:
        yield open_page


def lesson_in(page):
    frame = page.frame_locator("iframe")
    frame.get_by_text("inside a learning platform").wait_for()
    frame.get_by_role("button", name="Save my work").wait_for()
    return frame


def leave(page):
    """Close the lesson. Returns what the platform then has."""
    page.evaluate("document.querySelector('iframe').src = 'about:blank'")
    page.wait_for_function("API.isTerminated()")
    assert page.evaluate("refused") == []
    return page.evaluate("JSON.parse(JSON.stringify(API.cmi))")


def test_the_manifest_has_an_item_for_each_lesson_and_lists_every_file(package):
    with ZipFile(package) as archive:
        manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
        names = set(archive.namelist()) - {"imsmanifest.xml"}
    assert manifest.findtext("metadata/schemaversion", namespaces=IMS) == "1.2"
    titles = [title.text for title in manifest.iterfind(".//title", IMS)]
    assert titles == [TITLE, "Homework", "More"]
    resources = {it.get("identifier"): it for it in manifest.iterfind(".//resource", IMS)}
    launched = [resources[it.get("identifierref")] for it in manifest.iterfind(".//item", IMS)]
    assert [it.get("href") for it in launched] == ["homework.html", "more.html"]
    kinds = {it.get("{http://www.adlnet.org/xsd/adlcp_rootv1p2}scormtype") for it in launched}
    assert kinds == {"sco"}
    assert {unquote(it.get("href")) for it in manifest.iterfind(".//file", IMS)} == names
    assert not [name for name in names if name.endswith((".mjs", ".wasm"))]


def test_answers_and_the_score_are_reported_and_found_again_on_another_device(visit):
    page = visit(launch("homework.html", "s1"))
    lesson = lesson_in(page)
    expect(lesson.locator("a[href='more.html']:visible")).to_have_count(0)
    lesson.get_by_label("Your prediction").first.fill("l'œuf 蛋")
    write(exercise(lesson, "assign"), "# half done")
    for typed in "169", "13":
        answer(lesson, "2.1", typed)
    page.wait_for_function("window.committed?.core.score.raw === '50'")
    cmi = leave(page)
    answers = [
        (it["id"], it["student_response"], it["result"]) for it in cmi["interactions"].values()
    ]
    assert answers == [("2.1", "169", "wrong"), ("2.1", "13", "correct")]
    assert (cmi["core"]["lesson_status"], cmi["core"]["exit"]) == ("incomplete", "suspend")

    phone = visit(launch("homework.html", "s1", cmi["suspend_data"], score={"raw": "50"}))
    lesson = lesson_in(phone)
    expect(lesson.locator(".progress")).to_contain_text("1 of 2 right")
    expect(exercise(lesson, "2.1").locator("input")).to_have_value("13")
    expect(lesson.get_by_label("Your prediction").first).to_have_value("l'œuf 蛋")
    editor = exercise(lesson, "assign")
    editor.scroll_into_view_if_needed()
    expect(editor.locator("textarea")).to_have_value("# half done")
    # Random bytes cannot be compressed, so this code cannot fit.
    noise = b64encode(np.random.default_rng(0).bytes(6000)).decode()
    write(editor, f"# {noise}\n{NEAREST}\nkt.check(assign=assign)")
    submit(editor)
    answer(lesson, "2.1", "14")
    phone.wait_for_function("window.committed?.core.score.raw === '100'")
    cmi = leave(phone)
    assert (cmi["core"]["score"]["raw"], cmi["core"]["lesson_status"]) == ("100", "completed")
    assert len(cmi["suspend_data"]) <= 4096
    assert len(cmi["interactions"]) == 2

    third = visit(launch("homework.html", "s1", cmi["suspend_data"]), python=False)
    expect(lesson_in(third).locator(".progress")).to_contain_text("2 of 2 right")


def test_a_score_does_not_fall_when_the_progress_is_missing(visit):
    kept = {"score": {"raw": "100"}, "lesson_status": "completed"}
    page = visit(launch("homework.html", "s1", "not ours", **kept))
    answer(lesson_in(page), "2.1", "13")
    core = leave(page)["core"]
    assert (core["score"]["raw"], core["lesson_status"]) == ("100", "completed")


@pytest.mark.parametrize("kept", [{}, {"score": {"raw": "50"}, "lesson_status": "incomplete"}])
def test_a_page_that_has_raised_no_score_writes_none(visit, kept):
    """Another device may have raised it since this page was opened."""
    page = visit(launch("homework.html", "s1", **kept))
    answer(lesson_in(page), "2.1", "13" if kept else "169")
    page.wait_for_function("window.committed?.interactions[0]")
    leave(page)
    written = page.evaluate("written")
    assert [name for name in written if "score" in name] == []
    assert written.count("cmi.core.lesson_status") == (0 if kept else 1)


def test_right_answers_on_two_devices_at_once_add_up_if_the_platform_shows_them(visit):
    laptop, phone = (visit(launch("homework.html", "s1")) for _ in range(2))
    here, there = lesson_in(laptop), lesson_in(phone)
    write(exercise(there, "assign"), f"{NEAREST}\nkt.check(assign=assign)")
    submit(exercise(there, "assign"))
    sent = phone.wait_for_function("window.committed?.core.score.raw === '50' && committed")
    # scorm-again has no server, so this stands in for one that answers each read afresh.
    laptop.evaluate(
        "(sent) => [API.cmi.suspend_data, API.cmi.core.score.raw] = [sent.suspend_data, '50']",
        sent.json_value(),
    )
    answer(here, "2.1", "13")
    laptop.wait_for_function("window.committed?.core.score.raw === '100'")
    cmi = leave(laptop)
    assert [it["id"] for it in cmi["interactions"].values()] == ["2.1"]
    third = visit(launch("homework.html", "s1", cmi["suspend_data"]), python=False)
    expect(lesson_in(third).locator(".progress")).to_contain_text("2 of 2 right")


def test_two_students_on_one_computer_do_not_see_each_others_work(visit):
    page = visit(launch("homework.html", "s1"), python=False)
    address = page.url.partition("player.html")[0]
    exercise(lesson_in(page), "2.1").locator("input").fill("A secret")
    lesson_in(page).get_by_label("Your name").fill("Student 1")
    for student, text, name in ("s2", "", ""), ("s1", "A secret", "Student 1"):
        page.goto(address + launch("homework.html", student))
        expect(exercise(lesson_in(page), "2.1").locator("input")).to_have_value(text)
        expect(lesson_in(page).get_by_label("Your name")).to_have_value(name)
    assert leave(page)["core"]["score"]["raw"] == ""  # opening a lesson does not score 0

    page.goto(f"{address}package/homework.html")
    page.get_by_role("button", name="Save my work").wait_for()
    expect(exercise(page, "2.1").locator("input")).to_have_value("")
    assert "sent nowhere" in page.locator("footer").inner_text()
