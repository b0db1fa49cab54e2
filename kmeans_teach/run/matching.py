"""Cluster numbers mean nothing, so two clusterings are compared by pairing their clusters up."""

import numpy as np

from ..algorithm.step import Ints


def partners(a: Ints, b: Ints, k_a: int, k_b: int) -> Ints:
    """For each of b's clusters, the one of a's that it is paired with so that most rows agree.

    Clusters that are left over get numbers from ``k_a`` up. Rows labelled −1 are ignored.
    """
    k, both = max(k_a, k_b), (a >= 0) & (b >= 0)
    overlap = np.bincount(b[both] * k + a[both], minlength=k * k).reshape(k, k)
    return best_pairing(overlap)[:k_b]


def disagreements(a: Ints, b: Ints) -> Ints:
    """The rows that the two clusterings put in clusters that are not partners."""
    paired = partners(a, b, a.max() + 1, b.max() + 1)
    return np.flatnonzero((a >= 0) & (b >= 0) & (paired[b] != a))


def best_pairing(scores: Ints) -> Ints:
    """A different column for each row of a square table, for the highest total score.

    Rows join one at a time. A newcomer may take a column that is held, whose holder then takes
    another, and so on until someone takes a free one. The chain that gains most is carried out.

    >>> best_pairing(np.array([[9, 8], [7, 1]])).tolist()
    [1, 0]
    """
    held = np.full(len(scores), -1)  # each row's column
    for newcomer in range(len(scores)):
        gain = scores[newcomer].copy()  # of the best chain so far that ends at each column
        taker = np.full(len(scores), newcomer)  # the row that takes the column, in that chain
        while True:
            before = gain.copy()
            for row, column in enumerate(held[:newcomer]):
                moved = gain[column] - scores[row, column] + scores[row]
                taker[moved > gain] = row
                gain = np.maximum(gain, moved)
            if (gain == before).all():
                break
        free = np.setdiff1d(np.arange(len(scores)), held)
        column = free[gain[free].argmax()]
        while column >= 0:
            row = taker[column]
            held[row], column = column, held[row]
    return held
