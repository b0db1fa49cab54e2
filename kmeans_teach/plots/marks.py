"""The marks for points and centroids, which are made once and then moved."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.patheffects import withStroke
from matplotlib.transforms import Affine2D

from ..algorithm.step import Floats, Ints
from ..scene.camera import Angle
from ..scene.palette import INK, PAPER, SHADE, Style, mix, style
from ..scene.view import View
from .cube import Cube
from .flat import Flat
from .lettering import beside

LAYERS = 5  # of depth in a cube; the farther ones are smaller and paler
RIM: Any = [withStroke(linewidth=2.5, foreground=PAPER)]  # keeps text legible over points
HAIR = Affine2D().rotate_deg(0.05)


def frame_axes(ax: Axes, view: View, width: float, angle: Angle) -> Flat | Cube:
    return Cube(ax, view, width, angle) if view.projection.is_cube else Flat(ax, view, width)


def marks(look: Style, radius: float, edge: str = "", weight: float = 0.15) -> Line2D:
    """An empty set of markers in a cluster's style. One line draws far faster than a scatter."""
    # An upright square would be rounded to whole pixels, and its cluster look denser or sparser.
    shape = Path([*look["shape"], look["shape"][0]], closed=True).transformed(HAIR)
    radius *= look.get("size", 1)
    size = 2 * radius * np.abs(look["shape"]).max()
    outline = weight * radius if edge or radius > 1.5 else 0
    outline = max(outline, look.get("outline", 0) * radius)
    line = Line2D([], [], linestyle="none", marker=shape, markersize=size)
    line.set(mfc=look["colour"], mec=edge or look["edge"], mew=outline)
    return line


def put(line: Line2D, xy: Floats) -> None:
    line.set_data(xy[:, 0], xy[:, 1])
    line.set_visible(len(xy) > 0)  # even an empty line takes time to draw


def faded(look: Style, depth: float) -> Style:
    colour, edge = (mix(look[part], PAPER, 0.45 * depth) for part in ("colour", "edge"))
    return {**look, "colour": colour, "edge": edge}


def shading(ax: Axes, styles: list[Style]) -> PolyCollection:
    """An empty region for each cluster."""
    shades = [mix(PAPER, look["colour"], SHADE) for look in styles]
    regions = PolyCollection([], fc=shades, ec=PAPER, lw=1.5, zorder=0.3)
    ax.add_collection(regions, autolim=False)
    return regions


def centroid_radius(width: float, k: int) -> float:
    """In points, for a frame this many inches wide."""
    return float(np.clip(width * 1.9, 5.5, 12)) * (1 if k <= 12 else 0.75)


class PointLayer:
    """Some ``rows`` of the points, as a line of markers for each cluster and one for none."""

    def __init__(self, rows: Ints, xy: Floats, lines: list[Line2D]) -> None:
        self.rows, self.xy, self.lines = rows, xy[rows], lines

    def show(self, labels: Ints, among: Any = True) -> None:
        """Colour by these labels of all the points, showing the rows that ``among`` marks."""
        labels = labels[self.rows]
        for cluster, line in enumerate(self.lines, -1):
            put(line, self.xy.compress((labels == cluster) & among, axis=0))


def point_layers(
    ax: Axes, frame: Flat | Cube, positions: Floats, styles: list[Style], radius: float
) -> list[PointLayer]:
    """One layer, or in a cube one for each depth, far ones first."""
    xy, depths = frame.xy(positions), np.rint(frame.depths(positions) * (LAYERS - 1)) / (LAYERS - 1)
    layers = []
    for depth in np.unique(depths)[::-1].tolist():
        size = radius * (1.15 - 0.4 * depth) if depths.any() else radius
        lines = [ax.add_line(marks(faded(look, depth), size)) for look in [style(-1), *styles]]
        layers.append(PointLayer(np.flatnonzero(depths == depth), xy, lines))
    return layers


class CentroidMark:
    """A large marker with its tag on it, and any longer name below."""

    def __init__(self, ax: Axes, look: Style, tag: str, caption: str, radius: float) -> None:
        self.marker = ax.add_line(marks(look, radius, INK))
        self.marker.set_path_effects([withStroke(linewidth=radius / 2, foreground=PAPER)])
        size = radius * (1.15 if len(tag) == 1 else 0.9)
        self.texts = [beside(ax, (0, 0), tag, (0, 0), 0, size=size, color=look["text"])]
        if caption:
            below = {"size": max(radius, 7), "color": look["edge"], "path_effects": RIM}
            self.texts.append(beside(ax, (0, 0), caption, (0, -1), 1.6 * radius, **below))
        for text in self.texts:
            text.set(weight="bold", in_layout=False)
        self.artists: list[Artist] = [self.marker, *self.texts]

    def move(self, xy: Floats, visible: bool = True) -> None:
        self.marker.set_data(xy[:1], xy[1:])
        for text in self.texts:
            text.set_position((xy[0], xy[1]))
        for artist in self.artists:
            artist.set_visible(visible)
