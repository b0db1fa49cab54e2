"""The exercises of lesson 12."""

import math
from typing import Any

import numpy as np

from ...data.catalogue import load_features
from ...run import kmeans
from ..answers import in_parts, read_number
from ..defining import exercise
from ..marking import NotYet
from .fitted import unscaled_model


def _swapped(answer: Any) -> bool:
    blobs = load_features("blobs")
    model = unscaled_model(answer, 5, blobs.values)
    start = [[3, 4], [6, 11], [4, 11], [11, 10], [10, 3]]
    stuck = kmeans(blobs, 5, init=start, standardize=False).centroids
    if isinstance(model.init, str) or callable(model.init):
        raise NotYet("Give your changed centroids as init.")
    # Near enough to allow for centroids that were copied from the rounded printout.
    kept = sum(abs(np.asarray(model.init) - old).max(axis=1).min() < 0.1 for old in stuck)
    if kept != 4:
        raise NotYet(f"Your start keeps {kept} of the stuck model's centroids, and should keep 4.")
    return model.inertia_ < 1.001 * kmeans(blobs, 5, standardize=False).wss


def _tipping_points(for_means: Any, for_medians: Any) -> bool:
    means, medians = read_number(for_means), read_number(for_medians)
    if (means, medians) == (20, 70):
        raise NotYet("Those are the distances beyond 10. Give x itself.")
    if not math.isclose(means, 30):
        raise NotYet(
            "For k-means, find the WSS of the merged groups, and then that of the outlier with "
            "the seven at 10. Remember that the outlier moves their mean."
        )
    return math.isclose(medians, 80)


exercise(
    "12.1",
    17,
    why="It is 5 across and 12 up. The straight line, at 13, is shorter.",
    hint="Take the size of each difference, and add them.",
    traps={13: "That is the straight line. A taxi goes across, and then up."},
)
exercise(
    "12.2",
    [2, 4],
    why="Each feature has its own median, so the centre need not be one of the points.",
    hint="Sort the x values and take the middle one. Then do the same for y.",
    traps={
        (4, 14 / 3): "That is the mean. Take each feature's middle value.",
        (2, 1): "That is the point with the middle x. Sort the y values separately.",
    },
)
exercise(
    "12.3",
    _swapped,
    why="One centroid moved by hand, and the ordinary steps did the rest.",
    hint="It is still stuck. Move a centroid from the blob with two to the blobs that share one.",
)
exercise(
    "12.4",
    in_parts(_tipping_points, "[x for k-means, x for k-medians]"),
    why="With medians the outlier must be much farther away, but then it gets its own centre too.",
    hint="The first is right. For k-medians, do not square the distances. Does the median move?",
)
