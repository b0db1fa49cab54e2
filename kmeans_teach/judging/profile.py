"""What each cluster is like."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..algorithm.lloyd import update
from ..algorithm.step import Floats
from ..data.dataframes import as_frame
from ..data.identity import is_a_list
from ..run import Run, as_run
from ..words import shorten

Names = Sequence[str] | Mapping[int, str] | None


def profile_table(run: Run, names: Names = None) -> pd.DataFrame:
    """A row per cluster: its size, its members' means in original units, and its share of cost."""
    left: dict[Any, Any] = {"size": as_run(run).sizes, "share": run.sizes / len(run.points)}
    if names is not None or run.has_names:
        left = {"name": cluster_titles(run, names)} | left
    right = _costs(run)
    headers = [f"{name} (mean)" if name in left | right else name for name in run.columns]
    means = dict(zip(headers, member_means(run, run.features.values).T, strict=True))
    return pd.DataFrame(left | means | right).rename_axis("cluster")


def member_means(run: Run, values: Floats) -> Floats:
    """Each cluster's plain mean of these values, which have a row per point. NaN if it is empty."""
    return update(values, run.steps[-1].labels, np.full((run.k, values.shape[1]), np.nan))


def separation(run: Run) -> pd.Series:
    """For each feature as it was clustered, the share of its variance that is between clusters."""
    points = run.points - run.points.mean(axis=0)
    between = run.sizes @ np.nan_to_num(member_means(run, points) - points.mean(axis=0)) ** 2
    total = points.var(axis=0) * len(points)
    shares = np.divide(between, total, np.zeros(len(total)), where=total > 0).round(12)
    ranked = pd.Series(shares, pd.Index(run.columns, tupleize_cols=False), name="separation")
    return ranked.sort_values(ascending=False, kind="stable")


def cluster_titles(run: Run, names: Names = None) -> list[str]:
    """The names given, or else the run's own, or else "cluster 0" and so on."""
    own = [f"cluster {name}" if name == str(c) else name for c, name in enumerate(run.names)]
    if names is None:
        return own
    if isinstance(names, Mapping) and set(names) <= set(range(run.k)):
        return [str(names.get(cluster, name)) for cluster, name in enumerate(own)]
    if isinstance(names, str | Mapping) or np.shape(names) != (run.k,):
        raise ValueError(f"names needs one name for each cluster, from 0 to {run.k - 1}.")
    return [str(name) for name in names]


def described(run: Run, describe: Any) -> tuple[pd.DataFrame, list[list[str]]]:
    """The clusters in terms of other columns: a table, and some phrases for each cluster."""
    table = as_frame(describe)
    if table is None or (isinstance(describe, dict) and all(map(is_a_list, describe.values()))):
        table = _by_position(run, table)
    else:
        table = run.features.aligned(describe, "describe")
    found: dict[str, Any] = {}
    phrases: list[list[str]] = [[] for _ in range(run.k)]
    for name, column in table.iloc[run.features.rows].reset_index(drop=True).items():
        clusters = column.groupby(run.steps[-1].labels)
        if column.dtype.kind in "iuf":
            if name not in run.columns:
                found[f"{name} (mean)"] = clusters.mean()
            # A share of a total means nothing if some values count against it.
            if not (column < 0).any() and column.sum() > 0:
                found[f"{name} (share)"] = shares = clusters.sum() / column.sum()
                for cluster, share in shares.items():
                    phrases[cluster].append(f"{share:.0%} of {shorten(name, 24)}")
            continue
        commonest, rates = {}, {}
        for cluster, members in clusters:
            if members.notna().any():
                counts = members.value_counts(sort=False)
                commonest[cluster], rates[cluster] = counts.idxmax(), counts.max() / len(members)
                phrases[cluster].append(
                    f"commonest {shorten(name, 24)} {shorten(commonest[cluster], 24)} "
                    f"({rates[cluster]:.0%})"
                )
        found[f"{name} (commonest)"] = pd.Series(commonest, dtype=object)
        found[f"{name} (commonest share)"] = pd.Series(rates, dtype=float)
    return pd.DataFrame(found).reindex(range(run.k)), phrases


def _by_position(run: Run, table: pd.DataFrame | None) -> pd.DataFrame:
    if table is None or len(table) != len(run.features.index):
        raise ValueError(
            f"describe needs the columns themselves, with all {len(run.features.index):,} rows, "
            'as in describe=table[["revenue", "region"]].'
        )
    return table


def _costs(run: Run) -> dict[str, Any]:
    end = run.steps[-1]
    if not run.method.lowers_wss:  # sums of squares split in two only around means
        lengths = run.method.metric.lengths(run.points - end.centroids[end.labels])
        return {"cost": np.bincount(end.labels, lengths, run.k), "wss": run.cluster_wss}
    origin = end.centroids[run.sizes.argmax()]
    means = np.nan_to_num(member_means(run, run.points - origin))
    squares = ((means - np.average(means, axis=0, weights=run.sizes)) ** 2).sum(axis=1)
    if end.kind == "assign" and not end.converged:  # the centroids have yet to reach the means
        squares -= ((means - (end.centroids - origin)) ** 2).sum(axis=1)
    between = run.sizes * squares
    return {"wss": run.cluster_wss, "between_ss": between, "total_ss": run.cluster_wss + between}
