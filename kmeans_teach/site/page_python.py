"""The Python that a page loads: Pyodide, NumPy, and the part of this package that needs no more."""

import gzip
import json
import shutil
from os.path import getmtime
from pathlib import Path
from zipfile import ZipFile

from ..data.bundled import bundled
from ..files import draft_folder
from .modules import is_in_the_page
from .third_party import (
    CHARSETS,
    EXCEL,
    NUMPY,
    PYODIDE,
    Files,
    cache,
    call,
    fingerprint,
    node_program,
)
from .wheel import TABLES

HERE = Path(__file__).parent
PACKAGE = HERE.parent
MOST_KEPT = 8  # in the cache, which gains one whenever this package changes
INTERPRETER = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
LARGE = ("pyodide.wasm.bin", "library.zip", "packages.bin")  # whose download the reader can follow


def runtime() -> Files:
    """The files that ``scripts/worker.js`` asks for."""
    ours = _our_files()
    makers = ("third_party.py", "trimming.py", "page_python.py")
    recipe = {name: (HERE / name).read_bytes() for name in makers}
    folder = cache() / f"trimmed-pyodide-{fingerprint(ours | recipe)}"
    if not folder.is_dir():
        _trim(ours, folder)
        for old in sorted(cache().glob("trimmed-pyodide-*"), key=getmtime)[:-MOST_KEPT]:
            shutil.rmtree(old, ignore_errors=True)
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def _our_files() -> Files:
    files = {"in_page.py": (HERE / "in_page.py").read_bytes()}
    for file in sorted(PACKAGE.rglob("*.py")):
        path = file.relative_to(PACKAGE.parent)
        if is_in_the_page(".".join(path.with_suffix("").parts)):
            files[path.as_posix()] = file.read_bytes()
    tables = bundled("datasets")
    for name in TABLES:
        files[f"kmeans_teach/datasets/{name}.csv"] = (tables / f"{name}.csv").read_bytes()
    return files


def _trim(ours: Files, folder: Path) -> None:
    pyodide = PYODIDE.files(*INTERPRETER, "python_stdlib.zip")
    with draft_folder(cache()) as work:
        for path, contents in pyodide.items():
            (work / path).write_bytes(contents)
        shutil.copyfile(NUMPY.fetch(), work / "numpy.zip")
        shutil.copyfile(CHARSETS.fetch(), work / "charsets.zip")
        with ZipFile(work / "ours.zip", "w") as archive:
            for path, contents in ours.items():
                archive.writestr(path, contents)
        (work / "trimmed").mkdir()
        script = [str(HERE / "scripts/in_node.mjs"), str(HERE / "trimming.py")]
        call([node_program("node"), *script], work, "prepare Python for the browser")
        _add_interpreter(pyodide, work / "trimmed")
        if not folder.is_dir():  # another build may have finished first
            (work / "trimmed").rename(folder)


def _add_interpreter(pyodide: Files, folder: Path) -> None:
    """Many hosts, such as Moodle, do not know what .mjs and .wasm are, and compress nothing."""
    for name, contents in {
        "pyodide.js": pyodide["pyodide.mjs"],
        "pyodide.asm.js": pyodide["pyodide.asm.mjs"],
        "pyodide-lock.json": pyodide["pyodide-lock.json"],
        "excel.zip": EXCEL.fetch().read_bytes(),  # which a page fetches only for a workbook
        "pyodide.wasm.bin": gzip.compress(pyodide["pyodide.asm.wasm"], 6, mtime=0),
    }.items():
        (folder / name).write_bytes(contents)
    sizes = {name: (folder / name).stat().st_size for name in LARGE}
    (folder / "sizes.json").write_text(json.dumps(sizes), encoding="utf-8")
