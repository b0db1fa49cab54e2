"""A question's picture: points and centroids on squared paper or a number line, or a curve."""

import io
import warnings
from functools import lru_cache

import numpy as np
from matplotlib import rc_context
from matplotlib.ticker import MaxNLocator
from PIL import Image

from ..algorithm.step import Floats
from ..plots.display import png
from ..plots.paper import StyledFigure
from ..scene.labelling import LabelPlacer, boxes, leaning
from ..scene.palette import GRID, INK, MUTED
from ..words import number, shorten
from .fonts import width
from .question import Diagram
from .typesetting import MARGIN, WIDTH, Fonts, Paper

SIDE = 2.9  # inches
LEFT = MARGIN + 0.5
UP = np.array([1, -1])  # paper is measured downwards


def height_of(diagram: Diagram) -> float:
    if len(diagram.axes) == 2:
        _, ys, scale = _axes(diagram)
        return float(np.ptp(ys) * -scale[1]) + 0.4
    return 1.45 if diagram.centroids else 0.7


@lru_cache(1000)  # both banks of a set show the same pictures
def as_png(diagram: Diagram) -> bytes:
    """In grey, which halves its size."""
    _alone(diagram, "installed").write(file := io.BytesIO(), "tiff", dpi=130)
    return png(Image.open(file).convert("L"))


def as_svg(diagram: Diagram) -> bytes:
    """Its words are set by the browser."""
    with rc_context({"svg.fonttype": "none"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # that are missing here, if not in the browser
        _alone(diagram, "browser").write(file := io.BytesIO(), "svg")
    return file.getvalue()


def _alone(diagram: Diagram, fonts: Fonts) -> StyledFigure:
    across = WIDTH if len(diagram.axes) == 1 else 2 * LEFT + SIDE - MARGIN
    page = Paper("", across, height_of(diagram) + 0.3, fonts)
    draw_diagram(page, 0.3, diagram)
    return page.figure


def draw_diagram(page: Paper, top: float, diagram: Diagram) -> None:
    """A centroid is a hollow square, so that a point in the same place still shows."""
    if len(diagram.axes) == 2:
        origin, scale = _squared_paper(page, top, diagram)
    else:
        origin, scale = _number_line(page, top, diagram)
    points = origin + diagram.points * scale
    page.marks(points, "o", 4.5)
    if diagram.curve:
        page.lines([points], INK)
    trails = np.reshape(
        [origin + places * scale for places in diagram.centroids], (-1, len(diagram.names) or 1, 2)
    )
    if len(diagram.axes) == 1:  # each iteration a little lower, or the trails would lie on the line
        trails[..., 1] += np.linspace(0.42, 0.8, len(trails))[:, np.newaxis]
    if len(trails) > 1:
        page.lines(trails.swapaxes(0, 1), dashed=True)
        page.marks(np.vstack([*trails[:-1]]), "x", 8)
    squares = trails[-1:].reshape(-1, 2)
    page.marks(squares, "s", 10, fill="none")

    frame = np.array([[MARGIN, -top - height_of(diagram)], [LEFT + SIDE + 0.4, 0.2 - top]])
    taken = [boxes(points * UP, 0.04), boxes(trails.reshape(-1, 2) * UP, 0.07)]
    if len(diagram.axes) == 1:
        frame[1, 0] = WIDTH - MARGIN
        taken.append(np.array([[[0, -origin[1] - 0.2], [WIDTH, -origin[1]]]]))  # the line's numbers
    placer = LabelPlacer(frame, np.vstack(taken))
    for spot, label in zip(points, diagram.labels, strict=False):
        boxed = (abs(squares - spot).max(axis=1) < 0.05).any()
        _label(page, placer, spot, label, 0.12 if boxed else 0.07, bold=True)
    for spot, name in zip(squares, diagram.names, strict=True):
        _label(page, placer, spot, name, 0.12, bold=False)


def _label(
    page: Paper, placer: LabelPlacer, spot: Floats, name: str, gap: float, bold: bool
) -> None:
    words = shorten(name, 30)
    size = np.array([width(words, bold=bold), 0.1])
    way = placer.place(spot * UP, size, gap)
    x, y = spot + UP * (gap * way + size / 2 * leaning(way))
    page.text(x, y, words, "center", bold=bold)


def _ticks(spots: Floats, most: int) -> list[Floats]:
    """Round values that enclose each feature, with the same step for all."""
    locator = MaxNLocator(most, steps=[1, 2, 5, 10])
    step = float(np.diff(locator.tick_values(0, np.ptp(spots, axis=0).max() or most))[0])
    if not (spots * 2 % 1).any():
        step = max(step, 1)
    lows, highs = np.ceil(spots.min(axis=0) / step) - 1, np.floor(spots.max(axis=0) / step) + 1
    lows[(lows > 0) & (lows < 4)] = 0
    return [step * np.arange(low, high + 1) for low, high in zip(lows, highs, strict=True)]


def _label_ticks(ticks: Floats, room: float) -> list[tuple[float, str]]:
    """As many as can be read, when they are this many inches apart."""
    labels = [(tick, number(tick, 10)) for tick in ticks.round(12).tolist()]
    widest = max(width(label, size=7) for _, label in labels)
    return labels[:: int(np.ceil((widest + 0.05) / room))]


def _axes(diagram: Diagram) -> tuple[Floats, Floats, Floats]:
    """The ticks across and up, and the inches in a unit of each. A curve has two scales."""
    if diagram.curve:
        xs, (ys,) = diagram.points[:, 0], _ticks(diagram.points[:, 1:], 10)
        return xs, ys, UP * SIDE / [np.ptp(xs), np.ptp(ys)]
    xs, ys = _ticks(np.vstack([diagram.points, *diagram.centroids]), 12)
    return xs, ys, UP * SIDE / max(np.ptp(xs), np.ptp(ys))


def _squared_paper(page: Paper, top: float, diagram: Diagram) -> tuple[Floats, Floats]:
    """Returns where on the page the origin is, and the inches in a unit of each axis."""
    xs, ys, scale = _axes(diagram)
    origin = np.array([LEFT, top]) - scale * [xs[0], ys[-1]]
    across, down = origin[0] + xs * scale[0], origin[1] + ys * scale[1]
    page.lines([[(x, down[0]), (x, top)] for x in across], GRID)
    page.lines([[(LEFT, y), (across[-1], y)] for y in down], GRID)
    for x, label in _label_ticks(xs, across[1] - across[0]):
        page.text(origin[0] + x * scale[0], down[0] + 0.12, label, "center", color=MUTED, size=7)
    for y in ys.round(12).tolist():
        level = origin[1] + y * scale[1]
        page.text(LEFT - 0.06, level, number(y, 10), "right", color=MUTED, size=7)
    page.text(across.mean(), down[0] + 0.28, shorten(diagram.axes[0], 55), "center")
    page.text(LEFT, top - 0.12, shorten(diagram.axes[1], 50))
    return origin, scale


def _number_line(page: Paper, top: float, diagram: Diagram) -> tuple[Floats, Floats]:
    (xs,) = _ticks(np.vstack([diagram.points, *diagram.centroids]), 32)
    scale, level = np.array([(WIDTH - 2 * LEFT) / np.ptp(xs), 0]), top + 0.25
    origin = np.array([LEFT - xs[0] * scale[0], level])
    depth = 0.85 if diagram.centroids else 0.06
    page.lines([[(x, level), (x, level + depth)] for x in origin[0] + xs * scale[0]], GRID)
    page.lines([[(LEFT, level), (WIDTH - LEFT, level)]], INK)
    for x, label in _label_ticks(xs, (xs[1] - xs[0]) * scale[0]):
        page.text(origin[0] + x * scale[0], level + 0.14, label, "center", color=MUTED, size=7)
    page.text(WIDTH - LEFT, top + height_of(diagram) - 0.15, diagram.axes[0], "right")
    return origin, scale
