"""One moment of a run."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]  # points and centroids: one row each, one column per feature
Ints = NDArray[np.intp]  # labels (each point's cluster) and row numbers
NOBODY = np.empty(0, np.intp)


@dataclass(frozen=True)
class Swap:
    """Which centroid was moved to escape a local optimum, where to, and why.

    Attributes
    ----------
    cluster : whose centroid moved
    point : the point that it landed on, counting only the rows that were used
    loss : what losing that centroid would add to the cost, its points going to their next nearest
    rank : 1 if that is the smallest loss of any centroid, 2 if the second smallest, and so on
    gain : what an extra centroid on that point would take off the cost
    long_shot : True if it was one of many tried at random, after the promising swaps had failed
    nearby : True if it landed in its own cluster, or in that of the centroid nearest to it
    """

    cluster: int
    point: int
    loss: float
    rank: int
    gain: float
    long_shot: bool = False
    nearby: bool = False


@dataclass(frozen=True, eq=False)
class Step:
    """The state of k-means just after a start, an assign, an update or a swap.

    Attributes
    ----------
    kind : "start", "assign", "update" or "swap"
    iteration : 0 at the start; an assign and the update after it share a number
    centroids : one row per cluster
    labels : each point's cluster; None at the start
    wss : the within-cluster sum of squares; None at the start
    moved : the rows that changed cluster in this step; at the first assign, all of them
    cost : what the method tries to lower: WSS for k-means, otherwise the sum of plain distances
    swap : at a swap, which centroid moved and why
    repeats : if the run stops here in a cycle, the earlier iteration that ended just like this
    """

    kind: str
    iteration: int
    centroids: Floats
    # "| Any" spares every reader of a later step from ruling out the start's None.
    labels: Ints | Any = None
    wss: float | Any = None
    moved: Ints = field(default_factory=NOBODY.view)
    cost: float | Any = None
    swap: Swap | None = None
    repeats: int | None = None
    close_calls: Ints | None = None  # if known, the only moved points that may have been in a tie

    @property
    def converged(self) -> bool:
        """True for the assign that moves nobody, which is the last step unless a swap follows."""
        return self.kind == "assign" and len(self.moved) == 0

    def __post_init__(self) -> None:
        if self.cost is None:
            object.__setattr__(self, "cost", self.wss)
        for array in (self.centroids, self.labels, self.moved):
            if array is not None:
                array.setflags(write=False)

    def __repr__(self) -> str:
        facts = [repr(self.kind), f"iteration={self.iteration}"]
        if self.centroids.size <= 8:
            decimals = 3 - int(np.log10(min(np.abs(self.centroids).max(), 1) or 1))
            rounded = [[round(x, decimals) + 0 for x in row] for row in self.centroids.tolist()]
            facts.append(f"centroids={rounded}")
        if self.wss is not None:
            facts.append(f"wss={self.wss:.6g}")
        if self.cost != self.wss:
            facts.append(f"cost={self.cost:.6g}")
        if self.kind == "assign":
            facts.append(f"{len(self.moved)} moved")
        if self.converged:
            facts.append("converged")
        if self.repeats is not None:
            facts.append(f"repeats iteration {self.repeats}")
        return f"Step({', '.join(facts)})"
