"""The data itself, before k-means or beside it."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.path import Path

from ..algorithm.step import Floats, Ints
from ..data.dataframes import as_frame
from ..data.features import Features, choose_features
from ..run import Clustering, Run, as_clustering, is_model, kmeans
from ..run.matching import partners
from ..scene.camera import ANGLE, Angle, as_angle
from ..scene.describing import Sight
from ..scene.palette import CROSS, Style, style
from ..scene.picture import Picture
from ..scene.view import View
from ..words import listing, shorten
from .cube import Cube
from .display import describe
from .flat import Flat
from .labels import Labeller
from .marks import CentroidMark, centroid_radius, frame_axes, marks, point_layers, shading
from .paper import StyledFigure, house_style

MOST_GROUPS = 70
MOST_IN_LEGEND = 10


@house_style()
def scatter(
    data: Any,
    by: Any = None,
    *,
    columns: Any = None,
    axes: Any = None,
    angle: Angle = ANGLE,
    centroids: bool = False,
) -> Figure:
    """Draw the rows of ``data``, with each feature given the same spread.

    Parameters
    ----------
    by : what to colour by: a column's name, a label for each row (−1 for none), or a run. A dict
        of titles to such things draws them side by side, with matching groups in matching colours.
        A Series or a run is matched to the rows by its index.
    columns, axes, angle : as for ``kmeans`` and ``plot``. A column in ``by`` is not a feature.
    centroids : also draw each run's centroids, and for two features its boundaries.
    """
    panels = dict(by) if isinstance(by, Mapping) and by else {"": by}
    table, angle = as_frame(data), as_angle(angle)
    results = [
        as_clustering(g) for g in panels.values() if isinstance(g, Clustering) or is_model(g)
    ]
    runs = [result for result in results if hasattr(result, "centroids")] if centroids else []
    if centroids and not runs:
        raise ValueError(
            "centroids=True needs a run of k-means in by=, as in scatter(data, by=run)."
        )
    if table is not None:
        panels = {title: _column(table, grouping) for title, grouping in panels.items()}
        if columns is None and centroids:
            columns = runs[0].columns
            if missing := [name for name in columns if name not in table.columns]:
                raise ValueError(
                    f"The run's centroids lie along {listing(map(repr, missing))}, which the data "
                    "lacks. Leave out centroids=True, or use kt.plot(run)."
                )
        elif columns is None:
            table = table.drop(columns=[g.name for g in panels.values() if _is_column(table, g)])
    features = choose_features(data if table is None else table, columns)
    if table is not None:  # the columns in by= help to tell which row is which
        features = replace(features, source=as_frame(data))
    picture = Picture.of(kmeans(features, 1, restarts=1), axes)

    across = 2 if len(panels) == 4 else min(len(panels), 3)
    down, width = math.ceil(len(panels) / across), {1: 5.4, 2: 4.6, 3: 3.6}[across]
    spare = 0.9 if picture.projection.is_cube else 0.4
    figure = StyledFigure(width * across, (width * 0.75 + spare) * down)
    first, radius = None, picture.radius * width * 62
    for place, (title, grouping) in enumerate(panels.items()):
        labels, names = _coded(data, features, grouping)
        first = labels if first is None or first.max() < 0 else first
        pairing = partners(first, labels, first.max() + 1, len(names)).tolist() if names else []
        styles = list(map(style, pairing))

        ax = figure.add_subplot(down, across, place + 1)
        frame = frame_axes(ax, picture.view(stretch=True), width - 0.7, angle)
        noise = _noise(data, features, grouping)
        shown = np.where(noise, len(styles), labels)[picture.rows]
        for layer in point_layers(ax, frame, picture.positions, [*styles, CROSS], radius):
            layer.show(shown)
        if features.labelled:
            Labeller(ax, frame, picture, width - 0.7, radius).names()
        legend, spots = [(CROSS, "noise")] if noise.any() else [], {}
        if any(grouping is run for run in runs):
            size = centroid_radius(width - 0.7, grouping.k)
            spots = dict(enumerate(_draw_centroids(ax, frame, grouping, styles, size)))
        elif len(names) <= MOST_IN_LEGEND and _has_names(grouping):
            legend[:0] = zip(styles, map(shorten, names), strict=True)
        if legend:
            keys = [marks(look, max(radius, 3.5)) for look, _ in legend]
            ax.legend(keys, [name for _, name in legend], fontsize=9, handletextpad=0, frameon=True)
        ax.set_title(
            f"{title} (a projection)".strip() if picture.projection.hides_features else title
        )
        spoken = [*_spoken_names(grouping, names), "noise"]
        sight = Sight(picture, frame.view, shown, spoken, [*styles, CROSS], spots)
        heading = ax.get_title("left")
        words = [heading and f"{heading}.", sight.description()]
        describe(ax, " ".join(words), sight.numbers(), heading)
    return figure


def _column(table: pd.DataFrame, grouping: Any) -> Any:
    """The column that ``grouping`` names, if it is a name."""
    if not np.isscalar(grouping):
        return grouping
    if grouping not in table.columns:
        choices = listing(map(repr, table.columns), most=12)
        raise ValueError(f"by= names {grouping!r}, which is not a column. Choose from {choices}.")
    return table[grouping]


def _is_column(table: pd.DataFrame, grouping: Any) -> bool:
    """By its values too, since ``table["x"] > 0`` is also called "x"."""
    if not isinstance(grouping, pd.Series) or grouping.name not in table.columns:
        return False
    column = table[grouping.name]
    return column.equals(grouping.reindex(column.index) if grouping.index.is_unique else grouping)


def _has_names(grouping: Any) -> bool:
    return (
        grouping.has_names if isinstance(grouping, Clustering) else isinstance(grouping, pd.Series)
    )


def _coded(data: Any, features: Features, grouping: Any) -> tuple[Ints, list[Any]]:
    """Each row's group as a number from 0, or −1, and the groups' names."""
    if grouping is None:
        return np.full(len(features.index), -1), []
    if isinstance(grouping, Clustering):
        return grouping.features.carry(grouping.labels, data), grouping.names
    column = pd.Series(features.aligned(grouping, "by="))
    labels, grouped = np.full(len(column), -1), ~column.isin([-1]).to_numpy()
    labels[grouped], names = pd.factorize(column[grouped], sort=True)
    if len(names) > MOST_GROUPS:
        raise ValueError(
            f"by= has {len(names):,} groups, and at most {MOST_GROUPS} can be told apart."
        )
    return labels, list(names)


def _spoken_names(grouping: Any, names: list[Any]) -> list[str]:
    """A number alone would not be heard as a name."""
    word = "cluster" if isinstance(grouping, Clustering) else "group"
    return [f"{word} {shorten(name, 24)}" for name in names]


def _noise(data: Any, features: Features, grouping: Any) -> np.ndarray:
    if isinstance(grouping, Clustering) and grouping.noise.any():
        return grouping.features.carry(grouping.noise, data) == 1
    return np.zeros(len(features.index), bool)


def _draw_centroids(
    ax: Axes, frame: Flat | Cube, run: Run, styles: list[Style], radius: float
) -> Floats:
    """Returns their positions."""
    projection = frame.view.projection
    columns = projection.run.columns
    if missing := [name for name in columns if name not in run.columns]:
        raise ValueError(
            f"This run has no centroids along {listing(map(repr, missing))}, which it did not "
            "cluster. Give columns= only features that it used."
        )
    values = run.centroids[:, [run.columns.index(name) for name in columns]]
    positions = projection.place(projection.run.scaler.apply(values))
    spots = frame.xy(positions)
    picture = Picture.of(run, projection.axes).ending()
    for look, tag, caption, xy in zip(styles, picture.tags, picture.captions, spots, strict=True):
        CentroidMark(ax, look, tag, caption, radius).move(xy)
    if len(run.columns) == len(columns) <= 2:
        shading(ax, styles).set_verts(_regions(picture, ax))
    return positions


def _regions(picture: Picture, ax: Axes) -> list[Any]:
    """A run's regions over these Axes, in original units, in which logs make their edges curve."""
    projection = picture.projection
    ends = np.array(
        [projection.from_original(a, lim) for a, lim in enumerate([ax.get_xlim(), ax.get_ylim()])]
    )
    own = picture.view(stretch=False)
    low = np.where(np.isfinite(ends[:, 0]), ends[:, 0], own.low)  # a negative has no log
    view = View(projection, low, np.maximum(ends[:, 1], own.high))
    corners, counts = picture.regions(view)
    regions = []
    for polygon in np.split(view.positions(corners), counts.cumsum()[:-1]):
        outline = np.asarray(Path(np.vstack([polygon, polygon[:1]])).interpolated(40).vertices)
        regions.append(np.column_stack([projection.to_original(a, outline[:, a]) for a in (0, 1)]))
    return regions
