"""A worksheet's picture: the points and centroids on squared paper, or on a number line."""

import numpy as np
from matplotlib.ticker import MaxNLocator

from ..algorithm.step import Floats
from ..run import Run
from ..scene.palette import GRID, INK, MUTED
from ..words import number, shorten
from .sheet_layout import MARGIN, WIDTH, Page, width
from .solution import Solution

SIDE = 2.9  # inches
LEFT = MARGIN + 0.5
WAYS = np.array([(1, -1), (-1, -1), (1, 1), (-1, 1), (0, -1.3), (0, 1.3), (1.3, 0), (-1.3, 0)])


def can_be_drawn(run: Run) -> bool:
    """The two axes share a scale, so that nearer looks nearer. A sliver could not be read."""
    spans = np.ptp(run.points, axis=0)
    return len(spans) == 1 or (len(spans) == 2 and spans.max() <= 10 * spans.min())


def draw_grid(page: Page, top: float, solution: Solution, worked: bool) -> None:
    """A centroid is a hollow square, so that a point in the same place still shows."""
    run = solution.run
    every = np.array([step.centroids for step in run.steps.outline[::2]])
    trails = every if worked else every[:1]
    paper = _squared_paper if len(run.columns) == 2 else _number_line
    origin, scale = paper(page, top, np.vstack([run.points, *every]), run.columns)
    points, trails = origin + run.points * scale, origin + trails * scale
    if len(run.columns) == 1:  # each iteration a little lower, or the trails would lie on the line
        trails[..., 1] += np.linspace(0.42, 0.8, len(trails))[:, np.newaxis]

    if worked:
        page.lines(trails.swapaxes(0, 1), dashed=True)
        page.marks(np.vstack([*trails[:-1]]), "x", 8)
    page.marks(trails[-1], "s", 10, fill="none")
    page.marks(points, "o", 4.5)

    taken = np.vstack([points, *trails, *(trails[-1] + 0.05 * way for way in WAYS[:4])])
    on_paper = len(run.columns) == 2
    for spot, label in zip(points, solution.labels, strict=True):
        ways = WAYS if on_paper else WAYS[[4]]
        boxed = (abs(trails[-1] - spot).max(axis=1) < 0.05).any()
        taken = _label(page, spot, label, 1.4 * ways if boxed else ways, taken, bold=True)
    for spot, name in zip(trails[-1], run.names, strict=True):
        ways = 1.4 * (WAYS if on_paper else WAYS[[6, 7, 5]])
        taken = _label(page, spot, shorten(name, 12), ways, taken, bold=False)


def _label(page: Page, spot: Floats, words: str, ways: Floats, taken: Floats, bold: bool) -> Floats:
    """Write beside a spot, the way that is clearest of what is ``taken``, and add to that."""
    half = np.array([width(words, bold=bold) / 2, 0.045])
    places = spot + 0.07 * ways + np.sign(ways) * half
    others = taken[abs(taken - spot).max(axis=1) > 0.051]
    gaps = (abs(places[:, np.newaxis] - others) - half).max(axis=2).min(axis=1, initial=0.09)
    x, y = places[gaps.round(6).argmax()]
    page.text(x, y, words, "center", bold=bold)
    return np.vstack([taken, [(x + along, y) for along in np.linspace(-half[0], half[0], 9)]])


def _ticks(spots: Floats, most: int) -> tuple[list[Floats], float]:
    """Round values that enclose each feature, with the same step for all."""
    locator = MaxNLocator(most, steps=[1, 2, 5, 10])
    step = float(np.diff(locator.tick_values(0, np.ptp(spots, axis=0).max() or most))[0])
    if not (spots * 2 % 1).any():
        step = max(step, 1)
    lows, highs = np.ceil(spots.min(axis=0) / step) - 1, np.floor(spots.max(axis=0) / step) + 1
    lows[(lows > 0) & (lows < 4)] = 0
    return [step * np.arange(low, high + 1) for low, high in zip(lows, highs, strict=True)], step


def _label_ticks(ticks: Floats, room: float) -> list[tuple[float, str]]:
    """As many as can be read, when they are this many inches apart."""
    labels = [(tick, number(tick, 10)) for tick in ticks.round(12).tolist()]
    widest = max(width(label, size=7) for _, label in labels)
    return labels[:: int(np.ceil((widest + 0.05) / room))]


def _squared_paper(page: Page, top: float, spots: Floats, names: list) -> tuple[Floats, Floats]:
    """Returns where on the page the origin is, and the inches in a unit of each feature."""
    (xs, ys), step = _ticks(spots, 12)
    scale = np.array([1, -1]) * SIDE / max(np.ptp(xs), np.ptp(ys))
    origin = np.array([LEFT, top]) - scale * [xs[0], ys[-1]]
    across, down = origin[0] + xs * scale[0], origin[1] + ys * scale[1]
    page.lines([[(x, down[0]), (x, top)] for x in across], GRID)
    page.lines([[(LEFT, y), (across[-1], y)] for y in down], GRID)
    for x, label in _label_ticks(xs, step * scale[0]):
        page.text(origin[0] + x * scale[0], down[0] + 0.12, label, "center", color=MUTED, size=7)
    for y in ys.round(12).tolist():
        level = origin[1] + y * scale[1]
        page.text(LEFT - 0.06, level, number(y, 10), "right", color=MUTED, size=7)
    page.text(across.mean(), down[0] + 0.28, shorten(names[0]), "center")
    page.text(LEFT, top - 0.12, shorten(names[1]))
    return origin, scale


def _number_line(page: Page, top: float, spots: Floats, names: list) -> tuple[Floats, Floats]:
    (xs,), step = _ticks(spots, 32)
    scale, level = np.array([(WIDTH - 2 * LEFT) / np.ptp(xs), 0]), top + 0.25
    origin = np.array([LEFT - xs[0] * scale[0], level])
    page.lines([[(x, level), (x, level + 0.85)] for x in origin[0] + xs * scale[0]], GRID)
    page.lines([[(LEFT, level), (WIDTH - LEFT, level)]], INK)
    for x, label in _label_ticks(xs, step * scale[0]):
        page.text(origin[0] + x * scale[0], level + 0.14, label, "center", color=MUTED, size=7)
    page.text(WIDTH - LEFT, level + 1.05, shorten(names[0]), "right")
    return origin, scale
