"""This package as a wheel, made from the files that are running, however they were installed."""

import tomllib
from base64 import urlsafe_b64encode
from hashlib import sha256
from importlib.metadata import Distribution, distribution
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from ..data.bundled import bundled
from ..data.catalogue import FILES
from .third_party import Files

PACKAGE = Path(__file__).parents[1]
SOURCES = (".py", ".typed", ".js", ".mjs", ".cjs", ".css", ".html", ".svg", ".xml")
TABLES = (*FILES, "bike_stations")  # by name, because someone may have saved theirs beside ours
WHEEL = b"Wheel-Version: 1.0\nGenerator: kmeans-teach\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def wheel() -> tuple[str, bytes]:
    """Its name and contents. It has no lessons, because a site publishes only those named."""
    installed = distribution("kmeans-teach")
    name = f"kmeans_teach-{installed.version}"
    files = _package_files()
    files[f"{name}.dist-info/METADATA"] = _metadata(installed).encode()
    for file in "entry_points.txt", "licenses/LICENSE":
        files[f"{name}.dist-info/{file}"] = (installed.read_text(file) or "").encode()
    files[f"{name}.dist-info/WHEEL"] = WHEEL
    record = f"{name}.dist-info/RECORD"
    files[record] = "".join([*map(_record_line, files, files.values()), f"{record},,\n"]).encode()
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for path, contents in files.items():
            archive.writestr(ZipInfo(path), contents, ZIP_DEFLATED)  # undated, so that it repeats
    return f"{name}-py3-none-any.whl", packed.getvalue()


def _metadata(installed: Distribution) -> str:
    needs = [need for need in installed.requires or [] if "extra ==" not in need]
    if (project := PACKAGE.parent / "pyproject.toml").is_file():
        # A checkout's record is as old as its last "pip install -e".
        settings = tomllib.loads(project.read_text(encoding="utf-8")).get("project", {})
        needs = settings["dependencies"] if settings.get("name") == installed.name else needs
    fields = ("Name", "Version", "Summary", "Requires-Python")
    lines = ["Metadata-Version: 2.1", *(f"{name}: {installed.metadata[name]}" for name in fields)]
    return "\n".join([*lines, *(f"Requires-Dist: {need}" for need in needs), ""])


def _package_files() -> Files:
    files = {}
    for file in sorted(PACKAGE.rglob("*")):
        path = file.relative_to(PACKAGE.parent).as_posix()
        if file.suffix in SOURCES and "/." not in path and "/notebooks/" not in path:
            files[path] = file.read_bytes()
    for name in "README.md", *(f"{table}.csv" for table in TABLES):
        files[f"kmeans_teach/datasets/{name}"] = (bundled("datasets") / name).read_bytes()
    return files


def _record_line(path: str, contents: bytes) -> str:
    digest = urlsafe_b64encode(sha256(contents).digest()).decode().rstrip("=")
    return f"{path},sha256={digest},{len(contents)}\n"
