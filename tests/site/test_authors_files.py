"""A build undoes what a notebook does to its folder, and never what anyone else does."""

import os
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from sites import code

from kmeans_teach.site.execution import run_notebooks
from kmeans_teach.site.journal import journal_in


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("KMEANS_TEACH_PARTS", str(tmp_path / "cache"))
    for name in "data.csv", "edited.csv", "twice.csv", "old/deep/a.txt", "moved/b.txt":
        (file := tmp_path / "course" / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_text("first")
    return tmp_path / "course"


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.is_file() and path.read_text()
        for path in folder.rglob("*")
    }


def run(folder, *cells):
    cells = ["import os, shutil, sqlite3, subprocess, sys\nfrom pathlib import Path", *cells]
    notebook = nbformat.v4.new_notebook(cells=list(map(code, cells)))
    run_notebooks({folder / "lesson.ipynb": notebook}, apart=set())


def by_hand(*names):
    """Another program saves these files, as the author's editor would."""
    script = f"for name in {names}: open(name, 'w').write('by hand')"
    return f"subprocess.run([sys.executable, '-c', {script!r}])"


def test_only_the_notebooks_own_changes_are_undone(folder, capsys):
    expected = contents(folder)
    run(
        folder,
        "os.mkdir('made')\nfor name in 'data', 'edited', 'twice', 'new', 'kept', 'made/ours':\n"
        "    Path(name + '.csv').write_text('notebook')",
        "shutil.rmtree('old')\nos.rename('moved', 'renamed')\nos.path.exists('notes.txt')",
        "log = open('log.txt', 'w')\nsqlite3.connect('a.db').close()",
        "!echo made > shell.txt",
        by_hand("edited.csv", "twice.csv", "kept.csv", "notes.txt", "made/theirs.txt"),
        "log.write('later')\nlog.close()\nsqlite3.connect('a.db').execute('create table t (x)')",
        "Path('twice.csv').write_text('notebook again')",
    )
    theirs = ["edited.csv", "twice.csv", "kept.csv", "notes.txt", "made/theirs.txt"]
    assert contents(folder) == expected | dict.fromkeys(theirs, "by hand") | {"made": False}
    earlier = [line.split(" is ")[1] for line in capsys.readouterr().out.splitlines()[1::2]]
    assert [Path(file).read_text() for file in earlier] == ["first", "first"]


def test_a_file_saved_while_the_cell_that_writes_it_runs_is_in_the_cache(folder):
    run(folder, f"Path('data.csv').write_text('notebook')\n{by_hand('data.csv')}")
    assert (folder / "data.csv").read_text() == "first"
    (copy,) = (folder.parent / "cache").glob("changed-files/*/*data.csv")
    assert copy.read_text() == "by hand"


KILLED = """
import os, sys
from pathlib import Path
from kmeans_teach.site.journal import Entry, journal_in
with journal_in(Path(sys.argv[1])) as journal:
    for name in "data.csv", "new.csv", "edited.csv", "twice.csv":
        entry = Entry.before_changing(os.path.abspath(name), journal)
        Path(name).write_text("notebook")
        if name != "twice.csv":
            entry.finish(journal)
    os._exit(9)
"""


def test_the_next_build_undoes_a_killed_one_but_keeps_later_work(folder, capsys):
    expected, journals = contents(folder), folder.parent / "journals"
    assert subprocess.run([sys.executable, "-c", KILLED, journals], cwd=folder).returncode == 9
    for name in "edited.csv", "twice.csv":
        (folder / name).write_text("by hand")
    with journal_in(journals):
        assert contents(folder) == expected | {"edited.csv": "by hand", "twice.csv": "by hand"}
    assert capsys.readouterr().out.count("The earlier file is") == 2
    (old,) = journals.iterdir()
    os.utime(old, (0, 0))
    with journal_in(journals):
        assert not old.exists()
