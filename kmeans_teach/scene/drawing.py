"""The part of a picture that a story fills in."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ..algorithm.step import Floats, Ints
from .frames import Frame
from .palette import Style
from .projection import Projection


@dataclass(frozen=True, eq=False)
class Drawing:
    """Points, and what happens to them in each frame."""

    projection: Projection
    places: Ints  # the points that are drawn, among those that were clustered
    positions: Floats  # and where they are on the axes
    styles: list[Style]  # one for each cluster, and then any more that the story needs

    # What a story adds
    centroid_sets: Floats  # (sets, centroids, axes). Centroid i has style i.
    frames: list[Frame] = field(default_factory=list)
    lead: int = 0  # how many frames come before step 0
    highlights: Sequence[int] = ()  # the frames that a storyboard should keep, best first
    legend: Sequence[tuple[Style, str]] = ()
    links: Ints = field(default_factory=lambda: np.empty((0, 2), np.intp))  # pairs of points
    reach: float = 0  # the radius of the circle round a chosen or circled point
    manhattan: bool = False  # whether distances run along the axes
    tags: Sequence[str] = ()  # what is written on each centroid
    captions: Sequence[str] = ()  # and under it
    shaded: bool = False  # whether each centroid has a region
    note: str = ""  # what the marks mean, if a reader could take them amiss
    description: str = ""  # for a reader who cannot see it; it must hold at every step

    def frame(self, index: int) -> Frame:
        """A picture that runs out of frames before its neighbour stays on its last."""
        return self.frames[min(index, len(self.frames) - 1)]

    def labels(self, index: int) -> Ints:
        """Each point's style at this frame."""
        labels = np.full(len(self.positions), -1)
        for frame in self.frames[: index + 1]:
            labels[frame.moved] = frame.targets
        return labels
