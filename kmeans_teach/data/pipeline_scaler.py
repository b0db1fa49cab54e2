"""A scaler made of a pipeline's steps. It needs only NumPy, so that a web page can run it."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..algorithm.step import Floats
from ..words import listing
from .scalers import Scaler


class Change(NamedTuple):
    """What one step does, and to which of the data's columns."""

    columns: list[int]
    name: str
    apply: Callable[[Floats], Floats]
    undo: Callable[[Floats], Floats]
    linear: bool = False


@dataclass(eq=False)
class Replayed(Scaler):
    """One change after another, to features that come from these ``columns`` of the data."""

    columns: list[int]
    changes: list[Change]

    def __post_init__(self) -> None:
        self.name = listing(dict.fromkeys(change.name for change in self.changes))
        self.linear = all(change.linear for change in self.changes)

    def apply(self, values: Floats) -> Floats:
        return self._through(values, [(change.columns, change.apply) for change in self.changes])

    def undo(self, points: Floats) -> Floats:
        return self._through(
            points, [(change.columns, change.undo) for change in self.changes[::-1]]
        )

    def check(self, values: Floats, where: str) -> None:
        if not (np.isfinite(self.apply(values)) | np.isnan(values)).all():
            raise ValueError(f"There is a value in {where} that cannot be {self.name}. Correct it.")

    def _through(self, values: Floats, functions: list[tuple[list[int], Callable]]) -> Floats:
        rows = np.array(values, float).reshape(-1, len(self.columns))
        for columns, function in functions:
            places = [self.columns.index(column) for column in columns]
            # An axis may reach past what a step is defined for, and our arrays have no names.
            with warnings.catch_warnings(action="ignore"):
                rows[:, places] = function(rows[:, places]) if len(rows) else 0
        return rows.reshape(np.shape(values))
