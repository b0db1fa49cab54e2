"""From the user's data to points: which columns, which rows, and what was left out."""

import re
import sys
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cached_property
from typing import Any

import numpy as np

from ..algorithm.checks import NO_CATEGORIES, as_table
from ..algorithm.step import Floats, Ints
from ..words import count, listing, shorten
from .limits import check_size

IDENTIFIER = re.compile(
    r"id( .*)?|.* (id|code)|(customer|client|user|order|product|student|patient|member|row)"
    r" ?(id|no|nr|num|number)|(s|sl|sr|serial) (no|number)|index|no|nr|row|serial|uuid|unnamed \d+"
    r"|zip|zipcode|postcode"
)
EARLIER_RESULT = re.compile(r"(k ?means )?clusters?( (labels?|id|no|number|k ?means|k? ?\d+))?")


@dataclass(frozen=True, eq=False)
class Features:
    """The numbers to be clustered, in their original units.

    Attributes
    ----------
    values : one row per point, one column per feature
    columns : the features' names
    index : the label of every input row, used or not
    left_out : the positions of the input rows that had a missing value
    notes : sentences that say what was left out
    """

    values: Floats
    columns: list[Any]
    index: Any
    left_out: Ints
    notes: list[str]

    @cached_property
    def rows(self) -> Ints:
        """Each point's position in the input."""
        return np.delete(np.arange(len(self.index)), self.left_out)

    def locate(self, row: Any) -> int:
        """Which point the input row at this position became."""
        n = len(self.index)
        if isinstance(row, bool) or not isinstance(row, int | np.integer) or not -n <= row < n:
            raise ValueError(f"There is no point {row!r}. Give a row's position, 0 to {n - 1}.")
        if row % n in self.left_out:
            raise ValueError(f"Row {row} has a missing value, so it was left out. Choose another.")
        return int(row % n - self.left_out.searchsorted(row % n))

    def name(self, row: int) -> str:
        """What to call an input row: "point 4", or "point 4 (farm 5)" if it has its own label."""
        label = self.index[row]
        if str(label) == str(row):
            return f"point {row}"
        if isinstance(label, int | np.integer):
            label = f"{self.index.name or 'row'} {label}"
        elif isinstance(label, tuple):
            label = ", ".join(map(str, label))
        return f"point {row} ({shorten(label)})"


def choose_features(data: Any, columns: Any = None, ignore: Any = None) -> Features:
    """Take the columns named, or else all that measure something, and the complete rows."""
    if isinstance(data, Features):
        if columns is None:
            return data
        places = [data.columns.index(name) for name in _named(columns, data.columns)]
        return replace(data, values=data.values[:, places], columns=list(columns))
    if (table := as_frame(data)) is not None:
        check_size(rows=len(table))
        if len(table) == 0:
            raise ValueError("The table has no rows. Check any filter that you applied to it.")
        notes = list(table.attrs.get("notes", []))
        if columns is None:
            columns = _measurements(table, ignore, notes)
        names, index = _named(columns, list(table.columns)), table.index
        check_size(features=len(names))
        values = numbers_in(table, names)
    else:
        check_size(*getattr(data, "shape", ())[:2])
        values, notes = as_table("the data", data), []
        check_size(*values.shape)
        places = list(range(values.shape[1]))
        if columns is not None:
            places = _named(columns, places)
            values = values[:, places].copy()
        names, index = [f"x{place}" for place in places], range(len(values))

    left_out = _incomplete(values, names)
    if len(left_out):
        notes.append(f"Left out {count(len(left_out), 'row')} with a missing value (label −1).")
        values = np.delete(values, left_out, axis=0)
    values.setflags(write=False)
    return Features(values, names, index, left_out, notes)


def as_frame(data: Any) -> Any:
    """The data as a DataFrame if it has named columns, or None. Arrays never wait for pandas."""
    if isinstance(data, dict) or (isinstance(data, list) and data and isinstance(data[0], dict)):
        import pandas

        return pandas.DataFrame(data)
    if (pd := sys.modules.get("pandas")) and isinstance(data, pd.DataFrame | pd.Series):
        return data if data.ndim == 2 else data.to_frame(data.name or "x0")
    return None


def numbers_in(table: Any, names: list[Any]) -> Floats:
    """These columns of a DataFrame, as a fresh array of floats."""
    values = np.empty((len(table), len(_named(names, list(table.columns)))))
    for place, name in enumerate(names):
        column = table[name]
        if not _is_numeric(column) and column.dtype.kind != "b":
            cells = column.dropna().astype(str)
            odd = cells[~cells.str.fullmatch(r"[-+\d.eE ]+")]
            example = (odd if len(odd) else cells).head(1).tolist()
            raise ValueError(
                f"Column {name!r} holds text, categories or dates, such as {listing(example)!r}. "
                f"{NO_CATEGORIES} Leave it out or, if it is a measurement, convert it to numbers."
            )
        values[:, place] = column.to_numpy(float, na_value=np.nan)
    return values


def _named(columns: Any, known: list[Any]) -> list[Any]:
    names = list(columns) if np.iterable(columns) and not isinstance(columns, str) else [columns]
    if not names:
        raise ValueError("columns is empty. Name at least one column, or leave columns= out.")
    for name in names:
        if name not in known:
            spellings = {str(other).lower(): other for other in known}
            close = get_close_matches(str(name).lower(), spellings, 1)
            hint = f"Did you mean {spellings[close[0]]!r}? " if close else ""
            choices = listing(map(repr, known), most=12)
            raise ValueError(f"There is no column {name!r}. {hint}The columns are {choices}.")
        if names.count(name) > 1 or known.count(name) > 1:
            raise ValueError(f"Column {name!r} appears twice. Remove or rename one of the two.")
    return names


def _is_numeric(column: Any) -> bool:
    if column.dtype == object:
        kind = sys.modules["pandas"].api.types.infer_dtype(column)
        return kind in ("integer", "floating", "mixed-integer-float", "decimal")
    return column.dtype.kind in "iuf"


def _measurements(table: Any, ignore: Any, notes: list[str]) -> list[Any]:
    """The columns worth clustering on. Adds a note for each reason to pass some over."""
    verdicts: dict[str, list[Any]] = {}
    for place, (name, column) in enumerate(table.items()):
        if name != ignore:
            verdicts.setdefault(_objection(name, column, place == 0), []).append(name)
    # One row, or rows that are all alike, can still be one cluster.
    chosen = verdicts.pop("", None) or verdicts.pop("constant", None)
    passed = [f"{listing(map(shorten, names))} ({why})" for why, names in verdicts.items()]
    if not chosen:
        raise ValueError(
            f"There are no numeric columns to cluster on: {'; '.join(passed) or 'none at all'}. "
            "Convert your measurements to numbers, or name them in columns=."
        )
    if passed:
        notes.append(f"Columns left out: {'; '.join(passed)}.")
    return chosen


def _objection(name: Any, column: Any, first: bool) -> str:
    """Why this column is no measurement, or "" if it is one."""
    if not _is_numeric(column):
        return "not numbers" if column.notna().any() else "empty"
    values = column.to_numpy(float, na_value=np.nan)
    values = values[~np.isnan(values)]
    if len(values) == 0:
        return "empty"
    words = " ".join(re.findall(r"[^\W_]+", re.sub(r"([a-z])([A-Z])", r"\1 \2", str(name))))
    if EARLIER_RESULT.fullmatch(words.lower()):
        return "an earlier result"
    if IDENTIFIER.fullmatch(words.lower()) or name == "#":
        return "identifier"
    # Below ten rows, 1, 2, 3, 4 is more likely an exercise typed by hand.
    counts_up = first and len(values) >= 10 and values[0] in (0, 1) and (np.diff(values) == 1).all()
    if counts_up and name not in ("x", 0):
        return "identifier"
    return "constant" if values.min() == values.max() else ""


def _incomplete(values: Floats, names: list[Any]) -> Ints:
    """The rows with a missing value. Refuses infinities, and losing over half of the rows."""
    if np.isfinite(values).all():
        return np.empty(0, np.intp)
    if np.isinf(values).any():
        row, place = np.argwhere(np.isinf(values))[0]
        raise ValueError(
            f"Column {names[place]!r} is infinite in row {row}, so no distance can be measured. "
            "Correct it, or replace it with NaN to leave the row out."
        )
    missing = np.isnan(values)
    rows = np.flatnonzero(missing.any(axis=1))
    if 2 * len(rows) > len(values):
        gaps = missing.sum(axis=0)
        worst = [i for i in np.argsort(-gaps, kind="stable") if gaps[i]]
        raise ValueError(
            f"{len(rows):,} of the {len(values):,} rows have a missing value, because of "
            f"{listing(f'{names[i]!r} ({gaps[i]:,} missing)' for i in worst)}. "
            "Choose fuller columns with columns=, or drop those rows yourself with dropna()."
        )
    return rows
