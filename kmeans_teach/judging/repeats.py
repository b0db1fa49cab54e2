"""Repeated values. Rounding, a floor or a cap piles rows up without making them a group."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..algorithm.step import Floats

FEWEST_LEVELS = 8  # with fewer different values, there is no telling how common one should be


def unrounded(points: Floats, values: Floats) -> Floats:
    """Spread repeated values out, since the space between a count of 2 and of 3 is no gap.

    ``values`` are the same points in their original units, where rounding can be recognised.
    """
    rng, points = np.random.default_rng(0), points.copy()
    for column, original in zip(points.T, values.T, strict=True):
        levels, first, level, repeats = np.unique(
            original, return_index=True, return_inverse=True, return_counts=True
        )
        if 1 < len(levels) < len(column):
            steps = np.diff(column[first]) * _due_to_rounding(np.diff(levels))
            reach = np.pad(steps, 1, mode="edge") / 2
            down, up = reach[level], reach[level + 1]
            column += np.where(repeats[level] > 1, rng.random(len(column)) * (down + up) - down, 0)
    return points


def _due_to_rounding(steps: Floats) -> Floats:
    """What fraction of each step, from one of a feature's values to the next, is mere rounding."""
    if (steps == steps.round()).all() and steps.max() < 2**53:
        unit = np.gcd.reduce(steps.astype(np.int64)) if len(steps) > 2 else 1
        return unit / steps
    beside = np.pad(steps, 1, mode="edge")
    return np.minimum(1, 3 * np.minimum(beside[:-2], beside[2:]) / steps)


def in_spikes(points: Floats) -> np.ndarray:
    """Mark, in each feature, the rows that make a value much commoner than the values near it.

    >>> marks = np.array([[91.0, 92, 93, 94, 96, 97, 98, 99] + [100] * 30]).T
    >>> int(in_spikes(marks).sum())
    29
    """
    rng = np.random.default_rng(1)  # not the seed of ``unrounded``, or the two would go together
    surplus = np.zeros(points.shape, bool)
    for column, marks in zip(points.T, surplus.T, strict=True):
        levels, level, repeats = np.unique(column, return_inverse=True, return_counts=True)
        if len(levels) < FEWEST_LEVELS or repeats.max() <= 5:
            continue
        usual = np.median(sliding_window_view(np.pad(repeats, 3, "reflect"), 7), axis=1)
        # A value that lies far from every other one has a real gap beside it.
        steps = np.pad(np.diff(levels), 1, constant_values=np.inf)
        apart = np.minimum(steps[:-1], steps[1:]) > np.ptp(np.quantile(levels, [0.25, 0.75]))
        is_spike = (repeats > usual + 4 * np.sqrt(usual)) & ~apart  # more than chance would give
        allowed = np.where(is_spike, usual, repeats)
        order = np.lexsort([rng.random(len(column)), level])  # equal values are shuffled
        last_allowed = repeats.cumsum() - repeats + allowed
        marks[order] = np.arange(1, len(column) + 1) > last_allowed[level[order]]
    return surplus
