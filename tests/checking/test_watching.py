"""``watch``: a student's steps are played as they are, and every sentence is true of them."""

import json
import pickle
import re
import subprocess
import sys

import numpy as np
import pytest
from students import SOLUTIONS, written
from test_checker import MUTANTS, RIGHT

import kmeans_teach as kt
from kmeans_teach.checking import student_functions

ASSIGN, UPDATE = (written(name, next(iter(SOLUTIONS[name]))) for name in ("assign", "update"))


def comparison(*functions, **named):
    """The player in the widget that ``watch`` gives, or else its message."""
    shown = kt.watch(*functions, **named)
    return getattr(shown, "activity", shown)


@pytest.mark.parametrize(("name", "source"), RIGHT, ids=range(len(RIGHT)))
def test_right_solutions_end_as_the_right_run_does(name, source):
    player = comparison(**{name: written(name, source)})
    yours, right = player.runs
    assert "Right: " in repr(player) and "disagreeing" not in repr(player)
    assert (yours.labels == right.labels).all() and np.allclose(yours.centroids, right.centroids)
    assert not re.search("not the nearest|away from|rose|still", " ".join(kt.narrate(yours)))


@pytest.mark.parametrize(
    "said",
    ["[labels, new]", "[new, labels]", "[old, labels]", "[labels, old]", "labels", "new", "old"],
)
def test_a_loop_may_yield_its_steps_in_any_form(said):
    def loop(points, new):
        for _ in range(100):
            old, labels = new, np.array(ASSIGN(points, new))
            new = np.array(UPDATE(points, labels, old))
            yield eval(said)

    for function in loop, kt.steps:
        yours, right = comparison(loop=function).runs
        assert np.allclose([s.wss for s in yours.steps[1:]], [s.wss for s in right.steps[1:-1]])


def test_the_end_of_a_loop_is_not_headed_as_its_first_iteration():
    shown = comparison(loop=lambda points, start: list(kt.steps(points, start))[-1].labels)
    yours, right = ([frame.heading for frame in picture.frames] for picture in shown.scene.pictures)
    assert yours == ["Your loop's final centroids", "Your loop's final clusters"]
    assert right[:2] == ["Start", "Iteration 1: assign"]
    assert repr(kt.explain(shown.runs[0])).startswith("Your loop's final clusters. ")


@pytest.mark.parametrize(("name", "source", "old", "new", "slip"), MUTANTS, ids=range(len(MUTANTS)))
def test_every_sentence_is_true_of_faulty_steps(name, source, old, new, slip, monkeypatch):
    monkeypatch.setattr(student_functions, "SECONDS", 0.1 if slip == "endless" else 2)
    function = {name: written(name, source.replace(old, new))}
    shown, checked = comparison(**function), kt.check(**function)
    if not hasattr(shown, "runs"):
        assert not shown and repr(shown) == f"There is nothing to play yet. {checked}"
        return
    assert shown.runs[1] is checked.run and shown.step == checked.step
    assert " ".join(checked.message.splitlines()[:2]) in shown.scene.preface
    if not shown.runs[0].method.assigner:  # the end of a loop, which blames no step
        assert "Your loop ends here" in kt.narrate(shown.runs[0])[1]
        return
    run, wss = shown.runs[0], np.inf
    near = 1e-7 * np.ptp(run.points, axis=0).max()
    for index, (step, sentence) in list(enumerate(zip(run.steps, kt.narrate(run), strict=True)))[
        1:
    ]:
        squares = ((run.points[:, None] - step.centroids) ** 2).sum(axis=2)
        own = squares[np.arange(len(squares)), step.labels]
        wrong = own > squares.min(axis=1) * (1 + 1e-10)
        working = kt.explain(run, int(wrong.argmax()), index).working()
        if step.kind == "assign":
            assert (f"gave {wrong.sum()} point" if wrong.any() else "every point") in sentence
            assert (" but " in working["verdict"]) == wrong.any()
            ticked = next(line["cluster"] for line in working["lines"] if line["winner"])
            assert np.isclose(squares[wrong.argmax(), ticked], squares[wrong.argmax()].min())
        else:
            means = {c: run.points[step.labels == c].mean(axis=0) for c in set(step.labels)}
            off = {c for c in means if not np.allclose(step.centroids[c], means[c], 1e-6, near)}
            assert ("away from" in sentence) == bool(off)
            assert ("is not at" in working["verdict"]) == (step.labels[wrong.argmax()] in off)
        assert ("rose" in sentence) == (own.sum() > wss * (1 + 1e-9))
        wss = own.sum()


def test_the_steps_shown_are_the_students_own():
    run = kt.kmeans([0, 1, 8, 9], 2, init=[0, 5], standardize=False)
    player = kt.watch(update=lambda points, labels, centroids: centroids + 1, run=run)
    assert player.runs[0].steps[2].centroids.tolist() == [[1], [6]] and player.runs[1] is run
    assert "at step 2 of the run that you gave" in repr(player)
    assert json.loads(pickle.loads(pickle.dumps(player.activity)).view())["kind"] == "player"
    player.close()


def test_a_mistake_that_the_given_run_hides_is_played_on_a_case_that_shows_it():
    run = kt.kmeans([[0, 0], [1, 0], [8, 1], [9, 1]], 2, init=[[0, 0], [5, 0]], standardize=False)
    player = comparison(lambda p, c: ((p[:, None] - c)[..., :2] ** 2).sum(2).argmin(1), run=run)
    assert len(player.runs[1].columns) == 3 and "Only two features" in repr(player)


def test_an_update_that_takes_k_is_not_blamed_for_an_empty_cluster():
    run = kt.kmeans([0, 1, 10, 14], 3, init=[0, 11, 100], standardize=False)
    player = comparison(update=lambda p, g, k: [p[g == j].mean(0) for j in range(k)], run=run)
    assert "Right: " in repr(player) and player.runs[0].converged


def test_steps_are_judged_by_the_runs_own_metric():
    options = {"init": ["A1", "B1", "C1"], "standardize": False, "metric": "manhattan"}
    run = kt.kmeans(kt.load("eight_points"), 3, **options)
    yours, _ = comparison(lambda p, c: abs(p[:, None] - c).sum(2).argmin(1), run=run).runs
    assert yours.cost == pytest.approx(38 / 3) and "not the" not in "".join(kt.narrate(yours))
    with pytest.raises(ValueError, match="lloyd"):
        comparison(ASSIGN, run=kt.kmeans([0, 1, 8, 9], 2, method="hartigan"))


def test_watching_needs_numpy_alone():
    script = """
import sys
sys.modules.update(dict.fromkeys(["pandas", "scipy", "matplotlib", "IPython", "ipywidgets"]))
import kmeans_teach as kt
assert "not the nearest" in kt.watch(lambda points, centroids: [0] * len(points)).view()
"""
    subprocess.run([sys.executable, "-c", script], check=True)
