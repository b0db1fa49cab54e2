"""``kmeans``, ``hierarchy`` and ``dbscan``, and the results that they return."""

from .base import Clustering, as_clustering, is_model
from .clustering import DEFAULT_START, best_run, kmeans
from .result import Run, as_run

__all__ = [
    "DEFAULT_START",
    "Clustering",
    "Run",
    "as_clustering",
    "as_run",
    "best_run",
    "is_model",
    "kmeans",
]
