"""Single pictures: one step, or a grid of steps."""

import math
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..algorithm.checks import whole_number
from ..run import Clustering, as_clustering
from ..scene.camera import ANGLE, Angle
from ..scene.palette import MUTED
from ..scene.scene import Scene
from ..scene.view import ASPECT
from ..words import listing
from .charts import ChartPainter, chart_axes
from .flat import margins
from .lettering import paragraphs, plain, shifted, working_rows, write_working
from .painter import Painter
from .paper import ShownAxes, StyledFigure, house_style
from .slide import Slide
from .viewpoint import Viewpoint


def plot(
    run: Clustering,
    step: int = -1,
    *,
    point: int | str | None = None,
    ax: Axes | None = None,
    axes: Any = None,
    stretch: bool = False,
    angle: Angle = ANGLE,
) -> Axes:
    """Draw one step, and return the Axes. Those of a flat picture are in the original units.

    Parameters
    ----------
    point : an input row, by position or by name, whose distances are to be worked out.
    ax : where to draw. By default, on a new figure.
    axes : two features for a flat picture, three for a cube, or "components". By default, all
        the features if there are at most three, and otherwise components.
    stretch : if the data is a thin strip at its true shape, stretch it to fill the frame.
    angle : in degrees, how far a cube is turned, and how far we look down on it.
    """
    scene = Scene.of(as_clustering(run), axes, point=point)
    return draw_still(
        scene, scene.pictures[0].index_of(step), ax, *Viewpoint.of(run, stretch, angle)
    )


@house_style()
def draw_still(
    scene: Scene, index: int, ax: Axes | None = None, stretch: bool = False, angle: Angle = ANGLE
) -> Axes:
    """One frame of a single run, with its sentence above, and any notes and arithmetic below."""
    picture, point, width = scene.pictures[0], scene.point, 5.8
    if ax is not None:
        box = ax.get_window_extent()
        width = min(box.width, box.height * ASPECT) / ax.figure.dpi
    size = float(np.clip(2.6 * width, 8, 11))
    letters, frame, view = int(width * 135 / size), picture.frame(index), picture.view(stretch)
    caption = f"{frame.heading}. {frame.sentence}"
    title, note = (
        paragraphs([caption], letters),
        paragraphs(picture.notes(view), int(letters * 1.25)),
    )
    working = None if point is None else picture.workings(point, range(index, index + 1), 10)[0]
    left, labels = margins(view, 11)
    below = labels + len(note.splitlines()) * size / 72

    if ax is None:
        rows = len(working_rows(picture, working, int(letters * 1.15))) if working else 0
        bottom, top = below + 0.182 * rows + 0.12, 0.15 + 0.19 * len(title.splitlines())
        chart = picture.chart if picture.chart and picture.chart.large else None
        beside = 4.6 if chart else 0
        figure = StyledFigure(left + width + 0.35 + beside, bottom + width / ASPECT + top, "none")
        ax = figure.axes_at(
            left + 0.05, bottom, width, width / ASPECT, axes_class=ShownAxes, label=caption
        )
        if chart:
            side = figure.axes_at(left + width + 1.05, bottom, beside - 0.9, width / ASPECT)
            chart_axes(side, chart, 10)
            ChartPainter(side, chart).show(frame.step, frame.cursor)
            side.set_title(frame.caption or chart.title)
    painter = Painter(ax, picture, width, stretch, point, angle)
    painter.show(index)
    ax.set_title(title, size=size, **plain())
    if note:
        place = shifted(ax, ax.transAxes, 0, -72 * labels - 2)
        ax.text(0, 0, note, transform=place, va="top", size=size * 0.8, color=MUTED)
    if working:
        painter.point_out(working)
        write_working(
            ax, picture, working, (-12, -72 * below - 5), size * 0.85, int(letters * 1.15)
        )
    return ax


def poster(scene: Scene, index: int, stretch: bool, angle: Angle = ANGLE) -> Any:
    """The frame that a player opens on, to stand in for it where there is no kernel."""
    if len(scene.pictures) == 1:
        return draw_still(scene, index, None, stretch, angle)
    slide = Slide(scene, Viewpoint(stretch, angle), frames=range(index, index + 1))
    slide.show(index)
    return slide.figure


@house_style(9)
def storyboard(
    run: Any,
    *,
    most: int = 9,
    point: int | str | None = None,
    axes: Any = None,
    stretch: bool | None = None,
    angle: Angle | None = None,
) -> Figure:
    """A grid of steps for a handout; for a comparison, with a column for each run.

    A run of more than ``most`` steps keeps its first few, its swaps and its last two. The other
    parameters are as for ``plot``; a player lends its own.
    """
    scene, most = Scene.of(run, axes, point=point), whole_number("most", most, least=3)
    stretch, angle = Viewpoint.of(run, stretch, angle)
    pair = len(scene.pictures) == 2
    indices = _highlights(scene, max(most // 2, 3) if pair else most)
    cells = [(picture, index) for index in indices for picture in scene.pictures]
    across = 2 if pair or len(cells) == 4 else min(3, len(cells))
    down = math.ceil(len(cells) / across)

    titles, workings, rows = [], [], 0
    for picture, index in cells:
        frame = picture.frame(index)
        heading = frame.heading if index < picture.lead else f"Step {frame.step}. {frame.heading}"
        titles.append(paragraphs([picture.title, heading, frame.sentence], 47))
        if scene.point is not None:
            workings += picture.workings(scene.point, range(index, index + 1), 5)
            rows = max(rows, len(working_rows(picture, workings[-1], 66)))
    notes = dict.fromkeys(
        n for picture in scene.pictures for n in picture.notes(picture.view(stretch))
    )
    footer = paragraphs([scene.verdict, _skipped(scene, indices), *notes], 55 * across)

    # In inches. Each row of cells is as tall as its longest title needs.
    left, labels = np.max([margins(picture.view(stretch), 9) for picture in scene.pictures], axis=0)
    lines = [len(title.splitlines()) for title in titles]
    above = [0.2 + 0.145 * max(lines[row * across : (row + 1) * across]) for row in range(down)]
    width, height = left + 3.2, 2.25 + labels + 0.127 * rows
    bottom = 0.15 + 0.16 * len(footer.splitlines())
    figure = StyledFigure(width * across, bottom + height * down + sum(above), "none")
    figure.set_label(f"{len(indices)} of {len(scene)} steps")
    figure.text(left, 0.1, footer, color=MUTED, va="bottom", transform=figure.dpi_scale_trans)
    for place, (picture, index) in enumerate(cells):
        row, column = divmod(place, across)
        y = bottom + height * (down - row) + sum(above[row + 1 :]) - 2.25
        ax = figure.axes_at(width * column + left, y, 3, 2.25)
        painter = Painter(ax, picture, 3, stretch, scene.point, angle)
        painter.show(index)
        ax.set_title(titles[place], size=8.5)
        if workings:
            painter.point_out(workings[place])
            write_working(ax, picture, workings[place], (-24, -72 * labels), 6.5, 66)
    return figure


def _highlights(scene: Scene, most: int) -> list[int]:
    """The frames most worth showing: both ends, the pictures' highlights, then early ones."""
    last, chosen = len(scene) - 1, [i for picture in scene.pictures for i in picture.highlights]
    wanted = dict.fromkeys([0, last, *chosen, max(last - 1, 0), *range(last)])
    return sorted(list(wanted)[:most])


def _skipped(scene: Scene, indices: list[int]) -> str:
    longest = max(scene.pictures, key=lambda picture: len(picture.frames))
    steps = [-1 if i < longest.lead else longest.frames[i].step for i in indices]
    gaps = [range(a + 1, b) for a, b in pairwise(steps) if b - a > 1]
    if not gaps:
        return ""
    spans = listing(f"{gap[0]} to {gap[-1]}" if len(gap) > 1 else gap[0] for gap in gaps)
    if sum(map(len, gaps)) == 1:
        return f"Step {spans} is not shown."
    return f"Steps {spans} are not shown."
