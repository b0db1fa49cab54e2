"""The exercises of lesson 11."""

from typing import Any

import numpy as np

from ...data.catalogue import load
from ...run import kmeans
from ..defining import exercise
from ..marking import NotYet
from .fitted import as_model, fitted_to, fitted_to_z_scores, reaches, takes_plain_rows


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


exercise(
    "11.1",
    [10, 3, 100],
    why="Recency uses only the latest order. The other two use all the orders.",
    hint="Count the days from the latest order to today, count the orders, and add the amounts.",
    traps={
        (9, 3, 100): "Nine days after 22 December is the 31st. Today is a day later.",
        (304, 3, 100): "That counts from the first order. Count from the latest one.",
    },
)
exercise(
    "11.2",
    "c",
    choices="abc",
    why="That pair has the largest difference but the smallest ratio, and with logs, ratios count.",
    hint="For each pair, divide the larger by the smaller.",
)
exercise(
    "11.3",
    _segments,
    why="The pipeline can now place a new customer from unscaled days, orders and money.",
    hint="Fit it to customers: FunctionTransformer(np.log1p), StandardScaler(), then KMeans.",
)
exercise(
    "11.4",
    "bc",
    choices="abcd",
    why="The most valuable segment is not the one whose behaviour you can change most.",
    hint={
        "a": "How many of those orders would have come without the catalogue?",
        "b": "What profit do the extra orders bring, for each catalogue sent?",
        "c": "What profit do the extra orders bring, for each catalogue sent?",
        "d": "Five times as many order, but does the profit on them cover the cost?",
    },
)
