"""``hierarchy``, and the tree of merges that it returns."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any, Self

import numpy as np

from ..algorithm.agglomerative import LINKAGES, Merge, agglomerate, closest_pair, tables
from ..algorithm.checks import one_of, whole_number
from ..algorithm.metrics import EUCLIDEAN
from ..algorithm.rules import TIE
from ..algorithm.step import Floats, Ints
from ..words import count, digits_apart, number
from .base import cluster_numbers
from .keywords import explaining_keywords
from .pairwise import Input, Limit, Pairwise, read_input

LIMIT = Limit(2_000, "AgglomerativeClustering")


@explaining_keywords
def hierarchy(
    data: Any,
    k: int,
    *,
    linkage: str = "ward",
    metric: str = "euclidean",
    columns: Any = None,
    standardize: bool | str = True,
    log: Any = False,
) -> "Hierarchy":
    """Merge the two closest clusters until one is left, and cut the tree to leave ``k``.

    Parameters
    ----------
    data, columns, standardize, log : as for ``kmeans``. There may be up to 2,000 rows.
    linkage : how far apart two clusters are. "single" takes their closest points, "complete"
        their farthest, and "average" the mean of all pairs. "ward" goes by the WSS that merging
        them would add.
    metric : "euclidean"; or, for any linkage but Ward's, "manhattan" or "precomputed". With
        "precomputed", ``data`` is a square table of distances, or one triangle of it.

    Examples
    --------
    >>> tree = hierarchy([0, 1, 5, 11], k=2, linkage="single", standardize=False)
    >>> tree.labels.tolist(), tree.heights.tolist()
    ([0, 0, 0, 1], [1.0, 4.0, 6.0])
    """
    k, linkage = whole_number("k", k), one_of("linkage", linkage, LINKAGES)
    given = read_input(data, columns, standardize, log, metric, LIMIT)
    if linkage == "ward" and given.measure != EUCLIDEAN:
        raise ValueError(
            f"Ward's linkage, the default, needs means and Euclidean distances. With "
            f'metric="{metric}", choose linkage="single", "complete" or "average".'
        )
    return Hierarchy.of(given, linkage).cut(k)


@dataclass(frozen=True, eq=False, repr=False)
class Hierarchy(Pairwise):
    """Every merge, and a cut that leaves k clusters. They are numbered by their first rows.

    Step 0 is the start, each merge is a step, and the last step is the cut.
    """

    linkage: str
    merges: list[Merge]
    clusters: Ints  # each point's, at the cut
    tie_rule: str = "the first in the table merges"

    @classmethod
    def of(cls, given: Input, linkage: str, choose: Callable = closest_pair) -> Self:
        """The whole tree, not yet cut."""
        n = len(given.points)
        tree = cls(
            **given._asdict(),
            names=["0"],
            linkage=linkage,
            merges=[],
            clusters=np.zeros(n, np.intp),
        )
        tree.merges.extend(agglomerate(tree.distances, LINKAGES[linkage], choose))
        return tree

    def cut(self, k: int) -> Self:
        """The same tree, cut to leave ``k`` clusters."""
        k, distinct = whole_number("k", k), 1 + np.count_nonzero(self.heights)
        if k > distinct:
            raise ValueError(
                f"Cannot make {k} clusters from only {count(distinct, 'distinct point')}. "
                f"Choose k of at most {distinct}."
            )
        firsts = self.grouping(len(self.points) - k)
        clusters = np.unique(firsts, return_inverse=True)[1]
        return replace(self, names=cluster_numbers(k), clusters=clusters)

    @property
    def title(self) -> str:
        return "Hierarchical clustering"

    @property
    def linkage_name(self) -> str:
        return f"{self.linkage.replace('ward', 'Ward')} linkage"

    @property
    def settings(self) -> str:
        return f"{self.linkage_name}, k = {self.k}"

    @property
    def memberships(self) -> Ints:
        return self.clusters.copy()

    @cached_property
    def distances(self) -> Floats:
        """The table that the merging starts from."""
        table = self.distances_from(np.arange(len(self.points)))
        return np.minimum(table, table.T)  # the two halves may differ in their last digit

    @property
    def heights(self) -> Floats:
        """The distance of each merge."""
        return np.maximum.accumulate([merge.distance for merge in self.merges], dtype=float)

    @property
    def linkage_matrix(self) -> Floats:
        """The merges in the form that SciPy's ``dendrogram`` and ``fcluster`` take."""
        n, rows = len(self.points), []
        nodes, sizes = list(range(n)), [1] * n
        for node, ((a, b, *_), height) in enumerate(zip(self.merges, self.heights, strict=True), n):
            sizes[a] += sizes[b]
            rows.append([*sorted([nodes[a], nodes[b]]), height, sizes[a]])
            nodes[a] = node
        return np.array(rows, float).reshape(-1, 4)

    def merges_done(self, step: int) -> int:
        """How many merges stand at a step. The cut undoes the last k − 1."""
        return step if step < len(self.points) else len(self.points) - self.k

    def grouping(self, merges: int) -> Ints:
        """For each point, the first point of its cluster after that many merges."""
        firsts, (a, b) = np.arange(len(self.points)), self._pairs[:merges].T
        firsts[b] = a
        while (firsts != firsts[firsts]).any():  # a may since have joined another cluster
            firsts = firsts[firsts]
        return firsts

    def distances_after(self, merges: int, cluster: int) -> Floats:
        """A cluster's row of the table after that many merges. It goes by its first point."""
        a, b = self._pairs[:merges].T
        formed = np.flatnonzero(a == cluster).max(initial=-1)
        row = (self._merged_rows[formed] if formed >= 0 else self.distances[cluster]).copy()
        # Each newer cluster measured its distance to this one as it formed. The last one counts.
        row[a[formed + 1 :]] = self._merged_rows[formed + 1 : merges, cluster]
        row[b] = row[cluster] = np.inf
        return row

    @cached_property
    def _pairs(self) -> Ints:
        return np.array([merge[:2] for merge in self.merges], np.intp).reshape(-1, 2)

    @cached_property
    def _merged_rows(self) -> Floats:
        """For each merge, the new cluster's row of the table."""
        rows = np.empty((len(self.merges), len(self.points)))
        after_each = islice(tables(self.distances, LINKAGES[self.linkage], self.merges), 1, None)
        for row, merge, table in zip(rows, self.merges, after_each, strict=True):
            row[:] = table[merge.a]
        return rows

    @property
    def around_cut(self) -> tuple[float, float]:
        """The heights of the last merge that is kept, and of the first that is undone."""
        heights, kept = [0, *self.heights.tolist(), np.inf], len(self.points) - self.k
        return heights[kept], heights[kept + 1]

    @property
    def where_cut(self) -> str:
        below, above = self.around_cut
        low, high = (number(height, digits_apart(below, above)) for height in (below, above))
        if not self.merges:
            return "above its only point"
        if self.k == 1:
            return f"above the last merge, which is at {low}"
        if above <= below * (1 + TIE):
            return f"between two merges that tie at {low}, so another cut is just as good"
        if self.k == len(self.points):
            return f"below the first merge, which is at {high}"
        return f"between the merges at {low} and {high}"

    def __repr__(self) -> str:
        merges = f"{count(len(self.merges), 'merge')} by {self.metric.title} distance"
        return self.printed(f"{merges}; cut {self.where_cut}")
