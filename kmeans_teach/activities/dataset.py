"""The points in a playground: a table, two of its features, and the student's changes to it."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from ..algorithm.checks import as_table
from ..algorithm.step import Floats
from ..data.catalogue import FILES, load, load_features
from ..data.dataframes import as_frame, numbers_in
from ..data.features import Features, choose_features
from ..data.shapes import SHAPES

YOURS, BLANK = "your data", "blank page"
READY_MADE = (*SHAPES, "shop_visits", "penguins", "farms", "eight_points")


@dataclass(frozen=True, eq=False)
class Dataset:
    """Rows keep their numbers: a drawn one goes at the end, and a removed one leaves a gap.

    Attributes
    ----------
    values : the table's own rows and every feature on offer; NaN where missing
    keys : what ``columns=`` calls each feature: its name, or its position in an array
    pair : the one or two features in play
    drawn : more rows, each with values for only the features that it was drawn on
    """

    name: str
    values: Floats
    columns: list[Any]
    keys: list[Any]
    row_names: list[str] | None
    pair: tuple[int, ...]
    drawn: tuple[dict[int, float], ...] = ()
    removed: frozenset[int] = frozenset()

    @classmethod
    def named(cls, name: str, columns: Any = None) -> Self:
        if name == BLANK:
            corners = np.array([[2.0, 2.0], [3.0, 7.0], [9.0, 4.0]])
            return cls(BLANK, corners, ["x", "y"], ["x", "y"], None, (0, 1))
        data = load_features(name, columns) if name in (*SHAPES, *FILES) else load(name)
        return replace(cls.of(data, columns), name=name)

    @classmethod
    def of(cls, data: Any, columns: Any = None) -> Self:
        features = choose_features(data, columns)
        names, rows = features.columns, range(len(features.index))
        keys = [int(name[1:]) for name in names] if features.array_width else names
        # A row with a gap in one feature is still good for a pair of the others.
        if isinstance(data, Features):
            values = np.full((len(rows), len(names)), np.nan)
            values[features.rows] = features.values
        elif features.array_width:
            values = as_table("the data", data)[:, keys]
        else:
            values = numbers_in(as_frame(data), names)
        row_names = list(map(features.label, rows)) if features.labelled else None
        return cls(YOURS, values, names, keys, row_names, tuple(range(min(len(names), 2))))

    @cached_property
    def features(self) -> Features:
        drawn = [[row.get(feature, np.nan) for feature in self.pair] for row in self.drawn]
        table = np.vstack([self.values[:, self.pair], *drawn])
        table[list(self.removed)] = np.nan
        gaps, rows = np.isnan(table).any(axis=1), range(len(table))
        if gaps.all():
            raise ValueError("k-means needs at least one point.")
        names = self.row_names and [*self.row_names, *map(str, rows[len(self.values) :])]
        columns = [self.columns[feature] for feature in self.pair]
        return Features(table[~gaps], columns, rows, np.flatnonzero(gaps), [], names)

    @property
    def original(self) -> Floats:
        """The table's own points, whatever has been drawn or removed."""
        values = self.values[:, self.pair]
        return values[~np.isnan(values).any(axis=1)]

    @cached_property
    def decimals(self) -> list[int]:
        """How many give four digits of each feature's range."""
        ranges = np.ptp(self.original, axis=0)
        return [4 - math.ceil(math.log10(reach)) if reach else 15 for reach in ranges]

    def rounded(self, positions: Floats) -> list[list[float]]:
        """Short enough that a line of code can give them exactly."""
        return [list(map(round, row, self.decimals)) for row in positions.tolist()]

    def plus(self, positions: Floats) -> Self:
        rows = [dict(zip(self.pair, row, strict=True)) for row in self.rounded(positions)]
        return replace(self, drawn=(*self.drawn, *rows))

    def plus_outlier(self) -> Self:
        """Far above the rest, since a mass or a count can be huge but cannot be negative."""
        values, turn = self.original, (0.7 + 0.9 * len(self.drawn)) % (math.pi / 2)
        way = np.array([math.cos(turn), math.sin(turn)]) if self.pair[1:] else 1
        outlier = values.max(axis=0) + 3 * way * np.ptp(values, axis=0)
        whole = (values == values.round()).all(axis=0)
        return self.plus(np.where(whole, outlier.round(), outlier)[np.newaxis])

    def minus(self, row: int) -> Self:
        return replace(self, removed=self.removed | {row})

    def showing(self, axis: int, feature: int) -> Self:
        """With this feature along that axis. If it was on the other axis, the two change places."""
        pair = [self.pair[axis] if old == feature else old for old in self.pair]
        pair[axis] = feature
        return replace(self, pair=tuple(pair))

    def is_from(self, table: Any) -> bool:
        """Does this table hold exactly our values, under our keys?"""
        shape = getattr(table, "shape", None)
        if not isinstance(shape, tuple) or len(shape) != 2 or shape[0] != len(self.values):
            return False
        try:
            frame = as_frame(table)
            values = table[:, self.keys] if frame is None else numbers_in(frame, self.keys)
            return np.array_equal(values, self.values, equal_nan=True)
        except (ValueError, LookupError, TypeError):
            return False

    def source(self, variable: str | None) -> str | None:
        """An expression for the table, if there is one. ``variable`` names a user's own."""
        return {YOURS: variable, BLANK: None}.get(self.name, f"kt.load({self.name!r})")

    def code(self, variable: str | None) -> str:
        """The arguments that give ``kmeans`` these points."""
        source, keys = self.source(variable), [self.keys[feature] for feature in self.pair]
        if source and not self.drawn and not self.removed:
            return f"{source}, columns={keys!r}"
        names = self.features.columns
        columns = [f"{name!r}: {self._column(axis, source)}" for axis, name in enumerate(names)]
        return f"{{{', '.join(columns)}}}, columns={names!r}"

    def _column(self, axis: int, source: str | None) -> str:
        features = self.features
        if source is None:
            return repr(features.values[:, axis].tolist())
        key = self.keys[self.pair[axis]]
        cells = f"{source}[{key!r}]"
        if self.keys != self.columns:  # an array
            cells = f"{source}[:, {key}]"
        if removed := sorted(row for row in self.removed if row < len(self.values)):
            cells = f"[x for i, x in enumerate({cells}) if i not in {removed}]"
        drawn = features.values[features.rows >= len(self.values), axis].tolist()
        return f"[*{cells}, {', '.join(map(repr, drawn))}]" if drawn else cells
