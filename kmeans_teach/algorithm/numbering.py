"""Numbering clusters by where they end, so that the same answer always reads the same."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from .checks import extent
from .history import History
from .metrics import Metric
from .rules import TIE
from .step import Floats, Ints


class Numbering:
    """Lowest first feature first, then by the second, overlooking mere rounding."""

    def __init__(self, points: Floats, metric: Metric) -> None:
        self.points, self.metric = points, metric
        self.low, high = extent(points)
        self.spread = np.where(high > self.low, high - self.low, 1)

    def order(self, centroids: Floats) -> Ints:
        return np.lexsort(((centroids - self.low) / self.spread).round(12).T[::-1])

    def in_order(self, centroids: Floats) -> bool:
        return bool((self.order(centroids) == np.arange(len(centroids))).all())

    def unless_worse(
        self, history: History, run: Callable[[Floats], History]
    ) -> tuple[History, Ints]:
        """Renumber the run, unless it would then end higher."""
        other, numbers = self.renumber(history, run)
        if other.outline[-1].cost > history.outline[-1].cost * (1 + TIE):
            return history, np.arange(len(numbers))
        return other, numbers

    def renumber(self, history: History, run: Callable[[Floats], History]) -> tuple[History, Ints]:
        """The run with its clusters renumbered, and each old cluster's new number.

        Numbers settle ties. If a point would now go elsewhere, ``run`` begins again from the
        renumbered start, and may end otherwise.
        """
        order = self.order(history.outline[-1].centroids)
        numbers, result = order.argsort(), History([])
        if self.in_order(history.outline[-1].centroids):
            return history, numbers
        for step, targets in zip(history.outline, history.targets, strict=True):
            swap = step.swap and replace(step.swap, cluster=int(numbers[step.swap.cluster]))
            centroids, targets = step.centroids[order], numbers.astype(targets.dtype).take(targets)
            rows = step.moved if step.close_calls is None else step.close_calls
            went = targets[step.moved.searchsorted(rows)]
            if len(rows) and (self.metric.assign(self.points[rows], centroids) != went).any():
                return run(history.outline[0].centroids[order]), numbers
            result.outline.append(replace(step, centroids=centroids, swap=swap))
            result.targets.append(targets)
        return result, numbers
