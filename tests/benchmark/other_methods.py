"""Hierarchies and DBSCAN, beside scikit-learn. Each section yields rows of a table."""

from functools import partial
from tempfile import TemporaryDirectory

from sklearn.cluster import DBSCAN, AgglomerativeClustering
from timing import blobs, on_one_core

import kmeans_teach as kt
from kmeans_teach.activities.player import play


def timed(name, ours, model, points):
    model.fit(points[:9])  # so that neither side pays for its imports
    made, result = on_one_core(ours)
    opened, player = on_one_core(play, result, step=-1)
    opened += on_one_core(player.view)[0]
    clicks = [on_one_core(player.workings, point)[0] for point in (0, 1)]
    times = made, on_one_core(model.fit, points)[0], opened, *clicks
    return f"{name}, {len(points):,} points", *(f"{1000 * time:,.0f} ms" for time in times)


def other_methods():
    yield "input", "ours", "scikit-learn", "opening the player", "the first click", "the next"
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
    with TemporaryDirectory() as folder:
        took, _ = on_one_core(kt.save, kt.hierarchy(blobs(300, 2, 5), 5), f"{folder}/tree.html")
    yield "saving a hierarchy of 300 points as HTML", f"{took:.1f} s"


SECTIONS = [other_methods]
