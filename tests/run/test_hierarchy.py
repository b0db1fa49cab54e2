"""``hierarchy``, against SciPy and against the definitions."""

from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.cluster.hierarchy import cophenet, fcluster, linkage
from scipy.spatial.distance import cdist, pdist, squareform
from sklearn.metrics import adjusted_rand_score, silhouette_samples

import kmeans_teach as kt

CASES = [(name, "euclidean") for name in ("ward", "single", "complete", "average")]
CASES += [(name, "manhattan") for name in ("single", "complete", "average")]
SCIPY = {"euclidean": "euclidean", "manhattan": "cityblock"}
MATRIX = Path(__file__).parents[1] / "data/samples/distance_matrix.csv"
GIVEN = {"linkage": "average", "metric": "precomputed"}


def by_definition(a, b, name, metric):
    if name == "ward":
        a_wss, b_wss, both = (((x - x.mean(axis=0)) ** 2).sum() for x in (a, b, np.vstack([a, b])))
        return np.sqrt(2 * max(both - a_wss - b_wss, 0))
    return {"single": np.min, "complete": np.max, "average": np.mean}[name](
        cdist(a, b, SCIPY[metric])
    )


@pytest.mark.parametrize(("name", "metric"), CASES)
@pytest.mark.parametrize("shape", [(2, 1), (40, 2), (250, 9)])
def test_the_tree_is_scipys(name, metric, shape):
    points = np.random.default_rng(1).normal(size=shape)
    tree = kt.hierarchy(points, 2, linkage=name, metric=metric, standardize=False)
    theirs = linkage(points, name, SCIPY[metric])
    assert tree.linkage_matrix == pytest.approx(theirs)
    for k in range(1, min(shape[0], 6)):
        assert adjusted_rand_score(tree.cut(k).labels, fcluster(theirs, k, "maxclust")) == 1


@pytest.mark.parametrize(("name", "metric"), CASES)
@pytest.mark.parametrize("seed", range(4))
def test_with_ties_and_duplicates_the_first_closest_pair_merges(name, metric, seed):
    points = np.random.default_rng(seed).integers(4, size=(14, 2)) / 10
    tree = kt.hierarchy(points, 2, linkage=name, metric=metric, standardize=False)
    clusters = {point: [point] for point in range(14)}
    for merge in tree.merges:
        gaps = {
            (a, b): round(by_definition(points[clusters[a]], points[clusters[b]], name, metric), 7)
            for a, b in combinations(clusters, 2)
        }
        closest = [pair for pair in gaps if gaps[pair] == min(gaps.values())]
        assert (merge.a, merge.b, merge.tied) == (*closest[0], len(closest) > 1)
        assert merge.distance == pytest.approx(gaps[closest[0]], abs=1e-7)
        clusters[merge.a] += clusters.pop(merge.b)
    if name == "single":  # the one linkage whose tree does not depend on how ties are settled
        theirs = linkage(points, name, SCIPY[metric])
        assert cophenet(tree.linkage_matrix) == pytest.approx(cophenet(theirs))


def test_scaling_columns_and_gaps_are_as_for_k_means():
    penguins = kt.load("penguins")
    options = {"columns": ["bill_length_mm", "body_mass_g"], "log": ["body_mass_g"]}
    tree, run = kt.hierarchy(penguins, 3, **options), kt.kmeans(penguins, 3, **options)
    assert np.array_equal(tree.points, run.points) and not tree.noise.any()
    assert np.array_equal(tree.labels < 0, run.labels < 0) and "Left out 2 rows" in repr(tree)
    assert (tree.heights**2 / 2).sum() == pytest.approx(run.total_ss)
    means = tree.attach(penguins).groupby("cluster")[options["columns"]].mean()[1:]
    assert kt.profile(tree)[options["columns"]].to_numpy() == pytest.approx(means.to_numpy())


def test_large_offsets_lose_nothing():
    tree = kt.hierarchy(1.7e9 + np.array([0, 1, 10, 11]), 2, standardize=False)
    assert tree.heights == pytest.approx([1, 1, 10 * 2**0.5], rel=1e-12)


def forms_of_one_table():
    named = pd.read_csv(MATRIX, index_col=0)
    values = named.to_numpy(float)
    yield from [named, kt.read_table(MATRIX), named[list("FEDCBA")], named.to_dict("list")]
    yield from [values, values.tolist(), np.tril(values), np.triu(values)]
    yield named.where(np.tri(6, k=-1, dtype=bool))


@pytest.mark.parametrize("table", list(forms_of_one_table()))
def test_a_table_of_distances_in_any_form(table):
    values, tree = pd.read_csv(MATRIX, index_col=0).to_numpy(), kt.hierarchy(table, 3, **GIVEN)
    assert tree.linkage_matrix == pytest.approx(linkage(squareform(values), "average"))
    assert tree.attach(table)["cluster"].tolist() == [0, 0, 0, 1, 1, 2]
    truth = silhouette_samples(values, tree.labels, metric="precomputed")
    assert kt.silhouette(tree).values == pytest.approx(truth)
    assert kt.silhouette(tree, 2).value == pytest.approx(truth[2])
    assert kt.narrate(tree)[1].startswith(
        "Points 0 and 1" if type(table) in (np.ndarray, list) else "A and B"
    )


@pytest.mark.parametrize("corner", ["", "point"])
@pytest.mark.parametrize("first", [0, 1, 101])
@pytest.mark.parametrize("pairs", [[9, 3, 7], [9, 3, 6, 7, 5, 8]])
@pytest.mark.parametrize("part", [np.abs, np.tril, np.triu])
def test_a_file_of_distances_between_numbered_points(corner, first, pairs, part):
    table = pd.DataFrame(squareform(pairs)).rename(index=first.__add__, columns=first.__add__)
    table = table.where(part(np.ones(table.shape)) > 0)
    file = {"content": table.to_csv(float_format="%g", index_label=corner).encode()}
    tree = kt.hierarchy(kt.read_table(file), 2, **GIVEN)
    assert tree.linkage_matrix == pytest.approx(linkage(np.array(pairs, float), "average"))


def test_a_table_of_distances_is_saved_with_its_clusters(tmp_path):
    tree = kt.hierarchy(kt.read_table(MATRIX), 2, **GIVEN).named(["near", "far"])
    saved = pd.read_csv(kt.save(tree, tmp_path / "out.csv", source=MATRIX))
    assert saved["cluster_name"].tolist() == ["near"] * 5 + ["far"]


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        ([[0, 1], [2, 0]], GIVEN, "is 1 one way but 2 the other"),
        ([[1, 0.5], [0.5, 1]], GIVEN, "similarities"),
        ([[0, -1], [-1, 0]], GIVEN, "negative"),
        ([[0, 1, None], [1, 0, 2], [None, 2, 0]], GIVEN, "point 0 to point 2 is missing"),
        ([1, 2, 3], GIVEN, "squareform"),
        ([[0, 1], [1, 0]], GIVEN | {"log": True}, "Leave out"),
        ([[0, 1], [1, 0]], {"metric": "precomputed"}, 'choose linkage="single"'),
        (squareform(pdist([[0], [1], [3], [7]])), {}, 'metric="precomputed"'),
        ([0, 1, 2], {"metric": "manhattan"}, "Ward's linkage"),
        ([0, 1, 2], {"linkage": "centroid"}, "Unknown linkage"),
        ([0, 1, 2], {"method": "single"}, "Write linkage= instead"),
        ([0, 1, 2], {"random_state": 0}, "It takes"),
        ([5, 5, 5], {}, "only 1 distinct point"),
        (np.broadcast_to(0.0, (9000, 9000)), GIVEN, "at most 2,000.*scikit-learn"),
        (np.arange(2001), {}, "at most 2,000.*scikit-learn"),
    ],
)
def test_refusals(data, options, message):
    with pytest.raises(ValueError, match=message):
        kt.hierarchy(data, 2, **options)


@pytest.mark.parametrize("result", [kt.hierarchy([0, 1, 5], 2), kt.dbscan([0, 1, 5], 0.5, 2)])
def test_what_needs_centroids_is_refused_in_a_sentence(result):
    calls = [kt.quiz, kt.diagnose, kt.worksheet, kt.choose_k, kt.repaint, kt.portraits]
    calls += [lambda r: kt.restarts(r, 2), lambda r: r.predict([1]), lambda r: r.centroids]
    calls += [lambda r: kt.watch(assign=lambda points, centroids: [0] * len(points), run=r)]
    for call in calls:
        with pytest.raises(ValueError, match="has no centroids"):
            call(result)
    for call in (
        kt.playground,
        kt.scatter,
        lambda r: kt.kmeans(r, 2),
        lambda r: kt.lecture_starts(r, 2),
    ):
        with pytest.raises(ValueError):
            call(result)
    with pytest.raises(ValueError, match="needs a run of k-means"):
        kt.scatter([0, 1, 5], result, centroids=True)
