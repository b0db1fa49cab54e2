"""The stored notebooks, and the claims that they make. nbval checks the outputs themselves."""

import json
import re
import subprocess
import sys

import nbformat
import numpy as np
import pytest
from refresh_notebooks import NOTEBOOKS
from sklearn.metrics import adjusted_rand_score

import kmeans_teach as kt

every_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
NUMBER = r"(?<![\w.])(?:\d+\.\d+|\d{2,})(?![\w])"


def cells(path):
    return nbformat.read(path, as_version=4).cells


def printed(cell):
    outputs = cell.get("outputs", [])
    return "\n".join(out.get("text") or out["data"]["text/plain"] for out in outputs)


def variables(number, *names):
    """Run a lesson's own cells, as far as is needed to define these names."""
    space = {"display": id}
    for cell in cells(NOTEBOOKS[number - 1]):
        if cell.cell_type == "code" and not all(name in space for name in names):
            exec(cell.source, space)
    return [space[name] for name in names]


@every_notebook
def test_stored_executed_small_and_without_widget_state(path):
    code = [cell for cell in cells(path) if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    text = path.read_text(encoding="utf-8")
    assert len(text) < 1e6 and "image/png" in text
    assert not re.search(r"jupyter\.widget|(?i:nbval)|stderr|\"error\"|/(tmp|home|Users)/", text)


@pytest.mark.parametrize("number", range(10))
def test_lessons_have_their_parts(number):
    lesson = cells(NOTEBOOKS[number])
    prose = "\n".join(cell.source for cell in lesson if cell.cell_type == "markdown")
    assert all(part in prose for part in ("By the end", "**Predict.**", "## Recap"))
    assert f"({NOTEBOOKS[number + 1].name})" in prose
    exercises = [i for i, cell in enumerate(lesson) if "exercise" in cell.metadata.get("tags", [])]
    assert 2 <= len(exercises) <= 3
    for exercise, solution in (lesson[i : i + 2] for i in exercises):
        assert " yet." in printed(exercise) and "assert kt." in solution.source
        assert solution.metadata.jupyter.source_hidden and solution.metadata.collapsed


@every_notebook
def test_numbers_in_the_prose_are_in_a_cell_beside_it(path):
    lesson = cells(path)
    for index, cell in enumerate(lesson):
        if cell.cell_type == "markdown" and index:
            # An exercise sets its own numbers, and the rest of these are not results.
            prose = re.sub(
                r"### Exercise.*|\*Photo.*|```.*|\[.*?\)|`.*?`", "", cell.source, flags=re.S
            )
            beside = " ".join(c.source + printed(c) for c in lesson[index - 1 : index + 2 : 2])
            assert set(re.findall(NUMBER, prose)) <= set(re.findall(NUMBER, beside)), cell.source


def test_nbval_fails_on_a_changed_number(tmp_path):
    source = "import kmeans_teach as kt\nkt.kmeans([0, 4, 20, 26], 2, standardize=False)"
    truth = repr(kt.kmeans([0, 4, 20, 26], 2, standardize=False))
    for name, text in ("true", truth), ("changed", truth.replace("WSS 26", "WSS 27")):
        output = nbformat.v4.new_output("execute_result", {"text/plain": text}, execution_count=1)
        cell = nbformat.v4.new_code_cell(source, outputs=[output], execution_count=1)
        (tmp_path / f"{name}.ipynb").write_text(json.dumps(nbformat.v4.new_notebook(cells=[cell])))
    settings = NOTEBOOKS[0].parents[1] / "pyproject.toml"
    command = [sys.executable, "-m", "pytest", "-c", settings, "-p", "no:cacheprovider", tmp_path]
    report = subprocess.run(command, capture_output=True, text=True).stdout
    assert "1 failed, 1 passed" in report and "WSS 27" in report


def test_a_centroid_wins_points_back():
    (run,) = variables(1, "lopsided")
    assert set(run.steps[1].labels) == {0} and run.sizes.min() > 0


def test_the_bad_start_is_stuck():
    good, bad, carried_on, stays, jumps = variables(
        3, "good", "bad", "carried_on", "stays", "jumps"
    )
    assert bad.converged and bad.wss > 3 * good.wss and carried_on.wss == pytest.approx(bad.wss)
    assert stays.sizes.min() == 0 and jumps.wss == pytest.approx(good.wss)


def test_units_change_the_clusters():
    birds, grams, kilos, scaled, houses = variables(
        4, "penguins", "grams", "kilos", "scaled", "houses"
    )
    assert adjusted_rand_score(grams.labels, kilos.labels) < 0.4
    assert adjusted_rand_score(birds["species"], grams.labels) < 0.4
    assert adjusted_rand_score(birds["species"], scaled.labels) > 0.7
    villages = [0, 1, 2] * 100
    assert adjusted_rand_score(villages, kt.kmeans(houses, 3, standardize=False).labels) == 1
    assert adjusted_rand_score(villages, kt.kmeans(houses, 3).labels) < 0.6


def test_the_projection_does_mislead():
    (run,) = variables(6, "flock")
    why = kt.explain(run, 91)
    assert why.squares[:, :2].sum(axis=1).argmin() != why.nearest


def test_the_shapes_and_the_coin_do_defeat_it():
    shapes, shop, tossed = variables(7, "shapes", "shop", "tossed")
    for data in map(kt.load, [*shapes, "rings", "outliers"]):
        k = len(np.setdiff1d(data["group"], ["outlier"]))
        assert adjusted_rand_score(data["group"], kt.kmeans(data, k, restarts=50).labels) < 0.6
    assert adjusted_rand_score(kt.kmeans(shop, 4).labels, kt.kmeans(tossed, 4).labels) < 0.6
