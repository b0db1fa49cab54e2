"""Each section yields rows of a table."""

import os
import subprocess
import sys
import time
import tracemalloc
from collections import Counter
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import imageio_ffmpeg
import matplotlib
import numpy as np
import pandas as pd
from matplotlib.animation import FuncAnimation
from planted import PLANTED
from refresh_notebooks import NOTEBOOKS
from sklearn.cluster import KMeans
from sklearn.datasets import make_blobs
from sklearn.metrics import silhouette_samples
from threadpoolctl import threadpool_limits

import kmeans_teach as kt

SEED = int(os.environ.get("SEED", 31))  # another one gives inputs that nobody has tuned to
PEAK = "int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0]) / 1000"


def blobs(rows, features, k, spread=1.0):
    return make_blobs(rows, features, centers=k, cluster_std=spread, random_state=SEED)[0]


def seconds(work, repeats=3):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def versus(name, ours, theirs, unit=1000):
    return name, f"{ours * unit:,.1f} ms", f"{theirs * unit:,.1f} ms", f"{theirs / ours:.2f}×"


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout


def one_run():
    for rows, features, k in (1_000_000, 2, 10), (240_000, 3, 16), (100_000, 32, 10), (200, 2, 4):
        cases = {"overlapping": blobs(rows, features, k, 3 + features / 5)}
        cases["apart"] = apart = blobs(rows, features, k, 0.3)
        starts = dict.fromkeys(cases) | {"apart": kt.kmeans(apart[:2000], k).centroids}
        for name, points in cases.items():
            start = points[:k] if starts[name] is None else starts[name]
            ours = partial(kt.kmeans, points, k, init=start, standardize=False)
            theirs = partial(KMeans(k, init=start, n_init=1, tol=0).fit, points)
            with threadpool_limits(1):
                title = f"{rows:,} × {features}, k = {k}, {name}, {ours().n_iter} iterations"
                yield versus(title, seconds(ours), seconds(theirs))


def many_runs():
    def theirs(points):
        return [KMeans(k, n_init=20, random_state=0).fit(points) for k in range(1, 16)]

    def ours(points):
        return [kt.kmeans(points, k, restarts=20) for k in range(1, 16)]

    for points in blobs(100, 4, 3, 2), blobs(200, 2, 5):
        title, baseline = "{} × {}".format(*points.shape), seconds(partial(theirs, points))
        yield versus(f"k = 1..15 by kmeans, {title}", seconds(partial(ours, points)), baseline)
        choose = partial(kt.choose_k, points, range(1, 16))
        yield versus(f"k = 1..15 by choose_k, {title}", seconds(choose), baseline)
    for rows, features in (5_000, 4), (20_000, 8), (200_000, 2), (50_000, 32):
        points, mine, other = blobs(rows, features, 10, 2), [], []
        with threadpool_limits(1):
            for seed in range(10):  # one unlucky start can take most of a call's time
                model = KMeans(10, n_init=10, tol=0, random_state=seed)
                mine += [seconds(partial(kt.kmeans, points, 10, standardize=False, seed=seed), 1)]
                other += [seconds(partial(model.fit, points), 1)]
        yield versus(f"10 restarts, {rows:,} × {features}", np.mean(mine), np.mean(other))


def silhouettes():
    for rows, features in (500, 2), (20_000, 2), (20_000, 32):
        run = kt.kmeans(blobs(rows, features, 5, 2), 5, restarts=1)
        theirs = partial(silhouette_samples, run.points, run.labels)
        title = f"silhouette, {rows:,} × {features}"
        yield versus(title, seconds(partial(kt.silhouette, run), 2), seconds(theirs, 2))


def starting_up():
    ours = "import kmeans_teach as kt; print(kt.kmeans([[0, 1], [2, 3], [9, 9]], 2))"
    theirs = (
        "from sklearn.cluster import KMeans; KMeans(2, n_init=10).fit([[0, 1], [2, 3], [9, 9]])"
    )
    yield versus("import, first kmeans", *(seconds(partial(python, c)) for c in (ours, theirs)))
    code = f"""
import time, numpy as np, kmeans_teach as kt
points, start = np.random.default_rng({SEED}).normal(size=(1_000_000, 2)), time.perf_counter()
run = kt.kmeans(points, 10)
assert len({{step.wss for step in run.steps}}) > 2
print(f"{{time.perf_counter() - start:.0f}} s, {{len(run.steps)}} steps,", round({PEAK}), "MB")"""
    yield "default kmeans on 1,000,000 × 2, every step replayed", python(code).decode().strip()


def films():
    matplotlib.rcParams["animation.ffmpeg_path"] = imageio_ffmpeg.get_ffmpeg_exe()
    points = blobs(1000, 2, 5, 3)
    run = kt.kmeans(points, 5, init=points[:5], max_iter=5)
    brisk, usual = kt.animate(run, seconds=0.3), kt.animate(run)
    distinct = list(dict.fromkeys(usual.moments))
    unpaused = FuncAnimation(
        usual.slide.sheet, lambda m: usual.slide.show(*m), distinct, interval=50
    )
    races = [
        (f"the same {len(brisk.moments)} frames", 0.3, brisk),
        (
            f"our {len(usual.moments)} frames against only the {len(distinct)} that differ",
            None,
            unpaused,
        ),
    ]
    with TemporaryDirectory() as folder:
        for title, pace, animation in races:
            for ending, writer in ("gif", "pillow"), ("mp4", "ffmpeg"):
                path = f"{folder}/run.{ending}"
                ours = seconds(partial(kt.save, run, path, seconds=pace))
                theirs = seconds(partial(animation.save, path, writer), 1)
                yield versus(f"{ending.upper()}, {title}", ours, theirs)


def reading():
    def by_hand(path):
        return pd.read_csv(path).apply(
            lambda c: c.str.replace("[$,]", "", regex=True).astype(float)
        )

    with TemporaryDirectory() as folder:
        path = Path(folder, "prices.csv")
        for rows in 10_000, 100_000:
            pd.DataFrame(abs(blobs(rows, 4, 4)) * 1e4).map("${:,.2f}".format).to_csv(
                path, index=False
            )
            times = (seconds(partial(read, path)) for read in (kt.read_table, by_hand))
            yield versus(f"{rows:,} × 4 prices, like $1,234.50", *times)


def growth():
    def command(path):
        arguments = ["replay", str(path), "-k", "4", "-o", str(path.with_suffix(".html"))]
        python(f"from kmeans_teach.cli import main; assert not main({arguments})")

    jobs = {
        "choose_k, with its verdict": (1000, lambda data, *_: repr(kt.choose_k(data))),
        "diagnose": (1000, lambda data, run, _: kt.diagnose(run)),
        "compare": (1000, lambda data, run, _: kt.compare(run, run).close()),
        "kmeans, MacQueen": (1000, lambda data, *_: kt.kmeans(data, 4, method="macqueen")),
        "kmeans, Hartigan": (1000, lambda data, *_: kt.kmeans(data, 4, method="hartigan")),
        "read_table": (100_000, lambda data, run, path: kt.read_table(path)),
        "pandas.read_csv": (100_000, lambda data, run, path: pd.read_csv(path)),
        "kmeans-teach replay": (1000, lambda data, run, path: command(path)),
    }
    with TemporaryDirectory() as folder:
        for name, (usual, job) in jobs.items():
            row = [name]
            for rows in usual, 10 * usual:
                data, path = (
                    pd.DataFrame(blobs(rows, 4, 4, 3), columns=list("abcd")),
                    Path(folder, "a.csv"),
                )
                data.round(4).to_csv(path, index=False)
                work = partial(job, data, kt.kmeans(data, 4, restarts=1), path)
                took = seconds(work, 2)
                tracemalloc.start()
                work()
                peak = (
                    ""
                    if "replay" in name
                    else f", {tracemalloc.get_traced_memory()[1] / 1e6:.1f} MB"
                )
                tracemalloc.stop()
                row.append(f"{rows:,} rows: {took:.2f} s{peak}")
            yield row


def best_found():
    problems = {"iris": (3, 6), "penguins": (3, 5), "farms": (5,), "blobs": (5,)}
    seeds = range(SEED * 10_000, (SEED + 1) * 10_000)
    for name, ks in problems.items():
        points = kt.kmeans(kt.load(name), 1).points
        for k in ks:
            with threadpool_limits(1):
                ours = [kt.kmeans(points, k, seed=seed).wss for seed in seeds]
                theirs = [KMeans(k, n_init=10, random_state=s).fit(points).inertia_ for s in seeds]
            rates = np.mean([ours, theirs] <= np.min([ours, theirs]) * (1 + 1e-9), axis=1)
            error = np.sqrt((rates * (1 - rates)).sum() / len(seeds))
            yield f"{name}, k = {k}", *(f"{rate:.1%}" for rate in rates), f"± {error:.1%}"


def diagnoses():
    for name, (kind, plant) in PLANTED.items():
        found = [{f.kind for f in kt.diagnose(plant(SEED + seed))} for seed in range(100)]
        others = Counter(other for kinds in found for other in kinds - {kind})
        yield name, sum(kind in kinds for kinds in found), dict(others)


def lessons():
    for path in NOTEBOOKS:
        code = f"""
import os, tempfile, time, nbformat
from nbclient import NotebookClient
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
book, start = nbformat.read({str(path)!r}, 4), time.perf_counter()
book.cells.append(nbformat.v4.new_code_cell("print(round({PEAK}))"))
with tempfile.TemporaryDirectory() as folder:
    NotebookClient(book, resources={{"metadata": {{"path": folder}}}}).execute()
print(f"{{time.perf_counter() - start:.1f}} s,", book.cells[-1].outputs[0].text.strip(), "MB")"""
        yield path.stem, python(code).decode().strip()


SECTIONS = [
    one_run,
    many_runs,
    silhouettes,
    starting_up,
    films,
    reading,
    growth,
    best_found,
    diagnoses,
    lessons,
]
