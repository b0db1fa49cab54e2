"""The exercises of lesson 2."""

import math
from typing import Any

import numpy as np

from ...data.catalogue import load_features
from ..defining import exercise
from .fitted import unscaled_model


def _from_the_as(answer: Any) -> bool:
    points = load_features("eight_points").values
    start = unscaled_model(answer, 3, points).init
    if isinstance(start, str) or callable(start):
        return False
    return sorted(np.asarray(start).tolist()) == sorted(points[:3].tolist())


exercise(
    "2.1",
    math.dist((2, 3), (7, 15)),
    why="The differences are 5 and 12, and 25 + 144 is 169.",
    hint="Subtract, square, add, and then take the square root.",
    traps={
        169: "That is the squared distance. Take its root.",
        17: "Square the differences first.",
    },
)
exercise(
    "2.5",
    _from_the_as,
    why="Step through it, and compare its path with the one from A1, B1 and C1.",
    hint='Give the rows A1, A2 and A3 as init. exam.loc[["A1", ...]] picks rows by name.',
)
exercise(
    "2.6",
    16,
    why="The clusters are PQR and STU, with centroids (2, 3) and (8, 6). Each adds 8.",
    hint="Your first update should give (2, 2) and (6.5, 5.75). Continue from there.",
    traps={
        123: "That is WSS after the first assign. Now update, and go on.",
        37.75: "That is WSS after the first update. Does any point switch next?",
        25.9375: "That is WSS after the second assign. Update once more.",
        4 + 4 * 2**0.5: "That adds the final distances. Square each one first.",
    },
)
