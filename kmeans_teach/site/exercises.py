"""What a page can offer for an exercise cell: boxes to fill in, an editor, or only the notebook."""

import ast
import builtins
import re
from symtable import SymbolTable, symtable

from .modules import is_in_the_page

GIVEN = {"kt", "np", *dir(builtins)}
BLANK = re.compile(r"^(\w+) = \.\.\. *(?:# *(.*))?\n", re.MULTILINE)


def runs_in_page(source: str, earlier: list[str]) -> bool:
    """Whether it needs only NumPy, ``kt``, and what the earlier exercises define."""
    try:
        tree = ast.parse(source)
    except SyntaxError:  # such as an IPython magic
        return False
    imported = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            imported |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            imported.add(node.module or "")
    table = symtable("\n".join([*earlier, source]), "exercise", "exec")
    defined = {name.get_name() for name in table.get_symbols() if name.is_local()}
    return all(map(is_in_the_page, imported)) and _globals_used(table) <= defined | GIVEN


def _globals_used(table: SymbolTable) -> set[str]:
    used = {name.get_name() for name in table.get_symbols() if name.is_global()}
    return used.union(*map(_globals_used, table.get_children()))


def blanks(source: str) -> tuple[list[tuple[str, str]], str]:
    """If the cell is only ``name = ...`` lines and their marking: each name and hint, and the rest.

    Examples
    --------
    >>> blanks('distance = ...  # a number\\nkt.mark("2.1", distance)')
    ([('distance', 'a number')], 'kt.mark("2.1", distance)')
    """
    rest = BLANK.sub("", source).strip()
    if re.fullmatch(r"kt\.mark\(.*\)", rest) and (found := BLANK.findall(source)):
        return found, rest
    return [], source
