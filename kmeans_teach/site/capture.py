"""For the build's kernel: an activity shows itself as data for a page."""

import pickle
from base64 import b64encode
from html import escape
from typing import Any

from IPython.display import display

from ..widgets.host import Host
from .portable import NotPortable, pack

ACTIVITY = "application/vnd.kmeans-teach.activity+json"


def captured(activity: Any) -> dict[str, str]:
    """The view is for stepping before Python has loaded; the pickle, for all that comes after."""
    packed = pack(activity)
    view = pickle.loads(packed).view()  # of the copy, which has only what may be published
    return {"kind": activity.kind, "view": view, "pickle": b64encode(packed).decode()}


def capture(shell: Any, live: bool) -> None:
    """A live activity carries its rows. If those may not be published, it shows as a picture."""

    def show(host: Host) -> None:
        if not live:
            return _show_still(host, "This table states no licence, so its rows are not here.")
        try:
            display({ACTIVITY: captured(host.activity)}, raw=True)
        except NotPortable as error:
            _show_still(host, str(error))

    shell.display_formatter.ipython_display_formatter.for_type(Host, show)


def _show_still(host: Host, reason: str) -> None:
    from ..plots.stills import poster  # only pictures wait for matplotlib

    display(poster(host.scene, len(host.scene) - 1, host.activity.stretch))
    words = escape(f"A still picture; it is live in the notebook. {reason}")
    display({"text/html": f'<p class="aside">{words}</p>'}, raw=True)
