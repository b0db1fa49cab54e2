"""The exercises of lesson 8."""

from typing import Any

import numpy as np

from ...data.catalogue import load
from ...run import Run
from ...words import listing
from ..answers import read_number
from ..defining import exercise
from ..marking import NotYet, WrongForm
from .runs import students_run


def _visits_often_buys_little(answer: Any) -> bool:
    """In the student's own run, which may have any k. A web page has only the lesson's."""
    cluster, run = read_number(answer), students_run("segments")
    if run is None:
        return cluster == 3
    if run.centroids.shape[1] != 2:
        raise NotYet("The question is about a run on both visits and purchases.")
    values = run.features.values
    scores = (run.centroids - values.mean(axis=0)) / values.std(axis=0)
    visits, purchases = scores.T if run.columns[0] != "Purchased_Products" else scores.T[::-1]
    # With a larger k, several centres may be above the average in one and below it in the other.
    fitting = np.flatnonzero((visits > 0) & (purchases < 0))
    return cluster in fitting if fitting.size else cluster == (visits - purchases).argmax()


def _three_measurements(run: Any) -> bool:
    if not isinstance(run, Run):
        raise WrongForm("Give the run itself, from kt.from_sklearn(model, data) or kt.kmeans.")
    wanted = load("mall_customers").select_dtypes("number").drop(columns="CustomerID")
    scores = np.sort((wanted - wanted.mean()) / wanted.std(), axis=0)
    clustered = np.sort(run.points, axis=0)
    # By values, so that the student may rename, reorder or standardise the columns by hand.
    if clustered.shape != scores.shape or not all(
        any(np.allclose(column, score, rtol=0.01) for column in clustered.T) for score in scores.T
    ):
        raise NotYet(f"Cluster all the rows on just {listing(wanted.columns)}, standardised.")
    return 2 <= run.k <= 20


exercise(
    "8.1",
    _visits_often_buys_little,
    unit="cluster",
    why="These customers visit often and buy little. The shop could ask them why.",
    hint="Find the centre with many visits and few purchases.",
)
exercise(
    "8.2",
    _three_measurements,
    why="Now try kt.choose_k on these three features. Is five still the clear choice?",
    hint="The features are right. Now choose a k from 2 to 20, so that each cluster can be read.",
)
exercise(
    "8.3",
    183 / 231,
    why="They disagree on 48 of the 231 pairs, though only four companies moved.",
    hint="Count the pairs together in each row, each column and each cell. Which are in only one?",
    traps={
        48 / 231: "That is the share on which they disagree.",
        18 / 22: "That is a share of the companies. Count pairs of them.",
        207 / 231: "Pairs can be split by either clustering. Count both ways.",
    },
)
