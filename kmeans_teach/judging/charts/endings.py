"""How often each way of starting finds the best answer, and what the other answers look like."""

import numpy as np

from ...plots.paper import StyledFigure, house_style
from ...scene.palette import COLOURS, GRID
from ...scene.scene import Scene
from ...words import count, number
from ..endings import Endings
from .panels import FLAT, opened, result_panel


@house_style()
def endings_chart(endings: Endings) -> StyledFigure:
    figure, cost = StyledFigure(10.5, 5.3), endings.template.method.cost_name
    figure.set_label("how the runs ended")
    above, below = figure.subfigures(2, 1, squeeze=False, height_ratios=[2.8, 2.5]).flat
    rates, scores = above.subplots(1, 2, sharey=True)
    bars = rates.barh(list(endings.success), list(endings.success.values()), color=COLOURS[0])
    rates.bar_label(bars, [f"{rate:.0%}" for rate in endings.success.values()], padding=4)
    rates.set(xlim=(0, 1.15), xticks=[], ylim=(4.6, -0.6), title=f"Runs that reach the best {cost}")
    for row, counts in enumerate(endings.counts.values()):
        areas = 500 * np.array(counts) / sum(counts)
        scores.scatter(endings.costs, [row] * len(counts), areas, COLOURS[0], alpha=0.6, lw=0)
        scores.axhline(row, color=GRID, lw=0.8, zorder=0)
    scores.set(xlabel=f"final {cost}", title="Where they end: more runs, larger dot")
    scores.margins(x=0.07)
    opened(rates).spines["bottom"].set_visible(False)
    opened(scores)

    totals, best = endings.totals, endings.run(0)
    commonest = sorted(range(1, len(totals)), key=lambda ending: -totals[ending])[:3]
    for place, ending in enumerate([0, *sorted(commonest)]):
        picture = Scene.of([best, endings.run(ending)], FLAT).pictures[1].marking([])
        title = f"{cost} {number(endings.costs[ending])}, {count(totals[ending], 'run')}"
        result_panel(below.add_subplot(1, 4, place + 1), picture, 2.4, title, bare=True)
    return figure
