"""Trying many starts: run each one to its end, and keep the lowest."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..progress import Advance, unwatched
from .checks import safe_origin
from .distances import chunks
from .history import History
from .methods import Method
from .numbering import Numbering
from .rules import first_lowest
from .sampling import sample
from .starts import STARTS, Pool
from .step import Floats, Ints, Step

REDRAWS = 30


@dataclass
class Attempt:
    """Where one start began and ended. ``pick_order`` lists its clusters in the order drawn."""

    start: Floats
    end: Floats
    wss: float
    cost: float
    pick_order: Ints
    history: History | None = None

    @classmethod
    def of(cls, history: History, pick_order: Ints) -> "Attempt":
        start, end = history.outline[0], history.outline[-1]
        return cls(start.centroids, end.centroids, end.wss, end.cost, pick_order, history)


class Restarts:
    """Draws random starts for these points and runs them, calling ``advance`` as it goes."""

    def __init__(
        self,
        points: Floats,
        k: int,
        init: str,
        method: Method,
        seed: int,
        advance: Advance = unwatched,
    ) -> None:
        self.points, self.k, self.method, self.advance = points, k, method, advance
        self.origin, self.numbering = safe_origin(points), Numbering(points, method.metric)
        self.pool = Pool(points - self.origin if self.origin.any() else points)
        self.draw, self.rng = STARTS[init], np.random.default_rng(seed)

    def attempts(self, count: int, pool: Pool | None = None) -> Iterator[Attempt]:
        """Run ``count`` fresh starts on every row, or on a sample, and note how each one ends."""
        pool, origin = pool or self.pool, self.origin
        for batch in chunks(count, self.k * sum(pool.points.shape), 1_000_000):
            starts = np.array([self.draw(pool, self.k, self.rng) for _ in range(count)[batch]])
            ends = self.method.ends(pool, starts)
            for start, (end, wss, cost) in zip(starts, ends, strict=True):
                self.advance(1)
                yield Attempt(start + origin, end + origin, wss, cost, np.arange(self.k))

    def best(self, count: int) -> tuple[Attempt, list[Attempt], int | None]:
        """The best of ``count`` starts, with its steps; all of them; and the size of any sample."""
        if count == 1:  # it wins without a comparison
            start = self.draw(self.pool, self.k, self.rng) + self.origin
            attempts = [Attempt(start, start, np.inf, np.inf, np.arange(self.k))]
        else:
            pool = sample(self.pool, self.k, self.rng)
            attempts = list(self.attempts(count, pool))
            if pool is not self.pool:
                history = self._run(attempts[_lowest(attempts)].start)
                winner = Attempt.of(*self.numbering.unless_worse(history, self._run))
                return winner, attempts, len(pool.points)

        redraws = REDRAWS
        while not attempts[best := _lowest(attempts)].history:
            attempts[best] = self._replay(attempts[best])
            # Numbers settle ties, so the replay can end otherwise, even out of order.
            if redraws and not self.numbering.in_order(attempts[best].end):
                attempts[best], redraws = next(self.attempts(1)), redraws - 1
        return attempts[best], attempts, None

    def _replay(self, attempt: Attempt) -> Attempt:
        """Run a start on every row and keep its steps, with clusters numbered by where they end."""
        order = self.numbering.order(attempt.end)
        history, numbers = self.numbering.renumber(self._run(attempt.start[order]), self._run)
        return Attempt.of(history, numbers[order.argsort()])

    def _run(self, start: Floats) -> History:
        return History(watched(self.method.steps(self.points, start, self.origin), self.advance))


def _lowest(attempts: list[Attempt]) -> int:
    return first_lowest(np.array([attempt.cost for attempt in attempts]))


def watched(steps: Iterator[Step], advance: Advance) -> Iterator[Step]:
    """The same steps, with a sign of life to the progress bar for each."""
    for step in steps:
        advance(0)
        yield step
