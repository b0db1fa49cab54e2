"""Reading a notebook, and what its cells' tags say about them."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode

from ..data.catalogue import DOWNLOADS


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


def tags(cell: NotebookNode) -> list[str]:
    """Jupyter Book writes "remove-cell", and nbconvert's examples "remove_cell"."""
    return [tag.replace("_", "-") for tag in cell.metadata.get("tags", [])]


def all_code(notebook: NotebookNode) -> str:
    return "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")


def unlicensed_tables(notebook: NotebookNode) -> list[str]:
    """The data sets that it loads whose rows are not ours to publish."""
    code = all_code(notebook)
    return [name for name in DOWNLOADS if f'"{name}"' in code or f"'{name}'" in code]
