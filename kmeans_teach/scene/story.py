"""All that the player and the painters need from an algorithm."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Self, TypeVar

from ..explanation.panels import Grid, Panel
from ..run import Clustering
from ..words import count
from .chart import Chart
from .drawing import Drawing
from .frames import Frame


class Cost(NamedTuple):
    """What an algorithm tries to lower."""

    name: str
    metric: str
    value: float


Told = TypeVar("Told", bound=Clustering)


@dataclass(frozen=True, eq=False)
class Story(ABC, Generic[Told]):
    """How one kind of result is shown. ``scene/kmeans.py`` is an example."""

    result: Told
    measured_to = "point"  # as in "the nearest point may not look nearest"

    @property
    def method(self) -> str:
        return self.result.title

    @property
    @abstractmethod
    def recipe(self) -> list[str]:
        """The algorithm, in at most five short lines."""

    @abstractmethod
    def sentences(self) -> list[str]:
        """One for each step."""

    @abstractmethod
    def explain(self, point: Any, step: Any) -> Any:
        """A point's arithmetic at a step, for printing. With no point, a table of them all."""

    @abstractmethod
    def draw(self, blank: Drawing) -> Drawing:
        """Add frames and marks to a picture that has the points, and a style for each cluster.

        The last frame shows the result.
        """

    @abstractmethod
    def panels(self, drawing: Drawing, row: int, indices: range, most_lines: int) -> list[Panel]:
        """An input row's arithmetic for each of these frames."""

    def chart(self, drawing: Drawing) -> Chart | None:
        """The chart that goes beside the picture."""
        return None

    @property
    def has_table(self) -> bool:
        return False

    def table(self, frame: Frame) -> Grid:
        """Every point's numbers at this frame. It is only asked for if ``has_table``."""
        raise NotImplementedError

    def with_picks(self) -> Self:
        raise ValueError(f"{self.method} has no random start to watch. Leave out picks=True.")

    @property
    def cost(self) -> Cost | None:
        return None

    @property
    def traits(self) -> dict[str, str]:
        """Settings, by importance. A comparison's titles give the first two that differ."""
        result = self.result
        return {
            "scaling": result.scaler.name,
            "method": self.method,
            "clusters": count(len(result.names), "cluster"),
            "features": count(len(result.columns), "feature"),
            "points": count(len(result.points), "point"),
        }

    @property
    def title(self) -> str:
        return f"{self.method}, {self.result.headline}"
