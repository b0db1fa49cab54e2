"""Restarts and swaps: however the answer is found, its steps are a true run."""

from collections import Counter, deque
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
from kmeans_teach.algorithm.fast import lloyd_side_by_side
from kmeans_teach.algorithm.lloyd import assign, lloyd
from kmeans_teach.algorithm.restarts import Restarts
from kmeans_teach.algorithm.sampling import sample
from kmeans_teach.algorithm.starts import Pool, lottery, plus_plus


def raw(data, k, **options):
    return kt.kmeans(data, k, standardize=False, **options)


def in_order(run):
    centres = run.centroids.round(9).tolist()
    return centres == sorted(centres)


@given(problems(), st.sampled_from([1, 2, 300]))
def test_side_by_side_ends_where_the_textbook_does(problem, max_iter):
    points, start = problem
    starts = np.array([start, start[::-1], start / 2 + 1, points[: len(start)]])
    ends, wss = lloyd_side_by_side(points, starts, np.ones(len(points)), max_iter)
    for run, centroids in enumerate(starts):
        last = deque(lloyd(points, centroids, max_iter), maxlen=1)[0]
        assert_allclose(ends[run], last.centroids, atol=1e-12)
        assert wss[run] == pytest.approx(last.wss, abs=1e-11)


@given(problems(), st.integers(0, 9))
def test_a_weight_counts_as_that_many_copies(problem, seed):
    points, start = problem
    copies = np.random.default_rng(seed).integers(1, 4, len(points))
    ends, wss = lloyd_side_by_side(points, start[np.newaxis], copies / 4, 300)
    last = deque(lloyd(points.repeat(copies, axis=0), start, 300), maxlen=1)[0]
    assert_allclose(ends[0], last.centroids, atol=1e-12)
    assert 4 * wss[0] == pytest.approx(last.wss, abs=1e-11)


def test_the_lottery_of_lesson_3():
    luck = np.arange(30) / 30 + 1e-9
    assert np.bincount(lottery(np.array([0.0, 1, 4, 25, 0]), luck)).tolist() == [0, 1, 4, 25]
    assert lottery(np.array([0.0, 1, 0]), np.array([0, 1 - 2**-53])).tolist() == [1, 1]


def test_plus_plus_draws_by_squared_distance():
    line, rng = [0, 1, 3], np.random.default_rng(0)
    pool = Pool(np.array(line, float)[:, np.newaxis])
    seen = Counter(tuple(plus_plus(pool, 2, rng)[:, 0]) for _ in range(6000))
    for first, second in np.array(line)[list(np.ndindex(3, 3))]:
        chance = (first - second) ** 2 / sum((first - other) ** 2 for other in line) / 3
        assert seen[first, second] / 6000 == pytest.approx(chance, abs=0.02 if chance else 0)


LARGE = {
    "overlapping": lambda rng: make_blobs(2000, 2, centers=8, cluster_std=2, random_state=1)[0],
    "skewed": lambda rng: rng.lognormal(size=(6000, 3)),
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
    ends, wss = lloyd_side_by_side(points, starts, np.ones(len(points)), 300)
    for run, centroids in enumerate(starts):
        last = deque(lloyd(points, centroids, 300), maxlen=1)[0]
        assert_allclose(ends[run], last.centroids, rtol=1e-12, atol=1e-11 * unit)
        assert wss[run] == pytest.approx(last.wss, rel=1e-11, abs=0)


OTHER_METHODS = [
    {"metric": "manhattan"},
    {"metric": "manhattan", "center": "median"},
    {"center": "medoid"},
    {"empty": "relocate"},
]


def assert_the_best_of_its_starts(points, k, **options):
    """Draw the run's ten starts again, and take each one to its end, step by step."""
    run = raw(points, k, **options)
    starts = [a.start for a in Restarts(points, k, run.init, run.method, run.seed).attempts(10)]
    ends = [deque(kt.steps(points, start, **options), maxlen=1)[0] for start in starts]
    assert_allclose(run.restart_wss, [end.wss for end in ends], rtol=1e-9)
    assert run.cost == pytest.approx(min(end.cost for end in ends), rel=1e-9)
    assert run.steps[0].centroids[run.pick_order].tolist() in [start.tolist() for start in starts]
    assert "the best of 10 starts" in repr(run) and "sample" not in repr(run)
    return run


@pytest.mark.parametrize("name", sorted(set(LARGE) - {"ties"}))  # numbering can settle a tie anew
def test_every_start_runs_to_its_end_and_the_lowest_is_kept(name):
    assert_the_best_of_its_starts(LARGE[name](np.random.default_rng(0)), 6)


@pytest.mark.parametrize("options", OTHER_METHODS)
def test_every_start_runs_to_its_end_in_other_methods(options):
    assert_the_best_of_its_starts(make_blobs(1200, 2, centers=7, random_state=2)[0], 6, **options)


def test_starts_are_compared_on_every_row_up_to_ten_thousand():
    assert_the_best_of_its_starts(np.random.default_rng(0).random((10_000, 2)), 3)


@pytest.mark.parametrize("name", LARGE)
@pytest.mark.parametrize("copies", [1, 11])
def test_the_winner_is_a_textbook_run_on_every_row(name, copies):
    points = np.tile(LARGE[name](np.random.default_rng(0))[-1000:], (copies, 1))
    run = raw(points, 6)
    assert_same_steps(list(run.steps), list(lloyd(points, run.steps[0].centroids, 300)))
    assert run.converged and in_order(run) and len(run.restart_wss) == 10


@pytest.mark.parametrize("options", [{}, *OTHER_METHODS])
def test_a_large_table_says_that_its_starts_were_compared_on_a_sample(options):
    points = make_blobs(12_000, 2, centers=4, random_state=2)[0]
    run = raw(points, 4, restarts=3, **options)
    words = f"the best of 3 starts on a sample of {run.tried.sample:,} points"
    assert words in repr(run) and words in kt.narrate(run)[0] and run.tried.sample < 2300
    assert min(run.restart_wss) == pytest.approx(run.wss, rel=0.05)  # an estimate
    assert "sample" not in repr(raw(points, 4, restarts=1, **options))


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("rare", [[300, 300], [0, 0]], ids=["outside", "at the overall mean"])
@pytest.mark.parametrize("outlier", [[], [[1e9, 0]]], ids=["alone", "with a wild outlier"])
def test_a_rare_far_group_is_found_in_a_large_table(seed, rare, outlier):
    centres = [[-200, 0]] * 25_000 + [[200, 0]] * 25_000 + [rare] * 3 + outlier
    points = np.random.default_rng(seed).normal(centres)
    run = raw(points, 3 + len(outlier), seed=seed)
    assert sorted(run.sizes) == [1] * len(outlier) + [3, 25_000, 25_000]


@pytest.mark.parametrize("seed", range(6))
def test_numbering_does_not_spoil_the_winner_of_a_large_table_with_ties(seed):
    run = raw(np.random.default_rng(seed).integers(0, 3, (12_000, 2)), 5, seed=seed)
    assert run.wss < 1.1 * min(run.restart_wss)


@pytest.mark.parametrize("seed", range(6))
def test_a_sample_gives_a_small_far_group_its_true_weight(seed):
    rng = np.random.default_rng(seed)
    points = rng.normal([[0, 0]] * 30_000 + [[500, 0]] * 40)
    pool = sample(Pool(points), 2, rng)
    assert pool.weights[pool.points[:, 0] > 250].tolist() == [1] * 40
    assert pool.weights.sum() == pytest.approx(len(points), rel=0.1)


def test_a_large_table_with_only_k_different_points():
    points = np.r_[np.zeros(20_000), 1e-6, 1, 1, 1e6]
    assert raw(points, 4).sizes.tolist() == [20_000, 1, 2, 1]


@pytest.mark.parametrize("seed", range(4))
def test_starts_among_very_tight_groups(seed):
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


@pytest.mark.parametrize("method", ["macqueen", "hartigan"])
@pytest.mark.parametrize("seed", range(8))
def test_a_renumbered_run_is_the_run_from_its_own_start(method, seed):
    points = np.random.default_rng(seed).integers(0, 6, (60, 2)).astype(float)
    run = raw(points, 5, method=method, restarts=1, seed=seed)
    again = kt.steps(points, run.steps[0].centroids, method=method)
    assert_same_steps(list(run.steps), list(again))
