"""``mark``: every right answer in a beginner's forms, and no wrong one."""

import subprocess
import sys
from decimal import Decimal
from fractions import Fraction
from itertools import product

import numpy as np
import pandas as pd
import pytest
from notebook_rules import NOT_CACHED, published
from sklearn.cluster import DBSCAN, KMeans
from sklearn.metrics import rand_score

import kmeans_teach as kt
from kmeans_teach.exercises import EXERCISES

STUCK = [[2, 4], [5, 12], [12, 11], [10, 2], [12, 2]]
PUBLISHED, MENDED = [0] * 6 + [1] * 10 + [2] * 6, [2] * 6 + [1] * 6 + [2] * 4 + [0] * 6
REPORT = dict.fromkeys(
    ["question", "data", "method", "clusters", "limits"], "It is a sentence, just."
)
ANSWERS = {
    "1.1": ([3, 3.0, "3", "Iteration 3"], [5, 2, 3.01, "step 3"]),
    "1.2": ([[[120, 10], [500, 40]], "[[120, 10], [500, 40]]"], [[[90, 8], [190, 20]], [1, 2]]),
    "2.1": ([13, "13.0", np.float32(13), [13], Decimal(13)], [12.9, 171**0.5, 169, "sqrt(13)"]),
    "3.1": ([STUCK, np.array(STUCK), pd.DataFrame(STUCK)], [STUCK[:4], [[1e200, 0]] * 5]),
    "3.2": ([0.9, "9/10", "90 %", Fraction(9, 10), 1 - 0.1], [0.892, 0.91, 1, 90, "1/0"]),
    "3.3": ([10, "10 runs"], [9, 9.015, 11]),
    "4.1": (["flipper length", "Flipper_Length_mm", ["flipper_length_mm"]], ["bill_depth_mm"]),
    "4.2": (
        [[-1, 0, 1], [[-1], [0], [1]], pd.DataFrame({"z": [-1, 0, 1]}), "−1, 0, 1"],
        [[1, 0, -1], [-1.22, 0, 1.22], [-1, 0], [-0.995, 0, 0.995]],
    ),
    "4.3": (["b", "B", "(b)", " b. "], ["a", "ab", "", "a, b", 2]),
    "5.1": ([0.75, "3/4"], [0.8, 0.7, 0.755]),
    "6.1": ([1 - 13.3766 / 51, 0.74, 0.738, "73.8%"], [0.7, 0.73, 0.735, 0.936]),
    "1.3": (
        [[0, 2, 5, 7, 10, 20], "20, 10, 7, 5, 2, 0", np.array([0, 2, 5, 7, 10, 20]) - 0.5],
        [[0, 1, 2, 3, 4, 5], [0, 2, 5, 7, 7, 20], [0, 2, 3, 10], [0, 1, 2, 3, 4, 1e200]],
    ),
    "2.6": ([16, "16"], [123, 37.75, 25.94, 9.66, 8, 16.1]),
    "3.5": (
        [[[0, 0], [0, 1], [10, 0], [10, 1]], [[5, 5], [6, 5], [6, 90], [5, 90]]],
        [[[0, 0], [0, 1], [9, 0], [9, 1]], [[0, 0], [20, 0], [0, 1], [20, 1]], [[0, 0]] * 4],
    ),
    "4.4": ([[0, 0.025, 0.075, 1], "0, 1/40, 3/40, 1"], [[0, 0.25, 0.75, 1], [0, 0.02, 0.07, 1]]),
    "4.6": ([500, "500 euros"], [250, 250_000, 0.5, 499]),
    "5.4": (["bd", "DB", "b and d", ["b", "d"], "(b), (d)"], ["b", "bde", "abd", "bad", ""]),
    "6.4": ([0.48, "48%", 0.4786], [30 / 140, 45 / 140, 0.09, 48]),
    "8.3": ([rand_score(PUBLISHED, MENDED), 0.79, "183/231"], [0.8, 48 / 231, 18 / 22, 207 / 231]),
    "9.4": ([20, "20 colours"], [16, 21, 32]),
    "10.2": ([["a b", "c", "d"]], [["a", "b"], ["a", "A", "b"], ["a", "b", "2"], ["x near 1"] * 3]),
    "10.4": ([REPORT], [REPORT | {"limits": "None."}, REPORT | {"data": 7}, "A report."]),
    "11.1": ([[10, 3, 100], "10, 3, 100"], [[9, 3, 100], [84, 3, 100], [3, 10, 100]]),
    "11.2": (["c"], ["a", "b"]),
    "11.4": (["bc", "c, b"], ["abc", "abcd", "c", "bce"]),
    "12.1": ([17], [13, 169]),
    "12.2": ([[2, 4], "(2, 4)"], [[4, 4.67], [2, 1], [4, 2]]),
    "12.4": ([[30, 80], ("30", 80.0)], [[20, 70], [80, 30], [30, 70], [28.7, 80], [30, ...]]),
    "9.1": ([6, "6 times"], [4, 1 / 6, True]),
}


@pytest.mark.parametrize("exercise", ANSWERS)
def test_right_answers_are_accepted_and_wrong_ones_are_not(exercise):
    right, wrong = ANSWERS[exercise]
    assert [answer for answer in right if not kt.mark(exercise, answer)] == []
    assert [answer for answer in wrong if kt.mark(exercise, answer)] == []


@pytest.mark.parametrize("exercise", EXERCISES)
def test_marking_is_kind_to_any_wrong_answer(exercise):
    if exercise.startswith("8") and not published():
        pytest.skip(NOT_CACHED)
    assert "No answer yet" in repr(kt.mark(exercise, ...))
    odd = [np.nan, 1j, print, [[1], [2, 3]], [...], [], pd.DataFrame({"a": ["b"]}), KMeans()]
    for wrong in "z", -7, [[1, 2, 3]], {}, kt.kmeans([1, 2], 1), *odd:
        assert repr(kt.mark(exercise, wrong)).startswith("Not yet. ")


def test_a_start_is_stuck_just_when_scikit_learn_ends_far_from_the_best():
    blobs = kt.load("blobs")[["x", "y"]].to_numpy()
    scale, rng = blobs.std(axis=0), np.random.default_rng(0)
    best = KMeans(5, n_init=10, random_state=0).fit(blobs / scale).inertia_
    for start in (rng.choice(blobs, 5, replace=False) for _ in range(20)):
        stuck = KMeans(5, init=start / scale, tol=0).fit(blobs / scale).inertia_ > 1.5 * best
        assert bool(kt.mark("3.1", start)) == stuck
    assert "exactly 5 centroids" in repr(kt.mark("3.1", STUCK[:4]))


def test_answers_follow_the_students_own_run(monkeypatch):
    shop, rng = kt.load("shop_visits")[["visits", "purchases"]], np.random.default_rng(0)
    starts = [[[50, 5], [50, 15], [170, 5], [170, 15]], *rng.uniform(0, [200, 25], (9, 4, 2))]
    for start in starts:
        run = kt.kmeans(shop, 4, init=start)
        monkeypatch.setattr(sys.modules["__main__"], "run", run, raising=False)
        assert kt.mark("1.1", max(step.iteration for step in run.steps if 16 in step.moved))
        assert not kt.mark("1.1", run.n_iter + 4)
    for k in range(1, 8):
        run = kt.kmeans(kt.load("farms"), k)
        monkeypatch.setattr(sys.modules["__main__"], "run", run)
        assert kt.mark("6.2", run.predict([[10, 55, 13]])[0]) and not kt.mark("6.2", 9)


def test_shapes_must_be_separated():
    rings, moons = kt.load("rings"), kt.load("moons")[["x", "y"]]
    radius, moons = np.hypot(rings["x"], rings["y"]), (moons - moons.mean()) / moons.std()
    assert kt.mark("7.1", kt.kmeans(radius, 2)) and kt.mark("7.2", DBSCAN(eps=0.3).fit(moons))
    assert not kt.mark("7.1", kt.kmeans(rings, 2)) and not kt.mark("7.1", kt.kmeans(radius, 3))
    labels = DBSCAN(eps=0.3).fit_predict(moons)
    assert kt.mark("7.2", labels + 1) and not kt.mark("7.2", labels - 1)
    assert "1 cluster," in repr(kt.mark("7.2", DBSCAN(eps=3).fit_predict(moons)))


@pytest.mark.skipif(not published(), reason=NOT_CACHED)
def test_the_case_studies(monkeypatch):
    web = kt.load("website_visits")
    assert kt.mark("8.1", kt.kmeans(web, 4).predict([[200, 10]]))
    for table, k in product([web, web.iloc[:, ::-1]], range(3, 8)):
        segments = kt.kmeans(table, k)
        monkeypatch.setattr(sys.modules["__main__"], "segments", segments, raising=False)
        means = web.groupby(segments.labels).mean()
        visits, purchases = means["Website_Visits"], means["Purchased_Products"]
        fitting = list(means.index[(visits > 150) & (purchases < 15)])
        if fitting:
            assert [cluster for cluster in range(k) if kt.mark("8.1", cluster)] == fitting
    mall = kt.load("mall_customers")
    three = mall.iloc[:, 2:]
    by_hand = ((three - three.mean()) / three.std(ddof=0)).to_numpy()[:, ::-1]
    for run in kt.kmeans(three, 6), kt.kmeans(by_hand, 4, standardize=False):
        assert kt.mark("8.2", run)
    with_id = kt.kmeans(mall, 5, columns=["CustomerID", *three.columns[1:]])
    unscaled = kt.kmeans(three, 5, standardize=False)
    for run in with_id, unscaled, kt.kmeans(three, 1), kt.kmeans(three, 199, restarts=1):
        assert not kt.mark("8.2", run)


def test_names_are_counted_but_not_called_right():
    run = kt.kmeans([0, 1, 9, 10], 2)
    for named in kt.profile(run, ["low", "high"]), run.named(["low", "high"]):
        assert kt.mark("10.2", named) and "Right" not in repr(kt.mark("10.2", named))
    for names in {}, {0: "low"}, ["Low", "low"], ["1", "2"], None:
        assert not kt.mark("10.2", kt.profile(run, names))


def test_checking_and_marking_need_numpy_alone():
    script = """
import sys
sys.modules.update(dict.fromkeys(["pandas", "scipy", "sklearn", "matplotlib", "tqdm", "IPython"]))
import kmeans_teach as kt
for exercise in "1.1 2.1 3.2 4.1 4.2 4.3 6.1 6.2".split():
    kt.mark(exercise, 1)
assert kt.mark("1.2", [[120, 10], [500, 40]])
assert kt.mark("3.1", [[2, 4], [5, 12], [12, 11], [10, 2], [12, 2]])
assert kt.check(loop=kt.steps) and "point 0" in repr(kt.check(lambda p, c: [2] * len(p)))
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_names_that_were_written_for_other_clusters_are_refused(monkeypatch):
    notebook, names = sys.modules["__main__"], ["small", "medium", "large"]
    monkeypatch.setattr(notebook, "_names_written_for", {}, raising=False)
    monkeypatch.setattr(notebook, "run", kt.kmeans(kt.load("farms"), 3), raising=False)
    assert kt.mark("10.2", names) and kt.mark("10.2", names)
    monkeypatch.setattr(notebook, "run", kt.kmeans(kt.load("penguins"), 3))
    assert "for other clusters" in kt.mark("10.2", names).message
