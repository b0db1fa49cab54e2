"""Reading the code of an exercise cell: its blanks, its names, and where its solution goes."""

import ast
import re
from symtable import SymbolTable, symtable

# The place for an answer, as authors write it: ..., "...", [..., ...], "" or None.
NOTHING = r"""(?:[][(){},"' ]*\.\.\.)+[][(){},"' ]*?|""|''|None"""
BLANK = re.compile(rf"^(\w+) *= *(?:{NOTHING}) *(?:# *(.*))?\n", re.MULTILINE)
DOTS = re.compile(r"^(\w+) = \.\.\.$", re.MULTILINE)
COMMENT = re.compile(r"^ *#.*\n?", re.MULTILINE)
CALL = r"""(kt\.mark\(\s*(?:exercise *= *)?(["']).*?\2,\s*(?:answer *= *)?)"""
MARKS_NAMES = re.compile(rf"{CALL}[\w\s,()[\]]+\)")
MARKS_NOTHING = re.compile(rf"{CALL}(?:{NOTHING})\) *(?:# *(.*))?")
MARKING = ("kt.mark", "kt.check", "mark", "kmeans_teach.mark")


def parsed(source: str) -> list[ast.stmt]:
    """Its statements, or none if it is not plain Python."""
    try:
        return ast.parse(source).body
    except SyntaxError:
        return []


def blanks(source: str) -> tuple[list[tuple[str, str]], str]:
    """If the cell is only ``name = ...`` lines and their marking: each name and hint, and the rest.

    Examples
    --------
    >>> blanks('distance = ...  # a number\\nkt.mark("2.1", distance)')
    ([('distance', 'a number')], 'kt.mark("2.1", distance)')
    """
    code = COMMENT.sub("", source)
    if call := MARKS_NOTHING.fullmatch(code.strip()):
        return [("answer", call[3] or "")], f"{call[1]}answer)"
    rest, found = BLANK.sub("", code).strip(), BLANK.findall(code)
    if MARKS_NAMES.fullmatch(rest) and names_used(parsed(rest)) == {"kt", *dict(found)}:
        return found, rest
    return [], source


def _table(statement: ast.stmt) -> SymbolTable:
    return symtable(ast.unparse(statement), "exercise", "exec")


def names_set(statements: list[ast.stmt]) -> set[str]:
    symbols = (symbol for statement in statements for symbol in _table(statement).get_symbols())
    return {symbol.get_name() for symbol in symbols if symbol.is_assigned() or symbol.is_imported()}


def names_used(statements: list[ast.stmt]) -> set[str]:
    """The global names that these statements need, and have not set themselves.

    >>> sorted(names_used(parsed("x = x + 1\\ndef f(p): return p * x * y\\nfor i in z: f(i)")))
    ['x', 'y', 'z']
    """
    used: set[str] = set()
    known: set[str] = set()
    everything = names_set(statements)
    for statement in statements:
        table = _table(statement)
        if isinstance(statement, ast.AugAssign):
            used |= names_set([statement]) - known
        elif not isinstance(statement, ast.Assign):
            known |= names_set([statement])
        used |= {s.get_name() for s in table.get_symbols() if s.is_referenced()} - known
        used |= _globals_inside(table) - everything
        known |= names_set([statement])
    return used


def _globals_inside(table: SymbolTable) -> set[str]:
    used: set[str] = set()
    for inner in table.get_children():
        used |= {s.get_name() for s in inner.get_symbols() if s.is_global()}
        used |= _globals_inside(inner)
    return used


def modules_imported(statements: list[ast.stmt]) -> set[str]:
    nodes = [node for statement in statements for node in ast.walk(statement)]
    plain = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    return plain | {node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)}


def marking_calls(statements: list[ast.stmt]) -> list[tuple[int, ast.Call]]:
    """Each call that marks an answer, with the position of its statement."""
    return [
        (place, node)
        for place, statement in enumerate(statements)
        for node in ast.walk(statement)
        if isinstance(node, ast.Call) and ast.unparse(node.func) in MARKING
    ]


def solved(exercise: str, solution: str) -> tuple[str, str, str] | None:
    """The exercise as if a student had written the solution: up to its marking, that call, and on.

    A solution sets the exercise's own names, or else its last value or function is the answer.

    >>> solved("x = ...\\nprint(kt.mark('1', x))", "three = 1 + 2")
    ('three = 1 + 2\\nx = three', "kt.mark('1', x)", "print(kt.mark('1', x))")
    """
    statements, answer = parsed(exercise), parsed(solution)
    if not (answer and (calls := marking_calls(statements))):
        return None
    end, call = calls[0]
    before = statements[:end]
    wanted = _asked_for(before, call)
    own = marking_calls(answer)
    if not names_set(answer) & set(wanted):
        if own and wanted not in ([], [ast.unparse(_last_argument(call))]):
            own_call = ast.unparse(own[0][1])
            return _joined([*before, *answer[: own[0][0]]]), own_call, own_call
        if own:
            answer = [*answer[: own[0][0]], ast.Expr(_last_argument(own[0][1]))]
        if not wanted:  # the dots are inside the call
            wanted = ["answer"]
            if call.keywords:
                call.keywords[-1].value = ast.Name("answer")
            else:
                call.args[1:] = [ast.Name("answer")]
        answer = _giving_to(wanted, answer, before)
    replaced = [place for place, line in enumerate(before) if names_set([line]) & set(wanted)]
    start = replaced[-1] if replaced else end
    kept = [line for place, line in enumerate(before[:start]) if place not in replaced]
    code = _joined([*kept, *answer, *before[start + 1 :]])
    return code, ast.unparse(call), _joined(statements[end:])


def _last_argument(call: ast.Call) -> ast.expr:
    return [ast.Constant(None), *call.args, *(keyword.value for keyword in call.keywords)][-1]


def _asked_for(statements: list[ast.stmt], call: ast.Call) -> list[str]:
    """The names that the student is to set: the blanks, or the functions, or what is marked."""
    marked = names_used([ast.Expr(call)])
    functions = [line.name for line in statements if isinstance(line, ast.FunctionDef)]
    return (
        DOTS.findall(_joined(statements))
        or [name for name in functions if name in marked]
        or functions[-1:]
        or sorted(marked & names_set(statements))
    )


def _giving_to(
    names: list[str], solution: list[ast.stmt], exercise: list[ast.stmt]
) -> list[ast.stmt]:
    match solution[-1]:
        case ast.FunctionDef(name, arguments):
            wants_function = any(getattr(line, "name", "") in names for line in exercise)
            value = name if wants_function or arguments.args else f"{name}()"
        case ast.Assign([target, *_]):
            value = ast.unparse(target)
        case ast.Expr(ast.Call(ast.Name("print"), [*_, last]) | last):
            solution, value = solution[:-1], ast.unparse(last)
        case _:
            value = ", ".join(["..."] * len(names))
    return [*solution, *parsed(f"{', '.join(names)} = {value}")]


def _joined(statements: list[ast.stmt]) -> str:
    return "\n".join(map(ast.unparse, statements))
