"""Hierarchies and DBSCAN, beside scikit-learn. Each section yields rows of a table."""

from functools import partial

from sklearn.cluster import DBSCAN, AgglomerativeClustering
from timing import blobs, on_one_core

import kmeans_teach as kt
from kmeans_teach.activities.player import play


def timed(name, ours, model, points):
    model.fit(points[:9])  # so that neither side pays for its imports
    made, result = on_one_core(ours)
    opened, player = on_one_core(play, result, step=-1)
    opened += on_one_core(player.view)[0]
    times = made, on_one_core(model.fit, points)[0], opened, on_one_core(player.workings, 0)[0]
    return f"{name}, {len(points):,} points", *(f"{1000 * time:,.0f} ms" for time in times)


def other_methods():
    yield "input", "ours", "scikit-learn", "opening the player", "a click"
    for rows in 200, 2_000:
        points = blobs(rows, 2, 5)
        for linkage in "ward", "single":
            ours = partial(kt.hierarchy, points, 5, linkage=linkage, standardize=False)
            yield timed(linkage, ours, AgglomerativeClustering(5, linkage=linkage), points)
    for rows in 500, 5_000:
        points = blobs(rows, 2, 5)
        yield timed(
            "DBSCAN", partial(kt.dbscan, points, 0.4, standardize=False), DBSCAN(0.4), points
        )


SECTIONS = [other_methods]
