"""The distance between two points, written out for a hierarchy or DBSCAN."""

from dataclasses import dataclass

import numpy as np

from ..algorithm.step import Floats
from ..run import Clustering
from ..words import number, number_like, places_for
from .equations import distance_equations
from .measuring import MOST_TERMS
from .naming import point_title
from .panels import Panel
from .rounding import Result
from .values import point_values


def formula(run: Clustering, one: Floats, other: Floats, shown: Result) -> str:
    """How the distance between two positions comes to ``shown``."""
    if not run.columns:
        return "from the table"
    gaps, power = abs(one - other), run.metric.power
    largest = sorted(np.argsort(-gaps, kind="stable")[:4].tolist())
    digits = shown.places - places_for(float(run.metric.lengths(gaps)), 0)
    features = largest if len(gaps) > MOST_TERMS else None
    return distance_equations(one, other[np.newaxis], power, digits, features).formulas[0]


def blank_panel(run: Clustering, place: int) -> Panel:
    """With only the point's name and its values."""
    features, point = range(min(len(run.columns), MOST_TERMS)), run.points[place]
    if run.scaler.changes_values:
        shown = [number(round(point[feature], 12), 3) for feature in features]
    else:
        shown = [number_like(point[feature], run.spread[feature], 5) for feature in features]
    text = point_values(run, place, features, shown)
    title = point_title(run, place)
    return Panel(title=title, values=text, features=[], lines=[], verdict="", mean=[])


@dataclass(frozen=True, repr=False)
class Worked:
    """What ``explain`` gives for one point. ``mark`` goes beside each line that wins."""

    panel: Panel
    mark: str

    def __repr__(self) -> str:
        panel = self.panel
        rows = [": ".join(filter(None, [panel["title"], panel["values"]]))]
        for line in panel["lines"]:
            row = f"{line['tag']}: {line['formula']} = {line['result']}"
            rows.append(f"{row}  ← {self.mark}" if line["winner"] else row)
            if len(line["shares"]) > 1:
                parts = map("{} {}%".format, panel["features"], line["shares"])
                rows.append(f"    shares: {', '.join(parts)}")
        return "\n".join([*rows, panel["verdict"], *panel["mean"]])
