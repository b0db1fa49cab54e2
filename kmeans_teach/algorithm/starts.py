"""The ways to choose starting centroids.

Each makes ``count`` starts at once, as an array of shape (count, k, features).
"""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from .checks import extent
from .distances import SquaredDistances
from .fast.picking import best_candidates, spin
from .lloyd import update
from .step import Floats


def rows(distances: SquaredDistances, k: int, count: int, rng: Generator) -> Floats:
    """k different points, all equally likely."""
    return _pick(distances, rng.random((count, k, 1)), weight=np.sign)


def plus_plus(distances: SquaredDistances, k: int, count: int, rng: Generator) -> Floats:
    """Each pick favours points by their squared distance to the nearest earlier pick."""
    return _pick(distances, rng.random((count, k, 1)))


def greedy_plus_plus(distances: SquaredDistances, k: int, count: int, rng: Generator) -> Floats:
    """As k-means++, but each pick is the best of a few such draws."""
    return _pick(distances, rng.random((count, k, candidates(k))))


def box(distances: SquaredDistances, k: int, count: int, rng: Generator) -> Floats:
    """Anywhere within the range of the data."""
    low, high = extent(distances.points)
    return low + rng.random((count, k, len(low))) * (high - low)


def partition(distances: SquaredDistances, k: int, count: int, rng: Generator) -> Floats:
    """The means of k random groups of equal size."""
    points = distances.points
    dealt = (rng.permutation(len(points)) % k for _ in range(count))
    return np.array([update(points, groups, points[:k]) for groups in dealt])


STARTS: dict[str, Callable[[SquaredDistances, int, int, Generator], Floats]] = {
    "greedy-k-means++": greedy_plus_plus,
    "k-means++": plus_plus,
    "rows": rows,
    "box": box,
    "partition": partition,
}


def candidates(k: int) -> int:
    """How many draws greedy k-means++ compares for each pick, as in scikit-learn."""
    return 2 + int(np.log(k))


def _pick(
    distances: SquaredDistances, draws: Floats, weight: Callable[[Floats], Floats] = np.asarray
) -> Floats:
    """Pick points one by one, with uniform ``draws`` of shape (count, k, candidates)."""
    points, (count, k, _) = distances.points, draws.shape
    picks = np.empty((count, k), np.intp)
    picks[:, 0] = draws[:, 0, 0] * len(points)
    gaps = distances(points[picks[:, 0]])  # squared distance to the nearest pick so far

    for turn in range(1, k):
        drawn = spin(weight(gaps), draws[:, turn])
        best, gaps = best_candidates(distances, points[drawn], gaps)
        picks[:, turn] = drawn[np.arange(count), best]
    return points[picks]
