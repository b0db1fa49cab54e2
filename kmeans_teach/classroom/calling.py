"""Calling a student's function, however it is written, and reporting it kindly if it breaks."""

import inspect
import re
import traceback
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..algorithm.step import Floats
from . import slips

Function = Callable[..., Any]
NUDGES = {
    "assign": "Start with one point: how far is it from each centroid? Then return the labels.",
    "update": "Start with one cluster: which points are in it? Then return the new centroids.",
}
SIGNATURES = {"assign": ["points", "centroids"], "update": ["points", "labels", "centroids"]}
ROLES = {
    "k": r"k|n|(n|num|number)_?(of_)?(clusters|centroids|groups)",
    "centroids": r".*(cent|mean).*",
    "labels": r".*(label|assign).*",
}


@dataclass(eq=False)
class Mistake(Exception):
    """``slip`` names its kind, if we know it. ``point`` or ``theirs`` is what to draw."""

    slip: str
    message: str
    point: int | None = None
    theirs: Floats | None = None


def roles_of(function: Function, name: str) -> list[str]:
    """What each parameter wants, going by its name and failing that by its position."""
    usual = SIGNATURES[name]
    parameters = list(inspect.signature(function).parameters.values())
    if any(parameter.kind == parameter.VAR_POSITIONAL for parameter in parameters):
        return usual
    wanted = [p for i, p in enumerate(parameters) if i < len(usual) or p.default is p.empty]
    named = [
        next((role for role, pattern in ROLES.items() if re.fullmatch(pattern, p.name.lower())), "")
        for p in wanted
    ]
    spare = (role for role in usual if role not in named)
    roles = [role or next(spare, "") for role in named]
    return roles if len(roles) > 1 and set(roles) <= {*usual, "k"} else usual


def call(function: Function, name: str, hint: str = "", **inputs: Any) -> Floats:
    """Call it on arrays or, if it cannot take those, on lists. Returns its answer as an array."""
    roles, failures = roles_of(function, name), []
    inputs["k"] = len(inputs["centroids"])
    for form in (lambda a: a.copy(), lambda a: a.tolist()):
        arguments = [inputs[role] if role == "k" else form(inputs[role]) for role in roles]
        try:
            with warnings.catch_warnings(action="ignore"):
                answer = function(*arguments)
                answer = list(answer) if inspect.isgenerator(answer) else answer
            break
        except NotImplementedError:
            answer = None
            break
        except Exception as error:
            failures.append(error)
    else:
        raise _crash(failures[0], name, hint)

    for role, argument in zip(roles, arguments, strict=True):
        if not np.array_equal(argument, inputs[role]):
            advice = "Work on a copy, so that the step before is not lost."
            raise Mistake("changed input", f"It changed its input, {role}. {advice}")
    if answer is None or answer is ...:
        raise Mistake("unwritten", f"Your {name} returns nothing yet. {NUDGES[name]}")
    try:
        return np.array(answer, float)
    except (TypeError, ValueError):
        raise Mistake(
            "axis", f"Its answer is not a table of numbers.{hint or ' ' + slips.AXIS}"
        ) from None


def _crash(error: Exception, name: str, hint: str) -> Mistake:
    """The exception, at the last line of the student's own that it passed through."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    own = [frame for frame in frames if "-packages" not in frame.filename] or frames
    if not own:
        expected = f"{name}({', '.join(SIGNATURES[name])})"
        return Mistake("signature", f"It could not be called as {expected}: {error}")
    shapes = re.search("broadcast|axis|inhomogeneous|dimension", str(error))
    return Mistake(
        "empty" if hint else "axis" if shapes else "exception",
        f"Line {own[-1].lineno}, in {own[-1].name}:\n    {own[-1].line}\n"
        f"{type(error).__name__}: {error}\n{hint.strip() or slips.AXIS * bool(shapes)}".strip(),
    )
