"""Building and serving sites, for the tests and the benchmark.

Run this file to fill the cache of parts. That needs a network, which the tests never use.
"""

import os
import threading
from contextlib import contextmanager

import nbformat
import pytest
from lms import SCORM_AGAIN
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from kmeans_teach.site.serving import server
from kmeans_teach.site.third_party import PARTS, Part

AXE = Part(
    "axe-core",
    "4.14.1",
    "MPL-2.0",
    "e6b0ce02b84d892e2e33e403485e7f3d6c29e2be6df65daf44d89ba564139745",
)


def missing(reason):
    (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(reason)


def need_parts():
    if not all(part.is_cached() for part in (*PARTS, AXE)):
        missing("the site's parts are not cached: run `python tests/support/sites.py` once")


def prose(source, slide=None):
    return new_markdown_cell(source, metadata={"slideshow": {"slide_type": slide}} if slide else {})


def code(source, *tags, slide=None):
    metadata = {"slideshow": {"slide_type": slide}} if slide else {}
    return new_code_cell(source, metadata={"tags": list(tags), **metadata})


def write_notebook(path, *cells, **metadata):
    nbformat.write(new_notebook(cells=list(cells), metadata=metadata), path)
    return path


@contextmanager
def served(folder):
    """The address of a site. Its parent is what is served, so the site is in a sub-folder."""
    with server(folder.parent, 0) as running:
        threading.Thread(target=running.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{running.server_port}/{folder.name}/"
        finally:
            running.shutdown()


if __name__ == "__main__":
    for part in (*PARTS, AXE, SCORM_AGAIN):
        print(part.fetch())
