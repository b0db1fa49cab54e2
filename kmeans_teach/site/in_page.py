"""What runs in the reader's browser: the page's activities, and the code of its exercises.

``scripts/worker.js`` calls these functions. They take and give text, and need only NumPy.
"""

import ast
import json
import linecache
import pickle
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module
from importlib.machinery import PathFinder
from io import BytesIO, StringIO
from pathlib import Path
from secrets import token_hex
from types import CodeType
from typing import Any
from zipfile import ZipFile

import numpy as np

import kmeans_teach as kt
from kmeans_teach.activities import player
from kmeans_teach.checking.tries import TRIES

LONGEST_OUTPUT = 20_000  # characters
CELL = "your code"  # what a traceback calls it
LIBRARIES = {"sklearn": "scikit-learn", "scipy": "SciPy", "PIL": "Pillow"}
ONLY_NUMPY = "This page has Python and NumPy only. For {}, download the notebook."
NO_INPUT = "input() cannot ask for anything here. Write the value in your code, as in k = 3."
LEFT_OUT = "_left_out"  # the name of the list of the lesson's variables that an editor is not given
NOT_GIVEN = "The lesson's `{}` is not given to this exercise. To use it, download the notebook."
FAILED_ABOVE = "The code of an exercise above stops with an error, which may be the cause:\n{}"

activities: dict[str, Any] = {}


class Typed(str):
    """The text of an answer box. It is marked as text is in a notebook."""


def _no_input(prompt: str = "") -> str:
    raise EOFError(NO_INPUT)


START = {"__name__": "__main__", "kt": kt, "np": np, "display": print}
START |= {"_typed": Typed, "input": _no_input}


class ExcelReader:
    """Fetches python-calamine when it is first imported, which is when there is a workbook."""

    def __init__(self, download: Callable[[], Any]) -> None:
        self.download = download
        sys.meta_path.append(self)

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        if name != "python_calamine":
            return None
        if not (wheel := self.download()):
            raise ValueError("The Excel reader could not be loaded. Check your connection.")
        ZipFile(BytesIO(wheel.to_bytes())).extractall("/tmp/excel")
        return PathFinder.find_spec(name, ["/tmp/excel"])


def open_activity(key: str, path: str) -> None:
    with open(path, "rb") as file:
        activity = activities[key] = pickle.load(file)
    if activity.kind == "explore":
        return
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
    """Run an exercise as a fresh notebook would. The JSON lists its outputs, and then its tries.

    ``given`` is the path of what the lesson gives it. ``earlier`` lists, as JSON, the source and
    the path of each exercise above it, which are run first and show nothing.
    """
    namespace = dict(START)
    failures = [_catch_up(code, path, namespace) for code, path in json.loads(earlier)]
    TRIES.clear()
    printed = StringIO()
    outputs: list[dict[str, Any]]
    with redirect_stdout(printed), redirect_stderr(printed):
        try:
            outputs = _shown(eval(_all_but_last(source, given, namespace), namespace))
        except BaseException as error:  # even exit() must leave the page working
            outputs = [{"kind": "error", "text": _described(error, namespace)}]
    if text := printed.getvalue().rstrip():
        outputs.insert(0, {"kind": "printed", "text": text})
    if any(failures) and any(output["kind"] == "error" for output in outputs):
        outputs.append({"kind": "error", "text": FAILED_ABOVE.format(next(filter(None, failures)))})
    for output in outputs:
        if len(output.get("text", "")) > LONGEST_OUTPUT:
            output["text"] = output["text"][:LONGEST_OUTPUT] + "\n(and more, which is not shown)"
    outputs += [{"kind": "try", "exercise": name, **tries[-1]} for name, tries in TRIES.items()]
    return json.dumps(outputs)


def _catch_up(source: str, given: str, namespace: dict[str, Any]) -> str:
    """Define what an earlier exercise defines. Returns its error, if it has one."""
    from kmeans_teach.exercises.typed import readings

    with redirect_stdout(StringIO()), redirect_stderr(StringIO()):
        try:
            _all_but_last(source, given, namespace)
        except BaseException as error:
            return _described(error, namespace)
    for name, value in namespace.items():
        if isinstance(value, Typed):
            namespace[name] = [*readings(value), str(value)][0]
    return ""


def _all_but_last(source: str, given: str, namespace: dict[str, Any]) -> CodeType:
    """Run the code, apart from a last expression, which a notebook would show. Returns that."""
    if given:
        _receive(given, namespace)
    name = f"{CELL} {token_hex(4)}"
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    tree = ast.parse(source, name)
    last: ast.expr = ast.Constant(None, lineno=1, col_offset=0)
    if tree.body and isinstance(statement := tree.body[-1], ast.Expr):
        tree.body, last = tree.body[:-1], statement.value
    exec(compile(tree, name, "exec"), namespace)
    return compile(ast.Expression(last), name, "eval")


def _receive(given: str, namespace: dict[str, Any]) -> None:
    """Unpack the exercises and the variables that ``exercise_packing.py`` packed."""
    from kmeans_teach.exercises import EXERCISES

    class Unpacker(pickle.Unpickler):
        def persistent_load(self, recipe: Any) -> Any:
            if isinstance(recipe, str):
                return import_module(recipe)
            if isinstance(recipe, int):  # one of the page's explorers, as the student has left it
                return activities.get(f"explore-{recipe}") or kt.explore()
            source, closure, defaults, keyword_defaults = recipe
            made: dict[str, Any] = {}
            exec(compile(source, "the lesson", "exec"), namespace, made)
            function = made["make"](*closure)
            function.__defaults__, function.__kwdefaults__ = defaults, keyword_defaults
            return function

    for name, packed in pickle.loads(Path(given).read_bytes()):
        value = Unpacker(BytesIO(packed)).load()
        if name:
            namespace[name] = value
        else:
            EXERCISES.update(value)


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
        return [verdict, *_shown(scene and player.Player(scene, value.step))]
    return [{"kind": "printed", "text": repr(value)}]


def _described(error: BaseException, namespace: dict[str, Any]) -> str:
    """The error, at the last line of the student's own that it passed through."""
    if isinstance(error, ModuleNotFoundError):
        library = str(error.name).partition(".")[0]
        missing = (
            "more of the toolkit" if library == "kmeans_teach" else LIBRARIES.get(library, library)
        )
        return ONLY_NUMPY.format(missing)
    if isinstance(error, EOFError):
        return NO_INPUT
    if isinstance(error, SyntaxError):
        line = (error.text or "").strip()
        return f"Line {error.lineno}:\n    {line}\n{type(error).__name__}: {error.msg}"
    frames = traceback.extract_tb(error.__traceback__)
    places = [f"Line {f.lineno}:\n    {f.line}\n" for f in frames if f.filename.startswith(CELL)]
    if isinstance(error, NameError) and error.name in namespace.get(LEFT_OUT, []):
        return "".join([*places[-1:], NOT_GIVEN.format(error.name)])
    return "".join([*places[-1:], f"{type(error).__name__}: {error}"])
