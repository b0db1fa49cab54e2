"""A pytest plugin, named in pyproject.toml, that sets the scene for nbval."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from kmeans_teach.data.catalogue import DOWNLOADS, is_cached

# A progress bar appears or not with the machine's speed, so it could never match a stored output.
os.environ["TQDM_DISABLE"] = "1"
NOT_CACHED = "the published data is not cached: run lesson 8 once, or set KMEANS_TEACH_DATA"


def published():
    return all(map(is_cached, DOWNLOADS))


def pytest_configure(config):
    if folder := os.environ.get("KMEANS_TEACH_DATA"):  # kernels start in other folders
        os.environ["KMEANS_TEACH_DATA"] = str(Path(folder).expanduser().resolve())


def pytest_collection_modifyitems(items):
    if not published():
        for item in items:
            if item.path.name == "08_case_studies.ipynb":
                item.add_marker(pytest.mark.skip(reason=NOT_CACHED))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item):
    """Start each notebook's kernel in a scratch folder, so that it replaces nobody's files."""
    if item.path.suffix != ".ipynb" or hasattr(item.parent, "scratch"):
        return (yield)
    # As nbval does for any other picture. Its description and its numbers are compared.
    item.parent.sanitize_patterns[r'src="data:[^"]*"|\d+px|(width|height)="\d+"|grow: \d+'] = ""
    scratch = item.parent.scratch = TemporaryDirectory(ignore_cleanup_errors=True)
    item.config.add_cleanup(scratch.cleanup)
    startup = Path(scratch.name) / "startup.py"
    startup.write_text(f"__import__('os').chdir({scratch.name!r})", encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONSTARTUP", str(startup))
        return (yield)
