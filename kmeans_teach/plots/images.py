"""Runs on pictures: points that are pixels, and points that are whole images."""

import colorsys
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ..algorithm.step import Floats, Step
from ..explanation.narration import heading
from ..explanation.panels import Grid
from ..run import Run, as_run
from ..scene.describing import PLACES
from ..words import count, listing, number, shorten
from .display import describe
from .paper import StyledFigure, house_style, without_ticks

RGB = "red", "green", "blue"
HUES = {15: "red", 45: "orange", 70: "yellow", 170: "green", 260: "blue", 335: "purple", 361: "red"}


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
    sizes = []
    for step in map(run.steps.__getitem__, np.atleast_1d(steps)):
        if step.labels is None:
            raise ValueError("No pixel has a cluster at the start. Choose step 1 or a later one.")
        colours = run.scaler.undo(step.centroids)
        title = f"{_stage(run, step)}, {run.method.cost_name} {number(step.cost)}"
        pictures.append((title, colours[step.labels], colours))
        sizes.append(np.bincount(step.labels, minlength=run.k))

    across = 2 if len(pictures) in (2, 4) else 3
    down, tallness = math.ceil(len(pictures) / across), np.divide(*index.levshape)
    height = min(8.8 / across * tallness, 4.2)
    figure = StyledFigure(across * max(height / tallness + 0.1, 3), down * (1.1 * height + 0.4))
    for place, (title, pixels, swatches) in enumerate(pictures):
        image = np.ones((*index.levshape, 3))
        image[where] = np.clip(pixels[:, channels] / white, 0, 1)
        ax = without_ticks(figure.add_subplot(down, across, place + 1, title=title))
        ax.imshow(image, interpolation="nearest")
        if swatches is None:
            describe(ax, f"{title} photo. {_colours_by_height(image)}")
            continue
        swatches = np.clip(swatches[:, channels] / white, 0, 1)
        strip = without_ticks(ax.inset_axes((0, -0.1, 1, 0.08)))
        strip.imshow(swatches[np.newaxis], aspect="auto")
        shares = [f"{size / len(pixels):.0%}" for size in sizes[place - 1]]
        names = list(map(_colour_name, swatches))
        palette = listing((f"{n} ({share})" for n, share in zip(names, shares, strict=True)), 10)
        rows = [
            [str(c), names[c], *(f"{value:.0f}" for value in 255 * swatches[c]), shares[c]]
            for c in range(run.k)
        ]
        numbers = Grid(header=["cluster", "colour", *RGB, "pixels"], rows=rows)
        words = f"{title}. The photo in {count(run.k, 'colour')}: {palette}."
        describe(ax, f"{words} {_colours_by_height(image)}", numbers, title)
    return figure


def _colour_name(rgb: Floats) -> str:
    hue, lightness, _ = colorsys.rgb_to_hls(*rgb)
    shade = "dark " if lightness < 0.3 else "light " if lightness > 0.7 else ""
    if np.ptp(rgb) < 0.08:
        return "black" if lightness < 0.12 else "white" if lightness > 0.92 else f"{shade}grey"
    name = next(name for end, name in HUES.items() if 360 * hue < end)
    return shade + ("brown" if name == "orange" and lightness < 0.45 else name)


def _colours_by_height(image: Floats) -> str:
    if len(image) < 3:
        return ""
    top, middle, bottom = (
        _colour_name(part.mean(axis=(0, 1))) for part in np.array_split(image, 3)
    )
    return f"On average it is {top} at the top, {middle} in the middle and {bottom} at the bottom."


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
    figure = StyledFigure(max(0.95 * run.k, 2.5), 1.4 * len(chosen))
    low, high = run.features.values.min(), run.features.values.max()
    rows = figure.subfigures(len(chosen), squeeze=False).flat
    for row, step in zip(rows, chosen, strict=True):
        row.suptitle(stage := _stage(run, step), x=0.005, ha="left", size=10)
        grid = row.subplots(1, run.k, squeeze=False)[0]
        for cluster, centroid in enumerate(run.scaler.undo(step.centroids)):
            ax, image = without_ticks(grid[cluster]), centroid.reshape(side, side)
            name = shorten(run.names[cluster], 12) if run.has_names else f"cluster {cluster}"
            ax.imshow(image, cmap="Greys", vmin=low, vmax=high)
            ax.set_title(name, loc="center", size=9)
            words = f"{stage}, {name}: {_ink((image - low) / (high - low or 1))}"
            # One table for each image would be too many to find anything in.
            numbers = _pixel_table(image) if step is chosen[-1] else None
            describe(ax, words, numbers, f"{stage}, {name}")
    return figure


def _ink(darkness: Floats) -> str:
    """Which ninths of an image are dark. What the image is of, only an eye can tell."""
    ninths = darkness.repeat(3, axis=0).repeat(3, axis=1).reshape(3, len(darkness), 3, -1)
    means = ninths.mean(axis=(1, 3)).ravel()
    places = [place for row in reversed(PLACES) for place in row]
    if np.ptp(means) < 0.05:
        return "about equally dark all over."
    order = np.argsort(-means.round(9), kind="stable")
    darkest = [places[i] for i in order[:4] if means[i] > (means.min() + means.max()) / 2]
    return f"darkest {listing(darkest)}."


def _pixel_table(image: Floats) -> Grid:
    rows = [
        [str(place), *(number(v, 2) for v in row.round(2))] for place, row in enumerate(image, 1)
    ]
    return Grid(header=["row", *(str(place + 1) for place in range(len(image)))], rows=rows)


def _stage(run: Run, step: Step) -> str:
    """A model whose start is unknown has only its end, which is no first iteration."""
    return "The model's end" if run.init.endswith("model") else heading(run, step)
