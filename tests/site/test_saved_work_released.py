"""Work in version 1 of the browser's storage opens in today's site.

``released/storage_1.json`` is what a site of that version stored, for lessons 1 and 2.
"""

import json
import re
from pathlib import Path

import nbformat
from plain_host import served
from playwright.sync_api import expect
from site_example import NEAREST, build_homework, homework
from sites import code, need_parts, prose
from visiting import activity, exercise, saved_work, visiting

import kmeans_teach.site
from kmeans_teach.data.bundled import bundled
from kmeans_teach.exercises.notebook_cells import exercise_ids

STORED = json.loads((Path(__file__).parent / "released/storage_1.json").read_text(encoding="utf-8"))
LESSONS = bundled("notebooks")


def with_storage(visit, path, stored, **options):
    page = visit("licences.html", **options)
    page.evaluate("(stored) => Object.assign(localStorage, stored)", stored)
    page.goto(page.url.replace("licences.html", path))
    return page


def editor_text(page, marking):
    exercise(page, marking).scroll_into_view_if_needed()
    return exercise(page, marking).locator("textarea").input_value()


def test_every_old_name_in_the_stock_lessons_still_has_its_item():
    script = Path(kmeans_teach.site.__file__).with_name("scripts") / "stock_names.js"
    table = script.read_text(encoding="utf-8").partition("STOCK = ")[2].rstrip(";\n")
    homeless = []
    for lesson, names in json.loads(re.sub(r",(\s*})", r"\1", table)).items():
        cells = nbformat.read(LESSONS / f"{lesson}.ipynb", as_version=4).cells
        asking = [c for c in cells if "> **Predict" in c.source or c.cell_type == "code"]
        homes = {*exercise_ids(cells).values(), *(cell.id for cell in asking)}
        homeless += [(lesson, name) for name, marks in names.items() if not homes & set(marks)]
    assert homeless == []


def test_work_on_the_stock_lessons(browser, tmp_path):
    need_parts()
    notebooks = [LESSONS / "01_watch_it_run.ipynb", LESSONS / "02_the_arithmetic.ipynb"]
    site = kmeans_teach.site.build(notebooks, tmp_path / "site")
    with served(site) as address, visiting(browser, address) as visit:
        page = with_storage(visit, "index.html", STORED)
        expect(page.locator(".cards .count").last).to_contain_text("2 of")
        assert [key for key in page.evaluate("Object.keys(localStorage)") if key in STORED] == []
        work = saved_work(page)["lessons"]["02_the_arithmetic"]["exercises"]
        verdicts = {name: [t["right"] for t in it.get("tries", [])] for name, it in work.items()}
        tried = {name: verdict for name, verdict in verdicts.items() if verdict}
        assert tried == {"2.1": [True], "2.2": [True], "2.6": [False]}

        page.goto(f"{address}02_the_arithmetic.html")
        expect(exercise(page, '"2.1"').locator("input")).to_have_value("sqrt(169)")
        expect(exercise(page, '"2.1"').locator(".right")).to_have_count(1)
        expect(exercise(page, '"2.6"').locator("input")).to_have_value("999")
        assert "about 13" in page.get_by_label("Your prediction").evaluate_all(
            "(boxes) => boxes.map((box) => box.value)"
        )
        page.get_by_text("Show the whole lesson").click()
        assert editor_text(page, "check(assign").startswith(NEAREST)
        assert editor_text(page, "check(update").endswith("# half done")
        assert editor_text(page, "kt.watch").endswith("# mine")

        page.goto(f"{address}01_watch_it_run.html")
        page.get_by_text("Show the whole lesson").click()
        status = activity(page, "quiz").locator(".kt-status")
        expect(status).to_contain_text("Question 4.")
        expect(status).to_contain_text("1 of 3")


def test_work_on_an_instructors_lesson_that_has_gained_an_exercise(browser, tmp_path):
    def old(code, *answers):
        return json.dumps({"code": code, "answers": answers, "finished": None, "feedback": []})

    stored = {
        "exercise-1-answer": old(f"{NEAREST}\nkt.check(assign=assign)"),
        "exercise-1-answer-2": old('kt.mark("2.1", distance)', "13"),
        "exercise-1-answer-3": old('kt.mark("4.6", u)', "an exercise that has been taken out"),
        "exercise-1-prediction-text": '"egg"',
    }
    stored = {f"kmeans-teach:1:/site/homework:{name}": text for name, text in stored.items()}
    cells = list(homework().values())
    cells[3:3] = [code('wss = ...\nkt.mark("2.6", wss)', "exercise"), prose("Some words.")]
    with served(build_homework(tmp_path, cells)) as address, visiting(browser, address) as visit:
        page = with_storage(visit, "homework.html", stored, python=False)
        expect(exercise(page, '"2.1"').locator("input")).to_have_value("13")
        expect(exercise(page, '"2.6"').locator("input")).to_have_value("")
        expect(page.get_by_label("Your prediction").first).to_have_value("egg")
        assert editor_text(page, "assign").startswith(NEAREST)
        left = [key for key in page.evaluate("Object.keys(localStorage)") if key in stored]
        assert left == ["kmeans-teach:1:/site/homework:exercise-1-answer-3"]
