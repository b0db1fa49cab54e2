"""Reading and saving a large file, beside the standard library and pandas."""

import csv
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from timing import blobs, on_one_core

import kmeans_teach as kt


def bare_minimum(path, numeric):
    """Cells as text and then as floats, with no checks at all."""
    with path.open(newline="") as file:
        rows, blocks = islice(csv.reader(file), 1, None), []
        while block := list(islice(rows, 500)):
            blocks.append(np.array(block, np.dtypes.StringDType()))
    return np.concatenate(blocks)[:, :numeric].astype(float)


def large_files():
    yield "1,000,000 × 4", "read_table", "csv and NumPy, unchecked", "pandas", "save"
    values = pd.DataFrame(blobs(1_000_000, 4, 3), columns=list("abcd"))
    tables = {"3 decimals": values.round(3), "whole": (1000 * values).round().astype(int)}
    tables["17 digits"] = values
    tables["3 decimals, and words in one column"] = tables["3 decimals"].assign(
        d=np.resize(["north", "south", "east"], len(values))
    )
    with TemporaryDirectory() as folder:
        path = Path(folder) / "large.csv"
        for name, table in tables.items():
            table.to_csv(path, index=False)
            ours, read = on_one_core(kt.read_table, path)
            others = [
                on_one_core(bare_minimum, path, table.select_dtypes("number").shape[1])[0],
                on_one_core(pd.read_csv, path)[0],
            ]
            run = kt.kmeans(read, 3, restarts=1)
            saving, _ = on_one_core(kt.save, run, path.with_name("saved.csv"), source=path)
            yield name, *(f"{took:.2f} s" for took in (ours, *others, saving))


SECTIONS = [large_files]
