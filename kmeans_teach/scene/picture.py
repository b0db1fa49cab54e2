"""What each step of one run looks like, as data."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

import numpy as np

from ..algorithm.step import Floats, Ints
from ..data.sampling import sample
from ..explanation.arithmetic import Line, Working, explanations
from ..explanation.picks import Pick
from ..run import Run, as_run
from ..words import shorten
from .frames import NOBODY, Frame, pick_frames, step_frames
from .palette import Style, style
from .projection import Projection
from .regions import regions
from .view import MOST_LABELS, View, views

MOST_POINTS = 50_000
MOST_REGIONS = 60  # the work grows as k³, and so many are too small to read


class Label(NamedTuple):
    """Words beside a position on the axes."""

    position: Floats
    words: str


@dataclass(frozen=True, eq=False)
class Picture:
    """One run's picture. Its methods that end in -ing give a changed copy.

    Attributes
    ----------
    places, rows, positions : the points drawn: in the run, in the input, and on the axes
    centroid_sets : each distinct set of centroids, on the axes
    marked : the points to outline, such as those on which another run disagrees
    marked_from : the first frame that outlines them
    pinned : positions on the axes to point out, with their words
    """

    run: Run
    projection: Projection
    places: Ints
    positions: Floats
    centroid_sets: Floats
    frames: list[Frame]
    views: list[View]
    styles: list[Style]
    title: str = ""
    shaded: bool = True
    marked: Ints = field(default_factory=lambda: NOBODY)
    marked_from: int = 0
    pinned: tuple[Label, ...] = ()

    @property
    def rows(self) -> Ints:
        return self.run.features.rows[self.places]

    @classmethod
    def of(cls, run: Run, axes: Any = None, picks: bool = False, point: Any = None) -> Self:
        """``point`` is an input row that must be drawn, even if the rest are a sample."""
        projection = Projection(as_run(run), axes)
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

        frames, centroid_sets = step_frames(run, places)
        centroid_sets = projection.place(centroid_sets)
        return cls(
            run,
            projection,
            places,
            positions,
            centroid_sets,
            [*pick_frames(run), *frames] if picks else frames,
            views(projection, positions, np.vstack([*centroid_sets])),
            [style(cluster) for cluster in range(run.k)],
        )

    def framing(self, anchor: Floats, *others: Floats) -> Self:
        """Fitted to ``anchor``, and wider only if a centroid or one of ``others`` falls outside."""
        others_too = np.vstack([*self.centroid_sets, *others])
        return replace(self, views=views(self.projection, anchor, others_too))

    def pinning(self, point: Floats, words: str) -> Self:
        """With a label on this point, which is in the units that were clustered."""
        position = self.projection.place(point)
        pinned = replace(self, pinned=(*self.pinned, Label(position, words)))
        return pinned.framing(self.positions, position)

    def marking(self, rows: Any, first_frame: int = 0) -> Self:
        """With these input rows outlined in bold."""
        marked = np.flatnonzero(np.isin(self.rows, rows))
        return replace(self, marked=marked, marked_from=first_frame)

    def stopping(self, step: int) -> Self:
        """Without the steps after this one."""
        frames = self.frames[: self.lead + step + 1]
        centroid_sets = self.centroid_sets[: frames[-1].centroid_set + 1]
        return replace(self, frames=frames, centroid_sets=centroid_sets)

    def ending(self) -> Self:
        """With only the last frame, and no trails."""
        end, labels = self.frames[-1], self.labels(len(self.frames))
        frame = Frame(step=end.step, cost=end.cost, moved=np.arange(len(labels)), targets=labels)
        centroid_sets = self.centroid_sets[end.centroid_set :]
        return replace(self, frames=[frame], centroid_sets=centroid_sets, marked_from=0)

    @property
    def lead(self) -> int:
        """How many frames come before step 0."""
        return sum(frame.pick is not None for frame in self.frames[: self.run.k])

    def frame(self, index: int) -> Frame:
        """A picture that runs out of frames before its neighbour stays on its last."""
        return self.frames[min(index, len(self.frames) - 1)]

    def labels(self, index: int) -> Ints:
        labels = np.full(len(self.positions), -1)
        for frame in self.frames[: index + 1]:
            labels[frame.moved] = frame.targets
        return labels

    def view(self, stretch: bool) -> View:
        return self.views[-1 if stretch else 0]

    @property
    def radius(self) -> float:
        """Of a point, as a fraction of the frame's width."""
        return float(np.clip(0.0105 * (100 / len(self.positions)) ** 0.27, 0.0024, 0.014))

    def swell(self, pick: Pick) -> Floats:
        """Each point's radius, as a multiple of the usual, so that its area shows its chance."""
        swell = np.sqrt(pick.chances[self.places] * len(self.run.points))
        return np.maximum(swell * min(1, 3.5 / (swell.max() or 1)), 0.2)

    def regions(self, view: View, sets: slice = slice(None)) -> tuple[Floats, Ints]:
        """Their corners, and how many each has: none, where they would mislead or clutter."""
        centroids, run = self.centroid_sets[sets], self.run
        if len(run.columns) > 2 or run.k > MOST_REGIONS or not self.shaded:
            return np.empty((0, 2)), np.zeros(centroids.shape[:2], np.intp)
        return regions(centroids, view, manhattan=run.method.metric.power == 1)

    @property
    def tags(self) -> list[str]:
        """What is written on each centroid: its name if all are that short, or else its number."""
        if max(map(len, self.run.names)) <= 2:
            return list(self.run.names)
        return [str(cluster) for cluster in range(self.run.k)]

    @property
    def captions(self) -> list[str]:
        """What is written under each centroid: a name that would not fit on it."""
        pairs = zip(self.run.names, self.tags, strict=True)
        return ["" if name == tag else shorten(name, 24) for name, tag in pairs]

    def point_labels(self) -> list[Label]:
        """A name for each point, if there are few. Points on one spot share a label."""
        if len(self.places) > MOST_LABELS:
            return []
        names: dict[tuple[float, ...], list[str]] = {}
        for position, row in zip(self.positions.tolist(), self.rows.tolist(), strict=True):
            names.setdefault(tuple(position), []).append(self.run.features.label(row))
        return [Label(np.array(spot), shorten(", ".join(them), 16)) for spot, them in names.items()]

    def notes(self, view: View) -> list[str]:
        """What must be said under this picture."""
        notes, drawn, n = [view.note, self.projection.note], len(self.places), len(self.run.points)
        if drawn < n:
            notes.append(
                f"Showing a sample of {drawn:,} of the {n:,} points; the numbers use them all."
            )
        return list(filter(None, notes))

    def workings(self, row: int, indices: range, most_lines: int = 10) -> list[Working]:
        """An input row's arithmetic for each of these frames."""
        run, frames = self.run, [self.frame(index) for index in indices]
        if row in run.features.left_out:
            name, verdict = run.features.name(row), "It has a missing value, so it was left out."
            blank = Working(title=name, values="", features=[], lines=[], verdict=verdict, mean=[])
            return [blank] * len(indices)
        steps = range(frames[0].step, frames[-1].step + 1)
        found = [why.working(most_lines) for why in explanations(run, row, steps)]
        workings = [found[frame.step - steps.start] for frame in frames]
        for i, frame in enumerate(frames):
            if pick := frame.pick:
                placed = (line for line in workings[i]["lines"] if line["cluster"] in pick.placed)
                lines: list[Line] = [{**line, "winner": False} for line in placed]
                verdict = pick.arithmetic(run.features.locate(row))
                workings[i] = {**workings[i], "lines": lines, "verdict": verdict}
        return workings


def _heights(along: Floats) -> Floats:
    """Spread out points on a line, if they crowd. Centroids stay level, so nearest looks it."""
    if len(along) <= MOST_LABELS and len(along) == len(np.unique(along.round(12))):
        return np.zeros(len(along))
    golden_ratio = 0.618034
    return (np.arange(len(along)) * golden_ratio % 1 - 0.5) * np.ptp(along) * 0.2
