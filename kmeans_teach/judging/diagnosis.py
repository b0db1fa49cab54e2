"""What is wrong with this clustering, if anything, and what to try."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from ..data.sampling import sample
from ..progress import progress
from ..run import Run, as_run
from ..run.matching import disagreements
from ..words import count, fixed, listing, number, shorten
from .choosing import Choice, choose_k
from .distortions import scale, skew
from .finding import Finding, Remedies
from .outliers import has_small_group, outliers, outliers_take_a_cluster
from .report import Illustrated
from .reruns import best_rerun, distance_options
from .shapes import SURVEY_ROWS, shape
from .structure import Structure

if TYPE_CHECKING:
    from ..plots.paper import StyledFigure


def diagnose(run: Run) -> "Diagnosis":
    """Look for a bad start, bad scaling, skew, outliers, wrong shapes, a wrong k or no structure.

    Examples
    --------
    >>> import kmeans_teach as kt
    >>> stuck = kt.kmeans([0, 1, 2, 10, 11, 12, 20, 21, 22], k=3, init=[0, 1, 15])
    >>> [finding.kind for finding in diagnose(stuck)]
    ['start']
    """
    with progress("diagnosing", 3) as advance:
        best = best_rerun(as_run(run), run.k)
        advance(1)
        structure = Structure.of(run)
        advance(1)
        start = _start(run, best)
        # The rest is asked of the best run, so as not to blame the data for a bad start.
        faults = _faults(run, best if start else run, structure)
    return Diagnosis(run, list(filter(None, [_empty(run), start, *faults])), structure)


@dataclass(eq=False, repr=False)
class Diagnosis(Sequence[Finding], Illustrated):
    """The findings about a run: none, if it looks sound."""

    run: Run
    findings: list[Finding]
    structure: Structure

    def __getitem__(self, index: Any) -> Any:
        return self.findings[index]

    def __len__(self) -> int:
        return len(self.findings)

    def figure(self) -> "StyledFigure":
        from .charts.diagnosis import diagnosis_chart

        return diagnosis_chart(self.run, self.findings, self.structure)

    def __repr__(self) -> str:
        if self.findings:
            return "\n".join(map(repr, self.findings))
        if self.structure.separate or (self.structure.one_cloud and self.run.k > 1):
            return "No fault found in the start, the scaling, the outliers, the shapes or k."
        return f"No fault found.\n{self.structure!r}"


def _faults(run: Run, best: Run, structure: Structure) -> list[Finding | None]:
    """Each fault would pass for the ones after it, so the search stops at the first."""
    # No other fault hides a cluster that outliers have to themselves.
    taken = outliers(run) if outliers_take_a_cluster(run) else None
    # A feature can also be wide because the clusters really are strung out along it.
    if (wide := scale(run)) and not (structure.separate and _clear_cut(run)):
        return [wide, taken]
    if lean := skew(best, Remedies.of(run)):
        if taken and lean.better and run.sizes.min() > 1 and not outliers(lean.better):
            taken = None  # they are only the end of the tail
        return [lean, taken, _no_clear_gap(best, structure)]  # the test for gaps allows for skew
    if taken:
        return [taken]
    if far := outliers(best):
        if best is not run:
            far = replace(far, evidence=f"{far.evidence} That is from the better start.")
        return [far]
    if structure.one_cloud:
        return [_no_clear_gap(best, structure)]
    if structure.unclear:
        return [shape(best) or _no_clear_gap(best, structure)]
    if run.k == 1 and not structure.separate:
        return []
    return [shape(best) or _k(best, asked=run)]


def _empty(run: Run) -> Finding | None:
    empty = [shorten(run.names[cluster]) for cluster in np.flatnonzero(run.sizes == 0)]
    if not empty:
        return None
    return Finding(
        "empty",
        f"No point belongs to cluster {listing(empty, last='or')}, so this run has only "
        f"{run.k - len(empty)} of its {run.k} clusters.",
        Remedies.of(run).refill,
        restarts_help=True,
    )


def _start(run: Run, best: Run) -> Finding | None:
    if best.cost >= 0.98 * run.cost:
        return None
    changed = len(disagreements(run.labels, best.labels))
    evidence = (
        f"This run ends at {run.method.cost_name} {number(run.cost)}, but a fresh search reaches "
        f"{number(best.cost)}, with {count(changed, 'point')} in another cluster."
    )
    remedy = Remedies.of(run).search_harder
    advice = {
        "converged": f"More iterations would not: {remedy}",
        "cycle": f"It was going round in a cycle: {remedy}",
        "max_iter": f"It also stopped at max_iter={run.method.max_iter}: raise that first.",
        "tol": "It also stopped early because of the model's tol: lower that first.",
    }
    return Finding("start", evidence, advice[run.ending], restarts_help=True, better=best)


def _no_clear_gap(run: Run, structure: Structure) -> Finding | None:
    # A handful of points is too few for the gap test, and still no slice.
    if run.k == 1 or not (structure.one_cloud or structure.unclear) or has_small_group(run):
        return None
    if structure.unclear:
        return Finding(
            "unclear",
            f"These may be separate groups, or slices of one cloud: {structure.evidence}",
            "The clusters may be useful either way, but do not report them as separate groups.",
        )
    return Finding(
        "no-structure",
        f"These are slices of one cloud: {structure.evidence}",
        "Groups that overlap look like this too, so the slices may still be useful, but only "
        "something outside these features can show that they are real.",
    )


def _survey(run: Run) -> Choice:
    points = run.points[sample(len(run.points), max(SURVEY_ROWS, 30 * run.k))]
    top = min(max(10, run.k + 2), max(len(points) // 2, run.k))
    ks = {*range(1, min(top, 10) + 1), *range(max(run.k - 3, 1), top + 1)}
    return choose_k(points, ks, standardize=False, **distance_options(run), restarts=3)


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
    advice = f"Try {Remedies.of(asked).k.format(best)}{further}, and look at kt.choose_k(run)."
    return Finding("k", evidence, advice, better=best_rerun(run, best))
