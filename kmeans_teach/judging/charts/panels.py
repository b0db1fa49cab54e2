"""Panels that several charts share: how a run ends, and the evidence for a gap."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from ...explanation.panels import Grid
from ...plots.display import describe
from ...plots.lettering import shifted
from ...plots.painter import Painter
from ...plots.paper import without_ticks
from ...scene.describing import Sight
from ...scene.palette import COLOURS, INK, MUTED, PAPER, mix
from ...scene.picture import Picture
from ...words import count, number
from ..gaps import BINS
from ..structure import Structure

FLAT = "components"  # as ``axes=``: a small, still cube cannot be read


def result_panel(ax: Axes, picture: Picture, width: float, title: str, bare: bool = False) -> None:
    """How a run ends, with its centroids and regions. A sliver is stretched, and says so."""
    projected = picture.projection.hides_features
    stretched = len(picture.views) > 1 and not projected
    picture = picture.ending()
    Painter(without_ticks(ax) if bare else ax, picture, width, stretched).show(0)
    caveat = "projection" if projected else "stretched" if stretched else ""
    if caveat and bare:
        below = shifted(ax, ax.transAxes, 0, -4)
        ax.text(0.5, 0, caveat, transform=below, ha="center", va="top", size=9, color=MUTED)
    elif caveat:
        title += f" ({caveat})"
    ax.set_title(title)
    sight = Sight.of(picture, 0, stretched)
    describe(ax, f"{title}. {sight.description(brief=bare)}", sight.numbers(), title)


def gap_panel(ax: Axes, structure: Structure) -> None:
    """A histogram of the points along the line through two centroids, with any gap shaded."""
    ax.set_title(structure.verdict.capitalize())
    if (gap := structure.gap) is None:
        ax.text(0.5, 0.5, "Nothing to measure", ha="center", color=MUTED)
        ax.set_axis_off()
        describe(ax, f"{structure.verdict.capitalize()}. Nothing to measure.")
        return
    bars = ax.bar(np.arange(BINS) + 0.5, gap.counts, 0.9, color=COLOURS[0])
    where = "along the line through two centroids"
    if structure.logged:
        where += " (log scale)"
    words = f"A histogram of {count(gap.counts.sum(), 'point')} {where}, in {BINS} bars."
    if structure.separate or structure.unclear:
        first, start, stop, last = gap.edges
        for bar in bars[:first] + bars[last:]:
            bar.set_alpha(0.35)
        ax.axvspan(start, stop, color=mix(PAPER, COLOURS[1], 0.25), lw=0, zorder=0)
        ax.plot([start, stop], [gap.level, gap.level], "--", color=INK)
        where += "\ndashed: the level of the thinner side"
        heights = [number(stretch.mean(), 2) for stretch in gap.stretches]
        words += (
            f" Bars {start + 1} to {stop} are shaded. They average {heights[1]} points, against "
            f"{heights[0]} just to their left and {heights[2]} just to their right."
        )
    else:
        ax.axvline(gap.boundary, ls="--", color=INK)
        where += "\ndashed: where k-means cuts"
        cut, tallest = int(np.clip(gap.boundary, 0, BINS - 1)), gap.counts.argmax()
        words += (
            f" The tallest is bar {tallest + 1}, with {gap.counts[tallest]:,}. k-means cuts at bar "
            f"{cut + 1}, which has {gap.counts[cut]:,}."
        )
    if gap.in_spikes:
        piled = f"{count(gap.in_spikes, 'point')} piled on common values"
        where += f"\nnot counted: {piled}"
        words += f" Not counted: {piled}."
    ax.set_xlabel(where, size=9)
    ax.set(xticks=[], xlim=(0, BINS), ylabel="points")
    opened(ax).yaxis.set_major_locator(MaxNLocator(5, integer=True))
    rows = [[str(place), f"{points:,}"] for place, points in enumerate(gap.counts, 1)]
    numbers = Grid(header=["bar", "points"], rows=rows)
    describe(ax, f"{structure.verdict.capitalize()}. {words}", numbers, "The histogram")


def opened(ax: Axes) -> Axes:
    """The Axes, without its top and right edges."""
    ax.spines[["top", "right"]].set_visible(False)
    return ax
