"""TEI, as in ELTeC and DraCor, and other XML."""

from collections.abc import Iterator

from lxml import etree

from stylonet._core.errors import InputError, some
from stylonet.corpus.formats import outline, scans, web
from stylonet.corpus.formats.markup import (
    Element,
    Flow,
    flatten,
    local_name,
    parse_xml,
)
from stylonet.corpus.formats.tei_divisions import mark_divisions
from stylonet.corpus.formats.tei_header import described
from stylonet.corpus.model import Content

_FLOW = Flow(
    inline="hi emph foreign title corr sic reg orig abbr expan ex am choice subst add del supplied "
    "unclear damage surplus app lem rdg seg c g pc m name persName placeName orgName geogName rs "
    "date time num measure term mentioned soCalled distinct ref ptr anchor pb cb milestone note fw "
    "b i u em strong span a sub sup sc italic bold",
    spaced="l lb br w s phr cl q said quote cit gap space caesura cell label stage speaker "
    "forename surname roleName addName nameLink genName",
)
# What is not the author's running text: its name in messages, its part in --keep-parts, elements.
_REMOVED = {
    "front matter": ("front", ("front",)),
    "back matter": ("back", ("back",)),
    "notes": ("notes", ("note", "noteGrp", "bibl", "listBibl")),
    "headings": ("headings", ("head", "trailer")),
    "speaker labels": ("speakers", ("speaker", "castList")),
    "stage directions": ("stage", ("stage",)),
    "editorial marks": (None, ("gap", "figDesc", "desc", "fw", "del", "surplus")),
    "scripts and styles": (None, ("script", "style")),
}
_OUTSIDE = ("{*}teiHeader", "{*}standOff", "{*}facsimile")
_DIVISIONS = {"titlepage": "front", "liminal": "front", "contents": "front", "notes": "noteGrp"}
_SECOND_READINGS = ("sic", "orig", "abbr", "rdg", "rdgGrp", "note")
_ROOTS = ("TEI", "TEI.2", "teiCorpus")
_SAVE_AGAIN = "it is a word processor's XML. Save it as .docx or .odt."
_UNREAD = {  # by the root's namespace
    "http://www.loc.gov/METS": "it is METS, which only lists a scan's files. Remove it.",
    "http://schemas.microsoft.com/office/2006/xmlPackage": _SAVE_AGAIN,
    "http://schemas.microsoft.com/office/word/2003/wordml": _SAVE_AGAIN,
    "urn:oasis:names:tc:opendocument:xmlns:office:1.0": _SAVE_AGAIN,
}
_HEADERS = ("teiheader", "header", "meta", "metadata", "info", "articleinfo", "bookinfo")
_FACTS = ("author", "title", "date", "year", "id", "url", "source")
_BODIES = ("body", "text", "content")


def extract(data: bytes, keep: tuple[str, ...], stated: str | None = None) -> Content:
    """The body, without what editors added."""
    root, encoding = parse_xml(data, stated)
    kind = local_name(root)
    if kind == "html":
        return web.extract(data, keep, stated)
    if kind in ("alto", "PcGts"):
        return scans.content(root, encoding, keep)
    if complaint := _UNREAD.get((etree.QName(root).namespace or "").rstrip("/")):
        raise InputError(complaint)
    if kind == "teiCorpus":
        _require_one_author(root)
    removed = set() if kind in _ROOTS else _remove_description(root)
    namespace = etree.QName(root).namespace
    prefix = f"{{{namespace or ''}}}"
    unsettled = ["div", "ref", "choice", "app", "subst"] + ["note"] * ("notes" in keep)
    breaks = root.iterdescendants(prefix + "lb", prefix + "pb")
    within_words = [each for each in breaks if each.get("break") == "no"]
    for element in [*root.iterdescendants(*(prefix + name for name in unsettled)), *within_words]:
        if like := _settled(element, local_name(element)):
            element.tag = prefix + like
    without = {
        name: called
        for called, (part, names) in _REMOVED.items()
        if part not in keep
        for name in names
    }
    if unit := outline.requested(keep):
        mark_divisions(root, unit, without)
    for part in list((root.iterchildren if kind == "TEI" else root.iterdescendants)(*_OUTSIDE)):
        removed.add("the TEI header")
        part.clear(keep_tail=True)
    removed.update(
        _parts_present(root, {prefix + name: called for name, called in without.items()})
    )
    return Content(
        flatten(root, _FLOW, namespace, tuple(without)), encoding, tuple(sorted(removed))
    )


def _parts_present(root: Element, called: dict[str, str]) -> Iterator[str]:
    """Each search stops at its first find, so that a play's every speaker need not be visited."""
    while called and (found := next(root.iterdescendants(*called), None)) is not None:
        part = called[found.tag]
        called = {tag: other for tag, other in called.items() if other != part}
        yield part


def _settled(element: Element, name: str) -> str | None:
    """For an element whose fate depends on its attributes or content: the name of its like."""
    if name == "div":
        return _DIVISIONS.get(element.get("type", "").lower())
    if name == "ref":
        return "note" if len(element.text or "") < 4 and not len(element) else None
    if name == "note":
        return "p"  # a note that is kept must not run into the word before it
    if name in ("lb", "pb"):
        return _join_across(element)
    # The readings of one place: keep the editor's, with no space around it.
    readings = sorted(element.iterchildren("*"), key=lambda r: local_name(r) in _SECOND_READINGS)
    element.text = None
    for reading in readings:
        reading.tail = None
    element[:] = readings if name == "subst" else readings[:1]
    return None


def _join_across(line_break: Element) -> str:
    before = line_break.getprevious()
    holder, slot = (line_break.getparent(), "text") if before is None else (before, "tail")
    setattr(holder, slot, (getattr(holder, slot) or "").rstrip().removesuffix("-"))
    line_break.tail = (line_break.tail or "").lstrip()
    return "anchor"


def _remove_description(root: Element) -> set[str]:
    """XML of no known scheme: drop headers, and the fields that stand beside a body."""
    removed = set()
    bodies = list(root.iterdescendants(*(f"{{*}}{name}" for name in _BODIES)))
    for parent in {root, *(body.getparent() for body in bodies)}:
        children = list(parent.iterchildren("*"))
        length = {child: len("".join(child.itertext())) for child in children}
        in_body = sum(length[child] for child in children if local_name(child) in _BODIES)
        for child in children:
            name = local_name(child)
            beside = name not in (*_BODIES, "front", "back") and 2 * in_body > sum(length.values())
            if beside or name.lower() in (*_HEADERS, *_FACTS):
                removed.add(f"<{name}>")
                child.clear(keep_tail=True)
    return removed


def _require_one_author(root: Element) -> None:
    headers = root.iterfind("{*}TEI/{*}teiHeader")
    if len(authors := {described(header).get("author", "") for header in headers}) > 1:
        raise InputError(
            f"it holds works by several authors ({some(sorted(authors), 3)}). "
            "Save each <TEI> element as a file of its own."
        )
