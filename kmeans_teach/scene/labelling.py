"""Finding room for labels. ``web/labels.js`` does the same on the canvas."""

import numpy as np

from ..algorithm.step import Floats

# Up and to the right is the usual place, so it comes first.
_ANGLES = np.radians([45, 135, -45, -135, 90, 0, 180, -90])
WAYS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
UP_OR_DOWN = WAYS[[4, 7]]


def boxes(middles: Floats, half: Floats | float) -> Floats:
    """The lowest and highest corner of a box around each of these spots."""
    return np.stack([middles - half, middles + half], axis=1)


def leaning(way: Floats) -> tuple[int, int]:
    """Whether words set off in this direction lie right or left (±1, or 0), and up or down."""
    right, up = way
    return int(np.sign(right)) if abs(right) > 0.3 else 0, int(np.sign(up)) if abs(up) > 0.6 else 0


class LabelPlacer:
    """Places labels one at a time, inside the box ``frame`` and clear of the boxes ``taken``."""

    def __init__(self, frame: Floats, taken: Floats) -> None:
        self.frame, self.taken = frame, taken

    def place(self, spot: Floats, size: Floats, gap: float, ways: Floats = WAYS) -> Floats:
        """The best direction for a label of this width and height, ``gap`` away from its spot."""
        choices = boxes(spot + gap * ways + size / 2 * [leaning(way) for way in ways], size / 2)
        hidden = _overlaps(choices, self.taken) - _overlaps(choices, self.frame[np.newaxis])
        best = hidden.round(3).argmin()
        self.taken = np.vstack([self.taken, choices[[best]]])
        return ways[best]


def _overlaps(these: Floats, others: Floats) -> Floats:
    """The area that each of these boxes shares with the others."""
    low = np.maximum(these[:, np.newaxis, 0], others[:, 0])
    high = np.minimum(these[:, np.newaxis, 1], others[:, 1])
    return (high - low).clip(0).prod(axis=2).sum(axis=1)
