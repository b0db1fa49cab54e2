"""What lessons 7, 13 and 14 say about hierarchies and DBSCAN."""

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn.cluster import DBSCAN
from sklearn.metrics import adjusted_rand_score
from studying import code, study

import kmeans_teach as kt


@pytest.mark.parametrize("name", ["rings", "stretched", "outliers", "moons", "unequal_spreads"])
def test_a_table_that_does_not_suit_lesson_7_is_told_which_do(name):
    with pytest.raises(ValueError, match=r"These tables fit.*blobs"):
        study("07", [source.replace(f'"{name}"', '"farms"') for source in code("07")])


def test_what_lesson_13_says():
    lesson = study("13", code("13"))
    assert lesson.single.labels.tolist() == [0, 0, 0, 1, 1]
    assert lesson.complete.labels.tolist() == [0, 0, 1, 1, 1]
    assert lesson.tree.heights[-3] > 4 * lesson.tree.heights[-4]
    assert "disagreeing on 1 point," in repr(kt.compare(kt.kmeans(lesson.shop, 4), lesson.tree))
    assert sorted(lesson.trees["single"].sizes) == [1, 1, 298]
    farms = kt.kmeans(kt.load("farms"), 1).points
    assert kt.mark("13.2", fcluster(linkage(farms, "ward"), 1.5, "distance").max())
    line = np.c_[[0, 1, 4, 6, 11, 19]]
    assert kt.mark("13.4", linkage(line, "complete")[:, 2])
    assert "single linkage" in str(kt.mark("13.4", linkage(line, "single")[:, 2]))


def whole(found):
    """Its labels, with each noise point on its own, so that noise cannot pass for a group."""
    return np.where(found.noise, -1 - np.arange(len(found.noise)), found.labels)


def test_what_lesson_14_says():
    lesson = study("14", code("14"))
    assert lesson.small.kinds[[3, 4, 8, 9]].tolist() == ["core", "border", "noise", "noise"]
    line = np.array([1, 2, 3, 5, 7, 12, 13, 20])
    assert kt.mark("14.1", line[DBSCAN(2, min_samples=3).fit_predict(np.c_[line]) < 0])
    assert "exactly 2" in str(kt.mark("14.1", "7, 12, 13, 20"))
    assert all(kt.mark("14.2", eps) for eps in (0.35, 0.5, 0.6))
    assert "larger" in str(kt.mark("14.2", 0.1)) and "smaller" in str(kt.mark("14.2", 1))
    for eps in np.arange(0.05, 0.6, 0.025):
        assert (
            adjusted_rand_score(lesson.spreads["group"], whole(kt.dbscan(lesson.spreads, eps)))
            < 0.8
        )
    assert lesson.birds.k == 2 and {"noise", "left out"} < set(lesson.birds.kinds)
    groups = lesson.outliers["group"]
    right = [
        name
        for name, run in lesson.results.items()
        if adjusted_rand_score(groups, run.labels) > 0.9
    ]
    assert right == ["DBSCAN"]
