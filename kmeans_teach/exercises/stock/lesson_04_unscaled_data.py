"""The exercises of lesson 4."""

from ..defining import exercise
from .fitted import standardised

exercise(
    "4.1",
    ["flipper_length_mm", "flipper length", "flipper", "flippers"],
    why="Its standard deviation is the larger, so it takes most of every distance.",
    hint="Compare the standard deviations of the two columns.",
)
exercise(
    "4.2",
    [-1, 0, 1],
    why="The mean is 4 and the sample standard deviation is 2.",
    hint="Subtract the mean from each, then divide by the standard deviation.",
    traps={
        (
            -(1.5**0.5),
            0,
            1.5**0.5,
        ): "That divides by n. The sample standard deviation divides by n − 1."
    },
)
exercise(
    "4.3",
    "b",
    choices="abc",
    why="Both features are metres, and a metre east is as far to walk as a metre north.",
    hint="Look for features that already share a unit, in which a distance means something.",
)
exercise(
    "4.4",
    [0, 0.025, 0.075, 1],
    why="Because of one typing error, the other three marks use less than a tenth of the scale.",
    hint="Subtract the smallest from each, then divide by the largest minus the smallest.",
)
exercise(
    "4.5",
    lambda answer: standardised(answer, "shop_visits", 4),
    why="Without the scaler, visits would have decided almost alone.",
)
exercise(
    "4.6",
    500,
    unit="euro",
    why="The customer goes with A if a year counts for more than 500 euros, and otherwise with B.",
    hint="Write both squared distances, with each income difference divided by u. Make them equal.",
    traps={
        250: "That uses the differences as they are. Square each one first.",
        250_000: "That is u squared.",
    },
)
