"""A few thousand points that can stand in for a large table."""

import numpy as np
from numpy.random import Generator

from .checks import count_distinct
from .metrics import EUCLIDEAN
from .starts import Pool, greedy_plus_plus
from .step import Floats

ALL_ROWS_UP_TO = 10_000
SAMPLE = 2_000  # points
PER_CLUSTER = 100  # points; so a large k gets a larger sample


def sample(pool: Pool, k: int, rng: Generator) -> Pool:
    """The points to compare starts on. Unless the table is large, that is all of them.

    A plain random sample could miss a rare, far group. So such points get a better chance, and
    to make up for it each one stands for fewer rows.
    """
    rows, size = len(pool.points), max(SAMPLE, PER_CLUSTER * k)
    if rows <= max(ALL_ROWS_UP_TO, 2 * size):
        return pool
    luck, share = rng.random(rows), size / rows
    few = pool.points[luck < share / 3]
    chances = np.minimum(share * _importance(pool.points, few, k, rng), 1)
    taken = np.flatnonzero(luck < chances)
    points = pool.points[taken]
    return Pool(points, 1 / chances[taken]) if count_distinct(points, k) == k else pool


def _importance(points: Floats, few: Floats, k: int, rng: Generator) -> Floats:
    """How much each point matters to a rough clustering, made from a few of them. 1 is usual.

    A third is the same for all, a third goes by distance, and a third is shared out by cluster.
    """
    centroids = greedy_plus_plus(Pool(few), k, rng)
    labels, squared = EUCLIDEAN.nearest(points, centroids)
    usual = EUCLIDEAN.nearest(few, centroids)[1].mean()  # which no wild outlier can swamp
    far = squared / usual if usual > 0 else np.where(squared > 0, np.inf, 0)
    return (1 + far + len(points) / k / np.bincount(labels)[labels]) / 3
