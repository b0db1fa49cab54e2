"""Running totals, so that a mean can follow the few points that moved and ignore the rest."""

import numpy as np

from .distances import chunks, quick_order
from .rules import relocate
from .step import NOBODY, Floats, Ints, Step

LEAVE_JOIN = np.array([-1.0, 1.0])


def cluster_sums(values: Floats, labels: Ints, k: int) -> Floats:
    """Add up the rows of ``values`` within each cluster."""
    features = values.shape[1]
    if k < 2 * features:  # for wide data, a product with a table of who is where is the quicker
        return (labels == np.arange(k)[:, np.newaxis]).astype(float) @ values
    cells = labels + k * np.arange(features)[:, np.newaxis]
    sums = np.bincount(cells.ravel(), values.T.ravel(), k * features)
    return np.asarray(sums, float).reshape(features, k).T


class RunningSums:
    """The clusters of a run in progress: each one's centroid, size, pull and WSS.

    A cluster's pull is the sum of its points' offsets from the centroid, so its mean is at
    ``centroid + pull / size``.
    """

    def __init__(self, points: Floats, labels: Ints, centroids: Floats) -> None:
        self.points, self.labels, self.centroids = points, labels, centroids
        self._recount()

    def step(self, kind: str, iteration: int, moved: Ints = NOBODY, tied: Ints = NOBODY) -> Step:
        """The present state. Its labels are a live view: copy them to keep them."""
        labels, wss = self.labels.view(), float(self.wss.sum())
        return Step(kind, iteration, self.centroids, labels, wss, moved, close_calls=tied)

    def move(self, rows: Ints, to: Ints) -> None:
        """Take these rows out of their clusters and put them into others."""
        for part in chunks(len(rows), 2 * self.points.shape[1]):
            some = rows[part]  # each is counted twice: as it leaves, and as it joins
            points = self.points.take(np.concatenate([some, some]), axis=0)
            clusters = np.concatenate([self.labels[some], to[part]])
            self._count(points, clusters, LEAVE_JOIN.repeat(len(some)))
        self.labels[rows] = to
        if self._worn():
            self._recount()

    def update(self, empty: str) -> None:
        """Move each centroid to its cluster's mean."""
        self._recentre()
        if self._worn():
            self._recount()
            self._recentre()
            self._recount()
        if empty == "relocate" and not self.sizes.all():
            self.centroids = relocate(self.points, self.labels, self.centroids)

    def _recentre(self) -> None:
        sizes = self.sizes[:, np.newaxis]
        means = self.centroids + self.pull / np.maximum(sizes, 1)
        shift = means - self.centroids
        self.wss -= (shift * (2 * self.pull - sizes * shift)).sum(axis=1)
        self.pull -= sizes * shift
        self.centroids = means

    def _worn(self) -> bool:
        """Has a total shrunk so far that the rounding left by its large past could show?"""
        self.peak: Floats = np.maximum(self.peak, self.wss)
        return bool((self.wss < 1e-3 * self.peak).any())

    def _recount(self) -> None:
        k, features = self.centroids.shape
        self.sizes, self.pull, self.wss = np.zeros(k, np.intp), np.zeros((k, features)), np.zeros(k)
        for rows in chunks(len(self.points), features):
            self._count(self.points[rows], self.labels[rows])
        self.peak = self.wss.copy()

    def _count(self, points: Floats, labels: Ints, signs: Floats | None = None) -> None:
        k = len(self.centroids)
        offsets = np.asarray(
            points - self.centroids.take(labels, axis=0), order=quick_order(points)
        )
        signed = offsets if signs is None else offsets * signs[:, np.newaxis]
        self.sizes += np.bincount(labels, signs, k).astype(np.intp)
        self.pull += cluster_sums(signed, labels, k)
        self.wss += np.bincount(labels, np.einsum("ij,ij->i", offsets, signed), k)
