"""Two axes, whose coordinates are the original units."""

from functools import partial
from itertools import pairwise

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes

from ..algorithm.step import Floats
from ..scene.view import ASPECT, Ticks, View
from .lettering import LETTER, fitting, plain


class Flat:
    """Sets an Axes' limits, scales, ticks and labels. ``width`` is the frame's, in inches."""

    def __init__(self, ax: Axes, view: View, width: float) -> None:
        self.view, projection = view, view.projection
        ax.set_box_aspect(1 / ASPECT)
        ax.spines[:].set_in_layout(False)  # they are slow to measure, and lie inside the labels
        for index, (axis, set_scale) in enumerate(
            [(ax.xaxis, ax.set_xscale), (ax.yaxis, ax.set_yscale)]
        ):
            if (
                projection.run.columns
                and not projection.run.scaler.linear
                and _has_original_units(view, index)
            ):
                there_and_back = projection.from_original, projection.to_original
                set_scale("function", functions=[partial(way, index) for way in there_and_back])
            if not axis.get_visible():
                continue
            ticks, label = view.ticks(index), projection.labels[index]
            while index == 0 and _crowded(ticks, width * 72 / (view.high[0] - view.low[0])):
                ticks = ticks[::2]
            places = _along(view, index, np.array([place for place, _ in ticks]))
            axis.set_ticks(places, [text for _, text in ticks])
            size = fitting(label, width / ASPECT if index else width, rcParams["font.size"])
            axis.set_label_text(label, size=size, **plain())
        low, high = self.xy(np.array([view.low, view.high]))
        ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))

    def xy(self, positions: Floats) -> Floats:
        return on_axes(self.view, positions)

    def depths(self, positions: Floats) -> Floats:
        return np.zeros(len(positions))


def on_axes(view: View, positions: Floats) -> Floats:
    """From the scene's positions to the Axes' coordinates."""
    return np.stack([_along(view, axis, positions[..., axis]) for axis in (0, 1)], axis=-1)


def _along(view: View, axis: int, positions: Floats) -> Floats:
    if _has_original_units(view, axis):
        return view.projection.to_original(axis, positions)
    return positions


def _has_original_units(view: View, axis: int) -> bool:
    """Not for a constant feature, nor for a frame that runs far past a logarithm's range."""
    projection, ends = view.projection, np.array([view.low[axis], view.high[axis]])
    back = projection.from_original(axis, projection.to_original(axis, ends))
    return bool((abs(back - ends) <= 1e-3 * (ends[1] - ends[0])).all())


def _crowded(ticks: Ticks, points_per_unit: float) -> bool:
    letter = LETTER * rcParams["font.size"]
    return any(
        (right - left) * points_per_unit < letter * (len(first + second) + 1) / 2
        for (left, first), (right, second) in pairwise(ticks)
    )


def margins(view: View, size: float) -> tuple[float, float]:
    """The inches that ticks and labels in this font size need, to the left of a frame and below."""
    lines = max(len(label.splitlines()) for label in view.projection.labels)
    widest = max((len(label) for _, label in view.ticks(1)), default=0)
    if view.projection.is_cube:
        widest = 3
    labels = 12 + 1.25 * size * lines
    return (labels + 4 + LETTER * size * widest) / 72, (labels + 1.1 * size) / 72
