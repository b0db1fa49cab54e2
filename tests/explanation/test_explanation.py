"""Sentences and arithmetic, read as a student would and redone in exact fractions."""

import math
import re
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.spatial.distance import cdist

import kmeans_teach as kt
from kmeans_teach.explanation.arithmetic import explanations
from kmeans_teach.explanation.equations import compared, distance_equations, mean_equation
from kmeans_teach.explanation.narration import heading, recipe, recipe_line
from kmeans_teach.explanation.picks import picks
from kmeans_teach.explanation.table import distance_table
from kmeans_teach.run import Run

NUMBER = r"−?\d+(?:,\d{3})*(?:\.\d+)?(?:e[+−]\d+)?"


def raw(data, start, **options):
    return kt.kmeans(data, len(start), init=start, standardize=False, **options)


def exam(**options):
    return raw(kt.load("eight_points"), ["A1", "B1", "C1"], metric="manhattan", **options)


def decimal(text):
    return Decimal(text.replace(",", "").replace("−", "-"))


def calculate(text):
    """A printed expression with no root in it, exactly."""
    numbers = []

    def stored(match):
        numbers.append(Fraction(decimal(match[0])))
        return f"n[{len(numbers) - 1}]"

    code = re.sub(r"\|(.*?)\|", r"abs(\1)", re.sub(NUMBER, stored, text))
    return eval(code.replace("−", "-").replace("²", "**2").replace("×", "*"), {"n": numbers})


def rounds_to(value, text, power=1, slack=0):
    """Whether a value, or its square root, is printed right to the last digit, and not halfway."""
    printed, half = Fraction(decimal(text)), Fraction(10) ** decimal(text).as_tuple().exponent / 2
    low, high = printed - half - Fraction(slack), printed + half + Fraction(slack)
    return low < value < high if power == 1 else low * abs(low) < value < high**2


def check_distances(point, centroids, formulas, results, power, winner):
    truths, redone = [], []
    for centroid, formula, result in zip(centroids, formulas, results, strict=True):
        pairs = zip(point, centroid, strict=True)
        truths.append(sum(abs(Fraction(x) - Fraction(c)) ** power for x, c in pairs))
        stages = [s[2:-1] if power == 2 else s for s in formula.split(" = ")]
        terms, parts = stages[0].split(" + "), stages[-1].split(" + ")
        if terms[-1] == "…":
            terms[-1] = parts[-1]
        if len(stages) > 1:
            assert all(map(rounds_to, map(calculate, terms), parts)), formula
        redone.append([sum(map(calculate, terms)), sum(map(calculate, parts))])
        assert all(rounds_to(total, result, power) for total in [truths[-1], *redone[-1]]), formula
    for rival, truth in enumerate(truths):
        assert truths[winner] <= truth * (1 + Fraction(2e-10))
        if truth > truths[winner] * (1 + Fraction(2e-10)):
            assert decimal(results[winner]) < decimal(results[rival])
            assert all(map(Fraction.__lt__, redone[winner], redone[rival]))


def check_mean(equation, values, slack=0):
    listed, divided, mean = equation.split(" = ")
    total = sum(map(Fraction, values))
    assert rounds_to(total / len(values), mean, slack=slack), equation
    assert rounds_to(total, divided.split(" / ")[0], slack=slack * len(values)), equation
    assert rounds_to(calculate(divided), mean), equation
    if "…" not in listed:
        assert rounds_to(calculate(listed), mean), equation
        assert rounds_to(calculate(listed.split(" / ")[0]), divided.split(" / ")[0]), equation


def check_working(why):
    run, working, step = why.run, why.working(), why.step
    formulas, results = ([line[key] for line in working["lines"]] for key in ("formula", "result"))
    (winner,) = (line["cluster"] for line in working["lines"] if line["winner"])
    point, power = run.points[why.place], run.method.metric.power
    check_distances(point, step.centroids, formulas, results, power, winner)
    members = step.labels == why.cluster
    for line in working["mean"]:
        name, equation = line.split(" → ")[0].split(": ")
        if run.method.center.name == "medoid":
            terms, total = equation.split(" = ")
            table = cdist(run.points[members], run.points[members], "minkowski", p=power)
            assert rounds_to(table.sum(axis=0).min(), total, slack=1e-9 * table.max())
            assert "…" in terms or rounds_to(calculate(terms), total)
            continue
        values = run.features.values[members, int(re.search(r"x(\d+)", name)[1])]
        values = sorted(map(math.log1p, values) if name.startswith("ln(1 + ") else values)
        if run.method.center.name == "median":
            values = values[(len(values) - 1) // 2 : len(values) // 2 + 1]
            if len(values) == 1:
                assert rounds_to(values[0], equation.split()[-1], slack=1e-9 * run.spread.max())
                continue
        check_mean(equation.split(" give ")[-1], values)
    return working


@st.composite
def tables(draw):
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    shape = draw(st.sampled_from([5, 9, 40])), draw(st.sampled_from([1, 2, 2, 3, 9]))
    values = rng.normal(size=shape) * draw(
        st.sampled_from([1, 10.0 ** rng.integers(-3, 5, shape[1])])
    )
    if draw(st.booleans()):
        values = np.round(values * 8) / 4  # ties, and results that end in 5
    size, offset = draw(
        st.sampled_from([(1, 0), (1, 0), (1, 1.7e9), (1e-30, 0), (1e7, 0), (1e60, 0)])
    )
    assume(len(np.unique(values, axis=0)) >= 3)
    return values * size + offset


METHODS = [{}, {"method": "hartigan"}, {"center": "medoid"}, {"metric": "manhattan"}]
METHODS += [{"metric": "manhattan", "center": center} for center in ("median", "medoid")]


@settings(max_examples=150)
@given(tables(), st.sampled_from(METHODS), st.sampled_from([False, True, "minmax"]), st.booleans())
def test_distances_and_centres_survive_a_calculator(table, method, standardize, log):
    data = table - table.min() if log else table
    run = kt.kmeans(data, 3, init="rows", restarts=1, standardize=standardize, log=log, **method)
    for why in explanations(run, 1, range(min(len(run.steps), 5))):
        check_working(why)


@given(st.integers(0, 10**6), st.integers(2, 12), st.sampled_from([1, 2]))
def test_a_near_tie_shows_its_winner(seed, closeness, power):
    point, away = np.random.default_rng(seed).normal(size=(2, 2))
    centroids = point + np.array([away * (1 + 10.0**-closeness), -away, 3 * away])
    _, formulas, results = distance_equations(point, centroids, power, digits=3)
    check_distances(point, centroids, formulas, results, power, winner=1)


@given(st.lists(st.integers(-(10**6), 10**6), min_size=1, max_size=9), st.integers(0, 5))
def test_any_mean_survives_a_calculator(numerators, places):
    values = np.array(numerators) / 10**places
    check_mean(mean_equation(values), values)


def test_the_arithmetic_is_short(run):
    formulas = [
        line["formula"] for row in range(4, 104) for line in kt.explain(run, row).working()["lines"]
    ]
    places = [
        len(digits)
        for formula in formulas
        for digits in re.findall(r"\.(\d+)", formula.split("=")[0])
    ]
    assert np.median(places) <= 3 and max(places) <= 5
    assert compared([1.23412, 1.23471, 3]) == ["1.2341", "1.2347", "3"]


@settings(max_examples=40)
@given(tables(), st.booleans())
def test_chances_survive_a_calculator(table, standardize):
    run = kt.kmeans(table, 3, init="k-means++", restarts=1, standardize=standardize)
    for pick in picks(run):
        placed = run.steps[0].centroids[pick.placed]
        gaps = (
            cdist(run.points, placed, "sqeuclidean").min(axis=1)
            if pick.placed
            else np.ones(len(table))
        )
        for place in range(5):
            division, percent = re.search(
                f"({NUMBER} / {NUMBER}) = ({NUMBER})%", pick.arithmetic(place)
            ).groups()
            assert rounds_to(100 * calculate(division), percent)
            assert rounds_to(100 * gaps[place] / gaps.sum(), percent)


@settings(max_examples=40)
@given(tables(), st.booleans())
def test_hartigans_costs_survive_a_calculator(table, standardize):
    run = kt.kmeans(
        table, 3, init="partition", restarts=1, method="hartigan", standardize=standardize
    )
    for index, step in enumerate(run.steps[3:11], 3):
        for row in step.moved:
            verdict = kt.explain(run, row, index).working()["verdict"]
            sides = re.findall(rf"(\d+/\d+ × {NUMBER}²) = ({NUMBER})", verdict)
            before = run.steps[index - 1].labels
            for (product, cost), cluster, change in zip(
                sides, (before[row], step.labels[row]), (-1, 1), strict=True
            ):
                size, gap = (before == cluster).sum(), run.points[row] - step.centroids[cluster]
                assert rounds_to(calculate(product), cost)
                assert rounds_to(size / (size + change) * gap @ gap, cost)
            assert decimal(sides[0][1]) > decimal(sides[1][1])


def test_sentences():
    assert kt.narrate(raw([0, 2, 3, 10], [0, 2]))[1:5] == [
        "Each of the 4 points joined its nearest centroid; WSS is 65.",
        "Centroid 1 moved to the mean of its 3 points; WSS fell from 65 to 38.",
        "1 point switched cluster (point 1 to cluster 0); WSS fell from 38 to 33.",
        "Each centroid moved to the mean of its points; WSS fell from 33 to 26.5.",
    ]


def test_ties_are_told():
    assert "took the lowest number (point 1)" in kt.narrate(raw([0, 1, 2], [0, 2]))[1]
    kept = raw([0, 2, 6], [0, 3])
    assert "1 point in a tie between centroids stayed put" in kt.narrate(kept)[3]
    assert kt.explain(kept, 1).nearest == 1
    assert "Centroids 0 and 1 tie" in repr(kt.explain(kept, 1))
    streets = [[2, 0], [1, 1], [0, 0]]  # a tie in Manhattan distance only
    assert "tie" in kt.narrate(raw(streets, streets[:2], metric="manhattan"))[1]
    assert "tie" not in kt.narrate(raw(streets, streets[:2]))[1]


def test_a_fall_in_wss_is_never_rounded_away():
    run = kt.kmeans(np.random.default_rng(0).random((5000, 2)), 6, restarts=1)
    falls = re.findall(f"from ({NUMBER}) to ({NUMBER})", " ".join(kt.narrate(run)))
    assert len(falls) == len(run.steps) - 3 and all(old != new for old, new in falls)


def test_distances_are_to_the_centroids_of_that_step(run, penguins):
    z = (penguins[run.columns] - penguins[run.columns].mean()) / penguins[run.columns].std()
    for index, step in enumerate(run.steps):
        why = kt.explain(run, 200, index)  # a row after one that was left out
        assert_allclose(why.distances, cdist(z.loc[[200]], step.centroids)[0])
        assert_allclose(why.shares.sum(axis=1), 1)
        assert why.nearest == why.distances.argmin()
        assert_allclose(kt.explain(run, step=index).table.loc[200], [*why.distances, why.nearest])


@pytest.mark.parametrize(
    ("point", "words"), [(3, "left out"), (344, "0 to 343"), ("a", "position")]
)
def test_explain_refuses(run, point, words):
    with pytest.raises(ValueError, match=words):
        kt.explain(run, point)


def test_the_mean_is_worked_out_and_a_coming_switch_is_told():
    text = repr(kt.explain(raw([0, 2, 3, 10], [0, 2]), 1, 2))
    assert "x0: (2 + 3 + 10) / 3 = 15 / 3 = 5" in text
    assert "Centroid 0 is nearest, so the point will switch to cluster 0 next" in text
    assert "stops before" in repr(kt.explain(raw([0, 2, 3, 10], [0, 2], max_iter=1), 1, 2))


def test_hartigan_says_why_it_chose_the_farther_centroid():
    why = kt.explain(raw([0, 4, 7], [2, 7], method="hartigan"), 1, step=3)
    assert (why.nearest, why.cluster) == (0, 1)
    assert "saves 2/1 × 2² = 8 of WSS and joining adds 1/2 × 3² = 4.5" in repr(why)


def test_picks_give_the_textbook_chances():
    runs = (kt.kmeans([0, 1, 3], 2, init="k-means++", restarts=1, seed=s) for s in range(50))
    run = next(r for r in runs if r.steps[0].centroids[r.pick_order[0]] == r.points[0])
    first, second = picks(run)
    assert_allclose(first.chances, 1 / 3)
    assert_allclose(second.chances, [0, 0.1, 0.9], atol=1e-12)


def test_the_exam_question_reads_like_the_model_answer():
    run = exam().named(["A", "B", "C"])
    text = repr(kt.explain(run, "A2", 1))
    assert "to centroid C: |2 − 1| + |5 − 2| = 1 + 3 = 4  ← nearest" in text
    assert "the point joins cluster C" in text
    assert "(C2 to cluster A); the cost fell" in kt.narrate(run)[3]
    table = distance_table(run, 1)
    assert (table["header"], table["rows"][1]) == (["point", "A", "B", "C"], ["A2", "5", "6", "4"])
    assert table["winners"] == [0, 2, 1, 1, 1, 1, 2, 1]
    shown = kt.explain(run, step=1)
    assert shown.table.loc["A2"].tolist() == [5, 6, 4, "C"]
    assert re.search(r"A2 +5 +6 +4\* +C", repr(shown)) and "<b>✓\u00a04</b>" in shown._repr_html_()


def test_medians_and_medoids_have_their_own_words():
    assert "x: the middle of 4, 5, 6, 7, 8 is 6" in repr(kt.explain(exam(center="median"), "B1", 2))
    assert "to the medians of their points" in kt.narrate(exam(center="median"))[2]
    text = repr(kt.explain(exam(center="medoid"), "A3", 2))
    assert "B2 has the least total distance to them: 2 + 5 + 0 + 2 + 7 = 16" in text


def test_a_long_table_shows_its_first_rows_and_names_stay_text():
    table = pd.DataFrame({"x": np.arange(40.0)}, [f"<i>{row}" for row in range(40)])
    shown = kt.explain(kt.kmeans(table, 2).named(["<u>", "nearest"]))
    assert shown.table.shape == (40, 3) and "10 more points" in repr(shown)
    assert not re.search("<[iu]>", shown._repr_html_())


def test_a_rise_and_each_way_of_stopping_are_told():
    run = raw([0, 0, 0, 8, 30], [0, 30], metric="manhattan")
    assert "the cost rose from 8 to 12, because a mean is not" in kt.narrate(run)[2]
    assert "max_iter=1 stops" in kt.narrate(raw([0, 2, 3, 10], [0, 2], max_iter=1))[-1]
    run = raw([0, 2, 3, 10], [0, 2])
    early = Run.of(run.features, run.scaler, run.method, run.steps[:4], stopped_by="tol")
    assert "less than tol" in kt.narrate(early)[-1]
    skewed = np.random.default_rng(163).lognormal(size=(300, 4))
    cycling = raw(skewed, skewed[:2], metric="manhattan")
    assert "iteration 6 ended just like this, so the run is in a cycle" in kt.narrate(cycling)[-1]


def test_a_start_from_groups_says_who_left():
    run = kt.kmeans([0, 1, 2, 10], 2, groups=["A", "A", "B", "B"], standardize=False)
    start, first, *_ = kt.narrate(run)
    assert start == "2 centroids placed at the means of the given groups A and B."
    assert "1 point left its given group (point 2 to cluster A)" in first
    assert "switches from cluster B to A" in repr(kt.explain(run, 2, 1))


@pytest.mark.parametrize("method", ["lloyd", "hartigan"])
def test_a_swap_says_why_that_centroid_and_that_place(method):
    points = np.array([0, 1, 2, 3, 20, 21, 40, 41])
    run = raw(points, [0, 3, 30], swaps=True, method=method)
    (index,) = (i for i, step in enumerate(run.steps) if step.kind == "swap")
    before, step, sentences = run.steps[index - 1], run.steps[index], kt.narrate(run)

    def wss(centroids):
        return ((points[:, np.newaxis] - centroids.T) ** 2).min(axis=1).sum()

    cluster, loss, point, gain, *costs = map(calculate, re.findall(NUMBER, sentences[index]))
    assert (
        step.centroids[int(cluster)] == points[int(point)]
        and "the least needed" in sentences[index]
    )
    assert loss == wss(np.delete(before.centroids, int(cluster), 0)) - before.wss
    assert gain == pytest.approx(
        before.wss - wss(np.vstack([before.centroids, points[int(point)]])), abs=0.5
    )
    assert costs == pytest.approx([402, step.wss, 6], abs=0.5)
    assert "swap comes next" in sentences[index - 1] and "below the 402" in sentences[-1]
    assert "swap" in heading(run, step) and recipe(run)[recipe_line(step)].startswith("Swap")
    for why in explanations(run, int(point), range(index, index + 2)):
        assert "switch" in check_working(why)["verdict"]


def test_a_point_under_its_centroid_is_at_no_distance():
    run = kt.kmeans([0.3, 5], 2, init=[0.1 + 0.2, 5], standardize=False)
    assert run.steps[0].centroids[0, 0] != 0.3
    assert "√((0.3 − 0.3)²) = √(0) = 0  ← nearest" in repr(kt.explain(run, 0, 0))
    assert repr(kt.explain(run, step=0)).splitlines()[2].split() == ["0", "0*", "4.7", "0"]


def test_a_medoid_raises_the_cost_only_by_having_to_be_a_point():
    corners = [[0, 0], [2, 0], [0, 2], [2, 2]]
    run = kt.kmeans(corners, 1, init=[[1, 1]], center="medoid", standardize=False)
    assert "rose from 5.657 to 6.828, because a medoid has to be one of" in kt.narrate(run)[2]
