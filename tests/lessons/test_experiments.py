"""Whatever k, start or data a student tries, the rest of the lesson still runs."""

import pandas as pd
import pytest
from studying import code, study

import kmeans_teach as kt

SHOP = 'kt.load("shop_visits")[["visits", "purchases"]]'
START = "[[90, 8], [110, 13], [130, 6], [140, 10]]"
BAD_START = "[[3, 4], [6, 11], [4, 11], [11, 10], [10, 3]]"
OTHER_BLOBS = {'load("blobs")': 'load("moons")'}
EXPERIMENTS = {
    "01": {
        START: "[[50, 5], [50, 15], [170, 5]]",
        '["A", "B"]': '["A", "F"]',
        SHOP: 'kt.load("blobs")[["x", "y"]]',
    },
    "02": {'k=3, init=["A1", "B1", "C1"]': 'k=2, init=["A2", "B3"]', "[1, 2, 9]": "[5, 6]"},
    "03": {f"k=5, init={BAD_START}": "k=2, init=[[0, 0], [1, 1]]", **OTHER_BLOBS},
    "04": {"k=3": "k=5", '["bill_length_mm", "body_mass_g"]': '["bill_depth_mm", "body_mass_g"]'},
    "05": {SHOP: 'kt.load("farms")', "range(1, 7)": "range(2, 4)", "k=3": "k=5", **OTHER_BLOBS},
    "06": {"k=3": "k=2", "k=4": "k=7", 'load("farms")': 'load("iris")'},
    "07": {"k=3": "k=6", "n_clusters=2": "n_clusters=9", '"shop_visits"': '"farms"'},
    "08": {"k=4": "k=2", "k=5": "k=3", "firms.head(3)": "firms.tail(3)"},
    "09": {"k=8": "k=1", "k=10": "k=30", "n_clusters=14": "n_clusters=30"},
    "10": {"choice.suggested_k": "5", '"log": False': '"log": True'},
    "11": {"k=4": "k=2", 'load("transactions")': 'load("transactions", seed=1).head(900)'},
    "12": {
        f"k=5, init={BAD_START}": "k=1, init=[[0, 0]]",
        START: "[[1, 1], [99, 9]]",
        **OTHER_BLOBS,
    },
    "13": {"k=2": "k=3", "k=4": "k=7", '"shop_visits"': '"iris"', '"farms"': '"penguins"'},
    "14": {"eps=0.8": "eps=0.01", '"moons"': '"farms"', '"penguins"': '"iris"', "=3,": "=1,"},
    "lecture": {SHOP: 'kt.load("penguins")', "k = 4": "k = 2"},
}


def edited(lesson, changes):
    sources = code(lesson)
    for old, new in changes.items():
        assert any(old in source for source in sources), old
        sources = [source.replace(old, new) for source in sources]
    return sources


@pytest.mark.parametrize("lesson", EXPERIMENTS)
def test_a_lesson_survives_other_choices(lesson):
    study(lesson, edited(lesson, EXPERIMENTS[lesson]))


def test_another_table_in_the_scaling_lesson_names_its_columns_and_then_runs():
    changes = {'load("penguins")': 'load("iris")'}
    with pytest.raises(ValueError, match="The columns are 'sepal_length'"):
        study("04", edited("04", changes))
    changes['["bill_length_mm", "body_mass_g"]'] = '["sepal_width", "petal_length"]'
    assert study("04", edited("04", changes)).kilos.columns == ["sepal_width", "petal_length"]


@pytest.mark.parametrize("table", ["mall_customers", "businesses"])
def test_another_table_in_a_case_study_is_told_which_one_fits(table):
    with pytest.raises(ValueError, match=f'Only "{table}" fits'):
        study("08", edited("08", {f'load("{table}")': 'load("iris")'}))


def test_the_first_case_study_takes_any_table():
    lesson = study("08", edited("08", {'load("website_visits")': 'load("farms")'}))
    assert len(lesson.segments.columns) == 3


def test_asking_for_too_many_steps_says_what_to_do(capsys):
    sources = code("01")
    first, again = [source for source in sources if "next(steps" in source][:2]
    study("01", [sources[0], first, *[again] * 8])
    assert capsys.readouterr().out.splitlines()[-1].startswith("No steps are left. To start again")


def test_their_own_file_is_read_named_and_saved_intact(tmp_path, capsys):
    towns = kt.load("farms").reset_index(drop=True).assign(cluster="theirs")
    towns.insert(0, "id", [str(10**17 + 7 * row) for row in range(len(towns))])
    towns.to_csv(tmp_path / "towns.csv", index=False)
    changes = {
        "source = kt.practice_file()": f"source = {str(tmp_path / 'towns.csv')!r}",
        "print(kt.diagnose(run))": 'run = run.named(["small", "medium", "large"])',
        '"clustered.csv"': repr(str(tmp_path / "saved.csv")),
    }
    study("10", edited("10", changes))
    assert "Read towns.csv: 18 rows." in capsys.readouterr().out
    saved = pd.read_csv(tmp_path / "saved.csv", dtype={"id": str})
    pd.testing.assert_frame_equal(saved[towns.columns], towns)
    assert saved.iloc[:, -1].tolist() == ["small"] * 6 + ["medium"] * 6 + ["large"] * 6
