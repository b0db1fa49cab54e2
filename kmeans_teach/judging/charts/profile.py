"""Each cluster's means against the average, with the features that separate most on top."""

import math

import numpy as np

from ...plots.paper import StyledFigure, house_style
from ...run import Clustering
from ...scene.palette import INK, MUTED, style
from ...words import count, number, number_like, shorten
from ..profile import member_means, separation
from .panels import opened

MOST_FEATURES, MOST_CLUSTERS = 12, 20


@house_style()
def profile_chart(run: Clustering, titles: list[str]) -> StyledFigure:
    means = member_means(run, run.features.values)
    # Measured after any logarithm, or a long tail would flatten every bar but its own.
    points = run.points - run.points[0]
    sds = points.std(axis=0, ddof=min(1, len(points) - 1))
    scores = (member_means(run, points) - points.mean(axis=0)) / np.where(sds > 0, sds, 1)
    features = [run.columns.index(name) for name in separation(run)][:MOST_FEATURES]
    clusters = np.flatnonzero(run.sizes)[:MOST_CLUSTERS]
    across = 5 if len(clusters) == 5 else min(len(clusters), 4)
    down = math.ceil(len(clusters) / across)
    figure = StyledFigure(min(2 + 2.8 * across, 11), down * (1 + 0.36 * len(features)) + 0.6)
    figure.set_label("each cluster's centre against the average")
    reach = 1.05 * abs(scores[clusters][:, features]).max() or 1

    for place, cluster in enumerate(clusters):
        ax, look = opened(figure.add_subplot(down, across, place + 1)), style(cluster)
        ax.barh(range(len(features)), scores[cluster, features], 0.7, fc=look["colour"])
        ax.axvline(0, color=INK, lw=1)
        for row, feature in enumerate(features):
            mean = means[cluster, feature]
            text = (
                number_like(mean, run.spread[feature], 3) if run.scaler.linear else number(mean, 3)
            )
            if scores[cluster, feature] > 0:  # write on the side that the bar leaves free
                ax.text(-0.06 * reach, row, text, ha="right", va="center")
            else:
                ax.text(0.06 * reach, row, text, ha="left", va="center")
        ax.set_yticks(range(len(features)), [shorten(run.columns[f], 24) for f in features])
        ax.tick_params(left=False, labelleft=place % across == 0)
        size = f"{count(run.sizes[cluster], 'point')}, {run.sizes[cluster] / len(points):.0%}"
        ax.set_title(f"{look['glyph']} {shorten(titles[cluster], 22)}\n{size}")
        ax.set(xlim=(-reach, reach), ylim=(len(features) - 0.5, -0.5))

    footer = [
        "Bars: standard deviations from the average"
        + ("." if run.scaler.linear else f" ({run.scaler.name})."),
        "Numbers: the members' means, in original units.",
    ]
    if len(features) < len(run.columns) or len(clusters) < np.count_nonzero(run.sizes):
        footer[-1] += " The table has more."
    figure.supxlabel("\n".join(footer), size=10, color=MUTED)
    return figure
