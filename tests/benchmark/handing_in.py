"""Marks, question banks, the work file and SCORM: at the usual size, and at ten times that."""

import io
import json
import time
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
from browsing import chromium
from homework import timed
from plain_host import served
from site_example import NEAREST, build_homework, homework
from students import written

import kmeans_teach as kt
from kmeans_teach.cli import main
from kmeans_teach.site import build
from kmeans_teach.site.scorm import write_package

TOPICS = ("steps", "scaling", "starts", "silhouette", "profile")


def marking():
    yield "kt.mark", "usual size", "ten times that"
    rows = {}
    for times in 1, 10:
        rng = np.random.default_rng(0)
        table, points = rng.normal(size=(5 * times, 3)), rng.normal(size=(300 * times, 2))
        run, assign = kt.kmeans(points, 3), written("assign", NEAREST)
        kinds = {
            "a typed number": (13, "169^0.5" + " + 0" * 2 * times, {}),
            "a typed table of 15 numbers": (table, str(table.round(3).tolist()), {}),
            "letters": ("bd", "b and d" + " " * 10 * times, {"choices": "abcde"}),
            "a word, of 3 spellings": ([f"word {n}" for n in range(3 * times)], "other", {}),
            "a clustering of 300 rows": (run, run.labels.tolist(), {}),
            "a function, on 300 rows": (assign, assign, {"cases": [(points, points[:3])]}),
            "a test, of 300 rows": (lambda answer: np.isfinite(answer), points.tolist(), {}),
        }
        for kind, (right, answer, options) in kinds.items():
            kt.exercise("timed", right, **options)
            start = time.process_time()
            kt.mark("timed", answer)
            rows.setdefault(kind, []).append(f"{(time.process_time() - start) * 1000:.1f} ms")
    yield from ((kind, *figures) for kind, figures in rows.items())


def question_banks():
    yield "sheets, keys, answers and both banks", "30 students", "300 students"
    with TemporaryDirectory() as folder:

        def command(topic, count):
            files = ["-o", folder, "--moodle", f"{folder}/bank.xml", "--qti", f"{folder}/bank.zip"]
            with redirect_stdout(io.TextIOWrapper(io.BytesIO())):
                assert not main(["worksheet", "--topic", topic, "--count", str(count), *files])

        command("steps", 1)  # so that no figure includes importing matplotlib
        for topic in TOPICS:
            yield topic, *(timed("", partial(command, topic, n), repeats=1)[1] for n in (30, 300))


def work(lessons):
    """Five exercises in each lesson, with three tries at each, and ten predictions."""
    tries = [{"time": n, "right": n == 3, "answer": "", "code": NEAREST} for n in (1, 2, 3)]
    lesson = {
        "exercises": {f"2.{n}": {"time": 3, "code": NEAREST, "tries": tries} for n in range(1, 6)},
        "predictions": {f"p{n}": {"time": 3, "text": "It falls.", "open": True} for n in range(10)},
    }
    names = ["homework", *map(str, range(1, lessons))]
    return {"format": "kmeans-teach work", "version": 1, "lessons": dict.fromkeys(names, lesson)}


LOAD = """async (text) => {
    const chooser = document.querySelector("#Your-work [type=file]"), chosen = new DataTransfer();
    chosen.items.add(new File([text], "work.json"));
    chooser.files = chosen.files;
    await chooser.onchange();
    if (document.querySelector("#Your-work .refused")) throw new Error("It was refused.");
}"""
SAVE = "() => document.querySelector('#Your-work form').requestSubmit()"


def page_times(page, text):
    """The processor time of the page's own thread, for each job."""
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def so_far():
        metrics = tools.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

    for job in LOAD, LOAD, SAVE:
        start = so_far()
        page.evaluate(job, text)
        yield so_far() - start


def work_file():
    yield "in the page", "file", "load", "merge with as much", "save"
    with TemporaryDirectory() as folder:
        with redirect_stdout(io.StringIO()):
            site = build_homework(Path(folder), homework().values())
        with served(site) as address, chromium() as browser:
            for lessons in 14, 140:
                text, figures = json.dumps(work(lessons)), []
                for _ in range(3):
                    page = browser.new_page()
                    page.route("**/worker.js", lambda route: route.abort())
                    page.goto(f"{address}homework.html", wait_until="networkidle")
                    figures.append(list(page_times(page, text)))
                    page.close()
                medians = (f"{1000 * median(times):.0f} ms" for times in zip(*figures, strict=True))
                yield f"{lessons} lessons", f"{len(text) / 1000:.0f} kB", *medians


def scorm_package():
    yield "writing the package of a built site", "processor time"
    with TemporaryDirectory() as folder:
        with redirect_stdout(io.StringIO()):
            site = build([], Path(folder, "site"))
        paths = [path for path in site.rglob("*") if path.is_file()]
        files = {path.relative_to(site).as_posix(): path.read_bytes() for path in paths}
        lessons = [name for name in files if not name.startswith(("app-", "python-"))]
        copies = {f"{copy}/{name}": files[name] for copy in range(9) for name in lessons}
        for contents in files, files | copies:
            write = partial(write_package, contents, "Title", [], Path(folder, "course.zip"))
            yield timed(f"{sum(map(len, contents.values())) / 1e6:.0f} MB", write, repeats=1)


SECTIONS = [marking, question_banks, work_file, scorm_package]
