"""The speed and the quality of `kmeans`, on one core. Each section yields rows of a table."""

from functools import partial

import numpy as np
from bkmeans import BKMeans
from sklearn.cluster import KMeans
from timing import SEED, blobs, on_one_core, versus

import kmeans_teach as kt


def ours(points, k, **options):
    took, run = on_one_core(kt.kmeans, points, k, **options)
    return took, run.wss


def theirs(model, points):
    took, fitted = on_one_core(model.fit, points)
    return took, fitted.inertia_


def geometric_mean(ratios):
    return np.exp(np.log(ratios).mean())


def defaults():
    sizes = [(1000, 2, 3), (1000, 100, 10), (2000, 8, 5), (5000, 4, 10), (5000, 100, 10)]
    return against_ten_starts([*sizes, (9000, 2, 30), (9000, 10, 4)], seeds=3)


def defaults_sampled():
    sizes = [(25_000, 10, 4), (50_000, 2, 20), (50_000, 20, 8), (100_000, 3, 8), (200_000, 2, 5)]
    return against_ten_starts(sizes, seeds=2)


def many_k():
    points = kt.kmeans(blobs(170, 3, 4, 3), 1).points.copy()
    rounds = [
        [
            (ours(points, k, restarts=20)[0], theirs(KMeans(k, n_init=20), points)[0])
            for k in range(1, 16)
        ]
        for _ in range(3)
    ]
    yield "20 starts each", "ours", "KMeans(n_init=20)", "faster by"
    yield versus("170 × 3, k = 1..15", *np.sum(rounds, axis=1).min(axis=0))


def against_ten_starts(sizes, seeds):
    """Our time includes standardising. scikit-learn is handed the standardised points."""
    rng, speeds, excesses = np.random.default_rng(SEED), [], []
    yield "data", "ours", "KMeans(n_init=10)", "faster by", "our WSS is"
    ours(np.eye(3), 2), theirs(KMeans(2), np.eye(3))  # the first calls also import
    for rows, features, k in sizes:
        for name, values in {
            "apart": blobs(rows, features, k, 0.5),
            "overlapping": blobs(rows, features, k, 2 + features / 5),
            "skewed": rng.lognormal(size=(rows, features)),
        }.items():
            points = kt.kmeans(values, 1).points.copy()
            results = [
                (
                    ours(values, k, seed=seed),
                    theirs(KMeans(k, n_init=10, random_state=seed), points),
                )
                for seed in range(seeds)
            ]
            (took, wss), (their_took, their_wss) = np.mean(results, axis=0)
            speeds.append(their_took / took)
            excesses.append(wss / their_wss - 1)
            title = f"{rows:,} × {features}, k = {k}, {name}"
            yield *versus(title, took, their_took), f"{excesses[-1]:+z.2%}"
    yield "geometric mean", "", "", f"{geometric_mean(speeds):.2f}×", f"{np.mean(excesses):+z.2%}"


def one_run():
    yield "from the same start", "ours", "KMeans(tol=0)", "faster by"
    for rows, features, k in (1_000_000, 2, 10), (240_000, 3, 16), (100_000, 32, 10), (200, 2, 4):
        close, apart = blobs(rows, features, k, 3 + features / 5), blobs(rows, features, k, 0.3)
        for points, start in (close, close[:k]), (apart, kt.kmeans(apart[:2000], k).centroids):
            model = KMeans(k, init=start, n_init=1, tol=0)
            took = min(ours(points, k, init=start, standardize=False)[0] for _ in range(2))
            their_took = min(theirs(model, points)[0] for _ in range(2))
            title = f"{rows:,} × {features}, k = {k}, {model.n_iter_} iterations"
            yield versus(title, took, their_took)


def groups(rng, kind, rows):
    """8 to 50 groups, whose centres are at least 2.5 to 6 usual deviations apart; and how many."""
    k, gap = round(8 * (50 / 8) ** rng.random()), rng.uniform(2.5, 6)
    features = rng.choice([3, 5, 10]) if rng.random() < 0.2 else 2
    centres, side = [], 1.25 * gap * k ** (1 / features)
    while len(centres) < k:
        spot, side = side * rng.random(features), side * 1.0002
        if kind == "anywhere" or all(np.linalg.norm(spot - centre) > gap for centre in centres):
            centres.append(spot)
    shares, shapes = np.ones(k), np.tile(np.eye(features), (k, 1, 1))
    if kind == "unequal":
        shares, shapes = rng.lognormal(size=k), shapes * rng.uniform(0.6, 1.4, (k, 1, 1))
    elif kind == "three dense":
        shares[:3], shapes[:3] = 20, 0.4 * shapes[:3]
    elif kind == "stretched":
        turns = np.linalg.qr(rng.normal(size=shapes.shape))[0]
        shapes = turns * rng.uniform(0.5, 1.4, (k, 1, features))
    labels = rng.choice(k, rows, p=shares / shares.sum())
    offsets = np.einsum("ijk,ik->ij", shapes[labels], rng.normal(size=(rows, features)))
    return np.array(centres)[labels] + offsets, k


def swaps(times=1, sets=16, seeds=6):
    """How many runs end within 0.5% of the lowest WSS that anything here finds, and how soon."""

    def row(title, took, hits):
        ratios = np.array(took)[:, 1:] / np.array(took)[:, :1]
        in_all = np.sum(took, axis=0)[1:] / np.sum(took, axis=0)[0]
        speeds = (
            f"{geometric_mean(each):.1f}× ({total:.1f}× in all, {each.min():.1f}× at least)"
            for each, total in zip(ratios.T, in_all, strict=True)
        )
        usual = f"{1000 * np.median(took, axis=0)[0]:.0f} ms"
        return f"{title}, of {seeds * len(hits)}", *np.sum(hits, axis=0), usual, *speeds

    rng, took, hits = np.random.default_rng(SEED), [], []
    yield "groups", "ours", "KMeans(n_init=10)", "BKMeans", "our median", *["faster by"] * 2
    for kind in "round", "stretched", "anywhere", "three dense", "unequal":
        for _ in range(sets):
            points, k = groups(rng, kind, times * rng.integers(3000, 7501))
            search = partial(ours, points, k, standardize=False, swaps=True)
            results = [
                [
                    search(restarts=1, seed=seed),
                    theirs(KMeans(k, n_init=10, random_state=seed), points),
                    theirs(BKMeans(n_clusters=k, random_state=seed), points),
                ]
                for seed in range(seeds)
            ]
            seconds, wss = np.transpose(results, (2, 0, 1))
            best = min(wss.min(), *(search(seed=100 + seed)[1] for seed in range(2 * seeds)))
            took.append(seconds.mean(axis=0))
            hits.append((wss <= 1.005 * best).sum(axis=0))
        yield row(kind, took[-sets:], hits[-sets:])
    yield row("all", took, hits)


def swaps_tenfold():
    return swaps(times=10, sets=3, seeds=3)


def best_found():
    """How many of 100 seeds reach exactly the lowest WSS that anything here finds."""
    seeds = range(SEED * 100, (SEED + 1) * 100)
    yield (
        "standardised data",
        "swaps=True",
        "its median and longest",
        "default",
        "KMeans(n_init=10)",
    )
    for name, k in ("iris", 3), ("iris", 6), ("penguins", 3), ("penguins", 5), ("farms", 5):
        table = kt.load(name)
        thorough = kt.kmeans(table, k, restarts=3000)
        points = thorough.points.copy()
        results = [
            [
                ours(table, k, swaps=True, seed=seed),
                ours(table, k, seed=seed),
                theirs(KMeans(k, n_init=10, random_state=seed), points),
            ]
            for seed in seeds
        ]
        took, wss = np.transpose(results, (2, 0, 1))
        hits = (wss <= min(wss.min(), thorough.wss) * (1 + 1e-9)).sum(axis=0)
        middle, longest = 1000 * np.quantile(took[:, 0], [0.5, 1])
        yield f"{name}, k = {k}", hits[0], f"{middle:.0f} ms, {longest:.0f} ms", *hits[1:]


def options():
    choices = {
        "default": {},
        "log=True": {"log": True},
        'standardize="minmax"': {"standardize": "minmax"},
        "swaps=True": {"swaps": True},
        "Manhattan, means": {"metric": "manhattan"},
        "Manhattan, medians": {"metric": "manhattan", "center": "median"},
        "Manhattan, medoids": {"metric": "manhattan", "center": "medoid"},
        "Euclidean, medoids": {"center": "medoid"},
        "Manhattan, medians, swaps": {"metric": "manhattan", "center": "median", "swaps": True},
        "Euclidean, medoids, swaps": {"center": "medoid", "swaps": True},
        "MacQueen": {"method": "macqueen"},
        "Hartigan": {"method": "hartigan"},
    }
    shapes = (1000, 4), (10_000, 4), (10_000, 40), (100_000, 4)
    tables = [abs(30 + blobs(rows, features, 4, 3)) for rows, features in shapes]
    yield "k = 4, ten starts", *(f"{rows:,} × {features}" for rows, features in shapes)
    for name, choice in choices.items():
        some = tables[:-1] if "method" in choice else tables  # a step for each point that moves
        times = (min(ours(table, 4, **choice)[0] for _ in range(2)) for table in some)
        yield name, *(f"{1000 * took:,.0f} ms" for took in times)


SECTIONS = [defaults, defaults_sampled, many_k, one_run, swaps, swaps_tenfold, best_found, options]
