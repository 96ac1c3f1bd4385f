"""EPUB books."""

from collections import defaultdict
from functools import cache

from stylonet._core.errors import InputError
from stylonet.corpus.decoding import decode
from stylonet.corpus.formats import web
from stylonet.corpus.formats.markup import Element
from stylonet.corpus.formats.package import Package, resolved
from stylonet.corpus.formats.parts import Sieve
from stylonet.corpus.model import Content

_START = ("bodymatter", "text")  # as EPUB 3 and EPUB 2 call the place where the work begins


def _values(root: Element, name: str, attribute: str) -> list[str]:
    return [element.get(attribute, "") for element in root.iter(f"{{*}}{name}")]


def extract(data: bytes, keep: tuple[str, ...]) -> Content:
    """The chapters in reading order, without what the book marks as front or back matter."""
    package, sieve = Package(data), Sieve(keep)
    index = "".join(_values(package.xml("META-INF/container.xml"), "rootfile", "full-path")[:1])
    book = package.xml(index)
    items = {item.get("id"): item for item in book.iter("{*}item")}
    locked: set[str] = set()
    if "META-INF/encryption.xml" in package.names:
        encryption = package.xml("META-INF/encryption.xml")
        locked.update(map(resolved, _values(encryption, "CipherReference", "URI")))
    readable = package.names - locked

    @cache
    def style_sheet(path: str) -> str:
        return package.read(path).decode("utf-8-sig", "replace") if path in readable else ""

    landmarks = _landmarks(package, index, book, readable)
    chapters = []
    for name, entry in {each.get("idref"): each for each in book.iter("{*}itemref")}.items():
        if (item := items.get(name)) is None:
            raise InputError(f"it is damaged: its chapter {name} is missing.")
        if "html" not in item.get("media-type", ""):
            item = items.get(item.get("fallback", ""), item)
        path = resolved(item.get("href", ""), index)
        if path in locked:
            raise InputError("it is locked against copying (DRM). Use an unlocked edition.")
        if (
            sieve.removes("navigation" if _is_navigation(item) else _whole_part(landmarks[path]))
            or (entry.get("linear") == "no" and sieve.removes("pages outside the reading order"))
            or item.get("media-type", "").startswith("image/")
            or (page := _page(package, path)) is None
        ):
            continue
        for link in list(page.iter("link")):
            if link.get("rel", "").lower() == "stylesheet":
                link.tag, link.text = "style", style_sheet(resolved(link.get("href", ""), path))
        if marked := {anchor: kind for anchor, kind in landmarks[path] if anchor}:
            for element in page.xpath("//*[@id][not(@role)]"):
                element.set("role", marked.get(element.get("id"), ""))
        chapters.append(web.running_text(page, sieve, on_a_site=False))
    return sieve.content("\n\n".join(chapters))


def _page(package: Package, path: str) -> Element:
    return web.parse_html(decode(package.read(path)).text)


def _is_navigation(item: Element) -> bool:
    return "nav" in item.get("properties", "").split()


def _landmarks(
    package: Package, index: str, book: Element, readable: frozenset[str]
) -> dict[str, list[tuple[str, str]]]:
    """For each file, the anchors that the book's guide or landmarks name, with their kinds."""
    links = [(index, each.get("href"), each.get("type")) for each in book.iter("{*}reference")]
    for item in filter(_is_navigation, book.iter("{*}item")):
        path = resolved(item.get("href", ""), index)
        if path in readable and (page := _page(package, path)) is not None:
            for nav in page.iter("nav"):
                if "landmarks" in nav.get("epub:type", "").split():
                    links += [(path, a.get("href"), a.get("epub:type")) for a in nav.iter("a")]
    found = defaultdict(list)
    for base, address, kinds in links:
        for kind in kinds.lower().split() if address and kinds else ():
            found[resolved(address, base)].append((address.partition("#")[2], kind))
    return found


def _whole_part(landmarks: list[tuple[str, str]]) -> str | None:
    """The part that a whole file is, unless the work itself begins in it."""
    if any(kind in _START for _, kind in landmarks):
        return None
    parts = (web.PART_OF_ROLE.get(kind) for anchor, kind in landmarks if not anchor)
    return next(filter(None, parts), None)
