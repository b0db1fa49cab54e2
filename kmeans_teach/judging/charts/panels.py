"""Panels that several charts share: how a run ends, and the evidence for a gap."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from ...plots.painter import Painter
from ...scene.palette import COLOURS, INK, MUTED, PAPER, mix
from ...scene.picture import Picture
from ...words import count
from ..gaps import BINS
from ..structure import Structure

FLAT = "components"  # as ``axes=``: a small, still cube cannot be read


def result_panel(ax: Axes, picture: Picture, width: float, title: str, bare: bool = False) -> None:
    """How a run ends, with its centroids and regions. A sliver is stretched, and says so."""
    projected = picture.projection.hides_features
    stretched = len(picture.views) > 1 and not projected
    Painter(ax, picture.ending(), width, stretched).show(0)
    caveat = "projection" if projected else "stretched" if stretched else ""
    if bare:
        ax.set(xticks=[], yticks=[], ylabel="")
        ax.set_xlabel(caveat, size=7, color=MUTED)
    elif caveat:
        title += f" ({caveat})"
    ax.set_title(title)


def gap_panel(ax: Axes, structure: Structure) -> None:
    """A histogram of the points along the line through two centroids, with any gap shaded."""
    ax.set_title(structure.verdict.capitalize())
    if (gap := structure.gap) is None:
        ax.text(0.5, 0.5, "Nothing to measure", ha="center", color=MUTED)
        ax.set_axis_off()
        return
    bars = ax.bar(np.arange(BINS) + 0.5, gap.counts, 0.9, color=COLOURS[0])
    where = "along the line through two centroids"
    if structure.logged:
        where += " (log scale)"
    if structure.separate or structure.unclear:
        first, start, stop, last = gap.edges
        for bar in bars[:first] + bars[last:]:
            bar.set_alpha(0.35)
        ax.axvspan(start, stop, color=mix(PAPER, COLOURS[1], 0.25), lw=0, zorder=0)
        ax.plot([start, stop], [gap.level, gap.level], "--", color=INK)
        where += "\ndashed: the level of the thinner side"
    else:
        ax.axvline(gap.boundary, ls="--", color=INK)
        where += "\ndashed: where k-means cuts"
    if gap.in_spikes:
        where += f"\nnot counted: {count(gap.in_spikes, 'point')} piled on one value"
    ax.set_xlabel(where, size=9)
    ax.set(xticks=[], xlim=(0, BINS), ylabel="points")
    opened(ax).yaxis.set_major_locator(MaxNLocator(5, integer=True))


def opened(ax: Axes) -> Axes:
    """The Axes, without its top and right edges."""
    ax.spines[["top", "right"]].set_visible(False)
    return ax
