"""The ways to choose starting centroids."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from numpy.random import Generator

from .checks import extent
from .distances import SquaredDistances
from .lloyd import update
from .rules import first_lowest
from .step import Floats, Ints


class Pool:
    """The points that starts are drawn from. A point of weight 3 stands for three rows."""

    def __init__(self, points: Floats, weights: Floats | None = None) -> None:
        self.points = points
        self.weights = np.ones(len(points)) if weights is None else weights

    @cached_property
    def squared_distances(self) -> Callable[[Ints | list[int]], Floats]:
        """Takes some rows, and gives a line of distances for each."""
        return SquaredDistances(self.points).from_rows


def plus_plus(pool: Pool, k: int, rng: Generator, draws: int = 1) -> Floats:
    """k-means++. With several ``draws`` for each pick it is greedy, and keeps the best of them."""
    luck = rng.random((k, draws))
    picks = [lottery(pool.weights, luck[0])[0]]  # any point, at random
    squared = pool.squared_distances(picks)[0]  # from each point to its nearest pick so far
    while len(picks) < k:
        drawn = lottery(pool.weights * squared, luck[len(picks)])  # far points have more tickets
        outcomes = np.minimum(squared, pool.squared_distances(drawn))
        best = first_lowest(outcomes @ pool.weights)  # the draw that leaves the lowest WSS
        picks.append(drawn[best])
        squared = outcomes[best]
    return pool.points[picks]


def lottery(tickets: Floats, luck: Floats) -> Ints:
    """A winner for each random number from 0 to 1. A point's chance is its share of the tickets."""
    running_total = tickets.cumsum()
    return running_total[:-1].searchsorted(luck * running_total[-1], side="right")


def greedy_plus_plus(pool: Pool, k: int, rng: Generator) -> Floats:
    return plus_plus(pool, k, rng, greedy_draws(k))


def greedy_draws(k: int) -> int:
    """How many draws greedy k-means++ compares for each pick, as in scikit-learn."""
    return 2 + int(np.log(k))


def rows(pool: Pool, k: int, rng: Generator) -> Floats:
    """k different points, all equally likely."""
    picks, tickets = [], pool.weights.copy()
    for luck in rng.random((k, 1)):
        picks.append(lottery(tickets, luck)[0])
        tickets[pool.squared_distances(picks[-1:])[0] == 0] = 0  # that point, and its copies
    return pool.points[picks]


def box(pool: Pool, k: int, rng: Generator) -> Floats:
    """Anywhere within the range of the data."""
    low, high = extent(pool.points)
    return low + rng.random((k, len(low))) * (high - low)


def partition(pool: Pool, k: int, rng: Generator) -> Floats:
    """The means of k random groups of equal size."""
    groups = rng.permutation(len(pool.points)) % k
    return update(pool.points, groups, pool.points[:k])


STARTS: dict[str, Callable[[Pool, int, Generator], Floats]] = {
    "greedy-k-means++": greedy_plus_plus,
    "k-means++": plus_plus,
    "rows": rows,
    "box": box,
    "partition": partition,
}
