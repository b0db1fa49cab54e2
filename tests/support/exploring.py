"""Using `explore`, as a student would: in a browser, or by sending its events."""

import csv
import json
import os
import re
import runpy
from base64 import b64decode
from contextlib import chdir
from io import StringIO
from pathlib import Path

import pytest
from playwright.sync_api import expect

# They lie beside the published examples.
MESSY = Path(os.environ.get("KMEANS_TEACH_DATA", "none")).parent / "messy"
MESSY_FILES = [
    "Temp_Tunisie.csv",
    "marketing_campaign.csv",
    "world-data-2023.csv",
    "worldbank_fossil_electricity.csv",
    "EastWestAirlines.xlsx",
]
YEARS = ["1990", "2010"]  # in the World Bank's file, most rows lack some other year
PARTS = ["Question", "Data", "Method", "Clusters", "Limits"]


def messy(name):
    if not (MESSY / name).is_file():
        pytest.skip("there is no folder `messy` beside the one that KMEANS_TEACH_DATA names")
    return MESSY / name


def send(explorer, type, **event):
    """The view, once all the work that the event led to is done."""
    view = json.loads(explorer.handle({"type": type, **event}))
    while view.get("busy"):
        view = json.loads(explorer.handle({"type": "more"}))
    return view


def downloaded(explorer, what):
    return b64decode(send(explorer, "download", what=what)["download"]["bytes"])


def scripts_labels(script, file, folder):
    """Run a downloaded script beside a copy of the file."""
    contents = Path(file).read_bytes()
    (folder / Path(file).name).write_bytes(contents)
    (folder / "script.py").write_bytes(script)
    assert b"kmeans_teach" not in script
    with chdir(folder):
        return runpy.run_path("script.py")["labels"].tolist()


def saved_labels(contents):
    text = contents.decode("utf-8-sig")
    separator = re.search(r"([,;])cluster(\1cluster_name)?\r\n", text)[1]
    return [int(row["cluster"]) for row in csv.DictReader(StringIO(text), delimiter=separator)]


def settled(root):
    expect(root).not_to_have_attribute("data-busy", "", timeout=180_000)


def go(root, step):
    root.locator(".kt-steps button").nth(step - 1).click()
    expect(root.locator("h3")).to_contain_text(f"Step {step} of 7", timeout=120_000)
    settled(root)


def choose(root, file):
    root.locator("input[type=file]").last.set_input_files(file)
    settled(root)


def download(root, what):
    with root.page.expect_download() as started:
        root.get_by_role("button", name=f"Download the {what}").click()
    return Path(started.value.path()).read_bytes()


def to_report(root, file, look=lambda step: None):
    """Take a file through all seven steps, calling `look` at each. Returns the downloads."""
    go(root, 1)
    choose(root, file)
    look(1)
    go(root, 2)
    if "worldbank" in file.name:
        expect(root.locator(".kt-problem")).to_contain_text("Untick the features with most gaps")
        root.get_by_role("button", name="Tick none").click()
        for year in YEARS:
            settled(root)
            root.get_by_label(year, exact=True).check()
    settled(root)
    look(2)
    go(root, 3)
    root.get_by_role("radio", name="3", exact=True).check()
    settled(root)
    look(3)
    go(root, 4)
    root.locator(".kt-stage").press("ArrowDown")
    expect(root.locator(".kt-working .kt-winner")).to_be_visible()
    look(4)
    go(root, 5)
    for cluster, name in enumerate(["low", "it's “middle”", "<b>high</b>"]):
        root.get_by_label(f"Name of cluster {cluster}").fill(f"{name} {file.stem[:8]}")
    settled(root)
    look(5)
    go(root, 6)
    for part in PARTS:
        root.get_by_label(f"{part}.").fill(f'My {part.lower()} for "{file.name}" is like this.')
    settled(root)
    look(6)
    go(root, 7)
    look(7)
    return {what: download(root, what) for what in ("table", "report", "script")}
