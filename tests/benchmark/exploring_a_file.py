"""`explore` in a built page, in Chromium, once Python has started."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil
from browsing import chromium
from exploring import MESSY, choose, download, go, settled
from plain_host import served
from sites import code, write_notebook
from timing import blobs

from kmeans_teach.site import build


def renderers():
    children = psutil.Process().children(recursive=True)
    return [child for child in children if "--type=renderer" in " ".join(child.cmdline())]


def timed(name, work, target=""):
    """A row with the time on the clock, the page's CPU time, and its process's peak memory."""

    def used():
        return sum(sum(one.cpu_times()[:2]) for one in renderers())

    start, before = time.perf_counter(), used()
    work()
    statuses = (Path(f"/proc/{one.pid}/status").read_text() for one in renderers())
    peak = max(int(status.split("VmHWM:")[1].split()[0]) for status in statuses) / 1000
    clock = time.perf_counter() - start
    return name, f"{clock:.1f} s", f"{used() - before:.1f} s", f"{peak:.0f} MB", target


def through(root, file, name, targets):
    def to_the_curve():
        root.locator(".kt-steps button").nth(2).click()
        root.locator(".kt-cursor:not([hidden])").first.wait_for(state="attached", timeout=600_000)

    def to_the_end():
        go(root, 7)
        for what in "table", "report", "script":
            download(root, what)

    go(root, 1)
    yield timed(f"{name}: reading", lambda: choose(root, file), targets[0])
    yield timed(f"{name}: its columns", lambda: go(root, 2))
    yield timed(f"{name}: the curve for k = 1 to 8", to_the_curve, targets[1])
    yield timed(f"{name}: silhouettes and verdict", lambda: settled(root))
    yield timed(f"{name}: run and diagnosis", lambda: go(root, 4))
    yield timed(f"{name}: three downloads", to_the_end, targets[2])


def explore():
    yield "explore in a page", "clock", "CPU", "peak memory", "target"
    with TemporaryDirectory() as name, chromium() as browser:
        folder = Path(name)
        for file, rows in ("large.csv", 50_000), ("too_large.csv", 150_000):
            points, header = blobs(rows, 10, 5, spread=4), ",".join("abcdefghij")
            np.savetxt(folder / file, points, "%.3f", ",", header=header, comments="")
        lesson = write_notebook(folder / "a.ipynb", code("import kmeans_teach as kt\nkt.explore()"))
        with served(build([lesson], folder / "site")) as address:
            page = browser.new_page(viewport={"width": 390, "height": 844})
            page.goto(address)
            page.locator("[data-python=ready]").wait_for(timeout=120_000)
            root = page.locator(".kt-explore")
            if (usual := MESSY / "marketing_campaign.csv").is_file():
                yield from through(root, usual, "2,240 × 29", ["1 s", "3 s", ""])
            yield from through(root, folder / "large.csv", "50,000 × 10", ["", "", "500 MB"])
            go(root, 1)
            yield timed("150,000 × 10: refused", lambda: choose(root, folder / "too_large.csv"))
            assert "too large" in root.inner_text()


SECTIONS = [explore]
