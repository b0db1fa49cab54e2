"""The exercises of lessons 4 to 7: scaling, choosing k, reading clusters, and failures."""

from itertools import permutations
from typing import Any

import numpy as np

from ..data.catalogue import load, load_features
from ..judging.silhouette import Silhouette
from ..run import kmeans
from ..run.matching import disagreements
from ..words import count, listing
from .answers import (
    as_model,
    cluster_theirs,
    fitted_to_z_scores,
    in_parts,
    last_step,
    lesson_run,
    letters,
    reaches,
    takes_plain_rows,
)
from .marking import (
    Exercise,
    Mark,
    NotYet,
    Test,
    as_labels,
    as_number,
    as_numbers,
    letter,
    number,
    numbers,
    text,
)

FARMS = ["small, low input", "medium", "large, intensive"]
CITIES = ["Lisbon", "Dublin", "London", "Paris", "Quito", "Lima", "Bogotá", "Santiago"]
CITIES += ["Auckland", "Suva", "Nuku'alofa", "Apia"]


def _standardised(answer: Any, name: str, k: int) -> bool:
    model, features = as_model(answer, k), load_features(name)
    if not fitted_to_z_scores(model, features.values):
        raise NotYet("The KMeans did not see the table's z-scores. Put a StandardScaler first.")
    reaches(model, kmeans(features, k))
    return takes_plain_rows(answer, features.values, features.columns)


def _curves(inertias: Any, silhouettes: Any) -> bool:
    inertias, silhouettes = as_numbers(inertias), as_numbers(silhouettes)
    if inertias.shape != (6,) or silhouettes.shape != (6,):
        raise NotYet("Each list needs six numbers, for k from 2 to 7. That is range(2, 8).")
    for k, inertia, silhouette in zip(range(2, 8), inertias, silhouettes, strict=True):
        run = kmeans(load_features("blobs"), k, standardize=False, swaps=True)
        # Past five there are many ways to cut a blob, and ten restarts may end at any of them.
        wss_slack, silhouette_slack = (0.005, 0.0051) if k <= 5 else (0.04, 0.05)
        if abs(inertia / run.wss - 1) > wss_slack:
            raise NotYet(
                f"At k = {k}, WSS should be about {run.wss:,.0f}. Take inertia_ from a model of "
                "the unscaled blobs, with n_init=10."
            )
        if abs(silhouette - (mean := Silhouette.of(run).mean)) > silhouette_slack:
            raise NotYet(
                f"At k = {k}, the silhouette should be about {mean:.2f}. Give silhouette_score "
                "the blobs and that model's labels_."
            )
    return True


def _new_farm(answer: Any) -> bool | Mark:
    farm = dict(zip(load_features("farms").columns, (10, 55, 13), strict=True))
    runs = lesson_run("farms", 3)
    written, theirs = (run.predict([[farm[name] for name in run.columns]])[0] for run in runs)
    if isinstance(answer, str) and not any(map(str.isdigit, answer)):
        return text(FARMS[written], runs[1].names[theirs])(answer)
    cluster = as_number(answer, "cluster")
    if cluster == written != theirs:
        return Mark(True, f"Right for the run as the lesson wrote it. In yours it is {theirs}.")
    return cluster == theirs


def _farm_centres(model: Any, centres: Any) -> bool:
    _standardised(model, "farms", 3)
    centres, right = as_numbers(centres), kmeans(load_features("farms"), 3).centroids
    if centres.shape != right.shape:
        raise NotYet("The model is right. The centres need three rows and just three columns.")
    return any(np.allclose(rows, right, rtol=0, atol=0.051) for rows in permutations(centres))


def _share_of_time(answer: Any) -> bool:
    """Estimates from a rounded profile differ a little from the members' own total."""
    return 0.47 <= as_number(answer) <= 0.49


def _separates(name: str) -> Test:
    """A test that a clustering finds the two true groups of a shape, but for a few strays."""

    def test(answer: Any) -> bool:
        truth = load(name)["group"].factorize()[0]
        labels = as_labels(last_step(answer), len(truth))
        if (noise := np.count_nonzero(labels < 0)) > 0.05 * len(truth):
            raise NotYet(f"That leaves {count(noise, 'point')} in no cluster. Raise eps.")
        if labels.max() != 1:
            raise NotYet(f"That has {count(labels.max() + 1, 'cluster')}, for two {name}.")
        return len(disagreements(truth, labels)) <= 0.01 * len(truth)

    return test


def _three_regions(answer: Any) -> bool:
    features = as_numbers(answer)
    if features.ndim not in (1, 2) or len(features) != len(CITIES):
        raise NotYet("Give a row for each of the 12 cities. np.column_stack joins columns.")
    labels = cluster_theirs(features, 3, swaps=True).labels
    if len(disagreements(np.repeat([0, 1, 2], 4), labels)):
        clusters = (listing(np.array(CITIES)[labels == c], most=12) for c in range(3))
        raise NotYet(
            f"The clusters are: {'; '.join(clusters)}. Longitudes go round a circle, as hours do. "
            "Remember that np.sin and np.cos take radians."
        )
    return True


EXERCISES = {
    "4.1": Exercise(
        text("flipper_length_mm", "flipper length", "the flipper length", "flipper", "flippers"),
        "Its standard deviation is the larger, so it takes most of every distance.",
        "Compare the standard deviations of the two columns.",
    ),
    "4.2": Exercise(
        numbers([-1, 0, 1]),
        "The mean is 4 and the sample standard deviation is 2.",
        "Subtract the mean from each, then divide by the standard deviation.",
        {
            numbers(
                np.array([-1, 0, 1]) * 1.5**0.5
            ): "That divides by n. The sample standard deviation divides by n − 1."
        },
    ),
    "4.3": Exercise(
        letter("b"),
        "Both features are metres, and a metre east is as far to walk as a metre north.",
        "Look for features that already share a unit, in which a distance means something.",
    ),
    "4.4": Exercise(
        numbers([0, 0.025, 0.075, 1]),
        "One slip has squeezed the three honest marks into less than a tenth of the scale.",
        "Subtract the smallest from each, then divide by the largest minus the smallest.",
    ),
    "4.5": Exercise(
        lambda answer: _standardised(answer, "shop_visits", 4),
        "Without the scaler, visits would have decided almost alone.",
    ),
    "4.6": Exercise(
        number(500, "euro"),
        "The customer goes with A if a year counts for more than 500 euros, and otherwise with B.",
        "Write both squared distances, with each difference in income divided by u. Equate them.",
        {
            number(250): "That balances the plain differences. Square each one first.",
            number(250_000): "That is u squared.",
        },
    ),
    "5.1": Exercise(
        number(0.75),
        "a is 2 and b is 8, so it is (8 − 2) / 8.",
        "a is the distance from 2 to 0, and b is the distance from 2 to 10.",
        {number(0.8): "That is the silhouette of the point at 0."},
    ),
    "5.2": Exercise(
        letter("c"),
        "Every curve bends somewhere, but one blob has no gaps to make groups.",
        "The guides always name some k. Read what choose_k says about gaps.",
    ),
    "5.3": Exercise(
        in_parts(_curves, "[inertias, silhouettes]"),
        "WSS all but stops falling at 5, and the silhouette peaks there.",
    ),
    "5.4": Exercise(
        letters(
            "bd",
            {
                "a": "Is there any data on which the best WSS does not fall as k grows?",
                "b": "Does the histogram have a gap?",
                "c": "Must different species be far apart in these four measurements?",
                "d": "Can clusters be useful without gaps between them?",
                "e": "What silhouette did the one skewed cloud get?",
            },
        ),
        "The gap shows two groups. It cannot rule out a third kind that overlaps another.",
    ),
    "6.1": Exercise(
        number(lambda: kmeans(load_features("farms"), 2).variance_explained),
        "One cut already accounts for most of the variation, since the farms lie along a line.",
        "Take the WSS of two clusters from the total, and divide what is left by the total.",
        {
            number(
                lambda: kmeans(load_features("farms"), 3).variance_explained
            ): "That is for three clusters. Use the WSS of two.",
            number(
                lambda: 1 - kmeans(load_features("farms"), 2).variance_explained
            ): "That is the share left within the clusters. The rest is explained.",
        },
    ),
    "6.2": Exercise(
        _new_farm,
        "No other centre is nearer to it. Placing a new row takes one assign, and nothing more.",
        "Compare the farm with each centre in the profile, or ask run.predict.",
    ),
    "6.3": Exercise(
        in_parts(_farm_centres, "[model, centres]"),
        "They are the profile's means, perhaps in another order.",
        "The model is right. For the centres, group the original rows by label, and take means.",
    ),
    "6.4": Exercise(
        _share_of_time,
        "A fifth of the members use nearly half the time. The largest cluster uses the least.",
        "For each cluster, multiply members, visits and minutes. Divide the largest by the sum.",
    ),
    "7.1": Exercise(
        _separates("rings"),
        "Each cluster is one ring. On the right feature, the groups really are compact.",
        "Work out each point's distance from (0, 0), and cluster on that alone with k=2.",
    ),
    "7.2": Exercise(
        _separates("moons"),
        "DBSCAN follows chains of close points, so a curved group is no trouble.",
        "Give DBSCAN(eps=...).fit_predict(moons). A small eps splits them; a big one joins them.",
    ),
    "7.3": Exercise(
        _three_regions, "On your features, cities on either side of the date line stay together."
    ),
}
