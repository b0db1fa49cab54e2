"""Runs on pictures: points that are pixels, and points that are whole images."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ..algorithm.step import Step
from ..explanation.narration import heading
from ..run import Run, as_run
from ..words import count, number, shorten
from .paper import StyledFigure, house_style

RGB = "red", "green", "blue"


@house_style(10)
def repaint(run: Run, steps: Sequence[int] = (-1,)) -> Figure:
    """A photo beside copies in which each pixel has its centroid's colour at each of ``steps``.

    The run must be on a table from ``kt.read_photo`` or ``kt.load("photo")``: red, green and blue
    from 0 to 255, or from 0 to 1, with each pixel's row and column as the index.
    """
    features = as_run(run).features
    if getattr(features.index, "nlevels", 1) != 2 or len(run.columns) != 3:
        raise ValueError(
            "repaint needs a run on a table of pixels. Make one with "
            'kt.kmeans(kt.read_photo("photo.jpg"), k), or from kt.load("photo").'
        )
    index, white = features.index.remove_unused_levels(), 255 if features.values.max() > 1 else 1
    where = tuple(codes[features.rows] for codes in index.codes)
    channels = [run.columns.index(name) for name in RGB] if {*run.columns} == {*RGB} else [0, 1, 2]
    pictures: list[tuple[str, Any, Any]] = [("The original", features.values, None)]
    for step in map(run.steps.__getitem__, np.atleast_1d(steps)):
        if step.labels is None:
            raise ValueError("No pixel has a cluster at the start. Choose step 1 or a later one.")
        colours = run.scaler.undo(step.centroids)
        title = f"{_stage(run, step)}, {run.method.cost_name} {number(step.cost)}"
        pictures.append((title, colours[step.labels], colours))

    across = 2 if len(pictures) in (2, 4) else 3
    down, tallness = math.ceil(len(pictures) / across), np.divide(*index.levshape)
    height = min(8.8 / across * tallness, 4.2)
    figure = StyledFigure(across * max(height / tallness + 0.1, 3), down * (1.1 * height + 0.4))
    figure.set_label(f"the photo in {count(run.k, 'colour')}")
    for place, (title, pixels, swatches) in enumerate(pictures):
        image = np.ones((*index.levshape, 3))
        image[where] = np.clip(pixels[:, channels] / white, 0, 1)
        ax = figure.add_subplot(down, across, place + 1, title=title, xticks=[], yticks=[])
        ax.imshow(image, interpolation="nearest")
        if swatches is not None:
            strip = ax.inset_axes((0, -0.1, 1, 0.08), xticks=[], yticks=[])
            strip.imshow(np.clip(swatches[np.newaxis, :, channels] / white, 0, 1), aspect="auto")
    return figure


@house_style(10)
def portraits(run: Run, steps: Sequence[int] = (-1,)) -> Figure:
    """Each centroid of a run on square images as an image, in a row for each of ``steps``."""
    side = math.isqrt(len(as_run(run).columns))
    chosen = [run.steps[step] for step in np.atleast_1d(steps)]
    if side < 2 or side**2 != len(run.columns) or run.k > 30:
        raise ValueError(
            f"portraits needs k at most 30 and a square number of pixels, not {len(run.columns)}. "
            "Name every pixel in columns=, since constant ones are otherwise left out."
        )
    figure = StyledFigure(1 + 0.95 * run.k, 0.3 + 1.0 * len(chosen))
    figure.set_label(f"{count(run.k, 'centroid')} as images")
    grid = figure.subplots(
        len(chosen), run.k, squeeze=False, subplot_kw={"xticks": [], "yticks": []}
    )
    low, high = run.features.values.min(), run.features.values.max()
    for row, step in zip(grid, chosen, strict=True):
        row[0].set_ylabel(
            _stage(run, step).replace(": ", "\n"), rotation=0, ha="right", va="center"
        )
        for ax, centroid in zip(row, run.scaler.undo(step.centroids), strict=True):
            ax.imshow(centroid.reshape(side, side), cmap="Greys", vmin=low, vmax=high)
    for cluster, ax in enumerate(grid[0]):
        ax.set_title(
            shorten(run.names[cluster], 14) if run.has_names else f"cluster {cluster}",
            loc="center",
            size=9,
        )
    return figure


def _stage(run: Run, step: Step) -> str:
    """A model whose start is unknown has only its end, which is no first iteration."""
    return "The model's end" if run.init.endswith("model") else heading(step)
