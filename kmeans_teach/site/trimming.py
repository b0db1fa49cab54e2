"""Run inside Pyodide at build time: make the page's Python smaller, and quicker to start.

Compiling is most of the start-up time, and only Pyodide's own Python can write bytecode for it.
So the modules that a page imports are stored compiled, and the others stay as source.
"""

import gzip
import json
import marshal
import re
import site
import sys
from collections.abc import Iterator
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

AT_START = ["in_page", "numpy.random", "numpy.ma", "kmeans_teach.exercises"]
AT_START += ["kmeans_teach.checking.watching", "kmeans_teach.explorer.activity"]
# Networks, processes, terminals, documentation and tests are of no use in a lesson's page.
UNUSED_LIBRARY = r"""(_pyrepl|email|http|xml|xmlrpc|wsgiref|multiprocessing|unittest|sqlite3|pydoc
    |doctest|pdb|bdb|imaplib|smtplib|poplib|ftplib|mailbox|optparse|argparse|configparser|plistlib
    |pickletools|socketserver|_pydatetime|_pyio|tomllib|zoneinfo|concurrent/futures/process
    |tarfile|trace|pstats|profile|cProfile|modulefinder|compileall|wave|asyncio/(windows|proactor)\w+
    |urllib/(request|robotparser)|logging/(config|handlers)|encodings/(cp(?!437|125)|mac_|iso(?!8859))\w+)\b"""
UNUSED_PACKAGES = r""".*/(tests|f2py|testing|polynomial|include|_examples|_pyinstaller)/
    |.*\.dist-info/|.*\.(pyi|pxd|a|ini|pc)$|.*_tests\.|charset_normalizer/(cli/|.*\.so$)"""


def trimmed(archive: str, home: str, unused: str, optimize: int) -> Iterator[tuple[str, bytes]]:
    """The files worth keeping. ``optimize`` is as for ``compile``: 2 drops the docstrings."""
    with ZipFile(archive) as files:
        for name in files.namelist():
            module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            if name.endswith(".py") and module in sys.modules:
                code = compile(files.read(name), f"{home}/{name}", "exec", optimize=optimize)
                yield f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            elif not name.endswith("/") and not re.match(unused, name, re.VERBOSE):
                yield name, files.read(name)


def main() -> None:
    packages = site.getsitepackages()[0]
    for archive in ("numpy.zip", "charsets.zip", "ours.zip"):
        ZipFile(archive).extractall(packages)
    for module in AT_START:
        import_module(module)

    with ZipFile("trimmed/library.zip", "w") as library:
        for name, contents in trimmed("python_stdlib.zip", "/lib", UNUSED_LIBRARY, optimize=2):
            library.writestr(ZipInfo(name), contents, ZIP_DEFLATED, compresslevel=9)

    # One line that lists the files, then the files. The browser unpacks this while Pyodide starts.
    files = dict(trimmed("numpy.zip", packages, UNUSED_PACKAGES, optimize=2))
    files |= trimmed("charsets.zip", packages, UNUSED_PACKAGES, optimize=2)
    files |= trimmed("ours.zip", packages, UNUSED_PACKAGES, optimize=0)
    sizes = json.dumps({f"{packages}/{name}": len(contents) for name, contents in files.items()})
    joined = b"".join([sizes.encode(), b"\n", *files.values()])
    Path("trimmed/packages.bin").write_bytes(gzip.compress(joined, mtime=0))


if __name__ == "__main__":
    main()
