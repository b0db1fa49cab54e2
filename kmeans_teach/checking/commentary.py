"""Words for a student's steps. They may break any rule, so each claim is measured first."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

import numpy as np

from ..algorithm.methods import Method
from ..algorithm.step import Ints, Step
from ..explanation.arithmetic import Explanation
from ..explanation.centers import center_equations
from ..explanation.naming import called, clusters_are, clusters_called, nearest_called
from ..run import Run
from ..words import count, digits_apart, number
from .comparing import misplaced


@dataclass(frozen=True)
class StudentsMethod(Method):
    """Who made each kind of step, and what to say before the first and after the last."""

    assigner: str = ""
    updater: str = ""
    opening: str = ""
    closing: str = ""

    @property
    def commentator(self) -> Self:
        return self

    @property
    def shows_only_the_end(self) -> bool:
        """The end of a loop is not one of its steps, and so has no ``assigner``."""
        return not self.assigner

    def narrate(self, run: Run) -> list[str]:
        if self.shows_only_the_end:
            return [self.opening, self.closing]
        sentences = [self.opening]
        for before, step in pairwise(run.steps):
            if step.kind == "assign":
                clauses = _assign(run, self.assigner, before, step)
            else:
                clauses = _update(run, self.updater, before, step)
            sentences.append(f"{'; '.join([*clauses, _cost(run, before, step)])}.")
        sentences[-1] = f"{sentences[-1]} {self.closing}".strip()
        return sentences

    def verdict(self, why: Explanation) -> tuple[str, list[str]]:
        """What became of one point, and at an update the working for its centroid."""
        run, step, cluster = why.run, why.step, why.cluster
        fact = nearest_called(run, why.measured.tied)
        if cluster is None:
            return f"{fact}.", []
        own = called(run, cluster)
        if step.kind == "assign":
            link = "and" if cluster in why.measured.tied else "but"
            return f"{fact}, {link} the point was put in cluster {own}.", []
        right = replace(step, centroids=self.centres(run.points, step.labels, step.centroids))
        wrong = cluster in misplaced(step.centroids, right.centroids, run.points)
        members = count(np.count_nonzero(step.labels == cluster), "point")
        claim = f"{'is not' if wrong else 'is'} at the {self.center.name} of its {members}"
        working = center_equations(run, right, cluster, why.measured.features)
        return f"Centroid {own} {claim}{', which is' if wrong else ''}:", working


def not_with_nearest(run: Run, step: Step) -> Ints:
    """The points that are not with their nearest centroid."""
    return np.flatnonzero(~run.is_nearest(step.centroids)[np.arange(len(run.points)), step.labels])


def keeps_the_rules(run: Run) -> bool:
    for before, step in pairwise(run.steps):
        if step.kind == "assign" and not_with_nearest(run, step).size:
            return False
        if step.kind == "update" and _not_at_center(run, before, step):
            return False
    return True


def _not_at_center(run: Run, before: Step, step: Step) -> list[int]:
    """The centroids that are not where a right update would have put them."""
    right = run.method.update(run.points, step.labels, before.centroids)
    return misplaced(step.centroids, right, run.points)


def _assign(run: Run, who: str, before: Step, step: Step) -> Iterator[str]:
    if wrong := len(not_with_nearest(run, step)):
        yield f"{who} gave {count(wrong, 'point')} a centroid that is not the nearest"
    else:
        yield f"{who} gave every point its nearest centroid"
    if before.labels is not None:
        yield f"{count(len(step.moved), 'point') if len(step.moved) else 'no point'} switched"


def _update(run: Run, who: str, before: Step, step: Step) -> Iterator[str]:
    center, filled = run.method.center.name, set(step.labels.tolist())
    wrong = _not_at_center(run, before, step)
    if away := [cluster for cluster in wrong if cluster in filled]:
        where = f"{center}s of their" if away[1:] else f"{center} of its"
        yield f"{who} left {clusters_called(run, away, 'centroid')} away from the {where} points"
    else:
        which = "each centroid" if len(filled) == run.k else "each centroid that has points"
        yield f"{who} put {which} at the {center} of its points"
    if empty := [cluster for cluster in range(run.k) if cluster not in filled]:
        yield f"{clusters_are(run, empty)} empty"
    if moved := [cluster for cluster in wrong if cluster in empty and run.method.empty == "stay"]:
        yield f"{clusters_called(run, moved, 'centroid')} should have stayed put"


def _cost(run: Run, before: Step, step: Step) -> str:
    name = run.method.cost_phrase
    if before.cost is None or np.isclose(before.cost, step.cost, rtol=1e-9, atol=0):
        return f"{name} is {number(step.cost)}"
    digits = digits_apart(before.cost, step.cost)
    change = f"from {number(before.cost, digits)} to {number(step.cost, digits)}"
    if step.cost < before.cost:
        return f"{name} fell {change}"
    return f"{name} rose {change}{', as it never does in k-means' if run.method.lowers_wss else ''}"
