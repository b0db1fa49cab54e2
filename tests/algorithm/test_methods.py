"""Other distances, centres and scalings, against SciPy, scikit-learn and brute force."""

import pickle
import tracemalloc
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist
from scipy.stats import zscore
from sklearn.preprocessing import minmax_scale
from test_algorithm import any_empty, problems

import kmeans_teach as kt

SCIPY = {"euclidean": "euclidean", "manhattan": "cityblock"}
VARIANTS = [
    ("manhattan", "mean"),
    ("manhattan", "median"),
    ("manhattan", "medoid"),
    ("euclidean", "medoid"),
]


def centre(members, present, metric, center):
    if center != "medoid":
        return getattr(np, center)(members, axis=0)
    totals = cdist(members, members, SCIPY[metric]).sum(axis=1)
    best = members[np.isclose(totals, totals.min(), rtol=1e-11, atol=0)].tolist()
    return present if present.tolist() in best else best[0]


@given(problems(), st.sampled_from(VARIANTS), any_empty)
def test_each_step_follows_its_rule(problem, variant, empty):
    (points, start), (metric, center) = problem, variant
    steps = list(kt.steps(points, start, metric=metric, center=center, empty=empty))
    assert steps[-1].converged
    for before, step in pairwise(steps):
        distances = cdist(points, step.centroids, SCIPY[metric])
        own = distances[np.arange(len(points)), step.labels]
        assert step.cost == pytest.approx(own.sum())
        assert step.wss == pytest.approx(((points - step.centroids[step.labels]) ** 2).sum())
        if step.kind == "assign":
            assert_allclose(own, distances.min(axis=1))
            continue
        for cluster in set(step.labels):
            members = points[step.labels == cluster]
            wanted = centre(members, before.centroids[cluster], metric, center)
            assert_allclose(step.centroids[cluster], wanted, atol=1e-12)


@pytest.mark.parametrize("metric", SCIPY)
@pytest.mark.parametrize("features", [1, 2, 30, 500])
@pytest.mark.parametrize("rows", [100, 320])
def test_the_medoid_of_a_large_cluster(metric, features, rows):
    rng = np.random.default_rng(features)
    shape = (rows, features)
    grid, far = rng.integers(0, 4, shape), 1e6 + rng.standard_cauchy(shape)
    for points in grid, far, 1e100 * rng.lognormal(size=shape), np.full(shape, 0.1):
        update = list(kt.steps(points, points[:1], metric=metric, center="medoid"))[2]
        assert_array_equal(update.centroids[0], centre(points, points[0], metric, "medoid"))


@pytest.mark.parametrize("metric", SCIPY)
def test_medoids_need_no_table_of_all_pairs(metric):
    points = np.random.default_rng(0).normal(size=(20_000, 2))
    tracemalloc.start()
    run = kt.kmeans(points, 2, init=points[:2], metric=metric, center="medoid", max_iter=3)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20e6
    assert all(centroid in points.tolist() for centroid in run.centroids.tolist())


def test_a_cycle_stops_the_run():
    points = np.random.default_rng(163).lognormal(size=(300, 4))
    run = kt.kmeans(points, 2, init=points[:2], metric="manhattan", standardize=False)
    last = run.steps[-1]
    assert run.ending == "cycle" and not run.converged
    assert f"repeats iteration {last.repeats}" in repr(run)
    updates = [step.labels.tolist() for step in run.steps if step.kind == "update"]
    assert updates.index(updates[-1]) + 1 == last.repeats < last.iteration - 1
    assert len({tuple(labels) for labels in updates}) == len(updates) - 1


@pytest.mark.parametrize(
    ("options", "mend"),
    [
        ({"center": "median"}, 'metric="manhattan"'),
        ({"method": "hartigan", "metric": "manhattan", "center": "median"}, 'method="lloyd"'),
        ({"method": "macqueen", "center": "medoid"}, 'method="lloyd"'),
        ({"metric": "cosine"}, "'euclidean' or 'manhattan'"),
        ({"standardize": "robust"}, "minmax"),
        ({"log": ["b"]}, r"'b' \(down to −2\)"),
        ({"log": ["c"]}, "choose from 'a' and 'b'"),
        ({"log": ["a"], "init": [[-1, 0], [1, 1]]}, "init has negative ones in 'a'"),
        ({"swaps": "yes"}, "True or False"),
    ],
)
def test_refusals(options, mend):
    with pytest.raises(ValueError, match=mend):
        kt.kmeans(pd.DataFrame({"a": [0, 1, 5], "b": [3, -2, 4]}), 2, **options)


@pytest.mark.parametrize(
    ("options", "by_hand"),
    [
        ({"standardize": "minmax"}, minmax_scale),
        ({"log": True, "standardize": False}, np.log1p),
        ({"log": True}, lambda x: zscore(np.log1p(x), ddof=1)),
        (
            {"log": ["spend"], "standardize": "minmax"},
            lambda x: minmax_scale(np.column_stack([x[:, 0], np.log1p(x[:, 1])])),
        ),
    ],
)
def test_scalers(options, by_hand):
    values = np.random.default_rng(0).lognormal(3, 2, (200, 2)).round()
    table = pd.DataFrame(values, columns=["visits", "spend"])
    run = pickle.loads(pickle.dumps(kt.kmeans(table, 3, **options)))
    assert_allclose(run.points, by_hand(values), atol=1e-12)
    assert_allclose(run.scaler.undo(run.points), values, atol=1e-9)
    assert_array_equal(run.predict(table), run.labels)
    again = kt.kmeans(run.features, 3, **run.options, init=run.centroids)
    assert_allclose(again.steps[0].centroids, run.steps[-1].centroids, atol=1e-12)


def test_copies_of_a_point_have_no_wss():
    assert kt.kmeans([0, 5, 9] * 10, 3, swaps=True).wss == 0
