"""What each cluster is like."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from textwrap import fill
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from ..algorithm.step import Floats
from ..data.dataframes import as_frame, is_from, numbers_or_none
from ..data.identity import is_a_list
from ..data.table import Table, gaps_in
from ..run import Clustering, as_clustering
from ..words import count, fixed, listing, number, shorten, text_table
from .report import Illustrated

if TYPE_CHECKING:
    from ..plots.paper import StyledFigure

Described = tuple[dict[str, Any], list[str]]  # columns of the profile, and each cluster's phrase


def profile(run: Clustering, names: Any = None, *, describe: Any = None) -> Any:
    """A row per cluster: its size and share, its members' means in original units, and its WSS.

    The result is a DataFrame, where pandas is installed. For k-means, ``wss``, ``between_ss`` and
    ``total_ss`` each add up to the run's own. The result's ``separation`` ranks the features.

    Parameters
    ----------
    names : a list with a name for every cluster, or a dict or Series from cluster numbers to names
    describe : more columns of the same table, clustered or not, such as ``table[["revenue"]]``.
        Numbers give each cluster's mean and its share of the total; text, its commonest value.

    Examples
    --------
    >>> import kmeans_teach as kt
    >>> profile(kt.kmeans([0, 4, 20, 26], k=2, standardize=False), names=["low", "high"])
             name  size  share    x0   wss  between_ss  total_ss
    cluster
    0         low     2    0.5   2.0   8.0       220.5     228.5
    1        high     2    0.5  23.0  18.0       220.5     238.5
    """
    result = Profile.of(run, names, describe)
    try:
        from .profile_frame import ProfileFrame
    except ImportError:
        return result
    return ProfileFrame.of(result)


@dataclass(eq=False, repr=False)
class Profile(Illustrated):
    """A ``table`` with a row for each cluster, their ``titles``, and ``remarks`` to go under it."""

    run: Clustering
    table: Table
    titles: list[str]
    remarks: list[str]

    @classmethod
    def of(cls, run: Clustering, names: Any = None, describe: Any = None) -> Self:
        if as_clustering(run).k == 0:
            raise ValueError(
                "Every point is noise, so there are no clusters to describe. Raise eps."
            )
        titles, shares = _titles(run, names), run.sizes / len(run.points)
        left: dict[Any, Any] = {"size": run.sizes, "share": shares}
        if names is not None or run.has_names:
            left = {"name": titles} | left
        right = run.costs_by_cluster()
        headers = [f"{name} (mean)" if name in left | right else name for name in run.columns]
        means = dict(zip(headers, run.member_means(run.features.values).T, strict=True))

        remarks = []
        if noise := run.noise.sum():
            remarks.append(
                f"Noise, in no cluster: {count(noise, 'point')}, or {noise / len(run.points):.0%} "
                "of those that were used."
            )
            remarks += run.features.public_notes
        if len(run.columns) > 1 and run.k > 1:
            ranks = (f"{shorten(name)} {share:.0%}" for name, share in separation(run).items())
            remarks.append(f"Separation (share of variance between clusters): {listing(ranks, 8)}.")
        if describe is not None:
            phrases = [[f"{share:.0%} of the rows" for share in shares]]
            for name, column in _in_the_runs_order(run, describe).items():
                more, phrase = _described(run, name, column)
                right |= more
                phrases.append(phrase)
            for title, *parts in zip(titles, *phrases, strict=True):
                remarks.append(f"{shorten(title)}: {', '.join(filter(None, parts))}.")
        return cls(run, Table.of(left | means | right, index_name="cluster"), titles, remarks)

    @property
    def separation(self) -> dict[Any, float]:
        return separation(self.run)

    def __getitem__(self, column: Any) -> Any:
        return self.table[column]

    def figure(self) -> "StyledFigure | None":
        from .charts.profile import profile_chart

        if not self.run.columns:
            return None
        return profile_chart(self.run, self.titles, self.separation, standard_scores(self.run))

    def with_remarks(self, table: str) -> str:
        remarks = (fill(text, 110, subsequent_indent="  ") for text in self.remarks)
        return "\n".join([table, *remarks])

    def __repr__(self) -> str:
        # A column for each cluster, since a web page is often too narrow for one for each feature.
        rows = [[shorten(name, 30), *map(_cell, cells)] for name, cells in self.table.items()]
        return self.with_remarks(text_table([["cluster", *map(str, range(self.run.k))], *rows]))


def separation(run: Clustering) -> dict[Any, float]:
    """The share of each feature's variance that lies between the clusters, highest first."""
    clustered = run.memberships >= 0
    offsets = run.points - run.points[clustered].mean(axis=0)
    points = offsets[clustered]
    between = run.sizes @ np.nan_to_num(run.member_means(offsets) - points.mean(axis=0)) ** 2
    total = points.var(axis=0) * len(points)
    shares = np.divide(between, total, np.zeros(len(total)), where=total > 0).round(12)
    return {run.columns[f]: float(shares[f]) for f in np.argsort(-shares, kind="stable")}


def standard_scores(run: Clustering) -> Floats:
    """How many standard deviations each cluster's mean of each feature is from the average.

    It is measured after any logarithm, or a long tail would flatten every score but its own.
    """
    points = run.points - run.points[0]  # so that a constant feature is exactly 0
    sds = points.std(axis=0, ddof=min(1, len(points) - 1))
    return np.nan_to_num(run.member_means(points) - points.mean(axis=0)) / np.where(sds > 0, sds, 1)


def _titles(run: Clustering, names: Any) -> list[str]:
    """The names given, or else the run's own, or else "cluster 0" and so on."""
    own = [f"cluster {name}" if name == str(c) else name for c, name in enumerate(run.names)]
    if names is None:
        return own
    if is_from("pandas", names, "Series") and set(names.index) <= set(range(run.k)):
        names = names.to_dict()
    if isinstance(names, Mapping) and set(names) <= set(range(run.k)):
        return [str(names.get(cluster, name)) for cluster, name in enumerate(own)]
    if isinstance(names, str | Mapping) or np.shape(names) != (run.k,):
        raise ValueError(f"names needs one name for each cluster, from 0 to {run.k - 1}.")
    return [str(name) for name in names]


def _in_the_runs_order(run: Clustering, describe: Any) -> Any:
    """The table to describe the clusters with, holding a row for each of the run's input rows."""
    table = as_frame(describe)
    plain_lists = isinstance(describe, dict) and all(map(is_a_list, describe.values()))
    if table is not None and not plain_lists:
        return as_frame(run.features.aligned(describe, "describe"))
    if table is None or len(table) != len(run.features.index):
        raise ValueError(
            f"describe needs the columns themselves, with all {len(run.features.index):,} rows, "
            'as in describe=table[["revenue", "region"]].'
        )
    return table


def _described(run: Clustering, name: Any, column: Any) -> Described:
    if (numbers := numbers_or_none(column)) is not None:
        return _by_numbers(run, name, numbers[run.features.rows])
    cells = np.array(column, object)
    cells[gaps_in(column)] = None
    return _by_commonest(run, name, cells[run.features.rows])


def _by_numbers(run: Clustering, name: Any, numbers: Floats) -> Described:
    known = ~np.isnan(numbers)
    labels, numbers = run.memberships[known], numbers[known]
    # Noise is counted in a bin of its own, which is then dropped.
    totals, sizes = (np.bincount(labels + 1, each, run.k + 1)[1:] for each in (numbers, None))
    columns, phrases = {}, [""] * run.k
    if name not in run.columns:
        columns[f"{name} (mean)"] = totals / np.where(sizes > 0, sizes, np.nan)
    # A share of a total means nothing if some values count against it.
    if (numbers >= 0).all() and 0 < numbers.sum() < np.inf:
        columns[f"{name} (share)"] = shares = totals / numbers.sum()
        phrases = [f"{share:.0%} of {shorten(name, 24)}" for share in shares]
    return columns, phrases


def _by_commonest(run: Clustering, name: Any, cells: np.ndarray) -> Described:
    commonest, shares = np.full(run.k, np.nan, object), np.full(run.k, np.nan)
    labels, phrases = run.memberships, [""] * run.k
    for cluster in range(run.k):
        if counts := Counter(cell for cell in cells[labels == cluster] if cell is not None):
            value, times = counts.most_common(1)[0]
            commonest[cluster], shares[cluster] = value, times / run.sizes[cluster]
            phrases[cluster] = (
                f"commonest {shorten(name, 24)} {shorten(value, 24)} ({shares[cluster]:.0%})"
            )
    return {f"{name} (commonest)": commonest, f"{name} (commonest share)": shares}, phrases


def _cell(value: Any) -> str:
    if not isinstance(value, float):
        return shorten(value, 20)
    if np.isnan(value):
        return "none"
    return fixed(value, 3) if 0.01 <= abs(value) < 1000 else number(value)
