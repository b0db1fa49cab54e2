"""Where things are, in words, for a reader who cannot see the picture."""

import numpy as np

from ..algorithm.step import Floats
from ..explanation.naming import called
from ..run import Run
from ..words import count, listing, number_like, shorten


def place(run: Run, point: Floats) -> str:
    """A position in original units, and then as it was clustered, if that differs."""
    names = (shorten(name, 30) for name in run.columns)
    said = ", ".join(map("{} {}".format, names, in_original_units(run, point)))
    if not run.scaler.changes_values:
        return said
    scaled = ", ".join(map(number_like, point.tolist(), np.ptp(run.points, axis=0).tolist()))
    return f"{said} ({run.scaler.name}: {scaled})"


def centroid_places(run: Run, centroids: Floats) -> str:
    return " ".join(
        f"Centroid {called(run, cluster)} is at {place(run, centroid)}."
        for cluster, centroid in enumerate(centroids)
    )


def cloud(run: Run, points: Floats) -> str:
    """Where some points lie: each of them if they are few, or else the middle half."""
    if len(points) <= 8:
        each = "; ".join(place(run, point) for point in points)
        return f"It has {count(len(points), 'point')}, at {each}."
    low, high = (in_original_units(run, at) for at in np.quantile(points, [0.25, 0.75], axis=0))
    ranges = map("from {} to {} in {}".format, low, high, (shorten(c, 30) for c in run.columns))
    return f"It has {count(len(points), 'point')}. The middle half lie {listing(ranges)}."


def in_original_units(run: Run, point: Floats) -> list[str]:
    return list(map(number_like, run.scaler.undo(point).tolist(), run.spread.tolist()))
