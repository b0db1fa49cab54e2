"""A site as a SCORM 1.2 package. In a learning platform, ``scripts/scorm.js`` reports the work."""

from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement, indent, tostring
from zipfile import ZIP_DEFLATED, ZipFile

from ..files import replacing
from ..words import shorten
from .pages import Page
from .third_party import Files

NAMESPACES = {
    "xmlns": "http://www.imsproject.org/xsd/imscp_rootv1p1p2",
    "xmlns:adlcp": "http://www.adlnet.org/xsd/adlcp_rootv1p2",
}
LONGEST_TITLE = 200  # characters, by the standard


def write_package(files: Files, title: str, pages: Sequence[Page], path: Path) -> None:
    """The site's own files, and a manifest that makes each page an item of the course."""
    files = {name: contents for name, contents in files.items() if not name.startswith(".")}
    with replacing(path) as draft, ZipFile(draft, "w", ZIP_DEFLATED) as package:
        package.writestr("imsmanifest.xml", _manifest(title, pages, list(files)))
        for name, contents in files.items():
            package.writestr(name, contents)


def _manifest(title: str, pages: Sequence[Page], names: list[str]) -> bytes:
    manifest = Element("manifest", NAMESPACES, identifier=_identifier("course", title))
    metadata = SubElement(manifest, "metadata")
    SubElement(metadata, "schema").text = "ADL SCORM"
    SubElement(metadata, "schemaversion").text = "1.2"
    organizations = SubElement(manifest, "organizations", default="contents")
    contents = SubElement(organizations, "organization", identifier="contents")
    SubElement(contents, "title").text = shorten(title, LONGEST_TITLE)
    resources = SubElement(manifest, "resources")

    for page in pages:
        item_id, page_id = _identifier("item", page.file), _identifier("page", page.file)
        item = SubElement(contents, "item", identifier=item_id, identifierref=page_id)
        SubElement(item, "title").text = shorten(page.title, LONGEST_TITLE)
        # An "sco" reports to the platform. An "asset" is only shown.
        resource = _resource(resources, page_id, "asset" if page.is_slides else "sco", [page.file])
        resource.set("href", page.address)
        SubElement(resource, "dependency", identifierref="shared")
    items = {page.file for page in pages}
    _resource(resources, "shared", "asset", [name for name in names if name not in items])

    indent(manifest)
    return tostring(manifest, encoding="utf-8", xml_declaration=True)


def _resource(resources: Element, identifier: str, kind: str, names: list[str]) -> Element:
    attributes = {"identifier": identifier, "type": "webcontent", "adlcp:scormtype": kind}
    resource = SubElement(resources, "resource", attributes)
    for name in names:
        SubElement(resource, "file", href=quote(name))
    return resource


def _identifier(kind: str, name: str) -> str:
    """A platform files scores under this, so it must stay the same when lessons are added."""
    return f"{kind}-{sha256(name.encode()).hexdigest()[:12]}"
