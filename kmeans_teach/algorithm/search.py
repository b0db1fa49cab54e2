"""From points to the steps that are kept: one start or the best of many, and then any swaps."""

from dataclasses import dataclass

import numpy as np

from ..progress import progress
from .checks import one_of, safe_origin
from .history import History
from .methods import Method
from .restarts import Restarts, watched
from .starts import STARTS
from .step import Floats, Ints, Step
from .swaps import swap_until_stuck


@dataclass(frozen=True, eq=False)
class Tried:
    """How each start ended, and the order in which the winner's centroids were drawn."""

    wss: Floats
    costs: Floats
    pick_order: Ints
    sample: int | None = None  # how many points the starts were compared on, if not on all

    @property
    def contest(self) -> str:
        """How the start was chosen, in words. Empty if there was only one."""
        where = f" on a sample of {self.sample:,} points" if self.sample else ""
        return f"the best of {len(self.wss):,} starts{where}" if len(self.wss) > 1 else ""

    @classmethod
    def once(cls, end: Step) -> "Tried":
        return cls(np.array([end.wss]), np.array([end.cost]), np.arange(len(end.centroids)))


def search(
    points: Floats,
    k: int,
    start: str | Floats,
    method: Method,
    restarts: int,
    swaps: bool,
    seed: int,
) -> tuple[History, Tried]:
    """Run from these centroids, or from ``restarts`` random starts of this kind."""
    with progress("k-means", restarts) as advance:

        def run(centroids: Floats) -> History:
            return History(watched(method.steps(points, centroids, origin), advance))

        def with_swaps(history: History) -> History:
            rng = np.random.default_rng(seed)
            more = swap_until_stuck(points, history[-1], method, origin, rng)
            history.extend(watched(more, advance))
            return history

        if not isinstance(start, str):
            origin = safe_origin(points, start)
            history = run(start)
            tried = Tried.once(history.outline[-1])
            return with_swaps(history) if swaps else history, tried

        tries = Restarts(points, k, one_of("init", start, STARTS), method, seed, advance)
        best, attempts, sample = tries.best(restarts)
        assert best.history
        history, origin, pick_order = best.history, tries.origin, best.pick_order
        if swaps:
            history, numbers = tries.numbering.unless_worse(
                with_swaps(history), lambda centroids: with_swaps(run(centroids))
            )
            pick_order = numbers[pick_order]
        wss, costs = np.array([[attempt.wss, attempt.cost] for attempt in attempts]).T
        return history, Tried(wss, costs, pick_order, sample)
