"""The runs on which a student's functions are tried, and the tasks that those runs set.

``tests/support/mutants.py`` generates wrong programs, and finds runs for any that pass.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from ..algorithm.step import Step
from ..run import Run, kmeans

PLANE = np.column_stack(
    [[12, 8, 7, 10, 7, 5, 10, 3, 6, 2, 7], [6, 9, 5, 5, 11, 10, 12, 8, 12, 11, 1]]
)
START = np.array([[6, 6], [6, 5], [9, 12]])
# From the first two of these, each assign moves only one more, so the run takes 58 iterations.
CHAIN = """0 1002 1275 1416 1507 1573 1624 1664 1699 1728 1754 1777 1798 1817 1834 1851 1866 1880
    1894 1907 1920 1932 1944 1956 1967 1978 1989 2000 2011 2022 2033 2044 2055 2066 2077 2089 2100
    2113 2125 2138 2152 2166 2181 2197 2214 2232 2252 2274 2298 2326 2357 2395 2440 2497 2570 2660
    2704 5000"""
# The points and starts that expose the generated programs which pass every other case.
FOUND = [
    ([[-3, -1], [-2, -2], [3, -3], [3, 3], [1, 2], [3, 3]], [[-1, 1], [-2, 2]]),
    ([[4, 8], [7, 6], [2, 3], [1, 0], [0, 8], [4, 1], [4, 6], [5, 7]], [[5, 4], [2, 6]]),
    ([[9, 0], [9, 6], [2, 2], [5, 4], [2, 3], [5, 2], [8, 6], [3, 3]], [[7, 0], [0, 4], [4, 3]]),
    ([[3, 0], [2, 1], [0, 0], [0, 0], [1, 3], [2, 1], [2, 2], [1, 0], [2, 2]], [[3, 2], [1, 1]]),
    ([[6, 0], [5, 8], [9, -3], [7, 6], [2, 9]], [[0, 2], [-1, 1], [3, 1], [-1, 7]]),
    (
        [[-2, 6], [8, 6], [1, -3], [7, 3], [3, 1], [8, 0], [4, 7], [5, 4], [-3, -1]],
        [[9, 6], [8, 6]],
    ),
    (
        [[1, 2, 0], [1, 1, 2], [3, 2, 3], [2, 1, 1], [1, 3, 0], [0, 0, 1]],
        [[1, 0, 0], [3, 3, 1], [1, 2, 3]],
    ),
    (
        [[2, 2, 2], [0, 0, 0], [0, 0, 0], [2, 1, 2], [3, 1, 2], [2, 3, 3], [2, 2, 2]],
        [[1, 0, 2], [2, 0, 2], [1, 2, 1], [0, 0, 2]],
    ),
]
# A loop may fairly stop when the centroids move very little.
NOT_FOR_LOOPS = ("the run with close calls", "the run with very small numbers")
# It is there for loops. Its steps are alike, so assign and update get only the first and the last.
LONG = "the run with many iterations"


@cache
def cases() -> dict[str, Run]:
    """By what each has. The small ones come first, since their arithmetic is easy to follow."""
    wide = np.random.default_rng(0).normal(scale=5, size=(60, 6)).round(1)
    chain = np.array([[float(x), 0] for x in CHAIN.split()])
    tiny = np.array([[x, 0] for x in (0, 16, 30, 44, 60, 74, 88, 104)]) / 1000
    upright = np.array([[0, 0, z] for z in [*1000 * tiny[:, 0], *range(-500, -400)]])
    tables: dict[str, Any] = {
        "eleven points": (PLANE, START),
        "a tie": ([[0, 0], [1, 3], [3, 1], [5, 3], [7, 0]], [[1, 1], [5, 1]]),
        "three features": (
            [[1, 0, 9], [0, 1, 1], [4, 1, 8], [5, 0, 0], [3, 7, 7], [1, 7, 0], [6, 1, 2]],
            [[4, 4, 9], [0, 0, 0]],
        ),
        "repeated points and a lone one": (
            [[1, 1], [1, 1], [1, 1], [2, 5], [9, 8], [3, 1], [3, 1]],
            [[1, 1], [8, 8]],
        ),
        "its first point alone at the origin": ([[0, 0], [6, 1], [7, 4], [9, 2]], [[1, 2], [6, 3]]),
        "close calls": (
            [[5, 0], [5.02, 0], [3.53, 3.53], [3.55, 3.55], [12, 9]],
            [[0, 0], [10.02, 0], [7.08, 7.08]],
        ),
        "large and negative numbers": (PLANE * 90_001 - 400_000, [[-3e5, 0], [0, 3e5]]),
        "very large numbers": (PLANE * 3e8, START * 3e8),
        "very small numbers": (PLANE / 70_000, START / 70_000),
        "small moves": (tiny, tiny[:2]),
        "six features and twelve centroids": (wide, wide[:12]),
        "many points, which switch one at a time": (upright, upright[[0, 1, -1]]),
        "an empty cluster": (PLANE, [[6, 4], [22, 1], [7, 9]]),
        "its last cluster empty": (PLANE, [[6, 4], [7, 9], [22, 1]]),
        **{f"points {points} and start {start}": (points, start) for points, start in FOUND},
        "many iterations": (chain, chain[:2]),
    }
    return {
        f"the run with {case}": kmeans(points, len(start), init=start, standardize=False)
        for case, (points, start) in tables.items()
    }


@dataclass(frozen=True)
class Task:
    """One step of one case, for a function to repeat. A loop's is the last step."""

    case: str
    run: Run
    step: int
    inputs: tuple[Any, ...]
    right: Step
    empty: list[int]  # the clusters that the function has to update, although they have no points


def tasks(name: str, given: Run | None = None) -> list[Task]:
    """Those with an empty cluster come last, so that a mistake there can be put down to it."""
    found = [] if given is None else list(_tasks_in(given, "the run that you gave", name))
    if given is None or given.method.lowers_wss:  # our cases are all k-means
        found += _our_tasks(name)
    fair = (task for task in found if not task.empty or task.run.method.empty == "stay")
    return sorted(fair, key=lambda task: bool(task.empty))


@cache
def _our_tasks(name: str) -> list[Task]:
    return [task for case, run in cases().items() for task in _tasks_in(run, case, name)]


def _tasks_in(run: Run, case: str, name: str) -> Iterator[Task]:
    steps = list(run.steps)
    if name == "loop":
        # A loop may break a tie its own way, and so end somewhere else.
        if case not in NOT_FOR_LOOPS and run.converged and not any(map(run.has_tie, steps)):
            inputs: tuple[Any, ...] = run.points, steps[0].centroids
            yield Task(case, run, len(steps) - 1, inputs, steps[-1], _empty(steps[1:]))
        return
    places = [place for place, step in enumerate(steps) if step.kind == name]
    for place in [places[0], places[-1]] if case == LONG else places:
        before, step = steps[place - 1 : place + 1]
        if name == "assign":
            yield Task(case, run, place, (run.points, before.centroids), step, [])
        else:
            inputs = run.points, before.centroids, before.labels
            yield Task(case, run, place, inputs, step, _empty([step]))


def _empty(steps: list[Step]) -> list[int]:
    clusters = range(len(steps[0].centroids))
    return [cluster for cluster in clusters if any(cluster not in step.labels for step in steps)]
