"""Which columns are clustered by default, and what is said about the others."""

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist

import kmeans_teach as kt

RNG = np.random.default_rng(0)
COUNTER, SCATTERED = np.arange(1, 61), RNG.choice(90_000, 60, replace=False)
MEASURED = pd.DataFrame({"a": RNG.normal(size=60), "b": RNG.normal(size=60)})


def beside_measurements(name, values, place=0):
    table = MEASURED[: len(values)].copy()
    table.insert(place, name, values)
    return kt.kmeans(table, 2, restarts=1)


@pytest.mark.parametrize(
    ("name", "values", "place"),
    [
        ("custid", SCATTERED, 0),
        ("movieid", np.sort(SCATTERED), 1),
        ("InvoiceNo", 536_365 + COUNTER // 4, 1),
        ("Roll No", SCATTERED, 0),
        ("customer_key", SCATTERED, 2),
        ("respondent", np.delete(COUNTER, 7), 0),
        ("respondent", COUNTER[1:], 0),
        ("respondent", RNG.permutation(COUNTER), 0),
        ("Class", COUNTER % 3 + 1, 0),
        ("target", COUNTER % 2, 2),
        ("labels", COUNTER % 4, 2),
    ],
)
def test_left_out_when_name_and_values_agree(name, values, place):
    run = beside_measurements(name, values, place)
    assert run.columns == ["a", "b"] and f"left out: {name} (" in repr(run)


@pytest.mark.parametrize("place", [0, 1])
@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("NO", SCATTERED),
        ("paid", SCATTERED),
        ("visit number", COUNTER % 5),
        ("year", COUNTER + 1950),
        ("Filiale", RNG.choice([101, 205, 330], 60)),
        ("y", np.repeat([0, 1, 2], 20)),
        ("hours", [1, 2, 2, 3, 4, 5, 6, 8, 9, 10]),
    ],
)
def test_no_whole_number_feature_is_clustered_in_silence(name, values, place):
    run = beside_measurements(name, values, place)
    assert name in run.columns
    assert run.notes == [f"Could be codes or counters: {name}. If so, choose others with columns=."]


def test_the_likeliest_codes_are_named_first():
    table = {"income": SCATTERED, "region": COUNTER % 4, "rank": RNG.permutation(COUNTER)}
    assert "counters: region, rank and income." in kt.kmeans(table, 2).notes[0]


def test_nothing_is_said_of_fractions_chosen_columns_exercises_or_our_own_data():
    assert beside_measurements("NO", RNG.lognormal(size=60)).notes == []
    assert kt.kmeans({"region": COUNTER % 4}, 2, columns="region").notes == []
    assert kt.kmeans({"a": [1, 2, 3, 4], "b": [2, 1, 8, 9], "c": [0, 0, 1, 1]}, 2).notes == []
    farms = kt.load("farms")
    assert kt.kmeans(farms, 2).notes == []
    assert "counters: soil." in kt.kmeans(farms.assign(soil=[1, 2, 3] * 6), 2).notes[0]


@pytest.mark.parametrize("shown", [np.ones((6, 6)), np.tri(6), np.tri(6, k=-1).T])
def test_a_table_of_distances_is_refused(shown):
    points = RNG.normal(size=(6, 2))
    table = pd.DataFrame(np.where(shown, cdist(points, points), np.nan), columns=list("ABCDEF"))
    with pytest.raises(ValueError, match="table of distances"):
        kt.kmeans(table.fillna(0) if not shown[0, 0] else table, 2)
    assert kt.kmeans(table.fillna(0), 2, columns=list(table)).k == 2
