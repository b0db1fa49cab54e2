"""The pages of a site: one for each notebook, the front page, and the licences."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import quote

from markupsafe import Markup
from nbformat import NotebookNode

from ..data.bundled import bundled
from . import glossary
from .assets import licences
from .course import follow_order
from .download import download
from .lesson import Lesson
from .markdown import from_markdown
from .markup import Converter, slug
from .maths import typeset
from .notebook_links import binder_link, colab_link
from .notebooks import read_notebook
from .run_cache import Outcome
from .slides import Screen, has_slides, slides
from .templating import render
from .third_party import Files
from .visibility import for_download, for_page

RESERVED = ("index.html", "licences.html", "running-the-notebooks.html", glossary.PAGE)
COURSE_TITLE = "k-means, one step at a time"
FRONT_START = [[5, 1], [5, 7], [8, 13], [10, 8], [9, 4]]


@dataclass(frozen=True, eq=False)
class Page:
    """A notebook's place on the site."""

    path: Path
    notebook: NotebookNode  # before it is run
    is_stock: bool
    binder: str | None
    colab: str | None
    title: str
    question: str  # the first paragraph

    @classmethod
    def of(cls, path: Path, is_stock: bool, repository: str | None) -> "Page":
        notebook = read_notebook(path)
        title, question = _opening(notebook)
        binder = colab = None
        if repository:
            own = path.relative_to(root_of(path)).as_posix()
            place = f"notebooks/{path.name}" if is_stock else own
            binder, colab = binder_link(repository, path=place), colab_link(repository, place)
        return cls(path, notebook, is_stock, binder, colab, title or path.stem, question)

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def file(self) -> str:
        return f"{self.name}.html"

    @property
    def address(self) -> str:
        return quote(self.file)

    @property
    def download(self) -> str:
        return f"notebooks/{self.path.name}"

    @property
    def links(self) -> dict[str, Any]:
        """For ``notebook_links.html``."""
        elsewhere = {"binder": self.binder, "colab": self.colab}
        return {"name": self.name, "download": quote(self.download), **elsewhere}

    @property
    def is_slides(self) -> bool:
        return has_slides(self.notebook.cells)


def _opening(notebook: NotebookNode) -> tuple[str, str]:
    """Its first main heading, and the first paragraph in that cell that can be read as text."""
    for cell in for_page([cell for cell in notebook.cells if cell.cell_type == "markdown"][:3]):
        if heading := (blocks := from_markdown(cell.source)).h1:
            texts = (block.get_text().strip() for block in blocks(["p", "h3"], recursive=False))
            return heading.get_text(), next((t for t in texts if t and "\\" not in t), "")
    return "", ""


def root_of(notebook: Path) -> Path:
    """The top of its git repository, or else its own folder."""
    inside = (folder for folder in notebook.parents if (folder / ".git").exists())
    return next(inside, notebook.parent)


@dataclass
class Site:
    """``add`` each page, in any order, and then take the ``files``.

    Attributes
    ----------
    app, python : the folders of the shared scripts and of Pyodide
    wheel : the name and contents of this package's wheel
    converters : for each page, what it published and what it could not show
    bodies : for each page, its lesson or its slides
    """

    title: str
    pages: list[Page]
    left_out: list[Page]
    app: str
    python: str
    wheel: tuple[str, bytes]
    converters: dict[Page, Converter] = field(default_factory=dict)
    bodies: dict[Page, Lesson | list[Screen]] = field(default_factory=dict)

    def add(self, page: Page, outcome: Outcome) -> None:
        names, (_, after) = [other.name for other in self.pages], self._neighbours(page)
        converter = self.converters[page] = Converter(page.path.parent, names, outcome.made)
        cells = follow_order(outcome.cells, names, after.name if after else None, page.is_stock)
        if page.is_slides:
            self.bodies[page] = slides(for_page(cells), converter)
            return
        self.bodies[page] = Lesson(for_page(cells), converter, page.links)
        own_files = converter.linked | converter.pictures
        packed = {name: converter.files[path] for name, path in own_files.items()}
        cells = glossary.with_glossary(for_download(cells), page.path.parent)
        converter.files[page.download] = download(cells, packed, self.wheel)

    @cached_property
    def lessons(self) -> dict[Page, Lesson]:
        return {page: body for page in self.pages if isinstance(body := self.bodies[page], Lesson)}

    @cached_property
    def outline(self) -> dict[str, Any]:
        """What the pages' scripts know of the whole site, for saved work and progress."""
        lessons = [it.outline(p.name, p.title, p.address) for p, it in self.lessons.items()]
        return {"title": self.title, "lessons": lessons}

    def files(self) -> Files:
        # Without the first, GitHub Pages would pass over names that start with "_".
        files = {".nojekyll": b"", self.wheel[0]: self.wheel[1]}
        with ThreadPoolExecutor(os.cpu_count()) as pool:  # each may have to wait for MathJax
            for page, html in zip(self.pages, pool.map(self._page, self.pages), strict=True):
                files |= self.converters[page].files | {page.file: html}
        sources = (bundled("datasets") / "README.md").read_text(encoding="utf-8")
        converter = Converter(bundled("datasets"), [])
        tables = [Markup(block) for block in converter.prose(f"#{sources}")]
        files["licences.html"] = self._html("licences", licences=licences(), tables=tables).encode()
        files["running-the-notebooks.html"] = self._html("running").encode()
        files[glossary.PAGE] = self._glossary().encode()
        if len(self.pages) == 1:
            files["index.html"] = files[self.pages[0].file]
        else:
            files["index.html"] = self._html("front", playground=self._taster(converter)).encode()
        return files | converter.files

    def _neighbours(self, page: Page) -> tuple[Page | None, Page | None]:
        """Slides are for the lecturer, so a student's "Next" passes over them."""
        order = [None, *(p for p in self.pages if p is page or not p.is_slides), None]
        place = order.index(page)
        return order[place - 1], order[place + 1]

    def _page(self, page: Page) -> bytes:
        body, (before, after) = self.bodies[page], self._neighbours(page)
        if page.is_slides:
            html = self._html("slides", page=page, slides=body)
        else:
            neighbours = {"before": before, "after": after}
            html = self._html("lesson", page=page, lesson=body, **neighbours, **page.links)
        html, problems = typeset(html)
        self.converters[page].problems += problems
        return html.encode()

    def _glossary(self) -> str:
        meanings = glossary.meanings().items()
        entries = [(slug(term), term, Markup(from_markdown(text))) for term, text in meanings]
        return self._html("glossary", entries=entries)

    def _taster(self, converter: Converter) -> Markup | None:
        """Our course opens on a playground. Someone else's opens on its contents."""
        if self.title != COURSE_TITLE or not all(page.is_stock for page in self.pages):
            return None
        from ..activities.playground import playground
        from .portable import captured

        return converter.activity(captured(playground("blobs", init=FRONT_START)))

    def _html(self, template: str, **values: Any) -> str:
        return str(render(template, site=self, **values))
