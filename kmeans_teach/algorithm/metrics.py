"""The ways to measure how far a point is from a centroid."""

from dataclasses import dataclass

import numpy as np

from .distances import SquaredDistances, chunks, nearest_down, quick_order
from .step import Floats, Ints

PRODUCT_FROM = 20_000  # rows × features × k, from which a matrix product is the quicker way


@dataclass(frozen=True)
class Metric:
    """Raise each feature's difference to ``power``, add them up, and take that root of the sum."""

    name: str
    title: str
    power: int

    def distances(self, points: Floats, centroids: Floats) -> Floats:
        """A table with a row for each point and a column for each centroid."""
        return self.sums(points, centroids) ** (1 / self.power)

    def sums(self, points: Floats, centroids: Floats) -> Floats:
        """The same table before the root is taken, which is enough to find the nearest."""
        if self.power == 2 and points.size * len(centroids) > PRODUCT_FROM:
            return SquaredDistances(points)(centroids).T
        points = np.asarray(points, order=quick_order(points))
        few = chunks(len(centroids), points.size)
        return np.vstack([self._sum(points - centroids[some, np.newaxis]) for some in few]).T

    def lengths(self, differences: Floats) -> Floats:
        """The distance that each row of differences amounts to."""
        return self._sum(differences) ** (1 / self.power)

    def assign(self, points: Floats, centroids: Floats, labels: Ints | None = None) -> Ints:
        """Give each point to its nearest centroid. The old labels only settle ties."""
        return self.nearest(points, centroids, labels)[0]

    def nearest(
        self, points: Floats, centroids: Floats, labels: Ints | None = None
    ) -> tuple[Ints, Floats]:
        """The same, with each point's entry in ``sums``."""
        winners, least = np.empty(len(points), np.intp), np.empty(len(points))
        labels = np.full(len(points), -1) if labels is None else labels
        for rows in chunks(len(points), max(centroids.shape), 131_072):
            table = self.sums(points[rows], centroids).T
            winners[rows], least[rows] = nearest_down(table, labels[rows])
        return winners, least

    def _sum(self, differences: Floats) -> Floats:
        return (abs(differences) if self.power == 1 else differences**2).sum(axis=-1)


EUCLIDEAN = Metric("euclidean", "Euclidean", power=2)  # as the crow flies
MANHATTAN = Metric("manhattan", "Manhattan", power=1)  # along a grid of streets
METRICS = {metric.name: metric for metric in (EUCLIDEAN, MANHATTAN)}
