"""k-means as the textbook gives it (Lloyd's algorithm): assign, update, repeat.

``methods.py`` runs this loop, with an assign and an update that also allow for the options. Past
1,000 rows, or with many features, k-means takes the same steps sooner in ``fast/margins.py``.
When starts are compared, ``fast/side_by_side.py`` takes those steps for all of them at once.
"""

from collections.abc import Callable, Iterator

import numpy as np

from .rules import nearest
from .step import Floats, Ints, Step


def assign(points: Floats, centroids: Floats, labels: Ints | None = None) -> Ints:
    """Give each point to its nearest centroid. The old labels only settle ties."""
    return nearest(squared_distances(points, centroids), labels)


def update(points: Floats, labels: Ints, centroids: Floats) -> Floats:
    """Move each centroid to the mean of its points. One that has no points stays put."""
    means = centroids.copy()
    for cluster in range(len(centroids)):
        members = points[labels == cluster]
        if len(members) > 0:
            means[cluster] = members.sum(axis=0) / len(members)
    return means


def lloyd(
    points: Floats,
    centroids: Floats,
    max_iter: int,
    assign: Callable = assign,  # k-medians and k-medoids bring their own two functions
    update: Callable = update,
) -> Iterator[Step]:
    """Yield every step, until an assign moves nobody."""
    yield Step("start", 0, centroids)
    labels = np.full(len(points), -1)  # no point has a cluster yet

    for iteration in range(1, max_iter + 1):
        before, labels = labels, assign(points, centroids, labels)
        moved = np.flatnonzero(labels != before)
        yield Step("assign", iteration, centroids, labels, wss(points, labels, centroids), moved)
        if len(moved) == 0:
            return

        centroids = update(points, labels, centroids)
        yield Step("update", iteration, centroids, labels, wss(points, labels, centroids))


def squared_distances(points: Floats, centroids: Floats) -> Floats:
    """A table with a row for each point and a column for each centroid."""
    differences = points[:, np.newaxis] - centroids
    return (differences**2).sum(axis=2)


def wss(points: Floats, labels: Ints, centroids: Floats) -> float:
    """The within-cluster sum of squares: each point's squared distance to its own centroid."""
    return float(((points - centroids[labels]) ** 2).sum())
