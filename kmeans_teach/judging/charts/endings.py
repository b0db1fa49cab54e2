"""How often each way of starting finds the best answer, and what the other answers look like."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes

from ...explanation.panels import Grid
from ...plots.display import describe
from ...plots.paper import StyledFigure, house_style
from ...run import Run
from ...scene.palette import COLOURS, GRID
from ...scene.scene import Scene
from ...words import count, listing, number
from .panels import FLAT, opened, result_panel

MOST_ENDINGS = 20  # in the table


@house_style()
def endings_chart(
    costs: list[float],
    reached: dict[str, list[int]],
    success: dict[str, float],
    run_to: Callable[[int], Run],
) -> StyledFigure:
    """``reached`` counts each start's runs at each ending, and ``run_to`` replays an ending."""
    totals, best = np.sum(list(reached.values()), axis=0), run_to(0)
    figure, cost = StyledFigure(10.5, 5.3), best.method.cost_name
    above, below = figure.subfigures(2, 1, squeeze=False, height_ratios=[2.8, 2.5]).flat
    rates, scores = above.subplots(1, 2, sharey=True)
    bars = rates.barh(list(success), list(success.values()), color=COLOURS[0])
    rates.bar_label(bars, [f"{rate:.0%}" for rate in success.values()], padding=4)
    rates.set(xlim=(0, 1.15), xticks=[], ylim=(4.6, -0.6), title=f"Runs that reach the best {cost}")
    for row, counts in enumerate(reached.values()):
        areas = 500 * np.array(counts) / sum(counts)
        scores.scatter(costs, [row] * len(counts), areas, COLOURS[0], alpha=0.6, lw=0)
        scores.axhline(row, color=GRID, lw=0.8, zorder=0)
    scores.set(xlabel=f"final {cost}", title="Where they end: more runs, larger dot")
    scores.margins(x=0.07)
    opened(rates).spines["bottom"].set_visible(False)
    opened(scores).tick_params(labelleft=True)  # on a phone, it stands alone
    _describe_rates(rates, success)
    _describe_scores(scores, cost, costs, reached)

    commonest = sorted(range(1, len(totals)), key=lambda ending: -totals[ending])[:3]
    for place, ending in enumerate([0, *sorted(commonest)]):
        picture = Scene.of([best, run_to(ending)], FLAT).pictures[1].marking([])
        title = f"{cost} {number(costs[ending])}, {count(totals[ending], 'run')}"
        result_panel(below.add_subplot(1, 4, place + 1), picture, 2.4, title, bare=True)
    return figure


def _describe_rates(rates: Axes, success: dict[str, float]) -> None:
    rows = [[init, f"{rate:.0%}"] for init, rate in success.items()]
    title = rates.get_title("left")
    numbers = Grid(header=["start", "runs"], rows=rows)
    describe(rates, f"{title}. Bars: {listing(map(' '.join, rows))}.", numbers, title)


def _describe_scores(
    scores: Axes, cost: str, endings: list[float], reached: dict[str, list[int]]
) -> None:
    costs = list(map(number, endings))
    words = [f"A row of dots for each start, at each final {cost}. More runs make a larger dot."]
    for init, counts in reached.items():
        first, last = np.flatnonzero(counts)[[0, -1]]
        span = f"from {costs[first]} to {costs[last]}, most often " if last > first else "always "
        words.append(f"{init}: {span}{costs[np.argmax(counts)]}.")
    totals = np.sum(list(reached.values()), axis=0)
    common = sorted(np.argsort(-totals, kind="stable")[:MOST_ENDINGS])
    rows = [  # with more digits, since two endings can be very close
        [number(endings[e], 6), *(f"{counts[e]:,}" for counts in reached.values())] for e in common
    ]
    numbers = Grid(header=[f"final {cost}", *reached], rows=rows)
    describe(scores, " ".join(words), numbers, "Runs that reach each of the commonest endings")
