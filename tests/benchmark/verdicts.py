"""How often the verdicts are right, on seeds that no threshold was set on, and their speed."""

import subprocess
import sys
from collections import Counter

import numpy as np
from families import CLOUDS, GROUPS, OTHER_CLOUDS, OTHER_GROUPS, OTHER_SPIKES, SPIKES
from planted import PLANTED
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score
from timing import SEED, blobs, on_one_core

import kmeans_teach as kt

MEASURED = """
import time, numpy, kmeans_teach as kt
choice = kt.choose_k(numpy.random.default_rng(0).normal(size={shape}))
repr(choice), repr(kt.diagnose(choice.runs[4]))
print(time.process_time(), open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


def structure():
    yield "family", "tables", "separate groups", "unclear"
    main, others = CLOUDS | SPIKES | GROUPS, OTHER_CLOUDS | OTHER_SPIKES | OTHER_GROUPS
    for name, draw in (main | others).items():
        seeds = range(10_000, 10_100 if name in main else 10_040)
        tables = (draw(np.random.default_rng(seed)) for seed in seeds)
        verdicts = Counter(kt.choose_k(table, [1]).structure.verdict for table in tables)
        yield name, len(seeds), verdicts["separate groups"], verdicts["unclear"]


def diagnoses():
    yield "planted", "found, of 20", "other findings"
    for name, (kind, plant) in PLANTED.items():
        runs = map(plant, range(20_000, 20_020))
        found = [{finding.kind for finding in kt.diagnose(run)} for run in runs]
        others = Counter(other for kinds in found for other in kinds - {kind})
        yield name, sum(kind in kinds for kinds in found), dict(others)


def usual_loop(points, n_init):
    for k in range(1, 11):
        model = KMeans(k, n_init=n_init, random_state=0).fit(points)
        if k > 1:
            silhouette_score(points, model.labels_)


def verdict(points):
    return repr(kt.choose_k(points, standardize=False))


def choosing_k():
    yield "4,000 × 4, k = 1..10", "choose_k with its verdict", "loop, n_init=10", "loop, n_init=1"
    for name, points in {
        "five groups": blobs(4000, 4, 5),
        "three that overlap": blobs(4000, 4, 3, 3),
        "one cloud": np.random.default_rng(SEED).normal(size=(4000, 4)),
    }.items():
        jobs = (verdict, points), (usual_loop, points, 10), (usual_loop, points, 1)
        ours, *theirs = np.median([[on_one_core(*job)[0] for job in jobs] for _ in range(5)], 0)
        yield name, f"{ours:.2f} s", *(f"{loop:.2f} s ({loop / ours:.1f}×)" for loop in theirs)


def judging_memory():
    yield "one cloud", "choose_k and diagnose, printed", "peak memory of the process"
    for shape in (200, 5000), (1000, 1000), (50_000, 10):
        code = MEASURED.format(shape=shape)
        printed = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True)
        seconds, kilobytes = map(float, printed.stdout.split())
        yield "{:,} × {:,}".format(*shape), f"{seconds:.1f} s", f"{kilobytes / 1024:.0f} MB"


SECTIONS = [structure, diagnoses, choosing_k, judging_memory]
