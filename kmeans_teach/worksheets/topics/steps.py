"""A run of k-means by hand: a table for each assign, and the centroids after each update."""

from collections.abc import Iterator, Sequence

import numpy as np

from ...run import Run
from ...words import listing, number_like
from ..question import Blank, Diagram, Line, Section, SheetQuestion, ask, coordinates, each_at
from .solution import Iteration, Solution, places_needed


def steps_question(solution: Solution, note: str = "") -> SheetQuestion:
    run, start = solution.run, solution.iterations[0].centroids
    numbered = [f"{n}. {text}" for n, text in enumerate(solution.instructions(), start=1)]
    codes = _typeable(run.names, "")
    legend = listing(map("{} for {}".format, codes, run.names))
    sizes = [*(step.cost for step in run.steps.outline[1:]), *run.spread]
    design = f"{len(run.points)} points in {len(run.columns)}-D, k = {run.k}"
    return SheetQuestion(
        f"k-{run.method.center.name}s by hand",
        [note, *numbered] if note else numbered,
        [_part(solution, iteration) for iteration in solution.iterations],
        {"points": solution.points, "start": start},
        *_diagrams(solution),
        variety=f"{design}, {run.metric.title}",
        decimals=max([2, *(places_needed(size) for size in sizes if size > 1e-20 * run.total_ss)]),
        typing_advice="" if codes == run.names else f"For a cluster, type {legend}.",
    )


def _typeable(names: Sequence[str], prefix: str) -> list[str]:
    """The names, if they are safe in a bank and cannot be confused. Otherwise numbers from 1."""
    simple = all(name.isascii() and name.isalnum() and len(name) <= 12 for name in names)
    if simple and len({name.lower() for name in names}) == len(names):
        return list(names)
    return [f"{prefix}{number}" for number in range(1, len(names) + 1)]


def _part(solution: Solution, iteration: Iteration) -> Section:
    number = iteration.step.iteration
    places: list[str | Blank] = [at if number == 1 else Blank(at) for at in iteration.centroids]
    introduction: list[str | Blank] = []
    for cluster, place in enumerate(places):
        link = "Centroid" if cluster == 0 else "," if cluster < len(places) - 1 else " and"
        introduction += [f"{link} {solution.called[cluster]} is at ", place]
    introduction.append(f". The table has {solution.measure}s.")
    working = [[iteration.cost], *iteration.working]
    if iteration is solution.iterations[-1]:
        working.append([solution.ending])
    table, asked = list(_table(solution, iteration)), list(_asked(solution, iteration))
    return Section(f"Iteration {number}", introduction, table, asked, working)


def _table(solution: Solution, iteration: Iteration) -> Iterator[Line]:
    """A bank asks for the distances at the first assign only."""
    run, step = solution.run, iteration.step
    codes, first = _typeable(run.names, ""), step.iteration == 1
    sums = run.metric.sums(run.points, step.centroids)
    distances = sums if solution.squared else sums ** (1 / run.metric.power)
    yield ["point", coordinates(solution.columns), *(f"to {name}" for name in run.names), "cluster"]
    for place, point in enumerate(_typeable(solution.labels, "point")):
        name, own = f"iteration{step.iteration}_{point}", step.labels[place]
        cells = [
            Blank(shown, f"{name}_to_{codes[c]}" if first else "", distances[place, c], c == own)
            for c, shown in enumerate(iteration.distances[place])
        ]
        switched = " (switched)" if place in step.moved and not first else ""
        answer = float(codes[own]) if codes[own].isdigit() else codes[own]
        cluster = Blank(run.names[own] + switched, f"{name}_cluster", answer)
        yield [solution.labels[place], solution.points[place], *cells, cluster]


def _asked(solution: Solution, iteration: Iteration) -> Iterator[Line]:
    run, step = solution.run, iteration.step
    name, cost = f"iteration{step.iteration}", run.method.cost_name
    yield [f"After this assign, and before any update, {cost} = ", ask(f"{name}_{cost}", step.cost)]
    if iteration.update is None:
        return
    features = _typeable(solution.columns, "feature")
    for cluster, code in enumerate(_typeable(run.names, "")):
        line: list[str | Blank] = [f"The new centroid {solution.called[cluster]} has "]
        for f, value in enumerate(iteration.update.centroids[cluster]):
            line.append(f"{', ' if f else ''}{solution.columns[f]} = ")
            line.append(ask(f"{name}_centroid_{code}_{features[f]}", value))
        yield line


def _diagrams(solution: Solution) -> tuple[Diagram | None, Diagram | None]:
    """For the sheet and the key. The axes share a scale, so that nearer looks nearer."""
    run, start = solution.run, solution.iterations[0].centroids
    spans = np.ptp(run.points, axis=0)
    if len(spans) > 2 or spans.max() > 10 * spans.min():  # a sliver could not be read
        return None, None
    centroids = [step.centroids for step in run.steps.outline[::2]]
    points = each_at(solution.labels, solution.points)
    seen = f"The points, by {listing(solution.columns)}: {points}. "
    seen += f"The centroids start with {each_at(run.names, start)}."
    ending = f"{seen} They end with {each_at(run.names, final_centroids(run))}."
    before = "The squares are the starting centroids."
    after = "The squares are the final centroids, and the crosses are where they were before."
    drawn = run.points, solution.labels, solution.columns
    return (
        Diagram(*drawn, seen, before, centroids[:1], run.names),
        Diagram(*drawn, ending, after, centroids, run.names),
    )


def final_centroids(run: Run) -> list[str]:
    return [coordinates([*map(number_like, centroid, run.spread)]) for centroid in run.centroids]
