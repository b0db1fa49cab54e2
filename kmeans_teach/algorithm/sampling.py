"""A few thousand points that can stand in for a large table."""

import numpy as np
from numpy.random import Generator

from .checks import count_distinct
from .starts import Pool, lottery
from .step import Floats

ALL_ROWS_UP_TO = 10_000
SAMPLE = 3_000  # points
PER_CLUSTER = 250  # points; so a large k gets a larger sample


def sample(pool: Pool, k: int, rng: Generator) -> Pool:
    """The points to compare starts on. Unless the table is large, that is all of them.

    A plain random sample could miss a rare, far group. So far points get a better chance, and
    to make up for it each one stands for fewer rows.
    """
    rows, size = len(pool.points), max(SAMPLE, PER_CLUSTER * k)
    if rows <= max(ALL_ROWS_UP_TO, 2 * size):
        return pool
    chances = _best_chances(pool, k, rng)
    chances = np.minimum(size * chances / chances.sum(), 1)
    taken = np.flatnonzero(rng.random(rows) < chances)
    points = pool.points[taken]
    return Pool(points, 1 / chances[taken]) if count_distinct(points, k) == k else pool


def _best_chances(pool: Pool, k: int, rng: Generator) -> Floats:
    """The best chance that each point has at any pick, during one k-means++ on every row."""
    rows = len(pool.points)
    best = chances = np.full(rows, 1 / rows)
    squared = np.full(rows, np.inf)
    for luck in rng.random((k - 1, 1)):
        squared = np.minimum(squared, pool.squared_distances(lottery(chances, luck))[0])
        chances = squared / squared.sum()
        best = np.maximum(best, chances)
    return best
