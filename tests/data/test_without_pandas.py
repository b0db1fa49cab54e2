"""A web page has no pandas, and gets the same tables and clusters."""

import itertools
import sys
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import kmeans_teach as kt
from kmeans_teach.data.bundled import bundled
from kmeans_teach.data.catalogue import FILES, GENERATED, load_table
from kmeans_teach.data.measurements import summarize
from kmeans_teach.data.table import Table


@pytest.fixture
def block_pandas(monkeypatch):
    return lambda: monkeypatch.setitem(sys.modules, "pandas", None)


@pytest.mark.parametrize("name", FILES)
def test_our_files_load_as_pandas_reads_them(name):
    expected = pd.read_csv(bundled("datasets") / f"{name}.csv", index_col=FILES[name])
    pd.testing.assert_frame_equal(kt.load(name), expected)


@pytest.mark.parametrize("name", [*FILES, *GENERATED])
def test_the_same_clusters_and_notes(name, block_pandas):
    expected = kt.kmeans(kt.load(name), 2, restarts=1)
    block_pandas()
    table = kt.load(name)
    run = kt.kmeans(table, 2, restarts=1)
    assert isinstance(table, Table) and repr(run) == repr(expected)
    assert run.features.name(1) == expected.features.name(1)
    assert_array_equal(run.attach(table)["cluster"], expected.labels)
    assert_array_equal(run.predict(table), expected.labels)


def test_what_a_student_does_with_a_table(block_pandas):
    frame, pair = kt.load("penguins"), ["bill_length_mm", "body_mass_g"]
    expected = frame[pair].to_numpy()
    block_pandas()
    table = kt.load("penguins")
    assert (len(table), table.columns, table.shape) == (344, list(frame), frame.shape)
    assert_array_equal(np.asarray(table[pair]), expected)
    assert len(table.dropna()) == 333 and len(table[table["species"] == "Gentoo"]) == 124
    table["kg"] = table["body_mass_g"] / 1000
    assert table["kg"][0] == 3.75 and "kg" in table
    assert repr(table).splitlines()[1].split()[:4] == ["0", "Adelie", "Torgersen", "39.1"]
    assert repr(table).endswith("344 rows and 8 columns.")
    with pytest.raises(ValueError, match="Did you mean 'island'"):
        table["Island"]
    with pytest.raises(ValueError, match="holds text or categories, such as 'Adelie'"):
        kt.kmeans(table, 2, columns=["species"])


def test_dicts_are_tables(block_pandas):
    block_pandas()
    run = kt.kmeans({"who": ["a", "b", None, "d"], "x": [0, 1, None, 9]}, 2)
    assert run.labels.tolist() == [0, 0, -1, 1]
    assert run.predict([{"x": 8}, {"x": 2}]).tolist() == [1, 0]


def test_summaries_agree_with_pandas():
    frame = kt.load("penguins")
    for table in (frame, load_table("penguins")):
        columns = summarize(table)
        assert [column.gaps for column in columns] == frame.isna().sum().tolist()
        ranges = [[column.low, column.high] for column in columns if column.used]
        assert ranges == frame.describe().loc[["min", "max"]].T.to_numpy().tolist()


HUGE = range(50_000_000)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (HUGE, "5,000,000 rows"),
        (range(10**30), "5,000,000 rows"),
        ({"x": HUGE}, "5,000,000 rows"),
        ([[1, 2], HUGE], "limit is 5,000"),
        ([range(5_000)] * 30_000, "100,000,000 numbers"),
        (itertools.count(), "may never end"),
        ({"x": itertools.count()}, "may never end"),
        ([itertools.count()], "may never end"),
    ],
    ids=range(8),
)
def test_lazy_data_past_the_limits_is_refused_before_it_is_made(data, cause):
    run = kt.kmeans([0, 1, 9], 2)
    tracemalloc.start()
    try:
        for call in (lambda data: kt.kmeans(data, 2), run.predict, run.attach):
            with pytest.raises(ValueError, match=cause):
                call(data)
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()
