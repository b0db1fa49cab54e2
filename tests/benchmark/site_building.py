"""How long the command takes to build the course, and to build it again after a change."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from sites import code, prose

from kmeans_teach.site.course import course

COMMAND = [sys.executable, "-c", "from kmeans_teach.cli import main; exit(main())", "site"]


def site_rebuilding():
    yield "building the course", "seconds", "CPU seconds"
    with TemporaryDirectory() as folder:
        lessons = [Path(shutil.copy(lesson, folder)) for lesson in course().values()]

        def timed(name):
            before = os.times()
            subprocess.run([*COMMAND, *lessons], cwd=folder, check=True, capture_output=True)
            after = os.times()
            return name, f"{after[4] - before[4]:.1f}", f"{sum(after[2:4]) - sum(before[2:4]):.1f}"

        def add(lesson, cell):
            notebook = nbformat.read(lesson, 4)
            notebook.cells.append(cell)
            nbformat.write(notebook, lesson)

        yield timed("every notebook")
        yield timed("no change")
        add(lessons[1], prose("A new formula, $x^2$."))
        yield timed("new prose and a formula in one lesson")
        for lesson in lessons[::2]:
            add(lesson, code("print('new')"))
            yield timed(f"new code in {lesson.stem}")


SECTIONS = [site_rebuilding]
