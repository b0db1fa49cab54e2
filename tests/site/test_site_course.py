"""An instructor's own course: its pages, its downloads, and building it again."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat
import psutil
import pytest
from bs4 import BeautifulSoup
from sites import code, need_parts, prose, write_notebook

from kmeans_teach.cli import main
from kmeans_teach.site import build, course
from kmeans_teach.site.execution import run_notebooks
from kmeans_teach.site.notebooks import read_notebook
from kmeans_teach.site.run_cache import recall

ROOT = Path(__file__).parents[2]
TITLE = "Stats <101> & more"


def snapshot(folder):
    entries = folder.rglob("*")
    return {it: it.is_file() and (it.read_bytes(), it.stat().st_mtime_ns) for it in entries}


def html(file):
    return BeautifulSoup(file.read_text(encoding="utf-8"), "html.parser")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Two short stand-ins for stock lessons, around one of the instructor's."""
    need_parts()
    top = tmp_path_factory.mktemp("course")
    for folder in "stock", "theirs/weeks", "theirs/data", "theirs/.git":
        (top / folder).mkdir(parents=True)
    ending = "Done. See [the talk](lecture.ipynb).\n\nNext: [2. Two](02_two.ipynb), which is good."
    write_notebook(top / "stock/01_one.ipynb", prose("# One"), prose(ending))
    write_notebook(top / "stock/10_ten.ipynb", prose("# Ten"), code("open('out.csv', 'w').close()"))
    (top / "theirs/data/my shops.csv").write_text("a,b\n1,2\n3,4\n9,9\n")
    (top / "theirs/weeks/tools.py").write_text("K = 2")
    week = write_notebook(
        top / "theirs/weeks/week3.ipynb",
        prose(r"$\newcommand{\R}{\mathbb{R}}$"),
        prose("# Week 3\n\nGet [the data](../data/my%20shops.csv) and [the tools](tools.py)."),
        code("import kmeans_teach as kt, tools\nshops = kt.read_table('../data/my shops.csv')"),
        code("print('sizes', sorted(kt.kmeans(shops, tools.K).sizes.tolist()), kt.__file__)"),
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(course, "bundled", lambda folder: top / "stock")
        patch.setattr(course, "COURSE", ["01_one", "02_two", "10_ten"])
        options = ["--title", TITLE, "-o", str(top / "site"), "--repository", "github.com/o/n"]
        assert main(["site", "1", str(week), "10", *options, "--scorm", str(top / "a.zip")]) == 0
    return top / "site"


def test_the_title_is_on_every_page_and_the_front_page_is_their_contents(site):
    for file in site.glob("*.html"):
        assert TITLE in html(file).body.get_text(), file
    front = html(site / "index.html")
    assert [card.text for card in front.select(".cards strong")] == ["One", "Week 3", "Ten"]
    assert front.select_one(".start a")["href"] == "01_one.html" and not front.select(".activity")
    assert "week3.html" in zipfile.ZipFile(site.parent / "a.zip").namelist()


def test_next_follows_their_order_and_nothing_points_to_a_missing_page(site):
    assert html(site / "01_one.html").select_one("[rel=next]")["href"] == "week3.html"
    assert html(site / "week3.html").select_one("[rel=next]")["href"] == "10_ten.html"
    for file in site / "01_one.html", site / "notebooks/01_one.ipynb":
        text = file.read_text(encoding="utf-8")
        assert "Done." in text and "2. Two" not in text and "the talk" not in text
    for file in site.glob("*.html"):
        for tag in html(file).select("[href], [src]"):
            address = urlsplit(tag.get("href") or tag["src"])
            assert address.scheme or (site / unquote(address.path)).exists(), (file, tag)


def test_only_a_notebook_in_the_repository_is_offered_on_binder_and_colab(site):
    links = [a["href"] for a in html(site / "week3.html")("a", href=True)]
    assert "https://colab.research.google.com/github/o/n/blob/HEAD/weeks/week3.ipynb" in links
    assert "https://mybinder.org/v2/gh/o/n/HEAD?urlpath=lab/tree/weeks/week3.ipynb" in links
    assert "mybinder" not in (site / "01_one.html").read_text(encoding="utf-8")
    assert "-o '../data/my shops.csv'" in html(site / "running-the-notebooks.html").get_text()


def test_a_download_installs_us_from_itself_and_runs_with_its_data(site, tmp_path):
    """The new Python borrows every library from this one, but not our package."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "bare"], check=True)
    (packages,) = (tmp_path / "bare").glob("[Ll]ib/**/site-packages")
    (borrowed := tmp_path / "borrowed").mkdir()
    for entry in Path(nbformat.__file__).parents[1].iterdir():
        if "kmeans_teach" not in entry.name:
            (borrowed / entry.name).symlink_to(entry)
    (packages / "borrowed.pth").write_text(str(borrowed))
    (folder := tmp_path / "student/downloads").mkdir(parents=True)
    cells = nbformat.read(site / "notebooks/week3.ipynb", 4).cells
    (folder / "all.py").write_text("\n".join(c.source for c in cells if c.cell_type == "code"))
    (python,) = (tmp_path / "bare").glob("*/python")
    options = {"cwd": folder, "env": os.environ | {"PYTHONPATH": "", "PIP_NO_INDEX": "1"}}
    for installs in True, False:
        printed = subprocess.check_output([python, "all.py"], text=True, **options)
        assert f"sizes [1, 2] {packages}" in printed and ("Installing" in printed) is installs


def test_the_wheel_has_the_package_and_its_tables_but_no_notebook(site):
    (wheel,) = site.glob("*.whl")
    names = set(zipfile.ZipFile(wheel).namelist())
    tracked = subprocess.check_output(["git", "ls-files", "kmeans_teach", "datasets"], cwd=ROOT)
    for name in tracked.decode().split():
        assert name in names or f"kmeans_teach/{name}" in names
    assert not any(name.endswith((".ipynb", ".pyc")) for name in names)


def test_every_lesson_has_its_number_and_no_other_number_is_taken(tmp_path):
    tracked = subprocess.check_output(["git", "ls-files", "notebooks/*.ipynb"], cwd=ROOT, text=True)
    assert [f"notebooks/{path.name}" for path in course.course().values()] == tracked.split()
    assert course.find("02") == course.find(2) == (ROOT / "notebooks/02_the_arithmetic.ipynb", True)
    with pytest.raises(ValueError, match="no lesson 99"):
        build([99], tmp_path)


def test_one_notebook_opens_at_once_and_its_folder_is_left_as_it_was(tmp_path):
    need_parts()
    (source := tmp_path / "source").mkdir()
    (source / "old").mkdir()
    for name in "marks.csv", "gone.txt", "moved.txt", "old/a.txt", "tools.py":
        (source / name).write_text("1")
    writing = """
import os, pathlib, shutil, sqlite3, tools
from PIL import Image
os.makedirs("figures/new")
Image.new("RGB", (3, 3)).save("figures/new/dots.png")
open("marks.csv", "a").write("2")
os.remove("gone.txt"), os.rename("moved.txt", "there.txt"), shutil.rmtree("old")
sqlite3.connect("a" + ".db").execute("create table a (b)")
!echo hello > shell.txt
"""
    cells = prose("# Only"), code(writing), prose("![Dots](figures/new/dots.png)")
    notebook = write_notebook(source / "only.ipynb", *cells)
    before = snapshot(source)
    front = html(build([notebook], tmp_path / "site") / "index.html")
    assert snapshot(source) == before
    assert front.h1.text == "Only" and (tmp_path / "site" / front.find(alt="Dots")["src"]).is_file()
    assert recall(notebook, read_notebook(notebook)) is None  # we cannot see what a shell reads


def test_outputs_are_kept_until_anything_that_the_notebook_used_changes(tmp_path, monkeypatch):
    need_parts()
    for folder in "week/parts", "library":
        (tmp_path / folder).mkdir(parents=True)
    used = ["data.csv", "week/tools.py", "week/parts/1.txt", "library/extra.py", "week/raw.bin"]
    for name in used:
        (tmp_path / name).write_text("1")
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(ROOT), str(tmp_path / "library")]))
    reading = """
import contextlib, glob, importlib.metadata, os, extra, tools
importlib.metadata.version("numpy")
with contextlib.suppress(ImportError):
    import optional
print(open(os.pardir + os.sep + "data.csv").read(), glob.glob("par" + "ts/*"))
print(os.path.getsize("raw.bin"), os.path.exists("flag.txt"), os.getenv("TERM_NAME"))
open("result.csv", "w").close()
"""
    path = write_notebook(tmp_path / "week/a.ipynb", code(reading))
    notebook = read_notebook(path)
    outcome = run_notebooks({path: notebook}, apart=set())[path]
    (tmp_path / "week/unrelated.txt").write_text("1")
    assert recall(path, notebook).cells[0].outputs == outcome.cells[0].outputs
    reworded = read_notebook(write_notebook(path, prose("New words"), code(reading)))
    words, cell = recall(path, reworded).cells
    assert (words.source, cell.outputs) == ("New words", outcome.cells[0].outputs)
    reworded.cells[0].source = "[A file whose contents were not kept](result.csv)"
    assert recall(path, reworded) is None

    with monkeypatch.context() as patch:
        patch.setenv("TERM_NAME", "spring")
        assert recall(path, notebook) is None
    assert recall(path, read_notebook(write_notebook(path, code(reading, "remove-cell")))) is None
    for name in "week/flag.txt", "week/optional.py", "week/parts/2.txt":
        (tmp_path / name).write_text("1")
        assert recall(path, notebook) is None, name
        (tmp_path / name).unlink()
        assert recall(path, notebook)
    stat = os.stat
    for name in used:  # pretended, since a real change could not be taken back without a new run
        with monkeypatch.context() as patch:
            changed = str(tmp_path / name)
            patch.setattr(os, "stat", lambda it, c=changed, **_: stat(__file__ if it == c else it))
            assert recall(path, notebook) is None, name
    (tmp_path / "data.csv").write_text("2")
    assert recall(path, notebook) is None


def test_the_kernel_that_starts_early_is_like_the_others_and_is_always_ended(tmp_path, capsys):
    need_parts()
    (tmp_path / "tools.py").write_text("NAME = 'mine'")
    source = """
known = sorted(globals().keys() & {"pandas", "matplotlib", "kmeans_teach"})
import matplotlib, tools
print(known, tools.NAME, matplotlib.rcParams["lines.linewidth"])
"""
    names = [str(write_notebook(tmp_path / f"{name}.ipynb", code(source))) for name in "ab"]
    others = set(psutil.Process().children())
    for width in "7.0", "9.0":
        (tmp_path / "matplotlibrc").write_text(f"lines.linewidth: {width}")
        for _ in "run", "recalled":
            assert main(["site", *names, "-o", str(tmp_path / "site")]) == 0
            for name in "ab":
                assert f"[] mine {width}" in html(tmp_path / f"site/{name}.html").text
            assert set(psutil.Process().children()) <= others
    assert main(["site", *names, "missing.ipynb", "-o", str(tmp_path / "site")]) == 1
    assert "There is no notebook" in capsys.readouterr().err
    assert set(psutil.Process().children()) <= others


def test_the_example_builds_with_nothing_to_warn_of(tmp_path, monkeypatch, capsys):
    need_parts()
    monkeypatch.chdir(tmp_path)
    assert main(["example"]) == main(["site", "my_lesson.ipynb"]) == 0
    printed = capsys.readouterr().out
    assert "the file cafe_visits.csv" in printed and " not " not in printed
    assert len(html(tmp_path / "kmeans-site/index.html").select("form.exercise")) == 3
    (tmp_path / "my_lesson.ipynb").write_text("my work")
    assert main(["example"]) == 1 and (tmp_path / "my_lesson.ipynb").read_text() == "my work"
