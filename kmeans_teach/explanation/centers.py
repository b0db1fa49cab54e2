"""How a centroid came from its cluster's points."""

from collections.abc import Sequence

import numpy as np

from ..algorithm.centers import MEAN, MEDIAN
from ..algorithm.step import Floats, Ints, Step
from ..data.scalers import Logged
from ..run import Run
from ..words import number_like, shorten
from .equations import mean_equation, median_equation, sum_equation
from .naming import points_called

FEATURE_BY_FEATURE = {MEAN: mean_equation, MEDIAN: median_equation}


def center_equations(
    run: Run, step: Step, cluster: int, features: Sequence[int] | None = None
) -> list[str]:
    """The working for a centroid at an update: a line for each feature, or one for a medoid.

    Examples
    --------
    >>> import kmeans_teach as kt
    >>> run = kt.kmeans([0, 9, 99], 1, log=True, standardize=False)
    >>> center_equations(run, run.steps[2], 0)
    ['ln(1 + x0): (0 + 2.303 + 4.605) / 3 = 6.908 / 3 = 2.303']
    """
    members, centroid = run.averaged(step, cluster), step.centroids[cluster]
    if len(members) == 0:
        return []
    if (equation := FEATURE_BY_FEATURE.get(run.method.center)) is None:
        return [_medoid(run, members, centroid)]
    lines = []
    for feature in range(len(centroid)) if features is None else features:
        name, values, spread, scaled_next = _plainest(run, members, feature)
        line = f"{name}: {equation(values, spread)}"
        lines.append(f"{line} → {number_like(centroid[feature], 1)}" if scaled_next else line)
    return lines


def _plainest(run: Run, members: Ints, feature: int) -> tuple[str, Floats, float, bool]:
    """A feature's name, values and spread in the plainest units in which its mean is taken.

    Linear scaling can wait until after the mean, and the last item says if there is any to come.
    """
    name, scaler = shorten(run.columns[feature], 28), run.scaler
    values, spread = run.features.values[:, feature][members], float(run.spread[feature])
    if isinstance(scaler, Logged):
        if scaler.logged[feature]:
            spread = float(np.log1p(spread / (1 + values.min())))
            name, values = f"ln(1 + {name})", np.log1p(values)
        scaler = scaler.then
    if not scaler.linear:
        return f"{name}, scaled", run.points[members, feature], 1, False
    return name, values, spread, scaler.changes_values


def _medoid(run: Run, members: Ints, centroid: Floats) -> str:
    distances = run.metric.lengths(run.points[members] - centroid)
    medoid = points_called(run, [members[distances.argmin()]], "Point")
    return f"{medoid} has the least total distance to them: {sum_equation(distances)}"
