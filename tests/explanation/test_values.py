"""A calculator turns a point's printed values into its printed scaled ones."""

import re

import numpy as np
import pytest

import kmeans_teach as kt

NUMBER = r"−?\d[\d,]*(?:\.\d+)?"


def read(texts):
    return np.array([float(text.replace("−", "-").replace(",", "")) for text in texts])


@pytest.mark.parametrize("log", [False, True])
@pytest.mark.parametrize("standardize", [True, "minmax"])
@pytest.mark.parametrize("method", ["kmeans", "hierarchy"])
def test_scaling_can_be_checked(method, standardize, log):
    table = np.random.default_rng(0).lognormal(size=(40, 3)) * [1e-2, 30, 1e4] + [0, 1e3, 0]
    result = getattr(kt, method)(table, 3, standardize=standardize, log=log)
    values = np.log1p(table) if log else table
    truth = values.mean(axis=0), values.std(axis=0, ddof=1)
    if standardize == "minmax":
        truth = values.min(axis=0), np.ptp(values, axis=0)
    for row in range(len(table)):
        line = repr(kt.explain(result, row)).splitlines()[0]
        before, after = zip(*re.findall(f"= ({NUMBER}) → ({NUMBER})", line), strict=True)
        offset, unit = (read(re.findall(NUMBER, part)) for part in line.split("s: ")[-2:])
        assert np.allclose([offset, unit], truth, rtol=0, atol=1e-3 * truth[1])
        redone = ((np.log1p(read(before)) if log else read(before)) - offset) / unit
        places = [len(text.partition(".")[2]) for text in after]
        assert list(map(round, redone.tolist(), places)) == read(after).tolist(), line
