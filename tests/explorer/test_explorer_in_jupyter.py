"""`explore` in real JupyterLab."""

import pytest
from exploring import MESSY_FILES, go, messy, saved_labels, scripts_labels, settled, to_report
from playwright.sync_api import expect

import kmeans_teach as kt
from kmeans_teach.exercises.gradebook.submission import read_work

CELL = "import kmeans_teach as kt\nexplorer = kt.explore()\nexplorer"


def shown(notebook):
    root = notebook.page.locator(".kt-explore")
    expect(root.locator("h3")).to_be_visible(timeout=120_000)
    settled(root)
    return root


def handed_in(notebook):
    notebook.command("docmanager:save")
    path = notebook.page.evaluate(f"{notebook.PANEL}.context.path")
    contents = (notebook.folder / path).read_bytes()
    assert b"Laurel Square" not in contents
    return {one.heading: one.text for one in read_work(contents).lessons[0].writings.values()}


def test_words_outlast_run_all_a_reload_and_a_restart(lab, page, tmp_path):
    (file := tmp_path / "mine.csv").write_bytes(kt.practice_file().read_bytes())
    notebook = lab(CELL)
    notebook.run(0)
    downloads = to_report(shown(notebook), file)
    labels = notebook.python("explorer.run.attach(explorer.table).cluster.tolist()")
    assert labels == saved_labels(downloads["table"])
    assert handed_in(notebook)["Report: name of cluster 0"] == "low mine"

    notebook.run(0)
    assert notebook.python("explorer.run.names[0]") == "low mine"
    go(shown(notebook), 6)
    handed_in(notebook)
    page.reload()
    notebook.ready()
    box = shown(notebook).get_by_label("Limits.")
    box.fill("")
    box.press_sequentially(
        "a bad dd day"
    )  # which are JupyterLab's keys for adding and deleting cells
    settled(shown(notebook))
    assert handed_in(notebook)["Report: limits"] == "a bad dd day"

    page.evaluate(f"{notebook.PANEL}.sessionContext.restartKernel()")
    notebook.ready()
    notebook.run(0)
    expect(shown(notebook)).to_contain_text("Choose mine.csv again")
    expect(box).to_have_value("a bad dd day")
    assert handed_in(notebook)["Report: limits"] == "a bad dd day"
    notebook.errors.clear()  # JupyterLab logs the widgets that a restart has taken away


def test_the_players_buttons_stay_in_view_above_the_arithmetic(lab, page):
    page.set_viewport_size({"width": 700, "height": 600})
    notebook = lab(CELL.replace("explore()", "explore('penguins')"))
    notebook.run(0)
    go(root := shown(notebook), 4)
    root.locator(".kt-stage").press("ArrowDown")
    root.locator(".kt-working .kt-winner").first.evaluate("line => line.scrollIntoView()")
    expect(root.get_by_role("button", name="Next", exact=True)).to_be_in_viewport()


@pytest.mark.thorough
@pytest.mark.parametrize("name", MESSY_FILES)
def test_a_messy_file_goes_to_its_report(lab, name, tmp_path):
    file, notebook = messy(name), lab(CELL)
    notebook.run(0)
    downloads = to_report(shown(notebook), file)
    labels = notebook.python("explorer.run.labels.tolist()")
    assert labels == saved_labels(downloads["table"])
    assert labels == scripts_labels(downloads["script"], file, tmp_path)
    assert b"data:image/png" in downloads["report"]
