"""The checker, the student's player and class sets: at the usual size, and at ten times that."""

import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from students import SOLUTIONS, written

import kmeans_teach as kt
from kmeans_teach.worksheets.class_set import class_set


def timed(name, work, repeats=3):
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return name, f"{min(times) * 1000:,.0f} ms"


def checking():
    yield "job", "processor time"
    for name, solutions in SOLUTIONS.items():
        source, mutants = next(iter(solutions.items()))
        wrong = source.replace(*mutants[0][:2])
        for kind, text in ("right", source), ("wrong", wrong):
            yield timed(f"check a {kind} {name}", partial(kt.check, **{name: written(name, text)}))
    assign = written("assign", next(iter(SOLUTIONS["assign"])))
    shop, rng = kt.load("shop_visits")[["visits", "purchases"]], np.random.default_rng(0)
    for times in 1, 10:
        points = np.repeat(shop.to_numpy(), times, axis=0) + rng.normal(size=(len(shop) * times, 2))
        run = kt.kmeans(points, 4, init=[[90, 8], [110, 13], [130, 6], [140, 10]])
        yield timed(f"watch {len(points):,} points", partial(kt.watch, assign, run=run))


def homework():
    yield "job", "processor time"
    with TemporaryDirectory() as name:
        folder = Path(name)
        run = kt.kmeans(kt.load("eight_points"), 3, init=["A1", "B1", "C1"], standardize=False)
        yield timed("key to the eight points", lambda: kt.worksheet(run).key.save(folder / "k.pdf"))
        banks = {"moodle": folder / "bank.xml", "qti": folder / "bank.zip"}
        for count, design in (20, {}), (200, {}), (20, {"points": 16, "k": 4}):
            job = f"{count} sheets of {design.get('points', 7)} points, with keys and both banks"
            yield timed(job, partial(class_set, count, 1, folder, **banks, **design), repeats=1)
        for topic in "scaling", "starts", "silhouette", "profile":
            work = partial(class_set, 20, 1, folder, **banks, topic=topic)
            yield timed(f"20 sheets on {topic}, with keys and both banks", work, repeats=1)


SECTIONS = [checking, homework]
