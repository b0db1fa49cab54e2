"""From the user's data to points: which columns, which rows, and what was left out."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from ..algorithm.checks import as_table
from ..algorithm.step import Floats, Ints
from ..words import count, listing, shorten
from . import identity
from .dataframes import as_frame, is_from, numbers_in
from .identity import row_names
from .limits import check_size
from .measurements import measurements
from .table import Table, named


@dataclass(frozen=True, eq=False)
class Features:
    """The numbers to be clustered, in their original units.

    Attributes
    ----------
    values : one row per point, one column per feature
    columns : the features' names
    index : the label of every input row, used or not; a ``range`` if the input was an array
    left_out : the positions of the input rows that had a missing value
    notes : sentences that say what was left out, and what is doubtful
    row_names : what people call each input row, such as "A2", if the index says
    array_width : how many columns the input had, if it was an array
    read_with : the keywords that ``read_table`` was given, if it read the input
    source : the whole input, whose other columns help to find its rows again
    inputs : the columns of ``source`` that a pipeline made the features from
    """

    values: Floats
    columns: list[Any]
    index: Any
    left_out: Ints
    notes: list[str]
    row_names: Any = None
    array_width: int | None = None
    read_with: dict[str, Any] = field(default_factory=dict)
    source: Any = None
    inputs: list[Any] | None = None

    @classmethod
    def of(
        cls, values: Floats, columns: list[Any], index: Any, notes: list[str], **rest: Any
    ) -> "Features":
        """The complete rows of ``values``, which has a row for each label of ``index``."""
        left_out = _incomplete(values, columns)
        if len(left_out):
            gaps = f"Left out {count(len(left_out), 'row')} with a missing value (label −1)."
            values, notes = np.delete(values, left_out, axis=0), [*notes, gaps]
        values.setflags(write=False)
        return cls(values, columns, index, left_out, notes, **rest)

    @cached_property
    def rows(self) -> Ints:
        """Each point's position in the input."""
        return np.delete(np.arange(len(self.index)), self.left_out)

    @property
    def public_notes(self) -> list[str]:
        """What may be said on a page that is handed out: ``notes`` names the unused columns."""
        missing = len(self.left_out)
        return [f"Left out {count(missing, 'row')} with a missing value."] if missing else []

    @property
    def labelled(self) -> bool:
        """Whether the rows have names of their own."""
        return self.row_names is not None

    def label(self, row: int) -> str:
        """An input row's short name: "A2", "farm 5", or else its position."""
        if not self.labelled:
            return str(row)
        name = self.row_names[row]
        if isinstance(name, int | np.integer):
            name = f"{self.row_names.name} {name}"
        parts = name if isinstance(name, tuple) else [name]
        return shorten(", ".join(str(part).removesuffix(" 00:00:00") for part in parts))

    def name(self, row: int) -> str:
        """What to call an input row: "point 4", or "point 4 (farm 5)" if it has its own label."""
        if self.labelled:
            return f"point {row} ({self.label(row)})"
        return f"point {row}" + ("" if self.index[row] == row else f" (row {self.index[row]})")

    def locate(self, row: Any) -> int:
        """Which point an input row became. Text is the row's label; a whole number its position."""
        n = len(self.index)
        if isinstance(row, str):
            row = self._position(row)
        if isinstance(row, bool) or not isinstance(row, int | np.integer) or not -n <= row < n:
            raise ValueError(f"There is no point {row!r}. Give a row's position, 0 to {n - 1}.")
        if row % n in self.left_out:
            raise ValueError(f"Row {row} has a missing value, so it was left out. Choose another.")
        return int(row % n - self.left_out.searchsorted(row % n))

    def _position(self, label: str) -> int:
        rows = range(len(self.index))
        if not self.labelled:
            raise ValueError(
                f"There is no point {label!r}, as the rows have no names. Give a position, 0 to "
                f"{rows[-1]}, or make the column of names the index: table.set_index(column)."
            )
        found = [row for row in rows if label in (self.label(row), str(self.row_names[row]))]
        if len(found) > 1:
            raise ValueError(f"Rows {listing(found)} are all called {label!r}. Give a position.")
        if not found:
            labels = listing(map(self.label, rows), most=8)
            raise ValueError(f"There is no point {label!r}. The points are {labels}.")
        return found[0]

    def find(self, table: Any) -> Ints:
        """For each row of a table or of other Features, its position in our input, or −1."""
        wanted = table._as_rows() if isinstance(table, Features) else identity.rows_of(table)
        return identity.find(wanted, self._as_rows(beside=wanted))

    def carry(self, labels: Ints, table: Any) -> Ints:
        """Our input rows' labels, for the rows of a table; −1 for any beyond the ones we had."""
        found = self.find(table)
        return np.where(found < 0, -1, labels[found])

    def aligned(self, thing: Any, name: str = "it") -> Any:
        """One value for each input row, in our order. Only a list goes by position."""
        if not identity.is_a_list(thing):
            extra = identity.rows_of(thing)
            places = identity.align(extra, self._as_rows(beside=extra), name)
            if isinstance(table := as_frame(thing), Table):
                return Table.of({title: column[places] for title, column in table.items()})
            return (thing if is_from("pandas", thing, "Series") else table).iloc[places]
        if np.ndim(thing) != 1 or len(thing) != len(self.index):
            raise ValueError(f"{name} needs one label for each of the {len(self.index):,} rows.")
        if is_from("pandas", thing, "Categorical"):
            return thing
        # Among text, NumPy would turn a missing value into the word "nan".
        return np.asarray(thing, object if np.asarray(thing).dtype.kind == "U" else None)

    def _as_rows(self, beside: identity.Rows | None = None) -> identity.Rows:
        """Of our other columns, only those that the rows ``beside`` also have can be evidence."""
        features = tuple(self.inputs or self.columns)
        only = None if beside is None else {*beside.columns, *features}
        columns = {} if self.source is None else identity.rows_of(self.source, only).columns
        if self.inputs is None:
            values = np.full((len(self.index), len(self.columns)), np.nan)
            values[self.rows] = self.values
            columns |= zip(self.columns, values.T, strict=True)
        return identity.Rows(self.index, self.row_names, columns, features, len(self.left_out) > 0)

    def __getstate__(self) -> dict[str, Any]:
        """A copy that is stored or published has no column that was not clustered."""
        return vars(self) | {"source": None, "inputs": None}


def choose_features(data: Any, columns: Any = None, ignore: Any = None) -> Features:
    """Take the columns named, or else all that measure something, and the complete rows."""
    if isinstance(data, Features):
        return data if columns is None else _some_of(data, columns)
    if (table := data if isinstance(data, Table) else as_frame(data)) is not None:
        return _from_table(table, columns, ignore)
    return _from_array(data, columns)


def _some_of(features: Features, columns: Any) -> Features:
    if features.array_width and np.asarray(columns).dtype.kind == "i":
        columns = [f"x{place}" for place in np.ravel(columns)]
    names = named(columns, features.columns)
    values = features.values.take([features.columns.index(name) for name in names], axis=1)
    values.setflags(write=False)
    return replace(features, values=values, columns=names)


def _from_table(table: Any, columns: Any, ignore: Any) -> Features:
    check_size(rows=len(table))
    if len(table) == 0:
        raise ValueError("The table has no rows. Check any filter that you applied to it.")
    notes = list(table.attrs.get("notes", []))
    names, remarks = measurements(table, ignore) if columns is None else (columns, [])
    names = named(names, list(table.columns))
    check_size(features=len(names))
    values = numbers_in(table, names)
    rest = {"row_names": row_names(table), "read_with": table.attrs.get("read_with", {})}
    rest["source"] = table.assign() if isinstance(table, Table) else table.copy(deep=False)
    return Features.of(values, names, table.index, notes + remarks, **rest)


def _from_array(data: Any, columns: Any) -> Features:
    shape: tuple[int, ...] = getattr(data, "shape", ())
    if hasattr(data, "toarray"):
        raise ValueError("The data is a sparse matrix. Make it an ordinary one: data.toarray().")
    if hasattr(data, "getpixel") or (len(shape) == 3 and shape[2] in (3, 4)):
        raise ValueError(
            "The data looks like a picture, and k-means needs a row for each pixel. "
            "Use kt.read_photo(path), or np.asarray(image)[..., :3].reshape(-1, 3)."
        )
    if len(shape) > 2:
        raise ValueError(
            f"There are {len(shape)} dimensions in the data {shape}. If it is a stack of pictures, "
            "give each a row: data.reshape(len(data), -1)."
        )
    if isinstance(data, np.ndarray) and data.dtype.kind in "mM":
        raise ValueError(
            "The data holds dates or times. Turn them into a number of days first: "
            '(data - data.min()) / np.timedelta64(1, "D").'
        )
    check_size(*shape)
    values = as_table("the data", data)
    check_size(*values.shape)
    width = values.shape[1]
    places, source = list(range(width)), None
    if columns is not None:
        places, source = named(columns, places), values
        values = values.take(places, axis=1)
    names = [f"x{place}" for place in places]
    return Features.of(values, names, range(len(values)), [], array_width=width, source=source)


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
