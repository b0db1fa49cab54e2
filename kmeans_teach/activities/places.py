"""Where things are, in words, for a reader who cannot see the picture."""

import numpy as np

from ..algorithm.step import Floats
from ..explanation.naming import called
from ..run import Run
from ..words import count, listing, number_like, shorten


def place(run: Run, point: Floats) -> str:
    """A position in original units, and then as it was clustered, if that differs."""
    names = (shorten(name, 30) for name in run.columns)
    said = ", ".join(map("{} {}".format, names, _written(run, run.scaler.undo(point))))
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
    corners = run.scaler.undo(np.quantile(points, [0.25, 0.75], axis=0))
    low, high = (_written(run, corner) for corner in corners)
    ranges = map("from {} to {} in {}".format, low, high, (shorten(c, 30) for c in run.columns))
    return f"It has {count(len(points), 'point')}. The middle half lie {listing(ranges)}."


def ending(run: Run) -> str:
    """How long a run takes, and where its clusters end up."""
    centroids = (", ".join(_written(run, at)) for at in run.scaler.undo(run.steps[-1].centroids))
    clusters = (
        f"Cluster {called(run, cluster)} has {count(size, 'point')}, round ({at})."
        for cluster, (size, at) in enumerate(zip(run.sizes.tolist(), centroids, strict=True))
    )
    return " ".join([f"The run ends after {count(run.n_iter, 'iteration')}.", *clusters])


def _written(run: Run, values: Floats) -> list[str]:
    return list(map(number_like, values.tolist(), run.spread.tolist()))
