"""One plain sentence for each step."""

from collections.abc import Iterator

import numpy as np

from ..algorithm.step import Ints, Step, Swap
from ..run import Run
from ..words import count, digits_apart, number, ordinal
from .naming import FEW_POINTS, called, clusters_are, clusters_called, points_called

TIES_UP_TO = 10_000  # points; finding ties means measuring every distance again
STARTS = {
    "greedy-k-means++": "picked by greedy k-means++",
    "k-means++": "picked by k-means++",
    "rows": "placed on random points",
    "box": "placed at random in the data's range",
    "partition": "placed at the means of random groups",
    "given": "placed by hand",
    "model": "placed where the model ended, since rounding errors hide its earlier steps",
    "unseeded model": (
        "placed where the model ended, since it kept no record of its start (fit it with "
        "random_state=0 to see them move)"
    ),
}
RECIPE_LINES = {"start": 0, "assign": 1, "update": 2, "converged": 3, "swap": 4}


def recipe(run: Run) -> list[str]:
    """The algorithm in four lines, and a fifth if swaps were tried."""
    lines = [f"Start with {count(run.k, 'centroid')}", *run.method.recipe]
    lines.append("Repeat 2 and 3 until no point switches")
    if run.swaps:
        lines.append(f"Swap a centroid, if {run.method.cost_phrase} then ends lower")
    return lines


def recipe_line(step: Step) -> int:
    return RECIPE_LINES["converged" if step.converged else step.kind]


def heading(run: Run, step: Step) -> str:
    if (commentator := run.method.commentator) and commentator.shows_only_the_end:
        return f"Your loop's final {'centroids' if step.kind == 'start' else 'clusters'}"
    if step.kind == "start":
        return "Start"
    if step.kind == "swap":
        return f"After iteration {step.iteration}: swap"
    return f"Iteration {step.iteration}: {'converged' if step.converged else step.kind}"


def assigns_everyone(run: Run, index: int) -> bool:
    """Whether this step gives every point to its nearest centroid, all at once."""
    steps = run.steps.outline
    if index == len(steps) or steps[index].kind != "assign" or run.method.commentator:
        return False
    return not run.method.one_at_a_time or steps[index - 1].kind in ("start", "swap")


def sentences(run: Run) -> list[str]:
    """One for each of ``run.steps``."""
    if commentator := run.method.commentator:
        return commentator.narrate(run)
    narrator = Narrator(run)
    return ["; ".join(narrator.clauses(index)) + "." for index in range(len(run.steps))]


class Narrator:
    """Goes through the steps in order, keeping track of who is where."""

    def __init__(self, run: Run) -> None:
        self.run, self.steps, self.cost = run, run.steps.outline, run.method.cost_phrase
        self.labels, self.sizes = np.full(len(run.points), -1), np.zeros(run.k, np.intp)
        self.before_swap: Step | None = None

    def clauses(self, index: int) -> Iterator[str]:
        step = self.steps[index]
        if step.kind == "start":
            yield from self._start()
        elif step.kind == "assign":
            yield from self._assign(index)
        elif step.swap:
            yield from self._swap(index, step.swap)
        else:
            yield from self._update(index)
        if step.converged and self.run.swaps:
            last = step is self.steps[-1]
            yield "no swap that was tried from here ended lower" if last else "a swap comes next"
        elif step is self.steps[-1] and not step.converged:
            yield self._stopped()

    def _start(self) -> Iterator[str]:
        run, centroids = self.run, count(self.run.k, "centroid")
        if run.start_groups is not None:
            groups = clusters_called(run, range(run.k), "group")
            center = run.method.center.name if run.k == 1 else f"{run.method.center.name}s"
            yield f"{centroids} placed at the {center} of the given {groups}"
            return
        best = f" ({run.tried.contest})" if run.tried.contest else ""
        yield f"{centroids} {STARTS[run.init]}{best}"
        yield "no clusters yet"

    def _assign(self, index: int) -> Iterator[str]:
        run, step, targets = self.run, self.steps[index], self.run.steps.targets[index]
        sources, old_sizes = self.labels[step.moved], self.sizes
        self.labels[step.moved] = targets
        self.sizes = old_sizes + _sizes(targets, run.k) - _sizes(sources, run.k)

        if step.converged:
            yield f"No point switched cluster, so the run has converged, with {self._reached(step)}"
        elif self.steps[index - 1].kind == "start":
            yield from self._first_assign(step)
        elif assigns_everyone(run, index):
            yield f"{count(len(targets), 'point')} switched cluster{self._who(step.moved)}"
            yield self._change(index)
        else:
            route = f"from cluster {called(run, sources[0])} to cluster {called(run, targets[0])}"
            yield f"{points_called(run, step.moved, 'Point')} switched {route}"
            followed = "counting the centroids' coming move, " if run.method.weighs_sizes else ""
            yield followed + self._change(index)

        if len(empty := np.flatnonzero(self.sizes == 0)):
            yield f"{clusters_are(run, empty)} empty"
        if old_sizes.any() and len(revived := np.flatnonzero((old_sizes == 0) & (self.sizes > 0))):
            yield f"{clusters_are(run, revived)} no longer empty"
        if len(run.points) <= TIES_UP_TO and (step.converged or assigns_everyone(run, index)):
            yield from self._ties(step)

    def _first_assign(self, step: Step) -> Iterator[str]:
        groups, points = self.run.start_groups, len(self.labels)
        who = "The point" if points == 1 else f"Each of the {points:,} points"
        yield f"{who} joined its nearest centroid"
        if groups is not None:
            left = np.flatnonzero((groups != self.labels) & (groups >= 0))
            whose = "their given groups" if len(left) > 1 else "its given group"
            who = count(len(left), "point") if len(left) else "no point"
            yield f"{who} left {whose}{self._who(left)}"
        yield f"{self.cost} is {number(step.cost)}"

    def _who(self, moved: Ints) -> str:
        """In a small run, the points that switched and where each went."""
        if len(self.labels) > FEW_POINTS or len(moved) == 0:
            return ""
        run, targets = self.run, self.labels[moved]
        routes = (
            f"{points_called(run, moved[targets == target])} to cluster {called(run, target)}"
            for target in np.unique(targets)
        )
        return f" ({', '.join(routes)})"

    def _update(self, index: int) -> Iterator[str]:
        run, before, step = self.run, self.steps[index - 1], self.steps[index]
        center, left_out = run.method.center.name, run.left_out_of_means.get(step.iteration, [])
        movers = np.flatnonzero((step.centroids != before.centroids).any(axis=1) & (self.sizes > 0))
        who = clusters_called(run, movers, "Centroid") if 0 < len(movers) < max(run.k, 2) else ""
        if len(movers) == 0:
            yield f"No centroid had to move to reach its {center}"
        elif len(movers) == 1:
            size = self.sizes[movers[0]] - np.count_nonzero(self.labels[left_out] == movers[0])
            yield f"{who} moved to the {center} of its {count(size, 'point')}"
        elif len(movers) == run.k:
            yield f"Each centroid moved to the {center} of its points"
        else:
            yield f"{who} moved to the {center}s of their points"
        counted_already = run.method.weighs_sizes and not assigns_everyone(run, index - 1)
        yield f"{self.cost} is {number(step.cost)}" if counted_already else self._change(index)

        if len(empty := np.flatnonzero(self.sizes == 0)):
            whose = "its centroid" if len(empty) == 1 else "each of their centroids"
            fate = "stays put" if run.method.empty == "stay" else "jumped to the farthest point"
            yield f"{clusters_are(run, empty)} empty, so {whose} {fate}"
        if left_out:
            yield f"scikit-learn leaves {points_called(run, left_out)} out of the other means"

    def _swap(self, index: int, swap: Swap) -> Iterator[str]:
        run, self.before_swap = self.run, self.steps[index - 1]
        end = next((step for step in self.steps[index:] if step.converged), self.steps[-1])
        centroid, place = called(run, swap.cluster), points_called(run, [swap.point])
        if swap.long_shot:
            yield (
                f"No likely swap ended lower, so many were tried at random, and in this one "
                f"centroid {centroid} jumps to {place}"
            )
        elif swap.nearby and swap.rank > 1:
            yield (
                f"Centroid {centroid} and its neighbours may share out their points better another "
                f"way, so it jumps to {place}, where points are badly served (one more there would "
                f"save {number(swap.gain, 3)})"
            )
        else:
            least = "least" if swap.rank == 1 else f"{ordinal(swap.rank)} least"
            yield (
                f"Centroid {centroid} is the {least} needed (losing it would add "
                f"{number(swap.loss, 3)} to {self.cost}), so it jumps to {place}, where points are "
                f"badly served (one more there would save {number(swap.gain, 3)})"
            )
        digits = digits_apart(self.before_swap.cost, end.cost)
        old, high, low = (
            number(s.cost, digits) for s in (self.before_swap, self.steps[index], end)
        )
        jump = f"stays at {old}" if old == high else f"jumps from {old} to {high}"
        yield f"{self.cost} {jump}, but will fall to {low}"

    def _change(self, index: int) -> str:
        before, step = self.steps[index - 1], self.steps[index]
        digits = digits_apart(before.cost, step.cost)
        old, new = number(before.cost, digits), number(step.cost, digits)
        if old == new:
            return f"{self.cost} stays at {new}"
        if step.cost < before.cost:
            return f"{self.cost} fell from {old} to {new}"
        rise, reason = f"{self.cost} rose from {old} to {new}", self.run.method.why_cost_rises
        return f"{rise}, because {reason}" if step.kind == "update" and reason else rise

    def _reached(self, step: Step) -> str:
        name = self.run.method.cost_name
        if self.before_swap is None:
            return f"{name} {number(step.cost)}"
        digits = digits_apart(self.before_swap.cost, step.cost)
        old, new = number(self.before_swap.cost, digits), number(step.cost, digits)
        return f"{name} {new}, below the {old} before the swap"

    def _stopped(self) -> str:
        if self.run.ending == "cycle":
            again = self.steps[-1].repeats
            return f"iteration {again} ended just like this, so the run is in a cycle, and stops"
        if self.run.ending == "tol":
            return "the centroids last moved by less than tol, which stops the run early"
        return f"max_iter={self.run.method.max_iter} stops the run before it has converged"

    def _ties(self, step: Step) -> Iterator[str]:
        best = self.run.is_nearest(step.centroids)
        if np.count_nonzero(best) == len(best):
            return
        tied = np.flatnonzero(best.sum(axis=1) > 1)
        moved, first = np.isin(tied, step.moved), self.labels[tied] == best[tied].argmax(axis=1)
        fates = {
            "took the lowest number": tied[moved & first],
            "went where rounding errors led": tied[moved & ~first],  # in scikit-learn
            "stayed put": tied[~moved],
        }
        for fate, who in fates.items():
            if len(who):
                names = f" ({points_called(self.run, who)})" if len(best) <= FEW_POINTS else ""
                yield f"{count(len(who), 'point')} in a tie between centroids {fate}{names}"


def _sizes(labels: Ints, k: int) -> Ints:
    return np.bincount(labels[labels >= 0], minlength=k)
