"""HTML."""

import re
from html import escape, unescape

from lxml import etree

from stylonet._core.errors import InputError
from stylonet.corpus import limits
from stylonet.corpus.decoding import decode
from stylonet.corpus.formats import outline
from stylonet.corpus.formats.markup import TOO_DEEP, Element, Flow, flatten
from stylonet.corpus.model import Content

_FLOW = Flow(
    inline="a abbr b bdi bdo big cite code data del dfn em font i ins kbd mark nobr rb rp rt ruby "
    "s samp small span strike strong sub sup time tt u var wbr",
    spaced="br img q td th",
)
# Names of elements, and then classes, ids, roles and EPUB types; with their part in --keep-parts.
_ELEMENTS = {
    name: (part, called)
    for names, part, called in (
        ("script style noscript template svg iframe object", None, "scripts and styles"),
        ("nav footer button select textarea", None, "navigation"),
        ("aside rt rp", "notes", "notes"),
        ("del", None, "deletions"),
    )
    for name in names.split()
}
_MARKS = {
    name: (part, called)
    for names, part, called in (
        ("navigation banner contentinfo toc landmarks", None, "navigation"),
        ("pagenum pageno pagebreak", None, "page numbers"),
        ("footnote footnotes endnote endnotes rearnotes noteref fnanchor", "notes", "notes"),
        ("transnote tnote", "notes", "notes"),
        ("frontmatter titlepage copyright-page imprint", "front", "front matter"),
        ("backmatter colophon", "back", "back matter"),
        ("pg-boilerplate pg-header pg-footer", "gutenberg", "Project Gutenberg's notices"),
    )
    for name in names.split()
}

# lxml's Windows wheels have libxml2 2.11. It knows only HTML 4's entities, takes &#146; for a
# control code, and sets no limit on depth.
_BEFORE_HTML5 = etree.LIBXML_VERSION < (2, 14)
_REFERENCE = re.compile(r"&(?!(?:amp|lt|gt|quot);)(?:#\d{1,20}|#[xX]\w{1,20}|\w{2,32});?", re.ASCII)
_BEYOND_THE_LIMIT = "/*" * (limits.XML_DEPTH + 1)


def extract(data: bytes, keep: tuple[str, ...], stated: str | None = None) -> Content:
    """The page's visible text, without its navigation and notes."""
    source = decode(data, stated)
    page = from_html(source.text, keep)
    return Content(page.text, source.encoding, page.removed)


def from_html(html: str, keep: tuple[str, ...]) -> Content:
    """`extract`, for HTML that is decoded already."""
    if (root := parse_html(html)) is None:
        return Content("")
    etree.strip_elements(root, "title", with_tail=False)
    if outline.requested(keep):
        outline.mark_html(root)
    removed = set()
    for element in list(root.iterdescendants("*")):
        if (kind := _kind(element)) and kind[0] not in keep:
            if len(element) or element.text:
                removed.add(kind[1])
            element.clear(keep_tail=True)
    return Content(flatten(root.getroottree(), _FLOW), removed=tuple(sorted(removed)))


def parse_html(html: str) -> Element:
    """The root element, if there is any."""
    if _BEFORE_HTML5:
        html = _REFERENCE.sub(lambda reference: escape(unescape(reference[0])), html)
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, no_network=True)
    root = etree.fromstring(html.encode(errors="replace"), parser)
    # The parser mends what it can, but gives up silently on the rest of a page nested too deeply.
    gave_up = any("depth" in error.message for error in parser.error_log.filter_from_fatals())
    if gave_up or (_BEFORE_HTML5 and root is not None and root.xpath(_BEYOND_THE_LIMIT)):
        raise InputError(TOO_DEEP)
    return root


def _kind(element: Element) -> tuple[str | None, str] | None:
    if element.tag == "header":  # a site's banner, unless it heads an article or chapter
        inside = next(element.iterancestors("article", "section", "main"), None)
        return _ELEMENTS["nav"] if inside is None else None
    for attribute, value in element.items():
        # A body's classes describe the site's layout, not the body.
        if attribute in ("role", "epub:type") or (
            attribute in ("class", "id") and element.tag != "body"
        ):
            for mark in value.lower().replace("doc-", "").split():
                if mark in _MARKS:
                    return _MARKS[mark]
    return _ELEMENTS.get(element.tag)
