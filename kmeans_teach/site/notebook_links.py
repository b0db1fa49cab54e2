"""Links that open a notebook on Binder or Colab."""

import re
import subprocess
from urllib.parse import quote, urlsplit

from ..data.bundled import FIRST_LESSON


def binder_link(
    repository: str | None = None, notebook: str = FIRST_LESSON, path: str | None = None
) -> str:
    """The address on Binder of a lesson, or of the notebook at ``path`` in the repository.

    By default the repository is this folder's git remote.
    """
    target = quote(path or f"notebooks/{notebook}")
    host, project = _host_and_project(repository or _remote())
    if host == "github.com":
        spec = "gh/" + quote(project)
    elif host == "gitlab.com":
        spec = "gl/" + quote(project, safe="")
    else:
        spec = "git/" + quote(f"https://{host}/{project}", safe="")
    return f"https://mybinder.org/v2/{spec}/HEAD?urlpath=lab/tree/{target}"


def colab_link(repository: str, path: str) -> str | None:
    """Colab opens notebooks from GitHub only."""
    host, project = _host_and_project(repository)
    if host != "github.com":
        return None
    return f"https://colab.research.google.com/github/{quote(project)}/blob/HEAD/{quote(path)}"


def _host_and_project(repository: str) -> tuple[str, str]:
    # git@host:owner/name is git's short form of ssh://git@host/owner/name.
    address = re.sub(r"^[\w.-]+@([\w.-]+):", r"ssh://\1/", repository.strip())
    parts = urlsplit(address if "://" in address else f"https://{address}")
    # Taking only the host and the path drops any password or token in the remote.
    host, path = (parts.hostname or "").removeprefix("www."), parts.path.strip("/")
    if "." not in host.strip(".") or not path or (host == "github.com" and "/" not in path):
        raise ValueError("Binder needs a public repository, such as https://github.com/OWNER/NAME.")
    if host == "github.com":
        return host, "/".join(path.split("/")[:2]).removesuffix(".git")
    if host == "gitlab.com":
        return host, path.split("/-/")[0].removesuffix(".git")
    return (f"{host}:{parts.port}" if parts.port and parts.scheme == "https" else host), path


def _remote() -> str:
    found = subprocess.run(["git", "ls-remote", "--get-url"], capture_output=True, text=True)
    if found.returncode:
        raise ValueError("This folder has no git remote. Give the address: kmeans-teach link URL.")
    return found.stdout
