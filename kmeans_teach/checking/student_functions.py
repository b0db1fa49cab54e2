"""Calling a student's function, however it is written, and reporting it kindly if it breaks."""

import copy
import inspect
import io
import re
import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from itertools import permutations
from typing import Any

import numpy as np

from ..algorithm.step import Floats, Ints
from .time_limit import Endless, is_students, time_limit, without_sleep

Function = Callable[..., Any]
SECONDS = 2.0  # that one call may take on a small case
# What each function may ask for, the usual first.
ARGUMENTS = {
    "assign": ["points centroids", "points centroids k"],
    "update": [
        "points labels centroids",
        "points labels k",
        "points labels",
        "points labels centroids k",
    ],
    "loop": ["points centroids", "points centroids k", "points centroids max_iter"],
}
NUDGES = {
    "assign": "Start with one point: how far is it from each centroid? Then return the labels.",
    "update": "Start with one cluster: which points are in it? Then return the new centroids.",
    "loop": "Assign, update, and repeat until no label changes. Then return the labels.",
}


@dataclass(eq=False)
class Mistake(Exception):
    """What went wrong. ``point`` or ``theirs``, a misplaced centroid, is what to draw."""

    kind: str
    message: str
    working: Sequence[str] = ()  # the right arithmetic
    point: int | None = None
    theirs: Floats | None = None
    reached: int = 0  # how far into the function's code a crash came


class Yielded(list):
    """All that a generator yielded, in order."""


@dataclass(eq=False)
class Caller:
    """A function, and one way of calling it: which arguments, in what order and form."""

    function: Function
    name: str
    roles: tuple[str, ...]
    as_lists: bool = False
    printed: str = ""  # by the last call
    changed: list[str] = field(default_factory=list)  # the arguments that it wrote to

    def __call__(self, points: Floats, centroids: Floats, labels: Ints | None = None) -> Any:
        """Its answer, with whatever it yields gathered in a list. Raises Mistake for none."""
        inputs: dict[str, Any] = {"points": points, "centroids": centroids, "labels": labels}
        inputs |= {"k": len(centroids), "max_iter": 100}
        arguments = {role: self._copy(inputs[role]) for role in self.roles}
        # Plain Python loops need longer on more data.
        terms = points.size * len(centroids) * (20 if self.name == "loop" else 1)
        seconds, output = SECONDS * min(1 + terms / 10_000, 10), io.StringIO()
        try:
            with warnings.catch_warnings(action="ignore"), redirect_stdout(output):
                answer = self._answer(list(arguments.values()), seconds)
        finally:
            self.printed = output.getvalue()
        self.changed = [r for r in self.roles if not np.array_equal(arguments[r], inputs[r])]
        if answer is None or answer is ...:
            raise Mistake("unwritten", f"Your {self.name} returns nothing yet. {NUDGES[self.name]}")
        return answer

    def _copy(self, value: Any) -> Any:
        return value.tolist() if self.as_lists and np.ndim(value) else copy.copy(value)

    def _answer(self, arguments: list[Any], seconds: float) -> Any:
        try:
            with without_sleep(getattr(self.function, "__globals__", {})), time_limit(seconds):
                answer = self.function(*arguments)
                if isinstance(answer, Iterator):  # it may go on to change what it has yielded
                    return Yielded(copy.deepcopy(item) for item in answer)
                return answer
        except NotImplementedError:
            return None
        except Endless as error:
            stopped = "It ran for too long, so it was stopped."
            advice = "Check that the condition that ends the loop can become true."
            raise Mistake("endless", f"{stopped}\n{_last_line(error)}{advice}") from None
        except (Exception, SystemExit) as error:
            inside = error.__traceback__ and error.__traceback__.tb_next
            report = f"{_last_line(error)}{type(error).__name__}: {error}"
            message = f"Called as {self}, it raised an error.\n{report}"
            raise Mistake("exception", message, reached=inside.tb_lasti if inside else 0) from None

    def __str__(self) -> str:
        return f"{self.name}({', '.join(self.roles)})"


def _last_line(error: BaseException) -> str:
    """The last of the student's own lines that the error passed through."""
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if is_students(frame.filename):
            source = f"\n    {frame.line}" if frame.line else ""
            return f"Line {frame.lineno}, in {frame.name}:{source}\n"
    return ""


def callers(function: Function, name: str) -> list[Caller]:
    """Every way in which it might want to be called, the likeliest first."""
    if not callable(function):
        raise ValueError(f"Pass the function itself, without brackets: {name}={name}.")
    words = list(inspect.signature(function).parameters)
    choices = [tuple(roles.split()) for roles in ARGUMENTS[name]]
    fitting = [roles for roles in choices if takes(function, roles)]
    fitting = [roles for roles in fitting if len(roles) == len(fitting[0])]
    orders = fitting + [order for roles in fitting for order in list(permutations(roles))[1:]]
    # An update that never uses its third parameter can only be known by that parameter's name.
    if any(re.fullmatch(r"k|n|(n_|num).*", word, re.I) for word in words):
        orders.sort(key=lambda order: "k" not in order)
    # No trial can tell a right assign(centroids, points) from an assign(points, centroids) with
    # the wrong axis: they are the same function. Here too, a name has to decide.
    if name == "assign" and not re.search("cent|mean", "".join(words[:1]), re.I):
        orders = [order for order in orders if order.index("points") < order.index("centroids")]
    return [Caller(function, name, order, lists) for lists in (False, True) for order in orders]


def takes(function: Function, arguments: tuple) -> bool:
    """Whether it can be called with this many arguments."""
    try:
        inspect.signature(function).bind(*arguments)
    except TypeError:
        return False
    except ValueError:  # some built-in functions do not say
        pass
    return True
