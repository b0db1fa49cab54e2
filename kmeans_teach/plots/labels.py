"""Words on a picture: a name beside each point when there are few, and pinned remarks."""

from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from ..algorithm.step import Floats
from ..scene.labelling import UP_OR_DOWN, WAYS, LabelPlacer, boxes, leaning
from ..scene.palette import INK, PAPER
from ..scene.picture import Picture
from ..scene.view import ASPECT
from .cube import Cube
from .flat import Flat
from .lettering import LETTER, beside
from .marks import centroid_radius


class Labeller:
    """Works in points on the paper. ``width`` is the frame's, in inches."""

    def __init__(
        self, ax: Axes, frame: Flat | Cube, picture: Picture, width: float, radius: float
    ) -> None:
        self.ax, self.frame, self.picture = ax, frame, picture
        self.width, self.radius = width, radius
        self.corner = np.array([1, 1 / ASPECT]) * width * 72
        self.big = centroid_radius(width, len(picture.tags))
        points, ends = self._on_paper(picture.positions), self._on_paper(picture.centroid_sets[-1])
        taken = np.vstack([boxes(points, radius), boxes(ends, 1.3 * self.big)])
        self.placer = LabelPlacer(np.array([[0, 0], self.corner]), taken)

    def _on_paper(self, positions: Floats) -> Floats:
        to_fractions = self.ax.transScale + self.ax.transLimits
        return to_fractions.transform(self.frame.xy(positions)) * self.corner

    def names(self) -> list[Artist]:
        labels, texts = self.picture.point_labels(), list[Artist]()
        size = float(np.clip(self.width * (2 if len(labels) <= 12 else 1.5), 6.5, 13))
        stops = self._on_paper(np.vstack([*self.picture.centroid_sets]))
        on_a_line = not self.picture.positions[:, 1].any()
        ways = np.vstack([UP_OR_DOWN, WAYS]) if on_a_line else WAYS
        for position, words in labels:
            spot = self._on_paper(position)
            ever_covered = (np.linalg.norm(stops - spot, axis=1) < 0.6 * self.big).any()
            gap = 1 + (1.2 * self.big if ever_covered else 1.7 * self.radius)
            way = self.placer.place(spot, size * np.array([LETTER * len(words), 0.9]), gap, ways)
            xy = self.frame.xy(position)
            texts.append(beside(self.ax, xy, words, way, gap, size=size, in_layout=False))
        return texts

    def pins(self) -> list[Artist]:
        look: Any = {
            "arrowprops": {"arrowstyle": "->", "shrinkB": 6},
            "bbox": {"fc": PAPER, "ec": INK},
            "ha": "center",
            "va": "center",
        }
        pins, gap = list[Artist](), 7 * self.width
        for position, words in self.picture.pinned:
            size = rcParams["font.size"] * np.array([LETTER * len(words) + 1, 1.8])
            way = self.placer.place(self._on_paper(position), size, gap)
            at, offset = tuple(self.frame.xy(position)), tuple(gap * way + size / 2 * leaning(way))
            pins.append(self.ax.annotate(words, at, offset, "data", "offset points", **look))
        return pins
