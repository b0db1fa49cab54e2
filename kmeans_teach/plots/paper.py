"""Blank figures in the house style, and the way that a result shows itself in a notebook."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager

from ..scene.palette import GRID, INK, MUTED, PAPER
from .display import SHOWN, bundle, description, display_figure, drawn, png

# matplotlib's own font has no Chinese, Japanese, Korean, Indic or Thai letters.
OTHER_SCRIPTS = (
    *("Noto Sans CJK JP", "Noto Sans Devanagari", "Noto Sans Bengali", "Noto Sans Tamil"),
    *("Noto Sans Thai", "Arial Unicode MS", "Microsoft YaHei", "Malgun Gothic", "Nirmala UI"),
)


@cache
def _fonts() -> list[str]:
    installed = {font.name for font in fontManager.ttflist}
    return ["DejaVu Sans", *(name for name in OTHER_SCRIPTS if name in installed)]


@contextmanager
def house_style(size: float = 11) -> Iterator[None]:
    """Artists made inside this block get our look. The user's own settings are left alone."""
    settings: Any = {
        "font.family": _fonts(),
        "font.size": size,
        "text.parse_math": False,  # or "Income ($) / Spend ($)" would be read as a formula
        "text.usetex": False,
        "text.color": INK,
        "figure.facecolor": PAPER,
        "axes.facecolor": PAPER,
        "axes.edgecolor": GRID,
        "axes.labelcolor": INK,
        "axes.grid": False,
        "axes.titlesize": size,
        "axes.labelsize": size,
        "axes.titlelocation": "left",
        "axes.titley": 1,  # or it is found by measuring every tick, at each pass of the layout
        "xtick.color": MUTED,
        "ytick.color": MUTED,
        "xtick.labelsize": size * 0.9,
        "ytick.labelsize": size * 0.9,
        "legend.frameon": False,
    }
    with matplotlib.rc_context(settings):
        yield


def without_ticks(ax: Axes) -> Axes:
    """Hidden axes cost nothing to lay out, whereas those with no ticks are still measured."""
    ax.xaxis.set_visible(False)
    ax.yaxis.set_visible(False)
    return ax


class Shown:
    """Shows its figure when it is a cell's result."""

    figure: Any

    def _repr_png_(self) -> tuple[bytes, dict[str, Any]]:
        width, picture = self.figure.get_figwidth() * SHOWN, drawn(self.figure)[0]
        return png(picture), {"width": round(width), "alt": description(self.figure)}

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict, dict]:
        return bundle(self.figure)

    def _ipython_display_(self) -> None:
        """Once pyplot is in use, IPython would otherwise draw any figure again, in its own way."""
        display_figure(self.figure)


class StyledFigure(Shown, Figure):
    """A figure that pyplot does not know about, so that it neither leaks nor shows twice."""

    def __init__(self, width: float, height: float, layout: Any = "constrained") -> None:
        super().__init__(figsize=(width, height), dpi=100, layout=layout, facecolor=PAPER)
        FigureCanvasAgg(self)

    def axes_at(self, x: float, y: float, width: float, height: float, **options: Any) -> Axes:
        """New Axes, placed in inches from the bottom left."""
        across, up = self.get_size_inches()
        return self.add_axes((x / across, y / up, width / across, height / up), **options)

    def write(self, target: Any, ending: str, dpi: int = 100) -> None:
        """``savefig``, whatever the user's settings for it."""
        with matplotlib.rc_context({"savefig.bbox": None, "savefig.transparent": False}):
            self.savefig(target, format=ending, dpi=dpi, facecolor=PAPER)

    def __repr__(self) -> str:
        return f"<Figure: {description(self) or self.get_label()}>"


class ShownAxes(Shown, Axes):
    def __repr__(self) -> str:
        return f"<Axes: {self.get_label()}>"
