"""Which modules the page's Python has."""

import sys

LEFT_OUT = ("cli", "launching", "site", "export", "worksheets", "sklearn_models", "web", "widgets")


def is_in_the_page(module: str) -> bool:
    library, part, *_ = [*module.split("."), ""]
    if library == "kmeans_teach":
        return part not in LEFT_OUT
    return library == "numpy" or library in sys.stdlib_module_names
