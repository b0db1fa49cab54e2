"""What each step of one result looks like, as data. It knows no algorithm: a story fills it in."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

import numpy as np

from ..algorithm.history import position
from ..algorithm.step import Floats, Ints
from ..data.sampling import sample
from ..explanation.panels import Panel
from ..words import shorten
from .chart import Chart
from .drawing import Drawing
from .frames import NOBODY, Frame
from .palette import style
from .projection import Projection
from .regions import regions
from .stories import story_of
from .story import Story
from .view import MOST_LABELS, View, views

MOST_POINTS = 50_000


class Label(NamedTuple):
    """Words beside a position on the axes."""

    position: Floats
    words: str


@dataclass(frozen=True, eq=False)
class Picture(Drawing):
    """One result's picture. Its methods that end in -ing give a changed copy."""

    story: Story = field(kw_only=True)
    views: list[View] = field(default_factory=list)
    chart: Chart | None = None  # beside the picture
    backdrop: Chart | None = None  # or behind the points, if they have no coordinates
    title: str = ""
    marked: Ints = field(default_factory=lambda: NOBODY)  # the points to outline in bold
    marked_from: int = 0  # the first frame that outlines them
    pinned: tuple[Label, ...] = ()

    @property
    def run(self) -> Any:
        return self.story.result

    @property
    def rows(self) -> Ints:
        """The input rows that are drawn."""
        return self.run.features.rows[self.places]

    @classmethod
    def of(
        cls,
        run: Any,
        axes: Any = None,
        picks: bool = False,
        point: Any = None,
        colours: Sequence[int] | None = None,
    ) -> "Picture":
        """``point`` is an input row that must be drawn, even if the rest are a sample.

        ``colours`` has a number from the palette for each cluster; by default, its own.
        """
        story = story_of(run).with_picks() if picks else story_of(run)
        projection = Projection(run, axes, story.measured_to)
        places = np.arange(len(run.points))
        if len(run.points) > MOST_POINTS:
            chosen = sample(len(run.features.index), MOST_POINTS)
            places = np.flatnonzero(np.isin(run.features.rows, chosen))
        if point is not None:
            places = np.union1d(places, [run.features.locate(point)])
        drawn = run.points if len(places) == len(run.points) else run.points[places]
        positions = projection.place(drawn)
        if len(run.columns) == 1:
            positions[:, 1] = _heights(positions[:, 0])

        styles = list(map(style, colours or range(len(run.names))))
        no_centroids = np.empty((1, 0, positions.shape[1]))
        drawing = story.draw(Drawing(projection, places, positions, styles, no_centroids))
        picture = cls(**vars(drawing), story=story, chart=story.chart(drawing))
        return picture.framing(positions) if run.columns else picture._on_its_chart()

    def _on_its_chart(self) -> Self:
        """Points that have no coordinates go on the chart, which then fills the frame."""
        chart = self.chart
        if chart is None or chart.spots is None:
            raise ValueError("These points have no coordinates, so there is nothing to draw.")
        self.projection.labels = [chart.x.label, chart.y.label]
        low, high = np.array([[chart.x.low, chart.y.low], [chart.x.high, chart.y.high]], float)
        margin = 0.05 * (high - low)
        view = View(
            self.projection, low - margin, high + margin, "", [chart.x.ticks, chart.y.ticks]
        )
        moved = replace(self, positions=chart.spots[self.places], views=[view])
        return replace(moved, chart=None, backdrop=chart, links=self.links[:0], reach=0, note="")

    def framing(self, anchor: Floats, *others: Floats) -> Self:
        """Fitted to ``anchor``, and wider only if a centroid or one of ``others`` falls outside."""
        if self.backdrop:
            return self
        others_too = np.vstack([*self.centroid_sets, *others])
        return replace(self, views=views(self.projection, anchor, others_too))

    def pinning(self, point: Floats, words: str) -> Self:
        """With a label on this point, which is in the units that were clustered."""
        at = self.projection.place(point)
        return replace(self, pinned=(*self.pinned, Label(at, words))).framing(self.positions, at)

    def marking(self, rows: Any, first_frame: int = 0) -> Self:
        """With these input rows outlined in bold."""
        marked = np.flatnonzero(np.isin(self.rows, rows))
        return replace(self, marked=marked, marked_from=first_frame)

    def stopping(self, step: int) -> Self:
        """Without the steps after this one."""
        frames = self.frames[: self.lead + step + 1]
        centroid_sets = self.centroid_sets[: frames[-1].centroid_set + 1]
        shorter = replace(self, frames=frames, centroid_sets=centroid_sets)
        return replace(shorter, chart=self.story.chart(shorter))

    def reworded(self, point: int | None) -> Self:
        """With all that may name a row written again, from the names that the result has now."""
        new = self.of(self.run, self.projection.axes, self.lead > 0, point)
        chart = self.chart and new.chart and replace(new.chart, y=self.chart.y)
        views = new.views if self.backdrop else self.views
        return replace(self, frames=new.frames, chart=chart, backdrop=new.backdrop, views=views)

    def ending(self) -> Self:
        """With only the last frame's points and centroids."""
        end, labels = self.frames[-1], self.labels(len(self.frames))
        frame = Frame(end.step, moved=np.arange(len(labels)), targets=labels, cursor=end.cursor)
        centroid_sets = self.centroid_sets[end.centroid_set :]
        return replace(self, frames=[frame], lead=0, centroid_sets=centroid_sets, marked_from=0)

    def index_of(self, step: Any) -> int:
        """The frame that shows a step, which may be counted back from the end."""
        return self.lead + position(step, len(self.frames) - self.lead)

    def view(self, stretch: bool) -> View:
        return self.views[-1 if stretch else 0]

    @property
    def radius(self) -> float:
        """Of a point, as a fraction of the frame's width."""
        return float(np.clip(0.0105 * (100 / len(self.positions)) ** 0.27, 0.0024, 0.014))

    @property
    def circle(self) -> Floats:
        """The outline of all that is within ``reach`` of a point, measured from that point."""
        return self.projection.ball(self.reach, self.manhattan)

    def regions(self, view: View, sets: slice = slice(None)) -> tuple[Floats, Ints]:
        """Their corners, and how many each has."""
        centroids = self.centroid_sets[sets]
        if not self.shaded:
            return np.empty((0, 2)), np.zeros(centroids.shape[:2], np.intp)
        return regions(centroids, view, self.manhattan)

    def point_labels(self) -> list[Label]:
        """A name for each point, if there are few. Points on one spot share a label."""
        if len(self.places) > MOST_LABELS or (self.backdrop and self.backdrop.x.ticks):
            return []
        names: dict[tuple[float, ...], list[str]] = {}
        for spot, row in zip(self.positions.tolist(), self.rows.tolist(), strict=True):
            names.setdefault(tuple(spot), []).append(self.run.features.label(row))
        return [Label(np.array(spot), shorten(", ".join(them), 16)) for spot, them in names.items()]

    def notes(self, view: View) -> list[str]:
        """What must be said under this picture."""
        notes = [view.note, self.projection.note, self.note]
        drawn, n = len(self.places), len(self.run.points)
        if drawn < n:
            notes.append(
                f"Showing a sample of {drawn:,} of the {n:,} points; the numbers use them all."
            )
        return list(filter(None, notes))

    def workings(self, row: int, indices: range, most_lines: int = 10) -> list[Panel]:
        """An input row's arithmetic for each of these frames."""
        features = self.run.features
        if row in features.left_out:
            name, verdict = features.name(row), "It has a missing value, so it was left out."
            blank = Panel(title=name, values="", features=[], lines=[], verdict=verdict, mean=[])
            return [blank] * len(indices)
        end = len(self.frames)
        own = range(min(indices.start, end - 1), min(indices.stop, end))
        panels = self.story.panels(self, row, own, most_lines)
        if self.backdrop:
            panels = [{**panel, "links": []} for panel in panels]
        return panels + panels[-1:] * (len(indices) - len(own))


def _heights(along: Floats) -> Floats:
    """Spread out points on a line, if they overlap. Centroids stay level, so nearest looks it."""
    if len(along) <= MOST_LABELS and len(along) == len(np.unique(along.round(12))):
        return np.zeros(len(along))
    golden_ratio = 0.618034
    return (np.arange(len(along)) * golden_ratio % 1 - 0.5) * np.ptp(along) * 0.2
