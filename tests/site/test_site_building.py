"""What a build writes, what it keeps back, and what it refuses."""

import json
import os
import shutil
import socket
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
import pytest
from sites import code, need_parts, prose, served, write_notebook

from kmeans_teach.cli import main
from kmeans_teach.files import replacing
from kmeans_teach.site import build, building, course, publishing, serving, third_party
from kmeans_teach.site.execution import run_notebooks
from kmeans_teach.site.notebooks import read_notebook
from kmeans_teach.site.output_types import STILL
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


def test_a_killed_build_leaves_no_draft_and_the_next_one_clears_up(tmp_path, monkeypatch):
    def write_and_die(folder, path, text):
        if text:
            (folder / path).write_bytes(text[:2])
            shutil.copytree(folder, tmp_path / "killed")
            raise KeyboardInterrupt

    publish({"a": b"old"}, tmp_path / "site")
    monkeypatch.setattr(publishing, "_write", write_and_die)
    with pytest.raises(KeyboardInterrupt):
        publish({"a": b"old", "b": b"private"}, tmp_path / "site")
    assert contents(tmp_path / "killed") == {"a": b"old", "b": b"pr"}
    monkeypatch.undo()
    publish({"c": b"new"}, tmp_path / "killed")
    assert contents(tmp_path / "killed") == {"c": b"new"}


def test_on_windows_a_draft_inherits_permissions_and_a_port_is_not_shared(tmp_path, monkeypatch):
    modes, mkdir = [], os.mkdir
    monkeypatch.setattr(os, "mkdir", lambda path, mode: (modes.append(mode), mkdir(path, mode)))
    monkeypatch.setattr(sys, "platform", "win32")
    with replacing(tmp_path / "run.html") as draft:
        draft.write_text("whole")
    # Python on Windows makes a folder private when it is given the mode 0o700, and only then.
    assert modes == [0o777] and contents(tmp_path) == {"run.html": b"whole"}
    with serving.server(tmp_path, 0) as server:
        assert not server.socket.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)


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


def test_a_missing_npm_is_explained(tmp_path, monkeypatch):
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
    with pytest.raises(ValueError, match="not the published mathjax"):
        third_party.MATHJAX.fetch()
    assert list(tmp_path.iterdir()) == []


def test_stills_stand_in_for_unlicensed_rows_and_for_other_libraries(tmp_path):
    opening = "import kmeans_teach as kt, pandas\nplayer = kt.play(kt.kmeans([0, 1, 9], 2))\n"
    reasons = {"'mall_customers'": "no licence", "player.activity.a = pandas.Series()": "Series"}
    paths = [
        write_notebook(tmp_path / f"{reason}.ipynb", code(f"{opening}{line}\nplayer"))
        for line, reason in reasons.items()
    ]
    notebooks = {path: read_notebook(path) for path in paths}
    for path, outcome in run_notebooks(notebooks, apart=set(paths)).items():
        picture, caption = outcome.cells[0].outputs
        assert "image/png" in picture.data
        assert path.stem in caption.data[STILL]["reason"]


def test_the_course_says_so_when_it_leaves_out_a_lesson(tmp_path, monkeypatch, capsys):
    need_parts()

    def unreachable(name):
        raise ValueError("Could not download")

    write_notebook(tmp_path / "08.ipynb", prose("# Cases"), code("kt.load('businesses')"))
    monkeypatch.setattr(course, "bundled", lambda folder: tmp_path)
    monkeypatch.setattr(course, "COURSE", ["08"])
    write_notebook(tmp_path / "my_marks.ipynb", prose("# Saved beside the lessons"))
    monkeypatch.setattr(building, "load", unreachable)
    monkeypatch.setattr("kmeans_teach.site.serve", lambda *given: servings.append(given))
    servings, front = [], tmp_path / "site/index.html"
    assert main(["site", "-o", str(front.parent), "--serve", "--port", "8123"]) == 0
    assert servings == [(front.parent, 8123)]
    assert "“Cases” is left out" in front.read_text(encoding="utf-8")
    assert "Left out 08.ipynb" in capsys.readouterr().out
    assert not {"08", "my_marks"} & {file.stem for file in front.parent.rglob("*")}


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
