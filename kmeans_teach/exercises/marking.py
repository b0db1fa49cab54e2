"""How an answer is marked: the kinds of answer, each in the forms that a beginner gives it."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from textwrap import fill
from typing import Any

import numpy as np

from ..algorithm.step import Floats, Ints
from ..run import Run
from ..words import count


@dataclass(frozen=True, repr=False)
class Mark:
    """True if the answer was right."""

    right: bool
    message: str

    def __bool__(self) -> bool:
        return self.right

    def __repr__(self) -> str:
        return fill(self.message, 96)


class NotYet(Exception):
    """Raised by a test that has found what is wrong with an answer, and says so."""


Test = Callable[[Any], Any]  # true, false, or a Mark in its own words; it may raise NotYet


@dataclass(frozen=True)
class Exercise:
    """``why`` follows a right answer, and ``hint`` a wrong one that none of the ``traps`` catch.

    Each must be true of every answer that can reach it.
    """

    test: Test
    why: str = ""
    hint: str = ""
    traps: dict[Test, str] = field(default_factory=dict)

    def mark(self, answer: Any) -> Mark:
        if answer is ... or answer is None:
            return Mark(False, "No answer yet. Put yours in place of the dots, and run it again.")
        try:
            verdict = self.test(answer)
            if isinstance(verdict, Mark):
                return verdict
            if verdict:
                return Mark(True, f"Right. {self.why}")
            advice = next((words for trap, words in self.traps.items() if trap(answer)), self.hint)
        except NotYet as fault:
            advice = str(fault)
        return Mark(False, f"Not yet. {advice}")


def number(right: float | Callable[[], float], unit: str = "") -> Test:
    """A test for one number, or for what a function gives. It may come with the word ``unit``."""
    return lambda answer: agrees(as_number(answer, unit), right() if callable(right) else right)


def numbers(right: Any) -> Test:
    """A test for a list or a table of numbers. A list may come as a row or as a column."""

    def test(answer: Any) -> bool:
        given, wanted = as_numbers(answer), np.squeeze(right() if callable(right) else right)
        if given.size != wanted.size:
            raise NotYet(f"Give {count(wanted.size, 'number')}, not {given.size:,}.")
        return given.shape == wanted.shape and all(map(agrees, given.flat, wanted.flat))

    return test


def letter(right: str, choices: str = "abc") -> Test:
    """A test for one letter of a multiple choice, such as "b", "B" or "(b)"."""

    def test(answer: Any) -> bool:
        if _plain(answer) not in list(choices):
            raise NotYet(f"Give one letter from {choices[0]} to {choices[-1]}.")
        return _plain(answer) == right

    return test


def text(*spellings: str) -> Test:
    """A test for any one of these, whatever its capitals and punctuation."""
    return lambda answer: _plain(answer) in map(_plain, spellings)


def _plain(answer: Any) -> str:
    if isinstance(answer, list | tuple | set) and len(answer) == 1:
        (answer,) = answer
    return " ".join(re.findall(r"[^\W_]+", answer.casefold())) if isinstance(answer, str) else ""


def agrees(given: float, right: float) -> bool:
    """A short number, such as 0.75, must be exact. A long one may be rounded to two digits or more.

    >>> agrees(0.74, 0.7377), agrees(0.73, 0.7377), agrees(0.7, 0.7377), agrees(12.9, 13)
    (True, False, False, False)
    """
    if math.isclose(given, right, rel_tol=1e-7, abs_tol=1e-9):
        return True
    if math.isclose(right, float(f"{right:.3g}"), abs_tol=1e-12):
        return False
    fewest = max(0, 1 - math.floor(math.log10(abs(right))))
    return math.isclose(given, right, rel_tol=1e-4) or any(
        math.isclose(given, round(given, decimals))
        and abs(given - right) <= 0.500001 / 10**decimals
        for decimals in range(fewest, fewest + 8)
    )


def as_number(answer: Any, unit: str = "") -> float:
    if isinstance(answer, str) and unit:
        answer = re.sub(rf"\b{unit}s?\b", "", answer, flags=re.IGNORECASE)
    given = as_numbers(answer)
    if given.size != 1:
        raise NotYet(f"Give one number, not {given.size:,}.")
    return given.item()


def as_numbers(answer: Any) -> Floats:
    """Numbers in any container, or as text such as "9/10", "90%" or "−1, 0, 1"."""
    try:
        if isinstance(answer, str):
            answer = re.findall(r"[^\s,;()[\]]+", re.sub(r"\s*([/%])\s*", r"\1", answer))
        cells = np.array(answer, object)
        return np.reshape([_value(cell) for cell in cells.flat], cells.shape).squeeze()
    except (TypeError, ValueError, ArithmeticError):
        raise NotYet("The answer should be made of numbers, and nothing else.") from None


def _value(cell: Any) -> float:
    if isinstance(cell, str):
        digits = cell.replace("−", "-")
        return float(Fraction(digits.removesuffix("%")) / (100 if "%" in digits else 1))
    if isinstance(cell, bool | np.bool_) or not math.isfinite(cell):
        raise ValueError
    return float(cell)


def as_start(answer: Any, k: int, pair: str) -> Floats:
    """``k`` centroids with two features. ``pair`` is how to write one, such as "[x, y]"."""
    if isinstance(answer, Run):
        answer = answer.scaler.undo(answer.steps[0].centroids)
    start = as_numbers(answer)
    if isinstance(answer, str) and start.size == 2 * k:
        start = start.reshape(k, 2)
    if start.shape != (k, 2):
        raise NotYet(f"Give a list of exactly {k} centroids, each as {pair}.")
    if abs(start).max() > 1e100:
        raise NotYet("Those numbers are too large to square. Use smaller ones.")
    return start


def as_labels(answer: Any, rows: int) -> Ints:
    """Each row's cluster, from a run, a fitted model or the labels themselves. Noise stays −1."""
    labels = answer.labels if isinstance(answer, Run) else getattr(answer, "labels_", answer)
    try:
        labels = np.array(labels, float).squeeze()
    except (TypeError, ValueError):
        raise NotYet("Give a run, a fitted model, or a list of labels.") from None
    if labels.shape != (rows,) or (labels % 1 != 0).any():
        raise NotYet(f"There should be one label, a whole number, for each of the {rows:,} rows.")
    clusters = np.unique(labels[labels >= 0])
    return np.where(labels < 0, -1, clusters.searchsorted(labels))
