"""A row is the same row after sorting or filtering, and is never mistaken for another."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_array_equal

import kmeans_teach as kt
from kmeans_teach.data.catalogue import FILES, GENERATED, load_features
from kmeans_teach.data.features import choose_features

BIRDS = kt.load("penguins").dropna(subset="body_mass_g").assign(ring=lambda t: t.index.astype(str))
MEASURES = list(BIRDS.select_dtypes("number"))
SORTED = BIRDS.sort_values("body_mass_g")
COPIES = {
    "the same": BIRDS,
    "sorted": SORTED,
    "sorted and re-indexed": SORTED.reset_index(drop=True),
    "filtered": BIRDS[BIRDS["sex"] == "male"],
    "filtered and re-indexed": BIRDS[BIRDS["sex"] == "male"].reset_index(drop=True),
    "indexed by name": SORTED.set_index("ring", drop=False),
    "sorted and logged": SORTED.assign(**np.log(SORTED[MEASURES])),
    "corrected": BIRDS.replace({"body_mass_g": {3750: 3751}}),
    "without the features": SORTED[["ring"]],
    "Polars": pl.DataFrame(SORTED[[*MEASURES, "ring"]].to_dict("list")),
}


@pytest.mark.parametrize("name", COPIES)
def test_each_row_is_found_again(name):
    found = choose_features(BIRDS).find(COPIES[name])
    assert BIRDS["ring"].iloc[found].tolist() == list(COPIES[name]["ring"])


def test_arrays_and_tables_meet_by_their_values():
    order = BIRDS.index.get_indexer(SORTED.index)
    table, array = choose_features(BIRDS), choose_features(BIRDS[MEASURES].to_numpy())
    assert_array_equal(array.find(SORTED), order)
    assert_array_equal(table.find(SORTED[MEASURES].to_numpy()), order)
    assert_array_equal(choose_features(SORTED).order_of(array), order)
    turned = choose_features(array.values @ np.random.default_rng(0).normal(size=(4, 4)))
    assert_array_equal(turned.order_of(array), np.arange(len(BIRDS)))


@pytest.mark.parametrize(
    ("other", "words"),
    [
        (COPIES["sorted and logged"].set_axis(BIRDS.index), "different values"),
        (SORTED[["body_mass_g"]].set_axis(BIRDS.index), "different values"),
        (BIRDS[["ring"]].rename(index={0: 999}), "999"),
        (np.zeros((5, 1)), "5 rows in one and 342"),
    ],
)
def test_rows_that_cannot_be_told_are_refused(other, words):
    with pytest.raises(ValueError, match=words):
        choose_features(BIRDS).find(other)


def test_a_series_goes_by_its_index_and_a_list_by_position():
    features = choose_features(SORTED)
    assert features.aligned(BIRDS["ring"]).tolist() == SORTED["ring"].tolist()
    assert features.aligned(BIRDS["ring"].tolist()).tolist() == BIRDS["ring"].tolist()
    with pytest.raises(ValueError, match="index of groups does not match"):
        features.aligned(BIRDS["ring"].iloc[1:], "groups")


def test_text_names_a_row_and_a_whole_number_is_a_position():
    points = kt.load("eight_points")
    features = choose_features(points)
    assert (features.locate("A2"), features.locate(1), features.label(1)) == (1, 1, "A2")
    with pytest.raises(ValueError, match=r"no point 'D1'.*A1, A2"):
        features.locate("D1")
    with pytest.raises(ValueError, match="set_index"):
        choose_features(points.reset_index()).locate("A2")
    farms = choose_features(kt.load("farms"))
    assert (farms.locate("farm 5"), farms.locate(5), farms.label(4)) == (4, 5, "farm 5")
    assert not choose_features(BIRDS).labelled
    with pytest.raises(ValueError, match="Rows 0 and 1 are all called 'a'"):
        choose_features(pd.DataFrame({"x": [1, 2]}, index=["a", "a"])).locate("a")


@pytest.mark.parametrize("name", [*FILES, *GENERATED])
def test_features_load_the_same_without_pandas(name):
    ours, theirs = load_features(name), choose_features(kt.load(name))
    assert_array_equal(ours.values, theirs.values)
    assert (ours.columns, ours.notes, ours.name(4)) == (
        theirs.columns,
        theirs.notes,
        theirs.name(4),
    )
    assert list(ours.index) == list(theirs.index)
