"""Serving a folder to this computer alone."""

import os
import sys
import webbrowser
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any
from urllib.parse import urlsplit

LOOPBACK = "127.0.0.1"


class _Handler(SimpleHTTPRequestHandler):
    # Browsers insist on these types, and Windows may have others on record.
    extensions_map = {  # noqa: RUF012
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".css": "text/css",
        ".wasm": "application/wasm",
    }

    def send_head(self) -> Any:
        # A web page elsewhere could point a name of its own at this address, and read the folder.
        if urlsplit(f"//{self.headers['Host']}").hostname not in (LOOPBACK, "localhost"):
            return self.send_error(HTTPStatus.FORBIDDEN)
        return super().send_head()

    def handle(self) -> None:
        with suppress(ConnectionError):  # the reader has gone on to another page
            super().handle()

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # so that a rebuilt page shows at once
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """Say nothing of each request."""


class _Server(ThreadingHTTPServer):
    def server_bind(self) -> None:
        # On Windows, this option would let a second server take a port that is in use.
        self.allow_reuse_address = sys.platform != "win32"
        super().server_bind()


def server(folder: str | os.PathLike, port: int) -> ThreadingHTTPServer:
    """A server that has its port but is not yet answering. Port 0 is any that is free."""
    if not 0 <= port <= 65535:
        raise ValueError(f"The port must be from 0 to 65535, not {port}.")
    try:
        return _Server((LOOPBACK, port), partial(_Handler, directory=Path(folder)))
    except OSError as error:
        problem = f"Port {port} is in use, or is not allowed. Choose another with --port."
        raise ValueError(problem) from error


def serve(folder: str | os.PathLike, port: int = 8000) -> None:
    """Open the site in a browser, and serve it until interrupted."""
    with server(folder, port) as running:
        address = f"http://{LOOPBACK}:{running.server_port}/"
        print(f"The site is at {address} until you press Ctrl+C.", flush=True)
        # Opening may not return until the browser has closed.
        Thread(target=webbrowser.open, args=[address], daemon=True).start()
        running.serve_forever()
