"""The exercises of lesson 9."""

import math
from typing import Any

from ...data.catalogue import load
from ..defining import exercise
from .fitted import unscaled_model


def _poster(answer: Any) -> bool:
    unscaled_model(answer, 4, load("photo").to_numpy(float))
    return True


exercise(
    "9.1",
    24 / math.log2(16),
    unit="time",
    why="Each pixel needs 4 bits, not 24, apart from the short list of colours.",
    hint="How many bits does it take to count to 16? Divide 24 by that.",
    traps={4: "A pixel needs that many bits. How many times smaller is that than 24?"},
)
exercise(
    "9.2",
    "b",
    choices="abc",
    why="Centroids, means and standard deviations are all learned, so all come from training rows.",
    hint="The test rows must stay unseen until the very end.",
)
exercise("9.3", _poster, why="Each pixel now needs just 2 bits, to name one of your centres.")
exercise(
    "9.4",
    20,
    unit="colour",
    why="The pixels take 5 bits each, and the 480 bits that are left hold 20 colours.",
    hint="Find the most bits that each pixel can have. Then see what is left for the list.",
    traps={
        32: "Five bits can name that many, but their list would not fit.",
        16: "That fits, but so does a larger k. It does not have to be a power of two.",
    },
)
