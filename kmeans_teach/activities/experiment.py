"""All that decides the run in a playground. Every change gives a new experiment, or an error."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from typing import Any, Self

from ..algorithm.checks import count_distinct
from ..algorithm.step import Floats
from ..run import Run, best_run, kmeans
from ..words import count, digits_apart, number
from .dataset import Dataset
from .places import in_original_units

SCALINGS: dict[str, Any] = {"standardise": True, "min-max": "minmax", "none": False}
METHODS: dict[str, dict[str, str]] = {
    "Lloyd": {},
    "MacQueen": {"method": "macqueen"},
    "Hartigan": {"method": "hartigan"},
    "Manhattan, means": {"metric": "manhattan"},
    "Manhattan, medians": {"metric": "manhattan", "center": "median"},
    "Manhattan, medoids": {"metric": "manhattan", "center": "medoid"},
    "medoids": {"center": "medoid"},
}


@dataclass(frozen=True, eq=False)
class Experiment:
    """Points, settings, and a start in original units."""

    dataset: Dataset
    start: Floats
    scaling: str = "standardise"
    logged: frozenset[int] = frozenset()  # among the dataset's features
    method: str = "Lloyd"
    swaps: bool = False
    init: str = "rows"  # how the next random start is drawn
    seed: int = 0
    # The lowest cost found for each problem. Experiments that come from this one share it.
    records: dict[tuple, float] = field(default_factory=dict)

    @property
    def options(self) -> dict[str, Any]:
        """The keywords of ``kmeans`` that set the problem, where they are not the default."""
        options: dict[str, Any] = {}
        if SCALINGS[self.scaling] is not True:
            options["standardize"] = SCALINGS[self.scaling]
        pair = self.dataset.pair
        if logged := [self.dataset.columns[feature] for feature in pair if feature in self.logged]:
            options["log"] = True if len(logged) == len(pair) else logged
        return options | METHODS[self.method]

    def moved(self, start: Floats) -> Self:
        """From this start, and with no swaps, so that the student sees where it leads."""
        return replace(self, start=start, swaps=False)

    def restarted(self, k: int | None = None, **changes: Any) -> Self:
        """With these changes and a fresh start: by default as large as now, if the data allows."""
        new = replace(self, **{"seed": self.seed + 1, **changes})
        features = new.dataset.features
        k = count_distinct(features.values, len(self.start)) if k is None else k
        run = kmeans(features, k, restarts=1, init=new.init, seed=new.seed, **new.options)
        return new.moved(run.scaler.undo(run.steps[0].centroids))

    def showing(self, axis: int, feature: int) -> Self:
        dataset = self.dataset.showing(axis, feature)
        if dataset.pair == self.dataset.pair[::-1]:  # the same picture, on its side
            return replace(self, dataset=dataset, start=self.start[:, ::-1])
        return self.restarted(dataset=dataset)

    @cached_property
    def run(self) -> Run:
        start, features = self.dataset.rounded(self.start), self.dataset.features
        return kmeans(features, len(start), init=start, swaps=self.swaps, **self.options)

    @property
    def best_cost(self) -> float:
        """The lowest cost found for this problem, by a search or by the student."""
        run, method = self.run, self.run.method
        points = sha256(run.points.tobytes()).hexdigest()
        problem = (points, run.k, method.metric.name, method.center.name)
        if problem not in self.records:
            options = self.options | {"method": "lloyd"}
            self.records[problem] = best_run(run.features, run.k, **options).cost
        self.records[problem] = min(self.records[problem], run.cost)
        return self.records[problem]

    @property
    def stuck(self) -> bool:
        return self.run.cost > self.best_cost * (1 + 1e-9)

    @property
    def score(self) -> str:
        cost, best, name, swaps = self.run.cost, self.best_cost, self.run.method.cost_title, ""
        if self.swaps:
            kept = self.run.n_swaps
            swaps = f" after {count(kept, 'swap')}" if kept else " with no swap that helps"
        if not self.stuck:
            challenge = "Can you find a start that gets stuck?"
            return f"{name} {number(cost)}{swaps}, the best found. {challenge}"
        digits = digits_apart(cost, best)
        word = "Stuck!" if cost > 1.02 * best else "A near miss."
        scores = f"{number(cost, digits)}{swaps}, against a best of {number(best, digits)}"
        return f"{word} {name} {scores}."

    @cached_property
    def ending(self) -> str:
        """How long the run takes and where its clusters end, for a reader who cannot see it."""
        run = self.run
        sentences = [f"The run ends after {count(run.n_iter, 'iteration')}."]
        for cluster, centroid in enumerate(run.steps.outline[-1].centroids):
            size, at = count(run.sizes[cluster], "point"), in_original_units(run, centroid)
            sentences.append(f"Cluster {cluster} has {size}, round ({', '.join(at)}).")
        return " ".join(sentences)

    def code(self, variable: str | None) -> str:
        start = self.dataset.rounded(self.start)
        keywords = {"k": len(start), **self.options, "init": start}
        if self.swaps:
            keywords["swaps"] = True
        arguments = ", ".join(f"{name}={value!r}" for name, value in keywords.items())
        return f"kt.kmeans({self.dataset.code(variable)}, {arguments})"
