"""How far a point's cluster is from the nearest others, worked out by each linkage."""

from collections.abc import Callable, Iterator
from decimal import Decimal, localcontext
from typing import NamedTuple

import numpy as np

from ..algorithm.rules import lowest
from ..algorithm.step import Ints
from ..run.hierarchy import Hierarchy
from ..words import EXACT, count, places_for, written
from .equations import MOST_LISTED, mean_formula
from .measuring import digits_shown
from .merges import group_called
from .naming import FEW_POINTS, called, points_called
from .pairs import blank_panel, formula
from .panels import Panel, PanelLine
from .rounding import Result, contest, fewest_digits, rounded

MOST_LINES = 3


class Between(NamedTuple):
    """The distance between two clusters."""

    formula: str
    detail: str  # where its numbers come from
    link: list[int]  # two points to join in the picture


def _by_one_pair(tree: Hierarchy, own: Ints, other: Ints, shown: Result) -> Between:
    """Single and complete linkage."""
    table, single = tree.distances[np.ix_(own, other)], tree.linkage == "single"
    word, function = ("shortest", "min") if single else ("longest", "max")
    row, column = np.unravel_index(table.argmin() if single else table.argmax(), table.shape)
    pair = [int(own[row]), int(other[column])]
    text = f"{function}({table.size:,} distances)"
    if table.size <= MOST_LISTED:
        terms = (written(rounded(Decimal(value), shown.places)) for value in table.ravel().tolist())
        text = f"{function}({', '.join(terms)})"
    detail = f"The {word} is between {points_called(tree, pair)}"
    if tree.columns:
        detail += f": {formula(tree, tree.points[pair[0]], tree.points[pair[1]], shown)} = {shown}"
    return Between(text, detail if tree.columns else f"{detail}.", pair)


def _by_all_pairs(tree: Hierarchy, own: Ints, other: Ints, shown: Result) -> Between:
    """Average linkage."""
    distances = tree.distances[np.ix_(own, other)].ravel()
    detail = (
        f"There is a distance for each pair of points, one from each cluster: {len(own):,} × "
        f"{len(other):,} = {count(len(distances), 'pair')}."
    )
    return Between(mean_formula(distances, shown), detail, [])


def _by_means(tree: Hierarchy, own: Ints, other: Ints, shown: Result) -> Between:
    """Ward's linkage."""
    m, n, origin = len(own), len(other), tree.points[own[0]]
    ours, theirs = ((tree.points[members] - origin).mean(axis=0) for members in (own, other))
    gap = float(tree.metric.lengths(ours - theirs)) if shown.value else 0.0
    with localcontext(EXACT):
        weight = Decimal(2 * m * n) / (m + n)
        (short,) = fewest_digits(
            [Decimal(gap)], shown.places, lambda gap: shown.follows_from(weight * gap[0] ** 2, 2)
        )
    detail = (
        f"Ward's distance is √(2 × the WSS that merging adds). It comes from the clusters' sizes, "
        f"{m:,} and {n:,}, and the distance between their means"
    )
    if gap:
        between = Result(gap, places_for(gap, digits_shown(tree)))
        detail += f": {formula(tree, origin + ours, origin + theirs, between)} = {between}"
    return Between(f"√(2 × {m:,} × {n:,} / ({m:,} + {n:,})) × {written(short)}", detail, [])


WORKINGS: dict[str, Callable[[Hierarchy, Ints, Ints, Result], Between]] = {
    "single": _by_one_pair,
    "complete": _by_one_pair,
    "average": _by_all_pairs,
    "ward": _by_means,
}


def _called(tree: Hierarchy, members: Ints, article: str = "") -> str:
    """Among many points, a list of the first few would say nothing."""
    if len(members) == 1:
        return points_called(tree, members)
    if len(tree.points) <= FEW_POINTS:
        return group_called(tree, members)
    return f"{article}{len(members):,} points"


class Linkages:
    """Writes panels. One stands for many steps, and for every point of a cluster, so it is kept."""

    def __init__(self, tree: Hierarchy) -> None:
        self.tree = tree
        self.known: dict[tuple[int, int, int], tuple[Panel, set[int]]] = {}

    def panels(self, place: int, steps: range, most_lines: int) -> Iterator[Panel]:
        """A line's ``cluster`` is the first point of the cluster that it measures to."""
        tree, blank, involved = self.tree, blank_panel(self.tree, place), set[int]()
        for step in steps:
            # A merge of other clusters brings nothing nearer, so the last panel still holds.
            is_merge = steps.start < step <= len(tree.merges)
            if not is_merge or not involved.isdisjoint(tree.merges[step - 1][:2]):
                merges = tree.merges_done(step)
                own = int(tree.grouping(merges)[place])
                if (key := (own, merges, min(most_lines, MOST_LINES))) not in self.known:
                    self.known[key] = self._measured(*key)
                panel, involved = self.known[key]
            verdict = f"{panel['verdict']} {self._outlook(place, own, step)}".strip()
            yield {**panel, "title": blank["title"], "values": blank["values"], "verdict": verdict}

    def _measured(self, own: int, merges: int, lines: int) -> tuple[Panel, set[int]]:
        """The panel, and the clusters whose merging would change it."""
        distances, firsts = self.tree.distances_after(merges, own), self.tree.grouping(merges)
        tied = np.flatnonzero(lowest(distances) & np.isfinite(distances)).tolist()
        order = np.argsort(np.where(lowest(distances), 0, distances), kind="stable")
        others = [c for c in order[:lines].tolist() if distances[c] < np.inf]
        groups = [np.flatnonzero(firsts == first) for first in [own, *others]]
        return self._write(groups, distances[others].tolist(), len(tied)), {own, *others, *tied}

    def _write(self, groups: list[Ints], distances: list[float], tied: int) -> Panel:
        tree, (own, *others) = self.tree, groups
        panel = Panel(title="", values="", features=[], lines=[], verdict="", mean=[], links=[])
        if not others:
            return {**panel, "verdict": "All the points are in one cluster."}
        for other, shown in zip(others, contest(distances, digits_shown(tree)), strict=True):
            if len(own) == len(other) == 1:  # every linkage is then the plain distance
                text = formula(tree, tree.points[own[0]], tree.points[other[0]], shown)
                worked = Between(text, "", [int(own[0]), int(other[0])])
            else:
                worked = WORKINGS[tree.linkage](tree, own, other, shown)
            if other is others[0] and worked.detail:
                panel["mean"].append(worked.detail)
            if worked.link and (other is others[0] or panel["links"]):  # the first is drawn bold
                panel["links"].append(worked.link)
            panel["lines"].append(
                PanelLine(
                    cluster=int(other[0]),
                    tag=f"to {_called(tree, other)}",
                    formula=worked.formula,
                    result=str(shown),
                    shares=[],
                    winner=len(panel["lines"]) < tied,
                )
            )
        where = "is on its own" if len(own) == 1 else f"is in {_called(tree, own, 'a cluster of ')}"
        nearest = f"the nearest cluster is {_called(tree, others[0], 'the one with ')}"
        if tied > 1:
            nearest = f"{tied:,} clusters tie for the nearest"
        return {**panel, "verdict": f"The point {where}. By {tree.linkage_name}, {nearest}."}

    def _outlook(self, place: int, own: int, step: int) -> str:
        tree = self.tree
        if step > len(tree.merges):
            return f"The cut leaves it in cluster {called(tree, tree.clusters[place])}."
        if step == len(tree.merges):
            return ""
        if own in tree.merges[step][:2]:
            return "It is in the next merge."
        return "Another pair merges next."
