"""The patches that an eye picks out among dots of one colour, and their shapes.

The dots are blurred into a landscape, and each hill is a patch. No clustering plays any part, so
what is said about a picture tells nobody more than the picture does.
"""

from functools import lru_cache

import numpy as np

from ..algorithm.step import Floats, Ints

CELLS = {1: 64, 2: 64, 3: 24}  # along each side of the grid, by the number of axes
BLURS = (0.07, 0.04, 0.022, 0.012)  # as fractions of the longest side
# Two hills are apart if the pass between them is under this share of the lower one's height,
# and lower than it by this many standard deviations of chance.
DEEP, SURE = 0.5, 3.2
REMOTE = 0.08  # they are also apart if the pass is this far from every dot
FEWEST = 3  # dots in a patch


def patches(spots: Floats) -> Ints:
    """Each dot's patch, numbered from the left; −1 for one of a few dots that lie far out.

    >>> patches(np.array([[9, 9]] * 20 + [[0, 0]] * 20 + [[0, 9]]))[[0, 20, 40]].tolist()
    [1, 0, -1]
    """
    axes = spots.shape[1]
    side, columns = CELLS[axes], np.ascontiguousarray(spots.T, float)
    columns = columns - columns.min(axis=1, keepdims=True)
    cells = np.ravel_multi_index(
        tuple((columns / (columns.max() or 1) * (side - 1)).round().astype(np.intp)), [side] * axes
    )
    counts = np.bincount(cells, minlength=side**axes)
    return _patch_of_each_cell(counts.tobytes(), axes)[cells]


@lru_cache(4)  # the panels of a figure have the same dots
def _patch_of_each_cell(packed: bytes, axes: int) -> Ints:
    side = CELLS[axes]
    counts = np.frombuffer(packed, np.intp).reshape([side] * axes)
    apart = abs(np.subtract.outer(np.arange(side), np.arange(side))) / side
    spacing = (np.log(counts.sum()) / counts.sum()) ** (1 / axes)  # of the widest chance gap
    remote = _spread(counts, 1.0 * (apart <= max(REMOTE, spacing / 2))).ravel() == 0

    # A wide blur finds sparse patches, and a narrow one those that are close together. The faint
    # tail leaves no flat ground.
    blurs = [blur for blur in BLURS if blur * side > 0.75]
    kernels = [np.exp(-0.5 * (apart / blur) ** 2) + 1e-9 / (1 + apart) for blur in blurs]
    filled = np.flatnonzero(counts)
    hills = max(
        (_hills(_spread(counts, kernel), remote)[filled] for kernel in kernels),
        key=lambda found: len(set(found.tolist())),
    )
    _, hills = np.unique(hills, return_inverse=True)
    sizes = np.bincount(hills, counts.flat[filled])
    if sizes[sizes < FEWEST].sum() > sizes.sum() / 3:  # so thin that no dot stands out
        return np.zeros(counts.size, int)
    middles = np.where(sizes < FEWEST, np.inf, np.bincount(hills, filled) / np.bincount(hills))
    found = np.full(counts.size, -1)
    found[filled] = np.where(sizes < FEWEST, -1, middles.argsort().argsort())[hills]
    return found


def _spread(counts: np.ndarray, kernel: np.ndarray) -> Floats:
    for _ in range(counts.ndim):  # each turn does the first axis, and makes it the last
        counts = np.tensordot(counts, kernel, (0, 0))
    return counts


def _hills(landscape: Floats, remote: np.ndarray) -> Ints:
    """For each cell, the cell at the top of its hill."""
    heights, cells = landscape.ravel(), np.arange(landscape.size).reshape(landscape.shape)
    rows = [np.moveaxis(cells, axis, 0) for axis in range(cells.ndim)]
    neighbours = [(row[:-1].ravel(), row[1:].ravel()) for row in rows]
    uphill = np.arange(len(heights))
    for pair in neighbours:
        for here, there in pair, pair[::-1]:
            higher = heights[there] > heights[uphill[here]]
            uphill[here[higher]] = there[higher]
    while (uphill != (further := uphill[uphill])).any():
        uphill = further

    # Go down through the passes between hills, and join each slight hill to its neighbour.
    a, b = np.hstack(neighbours)
    a, b = np.array([a, b])[:, (uphill[a] != uphill[b]) & ~remote[a] & ~remote[b]]
    passes = np.minimum(heights[a], heights[b])
    order = np.argsort(-passes, kind="stable")
    _, highest = np.unique((uphill[a] * len(heights) + uphill[b])[order], return_index=True)
    tops, hill = np.unique(uphill, return_inverse=True)
    chance = 2 ** (-0.5 - landscape.ndim / 4)  # in a difference between roots of blurred counts
    for edge in order[np.sort(highest)]:
        low, high = sorted([tops[hill[a[edge]]], tops[hill[b[edge]]]], key=heights.__getitem__)
        peak, dip = heights[low], passes[edge]
        if dip > DEEP * peak or peak**0.5 - dip**0.5 < SURE * chance:
            tops[tops == low] = high
    return tops[hill]


def shape(spots: Floats) -> str:
    """A name for the shape of some dots on a flat picture, or "" if it has none.

    >>> turns = np.linspace(0, 2 * np.pi, 100)
    >>> circle = np.column_stack([np.cos(turns), np.sin(turns)])
    >>> shape(circle), shape(circle[:50]), shape(circle[:10].repeat(3, axis=0) * [0, 1])
    ('a ring', 'a curved band', 'a thin upright strip')
    """
    if len(spots) < 20 or spots.shape[1] != 2 or not np.ptp(spots, axis=0).any():
        return ""
    spots = spots - spots.mean(axis=0)
    spots = spots / abs(spots).max()
    inner, middle, outer = np.quantile(np.hypot(*spots.T), [0.05, 0.5, 0.95])
    if inner > 0.6 * middle > 0.4 * outer and _unbroken(np.arctan2(*spots.T), 12, np.pi):
        return "a ring"
    directions = np.linalg.eigh(spots.T @ spots)[1]
    across, along = (spots @ directions).T
    if not _unbroken(along - (along.min() + along.max()) / 2, 6, np.ptp(along) / 2):
        return ""
    terms = np.vander(along, 3)
    off_curve = across - terms @ np.linalg.lstsq(terms, across)[0]
    if off_curve.std() < 0.55 * across.std() and across.std() > 0.15 * along.std():
        return "a curved band"
    if along.std() < 3 * across.std():
        return ""
    slope = np.degrees(np.arctan2(directions[1, 1], directions[0, 1])) % 180
    ways = ["level", "rising", "upright", "falling", "level"]
    way = ways[np.searchsorted([15, 75, 105, 165], slope)]
    if along.std() > 20 * across.std():
        return f"a thin {way} strip"
    return f"{'an' if way == 'upright' else 'a'} {way} band"


def _unbroken(values: Floats, stretches: int, reach: float) -> bool:
    """Whether there are dots in every stretch from −reach to reach, and only the ends are thin."""
    counts = np.histogram(values, stretches, (-reach * 1.001, reach * 1.001))[0]
    return bool(counts.all() and counts[1:-1].min() >= counts.mean() / 4)
