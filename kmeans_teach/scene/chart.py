"""A chart, as data. It may stand alone, or grow beside a picture as the steps go by."""

from dataclasses import dataclass, field
from typing import Any, Literal, Self

import numpy as np

from ..algorithm.step import Floats, Ints
from ..explanation.panels import Grid
from .view import Ticks, round_ticks

# A dashed line across the chart at this x, or at this y. With both, a dot at (x, y).
Cursor = tuple[float | None, float | None]


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    ticks: Ticks = field(default_factory=list)
    label: str = ""
    spare: float = 0  # room to leave beyond ``high`` on a slide

    @classmethod
    def of(cls, low: float, high: float, label: str = "", most_ticks: int = 4) -> Self:
        """With ticks at round values."""
        high = high if high > low else low + 1
        return cls(low, high, round_ticks(low, high, most_ticks), label)

    def fractions(self, values: Any) -> Any:
        return (values - self.low) / (self.high - self.low)


@dataclass(frozen=True, eq=False)
class Series:
    """Items of one kind and one colour. By default that is the colour of the text.

    For "curve" and "dots", ``items`` has the shape (items, 2). For "lines", each item is a line
    through some corners: (items, corners, 2). For "bars" it is two opposite corners.
    """

    kind: Literal["curve", "dots", "lines", "bars"]
    items: Floats
    colour: str = ""
    since: Ints | None = None  # the step at which each item appears, in rising order

    @property
    def weight(self) -> float:
        """As a multiple of the usual. Many lines are drawn thinner, or they would run together."""
        many = self.kind == "lines" and len(self.items) > 60
        return max((60 / len(self.items)) ** 0.5, 0.35) if many else 1

    def at(self, step: float) -> Floats:
        """The items that are on show at this step."""
        if self.since is None:
            return self.items
        return self.items[: np.searchsorted(self.since, step, "right")]


@dataclass(frozen=True, eq=False)
class Chart:
    title: str
    x: Axis
    y: Axis
    series: list[Series]
    cursor: Cursor = (None, None)  # when it stands alone; beside a picture, each frame has one
    large: bool = False  # whether it needs as much room as it can get
    spots: Floats | None = None  # each point's place on it, for points that have no coordinates
    description: str = ""  # what a reader who cannot see it should know
    numbers: Grid | None = None

    def numbers_at(self, step: float) -> Grid | None:
        """Without the rows that are still to come."""
        if not self.numbers or "since" not in self.numbers:
            return self.numbers
        shown = np.searchsorted(self.numbers["since"], step, "right")
        return {"header": self.numbers["header"], "rows": self.numbers["rows"][:shown]}
