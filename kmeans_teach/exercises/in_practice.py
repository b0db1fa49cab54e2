"""The exercises of lessons 8 to 11: whole analyses."""

import math
import re
from typing import Any

import numpy as np

from ..data.catalogue import load
from ..run import Run, kmeans
from ..words import count, listing
from .answers import (
    as_model,
    fitted_to,
    fitted_to_z_scores,
    in_parts,
    letters,
    reaches,
    students_run,
    takes_plain_rows,
    unscaled_model,
)
from .marking import Exercise, Mark, NotYet, letter, number, numbers

REPORT = ("question", "data", "method", "clusters", "limits")


def _three_measurements(run: Any) -> bool:
    if not isinstance(run, Run):
        raise NotYet("Give the run itself, from kt.from_sklearn(model, data) or kt.kmeans.")
    wanted = load("mall_customers").select_dtypes("number").drop(columns="CustomerID")
    scores = np.sort((wanted - wanted.mean()) / wanted.std(), axis=0)
    clustered = np.sort(run.points, axis=0)
    # By values, so that the student may rename, reorder or standardise the columns by hand.
    if clustered.shape != scores.shape or not all(
        any(np.allclose(column, score, rtol=0.01) for column in clustered.T) for score in scores.T
    ):
        raise NotYet(f"Cluster all the rows on just {listing(wanted.columns)}, standardised.")
    return 2 <= run.k <= 20


def _poster(answer: Any) -> bool:
    unscaled_model(answer, 4, load("photo").to_numpy(float))
    return True


def _named(answer: Any) -> Mark:
    if isinstance(answer, Run) and answer.has_names:
        names = answer.names
    elif {"name", "size"} <= set(getattr(answer, "columns", [])):
        names = list(answer["name"])
    else:
        names, run = answer, students_run()
        k = run.k if run else 3  # a web page has only the practice file
        if not isinstance(names, list | tuple) or [type(name) for name in names] != [str] * k:
            raise NotYet(f"Give a list of {count(k, 'name')}, each in quotes.")
    names = [str(name).strip().casefold() for name in names]
    if any(re.fullmatch(r"(cluster|group|name|ellipsis)?[\W\d_]*", name) for name in names):
        raise NotYet("Some clusters have only a number, or nothing. Give each a few words.")
    # The solution in students' older copies of the lesson gives these, and two may be equal.
    if all(re.fullmatch(r".+ near [-+.\de]+", name, re.DOTALL) for name in names):
        return Mark(True, "These names only report a number. Say what the clusters are like.")
    if len(set(names)) < len(names):
        raise NotYet("Two clusters have the same name. Say what tells them apart.")
    caveat = "Whether they fit, only you can judge: read each beside its row of the profile."
    return Mark(True, f"Each cluster has a name of its own. {caveat}")


def _same_clusters(answer: Any, run: Any) -> bool:
    if not isinstance(run, Run):
        raise NotYet("The second part should be the run that the model is to match.")
    model = as_model(answer, run.k)
    if not (fitted_to_z_scores if run.standardize is True else fitted_to)(model, run.points):
        raise NotYet(f"The KMeans should see the run's own features, {run.scaler.name}.")
    return reaches(model, run) and takes_plain_rows(answer, run.features.values, run.columns)


def _report(answer: Any) -> Mark:
    if not isinstance(answer, dict) or not set(REPORT) <= set(answer):
        raise NotYet(f"Give a dict with the parts {listing(REPORT)}.")
    written = {part: answer[part] if isinstance(answer[part], str) else "" for part in REPORT}
    if not any(written.values()):
        return Mark(False, "No answer yet. Write each part between its quotes.")
    if short := [part for part, words in written.items() if len(words.split()) < 5]:
        raise NotYet(f"Write at least a sentence for {listing(short)}.")
    caveat = "How good they are, only a reader can judge: hold each against the rubric."
    return Mark(True, f"All five parts are there. {caveat}")


def _segments(answer: Any) -> bool:
    model, orders = as_model(answer, 4), load("transactions")
    history = orders.groupby("customer")
    recency = (orders["date"].max() - history["date"].max()).dt.days + 1
    values = np.column_stack([recency, history.size(), history["amount"].sum()])
    for logs in np.log1p(values), np.log(values):
        if fitted_to_z_scores(model, logs):
            reaches(model, kmeans(logs, 4))
            return takes_plain_rows(answer, values, ["recency", "frequency", "spend"])
        if fitted_to(model, logs):
            raise NotYet("The logarithms are right. Now standardise them.")
    if fitted_to_z_scores(model, values):
        raise NotYet("That standardises, but leaves the long tails. Take logarithms first.")
    return False


EXERCISES = {
    "8.1": Exercise(
        number(3, "cluster"),
        "These customers visit often and buy little: the ones a shop might want to ask why.",
        "Find the centre with many visits and few purchases.",
    ),
    "8.2": Exercise(
        _three_measurements,
        "Now ask kt.choose_k about these three features. Is five still the clear choice?",
        "The features are right. Now choose a k from 2 to 20, so that each cluster can be read.",
    ),
    "8.3": Exercise(
        number(183 / 231),
        "They disagree on 48 of the 231 pairs, though only four companies moved.",
        "Count the pairs together in each row, each column and each cell. Which are in only one?",
        {
            number(48 / 231): "That is the share on which they disagree.",
            number(18 / 22): "That is a share of the companies. Count pairs of them.",
            number(207 / 231): "Pairs can be split by either clustering. Count both ways.",
        },
    ),
    "9.1": Exercise(
        number(24 / math.log2(16), "time"),
        "Each pixel needs 4 bits, not 24, apart from the short list of colours.",
        "How many bits does it take to count to 16? Divide 24 by that.",
        {number(4): "That is the bits that a pixel needs. How many times smaller is it than 24?"},
    ),
    "9.2": Exercise(
        letter("b"),
        "Centroids, means and standard deviations are all learned, so all come from training rows.",
        "The test rows must stay unseen until the very end.",
    ),
    "9.3": Exercise(_poster, "Each pixel now needs just 2 bits, to name one of your centres."),
    "9.4": Exercise(
        number(20, "colour"),
        "The pixels take 5 bits each, and the 480 bits that are left hold 20 colours.",
        "Find the most bits that each pixel can have. Then see what is left for the list.",
        {
            number(32): "Five bits can name that many, but their list would not fit.",
            number(16): "That fits with room to spare. k need not be a power of two.",
        },
    ),
    "10.1": Exercise(
        letter("c"),
        "A postcode is a name written in digits. The mean of two of them is not a place between.",
        "Ask of each column whether a difference of 1, and an average, would mean anything.",
    ),
    "10.2": Exercise(_named),
    "10.3": Exercise(
        in_parts(_same_clusters, "[model, run]"),
        "Its clusters are as tight as the run's. You no longer need our toolkit.",
    ),
    "10.4": Exercise(_report),
    "11.1": Exercise(
        numbers([10, 3, 100]),
        "Recency goes by the latest order alone, and the other two by all of them.",
        "Count the days from the latest order to today, count the orders, and add the amounts.",
        {
            numbers([9, 3, 100]): "Nine days after 22 December is the 31st. Today is a day later.",
            numbers([304, 3, 100]): "That counts from the first order. Recency goes by the latest.",
        },
    ),
    "11.2": Exercise(
        letter("c"),
        "That pair has the largest difference but the smallest ratio, and logarithms see ratios.",
        "For each pair, divide the larger by the smaller.",
    ),
    "11.3": Exercise(
        _segments,
        "The pipeline can now place a new customer from plain days, orders and money.",
        "Fit it to customers: FunctionTransformer(np.log1p), StandardScaler(), then KMeans.",
    ),
    "11.4": Exercise(
        letters(
            "bc",
            {
                "a": "How many of those orders would have come without the catalogue?",
                "b": "What profit do the extra orders bring, for each catalogue sent?",
                "c": "What profit do the extra orders bring, for each catalogue sent?",
                "d": "Five times as many order, but does the profit on them cover the cost?",
            },
        ),
        "The most valuable segment is not the one whose behaviour you can change most.",
    ),
}
