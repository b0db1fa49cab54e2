"""Every point's distance to every centroid at one step, as an exam answer sets them out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING, Any

import numpy as np

from ..algorithm.step import Floats, Ints
from ..run import Run
from ..words import count, shorten, text_table
from .measuring import digits_shown, sits_on
from .naming import FEW_POINTS
from .narration import assigns_everyone, heading
from .panels import Grid
from .rounding import contest

if TYPE_CHECKING:
    import pandas as pd


def distance_table(run: Run, step: int, most_rows: int | None = None) -> Grid:
    """The table as text, in which each row has the digits to show its winner."""
    distances, winners = _measure(run, run.steps.position(step), most_rows)
    distances[sits_on(run.points[:most_rows, np.newaxis], run.steps.outline[step].centroids)] = 0
    digits, power = digits_shown(run), run.metric.power
    rows = [
        [run.features.label(row), *map(str, contest(lengths, digits, power))]
        for row, lengths in zip(run.features.rows.tolist(), distances.tolist(), strict=False)
    ]
    header = ["point", *(shorten(name, 24) for name in run.names)]
    return Grid(header=header, rows=rows, winners=winners.tolist())


def _measure(run: Run, index: int, most_rows: int | None = None) -> tuple[Floats, Ints]:
    step, metric, points = run.steps[index], run.metric, run.points[:most_rows]
    winners = None if step.labels is None else step.labels[:most_rows]
    if assigns_everyone(run, index + 1) and step.kind != "assign":
        winners = run.steps[index + 1].labels[:most_rows]
    elif winners is None or not assigns_everyone(run, index):
        winners = metric.assign(points, step.centroids, winners)
    return metric.distances(points, step.centroids), winners


@dataclass(eq=False, repr=False)
class StepTable:
    """A step's numbers. ``grid`` is the first rows of them, written out."""

    caption: str
    grid: Grid
    values: Any
    rows: Sequence[Any]
    columns: Sequence[str]
    noun: str = "row"

    @property
    def table(self) -> "pd.DataFrame":
        """All the rows, with every digit."""
        import pandas as pd

        return pd.DataFrame(self.values, pd.Index(self.rows), pd.Index(self.columns))

    @property
    def _note(self) -> str:
        more = len(self.rows) - len(self.grid["rows"])
        return f"… and {count(more, f'more {self.noun}')}, all in .table" if more else ""

    def _marked(self) -> Iterator[tuple[list[str], int]]:
        """Each row, and the place in it of its marked cell; 0 if it has none."""
        winners = self.grid.get("winners", [-1] * len(self.grid["rows"]))
        return ((row, winner + 1) for row, winner in zip(self.grid["rows"], winners, strict=True))

    def __repr__(self) -> str:
        starred = range(1, len(self.columns) + 1)  # these columns leave room for a star
        rows = [
            [cell + ("*" if c == won else " ") * (c in starred) for c, cell in enumerate(row)]
            for row, won in [(self.grid["header"], 0), *self._marked()]
        ]
        lines = map(str.rstrip, text_table(rows).splitlines())
        return "\n".join([self.caption, *lines, self._note]).rstrip()

    def _repr_html_(self) -> str:
        header, rows = "</th><th>".join(map(escape, self.grid["header"])), []
        for row, won in self._marked():
            cells = list(map(escape, row))
            if won:
                cells[won] = f"<b>✓\u00a0{cells[won]}</b>"
            rows.append(f"<tr><th>{cells[0]}</th><td>{'</td><td>'.join(cells[1:])}</td></tr>")
        return (
            f"<p>{escape(self.caption)}</p><table><thead><tr><th>{header}</th></tr>"
            f"</thead><tbody>{''.join(rows)}</tbody></table><p>{self._note}</p>"
        )


class DistanceTable(StepTable):
    """What ``explain`` gives for a whole step. Distances are in the units that were clustered."""

    def __init__(self, run: Run, index: int) -> None:
        grid = distance_table(run, index, FEW_POINTS)
        caption = f"{heading(run, run.steps.outline[index])}. {run.metric.title} distances "
        caption += f"to each centroid, {run.scaler.name}"
        for row, winner in zip(grid["rows"], grid["winners"], strict=True):
            row.append(grid["header"][1 + winner])
        grid["header"].append("nearest")
        super().__init__(caption, grid, None, range(len(run.points)), run.names, "point")
        self.run, self.index = run, index

    @property
    def table(self) -> "pd.DataFrame":
        """A row for each point: its distance to each centroid, and then the ``nearest``."""
        import pandas as pd

        run, features = self.run, self.run.features
        distances, winners = _measure(run, self.index)
        names = pd.Index(run.names) if run.has_names else pd.RangeIndex(run.k)
        rows = pd.Index(features.row_names if features.labelled else features.index)
        table = pd.DataFrame(distances, rows[features.rows], names)
        table.insert(run.k, "nearest", names[winners], allow_duplicates=True)
        return table
