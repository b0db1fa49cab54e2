"""A small table with named columns, for where there is no pandas, such as a web page."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from itertools import islice
from typing import Any, NamedTuple, Self

import numpy as np

from ..words import count, listing, shorten, text_table

SHOWN_ROWS, SHOWN_COLUMNS = 10, 8


class Origin(NamedTuple):
    """How a file was opened: at a sheet of a workbook, or else as text."""

    sheet: str | None = None
    encoding: str = ""
    separator: str = ""
    padded: bool = False  # whether spaces after a separator are skipped
    is_arff: bool = False


class Written(NamedTuple):
    """A table as its file had it, with every cell as text."""

    header: list[str]
    columns: list[np.ndarray]
    separator: str  # "," or ";": the one that suits its numbers
    origin: Origin
    rows: np.ndarray  # where each row is in the file, from 0
    places: list[int]  # and each column


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """Named columns of one length. What little it does, it does as a DataFrame would.

    Attributes
    ----------
    arrays : each column. Text is held as objects, and a missing value is NaN.
    index : each row's label: its number, until ``set_index`` gives it a name
    attrs : for a table that was read, its ``"file"`` and the reader's ``"notes"``
    written : the cells as they were written, if this is all of a table that was read

    Examples
    --------
    >>> Table.of({"town": ["Lyon", "Nice"], "rain": [830, 803.3]}).set_index("town")
    town   rain
    Lyon    830
    Nice  803.3
    """

    arrays: dict[Any, np.ndarray]
    index: range | np.ndarray
    index_name: Any = None
    attrs: dict[str, Any] = field(default_factory=dict)
    written: Written | None = None

    @classmethod
    def of(cls, columns: dict[Any, Any], **rest: Any) -> Self:
        arrays = {name: _as_column(cells) for name, cells in columns.items()}
        shapes = {array.shape for array in arrays.values()} or {(0,)}
        if len(shapes) > 1 or len(shape := shapes.pop()) != 1:
            raise ValueError("Each column must be a flat list, and all must have the same length.")
        return cls(arrays, range(shape[0]), **rest)

    @property
    def columns(self) -> list[Any]:
        return list(self.arrays)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self), len(self.arrays)

    @property
    def row_names(self) -> list[str] | None:
        """What people call each row, such as "Lyon" or "farm 5", if the index says."""
        if self.index_name is None:
            return None
        labels = np.asarray(self.index).tolist()
        return [row if isinstance(row, str) else f"{self.index_name} {row}" for row in labels]

    def __len__(self) -> int:
        return len(self.index)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.arrays)

    def items(self) -> Iterator[tuple[Any, np.ndarray]]:
        return iter(self.arrays.items())

    def __getitem__(self, key: Any) -> Any:
        """A column by its name; a table of some columns; or some rows, by a slice or a mask."""
        if isinstance(key, slice) or (isinstance(key, np.ndarray) and key.dtype == bool):
            arrays = {name: column[key] for name, column in self.items()}
            return replace(self, arrays=arrays, index=np.asarray(self.index)[key], written=None)
        arrays = {name: self.arrays[name] for name in named(key, self.columns)}
        return replace(self, arrays=arrays, written=None) if isinstance(key, list) else arrays[key]

    def __setitem__(self, name: Any, cells: Any) -> None:
        self.arrays[name] = np.broadcast_to(_as_column(cells), len(self)).copy()

    def head(self, n: int = 5) -> Self:
        return self[:n]

    def dropna(self) -> Self:
        return self[~np.any([gaps_in(column) for column in self.arrays.values()], axis=0)]

    def assign(self, **columns: Any) -> Self:
        table = replace(self, arrays=dict(self.arrays))
        for name, cells in columns.items():
            table[name] = cells
        return table

    def set_index(self, name: Any) -> Self:
        others = {other: column for other, column in self.items() if other != name}
        return replace(self, arrays=others, index=self[name], index_name=name)

    def to_numpy(self, dtype: Any = None) -> np.ndarray:
        return np.asarray(np.column_stack(list(self.arrays.values())), dtype)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        return self.to_numpy(dtype)

    def for_user(self) -> Any:
        """A DataFrame where there is pandas, and otherwise this table."""
        try:
            import pandas as pd
        except ImportError:
            return self
        frame = pd.DataFrame(self.arrays, pd.Index(self.index, name=self.index_name))
        for name, column in self.items():
            if column.dtype == object and pd.api.types.infer_dtype(column) == "integer":
                frame[name] = pd.array(column, "Int64")  # whole numbers with gaps
        frame.attrs = dict(self.attrs)
        return frame

    def __repr__(self) -> str:
        top = self.head(SHOWN_ROWS)
        columns = [(self.index_name or "", top.index), *islice(top.items(), SHOWN_COLUMNS)]
        shown = [[shorten(name, 20), *map(_shown, cells)] for name, cells in columns]
        lines = [text_table([list(row) for row in zip(*shown, strict=True)])]
        if len(self) > SHOWN_ROWS or len(self.arrays) > SHOWN_COLUMNS:
            lines.append(f"{count(len(self), 'row')} and {count(len(self.arrays), 'column')}.")
        if others := self.columns[SHOWN_COLUMNS:]:
            lines[-1] += f" Not shown: {listing(map(shorten, others))}."
        return "\n".join(lines)


def gaps_in(column: Any) -> np.ndarray:
    """Which cells of an array or a Series are missing. Only NaN differs from itself."""
    return column != column if isinstance(column, np.ndarray) else column.isna().to_numpy()


def named(columns: Any, known: list[Any]) -> list[Any]:
    """One name or several, as a list. Refuses any that is not known, or is there twice."""
    several = np.iterable(columns) and not isinstance(columns, str)
    names = list(islice(columns, len(known) + 1)) if several else [columns]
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


def _as_column(cells: Any) -> np.ndarray:
    column = np.asarray(cells)
    if column.dtype.kind not in "OUT":
        return column
    # Among text, NumPy would turn a missing value into the word "nan".
    column = np.asarray(cells, object)
    return np.where(column == None, np.nan, column)  # noqa: E711 - compares every cell


def _shown(cell: Any) -> str:
    return f"{cell:.10g}".replace("nan", "NaN") if isinstance(cell, float) else shorten(cell, 24)
