"""A run as an exercise and its answer, in words and printed numbers."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal, localcontext
from functools import cached_property
from itertools import islice, starmap, zip_longest

import numpy as np

from ...algorithm.centers import MEDOID
from ...algorithm.rules import lowest
from ...algorithm.step import Floats, Step
from ...data.scalers import Unscaled
from ...explanation.centers import center_equations
from ...explanation.equations import compared
from ...explanation.naming import point_labels, points_called
from ...explanation.rounding import Result, fewest_digits
from ...run import Run
from ...words import EXACT, count, listing, places_for, shorten, written
from ..question import coordinates

MOST_PLACES = 40
LONGEST_NAME = 80
LIMITS = {"points": 30, "clusters": 6, "features": 4}


def printable(run: Run) -> Run:
    """The same run, on points as a sheet gives them: already scaled, and with few decimals."""
    if run.method.one_at_a_time or run.n_swaps:
        raise ValueError('A sheet has a table for each assign. Use method="lloyd", without swaps.')
    sizes = {"points": len(run.points), "clusters": run.k, "features": len(run.columns)}
    for name, most in LIMITS.items():
        if sizes[name] > most:
            raise ValueError(f"A sheet has room for {most} {name}, not {sizes[name]:,}. Use fewer.")
    if run.left_out_of_means or not _same_steps(run, run.points, run.steps[0].centroids):
        raise ValueError(
            "This model settled a tie or an empty cluster by scikit-learn's rules, which are not a "
            "sheet's. Give the sheet a run from kt.kmeans."
        )
    if not run.scaler.changes_values and np.array_equal(run.points, run.points.round(4)):
        return run
    coarsest = max(0, places_for(np.ptp(run.points, axis=0).max(), 3))
    for places in range(coarsest, coarsest + 12):
        points, start = run.points.round(places), run.steps[0].centroids.round(places)
        if steps := _same_steps(run, points, start):
            features = replace(run.features, values=points)
            return Run.of(features, Unscaled(), run.method, steps, names=run.names)
    raise ValueError("This run depends on a tie that rounding would break. Move a point a little.")


def _same_steps(run: Run, points: Floats, start: Floats) -> list[Step]:
    """The steps that a student would take from here, or none if their labels are not the run's."""
    method = replace(run.method, max_iter=run.steps.outline[-1].iteration)
    steps = list(islice(method.steps(points, start, 0 * start[0]), len(run.steps)))
    same = np.array_equal([s.labels for s in steps[1:]], [s.labels for s in run.steps[1:]])
    return steps if same else []


@dataclass(frozen=True)
class Iteration:
    """One assign, and the update after it, as they are printed."""

    step: Step
    centroids: list[str]
    distances: list[list[str]]  # a row for each point
    cost: str  # the sum, written out
    working: list[list[str]]  # for each cluster, its members and then how its centroid moves
    update: Step | None


@dataclass(frozen=True, eq=False)
class Solution:
    """``squared`` is whether the tables leave out the square roots."""

    run: Run
    squared: bool = False

    @property
    def measure(self) -> str:
        return "squared distance" if self.squared else f"{self.run.metric.title} distance"

    @cached_property
    def labels(self) -> list[str]:
        return point_labels(self.run, range(len(self.run.points)))

    @cached_property
    def columns(self) -> list[str]:
        return [shorten(name, LONGEST_NAME) for name in self.run.columns]

    @cached_property
    def called(self) -> list[str]:
        """Each cluster's name as it follows "centroid" in a sentence."""
        return [f"“{name}”" if " " in name else name for name in self.run.names]

    @cached_property
    def points(self) -> list[str]:
        return [coordinates([written(Decimal(str(x))) for x in row]) for row in self.run.points]

    def instructions(self) -> list[str]:
        run, method, columns = self.run, self.run.method, self.columns
        squares = method.metric.power == 2 and (self.squared or len(columns) > 1)
        term = "(difference in {})²" if squares else "|difference in {}|"
        formula = " + ".join(map(term.format, columns))
        if squares and not self.squared:
            formula = f"√({formula})"
        assign = f"Assign. Work out each point's {self.measure} to each centroid: {formula}. "
        assign += f"The {'smaller' if run.k == 2 else 'smallest'} wins"
        assign += ", so no square roots are needed." if self.squared else "."
        assigns = [step for step in run.steps if step.kind == "assign"]
        if any(map(run.has_tie, assigns)):
            assign += " In a tie a point stays put if it can; if not, the earliest centroid wins."

        update = f"Update. Move each centroid to the {method.center.name} of its points"
        if method.center == MEDOID:
            update += ": the one with the least total distance to the rest. In a tie the centroid "
            update += "stays put if it can; if not, the earliest point wins"
        if any(len(set(step.labels)) < run.k for step in assigns):
            fate = "stays put" if method.empty == "stay" else "jumps to the farthest point"
            update += f". One that has no points {fate}"

        repeat = "Repeat until an assign moves no point."
        if run.steps.outline[-1].kind == "update":
            repeat = f"Repeat, and stop after {count(len(assigns), 'iteration')}."
        elif not run.converged:
            repeat = f"Repeat, and stop after {count(len(assigns), 'assign')}."
        terms = "squared distances" if method.cost_power == 2 else "distances"
        add_up = f"At each assign, add up the winning {terms} to get {method.cost_phrase}."
        return [assign, f"{update}.", repeat, add_up]

    @cached_property
    def iterations(self) -> list[Iteration]:
        steps = list(self.run.steps)
        with localcontext(EXACT):
            return list(starmap(self._iteration, zip_longest(steps[1::2], steps[2::2])))

    def _iteration(self, step: Step, update: Step | None) -> Iteration:
        run, method, power = self.run, self.run.method, self.run.metric.power
        sums = method.metric.sums(run.points, step.centroids)
        root, cost_root = 1 if self.squared else power, power // method.cost_power
        cells, total = sums ** (1 / root), Result(step.cost, places_needed(step.cost))
        # Enough digits to see who wins, and for the printed terms to add up to the total.
        fewest = places_needed(cells.max())
        for places in range(fewest, max(fewest, MOST_PLACES) + 1):
            table = [[Result(cell, places) for cell in row] for row in cells.tolist()]
            winners = sums[np.arange(len(sums)), step.labels] ** (1 / cost_root)
            terms = [Result(term, places) for term in winners.tolist()]
            shown = np.array([[float(cell.value) for cell in row] for row in table])
            clear = np.array_equal(lowest(shown), lowest(sums))
            adds_up = total.follows_from(Decimal(sum(term.value for term in terms)))
            if clear and adds_up:
                break

        points = np.array([[Decimal(str(x)) for x in point] for point in run.points])

        def all_follow(numbers: list[Decimal]) -> bool:
            centroids = np.array(numbers).reshape(step.centroids.shape)
            redone = (abs(points[:, np.newaxis] - centroids) ** power).sum(axis=2)
            return all(
                term.follows_from(again[label], cost_root)
                and all(cell.follows_from(x, root) for cell, x in zip(row, again, strict=True))
                for row, again, term, label in zip(table, redone, terms, step.labels, strict=True)
            )

        exact = list(map(Decimal, step.centroids.ravel().tolist()))
        numbers = np.reshape(
            list(map(written, fewest_digits(exact, places, all_follow))), (run.k, -1)
        )
        return Iteration(
            step,
            [coordinates(centroid) for centroid in numbers.tolist()],
            [list(map(str, row)) for row in table],
            f"{method.cost_title} = {' + '.join(map(str, terms))} = {total}",
            [list(self._working(step, update, cluster)) for cluster in range(run.k)],
            update,
        )

    def _working(self, step: Step, update: Step | None, cluster: int) -> Iterator[str]:
        run, members = self.run, np.flatnonzero(step.labels == cluster)
        name, center = self.called[cluster], run.method.center
        listed = points_called(run, members) if len(members) else "no points"
        if update is None:
            yield f"Cluster {name} has {listed}."
            return
        own, centroid = run.points[members], update.centroids[cluster]
        still = np.array_equal(step.centroids[cluster], centroid)
        goes = f"Centroid {name} {'stays at' if still else 'moves to'}"
        if len(own) == 0 and still:
            yield f"Centroid {name} has no points, and stays put."
        elif len(own) == 0:
            farthest = points_called(run, [(run.points == centroid).all(axis=1).argmax()])
            yield f"Centroid {name} has no points, and jumps to {farthest}."
        elif len(own) == 1:
            yield f"{goes} {listed}, its only point."
        elif center == MEDOID:
            totals = compared(run.metric.distances(own, own).sum(axis=1), 4)
            medoid = points_called(run, [members[(own == centroid).all(axis=1).argmax()]])
            yield f"{goes} {medoid}, the medoid of {listed}:"
            yield f"their total distances are {listing(totals, most=len(totals))}"
        else:
            yield f"{goes} the {center.name} of {listed}:"
            for column, line in zip(
                self.columns, center_equations(run, update, cluster), strict=True
            ):
                yield f"{column}: {line.rpartition(': ')[2]}"  # with its name in full

    @property
    def ending(self) -> str:
        if self.run.converged:
            return "No point switched, so the run has converged."
        if self.run.ending == "cycle":
            return f"Iteration {self.run.steps[-1].repeats} ended just like this: it is a cycle."
        return "The run stops here, before an assign has left every point in place."


def places_needed(value: float | Floats) -> int:
    """Two decimal places, or more for a small number, or none for a very large one."""
    return 0 if value >= 100_000 else max(2, places_for(float(value), 3))
