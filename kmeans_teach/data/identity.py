"""Finding the same row again in another table: only from evidence, and never from its number.

Row numbers prove nothing, because ``reset_index`` hands them out afresh.
"""

from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np

from ..algorithm.checks import as_table
from ..algorithm.step import Floats, Ints
from ..words import listing
from .dataframes import as_feature, as_frame, is_from
from .table import Table


@dataclass(frozen=True)
class Rows:
    """A table's row labels, which for an array are a ``range``, and its columns.

    If the table was clustered, ``features`` are the columns that decided the clusters.
    """

    labels: Any
    names: Any  # if the labels are more than bare numbers
    columns: dict[Any, np.ndarray]  # of floats with NaN for a gap, or else of text
    features: tuple[Any, ...] = ()
    gaps_left_out: bool = False

    def __len__(self) -> int:
        return len(self.labels)


def rows_of(data: Any, only: Container[Any] | None = None) -> Rows:
    """Columns of text are slow to convert, so ``only`` may name the ones that matter."""
    if (table := as_frame(data)) is None:
        values = as_table("the table", data)
        return Rows(range(len(values)), None, {f"x{place}": x for place, x in enumerate(values.T)})
    has_index = isinstance(data, Table) or is_from("pandas", data, "DataFrame", "Series")
    labels = table.index if has_index else range(len(table))
    columns = {name: _cells(cells) for name, cells in table.items() if only is None or name in only}
    return Rows(labels, row_names(table), columns)


def _cells(column: Any) -> np.ndarray:
    if (numbers := as_feature(column)) is not None:
        return numbers
    is_array = isinstance(column, np.ndarray)
    return column if is_array else column.astype(object).to_numpy(na_value=np.nan)


def row_names(table: Any) -> Any:
    """The index, unless it is bare numbers. Never a column: names go into pages that are shared."""
    if isinstance(table, Table):
        return table.row_names
    return table.index if table.index.dtype.kind not in "iu" or table.index.name else None


def find(wanted: Rows, known: Rows) -> Ints:
    """Each wanted row's position among the known rows; −1 for the extra rows of a larger table."""
    if (found := _from_evidence(wanted, known)) is None:
        raise ValueError(
            f"Cannot tell which row is which: {_what_is_lacking(wanted, known)}, and the rows have "
            "no names in common. Use the table that was clustered, which you may sort or filter, "
            "or name the rows of both with table.set_index(column). If you know that the order is "
            "the same, use run.labels. For new rows, use run.predict."
        )
    return found


def is_a_list(values: Any) -> bool:
    """Whether it can only go by position. So can a Series that was made from a list."""
    if is_from("pandas", values, "Series"):
        return values.name is None and _is_fresh(values.index)
    return is_from("polars", values, "Series") or as_frame(values) is None


def _is_fresh(labels: Any) -> bool:
    return np.array_equal(labels, range(len(labels)))


def align(extra: Rows, known: Rows, name: str) -> Ints:
    """Each known row's position in some extra columns, which may come without the features."""
    if (found := _from_evidence(extra, known)) is not None:
        if np.array_equal(np.sort(found[found >= 0]), np.arange(len(known))):
            return np.argsort(found)[-len(known) :]
    else:
        places = _by_label(known.labels, extra.labels)
        if (places >= 0).all() and _index_is_kept(extra, known, places):
            return places
    raise ValueError(
        f"Cannot tell which row is which: the index of {name} does not match the table's, or has "
        "been reset. Take both from the same table. If you know that the order is the same, give "
        'plain lists: column.to_numpy(), or table.to_dict("list").'
    )


def _from_evidence(wanted: Rows, known: Rows) -> Ints | None:
    for way in (_by_name, _by_value, _in_the_same_order):
        found = way(wanted, known)
        if found is not None and _is_complete(found, known):
            return found
    return None


def _is_complete(found: Ints, known: Rows) -> bool:
    """One table must hold all the rows of the other, or a changed row could pass for a new one."""
    return bool((found >= 0).all()) or len(np.unique(found[found >= 0])) == len(known)


def _by_name(wanted: Rows, known: Rows) -> Ints | None:
    theirs, ours = _own_names(wanted), _own_names(known)
    return _by_label(theirs, ours) if theirs and ours else None


def _own_names(rows: Rows) -> list[str]:
    """A name for each row, if no two have the same one. Farm 5 is not customer 5."""
    title = getattr(rows.names, "name", None)
    given = [] if rows.names is None else rows.names
    names = [f"{title} {name}" if isinstance(name, Integral) else str(name) for name in given]
    return names if len(set(names)) == len(names) else []


def _by_label(wanted: Any, known: Any) -> Ints:
    """Where each wanted label is among the known ones, or −1."""
    if len(wanted) == len(known) and np.array_equal(wanted, known):
        return np.arange(len(known))
    places = {label: place for place, label in enumerate(known)}
    if len(places) < len(known):
        return np.full(len(wanted), -1)
    return np.array([places.get(label, -1) for label in wanted], np.intp)


def _by_value(wanted: Rows, known: Rows) -> Ints | None:
    """Rows with equal values are in the same cluster, so any of them will do for another."""
    if not (pairs := _telling_columns(wanted, known)):
        return None
    gaps_alike = wanted.gaps_left_out or known.gaps_left_out
    theirs = _row_keys([wanted.columns[name] for name, _ in pairs], gaps_alike)
    ours = _row_keys([known.columns[name] for _, name in pairs], gaps_alike)

    found = _by_label(wanted.labels, known.labels)
    agree = all(place < 0 or ours[place] == key for place, key in zip(found, theirs, strict=True))
    if agree and _is_complete(found, known):
        return found

    places = defaultdict(list, {key: [-1] for key in set(theirs) - set(ours)})
    for place in reversed(range(len(ours))):
        places[ours[place]].append(place)
    equal_rows = (places[key] for key in theirs)  # they pair off, and the last serves any more
    return np.array([rows.pop() if len(rows) > 1 else rows[0] for rows in equal_rows], np.intp)


def _telling_columns(wanted: Rows, known: Rows) -> list[tuple[Any, Any]]:
    """Pairs of a wanted and a known column, whose values are enough to tell a row's cluster."""
    shared = [name for name in known.columns if name in wanted.columns]
    for features in (known.features, wanted.features):
        if features and set(features) <= set(shared):
            return [(name, name) for name in features]
    if shared:  # such as a column of names
        keys = _row_keys([known.columns[name] for name in shared], gaps_alike=False)
        return [(name, name) for name in shared] if len(set(keys)) == len(known) else []
    # An array's columns have no names to go by.
    theirs, ours = _numeric(wanted.columns), _numeric(known.columns)
    if not any(isinstance(rows.labels, range) for rows in (wanted, known)):
        return []
    if len(theirs) == len(known.features):
        return list(zip(theirs, known.features, strict=True))
    contents = {np.sort(values).tobytes(): name for name, values in theirs.items()}
    pairs = [(contents.get(np.sort(ours[n]).tobytes()), n) for n in known.features if n in ours]
    return pairs if len({name for name, _ in pairs} - {None}) == len(known.features) else []


def _numeric(columns: dict[Any, np.ndarray]) -> dict[Any, Floats]:
    return {name: values for name, values in columns.items() if values.dtype == float}


def _row_keys(columns: list[np.ndarray], gaps_alike: bool) -> list[Any]:
    """Something to look each row up by. Rows that were left out for a gap need no more."""
    gaps = [values != values for values in columns]
    cells = [
        np.where(gap, np.inf, values).tolist() if values.dtype == float else map(str, values)
        for values, gap in zip(columns, gaps, strict=True)
    ]
    left_out = np.any(gaps, axis=0) & gaps_alike
    rows = zip(*cells, strict=True)
    return [None if out else row for out, row in zip(left_out, rows, strict=True)]


def _in_the_same_order(wanted: Rows, known: Rows) -> Ints | None:
    """Other units, z-scores and logs change a feature's values, but not which rows are larger."""
    if len(wanted) != len(known):
        return None
    ours = _numeric({name: known.columns[name] for name in known.features})
    used = ~np.isnan(sum(ours.values(), np.zeros(len(known))))
    theirs = {name: _ranks(values[used]) for name, values in _numeric(wanted.columns).items()}
    ranks = {name: _ranks(values[used]) for name, values in ours.items()}
    if _share_an_index(wanted, known):
        same = all(theirs.get(name, order) == order for name, order in ranks.items())
    else:  # a sorted feature has the same order as any other sorted column
        unsorted = any(len(set(np.sign(np.diff(x[used]))) - {0}) > 1 for x in ours.values())
        whole = len(ours) == len(known.features)
        same = whole and unsorted and set(ranks.values()) <= set(theirs.values())
    return np.arange(len(known)) if same else None


def _ranks(values: np.ndarray) -> bytes:
    return np.unique(values, return_inverse=True)[1].tobytes()


def _share_an_index(one: Rows, other: Rows) -> bool:
    """pandas knows when two tables are columns of the same one, neither sorted nor filtered."""
    return hasattr(one.labels, "is_") and one.labels.is_(other.labels)


def _index_is_kept(extra: Rows, known: Rows, places: Ints) -> bool:
    """Whether these columns still have the row numbers that the known table gave them."""
    if _share_an_index(extra, known):
        return True
    shared = [name for name in extra.columns if name in known.columns]
    for name in shared:
        theirs, ours = extra.columns[name][places], known.columns[name]
        if _row_keys([theirs], False) != _row_keys([ours], False):
            return False
    # Fewer rows, numbered from 0, are what a filter and a reset leave.
    was_reset = _is_fresh(extra.labels) or (_is_fresh(known.labels) and len(known) < len(extra))
    has_numbers = not was_reset and not isinstance(known.labels, range)
    return has_numbers or len(shared) == len(extra.columns)


def _what_is_lacking(wanted: Rows, known: Rows) -> str:
    missing = [name for name in known.features if name not in wanted.columns]
    if missing and not isinstance(known.labels, range):
        return f"one of the tables lacks {listing(map(repr, missing), most=3)}"
    return "the values are not all those that were clustered"
