"""The runs on which a student's functions are tried. Each adds one difficulty to the first."""

from functools import cache

import numpy as np

from ..run import Run, kmeans

PLANE = np.column_stack(
    [[12, 8, 7, 10, 7, 5, 10, 3, 6, 2, 7], [6, 9, 5, 5, 11, 10, 12, 8, 12, 11, 1]]
)
START = np.array([[6, 6], [6, 5], [9, 12]])
# A loop may fairly break a tie its own way, or stop when the centroids move very little.
NOT_FOR_LOOPS = ("a tie", "close calls", "very small numbers")


@cache
def cases() -> dict[str, Run]:
    """By what each has. The small ones come first, since their arithmetic is easy to follow."""
    wide = np.random.default_rng(0).normal(scale=5, size=(60, 6)).round(1)
    # The first centroid never moves, while the others creep along for many iterations.
    slow = [[-900, 0], [-902, 0], *([x, x % 2] for x in np.geomspace(7, 800, 40).round(2))]
    tables = {
        "eleven points": (PLANE, START),
        "a tie": ([[0, 0], [1, 3], [3, 1], [5, 3], [7, 0]], [[1, 1], [5, 1]]),
        "three features": (
            [[1, 0, 9], [0, 1, 1], [4, 1, 8], [5, 0, 0], [3, 7, 7], [1, 7, 0], [6, 1, 2]],
            [[4, 4, 9], [0, 0, 0]],
        ),
        "repeated points and a lone one": (
            [[1, 1], [1, 1], [1, 1], [2, 5], [9, 8], [3, 1], [3, 1]],
            [[1, 1], [8, 8]],
        ),
        "close calls": (
            [[5, 0], [5.02, 0], [3.53, 3.53], [3.55, 3.55], [12, 9]],
            [[0, 0], [10.02, 0], [7.08, 7.08]],
        ),
        "large and negative numbers": (PLANE * 90_001 - 400_000, [[-3e5, 0], [0, 3e5]]),
        "very small numbers": (PLANE / 70_000, START / 70_000),
        "six features and twelve centroids": (wide, wide[:12]),
        "many iterations": (slow, [[-901, 0], *slow[2:7]]),
        "an empty cluster": (PLANE, [[6, 4], [22, 1], [7, 9]]),
        "its last cluster empty": (PLANE, [[6, 4], [7, 9], [22, 1]]),
    }
    return {
        case: kmeans(points, len(start), init=start, standardize=False)
        for case, (points, start) in tables.items()
    }
