"""Firefox and WebKit, through Selenium, with drivers that are already on PATH."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service as WebKitService
from sites import missing

os.environ["SE_OFFLINE"] = "true"  # or Selenium would download drivers, and report its use
os.environ["SE_AVOID_STATS"] = "true"


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or missing(f"{names[0]} is not on PATH")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def screen():
    """The name of a virtual display, since WebKit's driver has no headless mode."""
    command = [
        program("Xvfb"),
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1400x1200x24",
        "-nolisten",
        "tcp",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as display:
        try:
            yield f":{display.stdout.readline().strip()}"
        finally:
            display.terminate()


@contextmanager
def webkit():
    path = program("WebKitWebDriver")
    with screen() as display:
        service = WebKitService(path, env=os.environ | {"DISPLAY": display})
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield driver


BROWSERS = {"firefox": firefox, "webkit": webkit}
