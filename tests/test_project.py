"""The shape of the package, the command, and the wheel."""

import ast
import io
import os
import re
import subprocess
import sys
import tomllib
import zipfile
from importlib.util import resolve_name
from pathlib import Path

import jedi
import pytest
import tqdm

import kmeans_teach as kt
from kmeans_teach import progress
from kmeans_teach.cli import main
from kmeans_teach.site.notebook_links import binder_link

ROOT = Path(__file__).parents[1]
LAYERS = ["words", "progress", "files", "work_output", "web", "algorithm", "data", "run"]
LAYERS += ["sklearn_models", "explanation", "scene", "plots", "judging", "activities", "explorer"]
LAYERS += ["widgets", "hosts"]
LAYERS += ["checking", "exercises", "worksheets", "export", "site", "launching", "cli"]


def python(code, **options):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, capture_output=True, text=True, check=True, **options).stdout


def layers_imported(source, module):
    """The parts of the package that this source imports, however the import is written."""
    for node in ast.walk(ast.parse(source)):
        names = []
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            home = resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])
            names = [f"{home}.{alias.name}" for alias in node.names]
        for package, _, inner in (name.partition(".") for name in names):
            if package == "kmeans_teach" and inner:
                yield inner.split(".")[0]


def test_every_way_to_write_an_import_is_seen():
    ways = "import kmeans_teach.cli; from kmeans_teach.plots import paper; from .. import web"
    found = layers_imported(f"{ways}; from ..run import Run; import os", "kmeans_teach.data.limits")
    assert list(found) == ["cli", "plots", "web", "run"]


def test_imports_point_one_way():
    for file in (ROOT / "kmeans_teach").rglob("*.py"):
        parts = file.relative_to(ROOT).with_suffix("").parts
        if parts[1] != "__init__":
            for layer in layers_imported(file.read_text(encoding="utf-8"), ".".join(parts)):
                assert LAYERS.index(layer) <= LAYERS.index(parts[1]), file


def test_editors_see_every_public_name():
    script = jedi.Script("import kmeans_teach as kt\nkt.", project=jedi.Project(ROOT))
    assert set(kt.__all__) <= {name.name for name in script.complete()}
    for name, parameter in ("kmeans", "standardize"), ("play", "run"), ("quiz", "axes"):
        script = jedi.Script(f"import kmeans_teach as kt\nkt.{name}(", project=jedi.Project(ROOT))
        assert parameter in [found.name for found in script.get_signatures()[0].params]


def test_the_version_is_ours(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out.startswith("kmeans-teach 0.")


def test_replay_takes_the_exam_question_and_a_skewed_table(tmp_path, capsys):
    exam = "eight_points -k 3 --no-standardize --metric manhattan --center median --init A1,B1,C1"
    assert main(["replay", *exam.split(), "--point", "A2", "-o", str(tmp_path / "a.png")]) == 0
    assert "k-medians, k = 3" in capsys.readouterr().out
    skewed = "farms -k 3 --minmax --log size_acres --swaps --axes size_acres,irrigation_pct"
    assert main(["replay", *skewed.split(), "-o", str(tmp_path / "a.html")]) == 0
    assert "partly logged and min-max scaled" in capsys.readouterr().out


def test_the_algorithm_loads_numpy_alone():
    code = "import sys, kmeans_teach as kt; list(kt.steps([0, 1], [0])); print(*sys.modules)"
    loaded = set(python(code).split())
    heavy = {"matplotlib", "ipywidgets", "anywidget", "pandas", "scipy", "sklearn", "tqdm"}
    assert "numpy" in loaded and not loaded & heavy


def test_progress_shows_one_bar_and_only_for_slow_work(monkeypatch):
    out, clock = io.StringIO(), [0.0]
    monkeypatch.setattr("tqdm.std.time", lambda: clock[0])
    real = tqdm.tqdm
    monkeypatch.setattr(tqdm, "tqdm", lambda **kw: real(**kw | {"file": out, "disable": False}))
    with progress.progress("outer", 2) as advance:
        advance(1)
        assert out.getvalue() == ""
        clock[0] = 2
        with progress.progress("inner", 5) as inner:
            inner(5)
    assert "outer  50%" in out.getvalue() and "inner" not in out.getvalue()


def test_replay(tmp_path, capsys):
    source, target = tmp_path / "my farms.csv", tmp_path / "run.html"
    kt.load("farms").to_csv(source, sep=";", decimal=",")
    options = ["-k", "3", "-o", str(target), "--columns", "size_acres,irrigation_pct"]
    assert main(["replay", str(source), *options, "--no-standardize", "--init", "rows"]) == 0
    printed = capsys.readouterr().out
    assert "2 features, unscaled" in printed and "76.6667" in printed
    assert "irrigation_pct" in target.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("replay farms", "required: -k"),
        ("replay farms -k two", "invalid int"),
        ("replay farms -k 99", "18 distinct"),
        ("replay frams -k 3", "no data set"),
        ("replay nothing.csv -k 3", "nothing.csv"),
        ("replay farms -k 3 -o run.avi", "'.gif'"),
        ("replay farms -k 3 --colour red", "unknown option --colour"),
        ("replay farms -k 3 --columns size", "no column 'size'"),
        ("worksheet --count 0", "count must"),
        ("link", "no git remote"),
        ("replya", "invalid choice"),
    ],
)
def test_mistakes_give_one_line(arguments, words, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    try:
        status = main(arguments.split())
    except SystemExit as stop:
        status = stop.code
    (line,) = capsys.readouterr().err.splitlines()
    assert status and words in line and not list(tmp_path.iterdir())


def test_unknown_options_go_to_jupyterlab(tmp_path, monkeypatch):
    launched = []
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", launched.extend)
    assert main(["--port", "8889", "--folder", str(tmp_path)]) == 0
    assert launched[-2:] == ["--port", "8889"] and str(tmp_path) in launched[0]


def test_worksheets_for_a_class(tmp_path):
    assert main(["worksheet", "--count", "3", "-o", str(tmp_path)]) == 0
    for name in "worksheets-1-3.pdf", "keys-1-3.pdf":
        assert len(re.findall(rb"/Type /Page\b", (tmp_path / name).read_bytes())) == 3


@pytest.mark.parametrize(
    ("remote", "spec"),
    [
        ("git@github.com:owner/name.git", "gh/owner/name"),
        ("https://user:token@github.com/owner/name/", "gh/owner/name"),
        ("github.com/owner/name/tree/main", "gh/owner/name"),
        ("ssh://git@gitlab.com/a/b/c.git", "gl/a%2Fb%2Fc"),
        ("https://token@example.org/a.git", "git/https%3A%2F%2Fexample.org%2Fa.git"),
    ],
)
def test_binder_links(remote, spec):
    lesson = "lab/tree/notebooks/01_watch_it_run.ipynb"
    assert binder_link(remote) == f"https://mybinder.org/v2/{spec}/HEAD?urlpath={lesson}"


def test_link_uses_the_remote_and_refuses_a_local_one(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    subprocess.run("git init -q . && git remote add origin ../a.b/c", shell=True, check=True)
    assert main(["link"]) == 1
    subprocess.run("git remote set-url origin git@github.com:o/n.git", shell=True, check=True)
    assert main(["link"]) == 0
    assert "badge_logo.svg)](https://mybinder.org/v2/gh/o/n/" in capsys.readouterr().out


def test_binder_pins_every_dependency():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    pinned = re.findall(r"^([\w-]+)==", (ROOT / "binder/requirements.txt").read_text(), re.M)
    assert {line.split(">=")[0] for line in project["dependencies"]} <= set(pinned)


def test_the_wheel_works_away_from_the_checkout(tmp_path):
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    code = """
import kmeans_teach as kt, jupyterlab.labapp
from kmeans_teach.cli import main
jupyterlab.labapp.LabApp.launch_instance = print
print(kt.__file__, len(kt.play(kt.kmeans(kt.load("penguins"), 3)).stage._esm) > 1000)
main([])
"""
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path / "site")}}
    printed = python(code, **options)
    assert str(tmp_path / "site") in printed and "__init__.py True" in printed
    assert "01_watch_it_run" in printed and not re.search(r"token|\bip\b", printed)

    first, second, *others = sorted((tmp_path / "kmeans-lessons").iterdir())
    first.write_text("my notes")
    second.unlink()
    python(code, **options)
    assert first.read_text() == "my notes" and second.exists() and len(others) >= 11
