"""The two cases that textbooks leave open: ties and empty clusters."""

import numpy as np

from .step import Floats, Ints

# On paper 0.3 is exactly halfway from 0.1 to 0.5; in binary it is not. So numbers that agree to
# ten digits count as equal.
TIE = 1e-10


def lowest(values: Floats) -> np.ndarray:
    """Mark, along the last axis, the lowest value and any that tie with it."""
    return values <= values.min(axis=-1, keepdims=True) * (1 + TIE)


def nearest(distances: Floats, labels: Ints | None = None) -> Ints:
    """Each row's winner. A tie keeps a point where it is; otherwise the lowest number wins."""
    best = lowest(distances)
    k = best.shape[-1]
    # best.argmax(axis=-1), in a form that NumPy does several times faster on many short rows.
    countdown = np.arange(k, 0, -1, dtype=np.min_scalar_type(k))
    first = (k - (best * countdown).max(axis=-1, initial=1)).astype(np.intp)
    if labels is None or np.count_nonzero(best) == first.size:
        return first
    stays = np.take_along_axis(best, labels[..., np.newaxis], axis=-1)[..., 0] & (labels >= 0)
    return np.where(stays, labels, first)


def relocate(points: Floats, labels: Ints, centroids: Floats) -> Floats:
    """Put each empty cluster's centroid on the point that is farthest from its own centroid."""
    centroids = centroids.copy()
    sizes = np.bincount(labels, minlength=len(centroids))
    if sizes.all():
        return centroids
    gaps = ((points - centroids[labels]) ** 2).sum(axis=1)
    for cluster in np.flatnonzero(sizes == 0):
        centroids[cluster] = points[(gaps >= gaps.max() * (1 - TIE)).argmax()]
        # The next empty cluster must not land on the same spot.
        gaps = np.minimum(gaps, ((points - centroids[cluster]) ** 2).sum(axis=1))
    return centroids
