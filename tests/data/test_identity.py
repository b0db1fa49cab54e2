"""A row is the same row after sorting or filtering, and is never mistaken for another."""

import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_array_equal
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import kmeans_teach as kt
from kmeans_teach.data.catalogue import FILES, GENERATED, load_features
from kmeans_teach.data.features import choose_features

BIRDS = kt.load("penguins").dropna(subset="body_mass_g").assign(ring=lambda t: t.index.astype(str))
MEASURES = list(BIRDS.select_dtypes("number"))
SORTED = BIRDS.sort_values("body_mass_g")
RESET = SORTED.reset_index(drop=True)
COPIES = {
    "the same": BIRDS,
    "sorted": SORTED,
    "sorted and reset": RESET,
    "filtered": BIRDS[BIRDS["sex"] == "male"],
    "sorted, reset and filtered": RESET[RESET["sex"] == "male"],
    "each row twice": pd.concat([RESET, RESET]),
    "indexed by name": SORTED.set_index("ring", drop=False),
    "Polars": pl.DataFrame(SORTED[[*MEASURES, "ring"]].to_dict("list")),
}
# Any of these may be refused, but none may get another row's cluster.
CHANGED = {
    "logged": BIRDS.assign(**np.log(BIRDS[MEASURES])),
    "sorted and logged": RESET.assign(**np.log(RESET[MEASURES])),
    "under the old index": SORTED.assign(**np.log(SORTED[MEASURES])).set_axis(BIRDS.index),
    "one feature": RESET[["body_mass_g", "ring"]],
    "no feature": RESET[["ring"]],
    "a row dropped and a cell edited": BIRDS.reset_index(drop=True)
    .drop(300)
    .reset_index(drop=True)
    .replace({"body_mass_g": {3750: 3751}}),
}
NUMBERS = BIRDS[MEASURES].reset_index(drop=True)


def through(*steps):
    model = make_pipeline(*steps, KMeans(3, random_state=0)).fit(NUMBERS)
    return kt.from_sklearn(model, NUMBERS)


RUNS = {
    "table": lambda: kt.kmeans(NUMBERS, 3),
    "whole table": lambda: kt.kmeans(BIRDS, 3),
    "array": lambda: kt.kmeans(NUMBERS.to_numpy(), 3),
    "scaler": lambda: through(StandardScaler()),
    "components": lambda: through(StandardScaler(), PCA(2)),
    "z-scores": lambda: kt.kmeans(StandardScaler().fit_transform(NUMBERS), 3),
}


def by_ring(run, table):
    """The oracle: each penguin's cluster, looked up by the ring on its leg."""
    return pd.Series(run.labels, BIRDS["ring"])[list(table["ring"])].tolist()


@pytest.mark.parametrize("kind", RUNS)
def test_a_row_gets_its_own_cluster_or_is_refused(kind):
    run = RUNS[kind]()
    for name, table in (COPIES | CHANGED).items():
        try:
            assert list(run.attach(table)["cluster"]) == by_ring(run, table), name
        except ValueError as refusal:
            assert "which row is which" in str(refusal)
            assert name in CHANGED or (kind == "z-scores" and name != "the same"), name


def test_another_table_is_refused():
    run = kt.kmeans(NUMBERS.head(18), 2)
    for other in kt.load("farms"), kt.load("farms").reset_index(), np.zeros((18, 1)):
        with pytest.raises(ValueError, match="which row is which"):
            run.attach(other)
    with pytest.raises(ValueError, match="which row is which"):
        kt.kmeans([0, 1, 10, 11], 2).attach(pd.DataFrame({"rank": [1, 2, 3, 4]}))


def test_a_name_is_evidence_whatever_the_values():
    named = BIRDS.set_index("ring", drop=False)
    run, other = kt.kmeans(named, 3), named.sample(50, random_state=0)[["ring", "sex"]]
    assert list(run.attach(other)["cluster"]) == by_ring(run, other)
    farms = kt.load("farms")
    with pytest.raises(ValueError, match="which row is which"):
        kt.kmeans(farms, 3).attach(pd.DataFrame({"age": range(18)}, farms.index.rename("person")))


def test_rows_that_were_not_clustered_get_no_cluster():
    table = pd.DataFrame({"x": [0, 1, 1, np.nan, 10, 11], "kept": [1, 1, 0, 1, 1, 1]})
    run = kt.kmeans(table[table["kept"] == 1][["x"]], 2)
    assert list(run.attach(table)["cluster"]) == [0, 0, -1, -1, 1, 1]


def test_compare_and_scatter_keep_the_same_rule():
    run = RUNS["z-scores"]()
    kt.compare(run, kt.kmeans(NUMBERS, 3))
    kt.compare(kt.kmeans(BIRDS[MEASURES[:2]], 3), kt.kmeans(BIRDS[MEASURES[2:]], 3))
    with pytest.raises(ValueError, match="which row is which"):
        kt.compare(run, kt.kmeans(RESET, 3))
    with pytest.raises(ValueError, match="which row is which"):
        kt.compare(kt.kmeans(NUMBERS[MEASURES[:2]], 3), kt.kmeans(RESET[MEASURES[2:]], 3))
    with pytest.raises(ValueError, match="which row is which"):
        kt.scatter(RESET, by=run)


@pytest.mark.parametrize("kind", RUNS)
def test_extra_columns_go_with_their_own_rows_or_are_refused(kind):
    run = RUNS[kind]()
    right = BIRDS.groupby(run.labels)["species"].agg(lambda s: s.value_counts(normalize=True).max())
    for table in BIRDS, RESET, RESET[["species"]], BIRDS[["species"]].to_dict("list"):
        try:
            found = kt.profile(run, describe=table)["species (commonest share)"]
        except ValueError:
            assert list(table) == ["species"] or (kind == "z-scores" and table is RESET)
            assert not isinstance(table, dict)
        else:
            assert_array_equal(found, right)


def test_a_series_goes_by_its_index_unless_that_was_reset():
    table = BIRDS.reset_index(drop=True)
    species = table["species"].tolist()
    for data in table, table[MEASURES]:
        features = choose_features(data)
        for column in table["species"], table["species"][::-1], pd.Series(species), species:
            assert list(features.aligned(column)) == species
        for column in RESET["species"], table["species"].iloc[1:]:
            with pytest.raises(ValueError, match="index of groups does not match"):
                kt.kmeans(data, 3, groups=column)
    with pytest.raises(ValueError, match="to_numpy"):
        kt.scatter(NUMBERS.to_numpy(), by=SORTED["species"])


def test_the_numbers_of_a_filtered_and_reset_table_are_not_those_of_the_whole():
    whole = RESET.sort_values("bill_depth_mm")
    males = whole[whole["sex"] == "male"]
    described = kt.profile(run := kt.kmeans(males, 2), describe=whole[["species"]])
    commonest = males.groupby(run.labels)["species"].agg(lambda column: column.mode()[0])
    assert described["species (commonest)"].tolist() == commonest.tolist()
    run = kt.kmeans(males[MEASURES].reset_index(drop=True), 2)
    with pytest.raises(ValueError, match="has been reset"):
        kt.profile(run, describe=whole[["species"]])


def test_a_stored_run_holds_no_other_column():
    assert b"Torgersen" not in pickle.dumps(kt.kmeans(BIRDS.astype({"island": object}), 3))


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
