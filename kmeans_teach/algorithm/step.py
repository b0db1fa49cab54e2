"""One moment of a run."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]  # points and centroids: one row each, one column per feature
Ints = NDArray[np.intp]  # labels (each point's cluster) and row numbers


@dataclass(frozen=True, eq=False)
class Step:
    """The state of k-means just after a start, an assign or an update.

    Attributes
    ----------
    kind : "start", "assign" or "update"
    iteration : 0 at the start; an assign and the update after it share a number
    centroids : one row per cluster
    labels : each point's cluster; None at the start
    wss : the within-cluster sum of squares; None at the start
    moved : the rows that changed cluster in this step; at the first assign, all of them
    """

    kind: str
    iteration: int
    centroids: Floats
    # "| Any" spares every reader of a later step from ruling out the start's None.
    labels: Ints | Any = None
    wss: float | Any = None
    moved: Ints = field(default_factory=lambda: np.empty(0, np.intp))

    @property
    def converged(self) -> bool:
        """True for the assign that moves nobody, which is always the last step."""
        return self.kind == "assign" and len(self.moved) == 0

    def __post_init__(self) -> None:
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
        if self.kind == "assign":
            facts.append(f"{len(self.moved)} moved")
        return f"Step({', '.join(facts)}{', converged' * self.converged})"
