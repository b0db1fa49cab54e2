"""Students get their own copy of the lessons, and nothing of theirs is ever replaced."""

import runpy
from pathlib import Path

import nbformat
import pytest
from jupyter_server.serverapp import ServerApp
from nbformat.v4 import new_code_cell, new_notebook, new_output
from traitlets.config import Config

from kmeans_teach import launching
from kmeans_teach.data.bundled import FIRST_LESSON
from kmeans_teach.data.limits import MAX_BYTES
from kmeans_teach.site.notebook_links import binder_link

BINDER = Path(__file__).parents[2] / "binder"


@pytest.fixture
def originals(tmp_path, monkeypatch):
    """A checkout's notebooks, in which a student has worked."""
    folder = tmp_path / "checkout" / "notebooks"
    (folder / ".ipynb_checkpoints").mkdir(parents=True)
    (folder.parent / "pyproject.toml").touch()
    cell = new_code_cell("answer = 'é'", execution_count=1, metadata={"tags": ["exercise"]})
    cell.outputs = [new_output("stream", text="a surprise")]
    nbformat.write(new_notebook(cells=[cell]), folder / FIRST_LESSON)
    (folder / "conflicted.ipynb").write_text("<<<<<<< HEAD")
    (folder / "towns.csv").write_text("x\n1\n")
    (folder / ".ipynb_checkpoints" / "old.ipynb").touch()
    monkeypatch.setattr(launching, "bundled", lambda _: folder)
    monkeypatch.chdir(tmp_path)
    return folder


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.is_file()}


def test_a_checkout_is_copied_without_outputs_and_left_as_it_was(originals):
    before = contents(originals)
    copy = launching.lesson_folder()
    assert copy == originals.parent / "kmeans-lessons" and contents(originals) == before
    (cell,) = nbformat.read(copy / FIRST_LESSON, 4).cells
    assert (cell.source, cell.metadata.tags) == ("answer = 'é'", ["exercise"])
    assert (cell.outputs, cell.execution_count) == ([], None)
    assert {file.name for file in copy.iterdir()} == set(before)
    assert contents(copy)["conflicted.ipynb"] == before["conflicted.ipynb"]


def test_work_in_the_copy_is_kept_and_a_deleted_lesson_comes_back(originals):
    copy = launching.lesson_folder()
    (copy / FIRST_LESSON).write_bytes((originals / FIRST_LESSON).read_bytes())
    (copy / "towns.csv").unlink()
    assert contents(launching.lesson_folder()) == contents(originals)


def test_an_installed_package_copies_here_but_never_into_a_copy(originals, tmp_path, monkeypatch):
    (originals.parent / "pyproject.toml").unlink()
    copy = launching.lesson_folder()
    assert copy == tmp_path / "kmeans-lessons"
    monkeypatch.chdir(copy)
    assert launching.lesson_folder() == copy


def test_the_originals_are_never_opened(originals):
    with pytest.raises(ValueError, match="holds the originals"):
        launching.lesson_folder(originals)


@pytest.mark.filterwarnings("ignore:--tornado_settings")
def test_any_file_that_we_can_read_fits_through_the_upload_button(tmp_path, monkeypatch):
    options, server, binder = [], ServerApp(), Config()
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", options.extend)
    launching.open_lessons(tmp_path, [])
    server.parse_command_line(options)
    runpy.run_path(BINDER / "jupyter_server_config.py", {"get_config": lambda: binder})
    for app in server, ServerApp(config=binder):
        assert app.tornado_settings["websocket_max_message_size"] > MAX_BYTES


def test_a_binder_link_can_open_any_notebook():
    link = binder_link("github.com/o/n", path="week 2/a&b.ipynb")
    assert link.endswith("/gh/o/n/HEAD?urlpath=lab/tree/week%202/a%26b.ipynb")
