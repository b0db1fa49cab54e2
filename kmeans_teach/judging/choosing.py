"""The same data at several k, and what the usual guides make of it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from math import isqrt
from textwrap import fill
from typing import TYPE_CHECKING, Any

import numpy as np

from ..algorithm.checks import count_distinct, whole_number
from ..algorithm.rules import relocate
from ..data.features import choose_features
from ..data.table import Table
from ..progress import progress
from ..run import Run, best_run
from ..words import count, number, text_table
from .report import Illustrated
from .reruns import problem, rerun_from
from .silhouette import BUDGET, Silhouette
from .structure import Structure, hides_a_gap

if TYPE_CHECKING:
    from ..plots.paper import StyledFigure

MOST_KS = 10_000


def choose_k(
    data: Any, ks: Iterable[int] = range(1, 11), *, gaps: bool = True, **options: Any
) -> "Choice":
    """Cluster at each k: ``table``, ``elbow``, ``best_silhouette``, ``suggested_k``, ``runs``.

    ``structure`` says whether there are gaps between the groups; ``gaps=False`` leaves that out of
    what is printed and drawn. ``options`` are those of ``kmeans``; by default each k gets restarts
    and then swaps. A run as ``data`` lends its features and options.

    Examples
    --------
    >>> choose_k([0, 1, 2, 10, 11, 12, 20, 21, 22], range(1, 6)).elbow
    3
    """
    ks = _in_order(ks)
    with progress("choosing k", len(ks)) as advance:
        for choice in one_k_at_a_time(data, ks, **options):  # noqa: B007 - the last is the answer
            advance(1)
    return replace(choice, shows_gaps=gaps)


def one_k_at_a_time(
    data: Any, ks: Iterable[int], columns: Any = None, **options: Any
) -> Iterator["Choice"]:
    """After each k, yield the choice so far. Silhouettes and gaps wait until they are asked for.

    >>> [list(choice.runs) for choice in one_k_at_a_time([0, 1, 5, 6], [1, 2, 3])]
    [[1], [1, 2], [1, 2, 3]]
    """
    ks = _in_order(ks)
    if "k" in options or "groups" in options or not isinstance(options.get("init", ""), str):
        raise ValueError("choose_k tries several k, so it takes no k, groups or centroids.")
    data, options = problem(data, options)
    features = choose_features(data, columns)
    distinct = max(count_distinct(features.values, ks[-1] + 1), ks[0])
    notes = list(features.notes)
    if distinct < ks[-1]:
        notes.append(f"k stops at {distinct}, the number of distinct points.")
    ks = [k for k in ks if k <= distinct]
    below = [ks[0] - 1] if ks[0] > 1 and len(ks) >= 3 else []

    runs: dict[int, Run] = {}
    costs: dict[int, float] = {}
    for k in below + ks:
        run = best_run(features, k, **options)
        if runs:
            smaller = runs[max(runs)]
            run = replace(run, points=smaller.points)  # one copy of a large table serves every k
            if run.cost > smaller.cost:
                run = min(run, _grown(smaller, k), key=lambda run: run.cost)
        # With a centroid on every distinct point the cost is 0, whatever rounding makes of it.
        runs[k], costs[k] = run, 0 if k == distinct and run.sizes.all() else run.cost
        if k in ks:
            yield Choice({tried: runs[tried] for tried in ks if tried <= k}, dict(costs), notes)


@dataclass(eq=False, repr=False)
class Choice(Illustrated):
    """The best run found for each k, in ``runs``, and the evidence for choosing among them."""

    runs: dict[int, Run]
    costs: dict[int, float]  # also for the k below the first, so that the first can be the elbow
    notes: list[str]
    shows_gaps: bool = True

    @property
    def first(self) -> Run:
        return self.runs[min(self.runs)]

    @cached_property
    def silhouettes(self) -> dict[int, Silhouette]:
        found = Silhouette.of_each(list(self.runs.values()), BUDGET / len(self.runs))
        return dict(zip(self.runs, found, strict=True))

    @cached_property
    def _means(self) -> dict[int, float]:
        return {k: result.mean for k, result in self.silhouettes.items()}

    @cached_property
    def bends(self) -> dict[int, float]:
        """How much the fall of the log of the cost slows at each k with a neighbour each side."""
        ks = [k for k, cost in self.costs.items() if cost > 0]
        falls = -np.diff(np.log([self.costs[k] for k in ks])) / np.diff(ks)
        return dict(zip(ks[1:-1], -np.diff(falls), strict=True))

    @property
    def elbow(self) -> int | None:
        """The k with the sharpest bend. None if there are fewer than three k."""
        for k in self.runs:
            if self.costs[k] == 0 and 1 < k <= len(self.first.points) // 2:
                return k  # there are only k different points, each of them repeated
        return self._sharpest_bend(self.bends)

    @property
    def suggested_k(self) -> int:
        """A k to begin with: the sharpest bend up to the square root of the number of rows."""
        most = max(2, isqrt(len(self.first.points)))
        if self.elbow and self.elbow <= most:
            return self.elbow
        ks = [k for k in self.runs if k <= most] or [min(self.runs)]
        return self._sharpest_bend(k for k in ks if k in self.bends) or ks[-1]

    def _sharpest_bend(self, ks: Iterable[int]) -> int | None:
        return max(ks, key=lambda k: round(self.bends[k], 9), default=None)

    @property
    def best_silhouette(self) -> int | None:
        defined = (k for k, mean in self._means.items() if not np.isnan(mean))
        return max(defined, key=lambda k: round(self._means[k], 9), default=None)

    @cached_property
    def structure(self) -> Structure:
        """Whether there are separate groups, and the evidence. It ignores ``ks``."""
        return Structure.of(self.first)

    @property
    def has_structure(self) -> bool:
        """Was a clear gap found between groups?"""
        return self.structure.separate

    @property
    def table(self) -> Any:
        """A row for each k."""
        runs, is_kmeans = self.runs.values(), self.first.method.lowers_wss
        columns: dict[str, list] = {"k": list(self.runs)}
        if not is_kmeans:
            columns["cost"] = [run.cost for run in runs]
        columns["wss"] = [run.wss for run in runs]
        columns["silhouette"] = list(self._means.values())
        if is_kmeans:
            columns["variance_explained"] = [run.variance_explained for run in runs]
        columns["smallest_cluster"] = [run.sizes.min() for run in runs]
        return Table.of(columns).set_index("k").for_user()

    @cached_property
    def verdict(self) -> list[str]:
        """What the guides and the gaps say, as a few short paragraphs."""
        elbow, best = self.elbow, self.best_silhouette
        if elbow is None or best is None:
            guides = "There are too few values of k to find an elbow."
        elif elbow == best:
            guides = f"The elbow and the silhouette agree on k = {elbow}."
        else:
            guides = f"The measures disagree: the elbow is at k = {elbow}, but the silhouette "
            guides += f"prefers k = {best}."
        if elbow and elbow != self.suggested_k:
            guides += f" With only {count(len(self.first.points), 'row')}, {elbow} clusters would "
            guides += f"be very small, so begin with k = {self.suggested_k}."
        if not self.shows_gaps:
            return [guides, *self._ends()]
        if self.structure.one_cloud:
            caution = "Groups that overlap look like this too, so the slices may still be useful."
            return [guides, repr(self.structure), caution]
        return [guides, *self._ends(), repr(self.structure)]

    def _ends(self) -> list[str]:
        """Warnings that the answer may not be inside the range."""
        low, high, warnings = min(self.runs), max(self.runs), []
        if low > 1 and low in (self.elbow, self.best_silhouette):
            warnings.append(
                f"k = {low} is the lowest tried, so the answer may lie at or past that end of the "
                "range. Start ks at 1."
            )
        advice = "so the answer may lie at or past that end of the range. Try larger k."
        if self.shows_gaps and self.has_structure and hides_a_gap(self.runs[high]):
            warnings.append(f"Even at k = {high} a cluster has a gap inside it, {advice}")
        elif high == self.best_silhouette and self.costs[high] > 0:
            warnings.append(f"k = {high} is the highest tried, {advice}")
        return warnings

    def figure(self) -> "StyledFigure":
        from .charts.choice import choice_chart

        structure = self.structure if self.shows_gaps else None
        guides = self.elbow, self.best_silhouette
        return choice_chart(self.runs, self.costs, self._means, *guides, structure)

    def __repr__(self) -> str:
        rows = [["k", self.first.method.cost_name, "silhouette"]]
        for k, result in self.silhouettes.items():
            mean = "undefined" if np.isnan(result.mean) else f"{result.mean:.3f}"
            rows.append([str(k), number(self.costs[k], 5), mean])
        lines = [text_table(rows), *(fill(line, 96) for line in self.verdict)]
        if result.measured < len(self.first.points):
            lines.append(f"Silhouettes are from a sample of {count(result.measured, 'row')}.")
        return "\n".join(lines + self.notes)


def _in_order(ks: Iterable[int]) -> list[int]:
    given = list(islice(ks, MOST_KS + 1)) if np.iterable(ks) else []
    if not 0 < len(given) <= MOST_KS:
        raise ValueError(f"ks lists up to {MOST_KS:,} values of k to try, like range(1, 11).")
    return sorted({whole_number("each k", k) for k in given})


def _grown(smaller: Run, k: int) -> Run:
    """A search can be unlucky, so also add centroids to a smaller k's answer."""
    end = smaller.steps[-1]
    padded = np.pad(end.centroids, ((0, k - smaller.k), (0, 0)))  # the new clusters start empty
    start = relocate(smaller.points, end.labels, padded, smaller.metric.power)
    return rerun_from(smaller, start[np.lexsort(start.T[::-1])])
