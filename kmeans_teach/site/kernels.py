"""A fresh Python for each notebook. One of them can start while the build is still importing.

So this module imports little: nbformat and the rest of the build are slow to import.
"""

import os
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_core.utils import run_sync

from .course import course, find

# Notebooks run side by side, one to a core, and a progress bar would be published as text.
SETTINGS = {"TQDM_DISABLE": "1", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
SETTINGS["PYDEVD_DISABLE_FILE_VALIDATION"] = "1"  # or an older kernel prints a warning
OPTIONS = ["--HistoryManager.enabled=False", "--log-level=ERROR"]
# What most lessons import, in a form that defines no name for them.
LIBRARIES = ("kmeans_teach.site.capture", "pandas", "matplotlib.figure")
WARM_UP = [f"__import__({name!r});" for name in LIBRARIES]


class Kernel:
    """It works in the notebook's own folder or, if it is ``apart``, in an empty one."""

    def __init__(self, notebook: Path, apart: bool) -> None:
        self.created = time.time_ns()
        self.empty = TemporaryDirectory(ignore_cleanup_errors=True)
        self.folder = Path(self.empty.name).resolve() if apart else notebook.parent
        # With no folders to search, "python3" is this Python, whichever kernels are installed.
        self.manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))

    def start(self, first_lines: Iterable[str] = ()) -> None:
        if not self.manager.has_kernel:
            options = [*OPTIONS, *(f"--IPKernelApp.exec_lines={line}" for line in first_lines)]
            run_sync(self.manager.start_kernel)(
                cwd=str(self.folder), env=os.environ | SETTINGS, extra_arguments=options
            )

    def stop(self) -> None:
        if self.manager.has_kernel:
            run_sync(self.manager.shutdown_kernel)(now=True)  # a polite exit takes half a second

    def close(self) -> None:
        self.stop()
        self.empty.cleanup()


waiting: dict[Path, Kernel] = {}  # started already, for these notebooks


@contextmanager
def head_start(notebooks: list[str]) -> Iterator[None]:
    """Start a kernel for the notebook that was saved last, which is the likeliest to need one."""
    found = [(path, apart) for path, apart in map(find, notebooks or course()) if path.is_file()]
    with ExitStack() as stack:
        if found:
            path, apart = max(found, key=lambda pair: pair[0].stat().st_mtime)
            kernel = waiting[path] = Kernel(path, apart)
            stack.callback(waiting.clear)
            stack.callback(kernel.close)
            kernel.start(WARM_UP)
        yield
