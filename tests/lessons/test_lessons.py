"""The stored notebooks, and the claims that they make. nbval checks the outputs themselves."""

import ast
import json
import re
import subprocess
import sys
from functools import cache
from itertools import pairwise
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from glossary_links import link_terms
from refresh_notebooks import NOTEBOOKS
from sklearn.metrics import adjusted_rand_score
from studying import cells, code, solved, study, tagged

import kmeans_teach as kt
from kmeans_teach.exercises import EXERCISES
from kmeans_teach.site import glossary
from kmeans_teach.site.visibility import for_page

NAMES = [path.stem for path in NOTEBOOKS]
LESSONS = NAMES[:-1]
NUMBER = r"(?<![\w.])(?:\d+\.\d+|\d{2,})(?![\w])"
RELEASED = {
    f"{lesson}, {path.stem.removeprefix('released_')}": source
    for path in sorted(Path(__file__).parent.glob("released_*.txt"))
    for lesson, source in re.findall(
        r"^## (\w+)\n(.*?)(?=^## |\Z)", path.read_text("utf-8"), flags=re.M | re.S
    )
}


def printed(cell):
    outputs = cell.get("outputs", [])
    return "\n".join(out.get("text") or out["data"]["text/plain"] for out in outputs)


def numbers(text):
    return set(map(float, re.findall(NUMBER, text)))


@cache
def worked(number):
    """What a lesson has defined, once a student has answered every exercise."""
    return study(f"{number:02}", solved(f"{number:02}"))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=NAMES)
def test_stored_executed_small_and_without_widget_state(path):
    counts = [cell.execution_count for cell in cells(path.stem) if cell.cell_type == "code"]
    assert counts == list(range(1, len(counts) + 1))
    text = path.read_text(encoding="utf-8")
    assert len(text) < 1e6 and "image/png" in text
    assert not re.search(r"jupyter\.widget|(?i:nbval)|stderr|\"error\"|/(tmp|home|Users)/", text)


@pytest.mark.parametrize("lesson", LESSONS)
def test_lessons_have_their_parts(lesson):
    prose = "\n".join(cell.source for cell in cells(lesson) if cell.cell_type == "markdown")
    parts = ("By the end", "**Predict.**", "ten minutes", "## Recap", "## Further reading")
    assert [part for part in parts if part not in prose] == []
    assert f"({NAMES[NAMES.index(lesson) + 1]}.ipynb)" in prose and "Clear Outputs" not in prose
    exercises = re.findall(r"### Exercise ([\d.]+\d)", prose)
    assert exercises == [f"{int(lesson[:2])}.{n + 1}" for n in range(len(exercises))]
    assert len(exercises) == sum(tagged(cell, "solution") for cell in cells(lesson))
    source = "\n".join(code(lesson))
    assert {n for n in EXERCISES if n in exercises} == set(re.findall(r'mark\("(.*?)"', source))
    assert lesson == LESSONS[0] or ("KMeans(" in source and "kt.from_sklearn(" in source)


@pytest.mark.parametrize("lesson", LESSONS)
def test_solutions_are_folded_and_can_neither_fail_nor_show_anything(lesson):
    """They only define functions, or name a value that depends on nothing."""
    for cell in cells(lesson):
        if tagged(cell, "solution"):
            assert cell.metadata.jupyter.source_hidden and not cell.outputs
            for statement in ast.parse(cell.source).body:
                if isinstance(statement, ast.FunctionDef):
                    assert "solution" in statement.name
                else:
                    names = [node.id for node in ast.walk(statement) if isinstance(node, ast.Name)]
                    assert (
                        isinstance(statement, ast.Assign)
                        and len(names) == 1
                        and "solution" in names[0]
                    )
        elif tagged(cell, "exercise"):
            assert " yet." in printed(cell)


@pytest.mark.parametrize("number", range(1, len(LESSONS) + 1))
def test_every_solution_is_marked_right(number):
    assert sum("assert kt." in source for source in solved(f"{number:02}")) >= 3
    worked(number)


@pytest.mark.parametrize("lesson", NAMES)
def test_numbers_in_the_prose_are_in_a_cell_near_it(lesson):
    book = cells(lesson)
    for index, cell in enumerate(book):
        if cell.cell_type == "markdown":
            # An exercise sets its own numbers, and the rest of these are not results.
            own = r"### Exercise.*|\*Photo.*|```.*|\[[^]]*\]\(.*?\)|`.*?`|\A# \d+"
            prose = re.sub(own, "", cell.source, flags=re.S)
            near = [c for c in book[max(index - 5, 0) : index + 2] if c.cell_type == "code"]
            shown = " ".join(c.source + printed(c) for c in near)
            assert numbers(prose) <= numbers(shown), cell.source


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_first_use_of_each_term_is_linked_to_the_glossary(lesson):
    stored, linked = cells(lesson), cells(lesson)
    link_terms(linked)
    assert stored == linked, f"Run python tests/support/glossary_links.py notebooks/{lesson}.ipynb"
    anchors = [link["anchor"] for cell in stored for link in glossary.LINK.finditer(cell.source)]
    assert "cluster" in anchors and len(anchors) == len(set(anchors))


def test_only_a_terms_first_use_in_prose_is_linked():
    before = "# WSS\n`WSS` and $WSS$. Run k-means++, a run of k-means. Core points, points, points."
    cell = nbformat.v4.new_markdown_cell(before)
    link_terms([cell])
    assert cell.source == (
        "# WSS\n`WSS` and $WSS$. Run [k-means++](glossary.md#k-means++), a [run](glossary.md#run) "
        "of [k-means](glossary.md#k-means). [Core points](glossary.md#core-point), "
        "[points](glossary.md#point), points."
    )


def test_the_glossary_is_in_order_and_has_one_paragraph_for_each_term():
    terms = list(glossary.meanings())
    assert terms == sorted(terms, key=str.lower)
    assert len(glossary.source().strip().split("\n\n")) == 2 + 2 * len(terms)


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_page_asks_for_nothing_that_needs_a_notebook(lesson):
    needs = (
        r"Shift \+ Enter|new cell|cell (above|below)|file browser|\.py\b|kt\.(worksheet|my_work)"
    )
    prose = [cell.source for cell in for_page(cells(lesson)) if cell.cell_type == "markdown"]
    assert [text for text in prose if re.search(needs, text)] == []


def test_each_question_of_the_lecture_is_on_the_slide_of_its_player():
    book = cells("lecture")
    for before, cell in pairwise(book):
        if re.search(r"kt\.(play|compare|quiz|playground)\(", cell.source):
            assert cell.metadata.slideshow.slide_type == "-" and "**Predict.**" in before.source
        for length in re.findall(r", in (\d+) steps", printed(cell)):
            assert int(length) <= 10


@pytest.mark.parametrize("lesson", RELEASED)
def test_copies_of_the_released_lessons_still_run(lesson):
    study(lesson, [RELEASED[lesson]])


def test_nbval_fails_on_a_changed_number(tmp_path):
    source = "import kmeans_teach as kt\nkt.kmeans([0, 4, 20, 26], 2, standardize=False)"
    truth = repr(kt.kmeans([0, 4, 20, 26], 2, standardize=False))
    for name, text in ("true", truth), ("changed", truth.replace("WSS 26", "WSS 27")):
        output = nbformat.v4.new_output("execute_result", {"text/plain": text}, execution_count=1)
        cell = nbformat.v4.new_code_cell(source, outputs=[output], execution_count=1)
        (tmp_path / f"{name}.ipynb").write_text(json.dumps(nbformat.v4.new_notebook(cells=[cell])))
    settings = NOTEBOOKS[0].parents[1] / "pyproject.toml"
    command = [sys.executable, "-m", "pytest", "-c", settings, "-p", "no:cacheprovider"]
    command += ["-n0", tmp_path]
    report = subprocess.run(command, capture_output=True, text=True).stdout
    assert "1 failed, 1 passed" in report and "WSS 27" in report


def test_b_and_then_c_switch_and_a_centroid_wins_points_back():
    lesson = worked(1)
    switches = [list(lesson.cafe.index[step.moved]) for step in lesson.small.steps[3::2]]
    assert switches == [["B"], ["C"], []]
    assert lesson.small.steps[2].centroids[1].tolist() == [7, 7]
    assert set(lesson.lopsided.steps[1].labels) == {0} and lesson.lopsided.sizes.min() > 0


def test_centroids_that_move_halfway_leave_b1_behind():
    lesson = worked(2)
    halfway, right = kt.watch(update=lesson.halfway, run=lesson.run).activity.scene.runs
    assert list(lesson.eight.index[halfway.labels != right.labels]) == ["B1"]


def test_the_bad_start_is_stuck_and_relocating_helps():
    lesson = worked(3)
    assert lesson.bad.converged and 3 < lesson.bad.wss / lesson.good.wss < 4
    assert lesson.stays.sizes.min() == 0 and lesson.jumps.wss == pytest.approx(lesson.good.wss)


def test_units_change_the_clusters():
    lesson = worked(4)
    species, villages = lesson.penguins["species"], [0, 1, 2] * 100
    assert adjusted_rand_score(species, lesson.grams.labels) < 0.4
    assert adjusted_rand_score(species, lesson.scaled.labels) > 0.7
    assert adjusted_rand_score(villages, lesson.as_they_are.labels) == 1
    assert adjusted_rand_score(villages, kt.kmeans(lesson.houses, 3).labels) < 0.6


def test_the_projection_does_mislead():
    why = kt.explain(worked(6).flock, 91)
    assert why.squares[:, :2].sum(axis=1).argmin() != why.nearest


def test_the_shapes_and_the_coin_do_defeat_it():
    lesson = worked(7)
    for data in map(kt.load, [*lesson.shapes, "rings", "outliers"]):
        k = len(np.setdiff1d(data["group"], ["outlier"]))
        assert adjusted_rand_score(data["group"], kt.kmeans(data, k, restarts=50).labels) < 0.6
    assert adjusted_rand_score(*(run.labels for run in lesson.runs.values())) < 0.6


def test_only_the_mixture_gets_the_unequal_spreads():
    results, groups = worked(7).results, kt.load("unequal_spreads")["group"]
    found = [name for name in results if adjusted_rand_score(groups, results[name]) > 0.9]
    assert found == ["Gaussian mixture"]


def test_ones_have_a_centroid_and_share_another_with_eights():
    counts = pd.crosstab(worked(9).run.labels, kt.load("digits")["digit"])
    shares = counts.div(counts.sum(axis=1), axis=0)
    assert shares["1"].max() > 0.55 and shares[["1", "8"]].min(axis=1).max() > 0.35


def test_the_model_names_fit_the_stations():
    means = kt.profile(worked(10).run, worked(10).solution_10_2).set_index("name")
    busiest = means[["Morning hires", "Evening hires", "Weekend share"]].idxmax().tolist()
    assert busiest == ["morning rush", "evening rush", "weekend outings"]
    assert means["size"][busiest].tolist() == [32, 23, 15]


def test_the_patients_are_one_cloud_whose_slices_overlap():
    lesson = worked(10)
    assert lesson.weak.structure.one_cloud and lesson.weak.elbow == lesson.weak.best_silhouette == 2
    differences = lesson.by_cluster[lesson.features].mean().diff().iloc[1]
    assert (differences > 0).tolist() == [True, True, True, False, True]
    progression = lesson.by_cluster["progression"]
    assert progression.min().max() < progression.median().min()


def test_medians_and_medoids_keep_the_three_blobs():
    blobs = kt.load("outliers")["group"][:300]
    runs = worked(12).runs.values()
    assert [adjusted_rand_score(blobs, run.labels[:300]) == 1 for run in runs] == [
        False,
        True,
        True,
    ]
