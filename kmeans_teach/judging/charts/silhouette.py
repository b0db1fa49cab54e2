"""Every point's silhouette, and one point's a and b."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from ...algorithm.step import Floats, Ints
from ...data.sampling import sample
from ...explanation.panels import Grid
from ...plots.display import describe
from ...plots.flat import on_axes
from ...plots.marks import marks
from ...plots.paper import StyledFigure, house_style
from ...run import Clustering
from ...scene.palette import INK, PAPER, style
from ...scene.picture import Picture
from ...words import count, fixed, number, shorten
from .panels import FLAT, opened, result_panel

Means = dict[str, tuple[float, int]]  # "a" and "b": the mean distance, and to which cluster


@house_style()
def silhouette_chart(run: Clustering, scores: Floats, mean: float, boundary: Ints) -> StyledFigure:
    figure, measured = StyledFigure(10.5, 4.2), ~np.isnan(scores)
    bars, ax = figure.subplots(1, 2)
    labels, top, middles, rows = run.memberships, 0.0, [], []
    for cluster in range(run.k):
        values = np.sort(scores[(labels == cluster) & measured])[::-1]
        if len(shown := values[:: len(values) // 400 + 1]):
            edges, look = np.linspace(top, top + len(values), len(shown) + 1), style(cluster)
            outline = bars.stairs(shown, edges, orientation="horizontal", fill=True)
            outline.set(fc=look["colour"], ec=look["edge"])
            spread = [fixed(value, 2) for value in np.quantile(values, [0, 0.5, 1])]
            name, below = shorten(run.names[cluster], 18), np.count_nonzero(values < 0)
            rows.append([name, f"{len(values):,}", *spread, f"{below:,}"])
        middles.append(top + len(values) / 2)
        top += len(values) + 0.03 * measured.sum()
    bars.axvline(mean, color=INK, ls="--")
    bars.set_yticks(middles, [shorten(name, 18) for name in run.names], size=min(10, 200 / run.k))
    bars.set(xlim=(min(np.nanmin(scores), 0) - 0.03, 1), ylim=(top, -0.03 * top))
    bars.set(xlabel="silhouette: one bar for each point", ylabel="cluster")
    opened(bars).set_title(f"Mean {fixed(mean, 3)} (dashed)")
    words = [f"A bar for each point's silhouette. The mean is {fixed(mean, 3)}."]
    words += [
        f"Cluster {name}: {size} in all, from {low} to {high}, median {median}, {below} below 0."
        for name, size, low, median, high, below in rows[:12]
    ]
    header = ["cluster", "points", "lowest", "median", "highest", "below 0"]
    describe(bars, " ".join(words), Grid(header=header, rows=rows), "Silhouettes")
    picture = Picture.of(run, FLAT).marking(boundary)
    result_panel(ax, picture, 4.4, "Boundary points, in bold")
    return figure


@house_style()
def point_chart(run: Clustering, point: int, means: Means, value: float) -> StyledFigure:
    """A line from the point to each of those that a and b average, and the lines' lengths."""
    figure, clusters = StyledFigure(10.5, 4.2), [cluster for _, cluster in means.values()]
    ax, lengths = figure.subplots(1, 2)
    picture = Picture.of(run, FLAT, point=point).marking([point])
    result_panel(ax, picture, 4.4, f"From {run.features.name(point)}")
    xy, labels = on_axes(picture.views[0], picture.positions), run.memberships[picture.places]
    is_chosen = picture.rows == point
    for cluster in clusters if run.columns else ():
        others = xy[(labels == cluster) & ~is_chosen]
        spokes = [[xy[is_chosen][0], other] for other in others[sample(len(others), 150)]]
        lines = LineCollection(spokes, color=style(cluster)["edge"], lw=0.6, alpha=0.45)
        ax.add_collection(lines, autolim=False)
    ax.plot(*xy[is_chosen].T, "o", ms=11, mfc=PAPER, mec=INK, mew=2.5)
    own, other = (shorten(run.names[c], 16) for c in clusters)
    joins = f"Lines join the point to the others in cluster {own}, and to those in cluster {other}."
    describe(ax, f"{ax.get_label()} {joins}")
    _lengths_panel(lengths, run, point, means, value)
    return figure


def _lengths_panel(ax: Axes, run: Clustering, point: int, means: Means, value: float) -> None:
    place = run.features.locate(point)
    distances = np.delete(run.distances_from([place])[0], place)
    labels = np.delete(run.memberships, place)
    table = []
    for row, (letter, (mean, cluster)) in enumerate(means.items()):
        if len(own := distances[labels == cluster]):
            shown = own[sample(len(own), 500)]
            heights = row + np.linspace(-0.2, 0.2, len(shown) + 2)[1:-1]
            dots = marks(style(cluster), 3)
            dots.set_data(shown, heights)
            ax.add_line(dots)
            ax.plot([mean, mean], [row - 0.28, row + 0.28], color=INK, lw=2.5)
            ax.text(mean, row - 0.32, f"{letter} = {number(mean)}", ha="center", weight="bold")
            spread = map(number, (own.min(), own.max(), mean))
            table.append(
                [letter, shorten(run.names[cluster], 16), count(len(own), "point"), *spread]
            )
    own_name, other_name = (shorten(run.names[cluster], 16) for _, cluster in means.values())
    ax.set_yticks([0, 1], [f"own cluster:\n{own_name}", f"nearest other:\n{other_name}"])
    ax.set(xlim=(0, None), ylim=(1.5, -0.6), xlabel=f"distance ({run.scaler.name})")
    opened(ax).set_title(f"(b − a) / max(a, b) = {fixed(value, 3)}")
    words = [
        f"Distances to {size} of cluster {name}: from {low} to {high}, mean {letter} = {mean}."
        for letter, name, size, low, high, mean in table
    ]
    numbers = Grid(header=["mean", "cluster", "to", "nearest", "farthest", "value"], rows=table)
    describe(ax, " ".join([*words, f"{ax.get_title('left')}."]), numbers, "Distances")
