"""From notebooks to a folder: run each one, make its page, add what pages share, and publish."""

import os
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ..data.bundled import bundled
from ..data.catalogue import load
from .assets import assets
from .execution import run_notebooks, unlicensed_tables
from .page_python import runtime
from .pages import RESERVED, Page, Site
from .publishing import check_folder, publish
from .third_party import PARTS, Files, fingerprint, node_program


def build(
    notebooks: Iterable[str | os.PathLike] | None,
    folder: str | os.PathLike,
    repository: str | None = None,
) -> Path:
    """Write a website to ``folder``, and return that folder.

    Parameters
    ----------
    notebooks : they are run afresh, in their own folders. With none, the site is the course.
    folder : an earlier site there is replaced. Any other files in it are left alone.
    repository : the address of the public repository that holds the notebooks, for Binder links.
    """
    folder = Path(folder).expanduser().resolve()
    paths = [Path(notebook).expanduser().resolve() for notebook in notebooks or []]
    course = sorted(bundled("notebooks").glob("*.ipynb"))
    pages = [Page.of(path, repository, in_course=not paths) for path in paths or course]
    _check_names(pages)
    check_folder(folder, ["index.html", *(page.file for page in pages)])
    if not all(part.is_cached() for part in PARTS):
        node_program("npm")
        print("Fetching Python for the browser and the site's other parts, once.", flush=True)
        for part in PARTS:
            part.fetch()

    left_out = [] if paths else [page for page in pages if not _has_its_tables(page)]
    for page in left_out:
        print(f"Left out {page.path.name}: its tables could not be downloaded.", flush=True)
    pages = [page for page in pages if page not in left_out]

    with ThreadPoolExecutor(1) as background:
        python = background.submit(runtime)
        app_folder, app_files = _versioned("app", assets())
        run_notebooks({page.path: page.notebook for page in pages}, apart=not paths)
        python_folder, python_files = _versioned("python", python.result())
    site = Site(pages, left_out, app_folder, python_folder)
    publish(site.files() | app_files | python_files, folder)
    return folder


def _check_names(pages: list[Page]) -> None:
    taken = set(RESERVED)
    for page in pages:
        if page.file.lower() in taken:
            raise ValueError(f"The site already has a {page.file}. Rename {page.path}.")
        taken.add(page.file.lower())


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
