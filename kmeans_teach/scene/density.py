"""DBSCAN as frames: clusters that grow through circles of radius eps."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ..data.sampling import sample
from ..explanation import density as words
from ..explanation.panels import Grid, Panel
from ..explanation.table import StepTable
from ..run.density import Density
from ..words import count, number, ordinal
from .chart import Axis, Chart, Series
from .drawing import Drawing
from .frames import Frame
from .pairwise import PairwiseStory, numbered
from .palette import CROSS, MUTED, Style, hollow, style
from .view import MOST_LABELS

MOST_CIRCLES = 60
CORE: Style = {**style(-1), "colour": MUTED, "edge": MUTED}  # until a cluster reaches it
LEGEND = [(CORE, "core"), (hollow(CORE), "border"), (CROSS, "noise"), (style(-1), "not yet known")]


@dataclass(frozen=True, eq=False)
class DensityStory(PairwiseStory[Density]):
    winning = "within eps"

    @property
    def recipe(self) -> list[str]:
        return words.recipe(self.result)

    @property
    def length(self) -> int:
        return len(self.result.steps)

    def sentences(self) -> list[str]:
        return words.sentences(self.result)

    def draw(self, blank: Drawing) -> Drawing:
        found, styles = self.result, list[Style]()
        labels = found.memberships
        cores = numbered(styles, [*blank.styles, CROSS])  # noise is −1, and so takes the last
        borders = numbered(styles, [*map(hollow, blank.styles), CROSS])
        looks = np.where(found.is_core, cores[labels], borders[labels])
        waiting = numbered(styles, [CORE])

        frames = []
        for index, (step, sentence) in enumerate(zip(found.steps, self.sentences(), strict=True)):
            sources = np.unique(step.sources) if index else np.arange(1)  # one, to show its size
            frame = Frame(
                index,
                words.heading(found, index),
                sentence,
                words.RECIPE_LINES[step.kind],
                moved=step.points,
                targets=waiting.repeat(len(step.points)) if index == 1 else looks[step.points],
                circled=sources[sample(len(sources), MOST_CIRCLES)],
                cursor=(None, found.eps),
            )
            frames.append(frame)
        begins = [index for index, step in enumerate(found.steps) if step.kind == "begin"]
        return replace(
            blank,
            frames=frames,
            styles=styles,
            legend=LEGEND,
            reach=found.eps,
            manhattan=found.metric.power == 1,
            highlights=[1, *begins[:3]],
            description="Clusters grow in turn. Core points are filled, border points are hollow, "
            "and noise is a cross. A circle shows all that is within eps of a point.",
        )

    def chart(self, drawing: Drawing) -> Chart:
        """For choosing eps: the points that are under the dashed line are the core points."""
        found, n = self.result, len(self.result.points)
        known = found.min_samples <= n
        heights = found.core_distances if known else np.zeros(n)
        spots = np.column_stack([heights.argsort(kind="stable").argsort() + 1, heights])
        curve = spots[spots[:, 0].argsort()]
        needed = f"the {ordinal(found.min_samples)} nearest point, counting itself"
        # A few far points would flatten the rest of the curve, so it may run off the top.
        top = heights.max()
        if found.columns and n > MOST_LABELS:
            top = min(top, 4 * np.percentile(heights, 90) or top)
        top = 1.08 * max(top, found.eps)
        shown = curve[: curve[:, 1].searchsorted(top) + 1].clip(max=[n, top])
        ranks = np.unique(np.linspace(1, n, 11).round().astype(int)).tolist() if known else []
        return Chart(
            f"Distance to {needed}",
            Axis.of(0, n + 0.5, "points, from the lowest distance up", 4 if n > 4 else 1),
            Axis.of(0, top, "distance (dashed: eps)", 6),
            [Series("curve", shown)] if known else [],
            cursor=(None, found.eps),
            large=True,
            spots=spots,
            description=f"Each point's distance to {needed}, from the lowest up. A dashed line at "
            f"eps = {found.eps_written} has {count(found.is_core.sum(), 'core point')} on or "
            "under it. A good eps is often where the curve turns steeply upwards.",
            numbers=Grid(
                header=["points", "have a distance of at most"],
                rows=[[f"{rank:,}", number(curve[rank - 1, 1])] for rank in ranks],
            ),
        )

    def workings(self, place: int, steps: range, most_lines: int) -> Iterator[Panel]:
        return words.panels(self.result, place, steps, most_lines)

    @property
    def has_table(self) -> bool:
        return len(self.result.points) <= MOST_LABELS

    def step_table(self, step: int) -> StepTable:
        return words.point_table(self.result, step)

    @property
    def traits(self) -> dict[str, str]:
        found = self.result
        own = {"method": self.method, "eps": f"eps = {found.eps_written}"}
        own |= {"min_samples": f"min_samples = {found.min_samples:,}", "metric": found.metric.name}
        return own | super().traits
