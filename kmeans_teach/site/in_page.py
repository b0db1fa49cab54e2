"""What runs in the reader's browser: the page's activities, and the code of its exercises.

``scripts/worker.js`` calls these functions. They take and give text, and need only NumPy.
"""

import ast
import json
import linecache
import math
import pickle
import traceback
from contextlib import redirect_stderr, redirect_stdout, suppress
from io import StringIO
from secrets import token_hex
from typing import Any

import numpy as np

import kmeans_teach as kt
from kmeans_teach.activities import player

LONGEST_OUTPUT = 20_000  # characters
CELL = "your code"  # what a traceback calls it
NOT_HERE = "This page has Python and NumPy only. For {}, download the notebook."

activities: dict[str, player.Player] = {}


def typed(text: str) -> Any:
    """What a student typed in an answer box: a number, a list or a sum, or else words."""
    try:
        return eval(text.strip().replace("−", "-"), {"np": np, "math": math, "sqrt": math.sqrt})
    except (SyntaxError, NameError):
        return text


def open_activity(key: str, path: str) -> None:
    with open(path, "rb") as file:
        activity = activities[key] = pickle.load(file)
    # Much is compiled or worked out only when first used. Let that be before the first click.
    activity.words_and_controls()
    activity.workings(int(activity.scene.pictures[0].rows[0]))


def handle(key: str, event: str) -> str:
    """The activity's update, as JSON."""
    if key not in activities:
        return json.dumps({"refusal": "Python was restarted. Run the exercise again."})
    try:
        return activities[key].handle(json.loads(event))
    except ValueError as error:
        return json.dumps({"refusal": str(error)})


def run(source: str, given: str = "", earlier: str = "[]") -> str:
    """Run an exercise as a notebook would. The JSON lists what it printed, and then its result."""
    namespace = {"__name__": "__main__", "kt": kt, "np": np, "_typed": typed}
    for code, _ in json.loads(earlier):
        with redirect_stdout(StringIO()), suppress(BaseException):
            _last_value(code, namespace, wanted=False)
    printed = StringIO()
    with redirect_stdout(printed), redirect_stderr(printed):
        try:
            outputs = _shown(_last_value(source, namespace))
        except BaseException as error:  # even exit() must leave the page working
            outputs = [{"kind": "error", "text": _described(error)}]
    if text := printed.getvalue().rstrip():
        outputs.insert(0, {"kind": "printed", "text": text})
    for output in outputs:
        if len(output.get("text", "")) > LONGEST_OUTPUT:
            output["text"] = output["text"][:LONGEST_OUTPUT] + "\n(and more, which is not shown)"
    return json.dumps(outputs)


def _last_value(source: str, namespace: dict[str, Any], wanted: bool = True) -> Any:
    name = f"{CELL} {token_hex(4)}"
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    tree = ast.parse(source, name)
    last: ast.expr = ast.Constant(None, lineno=1, col_offset=0)
    if tree.body and isinstance(statement := tree.body[-1], ast.Expr):
        tree.body, last = tree.body[:-1], statement.value
    exec(compile(tree, name, "exec"), namespace)
    return eval(compile(ast.Expression(last), name, "eval"), namespace) if wanted else None


def _shown(value: Any) -> list[dict[str, str]]:
    if value is None:
        return []
    if isinstance(value, player.Player):
        key = token_hex(8)
        activities[key] = value
        return [{"kind": "activity", "key": key, "view": value.view()}]
    if type(value).__module__.startswith("kmeans_teach.") and hasattr(value, "message"):
        verdict = {"kind": "right" if value else "wrong", "text": value.message}
        scene = getattr(value, "scene", None)  # which a notebook would show as a figure
        attempt: Any = {"kind": "try", "exercise": None, "right": bool(value), "answer": ""}
        return [verdict, attempt, *_shown(scene and player.Player(scene, value.step))]
    return [{"kind": "printed", "text": repr(value)}]


def _described(error: BaseException) -> str:
    """The error, at the last line of the student's own that it passed through."""
    if isinstance(error, ModuleNotFoundError):
        missing = str(error.name)
        return NOT_HERE.format("this" if missing.startswith("kmeans_teach") else missing)
    if isinstance(error, SyntaxError):
        line = (error.text or "").strip()
        return f"Line {error.lineno}:\n    {line}\n{type(error).__name__}: {error.msg}"
    frames = traceback.extract_tb(error.__traceback__)
    places = [f"Line {f.lineno}:\n    {f.line}\n" for f in frames if f.filename.startswith(CELL)]
    return "".join([*places[-1:], f"{type(error).__name__}: {error}"])
