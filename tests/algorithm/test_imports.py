"""The shape of the code that students read: one way into fast/, and no circles."""

import ast
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

ROOT = Path(__file__).parents[2]
FAST = "kmeans_teach.algorithm.fast"


def imports():
    """Each module's imports from the package, even inside functions or for type checking."""
    files = {
        ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): file
        for file in (ROOT / "kmeans_teach").rglob("*.py")
    }
    graph = {}
    for module, file in files.items():
        package, names = ".".join(file.parent.relative_to(ROOT).parts), set()
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                home = resolve_name("." * node.level + (node.module or ""), package)
                inner = [f"{home}.{alias.name}" for alias in node.names]
                names |= {name if name in files else home for name in inner}
        graph[module] = names & files.keys()
    return graph


def test_fast_has_one_door_and_two_callers():
    entries = {
        (module.removeprefix("kmeans_teach."), name)
        for module, names in imports().items()
        for name in names
        if name.startswith(FAST) and not module.startswith(FAST)
    }
    assert entries == {("algorithm.methods", FAST), ("algorithm.centers", FAST)}


def test_no_modules_import_each_other():
    graph = imports()
    assert "kmeans_teach.run.printing" in graph["kmeans_teach.run.result"]
    del graph["kmeans_teach"]  # it names everything for editors, and loads each name on first use
    TopologicalSorter(graph).prepare()  # raises CycleError, which lists the circle
