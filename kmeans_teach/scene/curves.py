"""A curve in words and as a table, for a reader who cannot see it."""

from typing import Any

import numpy as np

from ..explanation.panels import Grid
from ..words import number

MOST_ROWS = 60


def describe_curve(xs: Any, ys: Any, x_name: str, y_name: str, bend: float | None = None) -> str:
    """Its ends, any peak or trough, and where it bends. ``bend`` is an x that the chart marks.

    >>> print(describe_curve([1, 2, 3, 4], [90, 20, 12, 10], "k", "WSS").replace(". ", ".\\n"))
    A curve of WSS against k, from 90 at k = 1 to 10 at k = 4.
    It bends most at k = 2: it falls by 70 to get there, and falls by 8 to the next.
    """
    xs, ys = np.array([xs, ys], float)[:, np.isfinite(np.asarray(ys, float))]
    text = f"A curve of {y_name} against {x_name}"
    spots = [f"{number(ys[i])} at {x_name} = {number(xs[i])}" for i in (0, -1) if len(xs)]
    if len(xs) < 2:
        return f"{text}, with {f'only {spots[0]}' if spots else 'no values'}."
    text += f", from {spots[0]} to {spots[1]}."
    turns = {"highest": ys.argmax(), "lowest": ys.argmin()}
    turns = {word: at for word, at in turns.items() if ys[at] not in (ys[0], ys[-1])}
    for word, at in turns.items():
        text += f" It is {word}, {number(ys[at])}, at {x_name} = {number(xs[at])}."
    off_line = abs(ys - np.interp(xs, xs[[0, -1]], ys[[0, -1]]))
    if bend in xs[1:-1].tolist():
        at, verb = xs.tolist().index(bend), "A bend is marked"
    elif turns or len(xs) < 3:
        return text
    elif off_line.max() <= 0.1 * np.ptp(ys):
        return f"{text} It is nearly straight."
    else:
        at, verb = off_line.argmax(), "It bends most"
    before, after = (
        f"{'rises' if change > 0 else 'falls'} by {number(abs(change))}"
        for change in np.diff(ys[at - 1 : at + 2])
    )
    where = f"{x_name} = {number(xs[at])}"
    return f"{text} {verb} at {where}: it {before} to get there, and {after} to the next."


def curve_numbers(xs: Any, ys: Any, x_name: str, y_name: str, grows: bool = False) -> Grid:
    """A row for each point of a curve; of a long one, for evenly spaced points and its ends.

    If it ``grows``, each x is a step, and its row waits for that step.
    """
    kept = np.linspace(0, len(xs) - 1, min(len(xs), MOST_ROWS)).round().astype(int)
    grid = Grid(header=[x_name, y_name], rows=[[number(xs[i]), number(ys[i])] for i in kept])
    return {**grid, "since": [int(xs[i]) for i in kept]} if grows else grid
