"""What the benchmarks share: their inputs, their clocks, and a row that compares two times."""

import gc
import os
import time

from sklearn.datasets import make_blobs
from threadpoolctl import ThreadpoolController

SEED = int(os.environ.get("SEED", 31))  # another one gives inputs that nobody has tuned to
THREADS = ThreadpoolController()


def blobs(rows, features, k, spread=1.0):
    return make_blobs(rows, features, centers=k, cluster_std=spread, random_state=SEED)[0]


def seconds(work, repeats=3):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def on_one_core(work, *arguments, **options):
    """The CPU seconds that one call takes, and its result."""
    with THREADS.limit(limits=1):
        gc.disable()  # as timeit does, or one side pays for the other's garbage
        start = time.process_time()
        result = work(*arguments, **options)
        took = time.process_time() - start
        gc.enable()
    return took, result


def versus(name, ours, theirs, unit=1000):
    return name, f"{ours * unit:,.1f} ms", f"{theirs * unit:,.1f} ms", f"{theirs / ours:.2f}×"
