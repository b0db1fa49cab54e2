"""The scripts and styles that pages share: ours, the player's, and the parts that we borrow."""

import json
from pathlib import Path

from .. import web
from .third_party import (
    CHARSETS,
    EDITOR,
    EXCEL,
    LICENCE_TEXTS,
    MATHJAX,
    NUMPY,
    PYODIDE,
    REVEAL,
    Files,
)

HERE = Path(__file__).parent
EDITOR_FILES = """
    index.js layout.css languages/python.js prism/languages/python.js extensions/commands/index.js
    core-*.js commands-*.js utils-*.js shared-*.js jsx-shared-*.js patterns-*.js language-*.js
"""
BORROWED = {
    "editor": (EDITOR, EDITOR_FILES),
    "reveal": (REVEAL, "reveal.js reveal.css plugin/notes.js"),
}


def assets() -> Files:
    ours = [*HERE.glob("scripts/*.js"), *HERE.glob("styles/*")]
    files = {file.name: file.read_bytes() for file in ours}
    files["player.js"] = f"{web.script()}\nexport {{ Player }};\n".encode()
    files["explore.js"] = f"{web.script('explore.js')}\nexport {{ Explorer }};\n".encode()
    files["explore.css"] = web.text("explore.css").encode()
    files["player.css"] = web.style().encode()
    for folder, (part, names) in BORROWED.items():
        for path, contents in part.files(*(f"dist/{name}" for name in names.split())).items():
            files[f"{folder}/{path.removeprefix('dist/')}"] = contents
    return files


def licences() -> dict[str, str]:
    """The licence of each part that a site carries, under the part's name."""
    standard = LICENCE_TEXTS.files("licenses/MPL-2.0.json", "licenses/Python-2.0.1.json")
    mozilla, python = (json.loads(standard[path])["licenseText"] for path in sorted(standard))
    source = json.loads(PYODIDE.files("package.json")["package.json"])["homepage"]
    texts = {
        PYODIDE.title: f"Its source is at {source}\n\n{mozilla}",
        "Python (Python-2.0.1), inside Pyodide": python,
    }
    for wheel in NUMPY, CHARSETS, EXCEL:
        texts[wheel.title] = b"\n\n".join(wheel.licence_files().values()).decode()
    for part in EDITOR, MATHJAX, REVEAL:
        texts[part.title] = part.files("LICENSE")["LICENSE"].decode()
    return texts
