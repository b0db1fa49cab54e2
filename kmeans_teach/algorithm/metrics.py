"""The ways to measure how far a point is from a centroid."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from .distances import chunks, nearest_down, quick_layout
from .fast.margins import SMALL
from .fast.single_precision import Screen
from .step import Floats, Ints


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
        points, few = quick_layout(points), chunks(len(centroids), points.size)
        return np.vstack([self._sum(points - centroids[some, np.newaxis]) for some in few]).T

    def lengths(self, differences: Floats) -> Floats:
        """The distance that each row of differences amounts to."""
        return self._sum(differences) ** (1 / self.power)

    def assign(self, points: Floats, centroids: Floats, labels: Ints | None = None) -> Ints:
        """Give each point to its nearest centroid. The old labels only settle ties."""
        if self.power == 2 and points.size * len(centroids) > SMALL:
            return Screen(points).assign(np.arange(len(points)), centroids, labels)[0]
        winners = np.empty(len(points), np.intp)
        labels = np.full(len(points), -1) if labels is None else labels
        for rows in chunks(len(points), max(centroids.shape)):
            winners[rows] = nearest_down(self.sums(points[rows], centroids).T, labels[rows])[0]
        return winners

    def _sum(self, differences: Floats) -> Floats:
        return (abs(differences) if self.power == 1 else differences**2).sum(axis=-1)


@dataclass(frozen=True)
class PlainDistances:
    """Measures distances from any centroids to one fixed set of points."""

    points: Floats
    metric: Metric

    def in_chunks(self, centroids: Floats, good_to: float = 0) -> Iterator[tuple[slice, Floats]]:
        """A few points at a time: which, and an exact table with a line for each centroid."""
        flat = centroids.reshape(-1, centroids.shape[-1])
        for rows in chunks(len(self.points), len(flat)):
            table = self.metric.distances(self.points[rows], flat).T
            yield rows, table.reshape(*centroids.shape[:-1], -1)


EUCLIDEAN = Metric("euclidean", "Euclidean", power=2)  # as the crow flies
MANHATTAN = Metric("manhattan", "Manhattan", power=1)  # along a grid of streets
METRICS = {metric.name: metric for metric in (EUCLIDEAN, MANHATTAN)}
