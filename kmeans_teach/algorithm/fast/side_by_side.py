"""Where Lloyd's algorithm ends from each of many starts, without keeping any steps."""

from typing import Any

import numpy as np

from ..step import Floats, Ints
from .clusterings import Clusterings
from .single_precision import Screen

RACE_FROM = 1000  # rows; with fewer, every restart is taken to its end
SETTLED = 1e-4  # a run in a race is over once an iteration takes less than this share off its cost


def side_by_side(
    points: Floats,
    starts: Floats,
    max_iter: int,
    patience: int | None = None,
    weights: Floats | None = None,
    labels: Ints | None = None,
) -> tuple[Floats, Floats]:
    """The final centroids and WSS for ``starts``, an array of shape (runs, k, features).

    Given ``patience``, it is a race, which only sees who would win. Its runs take short cuts, and
    drop out once they are no longer in the running.
    ``labels`` are the clusters that the points are in already, if any.
    """
    screen, (count, k, features) = Screen(points), starts.shape
    weights = np.ones(len(points)) if weights is None else weights
    clusters = Clusterings(points, screen.origin, weights, count, k)
    if labels is not None:
        clusters.begin_at(labels)
    centroids, wss = starts.copy(), np.full(count, np.inf)
    going = np.arange(count)  # the runs that have not ended; ``clusters`` holds only these

    for iteration in range(max_iter):
        now = centroids[going]
        keep = clusters.move(screen.assign_each(now, clusters.labels)) | (iteration == 0)
        means, latest = clusters.update(now)
        pace, centroids[going], wss[going] = wss[going] - latest, means, latest
        if patience is not None:
            keep &= in_the_running(latest, pace, wss.min(), patience)
            if 1 < iteration < max_iter - 1 and k > features and len(points) >= RACE_FROM:
                # Crowded centroids creep the same way for many iterations, so let them stride out.
                centroids[going[keep]] += 0.7 * (means - now)[keep]
        if not keep.any():
            break
        going = going[keep]
        clusters.keep(keep)
    return centroids, wss


def in_the_running(cost: Any, pace: Any, leader: float, patience: int) -> Any:
    """Is it still falling, at a pace that would catch the leader within ``patience`` iterations?"""
    return (pace > SETTLED * cost) & (cost - patience * pace < leader)
