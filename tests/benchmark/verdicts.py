"""How often the verdicts are right, on seeds that no threshold was set on, and their speed."""

from collections import Counter

import numpy as np
from families import CLOUDS, GROUPS, OTHER_CLOUDS, OTHER_GROUPS
from planted import PLANTED
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score
from timing import SEED, blobs, on_one_core

import kmeans_teach as kt


def structure():
    yield "family", "said to have separate groups, of 100"
    for name, draw in (CLOUDS | OTHER_CLOUDS | GROUPS | OTHER_GROUPS).items():
        tables = (draw(np.random.default_rng(10_000 + seed)) for seed in range(100))
        yield name, sum(kt.choose_k(table, [1]).has_structure for table in tables)


def diagnoses():
    yield "planted", "found, of 100", "other findings"
    for name, (kind, plant) in PLANTED.items():
        runs = map(plant, range(20_000, 20_100))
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


SECTIONS = [structure, diagnoses, choosing_k]
