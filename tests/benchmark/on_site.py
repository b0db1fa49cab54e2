"""Timings of a built site, served on loopback, in Chromium with an empty cache."""

import gzip
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from browsing import chromium, spot
from plain_host import served
from sites import code, write_notebook

from kmeans_teach.site import build
from kmeans_teach.site.page_python import runtime

LOADS, EVENTS = 5, 15
THOUSAND = """
import numpy as np, kmeans_teach as kt
points = np.random.default_rng(0).normal(size=(1000, 2))  # the starts are its five leftmost points
kt.playground(points, init=points[points[:, 0].argsort()[:5]])
"""
# Opens the lesson at its first player, and notes when that is painted and when Python is ready.
LOADING = """
window.times = {};
addEventListener("DOMContentLoaded", () => {
    document.querySelector("#show-all")?.click();
    document.querySelector(".activity").scrollIntoView();
});
new MutationObserver(() => {
    if (document.querySelector("[data-step]")) times.picture ??= performance.now();
    if (document.documentElement.dataset.python) times.python ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-step", "data-python"] });
"""
# From the release of the pointer to the end of the frame that paints a change to this attribute.
ANSWER = """(name) => {
    const stage = document.querySelector(".kt-stage"), before = stage.getAttribute(name);
    window.taken = null;
    addEventListener("pointerup", () => {
        const start = performance.now(), observer = new MutationObserver(() => {
            if ([before, "-1"].includes(stage.getAttribute(name))) return;
            window.taken = performance.now() - start;
            observer.disconnect();
        });
        observer.observe(stage, { attributeFilter: [name] });
    }, { once: true, capture: true });
}"""
FETCHED = """() => performance.getEntries()
    .filter((entry) => entry.decodedBodySize && !/python-|\\.bin$/.test(entry.name))
    .reduce((sum, entry) => sum + entry.decodedBodySize, 0)"""


@contextmanager
def opened(address):
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 900})
        page.add_init_script(LOADING)
        page.goto(address)
        page.wait_for_function("() => times.python", timeout=120_000)
        yield page


def site_loading():
    yield "the course as a site", "measured", "target"
    python = runtime()  # which also warms the cache
    with TemporaryDirectory() as folder:
        start = time.perf_counter()
        site = build([], Path(folder, "site"))
        yield "building, with a warm cache", f"{time.perf_counter() - start:.0f} s", "90 s"
        loads = []
        with served(site) as address:
            for _ in range(LOADS):
                with opened(f"{address}01_watch_it_run.html") as page:
                    loads.append(page.evaluate("times") | {"bytes": page.evaluate(FETCHED)})
            click = slow_click(f"{address}01_watch_it_run.html")
    picture, ready, fetched = (median(load[key] for load in loads) for key in loads[0])
    size = sum(min(len(file), len(gzip.compress(file, 6))) for file in python.values())
    yield "lesson 1's first player", f"{picture / 1000:.2f} s", "1 s"
    yield "its first click, at 1.6 Mbit/s", f"{click:.2f} s", "2 s"
    yield "fetched for it, uncompressed", f"{fetched / 1e6:.2f} MB", "1.5 MB"
    yield "Python ready, from opening the page", f"{ready / 1000:.1f} s", "3 s"
    yield "Python, gzipped", f"{size / 1e6:.2f} MB", "9 MB"


def slow_click(address):
    """The seconds from a first click to its arithmetic, while Python downloads at 1.6 Mbit/s."""
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 900})
        link = {"latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 94_000}
        page.context.new_cdp_session(page).send(
            "Network.emulateNetworkConditions", link | {"offline": False}
        )
        page.add_init_script(LOADING)
        page.goto(address)
        player = page.locator(".activity").first
        player.locator("[data-step]").wait_for(timeout=120_000)
        page.wait_for_timeout(2000)
        player.get_by_role("button", name="Next").click()
        page.evaluate(ANSWER, "data-row")
        page.evaluate("dispatchEvent(new Event('pointerup'))")  # starts the clock
        player.locator(".kt-stage").press("ArrowDown")
        taken = page.wait_for_function("() => taken", timeout=120_000).json_value()
        assert not page.evaluate("times.python"), "the link was not slowed"
        return taken / 1000


def site_events():
    yield "on the site, 1,000 points", "median", "slowest", "target"
    with TemporaryDirectory() as folder:
        notebook = write_notebook(Path(folder, "thousand.ipynb"), code(THOUSAND))
        site = build([notebook], Path(folder, "site"))
        with served(site) as address, opened(f"{address}thousand.html") as page:
            ground = page.locator(".activity")

            def timed(attribute, place):
                page.wait_for_timeout(500)
                page.evaluate(ANSWER, attribute)
                page.mouse.click(*spot(ground, *place))
                return page.wait_for_function("() => taken", polling=200).json_value()

            def drop(turn):
                ground.locator(".kt-stage").press("0")  # aims at that start
                ground.locator(".kt-stage").press("Enter")  # and picks it up
                return timed("data-turn", (0.4 + 0.03 * turn, 0.15))

            clicks = [timed("data-row", (0.55, 0.35 + 0.02 * turn)) for turn in range(EVENTS)]
            ground.locator(".kt-stage").press("Escape")
            drops = [drop(turn) for turn in range(EVENTS)]
    for name, times, target in ("drop to picture", drops, 50), ("click to arithmetic", clicks, 30):
        yield name, f"{median(times):.0f} ms", f"{max(times):.0f} ms", f"{target} ms"


SECTIONS = [site_loading, site_events]
