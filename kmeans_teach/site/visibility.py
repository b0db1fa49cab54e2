"""Which parts of a notebook are published: what its author can see in Jupyter, and no more."""

from copy import deepcopy
from urllib.parse import unquote

from nbformat import NotebookNode

from .download import FOLDED
from .markdown import without_unseen
from .notebooks import tags

KEPT_METADATA = ("tags", "jupyter", "slideshow", "collapsed", "editable", "deletable")


def for_page(cells: list[NotebookNode]) -> list[NotebookNode]:
    """The cells that a page shows, with the outputs that it shows."""
    shown = [cell for cell in _visible(cells) if not _is_for_the_notebook(cell)]
    for cell in shown:
        if cell.cell_type == "code" and hides_outputs(cell):
            cell.outputs = []
    return shown


def for_download(cells: list[NotebookNode]) -> list[NotebookNode]:
    """The cells of the notebook that a student downloads, without any outputs."""
    kept = [cell for cell in _visible(cells) if "remove-input" not in tags(cell)]
    for cell in kept:
        cell.metadata = {key: cell.metadata[key] for key in KEPT_METADATA if key in cell.metadata}
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
        for tag in {"marking", "solution"} & set(tags(cell)):
            cell.metadata.update(FOLDED)
            if not cell.source.startswith(("#", "%%")):  # a folded cell shows its first line
                heading = "#" if cell.cell_type == "code" else "####"
                cell.source = f"{heading} {tag.title()}\n{cell.source}"
    return kept


def _is_for_the_notebook(cell: NotebookNode) -> bool:
    words_only = cell.cell_type == "markdown" and "notebook-only" in tags(cell)
    return words_only or "marking" in tags(cell)


def _visible(cells: list[NotebookNode]) -> list[NotebookNode]:
    visible = []
    for cell in map(deepcopy, cells):
        if cell.cell_type == "raw" or "remove-cell" in tags(cell):
            continue
        if "remove-input" in tags(cell):
            cell.source = ""
        if {"hide-input", "hide-cell"} & set(tags(cell)):
            cell.metadata.setdefault("jupyter", {})["source_hidden"] = True
        if cell.cell_type == "markdown":
            cell.source = without_unseen(cell.source)
            for name in list(cell.get("attachments", {})):
                if f"attachment:{name}" not in unquote(cell.source):
                    del cell.attachments[name]
        visible.append(cell)
    return visible


def hides_outputs(cell: NotebookNode) -> bool:
    """JupyterLab and the classic notebook each have their own mark for a collapsed output."""
    collapsed = cell.metadata.get("jupyter", {}).get("outputs_hidden")
    tagged = {"remove-output", "hide-output", "hide-cell"} & set(tags(cell))
    return bool(collapsed or cell.metadata.get("collapsed") or tagged)
