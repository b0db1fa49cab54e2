"""A test on the generated shapes, whose true groups are known."""

from typing import Any

import numpy as np

from ...data.catalogue import load_table
from ...run.matching import disagreements
from ...words import count
from ..answers import read_labels
from ..marking import NotYet


def separates(name: str, answer: Any) -> bool:
    """Whether a clustering finds the two true groups of a shape, but for a few points."""
    truth = np.unique(load_table(name)["group"], return_inverse=True)[1]
    labels = read_labels(answer, len(truth))
    if (noise := np.count_nonzero(labels < 0)) > 0.05 * len(truth):
        raise NotYet(f"That leaves {count(noise, 'point')} in no cluster. Raise eps.")
    if labels.max() != 1:
        raise NotYet(f"That has {count(labels.max() + 1, 'cluster')}, for two {name}.")
    return len(disagreements(truth, labels)) <= 0.01 * len(truth)
