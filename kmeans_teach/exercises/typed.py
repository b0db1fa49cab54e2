"""What a student may have meant by the text that they typed. The text is never run as code."""

import ast
import math
import operator
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any
from warnings import catch_warnings

import numpy as np

LONGEST = 5_000  # characters in a text, and items in a list that it makes
QUOTED = re.compile(r"""("[^"]*"|'[^']*')""")
QUOTES = str.maketrans("“”„«»‘’", '"""""\'\'')
SYMBOLS = str.maketrans("−–—×·÷；;，（）", "---**/,,,()", "$€£¥₹")
# Each pattern, and how Python writes it.
NOTATION = [
    (r"#.*", ""),
    (r"\b[A-Za-z_]\w*\s*[=≈:]|^\s*[=≈~]", ""),  # "k = 3"
    (r"[=≈]+", "=="),  # "sqrt(169) = 13"
    (r"\^", "**"),
    ("²", "**2"),
    ("³", "**3"),
    (r"(?<=[\d)])√", "*√"),
    (r"√\s*([\d.]+)", r"sqrt(\1)"),
    ("√", "sqrt"),
    (r"([\d.]+)\s*%", r"(\1/100)"),
    (r" (in|out of) ", "/"),
    (r",? and ", ","),
    (r"(?<![\w.])0+(?=\d)", ""),
    (r"(?<=[)\]])(?=[(\[])", ","),
    (r"\s+", " "),
]
THOUSANDS = re.compile(r"(?<![\d.])[1-9]\d{0,2}([,\s]\d{3})+(?!\d)")
# 1,225 may have a decimal comma, but nobody writes one in 500,000.
DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)(?!\d\d0\b)")
GAP = re.compile(r"(?<=[\d.)\]]) (?=[-+]?[\w.(\[])")  # as in "1 -2", but not in "1 - 2"

OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Pow: operator.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
NUMPYS = "array sqrt abs log log1p log2 log10 exp sin cos ceil floor sum mean median hypot"
FUNCTIONS: dict[str, Callable[..., Any]] = {name: getattr(np, name) for name in NUMPYS.split()} | {
    "float64": float,
    "int64": float,
    "min": min,
    "max": max,
    "dist": math.dist,
    "round": lambda value, decimals=0: np.round(value, int(decimals)),
    "ln": np.log,
}


def readings(text: str) -> list[Any]:
    """The numbers, lists or quoted words that the text can stand for, the likeliest first.

    >>> readings("169^0.5"), readings("0,75"), readings("about ten")
    ([13], [[0, 75], (0, 75), 0.75], [])
    """
    found: list[Any] = []
    if len(text) > LONGEST:
        return found
    if start := re.search(r"\binit\s*=[^[]*(\[[^=]*\])", text):  # the playground's line of code
        text = start[1]
    for source in dict.fromkeys(_as_python(text)):
        with (
            suppress(SyntaxError, TypeError, ValueError, ArithmeticError, RecursionError),
            suppress(MemoryError),  # which is how Python's parser refuses deep nesting
            np.errstate(all="raise"),
            catch_warnings(action="ignore"),
        ):
            value = _evaluate(ast.parse(source.strip(" ,"), mode="eval").body)
            inside = readings(value) if isinstance(value, str) else []
            for reading in *inside, _plain(value, tuples=list), _plain(value, tuples=tuple):
                if reading not in found:
                    found.append(reading)
    return found


def _as_python(text: str) -> Iterator[str]:
    """Commas and spaces can part two numbers or be inside one, so there are several ways."""
    pieces = QUOTED.split(text.translate(QUOTES))  # the odd ones are in quotes
    for commas in str, _without_thousands, lambda piece: DECIMAL_COMMA.sub(".", piece):
        for gap in ",", " ":
            yield "".join(
                piece if place % 2 else _rewritten(commas(piece), gap)
                for place, piece in enumerate(pieces)
            )


def _without_thousands(piece: str) -> str:
    return THOUSANDS.sub(lambda number: re.sub(r"\D", "", number[0]), piece)


def _rewritten(piece: str, gap: str) -> str:
    if piece.isspace():  # between two quotations
        return ","
    piece = re.sub(r"\d", lambda digit: str(int(digit[0])), piece.translate(SYMBOLS))
    for pattern, python in NOTATION:
        piece = re.sub(pattern, python, piece)
    return GAP.sub(gap, piece)


def _evaluate(node: ast.expr) -> Any:
    """Arithmetic is in floats, so that a huge power overflows at once."""
    match node:
        case ast.Constant(str() | bool() as value):
            return value
        case ast.Constant(int() | float() as value):
            return float(value)
        case ast.List(items) | ast.Set(items):
            return list(map(_evaluate, items))
        case ast.Tuple(items):
            return tuple(map(_evaluate, items))
        case ast.UnaryOp(sign, operand) if type(sign) in OPERATORS:
            return OPERATORS[type(sign)](_evaluate(operand))
        case ast.BinOp(ast.List() as items, ast.Mult(), ast.Constant(int(times))):
            if times * len(repr(once := _evaluate(items))) <= LONGEST:
                return once * times
        case ast.BinOp(left, sign, right) if type(sign) in OPERATORS:
            return OPERATORS[type(sign)](_evaluate(left), _evaluate(right))
        case ast.Call(ast.Name(name) | ast.Attribute(_, name), arguments, []) if name in FUNCTIONS:
            if len(arguments) <= 1 or name in ("min", "max", "dist", "round", "hypot"):
                return FUNCTIONS[name](*map(_evaluate, arguments))
        case ast.Name("pi") | ast.Attribute(_, "pi"):
            return math.pi
        case ast.Compare(_, [*_, ast.Eq()], [*_, result]):
            return _evaluate(result)
    raise ValueError


def _plain(value: Any, tuples: type) -> Any:
    """With lists in place of arrays, and whole numbers as ints."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        container = tuples if isinstance(value, tuple) else list
        return container(_plain(item, tuples) for item in value)
    return (
        int(value) if isinstance(value, float) and value % 1 == 0 and abs(value) < 1e15 else value
    )
