"""Using a built site in Chromium, as a student would."""

import json
import re
from contextlib import contextmanager
from pathlib import Path

from sites import AXE

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


@contextmanager
def visiting(browser, address):
    """Opens each page on a new device, and expects no error and no request to anywhere else."""
    contexts, faults = [], []

    def guard(route):
        faults.append(route.request.url)
        route.abort()

    def open_page(path, python=True, **options):
        context = browser.new_context(**{"viewport": {"width": 1280, "height": 720}} | options)
        contexts.append(context)
        context.set_default_timeout(45_000)
        context.route(re.compile(f"^(?!{re.escape(address)})"), guard)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        if python:
            context.on("console", lambda m: m.type == "error" and faults.append(m.text))
        else:
            context.route("**/worker.js", lambda route: route.abort())
        page = context.new_page()
        page.goto(address + path)
        return page

    try:
        yield open_page
    finally:
        for context in contexts:
            context.close()
    assert faults == [], faults


def another_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    return tab


def activity(page, kind):
    found = page.locator(f".activity[data-kind={kind}]").first
    found.scroll_into_view_if_needed()
    found.locator("[data-step]").wait_for()
    return found


def changes(found, action):
    """Do something, and wait for the new scene."""
    turn = found.locator(".kt-stage").get_attribute("data-turn")
    action()
    found.locator(f".kt-stage:not([data-turn='{turn}'])").wait_for()


def submit(form):
    form.locator(".button").click()
    form.locator("xpath=self::*[not(@aria-busy)]").wait_for()
    return form.locator(".feedback").inner_text()


def write(form, source):
    form.scroll_into_view_if_needed()
    form.locator("textarea").fill(source)


def exercise(page, marking):
    """The form whose own code holds this text."""
    return page.locator(f"form.exercise[data-source*={json.dumps(marking)}]")


def answer(page, number, text):
    form = exercise(page, f'"{number}"')
    form.locator("input").fill(text)
    return submit(form)


def saved_work(page):
    """The file that "Save my work" gives."""
    with page.expect_download() as download:
        page.get_by_role("button", name="Save my work").click()
    return json.loads(Path(download.value.path()).read_bytes())


def axe_faults(page):
    page.evaluate(AXE.files("axe.min.js")["axe.min.js"].decode())
    options = {"rules": {"target-size": {"enabled": True}}}  # WCAG 2.2's, which is off by default
    violations = page.evaluate("async (options) => (await axe.run(options)).violations", options)
    return {v["id"]: [node["html"][:150] for node in v["nodes"]] for v in violations}
