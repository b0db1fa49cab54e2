"""What the slider shows at each of its positions."""

from dataclasses import dataclass, field

import numpy as np

from ..algorithm.step import Floats, Ints
from .chart import Cursor

NOBODY = np.empty(0, np.intp)


@dataclass(frozen=True, eq=False)
class Frame:
    """One position of the slider. A point is given by its place among those that are drawn."""

    step: int = 0  # of the algorithm

    # Words
    heading: str = ""
    sentence: str = ""
    line: int = 0  # of the recipe

    # Points. A frame holds only what differs from the frame before, and at first all are grey.
    moved: Ints = field(default_factory=lambda: NOBODY)  # the points whose style changes
    targets: Ints = field(default_factory=lambda: NOBODY)  # their new styles; −1 is grey
    ringed: bool = False  # whether to draw a ring round each of them
    swell: Floats | None = None  # each point's radius, as a multiple of the usual; all are grey

    # Marks
    links: range = range(0)  # which of the picture's links are on show
    bold_links: int = 0  # how many of the last of those are bold
    circled: Ints = field(default_factory=lambda: NOBODY)  # points with the picture's circle
    centroid_set: int = 0  # which of the picture's sets of centroids is on show
    trail_start: int = 0  # and from which set their trails are drawn
    placed: list[int] | None = None  # the centroids that are there yet, if not all are
    flying: int | None = None  # a centroid whose trail is dashed

    # The chart
    caption: str = ""  # in place of its title
    cursor: Cursor = (None, None)
