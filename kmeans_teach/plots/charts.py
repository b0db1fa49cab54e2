"""A scene's chart on a matplotlib Axes."""

import math

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.lines import Line2D

from ..algorithm.step import Floats
from ..scene.chart import Chart, Cursor, Series
from ..scene.palette import INK
from .marks import put

LOOKS: dict[str, dict] = {
    "curve": {"lw": 2.5},
    "dots": {"ls": "none", "marker": "o"},
    "lines": {"lw": 1.3},
}


def chart_axes(ax: Axes, chart: Chart, size: float) -> None:
    """Set the limits, the labels, and ticks of this font size."""
    x, y = chart.x, chart.y
    ax.set(xlim=(x.low, x.high + x.spare), ylim=(y.low, y.high + y.spare))
    for drawn, axis in (ax.xaxis, x), (ax.yaxis, y):
        drawn.set_ticks([at for at, _ in axis.ticks], [text for _, text in axis.ticks], size=size)
        drawn.set_label_text(axis.label)
    ax.spines[["top", "right"]].set_visible(False)


class ChartPainter:
    """Makes its artists once; ``show`` then brings them to any step."""

    def __init__(self, ax: Axes, chart: Chart) -> None:
        self.chart = chart
        self.series = [_artist(ax, series) for series in chart.series]
        self.rule = ax.add_line(Line2D([], [], color=INK, ls="--", **LOOKS["lines"]))
        self.dot = ax.add_line(Line2D([], [], color=INK, clip_on=False, **LOOKS["dots"]))
        self.artists: list[Artist] = [*self.series, self.rule, self.dot]

    def show(self, step: float = math.inf, cursor: Cursor = (None, None)) -> None:
        for artist, series in zip(self.series, self.chart.series, strict=True):
            items = series.at(step)
            if isinstance(artist, PolyCollection):
                artist.set_verts(list(items[:, [[0, 0], [0, 1], [1, 1], [1, 0]], [0, 1]]))
            else:
                put(artist, _joined(items))
        (x, y), across = cursor, self.chart.x
        # An upright line is left out: in a film, the end of what is drawn shows the step.
        level = [[across.low, y], [across.high, y]] if x is None and y is not None else []
        put(self.rule, np.reshape(level, (-1, 2)))
        put(self.dot, np.reshape([] if x is None or y is None else [x, y], (-1, 2)))


def _artist(ax: Axes, series: Series) -> Line2D | PolyCollection:
    colour = series.colour or INK
    if series.kind == "bars":
        bars = PolyCollection([], fc=colour)
        ax.add_collection(bars, autolim=False)
        return bars
    line = Line2D([], [], color=colour, clip_on=False, **LOOKS[series.kind])
    line.set_linewidth(series.weight * line.get_linewidth())
    return ax.add_line(line)


def _joined(items: Floats) -> Floats:
    """Separate lines as one, which has a gap wherever there is a NaN."""
    if items.ndim == 2:
        return items
    gaps = np.full((len(items), 1, 2), np.nan)
    return np.hstack([items, gaps]).reshape(-1, 2)
