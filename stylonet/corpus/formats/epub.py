"""EPUB books."""

import posixpath
from urllib.parse import unquote

from stylonet._core.errors import InputError
from stylonet.corpus.formats import web
from stylonet.corpus.formats.markup import Element
from stylonet.corpus.formats.package import Package
from stylonet.corpus.model import Content

_FRONT = ("cover", "title-page", "copyright-page", "toc")  # as an EPUB 2 guide calls them


def _values(root: Element, name: str, attribute: str) -> list[str]:
    return [element.get(attribute, "") for element in root.iter(f"{{*}}{name}")]


def extract(data: bytes, keep: tuple[str, ...]) -> Content:
    """The chapters in reading order, without what the book marks as front or back matter."""
    package = Package(data)
    index = "".join(_values(package.xml("META-INF/container.xml"), "rootfile", "full-path")[:1])
    book = package.xml(index)
    items = {item.get("id"): item for item in book.iter("{*}item")}
    front = {each.get("href") for each in book.iter("{*}reference") if each.get("type") in _FRONT}
    locked = []
    if "META-INF/encryption.xml" in package.names:
        locked = _values(package.xml("META-INF/encryption.xml"), "CipherReference", "URI")
    chapters, removed = [], set()
    for entry in book.iter("{*}itemref"):
        if (item := items.get(entry.get("idref"))) is None:
            raise InputError(f"it is damaged: its chapter {entry.get('idref')} is missing.")
        href = item.get("href", "")
        path = posixpath.normpath(posixpath.join(posixpath.dirname(index), unquote(href)))
        if path in map(unquote, locked):
            raise InputError("it is locked against copying (DRM). Use an unlocked edition.")
        if "nav" in item.get("properties", "").split():
            removed.add("navigation")
        elif href in front and "front" not in keep:
            removed.add("front matter")
        elif entry.get("linear") == "no" and "notes" not in keep:
            removed.add("pages outside the reading order")
        elif not item.get("media-type", "").startswith("image/"):
            chapter = web.extract(package.read(path), keep)
            chapters.append(chapter.text)
            removed.update(chapter.removed)
    return Content("\n\n".join(chapters), removed=tuple(sorted(removed)))
