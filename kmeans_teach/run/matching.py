"""Cluster numbers mean nothing, so two clusterings are compared by pairing their clusters up."""

import numpy as np

from ..algorithm.step import Ints


def partners(a: Ints, b: Ints, k_a: int, k_b: int) -> Ints:
    """For each of b's clusters, the one of a's that it is paired with so that most rows agree.

    Clusters that are left over get numbers from ``k_a`` up. Rows labelled −1 are ignored.
    """
    both = (a >= 0) & (b >= 0)
    overlap = np.bincount(b[both] * k_a + a[both], minlength=k_a * k_b).reshape(k_b, k_a)
    if k_b <= k_a:
        return best_pairing(overlap)
    paired = np.full(k_b, -1)
    paired[best_pairing(overlap.T)] = np.arange(k_a)
    paired[paired < 0] = np.arange(k_a, k_b)
    return paired


def disagreements(a: Ints, b: Ints) -> Ints:
    """The rows that the two clusterings put in clusters that are not partners."""
    paired = partners(a, b, a.max() + 1, b.max() + 1)
    both = np.flatnonzero((a >= 0) & (b >= 0))
    return both[paired[b[both]] != a[both]]


def best_pairing(scores: Ints) -> Ints:
    """A different column for each row of a table that has enough, for the highest total score.

    Rows join one at a time. A newcomer may take a column that is held, whose holder then takes
    another, and so on until someone takes a free one. The chain that gains most is carried out.

    >>> best_pairing(np.array([[9, 8], [7, 1]])).tolist()
    [1, 0]
    """
    held = np.full(len(scores), -1)  # each row's column
    for newcomer in range(len(scores)):
        gain = scores[newcomer].copy()  # of the best chain so far that ends at each column
        taker = np.full(len(gain), newcomer)  # the row that takes the column, in that chain
        free = np.delete(np.arange(len(gain)), held[:newcomer])
        # No chain can gain more than the newcomer's best column, so if that is free, none is tried.
        rows = np.arange(0 if gain[free].max() == gain.max() else newcomer)
        while len(rows):
            moved = scores[rows] + (gain[held[rows]] - scores[rows, held[rows]])[:, np.newaxis]
            better = moved.max(axis=0) > gain
            taker[better] = rows[moved[:, better].argmax(axis=0)]
            gain = np.maximum(gain, moved.max(axis=0))
            rows = np.flatnonzero(better[held[:newcomer]])
        column = free[gain[free].argmax()]
        while column >= 0:
            row = taker[column]
            held[row], column = column, held[row]
    return held
