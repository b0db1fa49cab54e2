"""What the stories of a hierarchy and of DBSCAN share."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..algorithm.history import position
from ..algorithm.step import Ints
from ..explanation.pairs import Worked
from ..explanation.panels import Grid, Panel
from ..explanation.table import StepTable
from .drawing import Drawing
from .frames import Frame
from .palette import Style
from .story import Story, Told


@dataclass(frozen=True, eq=False)
class PairwiseStory(Story[Told]):
    """Each step is one frame, and every point is drawn."""

    winning = "nearest"  # what is written beside a line that wins

    @property
    @abstractmethod
    def length(self) -> int:
        """How many steps there are."""

    @abstractmethod
    def workings(self, place: int, steps: range, most_lines: int) -> Iterator[Panel]:
        """A point's panels. As its ``cluster``, a line has the point whose marker it should get."""

    @abstractmethod
    def step_table(self, step: int) -> StepTable: ...

    def explain(self, point: Any, step: Any) -> Worked | StepTable:
        step = position(step, self.length)
        if point is None:
            return self.step_table(step)
        (panel,) = self.workings(self.result.features.locate(point), range(step, step + 1), 10)
        return Worked(panel, self.winning)

    def panels(self, drawing: Drawing, row: int, indices: range, most_lines: int) -> list[Panel]:
        panels, looks = [], drawing.labels(indices.start)
        workings = self.workings(self.result.features.locate(row), indices, most_lines)
        for index, panel in zip(indices, workings, strict=True):
            looks[drawing.frames[index].moved] = drawing.frames[index].targets
            lines = [line | {"cluster": int(looks[line["cluster"]])} for line in panel["lines"]]
            panels.append(panel | {"lines": lines})
        return panels

    def table(self, frame: Frame) -> Grid:
        return self.step_table(frame.step).grid

    def __getstate__(self) -> dict[str, Any]:
        """A published copy must not keep sentences, which may name rows."""
        return {"result": self.result}


def numbered(styles: list[Style], looks: list[Style]) -> Ints:
    """Each look's place among the styles, to which new ones are added. Many clusters share one."""
    for look in looks:
        if look not in styles:
            styles.append(look)
    return np.array([styles.index(look) for look in looks], np.intp)
