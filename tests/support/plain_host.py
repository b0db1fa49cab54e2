"""A host on loopback that, like stock nginx or Moodle, knows neither .mjs nor .wasm."""

import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePath

TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "application/x-javascript",
    ".mjs": "text/plain",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


class Handler(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        return TYPES.get(PurePath(path).suffix, "application/octet-stream")

    def end_headers(self):
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Cache-Control", "no-store")  # tests replace a site within the second
        super().end_headers()

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, *_):
        pass


@contextmanager
def served(folder):
    """The address of a site. Its parent is what is served, so the site is in a sub-folder."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder.parent)) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}/{folder.name}/"
        finally:
            host.shutdown()
