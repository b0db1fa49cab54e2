"""A notebook's cells as HTML, with the pictures and files that they refer to."""

import mimetypes
import re
from base64 import b64decode
from dataclasses import dataclass, field
from functools import cached_property
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote, unquote, unquote_to_bytes, urlsplit

from bs4 import BeautifulSoup, Tag
from markupsafe import Markup
from nbformat import NotebookNode
from PIL import Image

from ..words import shorten
from . import glossary
from .arithmetic import worked_out
from .listings import printed
from .markdown import from_html, from_markdown, left_out, paragraphs
from .output_types import ACTIVITY, STILL
from .templating import render, snippet
from .third_party import Files, fingerprint

PICTURES = ("image/png", "image/jpeg", "image/gif", "image/svg+xml")
PANELS = '<figure class="kt-panels'
UNDESCRIBED = "A figure with no description"
WIDGET = "application/vnd.jupyter.widget-view+json"


@dataclass
class Converter:
    """Converts the cells of one notebook.

    Attributes
    ----------
    folder : where the notebook is
    pages : the names of the notebooks that have a page
    made : the files that the notebook wrote when it ran, by their paths from ``folder``
    files : what the HTML refers to, by its path on the site
    linked, pictures : the notebook's own files among those: each one's path on the site
    data : what the activities carry, in words
    problems : what could not be shown
    undescribed : the pictures that have no description
    """

    folder: Path
    pages: list[str]
    made: Files = field(default_factory=dict)
    files: Files = field(default_factory=dict)
    linked: dict[str, str] = field(default_factory=dict)
    pictures: dict[str, str] = field(default_factory=dict)
    data: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    undescribed: list[str] = field(default_factory=list)

    def prose(self, markdown: str, attachments: Any = None) -> list[Tag]:
        """Its paragraphs, headings and so on."""
        self.problems += left_out(markdown)
        return self._blocks(from_markdown(markdown), attachments or {})

    def outputs(self, cell: NotebookNode, panels: bool = False) -> list[Markup]:
        """With ``panels``, a figure comes in panels that stack, and with its numbers."""
        start = shorten(cell.source.strip().partition("\n")[0], 50)
        return [html for output in cell.outputs if (html := self._output(output, start, panels))]

    def activity(self, captured: dict[str, Any]) -> Markup:
        place = "an explorer" if captured["kind"] == "explore" else f"a {captured['kind']}"
        self.data += [f"in {place}, {table}" for table in captured["tables"]]
        view = self._keep(captured["view"].encode(), ".json")
        pickle = self._keep(b64decode(captured["pickle"]), ".bin")
        pieces = worked_out(b64decode(captured["pickle"])) if captured["kind"] == "player" else []
        arithmetic = [(row, self._keep(b64decode(piece), ".bin")) for row, piece in pieces]
        addresses = {"view": view, "pickle": pickle, "arithmetic": arithmetic}
        return render("activity", kind=captured["kind"], **addresses)

    def _output(self, output: NotebookNode, cell: str, panels: bool) -> Markup | None:
        if output.output_type == "stream":
            # Warnings go to stderr, and name the folders of the computer that built the site.
            return printed(output.text) if output.name == "stdout" else None
        if output.output_type == "error":
            return printed(f"{output.ename}: {output.evalue}")
        data, text = output.data, output.data.get("text/plain", "")
        if ACTIVITY in data:
            return self.activity(data[ACTIVITY])
        if STILL in data:
            reason = data[STILL]["reason"]
            self.problems.append(f"the player of ({cell}), except as a still picture. {reason}")
            return snippet("aside", f"This is a still picture. It moves in the notebook. {reason}")
        if WIDGET in data:
            self.problems.append(f"the ipywidgets control of ({cell})")
            return snippet("aside", "This control works only in the notebook.")
        if kind := next((kind for kind in PICTURES if kind in data), None):
            metadata = output.metadata.get(kind, {})
            if not (metadata.get("alt") and metadata.get("described", True)):
                self.undescribed.append(f"the figure of ({cell})")
            if panels and data.get("text/html", "").startswith(PANELS):
                return self._panels(data["text/html"])
            return self._figure(kind, data[kind], metadata)
        if "text/html" in data and "<script" not in data["text/html"]:
            return snippet("result", map(Markup, self._blocks(from_html(data["text/html"]), {})))
        if markdown := data.get("text/markdown") or data.get("text/latex"):
            return Markup().join(map(Markup, self.prose(markdown)))
        if text and len(data) > 1:
            self.problems.append(f"the output of ({cell}), which needs a script, except as text")
        return printed(text) if text else None

    def _panels(self, html: str) -> Markup:
        figure = self._blocks(from_html(html), {})[0]
        figure["style"] = re.sub(r".*max-width", "--width", str(figure["style"]))
        for tile in figure("img"):
            tile["loading"] = "lazy"
        if not any(tile["alt"] for tile in figure("img")):
            figure("img")[0]["alt"] = UNDESCRIBED
        return Markup(figure)

    def _figure(self, kind: str, encoded: str, metadata: dict[str, Any]) -> Markup:
        width = height = None
        if kind == "image/svg+xml":
            contents = encoded.encode()
        else:
            contents = b64decode(encoded)
            pixels = Image.open(BytesIO(contents))
            width = metadata.get("width", pixels.width)
            height = round(width * pixels.height / pixels.width)
        path = self._keep(contents, mimetypes.guess_extension(kind))
        description = metadata.get("alt") or UNDESCRIBED
        return render("figure", path=path, description=description, width=width, height=height)

    def given(self, parcel: bytes) -> str:
        """The address of what an exercise is given, if it is given anything."""
        return self._keep(parcel, ".bin") if parcel else ""

    def _keep(self, contents: bytes, ending: str | None) -> str:
        path = f"files/{fingerprint({'': contents})}{ending or ''}"
        self.files[path] = contents
        return path

    def _blocks(self, soup: BeautifulSoup, attachments: Any) -> list[Tag]:
        for link in soup("a", href=True):
            self._redirect(link)
        for media in soup(["img", "video", "audio", "iframe"]):
            self._bring_in(media, attachments)
        for target in [*soup.find_all(id=True), *soup.find_all("a", attrs={"name": True})]:
            target["id"] = slug(str(target.get("id") or target["name"]))
        for table in soup("table"):
            table.wrap(soup.new_tag("div", attrs={"class": "table", "tabindex": "0"}))
            for heading in table("th"):
                if not heading.get_text(strip=True):
                    heading.name = "td"  # a screen reader would announce an empty heading
        for block in soup("pre"):
            block.attrs = {"class": "code", "tabindex": "0"}
        return paragraphs(soup)

    def _bring_in(self, media: Tag, attachments: Any) -> None:
        """A picture, a film or a sound becomes a file. One on another host becomes a link."""
        source = str(media.get("src") or (media.source and media.source.get("src")) or "")
        media.clear()
        if media.name != "iframe" and (path := self._media_file(source, attachments)):
            media["src"] = path
            if media.name != "img":
                media["controls"] = ""
            elif not media.get("alt") and not media.find_parent(class_="kt-panels"):
                self.undescribed.append(f"the picture {shorten(source, 40)}")
                media["alt"] = UNDESCRIBED
            return
        elsewhere = urlsplit(source).scheme in ("http", "https")
        words = str(media.get("alt") or media.get("title") or shorten(source, 60))
        reason = "it is on another host" if elsewhere else "there is no such picture"
        self.problems.append(f"{shorten(source, 60)}, because {reason}")
        if elsewhere and not media.find_parent("a"):
            media.name, media.attrs, media.can_be_empty_element = "a", {"href": source}, False
            media.string = words
        else:
            media.replace_with(words)

    def _media_file(self, source: str, attachments: Any) -> str | None:
        name = unquote(source.removeprefix("attachment:"))
        if source.startswith("attachment:") and name in attachments:
            kind, encoded = next(iter(attachments[name].items()))
            contents = encoded.encode() if "<svg" in encoded else b64decode(encoded)
        elif embedded := re.fullmatch(r"data:([^;,]+)([^,]*),(.*)", source, re.DOTALL):
            kind, contents = embedded[1], unquote_to_bytes(embedded[3])
            contents = b64decode(contents) if "base64" in embedded[2] else contents
        else:
            name, contents = self._own_file(source)
            kind = mimetypes.guess_type(name)[0] or ""
        if not contents or not kind.startswith(("image/", "video/", "audio/")):
            return None
        path = self._keep(contents, mimetypes.guess_extension(kind))
        if not urlsplit(source).scheme:
            self.pictures[name] = path
        return path

    def _own_file(self, address: str) -> tuple[str, bytes | None]:
        """The path from the notebook's folder to the file at this address, and its contents."""
        parts = urlsplit(address)
        path = PurePosixPath(unquote(parts.path))
        name, file = str(path), self.folder / path
        if parts.scheme or parts.netloc or path.is_absolute() or Path(name).drive:
            return name, None
        if any(part.startswith(".") and part != ".." for part in path.parts):
            return name, None
        if name in self.made:
            return name, self.made[name]
        return name, file.read_bytes() if file.is_file() else None

    @cached_property
    def _meanings(self) -> dict[str, str]:
        return glossary.meanings_beside(self.folder)

    def _redirect(self, link: Tag) -> None:
        """A link to a notebook goes to its page, and a link to any other file publishes it."""
        address = urlsplit(str(link["href"]))
        if address.scheme in ("http", "https", "mailto"):
            return
        place = f"#{slug(unquote(address.fragment))}" if address.fragment else ""
        name, contents = self._own_file(str(link["href"]))
        target = PurePosixPath(name)
        if not address.path and place:
            link["href"] = place
        elif name == glossary.FILE and (meaning := self._meanings.get(address.fragment)):
            title = meaning.replace("`", "")
            link.attrs |= {"href": glossary.PAGE + place, "class": "term", "title": title}
        elif target.suffix == ".ipynb" and target.stem in self.pages:
            link["href"] = f"{quote(target.stem)}.html{place}"
        elif target.suffix != ".ipynb" and contents is not None:
            path = self.linked[name] = f"files/{fingerprint({'': contents})}/{target.name}"
            self.files[path] = contents
            link.attrs |= {"href": quote(path), "download": ""}
        else:
            self.problems.append(f"the link to {shorten(name, 60)}, which is not on the site")
            link.unwrap()


def slug(heading: str) -> str:
    return "-".join(re.findall(r"\w+", heading.lower())) or "section"


def is_prediction(block: Tag) -> bool:
    return block.name == "blockquote" and bool(block.find("strong", string=re.compile("^Predict")))
