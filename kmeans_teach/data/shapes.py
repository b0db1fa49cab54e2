"""Made-up data whose true groups are known, each shaped to make one point about k-means.

In every shape x and y have much the same spread, so standardising neither causes nor cures what
the shape is there to show.
"""

from collections.abc import Callable
from string import ascii_uppercase

import numpy as np
from numpy.random import Generator

Arrays = dict[str, np.ndarray]  # a table's columns, by name


def blobs(rng: Generator) -> Arrays:
    """Five clear blobs. A centroid that starts in the wrong one rarely crosses the gap."""
    centres = [(2, 2), (2, 6), (5, 12), (12, 11), (11, 2)]
    return _table(*(_blob(rng, centre, 0.55, 60) for centre in centres))


def unequal_sizes(rng: Generator) -> Arrays:
    """Halving the big group saves more WSS than keeping the two small ones apart."""
    big = _blob(rng, (5, 5), 1.2, 270)
    return _table(big, _blob(rng, (11.5, 8.5), 0.35, 15), _blob(rng, (8.5, 11.5), 0.35, 15))


def unequal_spreads(rng: Generator) -> Arrays:
    """Boundaries fall halfway between centroids, so tight groups take the edge of a loose one."""
    loose = _blob(rng, (7, 7), 2.0, 180)
    return _table(loose, _blob(rng, (11.6, 7), 0.25, 60), _blob(rng, (7, 11.6), 0.25, 60))


def stretched(rng: Generator) -> Arrays:
    """Three long, thin groups side by side. Cutting across them gives the lower WSS."""
    centres = np.array([(5.8, 8.2), (8, 8), (8.2, 5.8)])
    # Adding the same amount to x and y slides a point along the diagonal.
    return _table(*(rng.normal(c + rng.normal(0, 1.6, (100, 1)), 0.2) for c in centres))


def rings(rng: Generator) -> Arrays:
    """One ring inside another. They have the same mean, so no centroids can tell them apart."""
    inner, outer = 2 * _arc(0, 360, 100), 5 * _arc(0, 360, 200)
    return _table(rng.normal(inner, 0.2), rng.normal(outer, 0.2))


def moons(rng: Generator) -> Arrays:
    """Two hooked crescents, which no straight boundary separates."""
    upper, lower = _arc(0, 180, 150), _arc(180, 360, 150) + np.array([1, 0.5])
    even_out = np.array([3, 5.25])  # As drawn, the pair is wider than it is tall.
    return _table(rng.normal(upper * even_out, 0.2), rng.normal(lower * even_out, 0.2))


def outliers(rng: Generator) -> Arrays:
    """Three blobs, and four points so far away that they get a centroid and two blobs share one."""
    groups = (_blob(rng, centre, 0.55, 100) for centre in [(3, 3), (8, 3.5), (4, 8.5)])
    table = _table(*groups, _blob(rng, (27, 27), 1.5, 4))
    return table | {"group": np.where(table["group"] == "D", "outlier", table["group"])}


def uniform(rng: Generator) -> Arrays:
    """No groups at all. k-means returns k clusters even so."""
    return _table(rng.uniform(0, 10, (300, 2)))


def one_blob(rng: Generator) -> Arrays:
    """A single group, which k-means slices like a cake."""
    return _table(_blob(rng, (5, 5), 1.5, 300))


SHAPES: dict[str, Callable[[Generator], Arrays]] = {
    "blobs": blobs,
    "unequal_sizes": unequal_sizes,
    "unequal_spreads": unequal_spreads,
    "stretched": stretched,
    "rings": rings,
    "moons": moons,
    "outliers": outliers,
    "uniform": uniform,
    "one_blob": one_blob,
}


def _blob(rng: Generator, centre: tuple[float, float], spread: float, size: int) -> np.ndarray:
    return rng.normal(centre, spread, (size, 2))


def _arc(start: float, stop: float, size: int) -> np.ndarray:
    """Points on the unit circle, evenly spaced so that chance leaves no gap in the curve."""
    angles = np.radians(np.linspace(start, stop, size, endpoint=False))
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _table(*groups: np.ndarray) -> Arrays:
    """Groups are lettered, so that nobody takes them for cluster numbers or for a feature."""
    x, y = np.vstack(groups).round(2).T
    letters = [ascii_uppercase[i] for i, group in enumerate(groups) for _ in group]
    return {"x": x, "y": y, "group": np.array(letters)}
