"""Finding nearest centroids in single precision, which is quicker, wherever that is safe."""

import numpy as np

from ..distances import assign_in_chunks, chunks, lift, lift_centroids, marked, middle
from ..rules import nearest
from ..step import Floats, Ints

LARGEST = 1e37  # squared length; past this, a sum in single precision could overflow on the way


class SinglePrecision:
    """Assigns one fixed set of points just as the textbook would, leaving the close calls to it.

    Numbers beyond single precision turn into NaN, which makes them close calls too.
    """

    def __init__(self, points: Floats) -> None:
        n, features = points.shape
        self.points = points
        self.origin = middle(points)
        self.lifted = np.empty((n, features + 2), np.float32)
        with np.errstate(over="ignore"):
            for rows in chunks(n, features):
                lift(points[rows], self.origin, self.lifted[rows])
        self.lifted[self.lifted[:, -2] > LARGEST] = np.nan
        self.rounding = 3 * (features + 6) * float(np.finfo(np.float32).eps)

    @np.errstate(all="ignore")
    def assign(self, rows: Ints, centroids: Floats, labels: Ints | None) -> tuple[Ints, Floats]:
        """These rows' nearest centroids, and how much nearer each is than the next, at least."""
        weights = self._weights(centroids)
        winners, margins = np.empty(len(rows), np.intp), np.empty(len(rows))
        for part in chunks(len(rows), len(centroids) + centroids.shape[1] // 2, 131_072):
            lifted = self.lifted.take(rows[part], axis=0)
            distances = weights @ lifted.T
            best = distances.min(axis=0)
            winners[part] = marked(distances == best)
            distances.ravel()[winners[part] * len(best) + np.arange(len(best))] = np.inf
            second = distances.min(axis=0)
            error = self._error(lifted, np.minimum(second, 3e38))
            margins[part] = np.sqrt(second - error) - np.sqrt(best + error)
        close = np.flatnonzero(~(margins > 0))
        if len(close):
            before = None if labels is None else labels[close]
            winners[close] = assign_in_chunks(self.points[rows[close]], centroids, before)
            margins[close] = 0
        return winners, margins

    @np.errstate(all="ignore")
    def assign_each(self, centroids: Floats, labels: Ints) -> Ints:
        """Every point's nearest centroid in each of several runs, which have a row each."""
        runs, k, features = centroids.shape
        weights = self._weights(centroids.swapaxes(0, 1).reshape(-1, features))
        winners, contenders = np.empty_like(labels), np.empty(labels.shape, np.min_scalar_type(k))
        # Past a million multiplications, waking the other cores costs more than they save.
        for rows in chunks(len(self.points), runs * k * min(features + 2, 16), 900_000):
            lifted = self.lifted[rows]
            distances = (weights @ lifted.T).reshape(k, runs, -1)
            best = distances.min(axis=0)
            near = distances <= best + 3 * self._error(lifted, best)
            winners[:, rows] = marked(near)
            contenders[:, rows] = near.view(np.uint8).sum(axis=0, dtype=contenders.dtype)
        close = np.flatnonzero(contenders != 1)
        for part in chunks(len(close), k * features):
            run, row = np.divmod(close[part], len(self.points))
            differences = self.points[row, np.newaxis] - centroids[run]
            winners[run, row] = nearest((differences**2).sum(axis=2), labels[run, row])
        return winners

    def _weights(self, centroids: Floats) -> np.ndarray:
        weights = lift_centroids(centroids, self.origin).astype(np.float32)
        weights[weights[:, -1] > LARGEST] = np.nan
        return weights

    def _error(self, lifted: np.ndarray, distances: np.ndarray) -> np.ndarray:
        """The most that rounding can have changed these points' squared distances of this size."""
        return self.rounding * (lifted[:, -2] + distances) + 1e-35
