"""A script that works a lesson's exercises as a page would, with only the page's libraries.

It reads a JSON list of each one's source and parcel, and writes what each showed.
"""

import json
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

from kmeans_teach.site.modules import is_in_the_page

IN_PAGE = "kmeans_teach.site.in_page"


class OnlyThePagesModules:
    def find_spec(self, name: str, path: Any = None, target: Any = None) -> None:
        if not is_in_the_page(name) and name != IN_PAGE:
            raise ModuleNotFoundError(name=name)


def main() -> None:
    sys.meta_path.insert(0, OnlyThePagesModules())
    in_page, shown = import_module(IN_PAGE), []
    earlier: list[list[str]] = []
    for source, given in json.loads(Path("exercises.json").read_bytes()):
        shown.append(json.loads(in_page.run(source, given, json.dumps(earlier))))
        if all(output["kind"] != "error" for output in shown[-1]):
            earlier.append([source, given])
    Path("shown.json").write_text(json.dumps(shown), encoding="utf-8")


if __name__ == "__main__":
    main()
