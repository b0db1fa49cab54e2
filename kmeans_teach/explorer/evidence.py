"""Charts and tables about the clusters, which both the steps and the report show."""

from collections.abc import Iterator
from math import ceil

import numpy as np

from ..activities.packing import pack_chart
from ..explanation.panels import Grid
from ..judging.choosing import Choice
from ..judging.profile import separation, standard_scores
from ..judging.structure import Structure
from ..run import Run
from ..scene.chart import Axis, Chart, Series
from ..scene.curves import describe_curve
from ..scene.palette import COLOURS, style
from ..words import count, fixed, number, number_like, percent, shorten
from .elements import Element, element, paragraph, table

MOST_BARS, MOST_COLUMNS = 8, 5
LONGEST_BAR = 2  # standard deviations; or one outlier would flatten every other bar
FINDINGS = {
    "empty": "An empty cluster",
    "start": "A poor start",
    "scale": "One feature decides",
    "skew": "Long tails",
    "outliers": "Outliers",
    "shape": "The wrong shape",
    "k": "Another k fits better",
    "unclear": "No clear gap",
    "no-structure": "No gap",
}
NO_FAULT = "No fault was found. That does not show that the clusters are useful: only you can."


def _figure(chart: Chart, advice: str) -> Element:
    caption = element("figcaption", advice)
    return element("figure", element("chart", chart=pack_chart(chart)), caption, key=chart.title)


def _by_k(
    title: str, values: dict[int, float], most_k: int, k: int | None, bend: int | None = None
) -> Chart:
    ticks = [(float(one), str(one)) for one in range(1, most_k + 1, 1 + (most_k > 12))]
    items = np.array(list(values.items()), float).reshape(-1, 2)
    is_cost = title == "WSS"
    rows = [[str(k), number(y, 5) if is_cost else f"{y:.3f}"] for k, y in values.items()]
    return Chart(
        title,
        Axis(0.5, most_k + 0.5, ticks, "k"),
        Axis.of(items[:, 1].min(initial=0), 1.05 * items[0, 1] if is_cost else 1),
        [Series("curve", items, COLOURS[0]), Series("dots", items, COLOURS[0])],
        cursor=(k, values[k]) if k in values else (None, None),
        description=describe_curve(items[:, 0], items[:, 1], "k", title, bend),
        numbers=Grid(header=["k", title], rows=rows),
    )


def elbow_figure(choice: Choice, most_k: int, k: int | None) -> Element:
    found = f"It is at k = {choice.elbow}." if choice.elbow and k else ""
    advice = f"WSS always falls. The elbow is where it stops falling quickly. {found}"
    return _figure(_by_k("WSS", choice.costs, most_k, k, choice.elbow), advice)


def silhouette_figure(choice: Choice, k: int) -> Element:
    means = {k: one.mean for k, one in choice.silhouettes.items() if not np.isnan(one.mean)}
    advice = "Near 1, the clusters are far apart. Near 0, they touch."
    if choice.best_silhouette:
        advice += f" It is highest at k = {choice.best_silhouette}."
    if (measured := choice.silhouettes[k].measured) < len(choice.first.points):
        advice += f" It is from a sample of {count(measured, 'row')}."
    return _figure(_by_k("Silhouette", means, max(choice.runs), k), advice)


def gap_figure(structure: Structure) -> Element | None:
    if (gap := structure.gap) is None:
        return None
    bins = np.arange(len(gap.counts))
    bars = np.stack([np.c_[bins + 0.05, 0 * bins], np.c_[bins + 0.95, gap.counts]], axis=1)
    scale = " (log scale)" if structure.logged else ""
    line, meaning = gap.boundary, "where the two clusters meet"
    if structure.separate or structure.unclear:
        line, meaning = (gap.edges[1] + gap.edges[2]) / 2, "in the deepest one"
    chart = Chart(
        "Is there a gap?",
        Axis(0, len(bins)),
        Axis.of(0, max(4, 1.05 * gap.counts.max())),
        [Series("bars", bars, COLOURS[0])],
        cursor=(line, None),
        description=f"A histogram of the points between two centroids. {structure!r}",
        numbers=Grid(
            header=["bar", "points"], rows=[[str(b + 1), str(gap.counts[b])] for b in bins]
        ),
    )
    advice = f"The points along the line through two centroids{scale}. Separate groups leave a dip."
    return _figure(chart, f"{advice} The dashed line is {meaning}.")


def cluster_title(run: Run, cluster: int, name: str = "") -> list:
    look = style(cluster)
    marker = element("span", look["glyph"], style=f"color: {look['colour']}", aria_hidden="true")
    size = run.sizes[cluster]
    share = element("small", f"{count(size, 'row')}, {percent(size / len(run.points))}")
    return [marker, f" Cluster {cluster}{': ' * bool(name)}{name} ", share]


def _mean(run: Run, feature: int, mean: float) -> str:
    if np.isnan(mean):
        return "none"
    return number_like(mean, run.spread[feature]) if run.scaler.linear else number(mean)


def cluster_bars(run: Run) -> list[Element]:
    """For each cluster, its means of the features that separate most, against the average."""
    means, scores = run.member_means(run.features.values), standard_scores(run)
    shown = [run.columns.index(name) for name in separation(run)][:MOST_BARS]
    reach = min(abs(scores[:, shown]).max(), LONGEST_BAR) or 1

    def row(cluster: int, feature: int) -> list:
        score = scores[cluster, feature]
        width = 50 * min(abs(score) / reach, 1)
        place = f"left: {50 - width * (score < 0):.1f}%; width: {width:.1f}%"
        bar = element("span", style=f"{place}; background: {style(cluster)['colour']}")
        words = f"{fixed(abs(score), 1)} standard deviations {'below' if score < 0 else 'above'}"
        words += " the average"
        drawn = element("div", bar, look="bar", role="img", aria_label=words)
        return [shorten(run.columns[feature]), _mean(run, feature, means[cluster, feature]), drawn]

    header = ["Feature", "Mean", "Low or high"]
    return [
        table(f"The profile of cluster {cluster}", header, (row(cluster, f) for f in shown))
        for cluster in range(run.k)
    ]


def means_tables(run: Run) -> Iterator[Element]:
    """Every feature's mean in each cluster and in all the rows, in tables that fit on paper."""
    values = run.features.values
    means = np.vstack([run.member_means(values), values.mean(axis=0)])
    titles = np.array([*(f"Cluster {cluster}" for cluster in range(run.k)), "All rows"])
    for part in np.array_split(np.arange(len(means)), ceil(len(means) / MOST_COLUMNS)):
        rows = [
            [shorten(name), *(_mean(run, feature, mean) for mean in means[part, feature])]
            for feature, name in enumerate(run.columns)
        ]
        yield table("The means of every feature", ["Feature", *titles[part].tolist()], rows)


def finding(kind: str, *words: str) -> Element:
    return paragraph(element("b", f"{FINDINGS.get(kind, kind.capitalize())}. "), " ".join(words))
