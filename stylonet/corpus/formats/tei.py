"""TEI, as in ELTeC and DraCor, and other XML."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from lxml import etree

from stylonet._core.errors import InputError, some
from stylonet.corpus.formats import AS_WRITTEN, outline, scans, tei_readings, tei_tokens, web
from stylonet.corpus.formats.markup import Element, flatten, local_name, parse_xml
from stylonet.corpus.formats.tei_divisions import mark_divisions
from stylonet.corpus.formats.tei_flow import flow, with_line_ends, with_plain_lines
from stylonet.corpus.formats.tei_header import described
from stylonet.corpus.model import Content

# What is not the author's running text: its name in messages, its part in --keep-parts, its
# elements, and more whose names may mean something else in XML that is not TEI.
_REMOVED = (
    ("front matter", "front", "front", ""),
    ("back matter", "back", "back", ""),
    (
        "notes",
        "notes",
        "note noteGrp bibl listBibl",
        "rt biblStruct biblFull msDesc listPerson listPlace listOrg listEvent listRelation",
    ),
    ("headings", "headings", "head trailer", ""),
    ("captions", "headings", "", "figure"),
    ("speaker labels", "speakers", "speaker castList", ""),
    ("stage directions", "stage", "stage", "set sound camera view caption tech writing"),
    (
        "editorial marks",
        None,
        "gap figDesc desc fw del surplus",
        "secl metamark index wit witDetail listWit listApp certainty precision respons interp "
        "interpGrp spanGrp linkGrp joinGrp fs fLib fvLib timeline listTranspose",
    ),
    ("formulas and music", None, "", "formula notatedMusic binaryObject"),
    ("scripts and styles", None, "script style", ""),
)
_OUTSIDE = ("{*}teiHeader", "{*}standOff", "{*}facsimile", "{*}fsdDecl")
_NAMESPACE = "http://www.tei-c.org/ns/1.0"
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
    root, encoding = parse_xml(with_plain_lines(data), stated)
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
    tei_readings.fill_glyphs(root)
    if data.rfind(b"copyOf") > 0 or b"\0" in data[:4]:
        tei_readings.fill_copies(root, len(data))
    content = content_of(root, keep)
    return replace(content, encoding=encoding, removed=tuple(sorted({*removed, *content.removed})))


def content_of(root: Element, keep: tuple[str, ...]) -> Content:
    """The author's words in one element, such as a speech. The element is changed."""
    namespace, kind = etree.QName(root).namespace, local_name(root)
    prefix, as_written = f"{{{namespace}}}" if namespace else "", AS_WRITTEN in keep
    is_tei = namespace == _NAMESPACE or kind in _ROOTS
    without = _left_out(keep, is_tei)
    tei_readings.settle(root, prefix, as_written=as_written, with_notes="notes" in keep)
    if unit := outline.requested(keep):
        mark_divisions(root, unit, without)
    removed = set(_remove_outside(root))
    called = {prefix + name: called for name, called in without.items()}
    removed.update(_parts_present(root, called))
    if is_tei and next(root.iter(prefix + "w"), None) is not None:
        for element in list(root.iterdescendants(*called)) if removed else ():
            element.clear(keep_tail=True)  # so that the tokens in the tree are those in the text
        tokens, inner = tei_tokens.outermost_tokens(root, prefix)
        flat = flatten(root, flow(is_tei=True, tokenised=True), namespace, tuple(without))
        text, annotation = tei_tokens.running_text(flat, tokens, inner, as_written=as_written)
        return Content(text, "", tuple(sorted(removed)), annotation)
    flat = flatten(root, flow(is_tei=is_tei, tokenised=False), namespace, tuple(without))
    return Content(with_line_ends(flat), "", tuple(sorted(removed)))


@cache
def _left_out(keep: tuple[str, ...], is_tei: bool) -> dict[str, str]:
    """The names of the elements that do not count, and what messages call each."""
    return {
        name: called
        for called, part, names, of_tei in _REMOVED
        if part not in keep
        for name in names.split() + of_tei.split() * is_tei
    }


def _remove_outside(root: Element) -> Iterator[str]:
    search = root.iterchildren if local_name(root) == "TEI" else root.iterdescendants
    for part in list(search(*_OUTSIDE, "{*}sourceDoc")):
        if local_name(part) != "sourceDoc":
            yield "the TEI header"
        elif any(map(_has_words, part.getparent().iterchildren("{*}text"))):
            yield "the transcription by pages (sourceDoc)"
        else:
            continue
        part.clear(keep_tail=True)


def _has_words(element: Element) -> bool:
    return any(map(str.strip, element.itertext()))


def _parts_present(root: Element, called: dict[str, str]) -> Iterator[str]:
    """Each search stops at its first find, so that a play's every speaker need not be visited."""
    while called and (found := next(root.iterdescendants(*called), None)) is not None:
        part = called[found.tag]
        called = {tag: other for tag, other in called.items() if other != part}
        yield part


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
    if len(authors := {described(header).get("author", "unknown") for header in headers}) > 1:
        raise InputError(
            f"it holds works by several authors ({some(sorted(authors), 3)}). "
            "Save each <TEI> element as a file of its own."
        )
