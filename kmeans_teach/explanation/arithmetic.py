"""One point's arithmetic at one step: as numbers, and written out as on a blackboard."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..algorithm.step import Floats, Step
from ..run import Run
from ..words import count
from .centers import center_equations
from .equations import weighted_equations
from .measuring import Measurement
from .naming import called, nearest_called, point_title, points_called
from .narration import assigns_everyone
from .pairs import Worked
from .panels import Panel


def explain_point(run: Run, point: int | str, step: int = -1) -> "Explanation":
    """The distances from a point to the centroids of a step."""
    step = run.steps.position(step)
    return next(explanations(run, point, range(step, step + 1)))


def explanations(run: Run, point: int | str, steps: range) -> Iterator["Explanation"]:
    """``explain_point`` for consecutive steps, in one replay."""
    place, measured = run.features.locate(point), None
    previous = None if run.start_groups is None else int(run.start_groups[place])
    first = max(steps.start - 1, 0)
    for index, step in zip(range(first, steps.stop), run.steps.replay(first), strict=False):
        if index in steps:
            if measured is None or step.kind != "assign":
                measured = Measurement(run, place, step.centroids)
            yield Explanation(run, index, step, measured, None if previous == -1 else previous)
        if step.labels is not None:
            previous = int(step.labels[place])


@dataclass(frozen=True, eq=False, repr=False)
class Explanation:
    """Why a point is where it is. All the numbers are in the units that were clustered.

    Attributes
    ----------
    distances, squared_distances : one per centroid, by the run's metric
    squares : each feature's squared difference; one row per centroid
    shares : each feature's fraction of each squared distance, or of each Manhattan distance
    nearest : the winning centroid
    cluster : the cluster that the point is in at this step; None at the start
    """

    run: Run
    index: int
    step: Step
    measured: Measurement
    previous: int | None  # the point's cluster one step earlier, or the group that it started in

    @property
    def place(self) -> int:
        """The point's position among the rows that were clustered."""
        return self.measured.place

    @property
    def squares(self) -> Floats:
        return (self.run.points[self.place] - self.step.centroids) ** 2

    @property
    def distances(self) -> Floats:
        return self.measured.sums ** (1 / self.run.metric.power)

    @property
    def squared_distances(self) -> Floats:
        return self.measured.sums ** (2 / self.run.metric.power)

    @property
    def shares(self) -> Floats:
        return self.measured.shares

    @property
    def cluster(self) -> int | None:
        return None if self.step.labels is None else int(self.step.labels[self.place])

    @property
    def nearest(self) -> int:
        cluster, tied = self.cluster, self.measured.tied
        if cluster is not None and assigns_everyone(self.run, self.index):
            return cluster
        if len(tied) > 1 and assigns_everyone(self.run, self.index + 1):
            return int(self.run.steps[self.index + 1].labels[self.place])  # as the run settles it
        return cluster if cluster is not None and cluster in tied else tied[0]

    def working(self, most_lines: int = 50) -> Panel:
        """The arithmetic written out, for at most that many of the nearest centroids."""
        run, winner = self.run, self.nearest
        values, features, lines = self.measured.written(most_lines)
        title = point_title(run, self.place)
        if commentator := run.method.commentator:
            verdict, mean = commentator.verdict(self)
        else:
            verdict, mean = self._verdict(winner), self._center()
        return Panel(
            title=f"{title}: the {most_lines} nearest centroids" if run.k > most_lines else title,
            values=values,
            features=features,
            lines=[{**line, "winner": line["cluster"] == winner} for line in lines],
            verdict=verdict,
            mean=mean,
        )

    def _center(self) -> list[str]:
        if self.step.kind != "update":
            return []
        cluster = self.step.labels[self.place]
        return center_equations(self.run, self.step, cluster, self.measured.features)

    def _verdict(self, winner: int) -> str:
        run, cluster = self.run, self.cluster
        # Should rounding ever tip a run the other way from us, the two were as good as equal.
        tied = sorted({*self.measured.tied, winner})
        tie, fact = len(tied) > 1, nearest_called(run, tied)
        rule = "the lowest number wins" if winner == tied[0] else "a rounding error decides"
        won = f"{fact}, so {rule} and" if tie else f"{fact}, so"
        if cluster is None:
            return f"{won} the point will join cluster {called(run, winner)}."
        own = called(run, cluster)
        stays = f"{fact}, and in a tie" if tie else f"{fact}, so"
        if self.step.kind == "update":
            moved = self._moved(cluster)
            return moved if winner == cluster else f"{fact}, {self._outlook()}. {moved}"
        if self.step.kind == "swap":
            if winner == cluster:
                return f"{stays} the point will stay in cluster {own}."
            return f"{fact}, {self._outlook()}."
        if self.previous is None:
            return f"{won} the point joins cluster {own}."
        if self.previous != cluster:
            if run.method.weighs_sizes and not assigns_everyone(run, self.index):
                won = f"{self._costs(self.previous, cluster)}, so"
            return f"{won} the point switches from cluster {called(run, self.previous)} to {own}."
        if winner != cluster:
            return f"{fact}, but it is not this point's turn: it is still in cluster {own}."
        return f"{stays} the point stays in cluster {own}."

    def _moved(self, cluster: int) -> str:
        run, members = self.run, np.flatnonzero(self.step.labels == cluster)
        own, averaged = called(run, cluster), run.averaged(self.step, cluster)
        now = f"Centroid {own} is now the {run.method.center.name} of its"
        if len(averaged) == len(members):
            return f"{now} {count(len(members), 'point')}:"
        left_out = points_called(run, np.setdiff1d(members, averaged))
        taken = f"An empty cluster took {left_out}"
        if len(averaged) == 0:
            return f"{taken}, which left centroid {own} nothing to average."
        return f"{taken}. {now} {count(len(averaged), 'other point')}:"

    def _outlook(self) -> str:
        """What lies ahead for a point that is no longer with its nearest centroid."""
        if self.index == len(self.run.steps) - 1:
            return "but the run stops before the point can switch"
        if assigns_everyone(self.run, self.index + 1):
            return f"so the point will switch to cluster {called(self.run, self.nearest)} next"
        return "so the point will switch at its turn, if that still holds"

    def _costs(self, source: int, target: int) -> str:
        """Hartigan's reason for a switch, from the clusters' sizes before it."""
        sizes = np.bincount(self.step.labels, minlength=self.run.k).tolist()
        saves, adds = weighted_equations(
            [(sizes[source] + 1, sizes[source]), (sizes[target] - 1, sizes[target])],
            self.distances[[source, target]].tolist(),
        )
        return f"Leaving saves {saves} of WSS and joining adds {adds}"

    def __repr__(self) -> str:
        panel = self.working()
        for line in panel["lines"]:
            line["tag"] = f"to centroid {called(self.run, line['cluster'])}"
        return repr(Worked(panel, "nearest"))
