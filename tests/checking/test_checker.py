"""``check``: right solutions pass, their mutants fail, and a cause is named only when shown."""

import sys
import time

import mutants
import numpy as np
import pytest
from students import SOLUTIONS, written

import kmeans_teach as kt
from kmeans_teach.checking import student_functions, tries
from kmeans_teach.checking.test_cases import tasks

RIGHT = [(name, source) for name, sources in SOLUTIONS.items() for source in sources]
MUTANTS = [(name, source, *change) for name, source in RIGHT for change in SOLUTIONS[name][source]]


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(student_functions, "SECONDS", 0.2)


@pytest.mark.parametrize(("name", "source"), RIGHT, ids=range(len(RIGHT)))
def test_right_solutions_pass(name, source):
    feedback = kt.check(**{name: written(name, source)})
    assert feedback, feedback


@pytest.mark.parametrize(
    ("name", "source", "old", "new", "slip"), MUTANTS, ids=[mutant[3] for mutant in MUTANTS]
)
def test_mutants_fail_for_the_true_reason(name, source, old, new, slip, impatient):
    assert old in source
    feedback = kt.check(**{name: written(name, source.replace(old, new))})
    assert not feedback and feedback.slip == slip, feedback
    assert ("wrong axis" in repr(feedback)) == (slip == "axis")


def test_check_records_each_real_try_and_watch_does_not(monkeypatch):
    monkeypatch.setattr(tries, "TRIES", {})
    source = next(iter(SOLUTIONS["assign"]))
    kt.check()
    kt.check(lambda points, centroids: None)
    kt.check(written("assign", source.replace("argmin", "argmax")))
    kt.check(written("assign", source))
    kt.watch(lambda points, centroids: [0] * len(points))
    noted = [(one["right"], one["mistake"]) for one in tries.TRIES[None]]
    assert noted == [(False, "Every point went to its farthest centroid."), (True, "")]


@pytest.mark.parametrize("name", SOLUTIONS)
def test_a_function_with_no_parameters_is_told_which_it_needs(name):
    assert f"It must work as {name}(points, " in repr(kt.check(**{name: lambda: None}))


@pytest.mark.parametrize("name", SOLUTIONS)
def test_a_number_too_large_for_a_float_is_a_wrong_answer(name):
    assert kt.check(**{name: lambda points, _: [10**400] * len(points)}).slip == "shape"


def test_our_own_generator_is_a_right_loop():
    assert kt.check(loop=kt.steps)


def test_no_generated_program_passes_that_the_oracle_finds_wrong(monkeypatch):
    monkeypatch.setattr(student_functions, "SECONDS", 0.3)
    sample = list(mutants.programs())[::11]
    passed = [program for program in sample if mutants.verdict(*program)]
    assert 10 < len(passed) < len(sample) / 3
    assert not [program for program in passed if mutants.exposing(*program, every=10)]


def test_a_loop_meets_no_close_call_and_needs_under_100_iterations():
    for run in (task.run for task in tasks("loop")):
        assert run.n_iter < 100
        for step in run.steps:
            squares = np.sort(((run.points[:, None] - step.centroids) ** 2).sum(axis=2))
            assert (squares[:, 1] > squares[:, 0] * (1 + 1e-5)).all()


def test_a_pass_says_what_was_not_checked_or_may_go_wrong():
    def copying(points, labels, centroids):
        means = centroids.copy()
        for cluster in set(labels):
            means[cluster] = points[labels == cluster].mean(axis=0)
        return means

    with_centroids, with_k = (written("update", s) for s in list(SOLUTIONS["update"])[:2])
    assert len(repr(kt.check(update=with_centroids)).splitlines()) == 1
    assert "not checked" in repr(kt.check(update=with_k))
    assert "truncates" in repr(kt.check(update=copying))


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "while True: time.sleep(3600)",
        "while True: nap(3600)\nfrom time import sleep as nap",
        "import threading\n    while True:\n        threading.Event().wait(0.05)",
        "while True:\n        print(points)",
        "while True:\n        yield points",
        "while 1:\n        try:\n            for p in points: sum(p)\n        except: pass",
    ],
)
def test_an_endless_function_is_stopped(body, impatient, capsys):
    tracer, sleep = sys.gettrace(), time.sleep
    feedback = kt.check(written("assign", f"def assign(points, centroids):\n    {body}"))
    assert feedback.slip == "endless" and len(repr(feedback)) < 1000
    assert sys.gettrace() is tracer and time.sleep is sleep and not capsys.readouterr().out


def test_a_difference_comes_with_arithmetic_and_a_picture():
    feedback = kt.check(lambda p, c: [2] * len(p))
    assert "point 0 the label 2, but centroid 0 is nearest" in repr(feedback)
    assert "(12 − 6)² + (6 − 6)²" in repr(feedback)
    assert feedback.step == 1 and feedback.figure().axes
    assert kt.check(update=lambda p, labels, c: c + 30).figure().axes


def test_an_error_is_shown_at_the_students_line_with_what_it_printed():
    def update(points, labels, k):
        for cluster in range(k):
            print("cluster", cluster)
            return np.reshape(points, "oops")

    words = repr(kt.check(update=update))
    assert 'return np.reshape(points, "oops")' in words and "fromnumeric" not in words
    assert "update(points, labels, k)" in words and words.endswith("It printed:\ncluster 0")
