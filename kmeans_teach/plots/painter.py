"""The matplotlib painter: one picture of a scene, on one Axes."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.lines import Line2D

from ..algorithm.step import Floats
from ..explanation.arithmetic import Working
from ..scene.camera import ANGLE, Angle
from ..scene.palette import INK, style
from ..scene.picture import Picture
from .labels import Labeller
from .marks import (
    CentroidMark,
    centroid_radius,
    frame_axes,
    marks,
    point_layers,
    put,
    shading,
)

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
        self.labeller = Labeller(ax, self.frame, picture, width, self.radius)
        self.ground, self.movers = self._make_ground(), self._make_movers(width)
        for depth, artist in enumerate(self.ground + self.movers):
            artist.set_zorder(0.5 + depth / 1e4)  # under whatever a user adds
        self.ground += ax.spines.values() if ax.axison else []  # the regions reach under them
        self.movers += self.labeller.pins()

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
        return [self.regions, *self.point_marks, *self.labeller.names()]

    def _make_movers(self, width: float) -> list[Artist]:
        ax, picture = self.ax, self.picture
        big, edges = centroid_radius(width, picture.run.k), [s["edge"] for s in picture.styles]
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
        self.spokes = LineCollection([], colors=INK)
        ax.add_collection(self.spokes, autolim=False)
        halo = self._ring(self.radius * 1.5 + 3.5, 2)
        put(halo, self.frame.xy(self.chosen))
        self.centroids = [
            CentroidMark(ax, look, tag, caption, big)
            for look, tag, caption in zip(
                picture.styles, picture.tags, picture.captions, strict=True
            )
        ]
        centroids = [artist for mark in self.centroids for artist in mark.artists]
        return [*self.stems, *self.trails, self.spokes, halo, *centroids]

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
        placed = frame.pick.placed if frame.pick else list(range(picture.run.k))
        swap = picture.run.steps.outline[frame.step].swap
        for cluster, xy in enumerate(centroids):
            self.centroids[cluster].move(xy, visible=cluster in placed)
            stops = np.vstack([self.stops[frame.trail_start : after, cluster], xy])
            self._show_trail(cluster, stops, flying=swap is not None and swap.cluster == cluster)
        for cluster, stem in enumerate(self.stems):
            floor = [*positions[cluster, :2], self.view.low[2]]
            put(stem, self.frame.xy(np.array([floor, positions[cluster]])))
            stem.set_visible(cluster in placed)
        self.spokes.set_segments(
            [self._route(at, positions[c]) for at in self.chosen for c in placed]
        )

    def _route(self, start: Floats, end: Floats) -> Floats:
        """The line that a distance is measured along: straight, or along one axis at a time."""
        if self.picture.run.method.metric.power == 2 or self.picture.projection.features is None:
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
        xy, picking = self.xy, frame.pick is not None
        corners, counts = picture.regions(self.view, slice(centroid_set, centroid_set + 1))
        self.regions.set_visible(len(corners) > 0 and not picking)
        if len(corners):
            corners = self.frame.xy(self.view.positions(corners))
            self.regions.set_verts(np.split(corners, counts.cumsum()[:-1]))
        for layer in self.points:
            layer.show(labels, among=not picking)
        self.chances.set_visible(picking)
        if frame.pick:
            self.chances.set_offsets(xy)
            self.chances.set_sizes((2 * self.radius * picture.swell(frame.pick)) ** 2)
        marked = picture.marked if index >= picture.marked_from else picture.marked[:0]
        for cluster, line in enumerate(self.outlined):
            put(line, xy[marked[labels[marked] == cluster]])
        put(self.rings, xy[frame.moved] if frame.ringed else xy[:0])

    def point_out(self, working: Working) -> None:
        """Make the line to the winning centroid the heavy one."""
        winners = {line["cluster"] for line in working["lines"] if line["winner"]}
        heavy = [cluster in winners for cluster in range(self.picture.run.k)]
        self.spokes.set_linewidth([2.4 if wins else 1 for wins in heavy])
        self.spokes.set_linestyle(["-" if wins else "--" for wins in heavy])
