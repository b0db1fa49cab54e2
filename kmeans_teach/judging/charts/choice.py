"""The elbow, the silhouettes, the evidence for a gap, and the clusters at each k."""

import math

from matplotlib.ticker import MaxNLocator

from ...plots.display import describe
from ...plots.paper import StyledFigure, house_style
from ...run import Run
from ...scene.curves import curve_numbers, describe_curve
from ...scene.palette import COLOURS, INK
from ...scene.picture import Picture
from ...words import number
from ..structure import Structure
from .panels import FLAT, gap_panel, opened, result_panel


@house_style()
def choice_chart(
    runs: dict[int, Run],
    costs: dict[int, float],
    means: dict[int, float],
    elbow: int | None,
    highest: int | None,
    structure: Structure | None,
) -> StyledFigure:
    ks = list(runs)
    shown = sorted(sorted(ks, key=lambda k: abs(k - (elbow or 0)))[:10])
    down = 2 if len(shown) > 6 else 1
    across = math.ceil(len(shown) / down)
    figure = StyledFigure(10.5, 3.1 + 2 * down)
    above, below = figure.subfigures(2, 1, squeeze=False, height_ratios=[3.1, 2 * down]).flat
    falls, silhouettes, *gap = above.subplots(1, 3 if structure else 2)

    for ax, values, name, best, word in [
        (falls, costs, runs[ks[0]].method.cost_title, elbow, "elbow"),
        (silhouettes, means, "Silhouette", highest, "highest"),
    ]:
        # A cost from below the range is drawn too, since the elbow is measured from it.
        ax.plot(list(values), list(values.values()), "o-", color=COLOURS[0], clip_on=False)
        title = name
        if best:
            ax.plot(best, values[best], "o", ms=15, mfc="none", mec=INK, mew=2, clip_on=False)
            title += f": {word} at k = {best}"
        ax.xaxis.set_major_locator(MaxNLocator(10, integer=True))
        ax.set(xlabel="k", title=title, xlim=(min(values) - 0.5, ks[-1] + 0.5))
        curve = list(values), list(values.values()), "k", name
        words = describe_curve(*curve, bend=best if ax is falls else None)
        describe(opened(ax), f"{title}. {words}", curve_numbers(*curve), name)
    falls.set_ylim(bottom=0)
    falls.yaxis.set_major_formatter(lambda cost, _: number(cost))  # with no "1e6" by the title
    silhouettes.set_ylim(min([0, *means.values()]), 1)
    if structure:
        gap_panel(gap[0], structure)

    for place, k in enumerate(shown):
        ax, picture = below.add_subplot(down, across, place + 1), Picture.of(runs[k], FLAT)
        result_panel(ax, picture, 10 / max(across, 4), f"k = {k}", bare=True)
    return figure
