"""The record of a student's tries, which a saved notebook or a web page keeps for handing in."""

import sys
import time
from typing import Any

from ..work_output import work_output

MOST_TRIES = 30

# By exercise. ``check`` has no id, so its tries are under that of its cell, or else under None.
TRIES: dict[str | None, list[dict[str, Any]]] = {}


def note(exercise: str | None, right: bool, answer: str = "", mistake: str = "") -> None:
    """Record a try. With no ``answer``, the student's answer is the code of the cell."""
    new: dict[str, Any] = {"right": right, "answer": answer, "mistake": mistake}
    request = shell.get_parent() if (shell := _notebook_shell()) else {}
    if request and not answer:
        new["code"] = request["content"].get("code", "")
    if cell := request.get("metadata", {}).get("cellId"):
        new["cell"] = cell
    key = exercise or cell
    tries = TRIES.setdefault(key, [])
    if not tries or not new.items() <= tries[-1].items():
        tries.append(new | {"time": int(1000 * time.time())})
    if len(tries) > MOST_TRIES:
        del tries[next((n for n, old in enumerate(tries[1:-1], 1) if not old["right"]), 1)]
    leave_in_notebook(exercise=exercise, tries=tries if key else tries[-1:])


def leave_in_notebook(**record: Any) -> None:
    """Add an invisible output to the running cell, so that the saved notebook has the record."""
    if shell := _notebook_shell():
        shell.display_pub.publish(work_output(**record))


def _notebook_shell() -> Any:
    shell = sys.modules["IPython"].get_ipython() if sys.modules.get("IPython") else None
    return shell if hasattr(shell, "kernel") else None
