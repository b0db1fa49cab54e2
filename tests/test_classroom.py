"""The code checker, worksheets and the lessons' marking."""

import math

import numpy as np
import pytest
from notebook_rules import NOT_CACHED, published

import kmeans_teach as kt
from kmeans_teach.classroom.exercises import EXERCISES


def table(points, centroids):
    return ((points[:, None] - centroids) ** 2).sum(axis=2)


def with_lists(data, centres):
    return [centres.index(min(centres, key=lambda c: math.dist(p, c))) for p in data]


def last_wins(points, centroids):
    return len(centroids) - 1 - table(points, centroids)[:, ::-1].argmin(axis=1)


def means(how):
    def update(points, labels, centroids):
        pairs = enumerate(centroids)
        return [how(points[labels == c]) if c in labels else old for c, old in pairs]

    return update


def with_loops(points, labels, k):
    found = []
    for cluster in range(k):
        own = [p for p, label in zip(points, labels, strict=True) if label == cluster] or points
        found.append([sum(column) / len(own) for column in zip(*own, strict=True)])
    return found


def reordered(centroids, X, assignments):
    return means(lambda own: own.mean(axis=0))(X, assignments, centroids)


def in_place(points, labels, centroids):
    centroids[:] = reordered(centroids, points, labels)
    return centroids


def copying(points, labels, centroids):
    return in_place(points, labels, centroids.copy())


@pytest.mark.parametrize("assign", [with_lists, last_wins, lambda p, c: table(p, c).argmin(1)])
@pytest.mark.parametrize("update", [with_loops, reordered, copying, None])
def test_correct_solutions_pass(assign, update):
    feedback = kt.check(assign, update)
    assert feedback, feedback
    assert ("truncates" in repr(feedback)) == (update is copying)


@pytest.mark.parametrize(
    ("step", "function", "slip"),
    [
        ("assign", lambda p, c: table(p, c).argmin(axis=0), "axis"),
        ("assign", lambda p, c: ((p[:, None] - c) ** 2).sum(axis=1).argmin(axis=1), "axis"),
        ("assign", lambda p, c: ((p - c) ** 2).sum(axis=1), "axis"),
        ("assign", lambda p, c: abs(p[:, None] - c).sum(axis=2).argmin(axis=1), "manhattan"),
        ("assign", lambda p, c: table(p, c).argmax(axis=1), "argmax"),
        ("assign", lambda p, c: table(p, c).argmin(axis=1) + 1, "from one"),
        ("assign", lambda p, c: table(p[:, :2], c[:, :2]).argmin(axis=1), "two features"),
        ("assign", lambda p, c: None, "unwritten"),
        ("assign", lambda p: p, "signature"),
        ("update", means(lambda own: own.sum(axis=0)), "sum"),
        ("update", means(lambda own: np.median(own, axis=0)), "median"),
        ("update", means(lambda own: own.sum(axis=0) // len(own)), "truncation"),
        ("update", means(lambda own: own.mean(axis=1)), "axis"),
        ("update", means(np.mean), "axis"),
        ("update", in_place, "changed input"),
        ("update", lambda p, labels, k: [p[labels == c].mean(0) for c in range(k)], "empty"),
        ("update", lambda p, labels, c: ..., "unwritten"),
    ],
)
def test_slips_are_recognised(step, function, slip):
    feedback = kt.check(**{step: function})
    assert not feedback and feedback.slip == slip


def test_a_difference_comes_with_arithmetic_and_a_picture():
    feedback = kt.check(lambda p, c: table(p, c).argmax(axis=1))
    assert feedback.step == 1 and "← nearest" in repr(feedback) and feedback.figure().axes


def test_an_exception_is_shown_at_the_students_line():
    def assign(points, centroids):
        return np.reshape(points, "oops")

    words = repr(kt.check(assign))
    assert 'return np.reshape(points, "oops")' in words and "fromnumeric" not in words


def test_worksheets_are_tidy_and_distinct():
    sheets = [kt.worksheet(seed) for seed in range(30)]
    assert len({sheet.points.tobytes() for sheet in sheets}) == 30
    assert repr(kt.worksheet(3)) == repr(sheets[3])
    for sheet in sheets:
        steps = list(kt.steps(sheet.points, sheet.start))
        assert set(sheet.points.flat) <= set(range(1, 10))
        assert steps[-1].converged and steps[-1].iteration <= 3 and len(steps[3].moved)
        for step in steps:
            assert (
                not (step.centroids % 0.5).any()
                and np.diff(table(sheet.points, step.centroids)).all()
            )


def test_only_the_key_has_the_answers():
    sheet = kt.worksheet(1)
    blank, key = (" ".join(t.get_text() for t in s.figure().texts) for s in (sheet, sheet.key))
    assert f"WSS = {sheet.run.wss:g}" in key and "moves to" in key
    assert f"WSS = {sheet.run.wss:g}" not in blank and "moves to" not in blank


@pytest.mark.parametrize("exercise", EXERCISES)
def test_marking_is_kind_to_any_wrong_answer(exercise):
    if exercise.startswith("8") and not published():
        pytest.skip(NOT_CACHED)
    assert "No answer yet" in repr(kt.mark(exercise, ...))
    for wrong in "z", -7, [[1, 2, 3]], {}, kt.kmeans([1, 2], 1):
        assert repr(kt.mark(exercise, wrong)).startswith("Not yet.")
