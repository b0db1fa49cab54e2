"""A hierarchy as frames: clusters that merge, and a dendrogram that grows."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..algorithm.agglomerative import groupings
from ..algorithm.step import Ints
from ..explanation import merges as words
from ..explanation.linkages import Linkages
from ..explanation.panels import Panel
from ..explanation.table import StepTable
from ..run.hierarchy import Hierarchy
from ..words import count, shorten
from .chart import Axis, Chart, Series
from .drawing import Drawing
from .frames import Frame
from .pairwise import PairwiseStory, numbered
from .palette import Style, style

LETTERS = 44  # that fit under a dendrogram on a phone
JOINS = "Lines show which clusters have merged. Their lengths are not the distances of the merges."


@dataclass(frozen=True, eq=False)
class HierarchyStory(PairwiseStory[Hierarchy]):
    @property
    def recipe(self) -> list[str]:
        return words.recipe(self.result)

    @property
    def length(self) -> int:
        return len(self.result.merges) + 2

    def sentences(self) -> list[str]:
        return words.sentences(self.result)

    def draw(self, blank: Drawing) -> Drawing:
        tree, styles = self.result, list[Style]()
        n, sentences, final = len(tree.points), self.sentences(), numbered(styles, blank.styles)
        frames, links = [Frame(0, "Start", sentences[0])], []
        for step, (small, large, moved, look) in enumerate(self._merges(styles, final), 1):
            gaps = tree.distances[np.ix_(small, large)]
            row, column = np.unravel_index(gaps.argmin(), gaps.shape)
            links.append([small[row], large[column]])
            frame = Frame(
                step,
                words.heading(tree, step),
                sentences[step],
                line=1 if step < n - 1 else 2,
                moved=moved,
                targets=np.full(len(moved), look),
                links=range(step),
                bold_links=1,
                caption=f"Dendrogram: {count(n - step, 'cluster')}",
                cursor=(None, tree.merges[step - 1].distance),
            )
            frames.append(frame)
        below, above = tree.around_cut
        cut = Frame(
            n,
            words.heading(tree, n),
            sentences[n],
            line=3,
            moved=np.arange(n),
            targets=final[tree.clusters],
            links=range(n - tree.k),
            caption=f"Dendrogram, cut to leave {count(tree.k, 'cluster')}",
            cursor=(None, 1.04 * below if tree.k == 1 else (below + above) / 2),
        )
        return replace(
            blank,
            frames=[*frames, cut],
            styles=styles,
            links=np.array(links, np.intp).reshape(-1, 2),
            manhattan=tree.metric.power == 1,
            # A storyboard of many points has most to show near the top of the tree.
            highlights=[n - left for left in (2, 3, 5, 10, 30, n // 2) if n > 30],
            note="" if tree.linkage == "single" else JOINS,
            description="Clusters merge one pair at a time, and a line joins each pair.",
        )

    def _merges(self, styles: list[Style], final: Ints) -> Iterator[tuple[Ints, Ints, Ints, int]]:
        """For each merge: its smaller and larger sides, the points that change, and their style.

        The larger side keeps its style. So that nothing changes colour at the cut, the pair that
        grows into a final cluster has that cluster's style from the start.
        """
        tree, n = self.result, len(self.result.points)
        sides, began = [], list(range(n))  # the point at which each cluster's style began
        for step, (merge, firsts) in enumerate(
            zip(tree.merges, groupings(n, tree.merges), strict=False)
        ):
            large, small = sorted(
                (np.flatnonzero(firsts == c) for c in merge[:2]), key=len, reverse=True
            )
            sides.append((small, large))
            if step < n - tree.k:
                began[merge.a] = began[large[0]]
        lasting = {began[first] for first in np.unique(tree.grouping(n - tree.k))}

        palette = list(map(style, range(70)))
        spare = [look for look in palette if look not in styles] or palette
        looks, in_use = np.full(n, -1), Counter[int]()
        for small, large in sides:
            look, moved = looks[large[0]], small
            if look < 0:
                moved = np.append(small, large)
                if large[0] in lasting:
                    look = final[tree.clusters[large[0]]]
                else:
                    least_used = min(spare, key=lambda one: in_use[id(one)])
                    (look,) = numbered(styles, [least_used])
                in_use[id(styles[look])] += 1
            elif looks[small[0]] >= 0:
                in_use[id(styles[looks[small[0]]])] -= 1
            looks[moved] = look
            yield small, large, moved, int(look)

    def chart(self, drawing: Drawing) -> Chart:
        tree, n = self.result, len(self.result.points)
        leaves = [[point] for point in range(n)]
        for a, b, *_ in tree.merges:
            leaves[a] += leaves[b]
        spots = np.column_stack([np.argsort(leaves[0]), np.zeros(n)])
        tops, arches, colours = spots.tolist(), [], []
        final = drawing.frames[-1].targets
        for step, (a, b, height, _) in enumerate(tree.merges):
            arches.append([tops[a], [tops[a][0], height], [tops[b][0], height], tops[b]])
            colours.append(drawing.styles[final[a]]["colour"] if step < n - tree.k else "")
            tops[a] = [(tops[a][0] + tops[b][0]) / 2, height]
        series = []
        for colour in dict.fromkeys(colours):
            steps = np.flatnonzero(np.array(colours) == colour)
            series.append(Series("lines", np.array(arches)[steps], colour, since=steps + 1))
        top = tree.heights.max(initial=0)
        return Chart(
            "Dendrogram",
            self._leaf_axis(leaves[0]),
            Axis.of(0, 1.08 * top, "distance"),
            series,
            large=True,
            spots=spots,
            description=f"A dendrogram of {count(n, 'point')} by {tree.linkage_name}. Each merge "
            "joins two branches at the height of its distance. The table lists the merges so far.",
            numbers=words.merge_table(tree),
        )

    def _leaf_axis(self, order: list[int]) -> Axis:
        """With the points' names, if there is room. "farm 1" needs only its number."""
        tree, n = self.result, len(order)
        rows, room = tree.features.rows[order[:LETTERS]].tolist(), LETTERS // n
        names, noun = [shorten(tree.features.label(row), 16) for row in rows], ""
        if tree.columns:  # the picture has the names in full
            nouns = {name[: name.rfind(" ") + 1] for name in names}
            noun = nouns.pop() if len(nouns) == 1 else ""
            names = [name.removeprefix(noun) for name in names]
            if room >= 4:
                names = [name if len(name) <= room else f"{name[: room - 1]}…" for name in names]
        if max(map(len, names)) > room:
            return Axis(-0.5, n - 0.5)
        return Axis(-0.5, n - 0.5, list(enumerate(names)), noun.strip())

    @cached_property
    def _linkages(self) -> Linkages:
        return Linkages(self.result)

    def workings(self, place: int, steps: range, most_lines: int) -> Iterator[Panel]:
        return self._linkages.panels(place, steps, most_lines)

    @property
    def has_table(self) -> bool:
        return len(self.result.points) <= words.MOST_COLUMNS

    def step_table(self, step: int) -> StepTable:
        return words.cluster_table(self.result, step)

    @property
    def traits(self) -> dict[str, str]:
        tree = self.result
        own = {"method": self.method, "linkage": tree.linkage_name, "metric": tree.metric.name}
        return own | super().traits
