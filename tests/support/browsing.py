"""Real Jupyter in real Chromium. Shared by the browser tests and the benchmark."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import nbformat
import numpy as np
from playwright.sync_api import expect, sync_playwright

from kmeans_teach import web

expect.set_options(timeout=30_000)
NAMES = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/docmanager-extension/plugin": {"autosave": False},
}


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


class Server:
    """A Jupyter server on loopback, with its own settings, that serves `folder`."""

    def __init__(self, folder, app="jupyterlab"):
        self.folder, self.token, self.numbers = Path(folder), secrets.token_hex(), count()
        self.route = "lab/workspaces/w{}/tree" if app == "jupyterlab" else "notebooks"
        home = self.folder / ".jupyter"
        for plugin, values in SETTINGS.items():
            file = home / "lab/user-settings" / f"{plugin}.jupyterlab-settings"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(values))
        places = ("JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")
        env = os.environ | dict.fromkeys(places, str(home)) | {"JUPYTER_TOKEN": self.token}
        env.pop("TQDM_DISABLE", None)
        options = ["--no-browser", "--allow-root", "--expose-app-in-browser", "--ip=127.0.0.1"]
        options += ["--LabApp.extension_manager=readonly"]  # the default one asks PyPI for a list
        with (home / "log").open("w") as log:
            command = [sys.executable, "-m", app, *options]
            self.process = subprocess.Popen(command, cwd=folder, env=env, stdout=log, stderr=log)
        deadline = time.monotonic() + 120
        while not (found := [f for f in home.glob("jpserver-*.json") if f.stat().st_size]):
            assert self.process.poll() is None, (home / "log").read_text()
            assert time.monotonic() < deadline, "Jupyter did not start"
            time.sleep(0.1)
        self.url = json.loads(found[0].read_text())["url"]

    def stop(self):
        self.process.terminate()
        self.process.wait(60)

    def open(self, page, *cells, path=None):
        """Open the notebook at `path`, or a new one made of these cells."""
        number = next(self.numbers)
        if path is None:
            path = f"test{number}.ipynb"
            book = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
            book.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
            nbformat.write(book, self.folder / path)
        notebook = Notebook(page, self.folder)
        page.goto(f"{self.url}{self.route.format(number)}/{path}?token={self.token}")
        notebook.ready()
        return notebook


class Notebook:
    PANEL = "jupyterapp.shell.currentWidget"

    def __init__(self, page, folder):
        self.page, self.folder, self.errors = page, folder, []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda m: m.type == "error" and self.errors.append(m.text))

    def ready(self):
        # Until its session has finished starting, a notebook ignores the command to run a cell.
        self.page.wait_for_function(
            f"""() => {{
                const panel = window.jupyterapp && {self.PANEL};
                const session = panel?.sessionContext;
                const idle = session?.session?.kernel && session.kernelDisplayStatus === "idle";
                return idle && session.isReady && panel.context.isReady;
            }}""",
            timeout=120_000,
        )
        self.page.evaluate("jupyterapp.restored.then(() => jupyterapp.shell.collapseLeft?.())")

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def run(self, index=None, wait=True):
        """Run one cell, or all of them."""
        if index is None:
            return self.command("notebook:run-all-cells")
        self.page.evaluate(f"{self.PANEL}.content.activeCellIndex = {index}")
        if wait:
            return self.command("notebook:run-cell")
        return self.page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")

    def python(self, expression):
        """The value of an expression in the kernel, by way of JSON."""
        script = f"""async (code) => {{
            const request = {{ code: "", silent: true, user_expressions: {{ value: code }} }};
            const kernel = {self.PANEL}.sessionContext.session.kernel;
            // Just after a cell fails, the kernel turns away whatever is in its queue.
            let reply;
            do reply = (await kernel.requestExecute(request).done).content;
            while (reply.status === "aborted");
            return reply.user_expressions.value;
        }}"""
        reply = self.page.evaluate(script, f"__import__('json').dumps({expression}).encode().hex()")
        assert reply["status"] == "ok", reply
        return json.loads(bytes.fromhex(reply["data"]["text/plain"].strip("'")))

    def until(self, expression):
        """Wait for an expression in the kernel to come true."""
        for _ in range(200):
            if self.python(expression):
                return
            self.page.wait_for_timeout(100)
        raise AssertionError(f"never true: {expression}")

    def outputs(self):
        return self.page.evaluate(
            f"{self.PANEL}.model.toJSON().cells.flatMap(c => c.outputs ?? [])"
        )

    def player(self, index=0):
        player = self.page.locator(".kt-player").nth(index)
        player.locator(".kt-stage[data-step]").wait_for()
        return player

    def close(self):
        self.page.evaluate(f"{self.PANEL}.sessionContext.shutdown()")


def spot(player, x, y, pane=0):
    """The page position of these fractions of the frame, found from where the frame is painted."""
    canvas = player.locator("canvas").nth(pane)
    canvas.scroll_into_view_if_needed()
    left, top, width, height = map(float, canvas.get_attribute("data-frame").split())
    box = canvas.bounding_box()
    return box["x"] + left + x * width, box["y"] + top + (1 - y) * height


def mount(page, activity):
    """An activity alone on a page, answered by this process: far quicker to open than Jupyter."""
    page.expose_function("handle", activity.handle)
    host = "{ ask: async (event) => JSON.parse(await handle(event)) }"
    page.set_content(
        f"<style>html, body {{ height: 100%; margin: 0 }} {web.style()}</style>"
        '<meta name="viewport" content="width=device-width"><main class="kt-fill"></main>'
    )
    start = f"window.player = new Player(document.querySelector('main'), view, {host})"
    page.evaluate(f"(view) => {{ {web.script()}; {start}; }}", json.loads(activity.view()))
    page.locator("[data-step]").wait_for()
    return page.locator("main")


def where(player, picture, values, pane=0):
    """The page position of a spot that is given in original units."""
    position = picture.projection.place(picture.run.scaler.apply(np.array(values, float)))
    return spot(player, *picture.views[0].fractions(position), pane)


def at_step(player, step):
    expect(player.locator(".kt-stage")).to_have_attribute("data-step", str(step))


def assert_panel(player, run, row, step, pane=0):
    at_step(player, step)
    expect(player.locator(".kt-stage")).to_have_attribute("data-row", str(row))
    shown, panel = run.steps[min(step, len(run.steps) - 1)], player.locator(".kt-working").nth(pane)
    distances = np.linalg.norm(run.points[run.features.locate(row)] - shown.centroids, axis=1)
    results = [text[2:].replace(",", "") for text in panel.locator(".kt-result").all_inner_texts()]
    assert np.allclose(list(map(float, results)), distances, rtol=0.05)
    assert panel.locator(".kt-winner .kt-cluster").inner_text().endswith(str(distances.argmin()))
    assert panel.locator(".kt-mean").count() == (len(run.columns) if shown.kind == "update" else 0)


# Whatever is on show but out of the window, or scrolls, or lies over the picture.
OVERFLOWS = """(root) => {
    const shown = [...root.querySelectorAll("*")].filter((node) =>
        node.checkVisibility({ visibilityProperty: true }) && !node.closest("svg"));
    const outside = shown.filter((node) => {
        const { left, top, right, bottom } = node.getBoundingClientRect();
        return left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
    });
    const boxes = shown.filter((node) => node.matches(".kt-column") ||
        /auto|scroll/.test(getComputedStyle(node).overflowY));
    const scrolling = [root, ...boxes].filter((node) => node.scrollHeight > node.clientHeight + 1);
    const meet = (a, b) =>
        a.left < b.right - 1 && b.left < a.right - 1 &&
        a.top < b.bottom - 1 && b.top < a.bottom - 1;
    const blocks = shown.filter((node) =>
        node.matches("canvas, .kt-working, .kt-sentence, .kt-chart, .kt-foot, .kt-note"));
    const covering = blocks.filter((a) => blocks.some((b) =>
        a !== b && meet(a.getBoundingClientRect(), b.getBoundingClientRect())));
    return [...outside, ...scrolling, ...covering].map((node) => node.className || node.tagName);
}"""
