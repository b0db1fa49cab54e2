"""A run of k-means as frames: centroids that move, points that switch, and the cost."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from ..algorithm.step import Floats, Ints
from ..explanation.arithmetic import Explanation, explain_point, explanations
from ..explanation.narration import heading, recipe, recipe_line, sentences
from ..explanation.panels import Grid, Panel, PanelLine
from ..explanation.picks import Pick, picks
from ..explanation.table import DistanceTable, distance_table
from ..run import Run
from ..words import count, number, shorten
from .chart import Axis, Chart, Series
from .curves import curve_numbers
from .drawing import Drawing
from .frames import Frame
from .story import Cost, Story
from .view import MOST_LABELS, round_ticks

MOST_REGIONS = 60  # the work grows as k³, and so many are too small to read
MOST_TABLE_COLUMNS = 8


@dataclass(frozen=True, eq=False)
class KMeansStory(Story[Run]):
    shows_picks: bool = False
    measured_to = "centroid"

    @property
    def recipe(self) -> list[str]:
        return recipe(self.result)

    def sentences(self) -> list[str]:
        return sentences(self.result)

    def explain(self, point: Any, step: Any) -> Explanation | DistanceTable:
        if point is None:
            return DistanceTable(self.result, self.result.steps.position(step))
        return explain_point(self.result, point, step)

    def with_picks(self) -> Self:
        return replace(self, shows_picks=True)

    @cached_property
    def picks(self) -> list[Pick]:
        return list(picks(self.result)) if self.shows_picks else []

    def draw(self, blank: Drawing) -> Drawing:
        run, lead = self.result, len(self.picks)
        frames, centroid_sets = self._step_frames(blank.places)
        swaps = [lead + index for index, step in enumerate(run.steps.outline) if step.swap]
        tags = run.names if max(map(len, run.names)) <= 2 else list(map(str, range(run.k)))
        names = zip(run.names, tags, strict=True)
        return replace(
            blank,
            frames=[*self._pick_frames(blank.places), *frames],
            lead=lead,
            highlights=[index for swap in swaps for index in (swap, swap - 1)],
            centroid_sets=blank.projection.place(centroid_sets),
            tags=list(tags),
            captions=["" if name == tag else shorten(name, 24) for name, tag in names],
            shaded=len(run.columns) <= 2 and run.k <= MOST_REGIONS,
            manhattan=run.method.metric.power == 1,
        )

    def _pick_frames(self, places: Ints) -> list[Frame]:
        """A point's area shows its chance of being picked."""
        frames = []
        for turn, pick in enumerate(self.picks):
            swell = np.sqrt(pick.chances[places] * len(pick.chances))
            swell = np.maximum(swell * min(1, 3.5 / (swell.max() or 1)), 0.2)
            title = f"Start: pick {turn + 1} of {self.result.k}"
            frames.append(Frame(0, title, pick.sentence, swell=swell, placed=pick.placed))
        return frames

    def _step_frames(self, places: Ints) -> tuple[list[Frame], Floats]:
        """A frame for each step, and each distinct set of centroids."""
        run = self.result
        drawn = np.full(len(run.points), -1, np.int32)
        drawn[places] = np.arange(len(places))
        labels = np.full(len(places), -1)
        frames, centroid_sets, trail_start = [], [run.steps.outline[0].centroids], 0

        steps = zip(run.steps.outline, run.steps.targets, self.sentences(), strict=True)
        for index, (step, targets, sentence) in enumerate(steps):
            if step.kind == "swap":  # the trails that led to the dead end would only be clutter
                trail_start = len(centroid_sets) - 1
            if not np.array_equal(step.centroids, centroid_sets[-1]):
                centroid_sets.append(step.centroids)
            moved = drawn[step.moved]
            if index == 0 and run.start_groups is not None:
                moved, targets = drawn, run.start_groups
            changed = (moved >= 0) & (labels[moved] != targets)
            moved, targets = moved[changed], targets[changed]
            cost = step.cost if step.cost is not None and math.isfinite(step.cost) else None
            frame = Frame(
                index,
                heading(run, step),
                sentence,
                recipe_line(step),
                moved=moved,
                targets=targets,
                ringed=bool((labels[moved] >= 0).any()),
                centroid_set=len(centroid_sets) - 1,
                trail_start=trail_start,
                flying=step.swap.cluster if step.swap else None,
                caption="" if cost is None else f"{run.method.cost_name} {number(cost)}",
                cursor=(len(self.picks) + index, cost),
            )
            frames.append(frame)
            labels[moved] = targets
        return frames, np.array(centroid_sets)

    def chart(self, drawing: Drawing) -> Chart:
        """The cost at each of the picture's frames."""
        costs = np.array([step.cost for step in self.result.steps.outline[1:]])
        top = float(costs[np.isfinite(costs)].max(initial=0)) or 1.0
        known = [frame for frame in drawing.frames if frame.cursor[1] is not None]
        curve = np.array([frame.cursor for frame in known], float).reshape(-1, 2)
        name, steps = self.result.method.cost_name, np.array([frame.step for frame in known], int)
        return Chart(
            name,
            Axis(0, max(len(drawing.frames) - 1, 1), label="step", spare=0.5),
            Axis(0, top, round_ticks(0, top, 3), spare=0.12 * top),
            [Series("curve", curve, since=steps)],
            description=f"A curve of {name} against the step, drawn as far as the step on show.",
            numbers=curve_numbers(steps, curve[:, 1], "step", name, grows=True),
        )

    def panels(self, drawing: Drawing, row: int, indices: range, most_lines: int) -> list[Panel]:
        run, steps = self.result, [drawing.frame(index).step for index in indices]
        whys = explanations(run, row, range(steps[0], steps[-1] + 1))
        found = [why.working(most_lines) for why in whys]
        panels = [found[step - steps[0]] for step in steps]
        for i, pick in enumerate(self.picks[indices.start : indices.stop]):
            placed = (line for line in panels[i]["lines"] if line["cluster"] in pick.placed)
            lines: list[PanelLine] = [{**line, "winner": False} for line in placed]
            verdict = pick.arithmetic(run.features.locate(row))
            panels[i] = {**panels[i], "lines": lines, "verdict": verdict}
        return panels

    @property
    def has_table(self) -> bool:
        return len(self.result.points) <= MOST_LABELS and self.result.k <= MOST_TABLE_COLUMNS

    def table(self, frame: Frame) -> Grid:
        return {**distance_table(self.result, frame.step), "keyed": True}

    @property
    def cost(self) -> Cost:
        method = self.result.method
        return Cost(method.cost_name, method.metric.name, self.result.cost)

    @property
    def traits(self) -> dict[str, str]:
        run = self.result
        return {
            "scaling": run.scaler.name,
            "k": f"k = {run.k}",
            "method": self.method,
            "metric": run.method.metric.name,
            "variant": run.method.name,
            "features": count(len(run.columns), "feature"),
            "points": count(len(run.points), "point"),
            "empty": f'empty="{run.method.empty}"',
            "swaps": count(run.n_swaps, "swap"),
            "start": f"{run.init} start",
        }
