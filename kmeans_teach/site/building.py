"""From notebooks to a folder: run each one, make its page, add what pages share, and publish."""

import os
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ..data.catalogue import load
from ..files import checked
from .assets import assets
from .course import course, find
from .execution import run_notebooks
from .notebooks import unlicensed_tables
from .page_python import runtime
from .pages import COURSE_TITLE, RESERVED, Page, Site, root_of
from .publishing import check_folder, publish
from .report import report
from .run_cache import recall
from .scorm import write_package
from .third_party import PARTS, Files, fingerprint, node_program
from .wheel import wheel


def build(
    notebooks: Iterable[str | int | os.PathLike] | None,
    folder: str | os.PathLike,
    repository: str | None = None,
    *,
    title: str | None = None,
    scorm: str | os.PathLike | None = None,
    fresh: bool = False,
) -> Path:
    """Write a website to ``folder``, print what it publishes, and return that folder.

    Parameters
    ----------
    notebooks : in order, the numbers of lessons and the paths of notebooks. With none, the course.
    folder : an earlier site there is replaced. Any other files in it are left alone.
    repository : the address of the public repository that holds them, for Binder and Colab links.
    title : the name of the site, which is on every page.
    scorm : where to write the site as a SCORM package too, for a learning platform.
    fresh : run every notebook, even one for which nothing has changed since its last run.
    """
    folder, named = Path(folder).expanduser().resolve(), list(notebooks or [])
    pages = _pages(named or [name for name, path in course().items() if path.exists()], repository)
    check_folder(folder, ["index.html", *(page.file for page in pages)])
    package = checked(scorm, (".zip",)) if scorm else None
    _fetch_parts()
    seen: dict = {}
    kept = {page: None if fresh else recall(page.path, page.notebook, seen) for page in pages}
    left_out = [] if named else [p for p in pages if not kept[p] and not _has_its_tables(p)]
    for page in left_out:
        print(f"Left out {page.path.name}: its tables could not be downloaded.", flush=True)
    pages = [page for page in pages if page not in left_out]

    def all_but_the_changed_pages() -> tuple[Site, Files]:
        app, app_files = _versioned("app", assets())
        python, python_files = _versioned("python", runtime())
        site = Site(title or COURSE_TITLE, pages, left_out, app, python, wheel())
        for page in pages:
            if outcome := kept[page]:
                site.add(page, outcome)
        return site, app_files | python_files

    with ThreadPoolExecutor(1) as background:
        meanwhile = background.submit(all_but_the_changed_pages)
        changed = {page.path: page.notebook for page in pages if not kept[page]}
        ran = run_notebooks(changed, apart={page.path for page in pages if page.is_stock})
        site, shared = meanwhile.result()
    outcomes = {page: kept[page] or ran[page.path] for page in pages}
    for page in pages:
        if not kept[page]:
            site.add(page, outcomes[page])
    files = site.files() | shared
    publish(files, folder)
    if package:
        write_package(files, site.title, pages, package)
    for page in pages:
        print(report(page, outcomes[page], site.converters[page]))
    return folder


def _pages(notebooks: list[str | int | os.PathLike], repository: str | None) -> list[Page]:
    if not notebooks:
        raise ValueError("This copy of kmeans-teach has no lessons. Name notebooks of your own.")
    found = list(map(find, notebooks))
    roots = [root_of(path) for path, is_stock in found if not is_stock]
    pages, taken = [], set(RESERVED)
    for path, is_stock in found:
        # Someone else's repository may not have our lessons, and then there is nothing to link to.
        there = not is_stock or all((root / "notebooks" / path.name).is_file() for root in roots)
        pages.append(page := Page.of(path, is_stock, repository if there else None))
        if page.file.lower() in taken:
            raise ValueError(
                f"The site already has a {page.file}. Name {path} only once, or rename it."
            )
        taken.add(page.file.lower())
    return pages


def _fetch_parts() -> None:
    if not all(part.is_cached() for part in PARTS):
        node_program("npm")
        print("Fetching Python for the browser and the site's other parts, once.", flush=True)
        for part in PARTS:
            part.fetch()


def _has_its_tables(page: Page) -> bool:
    try:
        for name in unlicensed_tables(page.notebook):
            load(name)
    except ValueError:
        return False
    return True


def _versioned(name: str, files: Files) -> tuple[str, Files]:
    """In a folder named by its contents, so that no browser can mix one build's with another's."""
    folder = f"{name}-{fingerprint(files)}"
    return folder, {f"{folder}/{path}": contents for path, contents in files.items()}
