"""Are there separate groups at all? k-means returns clusters either way, so look for gaps."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..algorithm.checks import count_distinct
from ..algorithm.step import Floats, Ints
from ..data.sampling import sample
from ..run import Run, kmeans
from ..words import count, number
from .gaps import Gap, gaps
from .repeats import in_spikes, unrounded
from .skew import skewed, unskewed

KS = (2, 3, 4, 5, 6, 8, 12)  # the finer slicings find small groups, and those that are not round
MOST_ROWS, MOST_NUMBERS = 2_000, 2_000_000
ENOUGH_ROWS = 40  # with fewer, two to five plainly separate groups begin to go unnoticed
# Strengths of gap that one cloud seldom reaches, and hardly ever. docs/judging.md has the rates.
WEAK, STRONG = 4.0, 6.0
# The most that a gap's density may be. A scale that was not clustered needs a deeper gap.
DEEP, DEEP_IF_LOGGED = 1 / 2, 1 / 3

SEPARATE, UNCLEAR = "separate groups", "unclear"
ONE_CLOUD, TOO_FEW = "slices of one cloud", "too few rows to say"


@dataclass(frozen=True, eq=False, repr=False)
class Structure:
    """Whether the rows fall into separate groups, and the evidence.

    Attributes
    ----------
    verdict : "separate groups", "unclear", "slices of one cloud" or "too few rows to say"
    rows, measured : how many rows there are, and how many of them were looked at
    gap : the gap that was found; otherwise the line that has most points, if there is one
    logged : whether that gap was seen with the skewed features on a log scale
    """

    verdict: str
    rows: int
    measured: int
    gap: Gap | None = None
    logged: bool = False

    @classmethod
    def of(cls, run: Run) -> Self:
        """Look for a gap in a run's points. Its own clusters play no part."""
        rows, some = len(run.points), _some(run, np.arange(len(run.points)))
        values, points = run.features.values[some], run.points[some]
        spikes, unlogged, doubts = in_spikes(points), [], []
        for logged in [False, True] if skewed(points).any() else [False]:
            # Logarithms need the true zero, which scaling has moved.
            view = unrounded(unskewed(values) if logged else points, values)
            for slicing in _slicings(view, KS, standardize=logged):
                lines = list(gaps(slicing, spikes))
                strength, deep = _deep_gaps(lines, logged)
                if strength > STRONG:
                    return cls(SEPARATE, rows, len(some), deep[0], logged)
                if strength > WEAK:
                    doubts.append((deep[0], logged))
                doubts += [(shallow, logged) for shallow in lines if shallow.strength > STRONG]
                unlogged += [] if logged else lines

        if doubts:
            return cls(UNCLEAR, rows, len(some), *max(doubts, key=lambda one: one[0].strength))
        fullest = max(unlogged, key=lambda gap: gap.counts.sum(), default=None)
        return cls(ONE_CLOUD if rows >= ENOUGH_ROWS else TOO_FEW, rows, len(some), fullest)

    @property
    def separate(self) -> bool:
        return self.verdict == SEPARATE

    @property
    def unclear(self) -> bool:
        return self.verdict == UNCLEAR

    @property
    def one_cloud(self) -> bool:
        return self.verdict == ONE_CLOUD

    @property
    def evidence(self) -> str:
        if self.one_cloud:
            return "no gap between the clusters is deeper than chance would make it."
        if self.gap is None or self.verdict == TOO_FEW:
            return f"with only {count(self.rows, 'row')}, a real gap cannot be told from chance."
        text = "between two clusters there is an empty gap"
        if self.gap.density > 0:
            share = number(100 * self.gap.density, 2)
            text = f"between two clusters, the points are {share}% as dense as on the thinner side"
        if self.logged:
            text += ", if the skewed features are put on a log scale"
        if self.measured < self.rows:
            text += f" (in a sample of {self.measured:,} rows)"
        if self.unclear and self.gap.strength > STRONG:
            return f"{text}. That is too shallow to show that the groups are separate."
        if self.unclear:
            return f"{text}. With this number of points, that could be chance."
        return f"{text}."

    def __repr__(self) -> str:
        return f"{self.verdict.capitalize()}: {self.evidence}"


def hides_a_gap(run: Run) -> bool:
    """Does the cluster with the highest WSS have a clear gap inside it?"""
    some = _some(run, np.flatnonzero(run.memberships == run.cluster_wss.argmax()))
    points, values = run.points[some], run.features.values[some]
    spikes = in_spikes(points)
    slicings = _slicings(unrounded(points, values), KS[:2], standardize=False)
    return any(_deep_gaps(gaps(slicing, spikes))[0] > STRONG for slicing in slicings)


def _deep_gaps(lines: Iterable[Gap], logged: bool = False) -> tuple[float, list[Gap]]:
    """The strength of a slicing's deep gaps, and those gaps with the strongest first.

    Two fair gaps are as good as one strong one, so the two strongest also count together.
    """
    deep = [gap for gap in lines if gap.density < (DEEP_IF_LOGGED if logged else DEEP)]
    deep.sort(key=lambda gap: -gap.strength)
    first, second, *_ = [gap.strength for gap in deep] + [0, 0]
    return max(first, (first + second) / 2**0.5), deep


def _some(run: Run, rows: Ints) -> Ints:
    return rows[sample(len(rows), min(MOST_ROWS, MOST_NUMBERS // run.points.shape[1]))]


def _slicings(points: Floats, ks: Iterable[int], standardize: bool) -> Iterator[Run]:
    for k in ks:
        if 5 * k <= len(points) and count_distinct(points, k) == k:
            # Clusters on two sides of a gap settle at once; only slices of a cloud drift on.
            yield kmeans(points, k, standardize=standardize, restarts=4, max_iter=12)
