"""Which modules the page's Python has."""

import sys

LIBRARIES = ["numpy", "charset_normalizer", "python_calamine"]
LEFT_OUT = ["cli", "launching", "site", "export", "worksheets", "sklearn_models", "web", "widgets"]
LEFT_OUT += ["exercises.gradebook"]


def is_in_the_page(module: str) -> bool:
    library, _, inside = module.partition(".")
    if library == "kmeans_teach":
        return not any(f"{inside}.".startswith(f"{part}.") for part in LEFT_OUT)
    return library in LIBRARIES or library in sys.stdlib_module_names
