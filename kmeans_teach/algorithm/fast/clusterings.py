"""Several clusterings of the same points, whose means and WSS follow the points that switch."""

import numpy as np

from ..distances import chunks
from ..running_sums import cluster_sums
from ..step import Floats, Ints


class Clusterings:
    """For each run: every point's label, and every cluster's sum of points and its size.

    Points are measured from ``origin``. Each counts as often as its weight, which is 1 or more.
    """

    def __init__(self, points: Floats, origin: Floats, weights: Floats, runs: int, k: int) -> None:
        n, features = points.shape
        self.points, self.origin, self.weights = points, origin, weights
        self.wide = k <= features
        self.counted = np.ones((n, features + 1), order="C" if self.wide else "F")
        offsets = np.subtract(points, origin, out=self.counted[:, :-1])
        self.total = np.einsum("ij,ij->i", offsets, offsets) @ weights
        self.counted *= weights[:, np.newaxis]
        self.labels: np.ndarray = np.full((runs, n), -1, np.int16)
        self.sums = np.zeros((runs, k, features + 1))
        self.afresh = True  # must the next move count every point, and not only the switches?

    def begin_at(self, labels: Ints) -> None:
        self.labels[:], self.afresh = labels, False
        self.sums[:] = cluster_sums(self.counted, labels, self.sums.shape[1])

    def keep(self, runs: np.ndarray) -> None:
        self.labels, self.sums = self.labels[runs], self.sums[runs]

    def move(self, labels: Ints) -> np.ndarray:
        """Take on these labels, and say in which runs anybody switched."""
        before, self.labels = self.labels, labels
        switched = labels != before
        if self.afresh:
            self.sums = self._change(np.ones_like(switched), (labels, 1))
        else:
            self.sums += self._change(switched, (labels, 1), (before, -1))
        return switched.any(axis=1)

    def update(self, centroids: Floats) -> tuple[Floats, Floats]:
        """The means, and each run's WSS. A cluster that has no points keeps its centroid."""
        filled, sizes = self.sums[..., -1:] > 0.5, np.maximum(self.sums[..., -1:], 0.5)
        shifts = self.sums[..., :-1] / sizes
        means = np.where(filled, self.origin + shifts, centroids)
        wss = self.total - (shifts * self.sums[..., :-1]).sum(axis=(1, 2))
        # If the clusters leave next to nothing of the total, rounding shows, so measure afresh.
        tight = np.flatnonzero(wss < 1e-4 * self.total)
        self.afresh = len(tight) > 0
        for run in tight:
            labels = self.labels[run].astype(np.intp)
            pulls = (self.points - means[run].take(labels, axis=0)) * self.weights[:, np.newaxis]
            means[run] += cluster_sums(pulls, labels, means.shape[1]) / sizes[run]
            offsets = self.points - means[run].take(labels, axis=0)
            wss[run] = np.einsum("ij,ij->i", offsets, offsets) @ self.weights
        return means, wss

    def _change(self, switched: np.ndarray, *moves: tuple[Ints, int]) -> Floats:
        """What the switched points do to the sums, as they join (+1) or leave (−1) clusters."""
        runs, k, width = self.sums.shape
        change = np.zeros((runs * k, width))
        if self.wide:  # a product with a table of who comes and goes is the quicker
            clusters = np.arange(k, dtype=np.int16)[:, np.newaxis]
            rows = np.flatnonzero(switched.any(axis=0))
            for some in (rows[part] for part in chunks(len(rows), runs * k)):
                signs = np.zeros((runs, k, len(some)), np.int8)
                for labels, sign in moves:
                    signs += sign * (labels[:, np.newaxis, some] == clusters).view(np.int8)
                change += signs.reshape(runs * k, -1).astype(float) @ self.counted[some]
        else:
            cells = np.flatnonzero(switched)
            for some in (cells[part] for part in chunks(len(cells), width)):
                run, row = np.divmod(some, len(self.points))
                values = self.counted.T.take(row, axis=1).T
                for labels, sign in moves:
                    change += sign * cluster_sums(values, k * run + labels.take(some), runs * k)
        return change.reshape(runs, k, width)
