"""The ``kmeans-teach`` command."""

import argparse
import atexit
import gc
import sys
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any, NoReturn

import kmeans_teach as kt

from .launching import copy_example, lesson_folder, open_lessons
from .site.notebook_links import binder_link

READING = ("sheet", "header", "decimal", "separator", "encoding")
CLUSTERING = ("init", "restarts", "swaps", "method", "metric", "center", "seed")


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"kmeans-teach: {message}. See {self.prog} --help.\n")


def parser(argv: list[str]) -> Parser:
    about = "With no command, open the lessons. Options that it does not know go to JupyterLab."
    top = Parser(prog="kmeans-teach", description=about, allow_abbrev=False)
    top.add_argument("--folder", type=Path, help="where to keep your copy of the lessons")
    top.add_argument("--version", action="version", version=f"%(prog)s {version('kmeans-teach')}")
    if argv and argv[0].startswith("-") and argv[0] not in ("-h", "--help"):
        return top  # or the 8889 of "--port 8889" would be taken for a command
    commands = top.add_subparsers(title="commands")

    def command(name: str, action: Callable[[argparse.Namespace], None]) -> Callable[..., Any]:
        made = commands.add_parser(name, help=action.__doc__, description=action.__doc__)
        made.set_defaults(action=action)
        return made.add_argument

    add = command("replay", replay)
    add("data", metavar="FILE_OR_DATASET", help="a CSV, TSV or Excel file, or a data set's name")
    add("-k", type=int, required=True, help="how many clusters")
    add("-o", "--output", default="run.html", help=".html, .gif, .mp4, .pdf, .png or .svg")
    add("--columns", nargs="+", metavar="NAME", help="the features; by default, all numeric ones")
    add("--standardize", action=argparse.BooleanOptionalAction, default=True)
    add("--minmax", action="store_true", help="scale each feature to 0..1 instead")
    add("--log", nargs="*", metavar="NAME", help="take log(1 + x) of these features, or of all")
    add("--init", default="greedy-k-means++", help="or k-means++, rows, box, partition, or A1,B1")
    add("--restarts", type=int, default=10)
    add("--swaps", action="store_true", help="then move centroids out of local optima")
    add("--method", default="lloyd", help="or macqueen or hartigan")
    add("--metric", default="euclidean", help="or manhattan")
    add("--center", default="mean", help="or median or medoid")
    add("--seed", type=int, default=0)
    add("--point", help="the position or the label of a row whose arithmetic is shown")
    add("--axes", nargs="+", metavar="NAME", help="two features to draw, or three for a cube")
    add("--stretch", action="store_true", help="fill the frame, if the data is a sliver")
    for name in READING:
        add(f"--{name}", help=f"if the file is ambiguous: read_table's {name}=")

    add = command("site", site)
    add("notebooks", nargs="*", metavar="NOTEBOOK", help="a lesson's number, or an .ipynb file")
    add("--title", help="the name of your course, which is on every page")
    add("-o", "--output", type=Path, default=Path("kmeans-site"), metavar="DIR")
    add("--serve", action="store_true", help="then open it, on this computer only")
    add("--port", type=int, default=8000)
    add("--repository", metavar="REPO_URL", help="for links to Binder and Colab")
    add("--scorm", type=Path, metavar="FILE.zip", help="also write it as a SCORM 1.2 package")
    add("--fresh", action="store_true", help="run every notebook, even if nothing has changed")

    add = command("marks", marks)
    add("work", type=Path, metavar="FOLDER_OR_ZIP", help="the work files and notebooks of a class")
    add("-o", "--output", type=Path, default=Path("marks.csv"), help="the page goes beside it")

    add = command("example", example)
    add("target", nargs="?", type=Path, default=Path(), metavar="DIR", help="default: this folder")

    add = command("worksheet", worksheets)
    add("--topic", default="steps", help="or scaling, starts, silhouette or profile")
    add("--count", type=int, default=1, help="how many different sheets")
    add("--seed", type=int, default=1, help="the number of the first sheet")
    add("-o", "--output", type=Path, default=Path(), help="a folder, or a .pdf or .html name")
    add("--html", action="store_true", help="also write the sheets and the keys as web pages")
    add("--points", type=int, default=7, help="how many points on each sheet")
    add("-k", type=int, default=2, help="how many clusters")
    add("--features", type=int, default=2, help="1 or 2")
    add("--metric", default="euclidean", help="or manhattan")
    add("--moodle", type=Path, metavar="FILE", help="also write a question bank as Moodle XML")
    add("--qti", type=Path, metavar="FILE", help="also write a question bank for Canvas")

    add = command("link", link)
    add("repository", nargs="?", metavar="REPO_URL", help="default: the git remote")
    return top


def replay(arguments: argparse.Namespace) -> None:
    """cluster a table, and write the run to a file"""
    from .export.saving import FORMATS
    from .files import checked

    output, table = checked(arguments.output, FORMATS), _table(arguments)

    def names(given: list[str] | None) -> list[str] | None:
        if given and len(given) == 1 and given[0] not in table:
            return [name.strip() for name in given[0].split(",")]
        return given

    options = {name: getattr(arguments, name) for name in CLUSTERING}
    options["standardize"] = "minmax" if arguments.minmax else arguments.standardize
    options["log"] = names(arguments.log) or arguments.log is not None
    if "," in arguments.init:
        options["init"] = names([arguments.init])
    run = kt.kmeans(table, arguments.k, columns=names(arguments.columns), **options)

    point = arguments.point
    if point is not None and point.removeprefix("-").isdecimal():
        point = int(point)
    kt.save(run, output, point=point, axes=names(arguments.axes), stretch=arguments.stretch)
    profile = kt.profile(run).to_string(float_format="{:.6g}".format)
    print(f"{run.method.title}, {run.headline}", profile, *run.notes, f"Wrote {output}", sep="\n")


def _table(arguments: argparse.Namespace) -> Any:
    from .data.catalogue import NAMES

    source = Path(arguments.data)
    if not source.is_file() and (arguments.data in NAMES or not source.suffix):
        return kt.load(arguments.data)
    reading = {name: getattr(arguments, name) for name in READING if getattr(arguments, name)}
    header = reading.get("header", "auto")
    if header.isdecimal():
        reading["header"] = int(header)
    elif header.lower() == "none":
        reading["header"] = None
    return kt.read_table(source, **reading)


def site(arguments: argparse.Namespace) -> None:
    """build a website from the lessons and notebooks that you name, or else the whole course"""
    from .site.kernels import head_start

    gc.set_threshold(100_000)  # a build makes millions of small objects, and little garbage
    atexit.register(gc.freeze)  # or Python takes half a second to look through them as it exits
    options = {name: getattr(arguments, name) for name in ("repository", "title", "scorm", "fresh")}
    with head_start(arguments.notebooks):
        from .site import build, serve

        folder = build(arguments.notebooks, arguments.output, **options)
    for written in filter(None, [folder, arguments.scorm]):
        print(f"Wrote {written}", flush=True)
    if arguments.serve:
        serve(folder, arguments.port)


def marks(arguments: argparse.Namespace) -> None:
    """turn what a class handed in into a table of marks, and a page of what to go over"""
    from .exercises.gradebook.writing import write_marks

    print(write_marks(arguments.work, arguments.output))


def example(arguments: argparse.Namespace) -> None:
    """write a short lesson and its table, to start your own from"""
    for path in copy_example(arguments.target):
        print(f"Wrote {path}")


def worksheets(arguments: argparse.Namespace) -> None:
    """write pencil exercises, their keys, and question banks"""
    from .worksheets.class_set import class_set

    names = ("topic", "points", "k", "features", "metric", "html", "moodle", "qti")
    options = {name: getattr(arguments, name) for name in names}
    for path in class_set(arguments.count, arguments.seed, arguments.output, **options):
        print(f"Wrote {path}")


def link(arguments: argparse.Namespace) -> None:
    """print a Binder link and badge"""
    address = binder_link(arguments.repository)
    print(address, f"[![Binder](https://mybinder.org/badge_logo.svg)]({address})", sep="\n")


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    top = parser(argv)
    arguments, unknown = top.parse_known_args(argv)
    # A Windows pipe may lack "−", or the letters in a column's name.
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        if "action" not in arguments:
            folder = lesson_folder(arguments.folder)
            print(f"The lessons are in {folder}", flush=True)
            open_lessons(folder, unknown)
        elif unknown:
            top.error(f"unknown option {unknown[0]}")
        else:
            arguments.action(arguments)
    except (ValueError, OSError) as error:
        print("kmeans-teach:", *str(error).split(), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
