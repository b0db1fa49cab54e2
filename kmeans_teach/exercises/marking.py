"""``mark``: how an answer becomes feedback, whatever its kind."""

import dis
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice, product
from textwrap import fill
from types import FunctionType
from typing import Any

import numpy as np

from ..checking.time_limit import Endless, time_limit
from ..checking.tries import note
from ..words import listing
from .typed import LONGEST, readings

SECONDS = 5  # for which a student's function may run
MOST_READINGS = 50  # of an answer in several parts
MOST_SHOWN = 60  # values of an answer that the record keeps


@dataclass(frozen=True, repr=False)
class Mark:
    """True if the answer was right. ``mistake`` is the advice, if it was a known wrong answer."""

    right: bool
    message: str
    mistake: str = ""
    answer: str = ""  # as it was understood, if it can be written down
    error: Exception | None = None  # that the test raised, for the exercise's author
    is_a_try: bool = True  # a blank is not

    def __bool__(self) -> bool:
        return self.right

    def __repr__(self) -> str:
        return "\n".join(fill(line, 96) for line in self.message.splitlines())


NO_ANSWER = Mark(
    False, "No answer yet. Put yours in place of the dots, and run it again.", is_a_try=False
)


class NotYet(Exception):
    """Raised by a test that has found what is wrong with an answer, and says so."""


class WrongForm(NotYet):
    """The answer is not the kind of thing that was asked for, so it may have been misread."""


# It returns true, false, advice for a wrong answer, or a Mark in its own words. Or it raises.
Test = Callable[[Any], Any]


@dataclass(frozen=True)
class Exercise:
    """``why`` follows a right answer, and ``hint`` a wrong one that none of the ``traps`` catch."""

    test: Test
    why: str = ""
    hint: str = ""
    traps: list[tuple[Test, str]] = field(default_factory=list)
    unit: str = ""

    def mark(self, answer: Any) -> Mark:
        """Right if any reading of it is. Text is taken as mere words only if no reading fits."""
        if is_blank(answer):
            return NO_ANSWER
        marks: list[Mark] = []
        misfits = []
        for reading, is_last_resort in self._readings(answer):
            if marks and is_last_resort:
                break
            try:
                marks.append(self._judge(reading))
            except Exception as error:
                misfits.append((reading, error))
        if marks:
            return max(marks, key=bool)
        reading, fault = misfits[0]
        feedback = self._trapped(reading)
        if feedback is None:
            feedback = self._misfit(fault, answer)
        return replace(feedback, answer=self._written(answer))

    def _readings(self, answer: Any) -> list[tuple[Any, bool]]:
        """Each way to read the answer, and whether it leaves text as text."""
        if isinstance(answer, str):
            found = self._read(answer)
        elif isinstance(answer, list | tuple) and any(isinstance(part, str) for part in answer):
            parts = ((self._read(p) or [p]) if isinstance(p, str) else [p] for p in answer)
            found = list(map(list, islice(product(*parts), MOST_READINGS)))
        elif isinstance(answer, tuple):
            # Without quotes, Python takes 0,75 for a pair of numbers.
            decimal = self._read(f"{answer[0]},{answer[1]}")[2:] if _is_decimal(answer) else []
            return [(reading, False) for reading in (list(answer), answer, *decimal)]
        else:
            return [(answer, False)]
        return [*((reading, False) for reading in found), (answer, True)]

    def _read(self, text: str) -> list[Any]:
        if self.unit:
            singular = re.escape(self.unit.removesuffix("s") or self.unit)
            text = re.sub(rf"(?i)(?<![a-z]){singular}s?(?![a-z])", " ", text)
        if "%" in text and getattr(self.test, "may_be_percentages", False):
            return readings(text) + readings(text.replace("%", " "))
        return readings(text)

    def _judge(self, answer: Any) -> Mark:
        hint = self.hint
        try:
            verdict = _verdict(self.test, answer)
        except WrongForm:
            raise
        except (NotYet, AssertionError) as fault:
            verdict, hint = str(fault), "" if str(fault) else hint
        if verdict is NO_ANSWER:
            return NO_ANSWER
        if verdict is True:
            verdict = Mark(True, f"Right. {self.why}".strip())
        elif not isinstance(verdict, Mark):
            advice, trapped = verdict or "", self._trapped(answer)
            message = " ".join(filter(None, ["Not yet.", advice, hint]))
            verdict = Mark(False, message, advice) if trapped is None else trapped
        return replace(verdict, answer=self._written(answer))

    def _trapped(self, answer: Any) -> Mark | None:
        for trap, advice in self.traps:
            with suppress(Exception):
                if _verdict(trap, answer) is True:
                    return Mark(False, f"Not yet. {advice}", advice)
        return None

    def _misfit(self, error: Exception, answer: Any) -> Mark:
        if isinstance(error, WrongForm):
            return Mark(False, f"Not yet. {error}")
        if callable(answer):
            advice = f"Trying your function gave {type(error).__name__}: {error}."
        elif isinstance(error, NameError | ImportError):  # no answer could cause these
            raise error
        else:
            advice = "That is not the kind of answer that the question asks for."
        return Mark(False, f"Not yet. {advice} {self.hint}".strip(), error=error)

    def _written(self, answer: Any) -> str:
        with suppress(WrongForm):
            return getattr(self.test, "written", written)(answer)[:LONGEST]
        return written(answer)[:LONGEST]


def _is_decimal(pair: tuple) -> bool:
    return list(map(type, pair)) == [int, int] and pair[1] % 10 != 0


def _verdict(test: Test, answer: Any) -> bool | str | Mark:
    if callable(answer):
        try:
            with time_limit(SECONDS):
                verdict = test(answer)
        except Endless:
            raise NotYet("Your function did not finish. Is there a loop that never ends?") from None
    else:
        verdict = test(answer)
    if isinstance(verdict, Mark | str):
        return verdict
    if isinstance(verdict, tuple):  # which Python would call true, even (False, "Too big")
        raise TypeError("a test must return True, False or a sentence of advice")
    return bool(np.all(verdict))


def is_blank(answer: Any) -> bool:
    """Whether it is still as the exercise left it: dots, or a function with nothing in it."""
    if isinstance(answer, FunctionType):
        steps = {step.opname for step in dis.get_instructions(answer)}
        if answer.__code__.co_names == ("NotImplementedError",):  # as nbgrader leaves a function
            return not any(step.startswith("RETURN") for step in steps)
        return steps <= {"RESUME", "NOP", "LOAD_CONST", "RETURN_VALUE", "RETURN_CONST"} and all(
            value in (None, ..., answer.__doc__) for value in answer.__code__.co_consts
        )
    if isinstance(answer, str):
        return answer.strip() in ("", "...", "…")
    if isinstance(answer, dict):
        return bool(answer) and all(map(is_blank, answer.values()))
    if isinstance(answer, list | tuple):
        return len(answer) > 1 and all(map(is_blank, answer))
    return answer is ... or answer is None


def written(answer: Any) -> str:
    """An answer as text, the same however it was typed. Empty for a model or a large table.

    >>> written(np.array([[0.1 + 0.2, 4.0]])), written(print)
    ('[[0.3, 4]]', '')
    """
    if isinstance(answer, np.ndarray | np.generic) and answer.size <= MOST_SHOWN:
        answer = answer.tolist()
    if isinstance(answer, dict):
        return "\n".join(f"{name}: {written(part)}" for name, part in answer.items())
    if isinstance(answer, list | tuple | set) and len(answer) <= MOST_SHOWN:
        parts = list(map(written, answer))
        return f"[{', '.join(parts)}]" if all(parts) else ""
    if isinstance(answer, float):
        return f"{answer:.10g}"
    return str(answer).strip() if isinstance(answer, str | int) else ""


EXERCISES: dict[str, Exercise] = {}


def mark(exercise: str, answer: Any) -> Mark:
    """Feedback on your answer to an exercise.

    Examples
    --------
    >>> bool(mark("2.1", 13))
    True
    """
    if not isinstance(exercise, str):
        raise ValueError('Give the exercise first, in quotes, as in kt.mark("2.1", answer).')
    if exercise not in EXERCISES:
        lesson = exercise.partition(".")[0]
        near = [name for name in EXERCISES if name.partition(".")[0] == lesson]
        raise ValueError(
            f"There is no exercise {exercise!r}. If this notebook defines it with kt.exercise, "
            "run that cell first. It may be folded."
            + (f" These are defined: {listing(near)}." if near else "")
        )
    feedback = EXERCISES[exercise].mark(answer)
    if feedback.is_a_try:
        note(exercise, feedback.right, feedback.answer, feedback.mistake)
    return feedback
