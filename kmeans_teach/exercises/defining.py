"""``exercise``: from an author's right answer to a test, or to a message about their mistake."""

import re
from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from ..algorithm.checks import one_of
from ..checking.student_functions import takes
from ..words import shorten
from .answers import labels_of, last_step, read_labels, read_numbers
from .kinds import Letters, Numbers, SameGroups, SameResults, Word, read_letters, result
from .marking import EXERCISES, Exercise, Test, WrongForm, is_blank
from .typed import readings

KINDS = ("numbers", "letters", "word", "clustering", "function", "test")
Traps = Mapping[Any, str] | Iterable[tuple[Any, str]]


def exercise(
    id: str,
    answer: Any,
    *,
    why: str = "",
    hint: str | Mapping[str, str] = "",
    traps: Traps = (),
    unit: str = "",
    within: float | None = None,
    choices: str = "",
    cases: Iterable[Any] | None = None,
    kind: str | None = None,
) -> None:
    """Define an exercise for ``mark``. It takes the place of any other that has this id.

    Parameters
    ----------
    answer : a number; a list or table of numbers; a letter, or a set of letters; a word, or a
        list of its spellings; a run or a fitted model; a function, with ``cases``; or a test,
        which takes the student's answer and returns True, False or a sentence of advice.
    why : follows a right answer.
    hint : follows a wrong answer. For letters, it may be a dict with a hint for each letter.
    traps : wrong answers that you expect, each with its advice, as a dict or a list of pairs.
    unit : a word that the student may type beside a number, such as "cm".
    within : how far a number may be from the right one. By default it may only be rounded.
    choices : the letters on offer, such as "abcd".
    cases : the arguments to try a function on, with a tuple for each call.
    kind : "numbers", "letters", "word" or "clustering", if the answer could be taken for another.

    Examples
    --------
    >>> from kmeans_teach import mark
    >>> exercise("mean", 4, traps={2: "That is the median."})
    >>> mark("mean", "2")
    Not yet. That is the median.
    """
    if not isinstance(id, str) or not id.strip():
        raise ValueError('Give the id first, in quotes, as in kt.exercise("3.1", 42).')
    try:
        if is_blank(answer):
            raise ValueError("Give its right answer.")
        if within is not None and not (isinstance(within, Real) and within >= 0):
            raise ValueError("within must be a number, 0 or more.")
        kind = one_of("kind", kind, KINDS) if kind else _kind_of(answer, choices, cases)
        hints = dict(hint) if isinstance(hint, Mapping) and kind == "letters" else {}
        hint = "" if hints else hint
        if not (isinstance(why, str) and isinstance(hint, str) and isinstance(unit, str)):
            raise ValueError("why, hint and unit must be text, in quotes.")
        calls = [] if cases is None else [_arguments(answer, case) for case in cases]
        maker = _Maker(kind, within, read_letters(choices), hints, calls)
        test = maker.test(answer)
        caught = [(maker.trap(wrong, answer), advice) for wrong, advice in _pairs(traps)]
    except (ValueError, WrongForm) as error:
        raise ValueError(f"Exercise {id}: {error}") from None
    EXERCISES[id] = Exercise(test, why, hint, caught, unit)


def _kind_of(answer: Any, choices: str = "", cases: Any = None) -> str:
    if cases is not None:
        return "function"
    if choices:
        return "letters"
    if labels_of(answer) is not None or hasattr(last_step(answer), "fit"):
        return "clustering"
    if callable(answer):
        return "test"
    if isinstance(answer, bool | np.bool_):
        return "word"
    if isinstance(answer, str):
        if _is_letters(answer):
            return "letters"
        return (
            "numbers" if re.fullmatch(r"[-−]?[\d.,/% ]+", answer) and readings(answer) else "word"
        )
    items = np.array(list(answer) if isinstance(answer, set | frozenset) else answer, object)
    if items.ndim == 1 and items.size and all(isinstance(item, str) for item in items):
        return _kind_of_texts(answer, list(items))
    if _could_be_labels(answer):
        raise ValueError(
            'These could be cluster labels. Add kind="clustering" if any numbering of them is '
            'right, or else kind="numbers".'
        )
    return "numbers"


def _kind_of_texts(answer: Any, texts: list[str]) -> str:
    if not all(re.fullmatch("[A-Za-z]", text) for text in texts):
        if len(texts) > 1 and not isinstance(answer, list | tuple):
            raise ValueError(
                "If any one of these words is right, give them as a list. If the student must give "
                "them all, write a test: see help(kt.exercise)."
            )
        return "word"
    if not isinstance(answer, set | frozenset) and texts != sorted(set(texts)):
        raise ValueError(
            "If the order of these letters matters, give them as "
            f'"{"".join(texts)}" with kind="word". If it does not, give them as a set.'
        )
    return "letters"


def _is_letters(text: str) -> bool:
    """One letter, or letters up to h that are in order or apart, as in "bd" and "d, b"."""
    letters = read_letters(text)
    if not re.search(r"\w\w|\d", text.replace(" and ", " ")):
        return bool(letters)
    return text.casefold() == letters and max(letters) <= "h"


def _could_be_labels(answer: Any) -> bool:
    if getattr(answer, "ndim", 0) != 1 or (labels := np.asarray(answer)).dtype.kind not in "iu":
        return False
    clusters = np.unique(labels[labels != -1])
    return 1 < len(clusters) <= len(labels) / 2 and np.array_equal(clusters, range(len(clusters)))


def _pairs(traps: Traps | None) -> list[tuple[Any, str]]:
    pairs = list(traps.items() if isinstance(traps, Mapping) else traps or [])
    if not all(
        isinstance(p, tuple | list) and len(p) == 2 and isinstance(p[1], str) for p in pairs
    ):
        raise ValueError('Give traps as {wrong answer: "advice"}, or as a list of such pairs.')
    return pairs


def _arguments(function: Any, case: Any) -> tuple:
    if not callable(function):
        raise ValueError("With cases, the answer must be your own function, without brackets.")
    ways = [case, (case,)] if isinstance(case, tuple) else [(case,)]
    if isinstance(case, list):
        ways.append(tuple(case))
    return deepcopy(next((way for way in ways if takes(function, way)), ways[0]))


@dataclass(frozen=True)
class _Maker:
    """Makes the tests for the right answer and for the traps, which are of one kind."""

    kind: str
    within: float | None
    choices: str
    hints: dict[str, str]
    calls: list[tuple]

    def test(self, answer: Any) -> Test:
        kind = _kind_of(answer) if self.kind == "test" else self.kind
        if kind == "function":
            return SameResults(
                list(zip(self.calls, self._results(answer), strict=True)), self.within
            )
        if callable(answer):
            if not takes(answer, (None,)):
                raise ValueError(
                    "A test takes one argument, the student's answer. To compare their function "
                    "with this one, add cases=[...]."
                )
            return answer
        return getattr(self, f"_{kind}")(answer)

    def trap(self, wrong: Any, right: Any) -> Test:
        trap = self.test(wrong)
        is_answer = self.kind == "function" or not (callable(wrong) or callable(right))
        if is_answer and Exercise(self.test(right)).mark(wrong):
            name = getattr(wrong, "__name__", shorten(wrong))
            raise ValueError(f"The trap {name} would be marked right, so it can never be shown.")
        return trap

    def _results(self, function: Any) -> list[Any]:
        if not self.calls:
            raise ValueError("Give at least one case, as in cases=[(1, 2), (3, 4)].")
        results = []
        for number, arguments in enumerate(self.calls, 1):
            try:
                results.append(result(function, arguments))
            except Exception as error:
                cause = f"{type(error).__name__}: {error}"
                raise ValueError(
                    f"Your own function fails on case {number}, with {cause}"
                ) from None
        if all(value is None for value in results):
            raise ValueError("Your own function returns nothing.")
        return results

    def _numbers(self, answer: Any) -> Test:
        try:
            right = read_numbers(
                [*readings(answer), None][0] if isinstance(answer, str) else answer
            )
        except WrongForm:
            right = np.array([])
        if not right.size:
            raise ValueError(
                f"{shorten(repr(answer))} is not a number, or a list or table with a number in "
                "every place. For any other kind of answer, write a test: see help(kt.exercise)."
            )
        return Numbers(right, self.within, any_order=isinstance(answer, set))

    def _letters(self, answer: Any) -> Test:
        letters = read_letters(answer)
        if not letters or not set(letters) <= set(self.choices or letters):
            raise ValueError(
                f"{shorten(repr(answer))} is not one of the letters on offer. Give them as in "
                'kt.exercise("3.1", "b", choices="abc"), and write the options in the question.'
            )
        several = len(letters) > 1 or not isinstance(answer, str)
        return Letters(letters, self.choices, several, self.hints)

    def _word(self, answer: Any) -> Test:
        if isinstance(answer, bool | np.bool_):
            return Word(["true", "yes"] if answer else ["false", "no"])
        spellings = [answer] if isinstance(answer, str) or not np.iterable(answer) else answer
        return Word(list(map(str, spellings)))

    def _clustering(self, answer: Any) -> Test:
        if labels_of(answer) is None and hasattr(last_step(answer), "fit"):
            raise ValueError("The model has no labels_. Fit it first, or give its predictions.")
        return SameGroups(read_labels(answer))
