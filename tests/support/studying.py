"""Work through a lesson's code in this process, which is much quicker than starting a kernel."""

import re
import sys
from contextlib import chdir
from tempfile import TemporaryDirectory
from types import ModuleType
from unittest.mock import patch

import matplotlib.pyplot as plt
import nbformat
import pytest
from notebook_rules import NOT_CACHED, published
from refresh_notebooks import NOTEBOOKS

BLANK = re.compile(r"^(\w+) = (?:\.\.\.|explorer)(?:  #.*)?$", re.MULTILINE)


def cells(lesson):
    """The cells of the notebook whose name starts like this, such as "03"."""
    (path,) = (path for path in NOTEBOOKS if path.name.startswith(lesson))
    return nbformat.read(path, as_version=4).cells


def tagged(cell, tag):
    return tag in cell.metadata.get("tags", [])


def code(lesson):
    return [cell.source for cell in cells(lesson) if cell.cell_type == "code"]


def solved(lesson):
    """The code, with each exercise answered by the solution beneath it, and asserted right."""
    book, sources = [cell for cell in cells(lesson) if cell.cell_type == "code"], []
    for cell, following in zip(book, [*book[1:], None], strict=True):
        if following and tagged(following, "solution"):
            sources += [following.source, _answered(cell.source)]
        elif not tagged(cell, "solution"):
            sources.append(cell.source)
    return sources


def _answered(exercise):
    if function := re.match(r"def (\w+)", exercise):
        return f"{function[1]} = {function[1]}_solution\nassert {exercise.splitlines()[-1]}"
    marking, number = re.search(r'kt\.mark\("(.*?)".*\)', exercise).group(0, 1)
    name = f"solution_{number.replace('.', '_')}"
    answer = f"{', '.join(BLANK.findall(exercise))} = {name}() if callable({name}) else {name}"
    filled = BLANK.sub("", BLANK.sub(answer, exercise, count=1))
    return f"{filled}\nassert {marking}, {marking}"


def study(lesson, sources):
    """Run these cells as a notebook would, in a scratch folder. Returns what they defined."""
    if lesson.startswith("08") and not published():
        pytest.skip(NOT_CACHED)
    notebook = ModuleType("__main__")
    notebook.display = repr
    with (
        TemporaryDirectory() as scratch,
        chdir(scratch),
        patch.dict(sys.modules["__main__"].__dict__),
        patch.object(plt, "show"),
    ):
        for source in sources:
            exec(source, vars(notebook))
            for name in "run", "segments":  # which mark looks for in the notebook
                setattr(sys.modules["__main__"], name, getattr(notebook, name, None))
    plt.close("all")
    return notebook
