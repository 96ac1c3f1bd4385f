"""OpenDocument text, as LibreOffice saves it."""

from stylonet._core.errors import InputError
from stylonet.corpus.formats import outline
from stylonet.corpus.formats.markup import Element, Flow, flatten, local_name
from stylonet.corpus.formats.package import Package, empty, inherited
from stylonet.corpus.formats.parts import Sieve, by_name
from stylonet.corpus.model import Content

_NAMESPACE = "urn:oasis:names:tc:opendocument:xmlns:text:1.0"
_TEXT = f"{{{_NAMESPACE}}}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_DRAWING = "{urn:oasis:names:tc:opendocument:xmlns:drawing:1.0}"
_SVG = "{urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0}"
_MANIFEST = "META-INF/manifest.xml"
# All text lies in paragraphs and headings. Fields, marks and the like lie within their words.
_FLOW = Flow(inline="span", spaced="s tab line-break")
_PARAGRAPHS = (_TEXT + "p", _TEXT + "h")
_PLAIN = {*_PARAGRAPHS, *(_TEXT + name for name in f"{_FLOW.inline} {_FLOW.spaced}".split())}
_PART_OF = by_name(
    {
        "notes": "note note-ref ruby-text",
        "comments": "annotation",
        "navigation": "table-of-content alphabetical-index illustration-index table-index "
        "object-index user-index",
        "back matter": "bibliography",
        "page numbers": "page-number page-count page-continuation",
        "placeholders": "placeholder",
        "hidden text": "covered-table-cell",
        "scripts and styles": "script",
    }
)
_NEVER_TEXT = {
    *(_TEXT + name for name in ("tracked-changes", "note-citation", "number")),
    _TEXT + "bibliography-source",
    *(_SVG + name for name in ("title", "desc")),  # descriptions of pictures
    *(_DRAWING + name for name in ("image", "object", "object-ole")),
}


def extract(data: bytes, keep: tuple[str, ...]) -> Content:
    """The body with its tracked changes accepted."""
    package, sieve = Package(data), Sieve(keep)
    if _MANIFEST in package.names and b":encryption-data" in package.read(_MANIFEST):
        raise InputError("it is locked with a password. Save it without one.")
    root = package.xml("content.xml")
    hiding = _hiding_styles(package, root)
    body = next(root.iterchildren("{*}body"), root)
    if hiding:
        _hide_by_style(body, hiding, sieve)
    unusual = [each for each in body.iterdescendants("*") if each.tag not in _PLAIN]
    if next(body.iter(_TEXT + "deletion"), None) is not None:
        sieve.removes("deletions")
    for element in unusual:
        if element.getparent() is None:  # it went with what held it
            continue
        tag, name = element.tag, local_name(element)
        part = _PART_OF.get(name)
        if element.get(_TEXT + "display") == "none" or element.get(_TEXT + "is-hidden") == "true":
            part = "hidden text"
        paragraph = next(element.iterancestors(*_PARAGRAPHS), None)
        if part and name == "hidden-paragraph" and paragraph is not None:
            element = paragraph
        if tag in _NEVER_TEXT or (part and sieve.removes(part, any(element.itertext()))):
            empty(element)
        elif paragraph is not None and (tag.startswith(_DRAWING) or name == "note"):
            paragraph.extend(list(element))  # it may be anchored in the middle of a word
        if element is not paragraph:
            element.tag = _TEXT + "span"
    if outline.requested(keep):
        outline.mark_odt(body)
    return sieve.content(flatten(body, _FLOW, _NAMESPACE))


def _hiding_styles(package: Package, content: Element) -> set[str]:
    roots = [content]
    if "styles.xml" in package.names and b':display="none"' in package.read("styles.xml"):
        roots += package.xml("styles.xml").iterchildren("{*}styles")
    styles = {}
    for root in reversed(roots):
        for style in root.iter(_STYLE + "style"):
            properties = style.find(_STYLE + "text-properties")
            display = None if properties is None else properties.get(_TEXT + "display")
            parent = style.get(_STYLE + "parent-style-name")
            styles[style.get(_STYLE + "name")] = parent, display and display == "none"
    return inherited(styles)


def _hide_by_style(body: Element, hiding: set[str], sieve: Sieve) -> None:
    for element in list(body.iter(*_PARAGRAPHS, _TEXT + "span")):
        if element.get(_TEXT + "style-name") in hiding and sieve.removes("hidden text"):
            element.clear(keep_tail=True)
