"""What a user gives besides the data: a start, clusters' names, or new rows to place."""

import sys
from collections.abc import Mapping
from itertools import islice
from numbers import Integral
from typing import Any

import numpy as np

from ..algorithm.checks import as_centroids, as_table
from ..algorithm.step import Floats, Ints
from ..words import count, listing
from .dataframes import as_frame, is_from, numbers_in
from .features import Features
from .limits import check_length


def given_centroids(init: Any, features: Features, k: int) -> Floats:
    """The centroids in ``init``, in original units. It may name k rows to start on."""
    if (table := as_frame(init)) is not None:
        init = _centroids_in(table, features)
    elif np.iterable(init) and _are_rows(np.asarray(init, object), features, k):
        init = features.values[[features.locate(row) for row in init]]
    centroids = as_centroids(init, len(features.columns))
    if len(centroids) != k:
        raise ValueError(
            f"k is {k} but init has {count(len(centroids), 'centroid')}. Make the two agree."
        )
    return centroids


def _are_rows(init: np.ndarray, features: Features, k: int) -> bool:
    """Text is a row's label. A whole number is its position, where it cannot be a coordinate."""
    positions = k > 1 and len(features.columns) > 1 and init.shape == (k,)
    return all(isinstance(row, str | Integral if positions else str) for row in init)


def _centroids_in(table: Any, features: Features) -> Any:
    """A table's columns go by name, unless one side has no names to go by."""
    if set(features.columns) <= set(table.columns):
        return numbers_in(table, features.columns)
    if features.array_width or list(table.columns) in (["x0"], list(range(table.shape[1]))):
        return table
    raise ValueError(
        f"init has the columns {listing(map(repr, table.columns))}, but the features are "
        f"{listing(map(repr, features.columns))}. Rename them, or give a plain list of "
        "centroids, such as table.to_numpy()."
    )


def given_rows(new: Any, features: Features) -> Floats:
    """New rows, with a column for each of the features."""
    names = features.columns
    if is_from("pandas", new, "Series"):
        is_row = set(names) <= set(new.index) or (len(names) > 1 and new.index.dtype.kind == "O")
        new = new.to_frame().T.infer_objects() if is_row else new.to_numpy(na_value=np.nan)
    table = as_frame(new)
    if table is not None and (not features.array_width or set(names) <= set(table.columns)):
        values = numbers_in(table, names)
    else:
        values = as_table("the new data", new if table is None else table)
        if table is None and np.ndim(new) == 1 and len(names) > 1:
            values = values.T  # one row, written flat
        if values.shape[1] == features.array_width:
            values = values[:, [int(name.removeprefix("x")) for name in names]]
    if values.shape[1] != len(names) or np.isinf(values).any():
        raise ValueError(
            f"Each new row needs {count(len(names), 'finite number')}, for {listing(names)}."
        )
    return values


def given_groups(groups: Any, data: Any, features: Features, k: int) -> tuple[Ints, list[str]]:
    """Each point's group, numbered in sorted order (−1 if it has none), and the groups' names."""
    if isinstance(groups, str):
        if (table := as_frame(data)) is None or groups not in table:
            raise ValueError(f"There is no column {groups!r}. Give groups= a label for each row.")
        groups = table[groups]
    check_length(groups)
    if np.ndim(groups) != 1:
        raise ValueError("groups is a column's name, or a flat list with a label for each row.")
    groups = features.aligned(groups, "groups")
    labels, names = _numbered(groups, features.rows)
    if len(names) != k:
        raise ValueError(
            f"k is {k} but groups has {count(len(names), 'group')} ({listing(names)}). "
            "Make the two agree."
        )
    # One gap makes pandas store a column of 1, 2, 3 as 1.0, 2.0, 3.0.
    return labels, [str(n).removesuffix(".0") if isinstance(n, float) else str(n) for n in names]


def _numbered(groups: Any, rows: Ints) -> tuple[Ints, list[Any]]:
    """A pandas column may be categorical, and so have an order of its own."""
    if is_from("pandas", groups, "Series", "Categorical"):
        pd = sys.modules["pandas"]
        labels, found = pd.factorize(pd.Series(groups).iloc[rows], sort=True)
        return labels, list(found)
    cells = np.ravel(groups)[rows].tolist()
    absent = getattr(sys.modules.get("pandas"), "NA", None)
    present = {cell for cell in cells if cell is not None and cell is not absent and cell == cell}
    names = sorted(present, key=lambda name: (isinstance(name, str), name))
    numbers = {name: number for number, name in enumerate(names)}
    return np.array([numbers.get(cell, -1) for cell in cells]), names


def given_names(names: Any, present: list[str]) -> list[str]:
    """A name for each cluster, from a list of all of them or a dict of some."""
    k = len(present)
    if is_from("pandas", names, "Series") and set(names.index) <= set(range(k)):
        names = names.to_dict()
    if isinstance(names, Mapping):
        if unknown := [key for key in names if key not in range(k)]:
            raise ValueError(f"There is no cluster {unknown[0]!r} to name. Use 0 to {k - 1}.")
        names = [names.get(cluster, name) for cluster, name in enumerate(present)]
    in_order = np.iterable(names) and not isinstance(names, set | frozenset)
    first = islice(names, k + 1) if in_order else []
    texts = [" ".join(str(name).split()) for name in first if name is not None]
    if len(texts) != k:
        raise ValueError(
            f"Give a list of {count(k, 'name')}, one for each cluster, "
            f'or a dict like {{0: "small"}}, not {names!r}.'
        )
    if "" in texts or len(set(texts)) < k:
        raise ValueError(f"Each cluster needs a name of its own, but these are {texts}.")
    return texts
