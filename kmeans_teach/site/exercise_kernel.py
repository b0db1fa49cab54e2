"""For the build's kernel: mark an exercise's solution, and find what its page needs."""

import sys
from base64 import b64encode
from contextlib import suppress
from copy import deepcopy
from typing import Any

import numpy as np
from IPython.display import display

from ..exercises import EXERCISES, STOCK
from ..exercises.kinds import Letters, Numbers, SameGroups, SameResults
from ..exercises.marking import MOST_SHOWN, NO_ANSWER, written
from .exercise_code import names_set, names_used, parsed
from .exercise_packing import Parcel
from .output_types import FINDINGS
from .portable import NotPortable

SOLVED: dict[str, Any] = {}  # what the solutions so far have defined


class WrongSolution(Exception):
    """An exercise's own solution is not marked right."""


def examine(plan: dict[str, Any]) -> None:
    """Show, as JSON, what was found. ``exercises.examine`` makes the plan."""
    notebook = vars(sys.modules["__main__"])
    found: dict[str, Any] = {}
    try:
        answers = _solve(plan, notebook) if plan["solved"] else {}
        if plan["for_page"]:
            found = _boxes(plan, answers)
            lesson = {name: notebook[name] for name in notebook.keys() - set(plan["students"])}
            found |= _pack(plan, Parcel(lesson, plan["live"]), for_editor=not found)
    except WrongSolution as failure:
        found = {"failure": str(failure)}
    except NotPortable as obstacle:
        found = {"reason": str(obstacle)}
    display({FINDINGS: found}, raw=True)


def _solve(plan: dict[str, Any], notebook: dict[str, Any]) -> dict[str, Any]:
    """Run the solution on copies, so that the lesson goes on as it would for a reader."""
    code, marking, _ = plan["solved"]
    namespace = notebook | {name: SOLVED[name] for name in plan["students"] if name in SOLVED}
    for name in names_used(parsed(code)) & namespace.keys():
        with suppress(Exception):
            namespace[name] = deepcopy(namespace[name])
    try:
        exec(code, namespace)
        feedback = eval(marking, namespace)
    except Exception as error:
        raise WrongSolution(f"Its solution stops with {type(error).__name__}: {error}") from None
    if not feedback:
        cause = _likely_cause(feedback, plan["ids"])
        raise WrongSolution(f'Its solution is not marked right: "{feedback.message}" {cause}')
    SOLVED.update({name: namespace[name] for name in names_set(parsed(code)) & namespace.keys()})
    return namespace


def _likely_cause(feedback: Any, ids: list[str]) -> str:
    if fault := getattr(feedback, "error", None):
        return f"The test stops with {type(fault).__name__}: {fault}."
    if feedback is NO_ANSWER:
        return "A solution must set the same names as its exercise, or end with the answer."
    if ids and ids[0] in STOCK and EXERCISES[ids[0]] is STOCK[ids[0]]:
        return f"That is the course's {ids[0]}. For your own, call kt.exercise in a cell above."
    return "Correct the solution, or the answer in kt.exercise."


def _boxes(plan: dict[str, Any], answers: dict[str, Any]) -> dict[str, Any]:
    """The solution as text for each box, and any letters. Empty if it cannot be typed."""
    test = getattr(EXERCISES.get(plan["ids"][0]), "test", None) if plan["ids"] else None
    is_long = isinstance(test, Numbers | SameGroups) and test.right.size > MOST_SHOWN
    texts = {name: _as_typed(answers.get(name, "...")) for name in plan["blanks"]}
    if not texts or not all(texts.values()) or is_long or isinstance(test, SameResults):
        return {}
    if isinstance(test, Letters) and len(texts) == 1:
        return {
            "texts": texts,
            "letters": test.choices,
            "several": test.several,
            "right": test.right,
        }
    return {} if plan["has_comments"] else {"texts": texts}


def _as_typed(value: Any) -> str:
    if hasattr(value, "__array__"):
        value = np.asarray(value).tolist()
    if isinstance(value, dict) or not written(value):
        return ""
    return (
        value if isinstance(value, str) else repr(list(value) if isinstance(value, set) else value)
    )


def _pack(plan: dict[str, Any], parcel: Parcel, for_editor: bool) -> dict[str, Any]:
    parcel.add_marking(plan["ids"])
    if for_editor:
        for name in plan["needs"]:
            parcel.add(name)
        for name in plan["mentions"]:
            with suppress(NotPortable):
                parcel.add(name)
        parcel.name_the_rest(plan["shown"])
    return {"given": b64encode(bytes(parcel)).decode(), "publishes": [*parcel.contents.values()]}
