"""Restarts side by side, races and swaps: however the answer is found, its steps are a true run."""

from collections import deque
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist
from sklearn.datasets import make_blobs
from test_algorithm import assert_same_steps, problems

import kmeans_teach as kt
from kmeans_teach.algorithm.fast.picking import spin
from kmeans_teach.algorithm.fast.side_by_side import side_by_side
from kmeans_teach.algorithm.lloyd import assign, lloyd
from kmeans_teach.algorithm.methods import Method
from kmeans_teach.algorithm.restarts import Restarts


def raw(data, k, **options):
    return kt.kmeans(data, k, standardize=False, **options)


def in_order(run):
    centres = run.centroids.round(9).tolist()
    return centres == sorted(centres)


@given(problems(), st.sampled_from([1, 2, 300]))
def test_side_by_side_ends_where_the_textbook_does(problem, max_iter):
    points, start = problem
    starts = np.array([start, start[::-1], start / 2 + 1, points[: len(start)]])
    ends, wss = side_by_side(points, starts, max_iter)
    for run, centroids in enumerate(starts):
        last = deque(lloyd(points, centroids, max_iter), maxlen=1)[0]
        assert_allclose(ends[run], last.centroids, atol=1e-12)
        assert wss[run] == pytest.approx(last.wss, abs=1e-11)


@pytest.mark.parametrize("slots", [1, 63, 64, 65, 1000])
def test_the_roulette_wheel(slots):
    rng = np.random.default_rng(slots)
    weights, draws = rng.integers(0, 3, (4, slots)).astype(float), rng.random((4, 200))
    weights[:, 0] = 1
    for wheel, spins, drawn in zip(weights, draws, spin(weights, draws), strict=True):
        assert_array_equal(drawn, wheel.cumsum().searchsorted(spins * wheel.sum(), "right"))


LARGE = {
    "overlapping": lambda rng: make_blobs(2000, 2, centers=8, cluster_std=2, random_state=1)[0],
    "skewed, sampled": lambda rng: rng.lognormal(size=(6000, 3)),
    "wide": lambda rng: rng.normal(size=(1000, 20)),
    "ties": lambda rng: rng.integers(0, 12, (6000, 2)).astype(float),
    "far outliers": lambda rng: np.vstack([rng.normal(size=(6000, 2)), [[1e9, 0], [0, 1e8]]]),
}


@pytest.mark.parametrize("name", LARGE)
@pytest.mark.parametrize("unit", [1, 1e-30, 1e30])
def test_single_precision_does_not_change_where_starts_end(name, unit):
    rng = np.random.default_rng(0)
    points = unit * LARGE[name](rng)[-1000:]
    starts = points[rng.integers(len(points), size=(4, 5))]
    ends, wss = side_by_side(points, starts, 300)
    for run, centroids in enumerate(starts):
        last = deque(lloyd(points, centroids, 300), maxlen=1)[0]
        assert_allclose(ends[run], last.centroids, rtol=1e-12, atol=1e-11 * unit)
        assert wss[run] == pytest.approx(last.wss, rel=1e-11, abs=0)


@pytest.mark.parametrize("name", LARGE)
def test_the_winner_of_a_race_is_a_textbook_run_from_a_drawn_start(name):
    points = LARGE[name](np.random.default_rng(0))
    run = raw(points, 6)
    start = run.steps[0].centroids
    assert_same_steps(list(run.steps), list(lloyd(points, start, 300)))
    assert run.converged and in_order(run)
    assert len(run.restart_wss) == 10 and run.wss == pytest.approx(min(run.restart_wss))

    finished = list(Restarts(points, 6, run.init, Method(), run.seed).attempts(10))
    assert start[run.pick_order].tolist() in [attempt.start.tolist() for attempt in finished]
    assert run.wss <= 1.005 * min(attempt.wss for attempt in finished)


@pytest.mark.parametrize("seed", range(4))
def test_a_race_between_very_tight_groups(seed):
    rng = np.random.default_rng(seed)
    points = 1e3 * rng.integers(0, 3, (1000, 1)) + rng.normal(0, 1e-6, (1000, 3))
    run = raw(points, 3, init="partition", seed=seed)
    assert run.wss == pytest.approx(min(run.restart_wss), rel=1e-9, abs=0)


@pytest.mark.parametrize("copies", [3, 7, 400])
@pytest.mark.parametrize("seed", range(4))
def test_a_centroid_on_every_spot_leaves_exactly_nothing(copies, seed):
    spots = np.random.default_rng(seed).random((4, 2)).round(1) + np.arange(4)[:, np.newaxis]
    assert not kt.kmeans(spots.repeat(copies, axis=0), 4).restart_wss.any()


def test_a_swap_repairs_a_stuck_run():
    points = [0, 1, 10, 11, 20, 21]
    assert raw(points, 3, init=[0, 1, 15]).wss == 101
    run = raw(points, 3, init=[0, 1, 15], swaps=True)
    kinds = ["start", "assign", "update", "assign", "swap", "assign", "update", "assign"]
    assert [step.kind for step in run.steps] == kinds
    assert run.steps[3].wss == 101 < run.steps[4].wss and run.wss == 1.5
    swap = run.steps[4].swap
    assert (swap.loss, swap.rank, swap.long_shot) == (1, 1, False) and swap.point >= 2


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "options",
    [{}, {"method": "macqueen"}, {"metric": "manhattan", "center": "median"}, {"center": "medoid"}],
)
def test_every_step_around_a_swap_is_true(options, seed):
    points = make_blobs(120, 2, centers=9, cluster_std=0.6, random_state=seed)[0].round()
    run = raw(points, 9, init="partition", restarts=1, swaps=True, seed=seed, **options)
    measure = {"manhattan": "cityblock"}.get(options.get("metric"), "euclidean")
    power, rows = (2 if run.method.lowers_wss else 1), np.arange(len(points))
    endings = [step.cost for step in run.steps if step.converged]
    assert run.converged and len(endings) > 1 and all(a > b for a, b in pairwise(endings))

    for before, step in pairwise(run.steps[1:]):
        costs = cdist(points, step.centroids, measure) ** power
        assert step.cost == pytest.approx(costs[rows, step.labels].sum())
        assert_array_equal(step.moved, np.flatnonzero(step.labels != before.labels))
        assert (step.kind == "swap") == before.converged
        assert step.iteration >= before.iteration
        if before.kind == "swap":  # a point in a tie stays where it is
            best = np.isclose(costs, costs.min(axis=1, keepdims=True), rtol=1e-11, atol=0)
            wanted = np.where(best[rows, before.labels], before.labels, best.argmax(axis=1))
            assert_array_equal(step.labels, wanted)
        if swap := step.swap:
            wanted = before.centroids.copy()
            wanted[swap.cluster] = points[swap.point]
            assert_array_equal(step.centroids, wanted)
            old = cdist(points, before.centroids, measure) ** power
            losses = [np.delete(old, c, axis=1).min(axis=1).sum() - before.cost for c in range(9)]
            assert swap.loss == pytest.approx(losses[swap.cluster], abs=1e-9)
            assert swap.rank == 1 + sum(loss < swap.loss - 1e-7 for loss in losses)
            with_extra = np.minimum(old.min(axis=1), costs[:, swap.cluster]).sum()
            assert swap.gain == pytest.approx(before.cost - with_extra, abs=1e-9)
            apart = cdist(before.centroids[[swap.cluster]], before.centroids, measure)[0]
            assert swap.nearby == (before.labels[swap.point] in apart.argsort(kind="stable")[:2])


@given(problems(), st.sampled_from(["lloyd", "hartigan"]), st.sampled_from([0, 1.7e9]))
def test_swaps_only_add_to_a_run(problem, method, offset):
    points, start = (array + offset for array in problem)
    plain, more = (
        raw(points, len(start), init=start, method=method, swaps=s) for s in (False, True)
    )
    assert_same_steps(list(plain.steps), more.steps[: len(plain.steps)])
    assert more.converged and more.wss <= plain.wss


@pytest.mark.parametrize("seed", range(3))
def test_swaps_find_the_best_known_answers(seed):
    iris = raw(kt.load("iris"), 6, swaps=True, seed=seed)
    assert iris.wss == pytest.approx(39.0400, abs=5e-5) and in_order(iris)

    grid = 6.0 * np.array(list(np.ndindex(6, 6)))
    points = make_blobs(3600, centers=grid, random_state=seed)[0]
    found = raw(points, 36, init="rows", restarts=1, swaps=True, seed=seed)
    assert found.wss <= 1.001 * raw(points, 36, init=grid).wss and in_order(found)
    assert raw(points, 36, init="rows", restarts=1, seed=seed).wss > 1.1 * found.wss


@pytest.mark.parametrize("seed", range(3))
def test_swaps_turn_a_group_that_is_cut_the_wrong_way(seed):
    """Neither of the two centroids that share the oblong is wanted anywhere else."""
    oblong = np.array(list(np.ndindex(44, 40))) - [21.5, 19.5]
    others = np.random.default_rng(seed).normal(size=(600, 2)) + [[200, 0], [0, 200]] * 300
    points, rest = np.vstack([oblong, others]), [[200, 0], [0, 200]]
    stuck = raw(points, 4, init=[[0, -10], [0, 10], *rest])
    best = raw(points, 4, init=[[-11, 0], [11, 0], *rest])
    assert stuck.wss > 1.1 * best.wss
    repaired = raw(points, 4, init=stuck.centroids, swaps=True, seed=seed)
    assert repaired.wss <= 1.005 * best.wss
    index, step = next((i, step) for i, step in enumerate(repaired.steps) if step.swap)
    assert step.swap.nearby and step.swap.cluster < 2 and step.swap.point < len(oblong)
    reason = "is the least needed" if step.swap.rank == 1 else "and its neighbours may share out"
    assert kt.narrate(repaired)[index].startswith(f"Centroid {step.swap.cluster} {reason}")


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("swaps", [False, True])
def test_renumbering_a_large_run_keeps_the_rule_for_ties(seed, swaps):
    points = np.random.default_rng(seed).integers(0, 9, (3000, 2)).astype(float)
    run = raw(points, 7, restarts=1, swaps=swaps, seed=seed)
    for before, step in pairwise(run.steps):
        if step.kind == "assign":
            assert_array_equal(step.labels, assign(points, step.centroids, before.labels))


@pytest.mark.parametrize("rows", [1200, 5000])
@pytest.mark.parametrize(
    "options",
    [{"metric": "manhattan"}, {"metric": "manhattan", "center": "median"}, {"center": "medoid"}],
)
def test_other_distances_and_centres_race_too(options, rows):
    points = make_blobs(rows, 2, centers=7, random_state=2)[0]
    run = raw(points, 6, **options)
    assert_same_steps(list(run.steps), list(kt.steps(points, run.steps[0].centroids, **options)))
    finished = list(Restarts(points, 6, run.init, run.method, run.seed).attempts(10))
    assert run.cost <= 1.002 * min(attempt.cost for attempt in finished)
    assert_allclose(run.restart_wss, [attempt.wss for attempt in finished], rtol=0.25)


@pytest.mark.parametrize("method", ["macqueen", "hartigan"])
@pytest.mark.parametrize("seed", range(8))
def test_a_renumbered_run_is_the_run_from_its_own_start(method, seed):
    points = np.random.default_rng(seed).integers(0, 6, (60, 2)).astype(float)
    run = raw(points, 5, method=method, restarts=1, seed=seed)
    again = kt.steps(points, run.steps[0].centroids, method=method)
    assert_same_steps(list(run.steps), list(again))
