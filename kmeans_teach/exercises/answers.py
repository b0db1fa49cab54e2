"""A student's answer, turned into the numbers, start or labels that a test wants."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ..algorithm.step import Floats, Ints
from ..run import Run
from .marking import NO_ANSWER, Test, WrongForm, is_blank


def read_numbers(answer: Any) -> Floats:
    """Numbers in any container, without the axes that have a length of 1."""
    try:
        cells = np.array(list(answer) if isinstance(answer, set) else answer, object)
        if not any(isinstance(c, bool | np.bool_) or not math.isfinite(c) for c in cells.flat):
            return cells.astype(float).squeeze()
    except (TypeError, ValueError, ArithmeticError):
        pass
    raise WrongForm("The answer should be made of numbers, with no words or units.")


def read_number(answer: Any) -> float:
    given = read_numbers(answer)
    if given.size != 1:
        raise WrongForm(f"Give one number, not {given.size:,}.")
    return given.item()


def read_start(answer: Any, k: int, pair: str) -> Floats:
    """``k`` centroids with two features. ``pair`` is how to write one, such as "[x, y]"."""
    if isinstance(answer, Run):
        answer = answer.scaler.undo(answer.steps[0].centroids)
    start = read_numbers(answer)
    if start.shape not in ((k, 2), (2 * k,)):
        raise WrongForm(f"Give a list of exactly {k} centroids, each as {pair}.")
    if abs(start).max() > 1e100:
        raise WrongForm("Those numbers are too large to square. Use smaller ones.")
    return start.reshape(k, 2)


def last_step(answer: Any) -> Any:
    return answer[-1] if type(answer).__name__ == "Pipeline" else answer


def labels_of(answer: Any) -> Any:
    """The labels of a run or a fitted model, or else None."""
    return getattr(answer, "labels", getattr(last_step(answer), "labels_", None))


def read_labels(answer: Any, rows: int | None = None) -> Ints:
    """Each row's cluster, from a run, a fitted model, or numbers or names. Noise stays −1."""
    given = np.array(answer if labels_of(answer) is None else labels_of(answer), object).squeeze()
    if given.ndim != 1:
        raise WrongForm("Give a run, a fitted model, or a list of labels.")
    if all(isinstance(label, str) for label in given):
        given = np.unique(given, return_inverse=True)[1]
    labels, rows = read_numbers(given), rows or len(given)
    if labels.shape != (rows,) or (labels % 1 != 0).any():
        raise WrongForm(f"Give one label, a whole number, for each of the {rows:,} rows.")
    clusters = np.unique(labels[labels >= 0])
    return np.where(labels < 0, -1, clusters.searchsorted(labels))


def in_parts(test: Callable[[Any, Any], Any], form: str) -> Test:
    """A test of two answers that come as a list. ``form`` shows how to write it."""

    def both(answer: Any) -> Any:
        if not isinstance(answer, list | tuple) or len(answer) != 2:
            raise WrongForm(f"Give both parts, as {form}.")
        return NO_ANSWER if any(map(is_blank, answer)) else test(*answer)

    return both
