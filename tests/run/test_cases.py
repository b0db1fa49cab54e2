"""Known answers: faults that other tools have had, and published worked examples."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from notebook_rules import NOT_CACHED, published
from pytest import approx

import kmeans_teach as kt

needs_published = pytest.mark.skipif(not published(), reason=NOT_CACHED)


def raw(data, k, **options):
    return kt.kmeans(data, k, standardize=False, **options)


def test_too_few_distinct_points():
    with pytest.raises(ValueError, match="only 2 distinct points"):
        raw([0, 0, 0, 5, 5], 3)


def test_empty_cluster():
    stay = raw([0, 1, 10, 14], 3, init=[0, 11, 100])
    assert stay.centroids.ravel().tolist() == [0.5, 12, 100]
    assert "Cluster 2 is empty." in stay.notes
    assert "cluster 2 is empty, so its centroid stays put" in kt.narrate(stay)[2]
    moved = raw([0, 1, 10, 14], 3, init=[0, 11, 100], empty="relocate")
    assert moved.wss == 0.5
    assert "jumped to the farthest point" in kt.narrate(moved)[2]


def test_stopped_early():
    run = raw([0, 2, 3, 10], 2, init=[0, 2], max_iter=1)
    assert run.labels.tolist() == [0, 1, 1, 1]
    assert run.centroids.ravel().tolist() == [0, 5]
    assert not run.converged and run.steps[-1].kind == "update"
    assert "max_iter=1" in kt.narrate(run)[-1] and "max_iter=1" in repr(run)


def test_cycling_on_a_tie():
    run = raw([0.5, 0.9, 1.3], 2, groups=[0, 0, 1], method="hartigan")
    assert run.converged and run.wss == approx(0.08)


def test_large_offsets():
    points = 1.7e9 + np.array([0, 1, 10, 11])
    run = raw(points, 2)
    assert run.wss == 1
    assert kt.silhouette(run).mean == approx(0.89975, abs=5e-6)
    assert run.predict(points).tolist() == run.labels.tolist()
    assert "1,700,000,000.5" in repr(kt.explain(run, 0))


def test_small_integers():
    run = raw(np.array([0, 1, 200, 255], np.uint8), 2)
    assert run.centroids.ravel().tolist() == [0.5, 227.5] and run.wss == 1513


@pytest.mark.parametrize("standardize", [True, False])
def test_constant_column(standardize):
    run = kt.kmeans([[0.1, 1], [0.1, 2], [0.1, 9]], 2, standardize=standardize)
    for step in range(len(run.steps)):
        assert not kt.explain(run, 0, step).squares[:, 0].any()


def test_tiny_is_not_constant_but_rounding_is():
    assert kt.kmeans([1e-20, 3e-20], 2).points.ravel() == approx([-(0.5**0.5), 0.5**0.5])
    assert not kt.kmeans([[0.1 + 0.2, 1], [0.3, 2]], 2).points[:, 0].any()


def test_which_deviation():
    assert kt.kmeans([2, 4, 6], 1).points.ravel().tolist() == [-1, 0, 1]


def test_textbook_plus_plus():
    runs = (raw([0, 1, 3], 2, init="k-means++", restarts=1, seed=seed) for seed in range(2400))
    picks = [run.steps[0].centroids[run.pick_order, 0] for run in runs]
    seconds = [second for first, second in picks if first == 0]
    assert len(seconds) == approx(800, abs=70)
    assert np.mean(np.array(seconds) == 3) == approx(0.9, abs=0.03)


def test_objective():
    assert raw([0, 4, 20, 26], 2).wss == 26


def test_elbow_curve():
    choice = kt.choose_k([0, 1, 2, 10, 11, 12, 20, 21, 22], range(1, 5), standardize=False)
    assert choice.table["wss"].tolist() == approx([606, 156, 6, 4.5])


@pytest.mark.parametrize("seed", range(5))
def test_the_curve_never_rises_even_with_poor_starts(seed):
    data = kt.load("blobs", seed=seed)
    choice = kt.choose_k(data, range(1, 13), init="partition", restarts=1, seed=seed)
    assert choice.table["wss"].is_monotonic_decreasing


def test_local_optimum():
    corners = [[0, 0], [0, 1], [4, 0], [4, 1]]
    assert raw(corners, 2, init=[[2, 0], [2, 1]]).wss == 16
    assert raw(corners, 2).wss == 1


def test_silhouette_edges():
    assert kt.silhouette(raw([0, 2, 10], 2, groups=[0, 0, 1])).values == approx([0.8, 0.75, 0])
    assert "undefined" in repr(kt.silhouette(raw([0, 2, 10], 1)))


def test_silhouette_memory():
    run = kt.kmeans(np.random.default_rng(0).normal(size=(20_000, 2)), 3, restarts=1)
    tracemalloc.start()
    result = kt.silhouette(run)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert result.measured == 20_000 and peak < 30e6


def test_missing_value():
    run = raw([(0, 0), (0, 2), (np.nan, 5), (9, 9)], 2)
    assert run.labels.tolist() == [0, 0, -1, 1] and run.wss == 2
    assert "1 row with a missing value" in repr(run)


def test_identifier():
    run = raw(pd.DataFrame({"id": range(100, 700, 100), "x": [0, 9] * 3}), 2)
    assert run.labels.tolist() == [0, 1] * 3
    assert "id (identifier)" in repr(run)


def test_misleading_projection():
    why = kt.explain(raw([(1, 0, 9), (0, 0, 0)], 2, init=[(4, 0, 9), (0, 0, 0)]), 0, step=0)
    assert why.squared_distances.tolist() == [9, 82] and why.nearest == 0
    assert "(1 − 4)² + (0 − 0)² + (9 − 9)²" in repr(why)


@pytest.mark.parametrize("name", ["uniform", "one_blob"])
@pytest.mark.parametrize("seed", range(3))
def test_an_elbow_in_nothing(name, seed):
    assert not kt.choose_k(kt.load(name, seed=seed)).has_structure


def test_published_distances():
    run = raw([(125, 10), (208, 22)], 2, init=[(208, 22), (63, 10)])
    assert kt.explain(run, 0, step=0).distances == approx([83.86, 62], abs=0.005)


def test_farms():
    farms = kt.load("farms")
    choice, run = kt.choose_k(farms), kt.kmeans(farms, 3)
    curve = [51, 13.3766, 3.2641, 1.5475, 1.2034, 0.8634]
    assert choice.table["wss"][:6].tolist() == approx(curve, abs=1e-4)
    assert (choice.elbow, choice.best_silhouette) == (3, 4)
    assert choice.structure.verdict == "too few rows to say"
    assert "disagree" in repr(choice)
    assert run.labels.tolist() == raw(farms, 3).labels.tolist() == [0] * 6 + [1] * 6 + [2] * 6
    assert run.variance_explained == approx(0.9360, abs=5e-5)
    centres = [(3.383, 14.5, 4.467), (7.75, 45, 10.717), (13.667, 76.667, 17.917)]
    assert run.centroids == approx(np.array(centres), abs=5e-4)


def test_iris():
    found = [raw(kt.load("iris"), k, restarts=200).wss for k in range(2, 7)]
    assert found == approx([152.348, 78.8514, 57.2285, 46.4462, 39.0400], abs=5e-4)


@needs_published
def test_website_visits():
    web = kt.load("website_visits")
    choice = kt.choose_k(web)
    two, four = choice.runs[2], choice.runs[4]
    assert two.points[0] == approx([-1.0976463, 0.7091550], abs=1e-7)
    assert np.flatnonzero(two.labels[:10] != two.labels[0]).tolist() == [4, 5]
    curve = [210, 112.254, 58.086, 28.744, 19.612]
    assert choice.table["wss"][:5].tolist() == approx(curve, abs=5e-4)
    assert choice.elbow == 4 and choice.has_structure
    assert four.sizes.tolist() == [29, 38, 16, 23]
    centres = [(100.63, 10.21), (104.50, 26.45), (191.29, 26.81), (201.36, 9.91)]
    assert four.centroids == approx(np.array(centres), abs=0.006)
    assert sorted(raw(web, 4).sizes) != sorted(four.sizes)


@needs_published
@pytest.mark.parametrize("most", [8, 10, 15])
@pytest.mark.parametrize(
    ("first", "elbow", "wss", "silhouette"),
    [("Annual Income (k$)", 5, 44448.46, 0.5539), ("Age", 4, 28165.58, 0.4997)],
)
def test_mall(first, elbow, wss, silhouette, most):
    options = {"columns": [first, "Spending Score (1-100)"], "standardize": False}
    choice = kt.choose_k(kt.load("mall_customers"), range(1, most + 1), **options)
    assert choice.elbow == elbow
    assert choice.has_structure or first == "Age"  # which is a close call
    assert choice.table.loc[elbow, "wss"] == approx(wss, abs=0.005)
    assert choice.table.loc[elbow, "silhouette"] == approx(silhouette, abs=5e-5)


@needs_published
@pytest.mark.parametrize("method", ["lloyd", "macqueen"])
def test_businesses(method):
    firms = kt.load("businesses")
    run = raw(firms, 3, init=firms.head(3), method=method)
    assert (run.labels + 1).tolist() == firms["Cluster"].tolist()
    assert run.sizes.tolist() == [6, 10, 6] and run.wss == approx(2.3644e14, rel=3e-5)
    assert raw(firms, 3, restarts=100).wss == approx(2.2421e14, rel=3e-5)
    sales = firms["Sales"]
    assert raw(sales, 3, init=sales.head(3)).labels.tolist() == run.labels.tolist()
    assert [finding.kind for finding in kt.diagnose(run)] == ["start", "scale"]

    scaled = kt.kmeans(firms, 3, restarts=100)
    assert scaled.wss == approx(20.1425, abs=5e-5) and sorted(scaled.sizes) == [6, 6, 10]
    assert firms.index[scaled.labels != 2 - run.labels].tolist() == list("BDHI")


def eight_points(**options):
    table = kt.load("eight_points")
    return raw(table, 3, init=["A1", "B1", "C1"], metric="manhattan", **options)


@pytest.mark.parametrize(
    ("center", "centres", "cost"),
    [
        ("mean", [(11 / 3, 9), (7, 13 / 3), (1.5, 3.5)], 38 / 3),
        ("median", [(4, 9), (7, 4), (1.5, 3.5)], 12),
        ("medoid", [(2, 10), (7, 5), (1, 2)], 16),
    ],
)
def test_eight_points(center, centres, cost):
    run = eight_points(center=center)
    assert run.steps[1].labels.tolist() == [0, 2, 1, 1, 1, 1, 2, 1]
    assert run.method.metric.distances(run.points, run.steps[0].centroids)[1].tolist() == [5, 6, 4]
    assert run.centroids == approx(np.array(centres)) and run.cost == approx(cost)
    assert run.wss == approx(((run.points - run.centroids[run.labels]) ** 2).sum())
    assert run.cluster_wss.sum() == approx(run.wss) and run.ending == "converged"


def test_a_mean_can_raise_the_manhattan_cost():
    run = raw([0, 0, 0, 8, 30], 2, init=[0, 30], metric="manhattan")
    assert [step.cost for step in run.steps[1:3]] == [8, 12]
