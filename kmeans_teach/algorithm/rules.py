"""The cases that textbooks leave open: ties, empty clusters and cycles."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from hashlib import sha256

import numpy as np

from .step import Floats, Ints, Step

# On paper 0.3 is exactly halfway from 0.1 to 0.5; in binary it is not. So numbers that agree to
# ten digits count as equal.
TIE = 1e-10


def lowest(values: Floats) -> np.ndarray:
    """Mark, along the last axis, the lowest value and any that tie with it."""
    return values <= values.min(axis=-1, keepdims=True) * (1 + TIE)


def first_lowest(values: Floats) -> int:
    """Where the lowest of a few values is. In a tie, the first wins."""
    listed = values.tolist()  # NumPy is slower for so few
    tie = min(listed) * (1 + TIE)
    return next(place for place, value in enumerate(listed) if value <= tie)


def nearest(distances: Floats, labels: Ints | None = None) -> Ints:
    """Each row's winner. A tie keeps a point where it is; otherwise the lowest number wins."""
    best = lowest(distances)
    first = best.argmax(axis=-1)
    if labels is None or np.count_nonzero(best) == first.size:
        return first
    stays = np.take_along_axis(best, labels[..., np.newaxis], axis=-1)[..., 0] & (labels >= 0)
    return np.where(stays, labels, first)


def relocate(points: Floats, labels: Ints, centroids: Floats, power: int = 2) -> Floats:
    """Put each empty cluster's centroid on the point that is farthest from its own centroid."""
    centroids = centroids.copy()
    sizes = np.bincount(labels, minlength=len(centroids))
    if sizes.all():
        return centroids
    gaps = (abs(points - centroids[labels]) ** power).sum(axis=1)
    for cluster in np.flatnonzero(sizes == 0):
        centroids[cluster] = points[(gaps >= gaps.max() * (1 - TIE)).argmax()]
        # The next empty cluster must not land on the same spot.
        gaps = np.minimum(gaps, (abs(points - centroids[cluster]) ** power).sum(axis=1))
    return centroids


def until_cycle(steps: Iterable[Step]) -> Iterator[Step]:
    """The same steps, stopping at an update that ends just as an earlier one did."""
    seen: dict[bytes, int] = {}
    for step in steps:
        if step.kind == "update":
            state = sha256(step.centroids.tobytes() + step.labels.tobytes()).digest()
            if state in seen:
                yield replace(step, repeats=seen[state])
                return
            seen[state] = step.iteration
        yield step
