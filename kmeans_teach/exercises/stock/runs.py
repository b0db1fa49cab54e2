"""The runs that answers are held against: the lesson's, and the student's own."""

import sys
from typing import Any

import numpy as np

from ...algorithm.lloyd import update
from ...algorithm.step import Floats, Ints
from ...data.catalogue import load_features
from ...run import Run, kmeans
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
