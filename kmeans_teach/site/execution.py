"""Running notebooks afresh in this Python, and leaving their folders as they were."""

import os
import re
import signal
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, suppress
from copy import deepcopy
from pathlib import Path
from typing import Any

import nbformat
from jupyter_core.utils import run_sync
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import NotebookNode

from ..progress import progress
from ..words import shorten
from . import exercises, file_use
from .journal import journal_in
from .kernels import Kernel, waiting
from .notebooks import all_code, tags, unlicensed_tables
from .run_cache import Outcome, mentioned, remember
from .third_party import cache

MOST_KERNELS = 4  # each takes about 300 MB
SET_UP = """
from kmeans_teach.site import capture as _capture
_capture.capture(get_ipython(), live={live})
_capture.file_use.start(get_ipython(), {journal!r}, {roots!r})
"""


def run_notebooks(notebooks: dict[Path, NotebookNode], apart: set[Path]) -> dict[Path, Outcome]:
    """Each runs in its own folder or, if it is among ``apart``, in an empty one."""
    runs: dict[Path, _Run] = {}
    with ExitStack() as kernels:
        try:
            with journal_in(cache() / "changed-files") as journal:
                for path, notebook in notebooks.items():
                    kernel = waiting.pop(path, None) or Kernel(path, path in apart)
                    kernels.callback(kernel.close)
                    runs[path] = _Run(path.name, notebook, kernel, journal)
                _side_by_side(list(runs.values()))
        finally:
            for path, run in runs.items():
                if run.repeatable:
                    remember(path, notebooks[path], run.outcome, run.read, run.kernel.created)
    return {path: run.outcome for path, run in runs.items()}


def _side_by_side(runs: list["_Run"]) -> None:
    pool = ThreadPoolExecutor(min(MOST_KERNELS, os.cpu_count() or 1))
    futures = [pool.submit(run.run) for run in runs]
    try:
        with progress("running notebooks", len(futures)) as advance:
            for future in as_completed(futures):
                future.result()
                advance(1)
    finally:  # after a failure or Ctrl+C, end the others rather than wait for them
        pool.shutdown(wait=False, cancel_futures=True)
        while not all(future.done() for future in futures):
            for run in runs:
                with suppress(RuntimeError):  # it is not running
                    run_sync(run.kernel.manager.signal_kernel)(signal.SIGTERM)
            time.sleep(0.2)


class _Run:
    """One notebook in its kernel. ``run`` sets ``outcome``, and what that depends on, ``read``."""

    outcome: Outcome
    read: list[str]
    repeatable = False

    def __init__(self, name: str, notebook: NotebookNode, kernel: Kernel, journal: Path) -> None:
        self.name, self.notebook = name, deepcopy(notebook)
        self.kernel, self.folder, self.journal = kernel, kernel.folder, journal
        self.code, self.cells = all_code(notebook), list(self.notebook.cells)
        self.notebook.cells.append(nbformat.v4.new_code_cell())  # the place for our own code
        self.client = NotebookClient(
            self.notebook,
            kernel.manager,
            record_timing=False,
            store_widget_state=False,
            coalesce_streams=True,
        )

    def run(self) -> None:
        named = file_use.named_paths(self.code, self.folder)
        roots = list(map(str, [self.folder, *named]))
        live = not unlicensed_tables(self.notebook)
        self.kernel.start()
        with self.client.setup_kernel(cleanup_kc=True):
            self.execute(SET_UP.format(live=live, journal=str(self.journal), roots=roots))
            for index, cell in enumerate(self.cells):
                if problem := self._run_cell(cell, index, live):
                    start = shorten(cell.source.strip().partition("\n")[0], 50)
                    raise ValueError(f"{self.name}, cell {index + 1} ({start}) failed. {problem}")
            used = self.execute("_capture.show_file_use()")[0].data["application/json"]
            self.kernel.stop()
        exercises.rehearse(self.cells)
        self._conclude(used, named)

    def execute(self, source: str) -> list[NotebookNode]:
        """Run code of our own in the kernel, and give its outputs."""
        cell = nbformat.v4.new_code_cell(source)
        return self.client.execute_cell(cell, len(self.cells), store_history=False).outputs

    def _run_cell(self, cell: NotebookNode, index: int, live: bool) -> str:
        """What went wrong, if anything did."""
        asks_for_more = [tag for tag in tags(cell) if tag.startswith("publish-")]
        try:
            if failure := exercises.examine(self.cells, index, self.execute, live):
                return failure
            if asks_for_more:
                self.execute(f"_capture.cell_tags[:] = {asks_for_more!r}")
            self._run_as_written(cell, index)
            if asks_for_more:
                self.execute("_capture.cell_tags.clear()")
        except CellExecutionError as error:
            return f"{error.ename}: {error.evalue}"
        except DeadKernelError:
            return "Python crashed, or ran out of memory."
        # IPython reports an error in showing a result, but does not count the cell as failed.
        for output in cell.get("outputs", []):
            if output.output_type == "error" and "raises-exception" not in tags(cell):
                return f"{output.ename}: {output.evalue}"
        return ""

    def _run_as_written(self, cell: NotebookNode, index: int) -> None:
        """An exercise may fail until its dots are filled in. The tag lets Run All go on too."""
        if not exercises.is_solved(cell):
            self.client.execute_cell(cell, index)
            return
        cell.metadata.tags.append("raises-exception")
        outputs = self.client.execute_cell(cell, index).outputs
        if all(output.output_type != "error" for output in outputs):
            cell.metadata.tags.pop()

    def _conclude(self, used: dict[str, Any], named: list[Path]) -> None:
        wrote = sorted(self._own_files(set(used["changed"]), named))
        made = {name: (self.folder / name).read_bytes() for name in mentioned(wrote, self.cells)}
        needs = sorted(self._own_files(set(used["read"]), named).difference(wrote))
        self.outcome = Outcome(self.cells, wrote, made, needs)
        absolute = [word for word in file_use.words_in(self.code) if Path(word).anchor]
        self.read = [*used["read"], *map(str, named), *filter(os.path.isfile, absolute)]
        self.read.append(str(self.folder / "matplotlibrc"))  # read before we can listen
        self.repeatable = used["complete"] and not file_use.SHELL.search(self.code)

    def _own_files(self, paths: set[str], named: list[Path]) -> set[str]:
        """Those that are the author's, and not hidden or a library's, as paths from the folder."""
        roots = tuple(os.path.join(root, "") for root in [self.folder, *named])
        own = (
            Path(os.path.relpath(path, self.folder)).as_posix()
            for path in paths
            if os.path.join(path, "").startswith(roots) and os.path.isfile(path)
            if not os.path.realpath(path).startswith(file_use.LIBRARIES)
        )
        return {name for name in own if not re.search(r"(^|/)(\.\w|__pycache__)", name)}
