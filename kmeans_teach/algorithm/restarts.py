"""Trying many starts and keeping the best."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..progress import Advance, unwatched
from .checks import safe_origin
from .distances import SquaredDistances, chunks
from .fast.race import race
from .fast.side_by_side import RACE_FROM, SETTLED, side_by_side
from .history import History
from .lloyd import wss
from .methods import Method
from .numbering import Numbering
from .rules import lowest
from .starts import STARTS
from .step import Floats, Ints, Step

TOGETHER = 60_000  # rows × k up to which restarts reach their ends quickest side by side
PATIENCE = 20  # iterations in which a start that trails in a race must look like catching up


@dataclass
class Attempt:
    """Where one restart began and ended. ``pick_order`` lists its clusters in the order drawn."""

    start: Floats
    end: Floats
    wss: float
    cost: float
    pick_order: Ints
    history: History | None = None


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
        self.distances = SquaredDistances(points - self.origin if self.origin.any() else points)
        self.draw, self.rng = STARTS[init], np.random.default_rng(seed)

    def attempts(self, count: int, racing: bool = False) -> Iterator[Attempt]:
        """Run ``count`` fresh starts, noting only how each one ends, or in a race, would end."""
        n, method, points = len(self.points), self.method, self.distances.points
        for batch in chunks(count, max(n // 8, 1000 * self.k), 1_000_000):
            starts = self._starts(len(range(count)[batch]))
            if racing and n >= RACE_FROM and not method.one_at_a_time:
                costs = self.distances if method.lowers_wss else method.costs(points)
                ends, rough = race(method, costs, starts, PATIENCE, self.rng, advance=self.advance)
                # Err on the high side, or every start that draws level would have to be replayed.
                yield from self._ended(starts, ends, rough * (1 + SETTLED))
            elif method.plain and n * self.k <= TOGETHER:
                yield from self._ended(starts, *side_by_side(points, starts, method.max_iter))
            else:
                for start in starts + self.origin:
                    end = deque(self._steps(start), maxlen=1)[0]
                    self.advance(1)
                    yield Attempt(start, end.centroids, end.wss, end.cost, np.arange(self.k))

    def best(self, count: int) -> tuple[Attempt, list[Attempt]]:
        """The best of ``count`` attempts, run in full and with its steps; and all of them."""
        attempts = list(self.attempts(count, racing=True))
        redraws = 30 if len(self.points) < RACE_FROM else 2
        while True:
            index = int(lowest(np.array([attempt.cost for attempt in attempts])).argmax())
            if attempts[index].history:
                return attempts[index], attempts
            attempts[index] = replayed = self._replay(attempts[index])
            # Numbers settle ties, so the replay can end otherwise, even out of order.
            if redraws and not self.numbering.in_order(replayed.end):
                attempts[index], redraws = next(self.attempts(1, racing=True)), redraws - 1

    def _starts(self, count: int) -> Floats:
        """Starts are drawn several at a time, since one pass over the points serves them all."""
        sizes = [len(range(count)[some]) for some in chunks(count, len(self.points), 1_000_000)]
        return np.concatenate([self.draw(self.distances, self.k, size, self.rng) for size in sizes])

    def _ended(self, starts: Floats, ends: Floats, costs: Floats) -> Iterator[Attempt]:
        self.advance(len(starts))
        points, origin = self.distances.points, self.origin
        for start, end, cost in zip(starts, ends, costs.tolist(), strict=True):
            squares = cost
            if not self.method.lowers_wss:
                squares = wss(points, self.method.metric.assign(points, end), end)
            yield Attempt(start + origin, end + origin, squares, cost, np.arange(self.k))

    def _replay(self, attempt: Attempt) -> Attempt:
        """Run an attempt in full to keep its steps, with clusters numbered by where they end."""
        order = self.numbering.order(attempt.end)
        history, numbers = self.numbering.renumber(self._run(attempt.start[order]), self._run)
        start, end = history.outline[0].centroids, history.outline[-1]
        return Attempt(start, end.centroids, end.wss, end.cost, numbers[order.argsort()], history)

    def _run(self, start: Floats) -> History:
        return History(self._steps(start))

    def _steps(self, start: Floats) -> Iterator[Step]:
        return watched(self.method.steps(self.points, start, self.origin), self.advance)


def watched(steps: Iterator[Step], advance: Advance) -> Iterator[Step]:
    """The same steps, with a sign of life to the progress bar for each."""
    for step in steps:
        advance(0)
        yield step
