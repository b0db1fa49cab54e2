"""DBSCAN in words: a sentence for each step, and why a point is core, border or noise."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

import numpy as np

from ..algorithm.dbscan import within
from ..algorithm.step import Ints
from ..run.density import Density
from ..words import count, listing, ordinal, places_for
from .measuring import digits_shown
from .naming import FEW_POINTS, called, clusters_called, point_labels, points_called
from .pairs import blank_panel, formula
from .panels import Grid, Panel, PanelLine
from .rounding import Result
from .table import StepTable

MOST_LINES = 3
RECIPE_LINES = {"start": 0, "count": 0, "begin": 1, "grow": 2, "noise": 4}


def recipe(found: Density) -> list[str]:
    return [
        f"A core point has {found.min_samples:,} or more points within eps = {found.eps_written}",
        "Begin a cluster at a core point that is not in one yet",
        "Add the points within eps of its core points",
        "Repeat 3 until it stops growing, then go to 2",
        "The points that are left are noise",
    ]


def heading(found: Density, index: int) -> str:
    step = found.steps[index]
    if step.kind in ("begin", "grow"):
        return f"Cluster {called(found, step.cluster)} {step.kind}s"
    return {"start": "Start", "count": "Core points", "noise": "Noise"}[step.kind]


def sentences(found: Density) -> list[str]:
    start = (
        f"No point has a cluster yet. A point's neighbours lie within eps = {found.eps_written}."
    )
    growing = ("; ".join(_growth(found, index)) + "." for index in range(2, len(found.steps) - 1))
    return [start, _count(found), *growing, _noise(found)]


def _who(found: Density, places: Ints) -> str:
    """In a small table, the points' names in brackets."""
    few = len(places) and len(found.points) <= FEW_POINTS
    return f" ({points_called(found, places)})" if few else ""


def _count(found: Density) -> str:
    core = found.steps[1].points
    enough = f"{found.min_samples:,} or more points within eps"
    if len(core) == 0:
        return f"No point has {enough}, counting itself, so there are no core points."
    if len(core) == 1:
        return f"1 point{_who(found, core)} has {enough}, counting itself, so it is a core point."
    return (
        f"{len(core):,} points{_who(found, core)} have {enough}, counting themselves, so they are "
        "core points."
    )


def _growth(found: Density, index: int) -> Iterator[str]:
    step, cluster = found.steps[index], called(found, found.steps[index].cluster)
    joined = step.points
    if step.kind == "begin":
        first = step.sources[:1]
        joined = np.setdiff1d(joined, first)
        yield f"Cluster {cluster} begins at the first unclustered core point{_who(found, first)}"
        if len(joined):
            yield f"it takes in {_kinds(found, joined)} within eps of that point"
    else:
        newcomers = _kinds(found, joined)
        yield f"Cluster {cluster} takes in {newcomers} within eps of its newest core points"
    if found.steps[index + 1].kind != "grow":
        size = count(found.sizes[step.cluster], "point")
        yield f"it can reach no more, so it is complete, with {size}"


def _kinds(found: Density, places: Ints) -> str:
    core = found.is_core[places]
    kinds = {"core point": places[core], "border point": places[~core]}
    return listing(
        f"{count(len(some), kind)}{_who(found, some)}" for kind, some in kinds.items() if len(some)
    )


def _noise(found: Density) -> str:
    noise = found.steps[-1].points
    ending = f"DBSCAN ends with {count(found.k, 'cluster')}."
    if missing := len(found.features.left_out):
        ending += (
            f" Left out for a missing value, and not counted as noise: {count(missing, 'row')}."
        )
    if len(noise) == 0:
        return f"Every point is in a cluster, so there is no noise. {ending}"
    verb, they = ("is", "it is") if len(noise) == 1 else ("are", "they are")
    who = f"{count(len(noise), 'point')}{_who(found, noise)}"
    return f"{who} {verb} not within eps of any core point, so {they} noise. {ending}"


def panels(found: Density, place: int, steps: range, most_lines: int) -> Iterator[Panel]:
    """A line's ``cluster`` is the point that it measures to."""
    near, distances = found.neighbours(place), found.distances_from([place])[0]
    ranked = np.lexsort([distances, ~np.isin(np.arange(len(distances)), near)])
    # The points that decide it: the last that a core point needs, the next, and some before.
    others = ranked[ranked != place][: found.min_samples][-min(most_lines, MOST_LINES) :].tolist()
    panel = blank_panel(found, place)
    panel["lines"] = [
        _line(found, place, other, distances[other], other in near) for other in others
    ]
    last = min(found.min_samples, len(distances) - 1)
    if last > len(others):
        span = f"{ordinal(last - len(others) + 1)} to {ordinal(last)}"
        panel["mean"].append(f"The distances are to the {span} nearest of the other points.")
    why = _why(found, place, near)
    for step in steps:
        yield {**panel, "verdict": f"{why} {_standing(found, place, near, step)}".strip()}


def _line(found: Density, place: int, other: int, distance: float, near: bool) -> PanelLine:
    """With enough digits to see which side of eps the distance is on."""
    eps, inside = Decimal(f"{found.eps:.12g}"), within(np.array(distance), found.eps)
    for digits in range(digits_shown(found), 13):
        shown = Result(distance, places_for(distance, digits))
        if (shown.value <= eps) == inside:
            break
    return PanelLine(
        cluster=other,
        tag=f"to {points_called(found, [other])}",
        formula=formula(found, found.points[place], found.points[other], shown),
        result=str(shown),
        shares=[],
        winner=near,
    )


def _why(found: Density, place: int, near: Ints) -> str:
    text = (
        f"Counting itself, it has {count(len(near), 'point')} within eps = {found.eps_written}"
        f"{_who(found, near)}."
    )
    if place in found.overruled:
        doubtful = points_called(found, found.overruled[place])
        text += f" The distance to {doubtful} is almost exactly eps, so rounding errors decided."
    least = f"min_samples = {found.min_samples:,}"
    if found.is_core[place]:
        return f"{text} That is at least {least}, so it is a core point."
    cores = int(found.is_core[near].sum())
    if cores == 0:
        return f"{text} That is fewer than {least}, and none is a core point, so it is noise."
    some = "1 of them is a core point" if cores == 1 else f"{cores:,} of them are core points"
    return f"{text} That is fewer than {least}, but {some}, so it is a border point."


def _standing(found: Density, place: int, near: Ints, index: int) -> str:
    """Where the point is at this step."""
    joins = int(found.joined_at[place])
    step = found.steps[joins]
    if step.kind == "noise":
        return ""
    if index < joins:
        return "No cluster has reached it yet."
    cluster, source = called(found, step.cluster), step.sources[step.points.searchsorted(place)]
    if source == place:
        return f"Cluster {cluster} {'begins' if index == joins else 'began'} here."
    text = f"It {'joins' if index == joins else 'joined'} cluster {cluster} through "
    text += f"{points_called(found, [source])}."
    if found.is_core[place]:
        return text
    reached = found.joined_at[near[found.is_core[near]]]
    later = {found.steps[at].cluster for at in reached if at <= index} - {step.cluster}
    if later:
        text += f" It is also near {clusters_called(found, sorted(later))}, but stays in the first."
    return text


def point_table(found: Density, index: int) -> StepTable:
    """Each point's count of neighbours, and what is known of it after a step."""
    kinds, rows = found.kinds[found.features.rows].tolist(), list[list[Any]]()
    for place, (kind, joins) in enumerate(zip(kinds, found.joined_at.tolist(), strict=True)):
        cluster = found.steps[joins].cluster
        known = index >= (1 if kind == "core" else joins)
        name = found.names[cluster] if index >= joins and cluster >= 0 else ""
        rows.append([int(found.counts[place]), kind if known else "", name])
    names = point_labels(found, range(len(found.points)))
    header = ["within eps", "kind", "cluster"]
    shown = [
        [name, f"{n:,}", *rest] for name, (n, *rest) in zip(names[:FEW_POINTS], rows, strict=False)
    ]
    caption = (
        f"{heading(found, index)}. The points within eps = {found.eps_written} of each point, "
    )
    caption += f"counting itself, {found.scaler.name}"
    return StepTable(caption, Grid(header=["point", *header], rows=shown), rows, names, header)
