"""What a build writes, what it keeps back, and what it refuses."""

import json
import pickle
import shutil
import subprocess
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from sites import code, need_parts, prose, served, write_notebook
from sklearn.cluster import KMeans
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import kmeans_teach as kt
from kmeans_teach.activities.player import play
from kmeans_teach.activities.playground import playground
from kmeans_teach.cli import main
from kmeans_teach.site import build, building, portable, third_party
from kmeans_teach.site.execution import read_notebook, run_notebooks
from kmeans_teach.site.exercises import blanks, runs_in_page
from kmeans_teach.site.markup import Converter
from kmeans_teach.site.publishing import RECORD, publish


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file() and file.name != RECORD)
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def test_a_rebuild_replaces_its_own_files_and_no_others(tmp_path):
    publish({"index.html": b"1", "old/a": b"2", "mixed/b": b"3", "edited": b"4"}, tmp_path)
    theirs = {"CNAME": b"mine", "mixed/notes": b"mine", "edited": b"mine"}
    for path, text in theirs.items():
        (tmp_path / path).write_bytes(text)
    publish({"index.html": b"5"}, tmp_path)
    assert contents(tmp_path) == theirs | {"index.html": b"5"}
    assert not (tmp_path / "old").exists()


def test_a_file_that_no_build_wrote_is_never_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("my home page")
    with pytest.raises(ValueError, match=r"index.html is in the way"):
        build([], tmp_path)
    assert contents(tmp_path) == {"index.html": b"my home page"}


def test_a_record_cannot_name_files_outside_the_folder(tmp_path):
    publish({"diary": b"dear"}, tmp_path)
    hashes = json.loads((tmp_path / RECORD).read_text())
    (site := tmp_path / "site").mkdir()
    (site / RECORD).write_text(json.dumps({"../diary": hashes["diary"]}))
    publish({"index.html": b""}, site)
    assert (tmp_path / "diary").read_bytes() == b"dear"


def test_a_failure_half_way_through_writing_puts_the_old_site_back(tmp_path):
    publish({"a": b"old", "b": b"old"}, tmp_path)
    (tmp_path / "files").write_text("a file, where a folder is wanted")
    before = contents(tmp_path)
    with pytest.raises(OSError):
        publish({"a": b"new", "files/c": b"new"}, tmp_path)
    assert contents(tmp_path) == before
    publish({"a": b"new"}, tmp_path)
    assert not (tmp_path / "b").exists()


def test_a_failing_cell_is_named_and_the_old_site_stays(tmp_path):
    need_parts()
    publish({"index.html": b"old"}, site := tmp_path / "site")
    notebook = write_notebook(tmp_path / "week.ipynb", prose("# Week"), code("x = 1 / 0"))
    endless = write_notebook(tmp_path / "endless.ipynb", code("import time\ntime.sleep(3600)"))
    with pytest.raises(ValueError, match=r"week.ipynb, cell 2 \(x = 1 / 0\) failed. ZeroDivision"):
        build([notebook, endless], site)
    assert contents(site) == {"index.html": b"old"}


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("notes.txt", "", "There is no notebook"),
        ("a.ipynb", "hello", "is not a notebook"),
        ("a.ipynb", "[1]", "is not a notebook"),
        ("Index.ipynb", nbformat.writes(nbformat.v4.new_notebook()), "already has a Index.html"),
    ],
    ids=["another ending", "not JSON", "other JSON", "a reserved name"],
)
def test_bad_notebooks_are_refused_before_any_work(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(ValueError, match=message):
        build([tmp_path / name], tmp_path / "site")
    assert not (tmp_path / "site").exists()


def test_a_missing_npm_gets_the_mend(tmp_path, monkeypatch):
    monkeypatch.setenv("KMEANS_TEACH_PARTS", str(tmp_path / "empty"))
    monkeypatch.setenv("PATH", "")
    with pytest.raises(ValueError, match=r"needs npm.*Install Node.js"):
        build([], tmp_path / "site")


def test_a_part_with_the_wrong_hash_is_not_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("KMEANS_TEACH_PARTS", str(tmp_path))
    monkeypatch.setattr(third_party.Part, "download_command", lambda part: [])
    monkeypatch.setattr(
        third_party, "call", lambda _, folder, doing: (folder / "a.tgz").write_text("?")
    )
    with pytest.raises(ValueError, match="not the published katex"):
        third_party.KATEX.fetch()
    assert list(tmp_path.iterdir()) == []


@pytest.fixture(scope="module")
def staff():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"email": [f"person{row}@private" for row in range(60)]})
    return table.assign(a=rng.normal(size=60), b=rng.normal(size=60), salary=rng.random(60))


@pytest.mark.parametrize("kind", ["player", "playground"])
def test_an_activity_carries_only_the_columns_that_it_uses(staff, kind):
    if kind == "player":
        activity = play(kt.kmeans(staff.drop(columns="salary"), 2), point=3)
    else:
        activity = playground(staff, columns=["a", "b"])
        activity.point = 3
    packed = portable.pack(activity)
    assert staff.a.to_numpy()[7].tobytes() in packed
    for secret in b"private", b"email", b"salary", staff.salary.to_numpy()[7].tobytes(), b"pandas":
        assert secret not in packed + pickle.loads(packed).view().encode()


def test_an_index_still_names_the_points(staff):
    run = kt.kmeans(staff.set_index("email"), 2)
    assert "person3@private" in pickle.loads(portable.pack(play(run, point=3))).view()


def test_a_replayed_model_leaves_scikit_learn_behind(staff):
    table = staff[["a", "b"]]
    model = make_pipeline(StandardScaler(), KMeans(2, random_state=0)).fit(table)
    activity = play(kt.from_sklearn(model, table), point=3)
    packed = portable.pack(activity)
    assert b"sklearn" not in packed
    assert pickle.loads(packed).workings(5) == activity.workings(5)


def test_what_a_page_cannot_run_is_never_packed(staff):
    activity = play(kt.kmeans(staff, 2))
    for activity.extra, name in (staff, "DataFrame"), (contents, "contents"):
        with pytest.raises(portable.NotPortable, match=f"does not have {name}"):
            portable.pack(activity)


def test_stills_stand_in_for_unlicensed_rows_and_for_other_libraries(tmp_path):
    opening = "import kmeans_teach as kt, pandas\nplayer = kt.play(kt.kmeans([0, 1, 9], 2))\n"
    reasons = {"'mall_customers'": "no licence", "player.activity.a = pandas.Series()": "Series"}
    paths = [
        write_notebook(tmp_path / f"{reason}.ipynb", code(f"{opening}{line}\nplayer"))
        for line, reason in reasons.items()
    ]
    notebooks = {path: read_notebook(path) for path in paths}
    run_notebooks(notebooks, apart=True)
    for path, notebook in notebooks.items():
        picture, caption = notebook.cells[0].outputs
        assert "image/png" in picture.data
        assert path.stem in caption.data["text/html"]


def test_the_course_says_so_when_it_leaves_out_a_lesson(tmp_path, monkeypatch, capsys):
    need_parts()

    def unreachable(name):
        raise ValueError("Could not download")

    write_notebook(tmp_path / "08.ipynb", prose("# Cases"), code("kt.load('businesses')"))
    monkeypatch.setattr(building, "bundled", lambda folder: tmp_path)
    monkeypatch.setattr(building, "load", unreachable)
    monkeypatch.setattr("kmeans_teach.site.serve", lambda *given: servings.append(given))
    servings, front = [], tmp_path / "site/index.html"
    assert main(["site", "-o", str(front.parent), "--serve", "--port", "8123"]) == 0
    assert servings == [(front.parent, 8123)]
    assert "“Cases” is left out" in front.read_text(encoding="utf-8")
    assert "Left out 08.ipynb" in capsys.readouterr().out
    assert not (front.parent / "08.html").exists()


def test_prose_runs_nothing_and_fetches_nothing_from_elsewhere(tmp_path):
    converter = Converter(tmp_path, ["other one"])
    markdown = (
        '<script>a()</script><!-- private --><b onclick="a()">Bold</b>\n\n'
        "![Far](https://example.invalid/a.png) [Run](javascript:a) [Data](data.csv) "
        "[Next](other%20one.ipynb#A-Part) $a_1 < b_1$"
    )
    page = BeautifulSoup("".join(map(str, converter.prose(markdown))), "html.parser")
    assert page.get_text(" ").split() == "Bold Far Run Data Next a_1 < b_1".split()  # noqa: SIM905
    assert [a["href"] for a in page("a")] == [
        "https://example.invalid/a.png",
        "other%20one.html#a-part",
    ]
    assert page.select_one(".maths").text == "a_1 < b_1"
    assert not any(word in str(page) for word in ("script", "private", "onclick", "<img"))


@pytest.mark.parametrize(
    ("source", "runs"),
    [
        ("def f(points):\n    return np.mean([p for p in points])\nkt.check(f)", True),
        ("import math, numpy.linalg\nassign(math.pi)", True),
        ("def f():\n    return run.labels", False),
        ("from sklearn.cluster import KMeans", False),
        ("%timeit 1", False),
    ],
)
def test_which_exercises_can_run_in_the_page(source, runs):
    assert runs_in_page(source, earlier=["def assign(x): ..."]) is runs


def test_only_bare_answers_become_boxes():
    assert blanks("a = ...\nb = ...  # a list\nkt.mark('1', [a, b])")[0] == [
        ("a", ""),
        ("b", "a list"),
    ]
    assert blanks("points = [1, 2]\na = ...\nkt.mark('1', a)")[0] == []


def test_the_server_answers_only_to_its_own_name(tmp_path):
    publish({"index.html": b"hello"}, tmp_path / "site")
    with served(tmp_path / "site") as address:
        for host, status in ("localhost", 200), ("example.invalid", 403):
            connection = HTTPConnection(urlsplit(address).netloc)
            connection.request("GET", "/site/", headers={"Host": host})
            assert connection.getresponse().status == status
            connection.close()


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on PATH")
def test_the_pages_workflow_passes_actionlint():
    workflow = Path(__file__).parents[2] / ".github/workflows/site.yml"
    done = subprocess.run(["actionlint", workflow], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")
