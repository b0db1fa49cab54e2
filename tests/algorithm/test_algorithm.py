"""The rules of the algorithm, on awkward data: small grids full of ties, and large offsets."""

import tracemalloc
from datetime import date
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse import csr_matrix
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.datasets import make_blobs

import kmeans_teach as kt
from kmeans_teach.algorithm import methods, metrics
from kmeans_teach.algorithm.lloyd import lloyd, update, wss
from kmeans_teach.algorithm.starts import STARTS

any_method = st.sampled_from(list(methods.METHODS))
any_empty = st.sampled_from(["stay", "relocate"])


@st.composite
def problems(draw):
    row = st.lists(st.integers(-4, 4), min_size=(d := draw(st.integers(1, 3))), max_size=d)
    points = np.array(draw(st.lists(row, min_size=1, max_size=30)), float)
    start = np.array(draw(st.lists(row, min_size=1, max_size=5)), float)
    assume(len(np.unique(points, axis=0)) >= len(start))
    return points, start


def by_margins(*arguments, **options):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(methods, "SMALL", 0)
        return list(kt.steps(*arguments, **options))


def by_the_book(*arguments, **options):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(methods, "SMALL", np.inf)
        patch.setattr(metrics, "PRODUCT_FROM", np.inf)
        return list(kt.steps(*arguments, **options))


def assert_same_steps(ours, theirs):
    assert [step.kind for step in ours] == [step.kind for step in theirs]
    for a, b in zip(ours[1:], theirs[1:], strict=True):
        assert_array_equal(a.labels, b.labels)
        assert_array_equal(a.moved, b.moved)
        assert_allclose(a.centroids, b.centroids, rtol=1e-11, atol=1e-11)
        assert a.wss == pytest.approx(b.wss, rel=1e-9, abs=1e-20)


@given(problems(), any_method, any_empty)
def test_the_rules(problem, method, empty):
    points, _ = problem
    steps = list(kt.steps(*problem, method=method, empty=empty))
    kinds = [step.kind for step in steps]
    assert kinds == ["start", *["assign", "update"] * (len(steps) // 2 - 1), "assign"]
    assert [step.converged for step in steps] == [False] * (len(steps) - 1) + [True]
    for before, step in pairwise(steps[1:]):
        assert step.wss <= before.wss
        assert_array_equal(step.moved, np.flatnonzero(step.labels != before.labels))
        means = update(points, step.labels, step.centroids)
        if step.kind == "update":
            assert_allclose(step.centroids, means, atol=1e-12)
        else:
            assert_array_equal(step.centroids, before.centroids)
        about = means if method == "hartigan" else step.centroids
        assert step.wss == pytest.approx(wss(points, step.labels, about), abs=1e-11)
    if empty == "relocate":
        assert len(set(steps[-1].labels)) == len(problem[1])


@given(problems())
def test_steps_are_those_of_the_loop_that_lesson_2_prints(problem):
    assert_same_steps(list(kt.steps(*problem)), list(lloyd(*problem, max_iter=300)))


def test_only_rounding_is_forgiven():
    costs = [5, 5 + 1e-13, 5.000001, 4]
    steps = (kt.Step("update", 1, np.zeros((1, 1)), wss=cost) for cost in costs)
    assert [step.wss for step in methods.forgive_rounding(steps)] == [5, 5, 5.000001, 4]


@given(problems())
def test_ties_fall_as_in_exact_arithmetic(problem):
    points, centroids = (np.vectorize(lambda x: Fraction(int(x), 10))(a) for a in problem)
    labels = [-1] * len(points)
    for step in list(kt.steps(problem[0] / 10, problem[1] / 10))[1::2]:
        for row, point in enumerate(points):
            distances = list(((centroids - point) ** 2).sum(axis=1))
            if labels[row] < 0 or distances[labels[row]] > min(distances):
                labels[row] = distances.index(min(distances))
        assert step.labels.tolist() == labels
        centroids = update(points, np.array(labels), centroids)


@given(problems(), any_method, st.sampled_from([17, -4096, 1.7e9, 1e15]))
def test_shifting_the_data_changes_nothing(problem, method, offset):
    here = list(kt.steps(*problem, method=method))
    there = list(kt.steps(problem[0] + offset, problem[1] + offset, method=method))
    assert [s.labels.tolist() for s in here[1:]] == [s.labels.tolist() for s in there[1:]]
    assert here[-1].wss == pytest.approx(there[-1].wss, abs=1e-9)


@given(problems(), any_empty, st.sampled_from([0, 1.7e9]), st.sampled_from([1, 0.1, 1e30, 1e-30]))
def test_the_quick_path_takes_the_textbook_steps(problem, empty, offset, unit):
    points, start = ((array + offset) * unit for array in problem)
    quick, plain = by_margins(points, start, empty=empty), by_the_book(points, start, empty=empty)
    assert [s.labels.tolist() for s in quick[1:]] == [s.labels.tolist() for s in plain[1:]]
    for a, b in zip(quick[1:], plain[1:], strict=True):
        assert_allclose(a.centroids, b.centroids, rtol=1e-12, atol=1e-12 * unit)
        assert a.wss == pytest.approx(b.wss, rel=1e-9, abs=1e-20 * unit**2)


@pytest.mark.parametrize("seed", range(12))
def test_the_quick_path_on_long_runs_with_ties_and_outliers(seed):
    rng = np.random.default_rng(seed)
    points = rng.integers(0, 40, (3000, [1, 2, 3, 20][seed % 4])) + [0, 1.7e9, 0][seed % 3]
    points = points.astype(float)
    if seed % 3 == 2:
        points[-3:] *= 1e13
    start = points[:9] if seed % 2 else points[:9] + rng.normal(0, 30, points[:9].shape)
    assert_same_steps(by_margins(points, start), by_the_book(points, start))


@pytest.mark.parametrize("unit", [1e-23, 1e-19, 1e18, 3e18, 1e19, 1e20])
@pytest.mark.parametrize("k", [2, 5])
def test_the_quick_path_at_the_edges_of_single_precision(unit, k):
    points = np.random.default_rng(3).normal(size=(6000, 2)) * unit
    run = kt.kmeans(points, k, init=points[:k], standardize=False)
    assert run.converged
    assert_array_equal(run.labels, cdist(points, run.centroids).argmin(axis=1))


@pytest.mark.parametrize(("rows", "features", "k"), [(150, 2, 4), (4000, 5, 7), (900, 60, 300)])
def test_same_as_scikit_learn_from_the_same_start(rows, features, k):
    points, _ = make_blobs(rows, features, centers=5, cluster_std=3, random_state=rows)
    ours = kt.kmeans(points, k, init=points[:k], standardize=False)
    theirs = KMeans(k, init=points[:k], n_init=1, tol=0).fit(points)
    assert_array_equal(ours.labels, theirs.labels_)
    assert_allclose(ours.centroids, theirs.cluster_centers_, atol=1e-9)
    assert (ours.n_iter, ours.wss) == (theirs.n_iter_, pytest.approx(theirs.inertia_))


def test_where_scikit_learn_differs():
    points = np.array([[0.0], [2], [3], [10]])
    ours = kt.kmeans(points, 2, init=[0, 2], max_iter=1, standardize=False)
    theirs = KMeans(2, init=points[:2], n_init=1, tol=0, max_iter=1).fit(points)
    assert_allclose(ours.centroids, theirs.cluster_centers_, atol=1e-12)
    assert theirs.labels_.tolist() == ours.predict(points).tolist() != ours.labels.tolist()
    assert theirs.inertia_ < ours.wss

    means = np.array([[1.0], [6.5]])
    points[2:] = [[5], [8]]
    assert kt.kmeans(points, 2, init=means, standardize=False).n_iter == 2
    assert KMeans(2, init=means, n_init=1, tol=0).fit(points).n_iter_ == 1


@given(problems())
def test_after_hartigan_no_single_move_helps(problem):
    points, start = problem
    end = list(kt.steps(points, start, method="hartigan"))[-1]
    for row, cluster in np.ndindex(len(points), len(start)):
        labels = end.labels.copy()
        labels[row] = cluster
        assert wss(points, labels, update(points, labels, start)) >= end.wss - 1e-9


def test_macqueen_visits_the_rows_in_order():
    points = np.random.default_rng(0).normal(size=(400, 2))
    _, first, _, *steps = kt.steps(points, points[:5], method="macqueen")
    labels, expected = first.labels.copy(), []
    for _ in range(steps[-1].iteration):
        for row, point in enumerate(points):
            best = ((update(points, labels, points[:5]) - point) ** 2).sum(axis=1).argmin()
            if best != labels[row]:
                labels[row] = best
                expected.append([row])
    assert [step.moved.tolist() for step in steps[:-1:2]] == expected


@given(problems(), st.sampled_from(list(STARTS)), any_method, st.integers(1, 3))
def test_random_starts_are_numbered_by_centre_and_replay_exactly(problem, init, method, restarts):
    points, k = problem[0], len(problem[1])
    options = {"init": init, "method": method, "restarts": restarts, "standardize": False}
    run = kt.kmeans(points, k, **options)
    centres = run.centroids.round(9).tolist()
    assert centres == sorted(centres)
    assert len(run.restart_wss) == restarts and run.wss == pytest.approx(min(run.restart_wss))
    assert_same_steps(
        list(run.steps), list(kt.steps(points, run.steps[0].centroids, method=method))
    )


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (csr_matrix(np.eye(3)), "toarray"),
        (np.zeros((5, 4, 3)), r"reshape\(image, \(-1, 3\)\)"),
        (np.array(["2024-01-01", "2024-02-01"], "datetime64[ns]"), "days since"),
        (np.array([1, 2], "timedelta64[ns]"), "days since"),
        ([[1, date(2024, 1, 1)], [2, date(2024, 2, 1)]], "days since"),
    ],
)
def test_other_kinds_of_input_are_refused_with_the_advice(data, advice):
    with pytest.raises(ValueError, match=advice):
        kt.steps(data, [0])


def test_steps_are_lazy_and_immutable(monkeypatch):
    points = np.array([0.0, 2, 3, 10])
    steps = kt.steps(points, [0, 2])
    points[:] = 7  # the generator has its own copy
    monkeypatch.setattr(methods.Method, "centres", None)
    start, first = next(steps), next(steps)
    assert (start.labels, start.wss, first.labels.tolist()) == (None, None, [0, 1, 1, 1])
    for array in first.labels, first.centroids, first.moved:
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 1
    with pytest.raises(AttributeError):
        first.wss = 0


def test_point_by_point_memory_is_not_rows_times_moves():
    points = np.random.default_rng(0).random((20_000, 2))
    tracemalloc.start()
    run = kt.kmeans(points, 4, init=points[:4], method="macqueen", max_iter=2)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(run.steps) > 2000 and peak < len(points) * len(run.steps) / 8
