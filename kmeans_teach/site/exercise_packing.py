"""For the build's kernel: an exercise's marking and variables, packed for ``in_page.py``.

A page has another version of Python, so a function from the notebook travels as its source.
"""

import ast
import io
import linecache
import pickle
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from ..exercises import EXERCISES, STOCK
from ..run import Clustering
from ..words import count
from .exercise_code import modules_imported, names_used
from .in_page import LEFT_OUT, LIBRARIES, START
from .modules import is_in_the_page
from .portable import NotPortable, Packer, explorers

MOST_BYTES = 20_000_000


class Parcel:
    """``lesson`` has the variables that may be packed, and ``live`` is whether its data may be."""

    def __init__(self, lesson: dict[str, Any], live: bool) -> None:
        self.lesson, self.live = lesson, live
        self.packed: dict[str, bytes] = {}
        self.contents: dict[str, str] = {}  # a description of each

    def add_marking(self, ids: list[str]) -> None:
        own = {id: EXERCISES[id] for id in ids if EXERCISES.get(id) is not STOCK.get(id)}
        if own:
            self._add({"": own})

    def add(self, name: str) -> None:
        """The variable and all that it needs, or else nothing."""
        self._add(self._variables({name}))

    def name_the_rest(self, names: list[str]) -> None:
        """So that the page can tell a variable that it was not given from a spelling mistake."""
        if rest := list(self._variables(set(names))):
            self.packed[LEFT_OUT] = pickle.dumps(rest, protocol=5)

    def _variables(self, names: set[str]) -> dict[str, Any]:
        wanted = sorted(names & self.lesson.keys() - self.packed.keys())
        return {n: self.lesson[n] for n in wanted if self.lesson[n] is not START.get(n, START)}

    def _add(self, waiting: dict[str, Any]) -> None:
        packed, contents = {}, {}
        while waiting:
            name, value = waiting.popitem()
            packer = _Packer(file := io.BytesIO())
            try:
                packer.dump(value)
            except (NotPortable, pickle.PicklingError, TypeError, RecursionError):
                what = f"`{name}`" if name else "a test of its own"
                raise NotPortable(f"It uses {what}, which {packer.obstacle}.") from None
            if name and not (self.live or callable(value) or isinstance(value, ModuleType)):
                raise NotPortable(f"It uses `{name}`, and this lesson's table states no licence.")
            if file.tell() > MOST_BYTES:
                raise NotPortable(f"It uses more than {MOST_BYTES // 10**6} MB of data.")
            packed[name] = file.getvalue()
            if not isinstance(value, ModuleType) and all(value is not e for e in explorers):
                contents[name] = _described(name, value, packer)
            waiting |= self._variables(packer.names_needed - packed.keys())
        self.packed |= packed
        self.contents |= contents

    def __bytes__(self) -> bytes:
        return pickle.dumps(list(self.packed.items()), protocol=5) if self.packed else b""


def _described(name: str, value: Any, packer: "_Packer") -> str:
    if not name:
        return "its marking" + (f" (arrays of {', '.join(packer.shapes)})" if packer.shapes else "")
    if isinstance(value, Clustering):
        return f"`{name}` (a run on {packer.published[0]})"
    if isinstance(value, np.ndarray):
        return f"`{name}` (an array of {' × '.join(map(str, value.shape))})"
    if isinstance(value, list | tuple | set | dict):
        return f"`{name}` (a {type(value).__name__} of {count(len(value), 'item')})"
    return f"`{name}`"


class _Packer(Packer):
    """Notes the global names that the notebook's functions need, and what it could not pack."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.names_needed: set[str] = set()
        self.shapes: dict[str, None] = {}
        self.obstacle = "cannot be copied to a web page"

    def persistent_id(self, thing: Any) -> Any:
        if isinstance(thing, np.ndarray) and thing.size > 1:
            self.shapes[" × ".join(map(str, thing.shape))] = None
        if isinstance(thing, ModuleType):
            self._require(thing.__name__)
            return thing.__name__
        for number, explorer in enumerate(explorers, 1):
            if thing is explorer:
                return number
        if isinstance(thing, FunctionType) and thing.__globals__.get("__name__") == "__main__":
            return self._recipe(thing)
        return None

    def reducer_override(self, thing: Any) -> Any:
        try:
            return super().reducer_override(thing)
        except NotPortable:
            maker = thing if isinstance(thing, type | FunctionType) else type(thing)
            self._require(maker.__module__)
            raise

    def _require(self, module: str) -> None:
        if not is_in_the_page(module):
            library = module.partition(".")[0]
            self.obstacle = {
                "__main__": "needs a class that the notebook defines",
                "kmeans_teach": "needs a part of the toolkit that is only for notebooks",
            }.get(library, f"needs {LIBRARIES.get(library, library)}")
            raise NotPortable

    def _recipe(self, function: FunctionType) -> tuple:
        """The source of a function that makes it from its closure; that closure; its defaults."""
        node, free = _definition(function), function.__code__.co_freevars
        for part in ast.walk(node.args):
            if isinstance(part, ast.arg):
                part.annotation = None
        node.args.defaults, node.args.kw_defaults = [], [None] * len(node.args.kwonlyargs)
        maker = ast.parse(f"def make({', '.join(free)}): pass").body[0]
        assert isinstance(maker, ast.FunctionDef)
        if isinstance(node, ast.Lambda):
            maker.body = [ast.Return(node)]
        else:
            node.decorator_list, node.returns = [], None
            maker.body = [node, ast.Return(ast.Name(node.name))]
        for module in modules_imported([maker]):
            self._require(module)
        self.names_needed |= names_used([maker])
        closure = [cell.cell_contents for cell in function.__closure__ or ()]
        return ast.unparse(maker), closure, function.__defaults__, function.__kwdefaults__


def _definition(function: FunctionType) -> ast.FunctionDef | ast.Lambda:
    code = function.__code__
    nodes = list(ast.walk(ast.parse("".join(linecache.getlines(code.co_filename)))))
    for node in reversed(nodes):  # the innermost first
        if isinstance(node, ast.FunctionDef) and node.name == code.co_name:
            if code.co_firstlineno in (node.lineno, *(at.lineno for at in node.decorator_list)):
                return node
        elif isinstance(node, ast.Lambda) and code.co_name == "<lambda>" and _holds(node, code):
            return node
    raise NotPortable


def _holds(node: ast.Lambda, code: CodeType) -> bool:
    """Whether the code came from this lambda, and not from another on the same line."""
    start, end = (node.lineno, node.col_offset), (node.end_lineno, node.end_col_offset)
    spans: list[Any] = [span for span in code.co_positions() if span[2] or span[3]]
    return node.lineno == code.co_firstlineno and all(
        start <= (line, column) and (last_line, last_column) <= end
        for line, last_line, column, last_column in spans
    )
