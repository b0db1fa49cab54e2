"""Faults in the features' units, which let one feature or one tail decide the clusters."""

from typing import Any

import numpy as np

from ..run import Run
from ..run.matching import disagreements
from ..words import count, listing, number, percent, shorten
from .finding import Finding, Remedies
from .reruns import best_rerun
from .skew import skewed, skewness
from .structure import ENOUGH_ROWS

MATTERS = 0.05  # the share of the points that a change must move to be worth reporting


def scale(run: Run) -> Finding | None:
    """One feature is so much wider than another that it decides the distances."""
    sds = run.points.std(axis=0)
    if run.standardize or not sds.any():
        return None
    wide, share = sds.argmax(), sds.max() ** 2 / (sds**2).sum()
    # A feature that seldom varies, like an image's corner pixel, is not narrow for its unit, and
    # standardising would only blow up its rare values.
    varies = np.ptp(np.quantile(run.points, [0.25, 0.75], axis=0), axis=0) > 0
    candidates = np.where(sds > 0 if share > 0.5 else varies, sds, np.inf)
    narrow = candidates.argmin()
    if sds[wide] < 4.5 * candidates[narrow]:
        return None
    scaled = best_rerun(run, run.k, standardize=True)
    changed = len(disagreements(run.labels, scaled.labels))
    if changed <= MATTERS * len(run.points):
        return None
    return Finding(
        "scale",
        f"{shorten(run.columns[wide])} has {number(sds[wide] / sds[narrow], 2)} times the spread "
        f"of {shorten(run.columns[narrow])}, and {percent(share)} of all the variance. "
        f"Standardising puts {count(changed, 'point')} in another cluster.",
        f"{Remedies.of(run).standardise}, unless the features share a unit.",
        better=scaled,
    )


def skew(run: Run, remedies: Remedies) -> Finding | None:
    """A long tail takes the centroids, and leaves most of the points in one cluster."""
    # A feature that is mostly at its floor has rare events, not a tail.
    long_tailed = skewed(run.points) & (np.median(run.points, axis=0) > run.points.min(axis=0))
    variances = run.points.var(axis=0)
    weighty = variances[long_tailed].sum() > 0.09 * variances.sum()  # one feature in ten, or more
    if run.k == 1 or len(run.points) < ENOUGH_ROWS or not weighty:
        return None
    if not any(_widens(run, feature) for feature in np.flatnonzero(long_tailed).tolist()):
        return None
    names, lean = [shorten(name) for name in run.columns], skewness(run.points)
    order = sorted(np.flatnonzero(long_tailed), key=lambda feature: -lean[feature])
    tails = listing((f"{names[f]} (skewness {lean[f]:.1f})" for f in order), most=3)
    evidence = f"A long tail of large values stretches {tails}."
    if not (changes := _logs(run, long_tailed)):
        advice = (
            "Taking log(1 + x) cannot fix this: it needs values of 0 or more, most of them well "
            "above 1. Shift or rescale them first, or use ranks."
        )
        return Finding("skew", evidence, advice)

    logged = best_rerun(run, run.k, **changes)
    changed = len(disagreements(run.labels, logged.labels))
    if changed <= MATTERS * len(run.points):
        return None
    evidence += f" Taking logarithms puts {count(changed, 'point')} in another cluster."
    keywords = ", ".join(f"{keyword}={value!r}" for keyword, value in changes.items())
    features = "every feature" if changes["log"] is True else listing(map(repr, changes["log"]))
    advice = remedies.take_logs.format(keywords=keywords, features=features)
    advice += ", so that ratios count and not differences."
    return Finding("skew", evidence, advice, better=logged)


def _widens(run: Run, feature: int) -> bool:
    """Do clusters get wider up this feature? Groups that merely lie far apart do not."""
    labels, column = run.memberships, run.points[:, feature]
    clusters = sorted((column[labels == c] for c in np.flatnonzero(run.sizes)), key=np.mean)
    return len(clusters[-1]) < 3 or bool(clusters[-1].std() > 2 * clusters[0].std())


def _logs(run: Run, long_tailed: np.ndarray) -> dict[str, Any]:
    """The keywords that log whichever of these features it would help; none, if there are none."""
    values, before = run.features.values, run.options["log"]
    logged = np.array([before is True or name in (before or []) for name in run.columns])
    helps = long_tailed & ~logged & (values.min(axis=0) >= 0)
    helps[helps] = skewness(np.log1p(values[:, helps])) < 0.75 * skewness(values[:, helps])
    if not helps.any():
        return {}
    names = [run.columns[feature] for feature in np.flatnonzero(logged | helps)]
    changes: dict[str, Any] = {"log": True if len(names) == len(run.columns) else names}
    if run.standardize not in (True, "minmax"):  # logarithms change the features' widths
        changes["standardize"] = True
    return changes
