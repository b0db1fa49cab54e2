"""Store the notebooks' outputs and glossary links. Name some notebooks to refresh only those."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from glossary_links import link_terms
from nbclient import NotebookClient

NOTEBOOKS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))


def refresh(path):
    book = nbformat.read(path, as_version=4)
    with TemporaryDirectory() as scratch:  # for the files that lessons write
        options = {"record_timing": False, "store_widget_state": False, "coalesce_streams": True}
        NotebookClient(book, resources={"metadata": {"path": scratch}}, **options).execute()
    for cell in book.cells:
        for output in cell.get("outputs", []):
            # With no kernel behind it, a stored widget would open as an error.
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    if path.name[0].isdigit():  # a lesson, and not the lecture
        link_terms(book.cells)
    book.metadata.language_info = {"name": "python"}
    nbformat.write(book, path)
    print(f"{path.name}: {path.stat().st_size / 1e6:.2f} MB")


if __name__ == "__main__":
    os.environ["TQDM_DISABLE"] = "1"
    for path in map(Path, sys.argv[1:] or NOTEBOOKS):
        refresh(path)
