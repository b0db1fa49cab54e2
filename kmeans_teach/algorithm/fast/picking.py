"""The two slow parts of k-means++: drawing points by weight, and comparing those drawn."""

import numpy as np

from ..distances import SquaredDistances
from ..rules import nearest
from ..step import Floats, Ints

SECTOR = 64  # slots


def spin(weights: Floats, draws: Floats) -> Ints:
    """Each row of ``weights`` is a roulette wheel, and each of its ``draws`` (0 to 1) is a spin.

    A running total over every slot is slow, so find the sector first and then the slot in it.
    """
    wheel, slots = np.arange(len(weights))[:, np.newaxis], weights.shape[1]
    sectors = np.add.reduceat(weights, np.arange(0, slots, SECTOR), axis=1)
    ends = sectors.cumsum(axis=1)
    balls = draws * ends[:, -1:]
    sector = (ends[:, np.newaxis, :-1] <= balls[..., np.newaxis]).sum(axis=2)

    places = np.minimum(SECTOR * sector[..., np.newaxis] + np.arange(SECTOR), slots - 1)
    balls -= (ends - sectors)[wheel, sector]
    passed = weights[wheel[..., np.newaxis], places].cumsum(axis=2) <= balls[..., np.newaxis]
    return np.minimum(SECTOR * sector + passed.sum(axis=2), slots - 1)


def best_candidates(
    distances: SquaredDistances, candidates: Floats, gaps: Floats
) -> tuple[Ints, Floats]:
    """For each start, which of its candidates leaves the least WSS, and the gaps that it leaves.

    ``candidates`` has shape (starts, draws, features), and ``gaps`` (starts, points).
    """
    each, (n, features) = np.arange(len(gaps)), distances.points.shape
    if n < 1000 or len(gaps) == 1 or features > 15:  # keep every measurement, not to repeat it
        outcomes = distances(candidates)
        best = nearest(np.minimum(outcomes, gaps[:, np.newaxis], out=outcomes).sum(axis=2))
        return best, outcomes[each, best]

    wss = np.zeros(candidates.shape[:2])
    for rows, table in distances.in_chunks(candidates, good_to=1e-9 * gaps.sum(axis=1).min()):
        wss += np.minimum(table, gaps[:, np.newaxis, rows], out=table).sum(axis=2)
    best = nearest(abs(wss))
    for rows, table in distances.in_chunks(candidates[each, best]):
        np.minimum(gaps[:, rows], table, out=gaps[:, rows])
    return best, gaps
