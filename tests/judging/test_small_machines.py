"""Judging in a web page, which has only NumPy, and on Binder, which has 450 MB."""

import subprocess
import sys
import tracemalloc

import numpy as np

import kmeans_teach as kt

BLOCK = """
import sys
sys.modules.update(dict.fromkeys("pandas scipy sklearn matplotlib tqdm IPython PIL".split()))
"""
JUDGE = """
import numpy as np, kmeans_teach as kt
from kmeans_teach.data.catalogue import load_table
for name, k in ("penguins", 3), ("farms", 3), ("rings", 3), ("outliers", 3):
    table = load_table(name).for_user()
    run = kt.kmeans(table, k)
    choice, scores = kt.choose_k(run, range(1, 5)), kt.silhouette(run)
    profile = kt.profile(run, describe=table)
    print(choice, kt.diagnose(run), scores, kt.silhouette(run, 0), dict(profile.separation).keys())
    print(repr(profile).partition("Separation")[2], repr(profile).count("between_ss"))
    for result in choice.table, scores.boundary, getattr(profile, "table", profile):
        print([(name, column.tolist()) for name, column in result.items()])
        print(np.asarray(result.index).tolist())
"""


def test_the_numbers_and_words_are_the_same_with_numpy_alone():
    alone, with_pandas = (
        subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
        for code in (BLOCK + JUDGE, JUDGE)
    )
    assert alone.returncode == 0, alone.stderr
    assert "commonest species" in alone.stdout
    assert alone.stdout.splitlines() == with_pandas.stdout.splitlines()


def test_a_wide_table_needs_only_a_few_copies_of_itself():
    points = np.random.default_rng(0).normal(size=(200, 2000))
    tracemalloc.start()
    repr(kt.diagnose(kt.choose_k(points, [9, 10]).runs[10]))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 25 * points.nbytes
