"""Finding the same row again in another table: by its label, checked against its values."""

import re
from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np

from ..algorithm.checks import as_table
from ..algorithm.step import Floats, Ints
from ..words import count, listing
from .dataframes import as_frame, is_from, numbers_or_none


class Rows(NamedTuple):
    """A table's row labels, which for an array are a ``range``, and its numeric columns."""

    index: Any
    columns: dict[Any, Floats]


def rows_of(data: Any) -> Rows:
    if (table := as_frame(data)) is None:
        values = as_table("the table", data)
        return Rows(range(len(values)), {f"x{place}": x for place, x in enumerate(values.T)})
    columns = {name: numbers_or_none(column) for name, column in table.items()}
    index = table.index if is_from("pandas", data, "DataFrame", "Series") else range(len(table))
    return Rows(index, {name: values for name, values in columns.items() if values is not None})


def find(wanted: Rows, known: Rows) -> Ints:
    """Each wanted row's position among the known rows. Refuses rather than guesses."""
    found = by_label(wanted.index, known.index)
    placed = (found >= 0).all()
    pairs = [(name, name) for name in known.columns if name in wanted.columns]
    # Like names are a promise of like contents, but only where somebody chose the names.
    promised = any(not re.fullmatch(r"x\d+", str(name)) for name, _ in pairs)
    if not pairs and len(wanted.columns) == len(known.columns):
        pairs = list(zip(wanted.columns, known.columns, strict=True))
    if pairs:
        theirs = np.column_stack([wanted.columns[name] for name, _ in pairs])
        ours = np.column_stack([known.columns[name] for _, name in pairs])
        if placed and _unchanged(theirs, ours[found]).all():
            return found
        # Rows that are equal in only some of the features may belong to different clusters.
        telling = len(pairs) == len(known.columns) or len(set(_keys(ours))) == len(ours)
        if telling and (again := _by_value(theirs, ours)).min() >= 0:
            return again
    if placed and (not promised or _reworked(theirs, ours[found])):
        return found
    raise _no_match(wanted.index, found, len(known.index))


def by_label(wanted: Any, known: Any) -> Ints:
    """Where each wanted label is among the known ones, or −1."""
    unlabelled = isinstance(wanted, range) or isinstance(known, range)
    if len(wanted) == len(known) and (unlabelled or np.array_equal(wanted, known)):
        return np.arange(len(known))
    places = {label: place for place, label in enumerate(known)}
    if unlabelled or len(places) < len(known):
        return np.full(len(wanted), -1)
    return np.array([places.get(label, -1) for label in wanted], np.intp)


def _by_value(wanted: Floats, known: Floats) -> Ints:
    """Where each wanted row is among the known ones, or −1. Equal rows pair off in order."""
    places = defaultdict(list)
    for place, key in reversed(list(enumerate(_keys(known)))):
        places[key].append(place)
    return np.array([places[key].pop() if places[key] else -1 for key in _keys(wanted)], np.intp)


def _keys(values: Floats) -> list[bytes]:
    """Something to look each row up by. Rows with a gap are all alike: none has a cluster."""
    gaps = np.isnan(values).any(axis=1, keepdims=True)
    return [row.tobytes() for row in np.where(gaps, np.inf, values + 0.0)]  # −0 + 0 is 0


def _unchanged(values: Floats, others: Floats) -> np.ndarray:
    """For each row, whether it is the same in both, gaps aside."""
    same = np.isclose(values, others, rtol=1e-12, atol=0)
    return (same | np.isnan(values) | np.isnan(others)).all(axis=1)


def _reworked(values: Floats, others: Floats) -> bool:
    """Whether these could be the same rows after a few corrections, or in other units or logs."""
    if _unchanged(values, others).mean() > 0.5:
        return True
    for column, other in zip(values.T, others.T, strict=True):
        both = np.flatnonzero(~np.isnan(column + other))
        rises = np.diff(other[both][np.lexsort([other[both], column[both]])])
        if (rises >= 0).all() and rises.any():
            return True
    return False


def _no_match(labels: Any, found: Ints, known: int) -> ValueError:
    """The refusal for rows that neither their labels nor their values could place."""
    if (found >= 0).all():
        cause = "rows with the same label hold different values"
    elif (found < 0).all() and len(found) != known:
        cause = f"there are {count(len(found), 'row')} in one and {known:,} in the other"
    else:
        lost = listing((labels[place] for place in np.flatnonzero(found < 0)[:100]), most=3)
        cause = f"the labels {lost} are repeated, or are in only one of them"
    return ValueError(
        f"Cannot tell which row is which: {cause}. Use the table that was clustered. "
        "You may sort it, as long as it keeps its index. For new rows, use run.predict."
    )
