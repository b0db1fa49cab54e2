"""A hierarchy in words: a sentence for each step, and the table of distances that is left."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from ..algorithm.agglomerative import Merge, groupings
from ..algorithm.step import Ints
from ..run.hierarchy import Hierarchy
from ..words import count, listing, number, places_for, shorten
from .measuring import digits_shown
from .naming import FEW_POINTS, point_labels, points_called
from .panels import Grid
from .rounding import Result, contest
from .table import StepTable

MOST_COLUMNS, MOST_MERGES = 12, 30
CLOSENESS = {
    "single": "by their closest points",
    "complete": "by their farthest points",
    "average": "by the mean distance between their points",
    "ward": "by the WSS that merging adds",
}


def recipe(tree: Hierarchy) -> list[str]:
    return [
        "Start with each point as a cluster",
        f"Merge the two closest clusters, {CLOSENESS[tree.linkage]}",
        "Repeat 2 until one cluster is left",
        f"Cut the tree to leave {count(tree.k, 'cluster')}",
    ]


def heading(tree: Hierarchy, step: int) -> str:
    if step > len(tree.merges):
        return "The cut"
    return f"Merge {step:,} of {len(tree.merges):,}" if step else "Start"


def group_called(tree: Hierarchy, members: Ints, most: int = 3) -> str:
    """A cluster by its points, as in "A1" or "{A1, B1, C2}"."""
    names = [shorten(label, 16) for label in point_labels(tree, members[: most + 1])]
    if len(members) > most + 1:
        names[most:] = [f"{len(members) - most:,} more"]
    return names[0] if len(members) == 1 else f"{{{', '.join(names)}}}"


def sentences(tree: Hierarchy) -> list[str]:
    n = len(tree.points)
    start = f"Each of the {n:,} points is" if n > 1 else "The point is"
    left = f"leaves {count(tree.k, 'cluster')}"
    if tree.k > 1 and n <= MOST_COLUMNS:
        clusters = (np.flatnonzero(tree.clusters == cluster) for cluster in range(tree.k))
        left += f": {listing((group_called(tree, own, n) for own in clusters), most=n)}"
    elif tree.k > 1:
        left += f", of {listing(f'{size:,}' for size in tree.sizes)} points"
    return [
        f"{start} a cluster of its own.",
        *_merge_sentences(tree),
        f"The tree is cut {tree.where_cut}. That {left}.",
    ]


def _named_merges(tree: Hierarchy, skip: int = 0) -> Iterator[tuple[int, Merge, str]]:
    """Each merge, with its step and the words for its two clusters."""
    before_each = zip(tree.merges, groupings(len(tree.points), tree.merges), strict=False)
    for step, (merge, firsts) in islice(enumerate(before_each, 1), skip, None):
        yield step, merge, _pair_called(tree, *(np.flatnonzero(firsts == f) for f in merge[:2]))


def _merge_sentences(tree: Hierarchy) -> Iterator[str]:
    n, digits = len(tree.points), digits_shown(tree)
    for step, merge, pair in _named_merges(tree):
        distance = Result(merge.distance, places_for(merge.distance, digits))
        clauses = [f"{pair} are the closest, at a distance of {distance}, so they merge"]
        if merge.tied:
            clauses[0] += f" (another pair is just as close, and in a tie {tree.tie_rule})"
        if tree.linkage == "ward" and merge.distance:
            clauses.append(f"that adds {number(merge.distance**2 / 2, digits)} to WSS")
        clauses.append(f"{n - step:,} clusters are left" if n - step > 1 else "1 cluster is left")
        yield "; ".join(clauses) + "."


def _pair_called(tree: Hierarchy, a: Ints, b: Ints) -> str:
    smaller, larger = sorted([len(a), len(b)])
    if len(tree.points) <= FEW_POINTS:
        if larger == 1:
            return points_called(tree, [*a, *b], "Point")
        return f"Clusters {group_called(tree, a, 7)} and {group_called(tree, b, 7)}"
    if smaller > 1:
        return f"Clusters of {larger:,} and {smaller:,} points"
    return f"A single point and a cluster of {larger:,}" if larger > 1 else "Two single points"


def cluster_table(tree: Hierarchy, step: int) -> StepTable:
    """The distances between the clusters after a step, with the next merge marked."""
    done = tree.merges_done(step)
    firsts = tree.grouping(done)
    alive = np.unique(firsts)
    table = np.array([tree.distances_after(done, first)[alive] for first in alive])
    np.fill_diagonal(table, 0)
    names = [group_called(tree, np.flatnonzero(firsts == first)) for first in alive]

    # Only the lower triangle is written, as in an exam answer.
    shown = min(len(alive), MOST_COLUMNS)
    cells = iter(contest([*table[np.tril_indices(shown, -1)].tolist()] or [0], digits_shown(tree)))
    rows = [
        [name, *map(str, islice(cells, row)), "0", *[""] * (shown - row - 1)]
        for row, name in enumerate(names[:shown])
    ]
    winners = [-1] * len(alive)
    if step < len(tree.merges):
        a, b = alive.searchsorted(tree.merges[step][:2]).tolist()
        winners[b] = a
    caption = (
        f"{heading(tree, step)}. Distances between the clusters by {tree.linkage_name}, "
        f"{tree.scaler.name}"
    )
    grid = Grid(header=["", *names[:shown]], rows=rows, winners=winners[:shown])
    return StepTable(caption, grid, table, names, names)


def merge_table(tree: Hierarchy) -> Grid:
    """The dendrogram as text: its last merges."""
    rows, n = [], len(tree.points)
    for step, merge, pair in _named_merges(tree, skip=max(n - 1 - MOST_MERGES, 0)):
        rows.append([f"{step:,}", pair, number(merge.distance, digits_shown(tree))])
    since = list(range(n - len(rows), n))
    return Grid(header=["merge", "of", "distance"], rows=rows, since=since)
