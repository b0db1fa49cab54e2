"""The front door: columns, starts, prediction, and bad input."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pandas.testing import assert_frame_equal
from scipy import sparse
from sklearn.cluster import KMeans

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
        (
            TABLE,
            {"init": pd.DataFrame({"p": [0, 5], "q": [0, 5]})},
            "'p' and 'q', but the features",
        ),
        (TABLE, {"groups": TABLE["kind"].set_axis([4, 5, 6, 7])}, "index of groups"),
        (XY, {"n_clusters": 2}, "Write k= instead"),
        (XY, {"random_state": 2}, "Write seed= instead"),
        (XY, {"sample_weight": [1, 1, 2, 2]}, "repeat the rows"),
        (XY, {"colums": [0]}, "Did you mean columns="),
        (sparse.csr_array(XY), {}, "toarray"),
        (np.zeros((4, 5, 3)), {}, "read_photo"),
        (np.zeros((4, 8, 8)), {}, "stack of pictures"),
        (np.arange(4).astype("datetime64[ns]"), {}, "number of days"),
        (TABLE.assign(d=pd.date_range("2024", periods=4)), {"columns": "d"}, "number of days"),
        (TABLE.assign(d="31/01/2024"), {"columns": "d"}, "pd.to_datetime"),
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


def test_the_printed_run_names_every_feature():
    run = kt.kmeans(kt.load("digits")[:50], 2, restarts=1)
    assert len(run.columns) > 40 and all(name in repr(run) for name in run.columns)


def test_polars_keeps_its_names_and_gets_polars_back():
    table = pl.DataFrame({"id": [2**60 + 1, None, 3, 4], "a": [0, 1, None, 9], "b": [0, 1, 5, 9]})
    run = kt.kmeans(table, 2)
    assert run.columns == ["a", "b"]
    assert run.predict(table.select("b", "a")).tolist() == [0, 0, -1, 1]
    assert run.attach(table).equals(table.with_columns(cluster=pl.Series([0, 0, -1, 1])))


def test_groups_and_init_go_by_label(penguins):
    shuffled = penguins.sample(frac=1, random_state=0)
    run = kt.kmeans(shuffled, 3, groups=penguins["species"])
    means = penguins.groupby("species")[run.columns].mean()
    for start in run, kt.kmeans(penguins, 3, init=means.iloc[:, ::-1]):
        assert_allclose(start.scaler.undo(start.steps[0].centroids), means)


def test_predict_takes_whatever_kmeans_took():
    array = np.random.default_rng(0).normal(size=(50, 3)) * [1, 10, 100]
    for data, columns in [
        (array[:, :2], [1, 0]),
        (array, [2, 0]),
        (TABLE.to_dict("list"), None),
        (TABLE.to_dict("records"), ["b", "a"]),
        (TABLE["a"], None),
        ([0, 1, 9], None),
    ]:
        run = kt.kmeans(data, 2, columns=columns)
        assert_array_equal(run.predict(data), run.labels)
    assert kt.kmeans(TABLE, 2).predict({"b": 5, "a": 6}).tolist() == [1]
    assert kt.kmeans(TABLE, 2, columns="a").predict(TABLE.iloc[3]).tolist() == [1]


def test_attach_changes_nothing_and_follows_each_row():
    table = TABLE.assign(cluster=list("wxyz"), id=2**60 + np.arange(4), a=[0, None, 5, 6])
    before, run = table.copy(), kt.kmeans(table, 2)
    attached = run.named(["low", "high"]).attach(table[::-1])
    assert_frame_equal(table, before)
    assert_frame_equal(attached.iloc[:, :-2], table[::-1])
    assert attached["cluster_2"].tolist() == [1, 1, -1, 0]
    assert attached["cluster_2_name"].fillna("").tolist() == ["high", "high", "", "low"]
    assert list(kt.kmeans(XY, 2).attach(XY)) == ["x0", "x1", "cluster"]
    assert kt.kmeans(attached, 2).columns == ["a", "b"]
    with pytest.raises(ValueError, match=r"run\.predict"):
        run.attach(pd.DataFrame({"a": [9, 1, 7], "b": [3, 8, 2]}))


def test_attach_to_the_table_that_the_rows_came_from(penguins):
    run = kt.kmeans(complete := penguins.dropna(), 3)
    expected = pd.Series(run.labels, complete.index).reindex(penguins.index, fill_value=-1)
    assert_array_equal(run.attach(penguins)["cluster"], expected)


@pytest.mark.parametrize(("name", "k"), [("shop_visits", 4), ("penguins", 3), ("blobs", 5)])
def test_lecture_starts(name, k):
    slow, stuck = starts = kt.lecture_starts(kt.load(name), k)
    best = KMeans(k, n_init=50, tol=0, random_state=0).fit(slow.points).inertia_
    assert slow.wss == pytest.approx(best) and slow.n_iter >= 5
    assert stuck.converged and stuck.wss > 1.05 * best
    assert f"in {slow.n_iter} iterations" in repr(starts)


def test_lecture_starts_with_nowhere_to_get_stuck():
    starts = kt.lecture_starts([0, 1, 10, 11], 2, standardize=False, metric="manhattan")
    assert (starts.slow.cost, starts.stuck) == (2, None) and "stuck: None" in repr(starts)
    with pytest.raises(ValueError, match="Leave out init="):
        kt.lecture_starts(XY, 2, init="rows")


def test_nullable_and_object_columns():
    table = pd.DataFrame({"a": pd.array([0, 1, None, 9], "Int64"), "b": [0, 1, 2, 9]})
    assert kt.kmeans(table.astype({"b": object}), 2).labels.tolist() == [0, 0, -1, 1]


def test_groups_by_name_start_at_their_means(penguins):
    run = kt.kmeans(penguins, 3, groups="species")
    means = penguins.groupby("species")[run.columns].mean()
    assert_allclose(run.scaler.undo(run.steps[0].centroids), means)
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


def test_whole_numbers_in_init_are_positions_unless_they_can_be_coordinates():
    table = pd.DataFrame({"x": [5, 1, 9, 4], "y": [7, 2, 8, 0]}, index=list("PQRS"))
    for init in [2, 0], ["R", 0], np.array([2, 0]):
        run = kt.kmeans(table, 2, init=init, standardize=False)
        assert run.steps[0].centroids.tolist() == [[9, 8], [5, 7]]
    for data, k in (table[["x"]], 2), (table, 1):
        run = kt.kmeans(data, k, init=[2, 0], standardize=False)
        assert run.steps[0].centroids.ravel().tolist() == [2, 0]


def test_names_are_never_handed_out_in_the_wrong_order():
    run = kt.kmeans([0, 5, 9], 3)
    assert run.named(pd.Series(["high", "low", "mid"], [2, 0, 1])).names == ["low", "mid", "high"]
    for names in {"a", "b", "c"}, ["a", None, "c"]:
        with pytest.raises(ValueError, match="list of 3 names"):
            run.named(names)
