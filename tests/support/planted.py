"""Runs with a known fault, or with none, for any seed. Shared by the tests and the benchmark."""

import numpy as np

import kmeans_teach as kt


def blobs(seed, features=None):
    """Three to six round groups, well apart, of 40 to 90 points each. Returns points, centres."""
    rng = np.random.default_rng(seed)
    k, features = rng.integers(3, 7), features or rng.integers(2, 5)
    while True:
        centres = rng.uniform(-12, 12, (k, features))
        gaps = np.linalg.norm(centres[:, None] - centres, axis=2) + 99 * np.eye(k)
        if gaps.min() > 7 and centres.std(axis=0).min() > 3:
            groups = [rng.normal(c, 1, (rng.integers(40, 90), features)) for c in centres]
            return np.vstack(groups), centres


def sound(seed):
    points, centres = blobs(seed)
    return kt.kmeans(points, len(centres), standardize=seed % 2 == 0)


def bad_start(seed):
    points, centres = blobs(seed)
    best = kt.kmeans(points, len(centres))
    tries = (kt.kmeans(points, len(centres), init="rows", restarts=1, seed=s) for s in range(999))
    return next((run for run in tries if run.wss > 1.05 * best.wss), None) or bad_start(seed + 999)


def bad_scale(seed):
    """Groups that differ in a narrow feature, beside a wide one that is only noise."""
    rng = np.random.default_rng(seed)
    k = rng.integers(2, 4)
    narrow = rng.normal(8 * rng.integers(k, size=(240, 1)), 1, (240, 2))
    wide = rng.normal(0, 10 ** rng.uniform(2, 4), 240)
    return kt.kmeans(np.column_stack([narrow, wide]), k, standardize=False)


def wrong_k(change):
    def plant(seed):
        points, centres = blobs(seed)
        return kt.kmeans(points, len(centres) + change)

    return plant


def outliers(seed):
    points, centres = blobs(seed)
    rng = np.random.default_rng(seed)
    strays = rng.normal(size=(rng.integers(1, 5), points.shape[1]))
    strays *= rng.uniform(60, 200) / np.linalg.norm(strays, axis=1, keepdims=True)
    return kt.kmeans(np.vstack([points, strays]), len(centres), standardize=seed % 2 == 0)


def empty(seed):
    points, centres = blobs(seed)
    return kt.kmeans(points, len(centres), init=np.vstack([centres[1:], centres[0] + 500]))


def shape(name):
    def plant(seed):
        data = kt.load(name, seed=seed)
        return kt.kmeans(data, data["group"].nunique())

    return plant


def noise(seed):
    rng = np.random.default_rng(seed)
    draw = rng.uniform if seed % 2 else rng.normal
    return kt.kmeans(draw(size=(rng.integers(100, 400), rng.integers(1, 6))), rng.integers(2, 6))


def small_group(seed):
    """Sound groups, and far from them one more, as tight, with 3 to 5% of the rows."""
    points, centres = blobs(seed)
    rng = np.random.default_rng(seed)
    way = rng.normal(size=points.shape[1])
    size = round(rng.uniform(0.032, 0.05) * len(points))
    small = rng.normal(35 * way / np.linalg.norm(way), 1, (size, len(way)))
    return kt.kmeans(np.vstack([points, small]), len(centres) + 1, standardize=False)


def skew(seed):
    rng = np.random.default_rng(seed)
    spending = rng.lognormal(5, rng.uniform(0.8, 1.5), (rng.integers(150, 600), rng.integers(1, 5)))
    return kt.kmeans(spending, rng.integers(2, 6))


SHAPES = ["rings", "moons", "stretched", "unequal_sizes", "unequal_spreads"]
# name: (the finding that it should give, how to make it)
PLANTED = {
    "sound": (None, sound),
    "a small, tight group": (None, small_group),
    "skew": ("skew", skew),
    "bad start": ("start", bad_start),
    "bad scale": ("scale", bad_scale),
    "k one too low": ("k", wrong_k(-1)),
    "k one too high": ("k", wrong_k(+1)),
    "k three too high": ("k", wrong_k(+3)),
    "outliers": ("outliers", outliers),
    "empty cluster": ("empty", empty),
    "noise": ("no-structure", noise),
    **{name: ("shape", shape(name)) for name in SHAPES},
}
