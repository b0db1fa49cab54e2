"""``exercise``: each kind of answer, and the mistakes that an author makes."""

import numpy as np
import pandas as pd
import pytest
from sklearn.cluster import DBSCAN, KMeans
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import kmeans_teach as kt
from kmeans_teach.exercises import marking
from kmeans_teach.exercises.notebook_cells import exercise_ids

LINE = np.array([[0.0], [1], [10], [11], [30]])
TABLE = pd.DataFrame({"x": [1.0, 2, 4], "y": [10, 20, 30]})
MODEL = KMeans(3, n_init=5, random_state=0).fit(LINE)
GROUPS = [[0, 0, 1, 1, 2], "2 2 0 0 1", [7, 7, 3, 3, 9], list("aabbc"), MODEL]
NOT_GROUPS = [[0, 1, 1, 1, 2], [0, 0, 1, 1, 1], [0, 0, 1, 1, -1], [0, 1, 2], KMeans(3), "words"]


def distance(p, q):
    return np.sqrt(((np.array(p) - q) ** 2).sum())


def at_least_three(answer):
    assert answer != 13, "Unlucky."
    return answer >= 3 or "Too small."


KINDS = {
    "mean": (TABLE["x"].mean(), {}, [7 / 3, "2.33", "2,3", "7/3"], [2, 2.4, "2.33 cm"]),
    "whole": (123_456, {}, ["123,456", "123 456", 123456.0], [123_457, 123_000]),
    "unit": (12.5, {"unit": "cm"}, ["12.5cm", "12,5 CM"], ["12.5 m"]),
    "percent": (74, {"unit": "%"}, ["74%", 74], [0.74]),
    "percent, unsaid": (93.6012, {}, ["93.6%", "94 %", "93,6%"], ["0.936", "9.36%"]),
    "share": (0.75, {}, ["75%"], ["0.75%"]),
    "within": (100, {"within": np.int64(2)}, [98, "101.5"], [97.9]),
    "series": (TABLE.mean(), {}, ["2.33, 20", TABLE.mean()], [[20, 2.33], 20]),
    "table": (TABLE, {}, ["1 10; 2 20; 4 30", TABLE.to_numpy()], [TABLE.T, TABLE[::-1]]),
    "any order": ({1, 5}, {}, ["5 and 1", {5, 1}, "{5, 1}"], [[1, 1]]),
    "letter": ("b", {}, ["B", "(b)", ["b"]], ["a", "ab", 2]),
    "letters": ({"b", "d"}, {}, ["db", "b and d"], ["b", "abd"]),
    "joined": ("bd", {}, ["d, b"], ["b"]),
    "word": ("bad", {}, ["Bad."], ["abd", 3]),
    "article": ("centroid", {}, ["A centroid", "the centroid"], ["a centre", "acentroid"]),
    "digits": ("1.5 km", {}, ["1,5km"], ["15 km"]),
    "in order": ("cab", {"kind": "word"}, ["c, a, b", "CAB"], ["abc"]),
    "signs": ("k-means++", {}, ["KMeans++", "k means ++"], ["k-means"]),
    "spellings": (["Bogotá", "Santa Fe"], {}, ["bogota", "santa-fe"], ["Lima"]),
    "true": (np.True_, {}, [True, "Yes", "True"], [False, "no", 1]),
    "model": (MODEL, {}, GROUPS, NOT_GROUPS),
    "run": (kt.kmeans(LINE, 3), {}, GROUPS, NOT_GROUPS),
    "labels": (MODEL.labels_, {"kind": "clustering"}, GROUPS, NOT_GROUPS),
    "pipeline": (make_pipeline(StandardScaler(), KMeans(3, n_init=5)).fit(LINE), {}, GROUPS, []),
    "noise": (DBSCAN(2, min_samples=2).fit(LINE), {}, [[1, 1, 0, 0, -1]], GROUPS),
    "function": (
        distance,
        {"cases": [([0, 0], [3, 4]), ([1, 1], [2, 3])]},
        [lambda p, q: float(np.hypot(*np.subtract(p, q)))],
        [lambda p, q: 5, lambda p: 5, lambda p, q: p[9], lambda p, q: "5", 5, "distance"],
    ),
    "one argument": (sorted, {"cases": [(3, 1), [2, 1]]}, [np.sort], [list]),
    "test": (at_least_three, {}, [3, "3", "7/2", "3,5"], [2, "2", 13, "many", [1, 2], print]),
    "not three": (lambda answer: answer != 3, {}, ["4"], ["3", 3]),
    "pair": (lambda answer: answer == [1, 2], {}, ["1 2", (1, 2), ["1", "2"]], ["2 1"]),
    "sentence": (lambda text: len(text.split()) > 3, {}, ["I think that k = 3"], ["3", "No."]),
}


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_answer(kind):
    answer, options, right, wrong = KINDS[kind]
    kt.exercise("own", answer, why="Because.", **options)
    assert [kt.mark("own", given).message for given in right] == ["Right. Because."] * len(right)
    assert [given for given in wrong if not kt.mark("own", given).message.startswith("Not y")] == []
    assert kt.mark("own", ...).message.startswith("No answer yet")


def test_it_takes_the_place_of_a_stock_exercise():
    kt.exercise("3.1", 42)
    assert kt.mark("3.1", 42) and kt.mark("2.1", 13)


@pytest.mark.parametrize(
    ("answer", "options", "trap", "given"),
    [
        (13, {}, 169, "13^2"),
        (13, {}, lambda answer: answer < 0, "-4"),
        ([1, 2], {}, (2, 1), "2 1"),
        ([1, 2], {}, (1, 2, 3), [1, 2, 3]),
        ("b", {}, "a", "A."),
        ("bd", {}, "b", "b"),
        ("median", {}, "mean", "Mean"),
        (MODEL, {}, (0, 0, 1, 1, 1), [1, 1, 0, 0, 0]),
        (distance, {"cases": [(1, 4)]}, lambda p, q: (p - q) ** 2, lambda a, b: (b - a) ** 2),
        (lambda answer: answer > 5, {}, 5, "5.0"),
    ],
)
def test_traps_are_read_as_the_answer_is(answer, options, trap, given):
    kt.exercise("own", answer, hint="Think.", traps={trap: "Caught."}, **options)
    assert kt.mark("own", given).message == "Not yet. Caught."


def test_a_function_is_told_where_it_differs_and_cannot_spoil_the_cases(monkeypatch):
    def in_place(values):
        values -= values.mean()
        return values

    def unwritten(values):
        """Your code here."""

    def endless(values):
        while True:
            values = values + 1

    monkeypatch.setattr(marking, "SECONDS", 0.1)
    kt.exercise("own", in_place, cases=[np.array([1.0, 4])], hint="Subtract.")
    assert kt.mark("own", in_place) and kt.mark("own", lambda v: [x - 2.5 for x in v])
    assert kt.mark("own", abs).message == (
        "Not yet. abs([1, 4]) should give [-1.5, 1.5], but gives [1, 4]. Subtract."
    )
    assert kt.mark("own", unwritten).message.startswith("No answer yet")
    assert "returns nothing" in kt.mark("own", lambda v: v.sort()).message
    assert "never ends" in kt.mark("own", endless).message
    kt.exercise("own", set, cases=[[1, 1]])
    assert "should give {1}, but gives [1]" in kt.mark("own", np.unique).message


@pytest.mark.parametrize(
    ("answer", "options", "message"),
    [
        (None, {}, "Give its right answer"),
        (np.nan, {}, "not a number"),
        ({"a": 1}, {}, "write a test"),
        (MODEL.labels_[:4] == MODEL.labels_[0], {}, "not a number"),
        (np.array([0, 0, 1, 1]), {}, 'kind="clustering"'),
        (KMeans(2), {}, "Fit it first"),
        (["c", "a", "b"], {}, '"cab" with kind="word"'),
        (["a", "a", "b"], {}, "order of these letters"),
        ({"Oslo", "Bergen"}, {}, "must give them all"),
        (TABLE.add_prefix("mean ").columns, {}, "must give them all"),
        (distance, {}, "add cases="),
        (distance, {"cases": [(1, 2), (1,)]}, "fails on case 2"),
        (distance, {"cases": []}, "at least one case"),
        (5, {"cases": [(1, 2)]}, "your own function"),
        ("d", {"choices": "abc"}, "letters on offer"),
        (0.7377, {"traps": {0.74: "No."}}, "would be marked right"),
        (5, {"traps": [4, 6]}, "Give traps as"),
        (5, {"why": 5}, "must be text"),
        (5, {"within": -1}, "0 or more"),
    ],
)
def test_an_authors_mistake_is_named(answer, options, message):
    with pytest.raises(ValueError, match=f"Exercise own: .*{message}"):
        kt.exercise("own", answer, **options)


def test_an_unknown_id_and_a_broken_test_are_not_blamed_on_the_student():
    with pytest.raises(ValueError, match="run that cell first"):
        kt.mark("week 3", 1)
    with pytest.raises(ValueError, match="in quotes"):
        kt.exercise(3.10, 1)
    kt.exercise("own", lambda answer: answer == misspelt)  # noqa: F821
    with pytest.raises(NameError):
        kt.mark("own", 1)


def test_cells_are_known_by_their_ids():
    def code(source):
        return {"cell_type": "code", "source": source, "metadata": {"tags": ["exercise"]}}

    heading = {"cell_type": "markdown", "source": ["Text\n", "### Exercise 2.2: assign"]}
    cells = [heading, code("kt.check(assign=f)"), code("kt.watch(f)"), code("kt.check(loop=g)")]
    cells.append(code("# kt.mark('old', x)\nprint(kt.mark('new', x))"))
    assert exercise_ids(cells) == {1: "2.2", 3: "loop", 4: "new"}


def test_a_function_that_is_not_written_yet_is_no_answer():
    def stub(values):
        raise NotImplementedError()

    def begun(values):
        if not values:
            raise NotImplementedError
        return 0

    kt.exercise("stub", sum, cases=[list(range(100)), [1, 2]])
    assert kt.mark("stub", stub).message.startswith("No answer yet")
    assert kt.mark("stub", begun).message == "Not yet. begun([1, 2]) should give 3, but gives 0."
