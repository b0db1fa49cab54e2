"""What answers are held against: the lesson's run, the student's own, or a shape's true groups."""

import sys
from typing import Any

import numpy as np

from ...algorithm.lloyd import update
from ...algorithm.step import Floats, Ints
from ...data.catalogue import load_features, load_table
from ...run import Run, kmeans
from ...run.matching import disagreements
from ...words import count
from ..answers import read_labels
from ..marking import NotYet


def students_run(name: str = "run") -> Run | None:
    """The run that the notebook calls ``name``, if there is one."""
    run = getattr(sys.modules["__main__"], name, None)
    return run if isinstance(run, Run) else None


def lesson_run(name: str, k: int, **options: Any) -> tuple[Run, Run]:
    """The lesson's ``run``, as it was written and as the student has it after experimenting."""
    written = kmeans(load_features(name), k, **options)
    theirs = students_run()
    return written, theirs if theirs and set(theirs.columns) <= set(written.columns) else written


def cluster_theirs(points: Floats, k: int, **options: Any) -> Run:
    """An unscaled run on every column of points that the student made up."""
    points = points.reshape(len(points), -1)
    try:
        return kmeans(points, k, columns=list(range(points.shape[1])), standardize=False, **options)
    except ValueError as refusal:
        raise NotYet(str(refusal)) from None


def wss_of(points: Floats, labels: Ints) -> float:
    means = update(points, labels, np.zeros((labels.max() + 1, points.shape[1])))
    return float(((points - means[labels]) ** 2).sum())


def separates(name: str, answer: Any) -> bool:
    """Whether a clustering finds the two true groups of a shape, but for a few points."""
    truth = np.unique(load_table(name)["group"], return_inverse=True)[1]
    labels = read_labels(answer, len(truth))
    if (noise := np.count_nonzero(labels < 0)) > 0.05 * len(truth):
        raise NotYet(f"That leaves {count(noise, 'point')} in no cluster. Raise eps.")
    if labels.max() != 1:
        raise NotYet(f"That has {count(labels.max() + 1, 'cluster')}, for two {name}.")
    return len(disagreements(truth, labels)) <= 0.01 * len(truth)
