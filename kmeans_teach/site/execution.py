"""Reading a notebook, and running it afresh in this Python."""

import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_core.utils import run_sync
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import NotebookNode

from ..data.catalogue import DOWNLOADS
from ..progress import progress
from ..words import shorten

MOST_KERNELS = 4  # each takes about 300 MB
# Notebooks run side by side, one to a core, and a progress bar would be published as text.
KERNEL_SETTINGS = {"TQDM_DISABLE": "1", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
SET_UP = """
from kmeans_teach.site.capture import capture as _capture
_capture(get_ipython(), live={live})
"""


def read_notebook(path: Path) -> NotebookNode:
    """Its cells, without the outputs and widget state of whoever last saved it."""
    if path.suffix != ".ipynb" or not path.is_file():
        raise ValueError(f"There is no notebook {path}. Give the path of an .ipynb file.")
    try:
        notebook = nbformat.read(path, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise ValueError(f"{path} is not a notebook. Open it in Jupyter, and save it.") from error
    notebook.metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    return notebook


def unlicensed_tables(notebook: NotebookNode) -> list[str]:
    """The data sets that it loads whose rows are not ours to publish."""
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    return [name for name in DOWNLOADS if f'"{name}"' in code or f"'{name}'" in code]


def run_notebooks(notebooks: dict[Path, NotebookNode], apart: bool) -> None:
    """Fill in their outputs. Each runs in its own folder or, if ``apart``, in an empty one."""
    # With no folders to search, "python3" is this Python, whichever kernels are installed.
    this_python = KernelSpecManager(kernel_dirs=[])
    kernels = [AsyncKernelManager(kernel_spec_manager=this_python) for _ in notebooks]
    pool = ThreadPoolExecutor(min(MOST_KERNELS, os.cpu_count() or 1))
    runs = [
        pool.submit(_run, path, notebook, kernel, apart)
        for (path, notebook), kernel in zip(notebooks.items(), kernels, strict=True)
    ]
    try:
        with progress("running notebooks", len(runs)) as advance:
            for run in as_completed(runs):
                run.result()
                advance(1)
    finally:  # after a failure or Ctrl+C, end the others rather than wait for them
        pool.shutdown(wait=False, cancel_futures=True)
        while not all(run.done() for run in runs):
            for kernel in kernels:
                with suppress(RuntimeError):  # it is not running
                    run_sync(kernel.signal_kernel)(signal.SIGTERM)
            time.sleep(0.2)


def _run(path: Path, notebook: NotebookNode, kernel: AsyncKernelManager, apart: bool) -> None:
    client = NotebookClient(
        notebook,
        kernel,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        extra_arguments=["--HistoryManager.enabled=False", "--log-level=ERROR"],
    )
    cells = notebook.cells
    set_up = SET_UP.format(live=not unlicensed_tables(notebook))
    cells.insert(0, nbformat.v4.new_code_cell(set_up))
    with TemporaryDirectory() as empty:
        folder = empty if apart else str(path.parent)
        with client.setup_kernel(cwd=folder, env=os.environ | KERNEL_SETTINGS, cleanup_kc=True):
            for number, cell in enumerate(cells):
                if problem := _run_cell(client, cell, number):
                    start = shorten(cell.source.strip().partition("\n")[0], 50)
                    raise ValueError(f"{path.name}, cell {number} ({start}) failed. {problem}")
    del cells[0]


def _run_cell(client: NotebookClient, cell: NotebookNode, number: int) -> str:
    """What went wrong, if anything did."""
    try:
        client.execute_cell(cell, number)
    except CellExecutionError as error:
        return f"{error.ename}: {error.evalue}"
    except DeadKernelError:
        return "Python crashed, or ran out of memory."
    # IPython reports an error in showing a result, but does not count the cell as failed.
    for output in cell.get("outputs", []):
        if output.output_type == "error" and "raises-exception" not in tags(cell):
            return f"{output.ename}: {output.evalue}"
    return ""


def tags(cell: NotebookNode) -> list[str]:
    return cell.metadata.get("tags", [])
