"""Each section yields rows of a table."""

import subprocess
import sys
import tracemalloc
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import clustering
import imageio_ffmpeg
import matplotlib
import pandas as pd
from matplotlib.animation import FuncAnimation
from refresh_notebooks import NOTEBOOKS
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_samples
from timing import SEED, blobs, seconds, versus

import kmeans_teach as kt

PEAK = "int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0]) / 1000"


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout


def many_runs():
    """Twenty restarts for each k. `choose_k` also tries swaps, and measures silhouettes."""

    def theirs(points):
        return [KMeans(k, n_init=20, random_state=0).fit(points) for k in range(1, 16)]

    def ours(points):
        return [kt.kmeans(points, k, restarts=20) for k in range(1, 16)]

    for points in blobs(100, 4, 3, 2), blobs(200, 2, 5):
        title, baseline = "{} × {}".format(*points.shape), seconds(partial(theirs, points))
        yield versus(f"k = 1..15 by kmeans, {title}", seconds(partial(ours, points)), baseline)
        choose = partial(kt.choose_k, points, range(1, 16))
        yield versus(f"k = 1..15 by choose_k, {title}", seconds(choose), baseline)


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
        usual.slide.figure, lambda m: usual.slide.show(*m), distinct, interval=50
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
        "choose_k, medoids": (1000, lambda data, *_: repr(kt.choose_k(data, center="medoid"))),
        "restarts, Manhattan": (1000, lambda data, *_: kt.restarts(data, 4, metric="manhattan")),
        "diagnose": (1000, lambda data, run, _: kt.diagnose(run)),
        "compare": (1000, lambda data, run, _: kt.compare(run, run).close()),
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
    *clustering.SECTIONS,
    many_runs,
    silhouettes,
    starting_up,
    films,
    reading,
    growth,
    lessons,
]
