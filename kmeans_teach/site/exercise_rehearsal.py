"""A script that works a lesson's exercises as a page would, with only the page's libraries.

It reads a JSON list of each one's source and parcel, and writes what each showed.
"""

import json
import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any


def beside_this_file(name: str) -> Any:
    """Importing it from its package would import the whole builder too."""
    spec = spec_from_file_location(name, Path(__file__).with_name(f"{name}.py"))
    assert spec and spec.loader
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


class OnlyThePagesModules:
    def __init__(self) -> None:
        self.is_in_the_page = beside_this_file("modules").is_in_the_page

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> None:
        if not self.is_in_the_page(name):
            raise ModuleNotFoundError(name=name)


def main() -> None:
    sys.meta_path.insert(0, OnlyThePagesModules())
    in_page, shown = beside_this_file("in_page"), []
    earlier: list[list[str]] = []
    for source, given in json.loads(Path("exercises.json").read_bytes()):
        shown.append(json.loads(in_page.run(source, given, json.dumps(earlier))))
        if all(output["kind"] != "error" for output in shown[-1]):
            earlier.append([source, given])
    Path("shown.json").write_text(json.dumps(shown), encoding="utf-8")


if __name__ == "__main__":
    main()
