"""Each cluster's means against the average, with the features that separate most on top."""

import math

import numpy as np

from ...algorithm.step import Floats
from ...explanation.panels import Grid
from ...plots.display import describe
from ...plots.paper import StyledFigure, house_style
from ...run import Clustering
from ...scene.palette import INK, MUTED, style
from ...words import count, fixed, number, number_like, shorten
from .panels import opened

MOST_FEATURES, MOST_CLUSTERS = 12, 20


@house_style()
def profile_chart(
    run: Clustering, titles: list[str], separation: dict, scores: Floats
) -> StyledFigure:
    means = run.member_means(run.features.values)
    features = [run.columns.index(name) for name in separation][:MOST_FEATURES]
    clusters = np.flatnonzero(run.sizes)[:MOST_CLUSTERS]
    across = min(len(clusters), 3 if len(clusters) in (5, 6, 9) else 4)
    down = math.ceil(len(clusters) / across)
    figure = StyledFigure(min(3.4 * across + 1, 11), down * (1 + 0.5 * len(features)) + 0.6)
    reach = 1.05 * abs(scores[clusters][:, features]).max() or 1

    for place, cluster in enumerate(clusters):
        ax, look = opened(figure.add_subplot(down, across, place + 1)), style(cluster)
        # Each panel names its bars, since on a phone it stands alone.
        ax.barh(range(len(features)), scores[cluster, features], 0.4, fc=look["colour"])
        ax.barh(range(len(features)), 0, 0.6, ec=INK, lw=1)  # a tick at the average
        rows = []
        for row, feature in enumerate(features):
            mean, name = means[cluster, feature], shorten(run.columns[feature], 24)
            text = (
                number_like(mean, run.spread[feature], 3) if run.scaler.linear else number(mean, 3)
            )
            ax.text(0, row - 0.32, name, ha="center", va="bottom", size=10, color=MUTED)
            if scores[cluster, feature] > 0:  # write on the side that the bar leaves free
                ax.text(-0.06 * reach, row, text, ha="right", va="center")
            else:
                ax.text(0.06 * reach, row, text, ha="left", va="center")
            rows.append([name, text, fixed(scores[cluster, feature], 1)])
        ax.set_yticks([])
        ax.spines["left"].set_visible(False)
        size = f"{count(run.sizes[cluster], 'point')}, {run.sizes[cluster] / len(run.points):.0%}"
        ax.set_title(f"{look['glyph']} {shorten(titles[cluster], 22)}\n{size}")
        ax.set(xlim=(-reach, reach), ylim=(len(features) - 0.5, -0.85))
        title = f"{shorten(titles[cluster], 22)}: {size}"
        bars = "; ".join(f"{name} {score} (mean {mean})" for name, mean, score in rows)
        words = f"{title}. Bars of standard deviations from the average: {bars}."
        header = ["feature", "mean", "standard deviations from the average"]
        describe(ax, words, Grid(header=header, rows=rows), title)

    footer = [
        "Bars: standard deviations from the average"
        + ("." if run.scaler.linear else f" ({run.scaler.name})."),
        "Numbers: the members' means, in original units.",
    ]
    if len(features) < len(run.columns) or len(clusters) < np.count_nonzero(run.sizes):
        footer[-1] += " The table has more."
    figure.supxlabel("\n".join(footer), size=10, color=MUTED)
    return figure
