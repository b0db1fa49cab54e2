"""Starts worth watching. The default start is so good that it often leaves nothing to see."""

from typing import Any, NamedTuple

import numpy as np

from ..algorithm.checks import whole_number
from ..algorithm.rules import TIE
from ..algorithm.step import Floats
from ..data.features import choose_features
from ..progress import progress
from ..run import Run, best_run, kmeans
from ..words import count, listing, number

IDEAL_LENGTH = 8  # iterations that a class will sit through
APART = 0.08  # of the data's width: two centroids that are nearer hide each other in a picture
CLEARLY_WORSE = 1.05  # times the best cost


class LectureStarts(NamedTuple):
    """Two runs to show a class."""

    slow: Run  # takes its time to reach the best answer that was found
    stuck: Run | None  # converges on a clearly worse one; None if no start did

    def __repr__(self) -> str:
        slow, stuck = self
        lines = [f"{slow.method.title}, {slow.headline}", f"slow: {_course(slow)}, the best found"]
        if stuck is None:
            lines.append(
                f"stuck: None, as no start ended {CLEARLY_WORSE - 1:.0%} or more above that"
            )
        else:
            lines.append(f"stuck: {_course(stuck)}, and stays there")
        return "\n".join([*lines, *slow.notes])


def _course(run: Run) -> str:
    return (
        f"{run.method.cost_name} goes from {number(run.steps.outline[1].cost)} to "
        f"{number(run.cost)} in {count(run.n_iter, 'iteration')}"
    )


def lecture_starts(
    data: Any, k: int, *, columns: Any = None, seed: int | None = 0, **options: Any
) -> LectureStarts:
    """Try many starts from random rows, and keep a ``slow`` one and a ``stuck`` one.

    ``options`` are those of ``kmeans`` for the scaling and the method.

    Examples
    --------
    >>> import kmeans_teach as kt
    >>> slow, stuck = lecture_starts(kt.load("shop_visits"), 4)
    >>> slow.n_iter > 4, stuck.wss > 2 * slow.wss
    (True, True)
    """
    if taken := [f"{name}=" for name in ("init", "groups", "restarts", "swaps") if name in options]:
        raise ValueError(f"lecture_starts chooses the starts itself. Leave out {listing(taken)}.")
    features = choose_features(data, columns)
    best = best_run(features, whole_number("k", k), seed=seed, **options)
    tries = int(np.clip(3_000_000 // (features.values.size * best.k), 8, 100))

    def from_rows(turn: int) -> Run:
        return kmeans(features, k, init="rows", restarts=1, seed=best.seed + turn, **options)

    # Each run holds a copy of the points, so keep only the two that lead so far.
    slow, stuck = kmeans(features, k, init=_last_start(best), **options), None
    with progress("trying starts", tries) as advance:
        for run in map(from_rows, range(tries)):
            if run.cost < slow.cost * (1 - TIE):
                slow = run
            elif run.cost <= slow.cost * (1 + TIE):
                slow = max(slow, run, key=_worth_watching)
            if run.converged and run.cost > best.cost * CLEARLY_WORSE:
                stuck = max(stuck or run, run, key=_plainly_stuck)
            advance(1)
    return LectureStarts(slow, stuck)


def _last_start(run: Run) -> Floats:
    """Centroids from which a run with no swaps ends where this one did."""
    starts = [step for step in run.steps.outline if step.kind in ("start", "swap")]
    return run.scaler.undo(starts[-1].centroids)


def _worth_watching(run: Run) -> tuple[bool, float, float]:
    """Neither over at once nor endless; then, the further that the cost has to fall the better."""
    return _starts_apart(run), -abs(run.n_iter - IDEAL_LENGTH), run.steps.outline[1].cost


def _plainly_stuck(run: Run) -> tuple[bool, bool, float]:
    return bool(run.sizes.all()), _starts_apart(run), run.cost


def _starts_apart(run: Run) -> bool:
    start = run.steps.outline[0].centroids
    gaps = np.linalg.norm(start[:, np.newaxis] - start, axis=2)[np.triu_indices(run.k, 1)]
    return bool((gaps > APART * np.ptp(run.points, axis=0).max()).all())
