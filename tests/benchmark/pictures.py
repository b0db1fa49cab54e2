"""Long and large runs as files. Each section yields rows of a table."""

import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from timing import SEED, blobs, on_one_core

import kmeans_teach as kt


def saved(title, run, ending):
    with TemporaryDirectory() as folder:
        start = time.process_time()
        size = kt.save(run, Path(folder, f"run.{ending}")).stat().st_size
        taken = time.process_time() - start
    return title, f"{len(run.steps):,} steps", f"{taken:.1f} s", f"{size / 1e6:.1f} MB"


def one_start(points, k, **options):
    return kt.kmeans(points, k, init="rows", restarts=1, seed=SEED, **options)


def pdfs():
    uniform = np.random.default_rng(SEED).random((50_000, 2))
    saved("to import matplotlib and find the fonts", one_start([0, 1], 1), "pdf")
    runs = {
        "300 points": one_start(blobs(300, 2, 5, 2), 5),
        "50,000 points in groups": one_start(blobs(50_000, 2, 5, 2), 5),
        "50,000 uniform points": one_start(uniform, 5),
        "50,000 points in a cube": one_start(blobs(50_000, 3, 5, 3), 5),
        "500 points in groups, MacQueen": one_start(blobs(500, 2, 5, 2), 5, method="macqueen"),
    }
    for title, run in runs.items():
        yield saved(f"PDF, {title}", run, "pdf")


def cubes():
    for rows in 2_000, 20_000:
        run = one_start(blobs(rows, 3, 5, 3), 5)
        for ending in "png", "gif":
            yield saved(f"{ending.upper()}, {rows:,} points in a cube", run, ending)


def figures():
    """From the call to what a notebook is sent, with the descriptions and the tables."""
    for rows in 300, 50_000:
        run = one_start(points := blobs(rows, 2, 5, 2), 5)
        drawings = {
            "plot": partial(kt.plot, run),
            "scatter, two panels": partial(kt.scatter, points, {"a": run, "b": None}),
            "storyboard": partial(kt.storyboard, run),
            "choose_k's chart": kt.choose_k(points[:2_000], range(1, 9)).figure,
        }
        for title, draw in drawings.items():
            taken = min(on_one_core(_shown, draw)[0] for _ in range(3))
            yield title, f"{rows:,} points", f"{taken:.2f} s"


def _shown(draw):
    return draw()._repr_mimebundle_()


SECTIONS = [pdfs, cubes, figures]
