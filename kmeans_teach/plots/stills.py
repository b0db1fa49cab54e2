"""Single pictures: one step, or a grid of steps."""

import math
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..algorithm.checks import whole_number
from ..explanation.panels import Panel
from ..run import Clustering, as_clustering
from ..scene.camera import ANGLE, Angle
from ..scene.describing import Sight
from ..scene.palette import MUTED
from ..scene.picture import Picture
from ..scene.scene import Scene
from ..scene.view import ASPECT
from ..words import listing
from .charts import ChartPainter, chart_axes
from .display import describe
from .flat import margins
from .lettering import paragraphs, plain, shifted, working_rows
from .painter import Painter
from .paper import ShownAxes, StyledFigure, house_style

WIDTH = 5.0  # of a frame, in inches. If it were wider, its words would be too small on a phone.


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
    scene = Scene.of(as_clustering(run), axes, point=point, stretch=stretch, angle=angle)
    index = scene.pictures[0].index_of(step)
    if ax is None:
        return poster(scene, index).axes[0]
    box = ax.get_window_extent()
    width = min(box.width, box.height * ASPECT) / ax.figure.dpi
    with house_style():
        Captioned(scene, scene.pictures[0], index, width).draw(ax)
    return ax


class Still:
    """One frame of one of a scene's pictures, with at most so many lines of arithmetic."""

    def __init__(self, scene: Scene, picture: Picture, index: int, most_lines: int) -> None:
        self.scene, self.picture, self.index = scene, picture, index
        self.frame, self.view = picture.frame(index), picture.view(scene.stretch)
        self.working: Panel | None = None
        if scene.point is not None:
            (self.working,) = picture.workings(scene.point, range(index, index + 1), most_lines)

    def lines_of_working(self, letters: int) -> list[str]:
        rows = working_rows(self.picture, self.working, letters) if self.working else []
        return [row.text for row in rows]

    def paint(self, ax: Axes, width: float, *working_room: Any) -> None:
        scene = self.scene
        painter = Painter(ax, self.picture, width, scene.stretch, scene.point, scene.angle)
        painter.show(self.index)
        if self.working:
            painter.explain(self.working, *working_room)

    def describe(self, ax: Axes, caption: str, note: str = "", brief: bool = False) -> None:
        title, frame = self.picture.title, self.frame
        sight = Sight.of(self.picture, self.index, self.scene.stretch)
        words = [title and f"{title}.", f"{frame.heading}. {frame.sentence}"]
        words += [sight.description(brief), note]
        words += [f"{line.rstrip('.')}." for line in self.lines_of_working(10_000)]
        describe(ax, " ".join(words), sight.numbers(), caption)


class Captioned(Still):
    """With its sentence above, and any notes and arithmetic below. Sizes are inches."""

    def __init__(self, scene: Scene, picture: Picture, index: int, width: float = WIDTH) -> None:
        super().__init__(scene, picture, index, most_lines=10)
        self.width, self.size = width, float(np.clip(2.6 * width, 8, 11))
        letters = width * 135 / self.size
        self.letters = int(letters * 1.1)  # in a line of smaller text
        caption = f"{self.frame.heading}. {self.frame.sentence}"
        self.title = paragraphs([picture.title, caption], int(letters))
        self.note = paragraphs(picture.notes(self.view), self.letters)
        self.left, self.labels = margins(self.view, 11)
        self.notes_end = self.labels + len(self.note.splitlines()) * self.size * 1.1 / 72
        self.above = 0.15 + 0.19 * len(self.title.splitlines())
        self.below = self.notes_end + 0.193 * len(self.lines_of_working(self.letters)) + 0.12

    def draw(self, ax: Axes) -> None:
        small = self.size * 0.9
        self.paint(ax, self.width, (-12, -72 * self.notes_end - 5), small, self.letters)
        ax.set_title(self.title, size=self.size, **plain())
        if self.note:
            place = shifted(ax, ax.transAxes, 0, -72 * self.labels - 2)
            ax.text(0, 0, self.note, transform=place, va="top", size=small, color=MUTED)
        self.describe(ax, self.picture.title, self.note)


@house_style()
def poster(scene: Scene, index: int) -> StyledFigure:
    """One frame of a scene. It also stands in for a player where there is no kernel."""
    stills = [Captioned(scene, picture, index) for picture in scene.pictures]
    first, *others = stills
    chart = first.picture.chart
    chart = chart if chart and chart.large and not others else None
    across = max(still.left for still in stills) + WIDTH + 0.35
    footer = paragraphs([scene.remark(index)], 150)
    bottom = max(still.below for still in stills) + 0.22 * len(footer.splitlines())
    height = bottom + WIDTH / ASPECT + max(still.above for still in stills)
    figure = StyledFigure(across * len(stills) + (4.6 if chart else 0), height, "none")
    for place, still in enumerate(stills):
        left = across * (place + 1) - WIDTH - 0.3
        still.draw(figure.axes_at(left, bottom, WIDTH, WIDTH / ASPECT, axes_class=ShownAxes))
    if footer:
        figure.text(0.01, 0.05 / height, footer, color=MUTED, va="bottom", size=10)
    if chart:
        side, frame = figure.axes_at(across + 0.7, bottom, 3.7, WIDTH / ASPECT), first.frame
        chart_axes(side, chart, 10)
        ChartPainter(side, chart).show(frame.step, frame.cursor)
        side.set_title(title := frame.caption or chart.title)
        describe(side, f"{title}. {chart.description}", chart.numbers_at(frame.step), chart.title)
    return figure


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
    scene = Scene.of(run, axes, point=point, stretch=stretch, angle=angle)
    most, pair = whole_number("most", most, least=3), len(scene.pictures) == 2
    indices = _highlights(scene, max(most // 2, 3) if pair else most)
    cells = [Still(scene, picture, index, 5) for index in indices for picture in scene.pictures]
    across = 2 if pair or len(cells) == 4 else min(3, len(cells))
    down = math.ceil(len(cells) / across)

    titles, rows = list(map(_title, cells)), max(len(cell.lines_of_working(66)) for cell in cells)
    footer = paragraphs([scene.verdict, _skipped(scene, indices), *scene.footnotes], 55 * across)

    # In inches. Each row of cells is as tall as its longest title needs.
    left, labels = np.max([margins(cell.view, 9) for cell in cells], axis=0)
    lines = [len(title.splitlines()) for title in titles]
    above = [0.2 + 0.145 * max(lines[row * across : (row + 1) * across]) for row in range(down)]
    width, height = left + 3.2, 2.25 + labels + 0.127 * rows
    bottom = 0.15 + 0.16 * len(footer.splitlines())
    figure = StyledFigure(width * across, bottom + height * down + sum(above), "none")
    figure.text(left, 0.1, footer, color=MUTED, va="bottom", transform=figure.dpi_scale_trans)
    for place, cell in enumerate(cells):
        row, column = divmod(place, across)
        y = bottom + height * (down - row) + sum(above[row + 1 :]) - 2.25
        ax = figure.axes_at(width * column + left, y, 3, 2.25)
        cell.paint(ax, 3, (-24, -72 * labels), 6.5, 66)
        ax.set_title(titles[place], size=8.5)
        caption = f"{cell.picture.title} {cell.frame.heading}".strip()
        cell.describe(ax, caption, brief=place >= len(scene.pictures))
    return figure


def _title(cell: Still) -> str:
    frame, is_a_step = cell.frame, cell.index >= cell.picture.lead
    heading = f"Step {frame.step}. {frame.heading}" if is_a_step else frame.heading
    return paragraphs([cell.picture.title, heading, frame.sentence], 47)


def _highlights(scene: Scene, most: int) -> list[int]:
    """The frames most worth showing: both ends, the pictures' highlights, then early ones."""
    last, chosen = len(scene) - 1, [i for picture in scene.pictures for i in picture.highlights]
    wanted = dict.fromkeys([0, last, *chosen, max(last - 1, 0), *range(last)])
    return sorted(list(wanted)[:most])


def _skipped(scene: Scene, indices: list[int]) -> str:
    longest = scene.longest
    steps = [-1 if i < longest.lead else longest.frames[i].step for i in indices]
    gaps = [range(a + 1, b) for a, b in pairwise(steps) if b - a > 1]
    if not gaps:
        return ""
    spans = listing(f"{gap[0]} to {gap[-1]}" if len(gap) > 1 else gap[0] for gap in gaps)
    if sum(map(len, gaps)) == 1:
        return f"Step {spans} is not shown."
    return f"Steps {spans} are not shown."
