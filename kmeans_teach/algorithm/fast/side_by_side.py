"""Where Lloyd's algorithm ends from each of many starts, without keeping any steps."""

import numpy as np

from ..distances import chunks
from ..running_sums import cluster_sums
from ..step import Floats, Ints
from .single_precision import SinglePrecision


def lloyd_side_by_side(
    points: Floats, starts: Floats, weights: Floats, max_iter: int
) -> tuple[Floats, Floats]:
    """The final centroids and WSS for ``starts``, an array of shape (runs, k, features)."""
    quick, (runs, k, features) = SinglePrecision(points), starts.shape
    offsets = points - quick.origin
    total = np.vecdot(offsets, offsets) @ weights
    # Adding up these rows gives a cluster's sum of points and, in the last column, its size.
    counted = np.column_stack([offsets, np.ones(len(points))]) * weights[:, np.newaxis]
    centroids, wss = starts.copy(), np.empty(runs)
    going = np.arange(runs)  # the runs that have not ended; ``labels`` and ``sums`` hold only these
    labels: np.ndarray = np.full((runs, len(points)), -1, np.int16)
    sums: Floats = np.zeros((runs, k, features + 1))

    for iteration in range(max_iter):
        before, labels = labels, quick.assign_each(centroids[going], labels)
        if not (moving := (labels != before).any(axis=1)).all():
            going, before, labels, sums = (a[moving] for a in (going, before, labels, sums))
            if len(going) == 0:
                break
        if iteration == 0:
            sums = np.array([cluster_sums(counted, own, k) for own in labels])
        else:
            sums += _change(counted, before, labels, k)
        sizes = sums[..., -1:]
        filled = sizes > weights.min() / 2
        shifts = sums[..., :-1] / np.where(filled, sizes, 1)
        centroids[going] = np.where(filled, quick.origin + shifts, centroids[going])
        wss[going] = total - (shifts * sums[..., :-1]).sum(axis=(1, 2))
        # If the clusters leave next to nothing of the total, rounding shows, so measure afresh.
        for tight in np.flatnonzero(wss[going] < 1e-4 * total):
            run, own = going[tight], labels[tight]
            sums[tight] = cluster_sums(counted, own, k)
            wss[run] = _recentre(centroids[run], points, own, weights)
    return centroids, wss


def _change(counted: Floats, before: Ints, after: Ints, k: int) -> Floats:
    """What the points that switch do to each cluster's sums, as they join (+1) and leave (−1)."""
    runs, clusters = len(after), np.arange(k, dtype=after.dtype)[:, np.newaxis]
    change = np.zeros((runs * k, counted.shape[1]))
    switched = np.flatnonzero((before != after).any(axis=0))
    for rows in (switched[part] for part in chunks(len(switched), runs * k)):
        joins, leaves = (side.take(rows, 1)[:, np.newaxis] == clusters for side in (after, before))
        signs = joins.view(np.int8) - leaves.view(np.int8)
        change += signs.reshape(runs * k, -1).astype(float) @ counted.take(rows, axis=0)
    return change.reshape(runs, k, -1)


def _recentre(centroids: Floats, points: Floats, labels: Ints, weights: Floats) -> float:
    """Correct centroids that are nearly at their means, in place, and return the WSS."""
    k = len(centroids)
    pulls = cluster_sums((points - centroids[labels]) * weights[:, np.newaxis], labels, k)
    sizes = np.bincount(labels, weights, k)
    centroids += pulls / np.where(sizes > 0, sizes, 1)[:, np.newaxis]
    offsets = points - centroids[labels]
    return float(np.vecdot(offsets, offsets) @ weights)
