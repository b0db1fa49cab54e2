"""Single pictures: one step, or a grid of steps."""

import math
from dataclasses import dataclass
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
from .lettering import paragraphs, plain, shifted, working_rows, write_working
from .painter import Painter
from .paper import ShownAxes, StyledFigure, house_style
from .viewpoint import Viewpoint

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
    scene = Scene.of(as_clustering(run), axes, point=point)
    index, viewpoint = scene.pictures[0].index_of(step), Viewpoint.of(run, stretch, angle)
    if ax is None:
        return poster(scene, index, *viewpoint).axes[0]
    box = ax.get_window_extent()
    width = min(box.width, box.height * ASPECT) / ax.figure.dpi
    with house_style():
        Still(scene.pictures[0], index, scene.point, viewpoint, width).draw(ax)
    return ax


@dataclass
class Still:
    """One frame, with its sentence above, and any notes and arithmetic below. Sizes are inches."""

    picture: Picture
    index: int
    point: int | None
    viewpoint: Viewpoint
    width: float = WIDTH

    def __post_init__(self) -> None:
        picture, index = self.picture, self.index
        self.frame, view = picture.frame(index), picture.view(self.viewpoint.stretch)
        self.size = float(np.clip(2.6 * self.width, 8, 11))
        letters = self.width * 135 / self.size
        self.letters = int(letters * 1.1)  # in a line of smaller text
        caption = f"{self.frame.heading}. {self.frame.sentence}"
        self.title = paragraphs([picture.title, caption], int(letters))
        self.note = paragraphs(picture.notes(view), self.letters)
        self.left, self.labels = margins(view, 11)
        self.notes_end = self.labels + len(self.note.splitlines()) * self.size * 1.1 / 72
        self.working, rows = None, 0
        if self.point is not None:
            self.working = picture.workings(self.point, range(index, index + 1), 10)[0]
            rows = len(working_rows(picture, self.working, self.letters))
        self.above = 0.15 + 0.19 * len(self.title.splitlines())
        self.below = self.notes_end + 0.193 * rows + 0.12

    def draw(self, ax: Axes) -> None:
        (stretch, angle), picture, small = self.viewpoint, self.picture, self.size * 0.9
        painter = Painter(ax, picture, self.width, stretch, self.point, angle)
        painter.show(self.index)
        ax.set_title(self.title, size=self.size, **plain())
        if self.note:
            place = shifted(ax, ax.transAxes, 0, -72 * self.labels - 2)
            ax.text(0, 0, self.note, transform=place, va="top", size=small, color=MUTED)
        if self.working:
            painter.point_out(self.working)
            at = (-12, -72 * self.notes_end - 5)
            write_working(ax, picture, self.working, at, small, self.letters)
        sight = Sight.of(picture, self.index, stretch)
        words = [_spoken(picture, self.index), sight.description(), self.note]
        words += _arithmetic(picture, self.working)
        describe(ax, " ".join(words), sight.numbers(), picture.title)


def _spoken(picture: Picture, index: int) -> str:
    frame = picture.frame(index)
    return f"{picture.title and f'{picture.title}.'} {frame.heading}. {frame.sentence}"


def _arithmetic(picture: Picture, working: Panel | None) -> list[str]:
    rows = working_rows(picture, working, 10_000) if working else []
    return [f"{row.text.rstrip('.')}." for row in rows]


@house_style()
def poster(scene: Scene, index: int, stretch: bool = False, angle: Angle = ANGLE) -> StyledFigure:
    """One frame of a scene. It also stands in for a player where there is no kernel."""
    stills = [Still(p, index, scene.point, Viewpoint(stretch, angle)) for p in scene.pictures]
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
        sight = Sight.of(picture, index, stretch)
        words = [_spoken(picture, index), sight.description(brief=place >= len(scene.pictures))]
        words += _arithmetic(picture, workings[place] if workings else None)
        caption = f"{picture.title} {picture.frame(index).heading}".strip()
        describe(ax, " ".join(words), sight.numbers(), caption)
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
