"""Between original units and the units that get clustered."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ..algorithm.checks import extent
from ..algorithm.distances import quick_order
from ..algorithm.step import Floats
from ..words import listing, number


class Scaler:
    """Changes each feature on its own, in arrays of shape (..., features), and changes it back."""

    name = "scaled"
    linear = True  # are equal steps in original units still equal afterwards?
    changes_values = True

    def apply(self, values: Floats) -> Floats:
        raise NotImplementedError

    def undo(self, points: Floats) -> Floats:
        raise NotImplementedError

    def check(self, values: Floats, where: str) -> None:
        """Refuse rows, in original units, that cannot be scaled."""

    @property
    def options(self) -> dict[str, Any]:
        """The keywords of ``kmeans`` that ask for this scaling."""
        return {"standardize": self, "log": False}


class Unscaled(Scaler):
    name = "unscaled"
    changes_values = False

    def apply(self, values: Floats) -> Floats:
        return values

    def undo(self, points: Floats) -> Floats:
        return points.copy()

    @property
    def options(self) -> dict[str, Any]:
        return {"standardize": False, "log": False}


@dataclass(eq=False)
class Linear(Scaler):
    """``(value − offset) / unit``. A constant feature has unit 0, and becomes 0."""

    offset: Floats
    unit: Floats

    def apply(self, values: Floats) -> Floats:
        points, order = np.empty(values.shape), quick_order(values)
        np.subtract(values, self.offset, out=points, order=order)
        return np.divide(points, np.where(self.unit > 0, self.unit, np.inf), points, order=order)

    def undo(self, points: Floats) -> Floats:
        return points * self.unit + self.offset


class Standardised(Linear):
    """To mean 0 and standard deviation 1, with the sample standard deviation (n − 1)."""

    name = "standardised"

    @classmethod
    def fit(cls, values: Floats) -> Self:
        low, high = extent(values)
        # Dividing by a power of two is exact, and keeps the squares of huge values finite.
        size = np.ldexp(0.5, np.frexp(np.maximum(-low, high))[1])
        by_feature = np.divide(values.T, size[:, np.newaxis], order="C")
        mean = by_feature.mean(axis=1)
        by_feature -= mean[:, np.newaxis]  # in place, because a large table is slow to copy
        by_feature **= 2
        sd = np.sqrt(by_feature.sum(axis=1) / max(len(values) - 1, 1))
        constant = _constant(low, high)
        return cls(np.where(constant, low, mean * size), np.where(constant, 0, sd * size))

    @property
    def options(self) -> dict[str, Any]:
        return {"standardize": True, "log": False}


class MinMax(Linear):
    """The lowest value to 0 and the highest to 1."""

    name = "min-max scaled"

    @classmethod
    def fit(cls, values: Floats) -> Self:
        low, high = extent(values)
        if (high / 2 - low / 2 > np.finfo(float).max / 2).any():
            raise ValueError("The values lie too far apart to store their range. Change the units.")
        return cls(low, np.where(_constant(low, high), 0, high - low))

    @property
    def options(self) -> dict[str, Any]:
        return {"standardize": "minmax", "log": False}


@dataclass(eq=False)
class Logged(Scaler):
    """log(1 + x) of the features marked in ``logged``, and ``then`` another scaler."""

    columns: list[Any]
    logged: np.ndarray
    then: Scaler

    linear = False

    def __post_init__(self) -> None:
        self.name = "logged" if self.logged.all() else "partly logged"
        if self.then.changes_values:
            self.name += f" and {self.then.name}"

    def apply(self, values: Floats) -> Floats:
        return self.then.apply(np.log1p(values, out=np.array(values, float), where=self.logged))

    def undo(self, points: Floats) -> Floats:
        logs = self.then.undo(points)
        return np.expm1(logs, out=np.array(logs, float), where=self.logged)

    def check(self, values: Floats, where: str) -> None:
        lows = np.fmin.reduce(values, axis=0)
        # A zero that has been scaled and unscaled can come back a hair below zero.
        if len(negative := np.flatnonzero(self.logged & (lows < -1e-12))):
            faults = listing(f"{self.columns[i]!r} (down to {number(lows[i])})" for i in negative)
            raise ValueError(
                f"log takes values of 0 or more, but {where} has negative ones in {faults}. "
                "Correct them, or name only the other columns in log=[...]."
            )

    @property
    def options(self) -> dict[str, Any]:
        names = [self.columns[place] for place in np.flatnonzero(self.logged)]
        return {**self.then.options, "log": True if self.logged.all() else names}


def fit_scaler(values: Floats, columns: list[Any], standardize: Any, log: Any = False) -> Scaler:
    """The scaler that these keywords ask for. ``standardize`` may be a ready-made one."""
    if (logged := logged_features(columns, log)).any():
        logs = Logged(columns, logged, Unscaled())
        logs.check(values, "the data")
        return Logged(columns, logged, fit_scaler(logs.apply(values), columns, standardize))
    if isinstance(standardize, Scaler):
        return standardize
    if isinstance(standardize, bool | np.bool_):
        return Standardised.fit(values) if standardize else Unscaled()
    if isinstance(standardize, str) and standardize == "minmax":
        return MinMax.fit(values)
    raise ValueError(f'standardize must be True or False, or "minmax", not {standardize!r}.')


def logged_features(columns: list[Any], log: Any) -> np.ndarray:
    """Mark the features that ``log`` names. An array's go by position, or as "x0", "x1"."""
    if log is None or isinstance(log, bool | np.bool_):
        return np.full(len(columns), bool(log))
    logged = np.zeros(len(columns), bool)
    for given in log if np.iterable(log) and not isinstance(log, str) else [log]:
        name = given if given in columns or isinstance(given, str) else f"x{given}"
        if name not in columns:
            raise ValueError(
                f"log names {given!r}, which is not being clustered. "
                f"Give log=True, or choose from {listing(map(repr, columns), most=12)}."
            )
        logged[columns.index(name)] = True
    return logged


def _constant(low: Floats, high: Floats) -> np.ndarray:
    """0.1 + 0.2 beside 0.3 is rounding, which must not be blown up into a feature."""
    return high / 2 - low / 2 <= 2 * np.finfo(float).eps * np.maximum(-low, high)
