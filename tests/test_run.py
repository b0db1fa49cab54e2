"""The front door: columns, starts, prediction, and bad input."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pandas.testing import assert_frame_equal

import kmeans_teach as kt

XY = [[0, 0], [0, 1], [5, 5], [6, 5]]
TABLE = pd.DataFrame({"a": [0, 0, 5, 6], "b": [0, 1, 5, 5], "kind": list("ppqq")})


@pytest.mark.parametrize(
    ("data", "options", "words"),
    [
        (XY, {"k": 0}, "k must be a whole number, 1 or more"),
        (XY, {"k": 2.5}, "not 2.5"),
        (XY, {"k": True}, "whole number"),
        (XY, {"k": "2"}, "whole number"),
        (XY, {"k": np.inf}, "whole number"),
        (XY, {"k": 10**9}, "only 4 distinct"),
        ([], {}, "no rows"),
        (TABLE[:0], {}, "no rows"),
        ([[1, 2], [3]], {}, "differ in length"),
        (np.zeros((2, 2, 2)), {}, "3 dimensions"),
        ("penguins", {}, "kt.load"),
        (None, {}, "single NoneType"),
        ([[1, "a"], [2, "b"]], {}, "text in the data: 'a'"),
        ([1j, 2], {}, "not a real number"),
        ([[1, np.inf], [2, 3]], {}, "'x1' is infinite in row 0"),
        ([1e200, -1e200], {"standardize": False}, "too far apart"),
        ([1e-200, 2e-200], {"standardize": False}, "too close together"),
        (TABLE, {"columns": ["A"]}, "Did you mean 'a'"),
        (TABLE, {"columns": ["a", "kind"]}, "categories have neither"),
        (TABLE, {"columns": ["a", "a"]}, "twice"),
        (TABLE, {"columns": []}, "at least one"),
        (TABLE[["kind"]], {}, "no numeric columns"),
        (TABLE.assign(c=[1, None, None, None], d=[2, 1, None, 3]), {"columns": ["c", "d"]}, "'c'"),
        (XY, {"init": "random"}, "Unknown init 'random'. Choose .*'rows'"),
        (XY, {"method": "elkan"}, "Unknown method"),
        (XY, {"empty": "drop"}, "Unknown empty"),
        (XY, {"init": [[0, 0]]}, "k is 2 but init has 1"),
        (XY, {"init": [[0, 0, 0], [1, 1, 1]]}, "2 features but the centroids have 3"),
        (XY, {"init": [[0, np.nan], [1, 1]]}, "missing"),
        (XY, {"groups": [0, 1]}, "each of the 4 rows"),
        (XY, {"groups": [0, 1, 2, 2]}, "3 groups"),
        (XY, {"groups": [0, 0, 1, 1], "init": "rows"}, "only one"),
        (XY, {"restarts": 0}, "restarts must"),
        (XY, {"max_iter": 0}, "max_iter must"),
        (XY, {"seed": -1}, "seed must"),
        (XY, {"standardize": "no"}, "True or False"),
        (np.broadcast_to(1.0, (5_000_001, 1)), {}, "5,000,000 rows"),
        (np.zeros((2, 5001)), {}, "limit is 5,000"),
    ],
)
def test_bad_input_is_named(data, options, words):
    with pytest.raises(ValueError, match=words):
        kt.kmeans(data, **{"k": 2, **options})


def test_steps_refuses_before_the_first_next():
    with pytest.raises(ValueError, match="Row 1 of the points has a missing"):
        kt.steps([0, np.nan], [0])


def test_the_callers_data_is_neither_changed_nor_kept():
    table, array, start = TABLE.copy(), np.array(XY, float), np.array([[0.0, 0], [5, 5]])
    kt.kmeans(table, 2)
    run = kt.kmeans(array, 2, init=start, standardize=False)
    assert_frame_equal(table, TABLE)
    assert array.tolist() == XY and start.tolist() == [[0, 0], [5, 5]]
    array[:], start[:] = 9, 9
    run.labels[:], run.centroids[:] = 9, 9
    assert run.points.tolist() == XY and run.labels.tolist() == [0, 0, 1, 1]
    assert run.centroids.tolist() == [[0, 0.5], [5.5, 5]]


@pytest.mark.parametrize(
    "name", ["id", "ID#", "CustomerID", "customer_id", "Unnamed: 0", "Cluster", "zip code", "S.No"]
)
def test_columns_that_measure_nothing_are_left_out(name):
    run = kt.kmeans(TABLE.assign(**{name: [7, 3, 9, 1]}, same=1, blank=np.nan), 2)
    assert run.columns == ["a", "b"]
    assert all(word in run.notes[0] for word in (name, "same (constant)", "blank (empty)"))


@pytest.mark.parametrize("name", ["humid", "paid", "width", "cluster_size", "Humidity index"])
def test_columns_that_only_sound_like_identifiers_are_kept(name):
    assert name in kt.kmeans(TABLE.assign(**{name: [7, 3, 9, 1]}), 2).columns


def test_row_numbers_are_dropped_only_from_a_real_table():
    assert "farm" not in kt.kmeans(kt.load("farms").reset_index(), 3).columns
    assert kt.kmeans({"x": [1, 2, 3, 4], "y": [1, 1, 5, 6]}, 2).columns == ["x", "y"]


def test_nullable_and_object_columns():
    table = pd.DataFrame({"a": pd.array([0, 1, None, 9], "Int64"), "b": [0, 1, 2, 9]})
    assert kt.kmeans(table.astype({"b": object}), 2).labels.tolist() == [0, 0, -1, 1]


def test_groups_by_name_start_at_their_means(penguins):
    run = kt.kmeans(penguins, 3, groups="species")
    means = penguins.groupby("species")[run.columns].mean()
    assert_allclose(run.scaling.undo(run.steps[0].centroids), means)
    assert len(run.restart_wss) == 1


def test_given_centroids_are_in_original_units_and_keep_their_order():
    assert kt.kmeans(XY, 2, init=[[6, 5], [0, 0]]).steps[1].labels.tolist() == [1, 1, 0, 0]


def test_the_seed_changes_the_start_but_not_the_numbering():
    runs = [kt.kmeans(kt.load("blobs"), 5, seed=seed) for seed in (0, 1, 2, None)]
    assert len({run.steps[0].centroids.tobytes() for run in runs[:3]}) == 3
    assert len({run.labels.tobytes() for run in runs[:3]}) == 1
    again = kt.kmeans(kt.load("blobs"), 5, seed=runs[-1].seed)
    assert_array_equal(again.steps[0].centroids, runs[-1].steps[0].centroids)


def test_predict(run, penguins):
    assert_array_equal(run.predict(penguins[penguins.columns[::-1]]), run.labels)
    assert run.predict(penguins.iloc[0]).tolist() == run.predict([39.1, 181]).tolist()
    assert run.predict(run.centroids).tolist() == [0, 1, 2]
    with pytest.raises(ValueError, match="2 finite numbers"):
        run.predict([[1, 2, 3]])
    with pytest.raises(ValueError, match="no column 'bill_length_mm'"):
        run.predict(TABLE)


def test_sums_of_squares(run):
    assert run.total_ss == pytest.approx(2 * 341)
    assert run.cluster_wss.sum() == pytest.approx(run.wss)
    sums = kt.profile(run)[["wss", "between_ss", "total_ss"]].sum()
    assert sums.tolist() == pytest.approx([run.wss, run.between_ss, run.total_ss])


def test_steps_is_a_sequence(run):
    for part in np.s_[1:4], np.s_[::-3], np.s_[5:2], np.s_[-4::2]:
        assert [s.wss for s in run.steps[part]] == [s.wss for s in list(run.steps)[part]]
    assert_array_equal(next(reversed(run.steps)).labels, run.labels[run.labels >= 0])
    with pytest.raises(IndexError, match="no step 999"):
        run.steps[999]
