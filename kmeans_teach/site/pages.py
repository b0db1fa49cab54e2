"""The pages of a site: one for each notebook, the front page, and the licences."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

import nbformat
from markupsafe import Markup
from nbformat import NotebookNode

from ..activities.playground import playground
from ..data.bundled import bundled
from .assets import licences
from .capture import captured
from .execution import read_notebook
from .lesson import Lesson
from .markup import Converter, render
from .notebook_links import binder_link
from .slides import has_slides, slides
from .third_party import Files

RESERVED = ("index.html", "licences.html")
FRONT_START = [[5, 1], [5, 7], [8, 13], [10, 8], [9, 4]]


@dataclass(frozen=True, eq=False)
class Page:
    path: Path
    notebook: NotebookNode
    download: bytes  # the notebook before it is run
    binder: str | None
    title: str
    question: str  # the first paragraph

    @classmethod
    def of(cls, path: Path, repository: str | None, in_course: bool) -> "Page":
        notebook = read_notebook(path)
        opening = next((c for c in notebook.cells if c.cell_type == "markdown"), None)
        blocks = []
        if opening:
            blocks = Converter(path.parent, []).prose(opening.source, opening.get("attachments"))
        title = next((block.get_text() for block in blocks if block.name == "h1"), path.stem)
        question = next((block.get_text() for block in blocks if block.name in ("p", "h3")), "")
        download = nbformat.writes(notebook).encode()
        binder = _binder(repository, path, in_course) if repository else None
        return cls(path, notebook, download, binder, title, question)

    @property
    def file(self) -> str:
        return f"{self.path.stem}.html"

    @property
    def address(self) -> str:
        return quote(self.file)

    @property
    def links(self) -> dict[str, Any]:
        return {"download": quote(f"notebooks/{self.path.name}"), "binder": self.binder}

    @property
    def is_slides(self) -> bool:
        return has_slides(self.notebook.cells)


def _binder(repository: str, path: Path, in_course: bool) -> str:
    if in_course:
        return binder_link(repository, path.name)
    root = next((folder for folder in path.parents if (folder / ".git").exists()), path.parent)
    return binder_link(repository, path=path.relative_to(root).as_posix())


@dataclass(frozen=True)
class Site:
    """``app`` and ``python`` are the folders of the shared scripts and of Pyodide."""

    pages: list[Page]
    left_out: list[Page]
    app: str
    python: str

    def files(self) -> Files:
        files = {".nojekyll": b""}  # or GitHub Pages would pass over names that start with "_"
        for page in self.pages:
            files |= self._page(page)
        sources = (bundled("datasets") / "README.md").read_text(encoding="utf-8")
        converter = Converter(Path(), [])
        tables = [Markup(block) for block in converter.prose(f"#{sources}")]
        files["licences.html"] = self._html("licences", licences=licences(), tables=tables)
        front = converter.activity(captured(playground("blobs", init=FRONT_START)))
        files["index.html"] = self._html("front", playground=front)
        return files | converter.files

    @cached_property
    def lessons(self) -> dict[Page, Lesson]:
        return {
            page: Lesson(page.notebook.cells, self._converter(page), page.links)
            for page in self.pages
            if not page.is_slides
        }

    @cached_property
    def outline(self) -> dict[str, Any]:
        """What the pages' scripts know of the whole site, for saved work and progress."""
        lessons = [it.outline(p.path.stem, p.title, p.address) for p, it in self.lessons.items()]
        return {"title": "k-means, one step at a time", "lessons": lessons}

    def _converter(self, page: Page) -> Converter:
        return Converter(page.path.parent, [other.path.stem for other in self.pages])

    def _page(self, page: Page) -> Files:
        if page.is_slides:
            converter = self._converter(page)
            html = self._html("slides", page=page, slides=slides(page.notebook.cells, converter))
            return converter.files | {page.file: html}
        lesson, links = self.lessons[page], page.links
        order = [None, *(other for other in self.pages if not other.is_slides), None]
        before, _, after = order[order.index(page) - 1 :][:3]
        html = self._html("lesson", page=page, lesson=lesson, before=before, after=after, **links)
        return lesson.converter.files | {page.file: html, unquote(links["download"]): page.download}

    def _html(self, template: str, **values: Any) -> bytes:
        return render(template, site=self, **values).encode()
