"""What a hierarchy and DBSCAN print, redone as a student would with a calculator."""

import math
import re
from math import dist
from statistics import fmean

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import cdist

import kmeans_teach as kt
from kmeans_teach.scene.picture import Picture

EIGHT = kt.load("eight_points")


def calculate(text):
    text = re.sub(r"(?<=\d),(?=\d{3})", "", text).replace("−", "-").replace("×", "*")
    text = re.sub(r"\|(.*?)\|", r"abs(\1)", text).replace("²", "**2").replace("√", "sqrt")
    return eval(text, {"sqrt": math.sqrt})


def check(equation, truth=None):
    """Each stage that is written in full must round to the result, and so must the truth."""
    *stages, result = equation.split(" = ")
    half = 0.5 * 10.0 ** -len(result.partition(".")[2])
    values = [calculate(stage) for stage in stages if not re.search("…|distances", stage)]
    for value in values + ([] if truth is None else [truth]):
        assert abs(value - calculate(result)) < half, equation


def tables():
    rng = np.random.default_rng(3)
    yield rng.normal(size=(12, 2)) * 1000
    yield rng.normal(size=(10, 8)) / 100
    yield rng.normal(size=(9, 1)) + 1e6


@pytest.mark.parametrize("points", list(tables()))
@pytest.mark.parametrize("name", ["ward", "single", "complete", "average", "single manhattan"])
def test_each_linkage_survives_a_calculator_and_measures_the_nearest(points, name):
    name, _, metric = name.partition(" ")
    tree = kt.hierarchy(points, 3, linkage=name, metric=metric or "euclidean", standardize=False)
    metric, n = "cityblock" if metric else "euclidean", len(points)
    merges, picture = linkage(points, name, metric), Picture.of(tree)

    def between(a, b):
        if name != "ward":
            return getattr(
                cdist(a, b, metric), {"single": "min", "complete": "max"}.get(name, "mean")
            )()
        return math.dist(a.mean(axis=0), b.mean(axis=0)) * (2 / (1 / len(a) + 1 / len(b))) ** 0.5

    for row in range(n):
        for step, panel in enumerate(picture.workings(row, range(n + 1))):
            labels = fcluster(merges, n - step or 3, "maxclust") if step else np.arange(n)
            own, others = points[labels == labels[row]], set(labels) - {labels[row]}
            truths = sorted(between(own, points[labels == other]) for other in others)[:3]
            for line, truth in zip(panel["lines"], truths, strict=True):
                check(f"{line['formula']} = {line['result']}", truth)
            assert [line["winner"] for line in panel["lines"]] == [True, False, False][
                : len(truths)
            ]
            for detail in panel["mean"]:
                if "pair" not in detail:
                    check(detail.rpartition(": ")[2])
            assert panel["verdict"] in repr(kt.explain(tree, row, step))


def test_the_table_shrinks_and_marks_the_next_merge():
    tree = kt.hierarchy(
        [[0, 2, 6], [2, 0, 5], [6, 5, 0]], 2, linkage="average", metric="precomputed"
    )
    assert repr(kt.explain(tree, step=1)).splitlines()[1:] == [
        "        {0, 1}   2",
        "{0, 1}       0",
        "     2     5.5*  0",
    ]
    assert kt.explain(tree, step=1).table.to_numpy().tolist() == [[0, 5.5], [5.5, 0]]
    assert kt.narrate(tree)[1:] == [
        "Points 0 and 1 are the closest, at a distance of 2, so they merge; 2 clusters are left.",
        "Clusters {0, 1} and 2 are the closest, at a distance of 5.5, so they merge; "
        "1 cluster is left.",
        "The tree is cut between the merges at 2 and 5.5. That leaves 2 clusters: {0, 1} and 2.",
    ]


def test_ties_are_said():
    tree = kt.hierarchy([0, 1, 2], 2, linkage="single", standardize=False)
    assert "another pair is just as close" in kt.narrate(tree)[1]
    assert "another cut is just as good" in repr(tree)
    assert "2 clusters tie for the nearest" in repr(kt.explain(tree, 1, 0))


def test_names_stay_text():
    tree = kt.hierarchy(EIGHT.rename(index={"A1": "<b>x"}), 2)
    assert "<b>x" not in kt.explain(tree, step=0)._repr_html_()


@pytest.mark.parametrize("eps", [0.5, 0.7, 7**0.5 / 4])
def test_a_click_counts_the_neighbours_and_its_distances_are_on_the_right_side_of_eps(eps):
    points = np.random.default_rng(0).normal(size=(40, 2))
    points[1:3] = points[0] + [[eps + 2e-6, 0], [0, eps - 2e-6]]
    found, table = kt.dbscan(points, eps, 4, standardize=False), cdist(points, points)
    assert set(found.kinds) == {"core", "border", "noise"}
    for row, kind in enumerate(found.kinds):
        text = repr(kt.explain(found, row))
        assert f"it has {(table[row] <= eps).sum()} point" in text
        assert re.search(f"so it is (a )?{kind}", text)
        lines = re.findall(r"to point (\d+): (.*= (\S+))(  ← within eps)?$", text, re.M)
        assert [int(line[0]) for line in lines] == table[row].argsort()[2:5].tolist()
        assert "2nd to 4th nearest" in text
        for other, equation, result, mark in lines:
            check(equation, table[row, int(other)])
            assert (table[row, int(other)] <= eps) == bool(mark) == (float(result) <= eps)


def test_a_border_point_stays_with_the_first_cluster_to_reach_it():
    found = kt.dbscan([0, 0, 1, 3, 5, 6, 6, 20], 2, 4, standardize=False)
    assert found.labels.tolist() == [0, 0, 0, 0, 1, 1, 1, -1]
    assert kt.explain(found, 3, 1).panel["verdict"].endswith("No cluster has reached it yet.")
    assert kt.explain(found, 3, 2).panel["verdict"].endswith("It joins cluster 0 through point 2.")
    assert "also near cluster 1" in repr(kt.explain(found, 3))
    assert kt.explain(found, step=2).table["kind"].tolist() == [
        *["border", "border", "core", "border", "core", "", "", ""]
    ]
    assert len(kt.narrate(found)) == len(found.steps) == 5


@pytest.mark.parametrize(
    ("linkage", "of"), [("single", min), ("complete", max), ("average", fmean)]
)
def test_a_clusters_row_at_any_step_follows_from_its_points(linkage, of):
    points = np.random.default_rng(3).normal(size=(14, 2))
    tree = kt.hierarchy(points, 2, linkage=linkage, standardize=False)
    clusters = {first: [point] for first, point in enumerate(points)}
    for done, (a, b, *_) in enumerate(tree.merges):
        for first, own in clusters.items():
            row = np.full(len(points), np.inf)
            for other in set(clusters) - {first}:
                row[other] = of([dist(p, q) for p in own for q in clusters[other]])
            assert tree.distances_after(done, first) == pytest.approx(row)
        clusters[a] += clusters.pop(b)
