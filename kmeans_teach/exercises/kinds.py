"""The kinds of right answer. Each is a test that holds only plain data, so a page can have it."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..algorithm.step import Floats, Ints
from ..run.matching import disagreements
from ..words import count, shorten
from .answers import read_labels, read_numbers
from .marking import NotYet, WrongForm, written

# How far a result can be out when it is worked from figures that are printed to four digits.
PRINTED = 5e-4


@dataclass(frozen=True)
class Numbers:
    """One number, a list or a table. A list may come as a row or as a column."""

    right: Floats
    within: float | None = None
    any_order: bool = False

    @property
    def may_be_percentages(self) -> bool:
        """So 93.6% is right for 93.6, but 0.75% is not right for 0.75."""
        return bool(abs(self.right).max() > 1)

    def __call__(self, answer: Any) -> bool:
        given, right = read_numbers(answer), self.right
        if given.size != right.size:
            wanted = "one number" if right.size == 1 else count(right.size, "number")
            raise WrongForm(f"Give {wanted}, not {given.size:,}.")
        if given.ndim > 1 and given.shape != right.shape:
            rows = f"{len(right):,} rows of {right.shape[1]:,}" if right.ndim > 1 else "one list"
            raise WrongForm(f"Give the numbers as {rows}.")
        if self.any_order:
            given, right = np.sort(given, axis=None), np.sort(right, axis=None)
        if self.within is not None:
            return np.allclose(given.ravel(), right.ravel(), rtol=1e-12, atol=self.within)
        return all(map(agrees, given.flat, right.flat))


def agrees(given: float, right: float) -> bool:
    """A whole or short number must be exact. A long one may be rounded to two digits or more.

    >>> agrees(0.74, 0.7377), agrees(0.73, 0.7377), agrees(0.7, 0.7377), agrees(12.9, 13)
    (True, False, False, False)
    """
    if abs(given - right) <= min(1e-7 * abs(right), 0.01) + 1e-9:
        return True
    if any(math.isclose(right, r, abs_tol=1e-9) for r in (round(right), float(f"{right:.3g}"))):
        return False
    fewest = max(0, 1 - math.floor(math.log10(abs(right))))
    return math.isclose(given, right, rel_tol=PRINTED) or any(
        math.isclose(given, round(given, decimals))
        and abs(given - right) <= 0.500001 / 10**decimals
        for decimals in range(fewest, fewest + 8)
    )


@dataclass(frozen=True)
class Letters:
    """A multiple choice. ``hints`` has advice for each letter that can be misjudged."""

    right: str
    choices: str
    several: bool
    hints: dict[str, str]

    def __call__(self, answer: Any) -> bool:
        misjudged = sorted(set(self.written(answer)) ^ set(self.right))
        if hinted := [letter for letter in misjudged if letter in self.hints]:
            raise NotYet(f"Look again at {hinted[0]}. {self.hints[hinted[0]]}")
        return not misjudged

    def written(self, answer: Any) -> str:
        chosen = read_letters(answer)
        among = f" from {self.choices[0]} to {self.choices[-1]}" if self.choices else ""
        known = chosen and set(chosen) <= set(self.choices or chosen)
        if self.several and not known:
            raise WrongForm(f'Give every letter{among} that is right, as in "ab".')
        if not self.several and not (known and len(chosen) == 1):
            raise WrongForm(f"Give one letter{among}.")
        return chosen


def read_letters(answer: Any) -> str:
    """
    >>> read_letters("(D) and (b)"), read_letters(["c", "a"]), read_letters(2)
    ('bd', 'ac', '')
    """
    if isinstance(answer, list | tuple | set | frozenset):
        answer = " ".join(map(str, answer))
    words = re.findall(r"[^\W_]+", answer.casefold()) if isinstance(answer, str) else []
    letters = "".join(word for word in words if word not in ("and", "option", "options"))
    return "".join(sorted(set(letters))) if re.fullmatch("[a-z]+", letters) else ""


@dataclass(frozen=True)
class Word:
    """Any one of these spellings, whatever its capitals, accents, spaces and punctuation."""

    spellings: list[str]

    def __call__(self, answer: Any) -> bool:
        if isinstance(answer, list | tuple | set) and len(answer) == 1:
            (answer,) = answer
        if not isinstance(answer, str | bool | np.bool_):
            raise WrongForm("Give the answer in words.")
        without_article = re.sub(r"(?i)^\s*an? ", "", str(answer))
        return not {_bare(str(answer)), _bare(without_article)}.isdisjoint(
            map(_bare, self.spellings)
        )


def _bare(words: str) -> str:
    words = unicodedata.normalize("NFKD", words.casefold().strip().removeprefix("the "))
    words = re.sub(r"(?<=\d)[^\w\s](?=\d)", "|", words)  # 1.5 is not 15
    words = re.sub(r"[\s`\u0300-\u036f]", "", words)
    return "".join(c for c in words if not unicodedata.category(c).startswith("P")) or words


@dataclass(frozen=True)
class SameGroups:
    """The same groups of rows, however they are numbered."""

    right: Ints

    def __call__(self, answer: Any) -> bool | str:
        labels = read_labels(answer, len(self.right))
        if (k := labels.max() + 1) != (wanted := self.right.max() + 1):
            return f"That has {count(k, 'cluster')}, and should have {wanted}."
        left_out = np.count_nonzero((labels < 0) != (self.right < 0))
        if wrong := len(disagreements(self.right, labels)) + left_out:
            return f"It differs from the right clustering in {count(wrong, 'row')}."
        return True

    def written(self, answer: Any) -> str:
        """Numbered in order of appearance, so that equal clusterings look equal."""
        labels = read_labels(answer).tolist()
        order = list(dict.fromkeys(label for label in labels if label >= 0))
        return written([order.index(label) if label >= 0 else -1 for label in labels])


@dataclass(frozen=True)
class SameResults:
    """A function that gives each of these results for its arguments."""

    cases: list[tuple[tuple, Any]]
    within: float | None = None

    def __call__(self, answer: Any) -> bool | str:
        if not callable(answer):
            raise WrongForm("Give the function itself: its name, with no brackets after it.")
        for arguments, right in sorted(self.cases, key=lambda case: len(_shown(case[0]))):
            call = f"{getattr(answer, '__name__', 'f')}({', '.join(map(_shown, arguments))})"
            try:
                given = result(answer, arguments)
            except Exception as error:
                return f"{call} stops with {type(error).__name__}: {str(error).rstrip('.')}."
            if given is None and right is not None:
                return f"{call} returns nothing. End your function with a return."
            if not self._same(given, right):
                return f"{call} should give {_shown(right)}, but gives {_shown(given)}."
        return True

    def _same(self, given: Any, right: Any) -> bool:
        if isinstance(given, dict) and isinstance(right, dict):
            return given.keys() == right.keys() and all(
                self._same(given[key], right[key]) for key in right
            )
        if isinstance(given, list) and isinstance(right, list):
            return len(given) == len(right) and all(map(self._same, given, right))
        if isinstance(given, int | float) and isinstance(right, float):
            slack = self.within or 1e-9
            return bool(np.isclose(given, right, rtol=1e-7, atol=slack, equal_nan=True))
        if isinstance(given, float) and isinstance(right, int):
            return self._same(given, float(right))
        return bool(given == right)


def result(function: Callable[..., Any], arguments: tuple) -> Any:
    """What it gives for a copy of the arguments, with a list for any array, table or tuple."""
    return _plain(function(*deepcopy(arguments)))


def _plain(value: Any) -> Any:
    if hasattr(value, "__array__"):
        return np.asarray(value).tolist()
    if isinstance(value, dict):
        return {key: _plain(part) for key, part in value.items()}
    if isinstance(value, list | tuple | range | Iterator):
        return list(map(_plain, value))
    return value


def _shown(value: Any) -> str:
    plain = _plain(value)
    text = "" if isinstance(plain, str | set) else written(plain)
    return shorten(text or repr(plain), 150)
