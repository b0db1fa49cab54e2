"""Where Lloyd's algorithm ends from each of many starts, without keeping any steps."""

import numpy as np
from numpy.random import Generator

from ..step import Floats, Ints
from .clusterings import Clusterings
from .distances import SquaredDistances
from .screen import Screen

RACE_FROM = 1000  # rows; with fewer, every restart is taken to its end
RACE_UP_TO = 200  # clusters
SETTLED = 1e-4  # a run in a race is over once an iteration takes less than this share off its WSS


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
    one drops out if at its present pace it would not catch the leader in that many iterations.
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
        centroids[going] = means = clusters.means(now)
        latest = clusters.wss(means)
        pace, wss[going] = wss[going] - latest, latest
        if patience is not None:
            keep &= (pace > SETTLED * latest) & (latest - patience * pace < wss.min())
            if 1 < iteration < max_iter - 1 and k > features and len(points) >= RACE_FROM:
                # Crowded centroids creep the same way for many iterations, so let them stride out.
                centroids[going[keep]] += 0.7 * (means - now)[keep]
        if not keep.any():
            break
        going = going[keep]
        clusters.keep(keep)
    return centroids, wss


def race(
    distances: SquaredDistances,
    starts: Floats,
    max_iter: int,
    patience: int,
    rng: Generator,
    labels: Ints | None = None,
) -> tuple[Floats, Floats]:
    """Roughly where each start leads, and the WSS there. Many points are raced on a sample."""
    if len(starts) == 1:
        return starts, np.zeros(1)  # it wins without running
    points, n = distances.points, len(distances.points)
    size = max(3000, 400 * starts.shape[1], n // 10)
    if n <= 1.5 * size:
        return side_by_side(points, starts, max_iter, patience, labels=labels)
    # Far points sway the WSS most, so they are the likeliest to be taken, and stand for the fewest.
    far = distances(distances.origin)
    chances = np.minimum(1, size / 2 * (1 / n + far / (far.sum() or 1)))
    taken = np.flatnonzero(rng.random(n) < chances)
    labels = None if labels is None else labels[taken]
    ends, wss = side_by_side(points[taken], starts, max_iter, patience, 1 / chances[taken], labels)
    tables = distances.in_chunks(ends, good_to=1e-7 * wss.min())
    return ends, np.sum([table.min(axis=1).sum(axis=1) for _, table in tables], axis=0)
