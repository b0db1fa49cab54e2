"""The matplotlib painter: one picture of a scene, on one Axes."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.lines import Line2D

from ..algorithm.step import Floats
from ..explanation.panels import Panel
from ..scene.camera import ANGLE, Angle
from ..scene.frames import Frame
from ..scene.palette import INK, MUTED, style
from ..scene.picture import Picture
from .charts import ChartPainter
from .labels import Labeller
from .lettering import write_working
from .marks import CentroidMark, centroid_radius, frame_axes, marks, point_layers, put, shading

MOST_STOPS = 60  # with more sets of centroids than this, trails have no dots


class Painter:
    """Makes its artists once; ``show`` then moves them to any frame.

    ``ground`` holds the artists that change from step to step, and ``movers`` those that also
    change as the centroids glide. ``width`` is the frame's width in inches, which sizes the marks.
    """

    def __init__(
        self,
        ax: Axes,
        picture: Picture,
        width: float,
        stretch: bool = False,
        point: int | None = None,
        angle: Angle = ANGLE,
    ) -> None:
        self.ax, self.picture, self.view = ax, picture, picture.view(stretch)
        self.frame = frame_axes(ax, self.view, width, angle)
        self.radius = max(picture.radius * width * 72, 0.6)
        self.xy, self.stops = self.frame.xy(picture.positions), self.frame.xy(picture.centroid_sets)
        self.chosen = picture.positions[picture.rows == point]
        self.shown: tuple[int, int] | None = None  # the frame and centroid set of the ground
        self.working: list[Artist] = []  # the lines of a point's arithmetic
        self.labeller = Labeller(ax, self.frame, picture, width, self.radius)
        self.ground, self.movers = self._make_ground(), self._make_movers(width)
        for depth, artist in enumerate(self.ground + self.movers):
            artist.set_zorder(0.5 + depth / 1e4)  # under whatever a user adds
        self.ground += ax.spines.values() if ax.axison else []  # the regions reach under them
        self.movers += self.labeller.pins() + self._make_legend(width)

    def _make_ground(self) -> list[Artist]:
        ax, picture, radius, grey = self.ax, self.picture, self.radius, style(-1)
        self.regions = shading(ax, picture.styles)
        self.points = point_layers(ax, self.frame, picture.positions, picture.styles, radius)
        self.chances = ax.scatter([], [], fc=grey["colour"], ec=grey["edge"], lw=0.5)
        self.outlined = [
            ax.add_line(marks(look, radius * 1.3, INK, 0.36)) for look in picture.styles
        ]
        self.rings = self._ring(radius * 1.95, radius * 0.28)
        points = [line for layer in self.points for line in layer.lines]
        self.point_marks: list[Artist] = [*points, self.chances, *self.outlined, self.rings]
        self.links, self.circles = self._lines(), self._lines()
        self.backdrop = picture.backdrop and ChartPainter(ax, picture.backdrop)
        under = [self.regions, *(self.backdrop.artists if self.backdrop else []), self.links]
        return [*under, *self.point_marks, self.circles, *self.labeller.names()]

    def _make_movers(self, width: float) -> list[Artist]:
        ax, picture, looks = self.ax, self.picture, self.picture.styles[: len(self.picture.tags)]
        big, edges = centroid_radius(width, len(picture.tags)), [s["edge"] for s in looks]
        dot = "o" if len(self.stops) <= MOST_STOPS else "none"
        self.trails = [
            ax.add_line(Line2D([], [], lw=big / 5, color=edge, marker=dot, ms=big / 2.4, mew=0))
            for edge in edges
        ]
        # In a cube, a line down to the floor shows how far back each centroid is.
        self.stems = [
            ax.add_line(Line2D([], [], ls=":", lw=big / 8, color=edge, marker="x", ms=big / 2))
            for edge in (edges if picture.projection.is_cube else [])
        ]
        self.spokes, self.chosen_links = self._lines(), self._lines()
        halo = self._ring(self.radius * 1.5 + 3.5, 2)
        put(halo, self.frame.xy(self.chosen))
        self.centroids = [
            CentroidMark(ax, look, tag, caption, big)
            for look, tag, caption in zip(looks, picture.tags, picture.captions, strict=True)
        ]
        centroids = [artist for mark in self.centroids for artist in mark.artists]
        return [*self.stems, *self.trails, self.spokes, self.chosen_links, halo, *centroids]

    def _make_legend(self, width: float) -> list[Artist]:
        """Along the top of the frame, whose margin has no points."""
        if not self.picture.legend:
            return []
        size = float(np.clip(1.8 * width, 6, 12))
        keys = [marks(look, size / 3) for look, _ in self.picture.legend]
        names = [name for _, name in self.picture.legend]
        tight: Any = {
            "borderaxespad": 0,
            "borderpad": 0.2,
            "handletextpad": 0,
            "columnspacing": 0.8,
        }
        return [self.ax.legend(keys, names, loc="upper center", ncols=4, fontsize=size, **tight)]

    def _lines(self) -> LineCollection:
        lines = LineCollection([], colors=INK)
        self.ax.add_collection(lines, autolim=False)
        return lines

    def _ring(self, radius: float, weight: float) -> Line2D:
        ring = Line2D([], [], ls="none", marker="o", ms=2 * radius, mfc="none", mec=INK, mew=weight)
        return self.ax.add_line(ring)

    def show(self, index: int, glide: float = 1) -> None:
        """Frame ``index``, with the centroids that fraction of the way from the frame before."""
        picture, frame = self.picture, self.picture.frame(index)
        before, after = picture.frame(max(index - 1, 0)).centroid_set, frame.centroid_set
        settled = after if glide == 1 else before
        if self.shown != (index, settled):
            self.shown = (index, settled)
            self._show_ground(index, settled)

        eased = glide * glide * (3 - 2 * glide)
        positions = (
            picture.centroid_sets[before] * (1 - eased) + picture.centroid_sets[after] * eased
        )
        centroids = self.frame.xy(positions)
        placed = range(len(centroids)) if frame.placed is None else frame.placed
        for cluster, xy in enumerate(centroids):
            self.centroids[cluster].move(xy, visible=cluster in placed)
            stops = np.vstack([self.stops[frame.trail_start : after, cluster], xy])
            self._show_trail(cluster, stops, flying=frame.flying == cluster)
        for cluster, stem in enumerate(self.stems):
            floor = [*positions[cluster, :2], self.view.low[2]]
            put(stem, self.frame.xy(np.array([floor, positions[cluster]])))
            stem.set_visible(cluster in placed)
        self.spokes.set_segments(
            [self._route(at, positions[c]) for at in self.chosen for c in placed]
        )

    def _route(self, start: Floats, end: Floats) -> Floats:
        """The line that a distance is measured along: straight, or along one axis at a time."""
        if not self.picture.manhattan or self.picture.projection.features is None:
            return self.frame.xy(np.array([start, end]))
        arrived = np.tri(len(start) + 1, len(start), -1, dtype=bool)
        return self.frame.xy(np.where(arrived, end, start))

    def _show_trail(self, cluster: int, stops: Floats, flying: bool) -> None:
        trail = self.trails[cluster]
        moved = np.append(True, (stops[1:] != stops[:-1]).any(axis=1))
        put(trail, stops[moved] if moved[1:].any() else stops[:0])
        trail.set_linestyle("--" if flying else "-")

    def _show_ground(self, index: int, centroid_set: int) -> None:
        picture, frame, labels = self.picture, self.picture.frame(index), self.picture.labels(index)
        xy, picking = self.xy, frame.swell is not None
        corners, counts = picture.regions(self.view, slice(centroid_set, centroid_set + 1))
        self.regions.set_visible(len(corners) > 0 and not picking)
        if len(corners):
            corners = self.frame.xy(self.view.positions(corners))
            self.regions.set_verts(np.split(corners, counts.cumsum()[:-1]))
        for layer in self.points:
            layer.show(labels, among=not picking)
        self.chances.set_visible(picking)
        if frame.swell is not None:
            self.chances.set_offsets(xy)
            self.chances.set_sizes((2 * self.radius * frame.swell) ** 2)
        marked = picture.marked if index >= picture.marked_from else picture.marked[:0]
        for cluster, line in enumerate(self.outlined):
            put(line, xy[marked[labels[marked] == cluster]])
        put(self.rings, xy[frame.moved] if frame.ringed else xy[:0])
        self._show_marks(frame)

    def _show_marks(self, frame: Frame) -> None:
        picture = self.picture
        links = picture.links[frame.links.start : frame.links.stop]
        bold = np.arange(len(links)) >= len(links) - frame.bold_links
        self.links.set_segments(list(self.xy[links]))
        self.links.set(lw=np.where(bold, 2.6, 0.8), color=[INK if b else MUTED for b in bold])
        if picture.reach:
            middles = np.vstack([picture.positions[frame.circled], self.chosen])
            self.circles.set_segments(list(self.frame.xy(middles[:, np.newaxis] + picture.circle)))
            self.circles.set(lw=1.2, alpha=0.3 if len(middles) > 10 else 1)
        if self.backdrop:
            self.backdrop.show(frame.step, frame.cursor)

    def explain(self, working: Panel, at: tuple[float, float], size: float, letters: int) -> None:
        """Write a point's arithmetic, and draw the lines that it measures, the winner's heavy."""
        for text in self.working:
            text.remove()
        self.working = write_working(self.ax, self.picture, working, at, size, letters)
        winners = {line["cluster"] for line in working["lines"] if line["winner"]}
        _stress(self.spokes, [cluster in winners for cluster in range(len(self.centroids))])
        links = working.get("links", [])
        self.chosen_links.set_segments([self.xy[pair] for pair in links])
        _stress(self.chosen_links, [place == 0 for place in range(len(links))])


def _stress(lines: LineCollection, heavy: list[bool]) -> None:
    if heavy:
        lines.set_linestyle("-")  # matplotlib would repeat the old styles to match the new widths
        lines.set_linewidth([2.4 if wins else 1 for wins in heavy])
        lines.set_linestyle(["-" if wins else "--" for wins in heavy])
