"""What is wrong with this clustering, if anything, and what to try."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from ..algorithm.checks import count_distinct
from ..data.sampling import sample
from ..progress import progress
from ..run import Run, as_run
from ..run.matching import disagreements
from ..words import count, fixed, listing, number, shorten
from .choosing import Choice
from .distortions import scale, skew
from .finding import Finding
from .other_methods import chained_groups, leak, neighbour_links, spread_groups, unstretched
from .outliers import has_small_group, outliers
from .reruns import best_rerun, distance_options
from .structure import Structure

SURVEY_ROWS = 600  # other shapes and other k are sought on a sample of this many rows


@dataclass(eq=False, repr=False)
class Diagnosis(Sequence[Finding]):
    """The findings about a run: none, if it looks sound."""

    run: Run
    findings: list[Finding]
    structure: Structure

    @classmethod
    def of(cls, run: Run) -> Self:
        with progress("diagnosing", 3) as advance:
            best = best_rerun(as_run(run), run.k)
            advance(1)
            structure = Structure.of(run)
            advance(1)
            start = _start(run, best)
            # The rest is asked of the best run, so as not to blame the data for a bad start.
            faults = _faults(run, best if start else run, structure)
        return cls(run, list(filter(None, [_empty(run), start, *faults])), structure)

    def __getitem__(self, index: Any) -> Any:
        return self.findings[index]

    def __len__(self) -> int:
        return len(self.findings)

    def __repr__(self) -> str:
        if self.findings:
            return "\n".join(map(repr, self.findings))
        if self.structure.separate or (self.structure.one_cloud and self.run.k > 1):
            return "No fault found in the start, the scaling, the outliers, the shapes or k."
        return f"No fault found.\n{self.structure!r}"


def _faults(run: Run, best: Run, structure: Structure) -> list[Finding | None]:
    """Each fault would pass for the ones after it, so the search stops at the first."""
    # A feature can also be wide because the clusters really are strung out along it.
    if (wide := scale(run)) and not (structure.separate and _clear_cut(run)):
        return [wide]
    if lean := skew(best):
        return [lean, _slices(best, structure)]  # skew cannot pass for a gap, or hide one
    if strays := outliers(best):
        if best is not run:
            strays = replace(strays, evidence=f"{strays.evidence} That is from the better start.")
        return [strays]
    if structure.one_cloud:
        return [_slices(best, structure)]
    if run.k == 1 and not structure.separate:
        return []
    return [_shape(best) or _k(best, asked=run)]


def _empty(run: Run) -> Finding | None:
    empty = [shorten(run.names[cluster]) for cluster in np.flatnonzero(run.sizes == 0)]
    if not empty:
        return None
    return Finding(
        "empty",
        f"No point belongs to cluster {listing(empty, last='or')}, so this run has only "
        f"{run.k - len(empty)} of its {run.k} clusters.",
        'Use the default start, or empty="relocate".',
        restarts_help=True,
    )


def _start(run: Run, best: Run) -> Finding | None:
    if best.cost >= 0.98 * run.cost:
        return None
    changed = len(disagreements(run.labels, best.labels))
    evidence = (
        f"This run ends at {run.method.cost_name} {number(run.cost)}, but a fresh search reaches "
        f"{number(best.cost)}, with {count(changed, 'point')} placed otherwise."
    )
    mend = "use the default start, with more restarts or swaps=True."
    advice = {
        "converged": f"More iterations would not: {mend}",
        "cycle": f"It was going round in a cycle: {mend}",
        "max_iter": f"It was also cut short by max_iter={run.method.max_iter}: raise that first.",
        "tol": "It was also cut short by the model's tol: lower that first.",
    }
    return Finding("start", evidence, advice[run.ending], restarts_help=True, better=best)


def _slices(run: Run, structure: Structure) -> Finding | None:
    # A handful of points is too few for the gap test, and still no slice.
    if run.k == 1 or not structure.one_cloud or has_small_group(run):
        return None
    return Finding(
        "no-structure",
        f"These are slices of one cloud: {structure.evidence}",
        "Groups that overlap look like this too, so the slices may still be useful, but only "
        "something outside these features can show that they are real.",
    )


def _shape(run: Run) -> Finding | None:
    rows = sample(len(run.points), SURVEY_ROWS)
    if run.k == 1 or len(rows) < 25 * run.k or count_distinct(run.points[rows], 50) < 50:
        return None
    if has_small_group(run):  # its points run out of neighbours, and link across the gap
        return None
    points, labels = run.points[rows] / np.sqrt(run.total_ss), run.steps[-1].labels[rows]
    for links in map(neighbour_links, (points, unstretched(points))):
        groups = chained_groups(links, run.k)
        ours, theirs = leak(links, labels), leak(links, groups)
        changed = len(disagreements(labels, groups)) / len(rows)
        if changed > 0.04 and theirs < min(0.4 * ours, 0.025) and ours > 0.01:
            return Finding(
                "shape",
                f"The boundaries cut through crowds: {ours:.1%} of one cluster's links to near "
                f"neighbours cross them. Groups that follow the gaps cut at most {theirs:.1%}, "
                f"and place {changed:.0%} of the points otherwise.",
                "These groups are not round and alike: try DBSCAN or a Gaussian mixture.",
            )
    groups, spreads = spread_groups(points, labels)
    changed = len(disagreements(labels, groups)) / len(rows)
    flat = points.shape[1] == 1  # along a line, chance alone makes tight little groups
    if changed > 0.04 and not flat and len(spreads) and spreads.max() > 3 * spreads.min():
        return Finding(
            "shape",
            f"One group is {number(spreads.max() / spreads.min(), 2)} times as wide as another, "
            f"and allowing for that places {changed:.0%} of the points otherwise.",
            "k-means puts each boundary halfway: try a Gaussian mixture.",
        )
    return None


def _survey(run: Run) -> Choice:
    points = run.points[sample(len(run.points), max(SURVEY_ROWS, 30 * run.k))]
    top = min(max(10, run.k + 2), max(len(points) // 2, run.k))
    ks = {*range(1, min(top, 10) + 1), *range(max(run.k - 3, 1), top + 1)}
    return Choice.of(points, ks, standardize=False, **distance_options(run), restarts=3)


def _clear_cut(run: Run) -> bool:
    choice = _survey(run)
    return choice.elbow == run.k and choice.silhouettes[run.k].mean > 0.65


def _k(run: Run, asked: Run) -> Finding | None:
    choice = _survey(run)
    best = choice.best_silhouette
    if best is None or choice.elbow is None or run.k not in choice.runs:
        return None
    here, there = choice.silhouettes[run.k].mean, choice.silhouettes[best].mean
    too_few = best > run.k and choice.bends.get(best, 1) > choice.bends.get(run.k, 0) - 0.3
    # A k at which the curve still bends is a fair reading, such as groups within groups.
    too_many = best < run.k and choice.bends.get(run.k, 0) < 0.12
    clearly_better = run.k == 1 or there >= here + 0.03
    if not ((too_few and best == choice.elbow) or (clearly_better and (too_few or too_many))):
        return None
    evidence = f"The silhouette is {fixed(there, 2)} at k = {best}"
    if run.k > 1:
        # A student may check this against the run's own silhouette.
        own = np.isclose(choice.runs[run.k].cost, asked.cost, rtol=1e-9, atol=0)
        whose = "at" if own else "for the best run at"
        evidence += f", against {fixed(here, 2)} {whose} k = {run.k}"
    evidence += f"; the elbow is at k = {choice.elbow}."
    if len(choice.first.points) < len(run.points):
        evidence += f" That is in a sample of {count(len(choice.first.points), 'row')}."
    further = " or more" if best == max(choice.runs) else ""
    advice = f"Try k = {best}{further}, and look at kt.choose_k."
    return Finding("k", evidence, advice, better=best_rerun(run, best))
