"""Markdown, code and outputs as HTML that runs no script and asks no other host for anything."""

import mimetypes
import re
from base64 import b64decode
from dataclasses import dataclass, field
from functools import cache
from html import escape
from io import BytesIO
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup, Comment, Tag
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from PIL import Image

from .capture import ACTIVITY
from .listings import printed
from .third_party import Files, fingerprint

ACTIVE = ["script", "style", "link", "meta", "base", "iframe", "object", "embed", "form"]
PICTURES = ("image/png", "image/jpeg", "image/gif", "image/svg+xml")


@cache
def templates() -> Environment:
    loader = PackageLoader("kmeans_teach.site")
    return Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def render(template: str, **values: Any) -> Markup:
    return Markup(templates().get_template(f"{template}.html").render(values))


class _Renderer(IPythonRenderer):
    """Marks each formula, so that no other "$" on the page can be taken for one."""

    def inline_math(self, body: str) -> str:
        return f'<span class="maths">{escape(body)}</span>'

    def block_math(self, body: str) -> str:
        return f'<span class="maths displayed" tabindex="0">{escape(body)}</span>'

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")


@dataclass
class Converter:
    """Converts the cells of one notebook, and collects the files that the HTML refers to."""

    folder: Path  # where the notebook's own pictures are
    pages: list[str]  # the names of the notebooks that have a page
    files: Files = field(default_factory=dict)

    def prose(self, markdown: str, attachments: Any = None) -> list[Tag]:
        """Its paragraphs, headings and so on."""
        renderer = _Renderer(
            escape=False,
            embed_images=True,
            exclude_anchor_links=True,
            path=str(self.folder),
            attachments=attachments,
        )
        soup = self._cleaned(MarkdownWithMath(renderer).render(markdown))
        return [
            child if isinstance(child, Tag) else child.wrap(soup.new_tag("p"))
            for child in list(soup.children)
            if str(child).strip()
        ]

    def outputs(self, cell: NotebookNode) -> list[Markup]:
        return [html for output in cell.outputs if (html := self._output(output))]

    def activity(self, captured: dict[str, str]) -> Markup:
        view = self._keep(captured["view"].encode(), ".json")
        pickle = self._keep(b64decode(captured["pickle"]), ".bin")
        return render("activity", kind=captured["kind"], view=view, pickle=pickle)

    def _output(self, output: NotebookNode) -> Markup | None:
        if output.output_type == "stream":
            # Warnings go to stderr, and name the folders of the computer that built the site.
            return printed(output.text) if output.name == "stdout" else None
        if output.output_type == "error":
            return printed(f"{output.ename}: {output.evalue}")
        data, text = output.data, output.data.get("text/plain", "")
        if ACTIVITY in data:
            return self.activity(data[ACTIVITY])
        if "application/vnd.jupyter.widget-view+json" in data:
            return Markup('<p class="aside">This control works only in the notebook.</p>')
        if kind := next((kind for kind in PICTURES if kind in data), None):
            return self._picture(kind, data[kind], text, output.metadata.get(kind, {}))
        if "text/html" in data and "<script" not in data["text/html"]:
            return Markup('<div class="result">{}</div>').format(
                Markup(self._cleaned(data["text/html"]))
            )
        if markdown := data.get("text/markdown") or data.get("text/latex"):
            return Markup("".join(map(str, self.prose(markdown))))
        return printed(text) if text else None

    def _picture(self, kind: str, encoded: str, text: str, size: dict[str, int]) -> Markup:
        width = height = None
        if kind == "image/svg+xml":
            contents = encoded.encode()
        else:
            contents = b64decode(encoded)
            pixels = Image.open(BytesIO(contents))
            width = size.get("width", pixels.width)
            height = round(width * pixels.height / pixels.width)
        path = self._keep(contents, mimetypes.guess_extension(kind))
        described = re.fullmatch(r"<\w+: (.+)>", text, re.DOTALL)  # as our own figures are
        description = described[1] if described else text.strip("<>") or "A figure"
        return render("figure", path=path, description=description, width=width, height=height)

    def _keep(self, contents: bytes, ending: str | None) -> str:
        path = f"files/{fingerprint({'': contents})}{ending or ''}"
        self.files[path] = contents
        return path

    def _cleaned(self, html: str) -> BeautifulSoup:
        soup = BeautifulSoup(html, "html.parser")
        for unseen in [*soup(ACTIVE), *soup(string=lambda text: isinstance(text, Comment))]:
            unseen.extract()
        for tag in soup():
            tag.attrs = {name: v for name, v in tag.attrs.items() if not name.startswith("on")}
        for image in soup("img"):
            self._bring_in(image)
        for link in soup("a", href=True):
            self._redirect(link)
        for table in soup("table"):
            table.wrap(soup.new_tag("div", attrs={"class": "table", "tabindex": "0"}))
            for heading in table("th"):
                if not heading.get_text(strip=True):
                    heading.name = "td"  # a screen reader would announce an empty heading
        for block in soup("pre"):
            block.attrs = {"class": "code", "tabindex": "0"}
        return soup

    def _bring_in(self, image: Tag) -> None:
        """An embedded picture becomes a file. One from anywhere else becomes a link."""
        source = str(image.get("src", ""))
        embedded = re.fullmatch(r"data:([^;]+);base64,(.*)", source, re.DOTALL)
        if embedded and embedded[1].startswith("image/"):
            ending = mimetypes.guess_extension(embedded[1])
            image["src"] = self._keep(b64decode(unquote(embedded[2])), ending)
        else:
            words = str(image.get("alt") or "A picture")
            image.name, image.attrs, image.can_be_empty_element = "a", {"href": source}, False
            image.string = words

    def _redirect(self, link: Tag) -> None:
        """A link to a notebook goes to its page. One to a file that is not published is dropped."""
        address = urlsplit(str(link["href"]))
        target = Path(unquote(address.path))
        if address.scheme in ("http", "https", "mailto"):
            return
        place = f"#{slug(unquote(address.fragment))}" if address.fragment else ""
        if not address.path and place:
            link["href"] = place
        elif target.suffix == ".ipynb" and target.stem in self.pages:
            link["href"] = f"{quote(target.stem)}.html{place}"
        else:
            link.unwrap()


def slug(heading: str) -> str:
    return "-".join(re.findall(r"\w+", heading.lower())) or "section"


def is_prediction(block: Tag) -> bool:
    return block.name == "blockquote" and bool(block.find("strong", string=re.compile("^Predict")))
