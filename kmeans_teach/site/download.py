"""The notebook that a student downloads: one file that has all that it needs to run.

Its first cell holds our wheel and the lesson's files. A site does not know its own address, and may
be behind a login, so the notebook could not fetch them.
"""

from base64 import b64encode
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from .third_party import Files, fingerprint

SET_UP = Path(__file__).with_name("set_up_cell.py")
LARGEST_PACKED = 5_000_000  # bytes; a larger file is downloaded on its own
FOLDED = {"jupyter": {"source_hidden": True}, "cellView": "form"}  # in Jupyter, and on Colab
KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}


def download(cells: list[NotebookNode], files: Files, wheel: tuple[str, bytes]) -> bytes:
    """``files`` are by their paths from the notebook."""
    packed = {
        name: b64encode(contents).decode() if len(contents) <= LARGEST_PACKED else ""
        for name, contents in files.items()
    }
    call = f"set_up({packed!r}, {wheel[0]!r}, {b64encode(wheel[1]).decode()!r})"
    source = f"{SET_UP.read_text(encoding='utf-8')}\n\n{call}"
    cells = [nbformat.v4.new_code_cell(source, metadata=FOLDED), *cells]
    # ``my_work`` tells the cells of a folder's notebooks apart by their ids.
    notebook = fingerprint({"": "".join(cell.source for cell in cells[1:]).encode()})
    for number, cell in enumerate(cells):
        cell.id = f"{notebook}-{number}"
    return nbformat.writes(nbformat.v4.new_notebook(cells=cells, metadata=KERNEL)).encode()
