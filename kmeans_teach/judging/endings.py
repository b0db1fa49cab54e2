"""Where many starts end up, and how often each way of starting finds the best answer."""

from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from ..algorithm.checks import whole_number
from ..algorithm.restarts import Attempt, Restarts
from ..algorithm.starts import STARTS
from ..progress import progress
from ..run import Run, kmeans
from ..words import count, listing, number, text_table
from .report import Illustrated
from .reruns import problem, rerun_from

if TYPE_CHECKING:
    from ..plots.paper import StyledFigure


def restarts(data: Any, k: int, *, tries: int = 100, **options: Any) -> "Endings":
    """Run each way of starting ``tries`` times, and see where they end: ``wss``, ``success``.

    ``options`` are those of ``kmeans``. The result's ``run(i)`` replays its i-th best ending.
    """
    if clash := {"init", "groups", "restarts"} & set(options):
        raise ValueError(f"This tries every way of starting, so leave out {listing(clash)}.")
    if options.get("swaps"):
        raise ValueError(
            "This compares the ways of starting, whose differences swaps would hide. Leave "
            "out swaps, or repair one ending with kt.kmeans(data, k, init=..., swaps=True)."
        )
    data, options = problem(data, options)
    tries = whole_number("tries", tries)
    run = kmeans(data, k, restarts=1, **options)
    examples: dict[tuple, Attempt] = {}
    seen: dict[str, Counter] = {init: Counter() for init in STARTS}
    with progress("restarts", tries * len(STARTS)) as advance:
        for init in STARTS:
            starts = Restarts(run.points, run.k, init, run.method, run.seed, advance)
            for attempt in starts.attempts(tries):
                ending = _ending(run, attempt)
                examples.setdefault(ending, attempt)
                seen[init][ending] += 1
    order = sorted(examples, key=lambda ending: float(ending[0]))
    counts = {init: [seen[init][ending] for ending in order] for init in STARTS}
    return Endings(run, [examples[ending] for ending in order], counts)


@dataclass(eq=False, repr=False)
class Endings(Illustrated):
    """The distinct end results of many single runs, best first.

    Attributes
    ----------
    wss, costs : the WSS and the cost of each distinct ending; for k-means they are the same
    counts : for each way of starting, how many of its runs reached each ending
    """

    template: Run
    examples: list[Attempt]
    counts: dict[str, list[int]]

    @property
    def wss(self) -> list[float]:
        return [attempt.wss for attempt in self.examples]

    @property
    def costs(self) -> list[float]:
        return [attempt.cost for attempt in self.examples]

    @property
    def totals(self) -> list[int]:
        """How many runs reached each ending, however they started."""
        return np.sum(list(self.counts.values()), axis=0).tolist()

    @property
    def success(self) -> dict[str, float]:
        """For each way of starting, the fraction of its runs that reached the lowest cost."""
        best = np.array(self.costs) <= self.costs[0] * (1 + 1e-9)
        return {init: float(np.dot(n, best) / sum(n)) for init, n in self.counts.items()}

    def run(self, ending: int = 0) -> Run:
        """A run that reaches this ending, to play or compare: 0 is the best, -1 the worst."""
        return rerun_from(self.template, self.examples[ending].start)

    def figure(self) -> "StyledFigure":
        from .charts.endings import endings_chart

        return endings_chart(self.costs, self.counts, self.success, self.run)

    def __repr__(self) -> str:
        rates = [[init, f"{rate:.0%}"] for init, rate in self.success.items()]
        best, worst = self.costs[0], self.costs[-1]
        return (
            f"{count(sum(self.totals), 'run')} ended in {count(len(self.costs), 'way')}, with "
            f"{self.template.method.cost_name} from {number(best)} to {number(worst)}\n"
            + text_table([["start", "reached the best"], *rates])
        )


def _ending(run: Run, attempt: Attempt) -> tuple[str, frozenset]:
    """What two runs share if they found the same clusters, whatever their numbers."""
    clusters = (np.packbits(own).tobytes() for own in run.is_nearest(attempt.end).T if own.any())
    return f"{attempt.cost:.9g}", frozenset(clusters)
