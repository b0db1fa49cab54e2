"""Hierarchical clustering as the textbook gives it: merge the two closest clusters, and repeat.

All that it needs is a table of distances. A cluster goes by its first point, whose row and column
of the table it keeps. The distances of a cluster that has been merged away are infinite.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from .rules import TIE, lowest
from .step import Floats, Ints


class Merge(NamedTuple):
    """Cluster ``b`` joins cluster ``a``, which comes before it in the table."""

    a: int
    b: int
    distance: float
    tied: bool  # whether another pair was just as close


# A linkage says how far every cluster is from a and b, once those two have become one.
Linkage = Callable[[Floats, Ints, int, int], Floats]


def single(table: Floats, sizes: Ints, a: int, b: int) -> Floats:
    """The distance between the two closest points, one from each cluster."""
    return np.minimum(table[a], table[b])


def complete(table: Floats, sizes: Ints, a: int, b: int) -> Floats:
    """The distance between the two farthest points."""
    return np.maximum(table[a], table[b])


def average(table: Floats, sizes: Ints, a: int, b: int) -> Floats:
    """The mean distance of all the pairs of points."""
    return (sizes[a] * table[a] + sizes[b] * table[b]) / (sizes[a] + sizes[b])


def ward(table: Floats, sizes: Ints, a: int, b: int) -> Floats:
    """√(2 × the WSS that merging would add), by Lance and Williams's formula."""
    squares = (sizes[a] + sizes) * table[a] ** 2 + (sizes[b] + sizes) * table[b] ** 2
    return np.sqrt((squares - sizes * table[a, b] ** 2) / (sizes[a] + sizes[b] + sizes))


LINKAGES = {"ward": ward, "single": single, "complete": complete, "average": average}


def closest_pair(table: Floats, nearest: Floats) -> tuple[int, int]:
    """In a tie, the pair that comes first in the table wins."""
    a = lowest(nearest).argmax()
    b = (table[a] <= nearest.min() * (1 + TIE)).argmax()
    return int(min(a, b)), int(max(a, b))


def agglomerate(
    distances: Floats,
    linkage: Linkage,
    choose: Callable = closest_pair,  # a scikit-learn model settles ties in its own way
) -> Iterator[Merge]:
    """Yield every merge, until all the points are in one cluster."""
    table, sizes = one_cluster_each(distances)
    nearest = table.min(axis=1)  # how far each cluster is from its nearest neighbour

    for _ in range(len(table) - 1):
        a, b = choose(table, nearest)
        yield Merge(a, b, float(table[a, b]), tied=int(lowest(nearest).sum()) > 2)

        before = np.minimum(table[a], table[b])
        merge(table, sizes, a, b, linkage)
        # A cluster needs a new neighbour only if its nearest was a or b, and is now farther off.
        lost = (before <= nearest) & (table[a] > nearest)
        lost[[a, b]] = True
        nearest[lost] = table[lost].min(axis=1)


def one_cluster_each(distances: Floats) -> tuple[Floats, Ints]:
    """The table and the clusters' sizes at the start. No cluster is its own neighbour."""
    table = distances.copy()
    np.fill_diagonal(table, np.inf)
    return table, np.ones(len(table), np.intp)


def merge(table: Floats, sizes: Ints, a: int, b: int, linkage: Linkage) -> None:
    """Give a's row and column to the new cluster, and cross out b's."""
    table[a] = table[:, a] = linkage(table, sizes, a, b)
    table[b] = table[:, b] = table[a, a] = np.inf
    sizes[a] += sizes[b]


def tables(distances: Floats, linkage: Linkage, merges: Iterable[Merge]) -> Iterator[Floats]:
    """The table at the start and after each merge. It is one array, which changes each time."""
    table, sizes = one_cluster_each(distances)
    yield table
    for a, b, *_ in merges:
        merge(table, sizes, a, b, linkage)
        yield table


def groupings(n: int, merges: Iterable[Merge]) -> Iterator[Ints]:
    """The first point of each point's cluster: at the start, and after each merge."""
    firsts = np.arange(n)
    yield firsts
    for a, b, *_ in merges:
        firsts = np.where(firsts == b, a, firsts)
        yield firsts
