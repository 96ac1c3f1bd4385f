"""HTML."""

import re
from html import escape, unescape

from lxml import etree

from stylonet._core.errors import InputError
from stylonet.corpus import limits
from stylonet.corpus.decoding import decode
from stylonet.corpus.formats import outline
from stylonet.corpus.formats.css import hidden_elements
from stylonet.corpus.formats.markup import TOO_DEEP, Element, Flow, flatten
from stylonet.corpus.formats.parts import Sieve, by_name
from stylonet.corpus.model import Content

_FLOW = Flow(
    inline="a abbr b bdi bdo big cite code data del dfn em font i ins kbd mark nobr rb rp rt ruby "
    "s samp small span strike strong sub sup time tt u var wbr",
    spaced="br img q td th input math",
)
# As in a browser, an element that is not known to be a block lies within its line.
_BLOCKS = (
    "address article aside blockquote body caption center dd details dialog dir div dl dt fieldset "
    "figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hgroup hr legend li listing main "
    "menu nav ol p plaintext pre search section summary table tbody tfoot thead tr ul xmp"
)
_PART_OF_ELEMENT = by_name(
    {
        "scripts and styles": "script style noscript template svg iframe object audio video "
        "canvas noembed noframes epub:case",
        "navigation": "nav button select datalist textarea dialog search",
        "formulas": "math",
        "notes": "aside rt rp rtc",
        "deletions": "del",
    }
)
_KNOWN = {*f"{_FLOW.inline} {_FLOW.spaced} {_BLOCKS}".split(), *_PART_OF_ELEMENT}
# Classes and ids, as Project Gutenberg, Word, LibreOffice, pandoc and MediaWiki write them.
_PART_OF_CLASS = by_name(
    {
        "navigation": "navigation banner contentinfo toc landmarks msotoc1 msotoc2 msotoc3 "
        "mw-editsection ws-noexport",
        "page numbers": "pagenum pageno pagebreak",
        "notes": "footnote footnotes endnote endnotes rearnotes noteref fnanchor transnote tnote "
        "msofootnotetext msofootnotereference msoendnotetext msoendnotereference sdfootnote "
        "sdfootnoteanc sdendnote sdendnoteanc footnote-ref mw-ref mw-references-wrap",
        "front matter": "frontmatter titlepage copyright-page imprint",
        "back matter": "backmatter colophon",
        "Project Gutenberg's notices": "pg-boilerplate pg-header pg-footer",
    }
)
# ARIA's roles and EPUB's types have fixed meanings, whereas a class "index" may mean anything.
PART_OF_ROLE = _PART_OF_CLASS | by_name(
    {
        "navigation": "search toc-brief loi lot loa lov page-list pagelist backlink",
        "running heads": "pageheader pagefooter",
        "notes": "rearnote notes annotation annoref marginalia",
        "front matter": "cover title-page halftitlepage seriespage imprimatur dedication foreword "
        "preface acknowledgments acknowledgements contributors other-credits errata",
        "back matter": "afterword appendix bibliography credits glossary index",
        "speaker labels": "z3998:persona z3998:dramatis-personae",
        "stage directions": "z3998:stage-direction",
    }
)
# Outside these, a header or footer is the site's. An article's footer holds its tags and links.
_OWNERS = {
    "header": ("article", "section", "main", "blockquote", "figure"),
    "footer": ("section", "blockquote", "figure"),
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
    sieve = Sieve(keep)
    return sieve.content(running_text(parse_html(html), sieve))


def running_text(root: Element, sieve: Sieve, on_a_site: bool = True) -> str:
    """The text of a parsed page, which is changed on the way."""
    if root is None:
        return ""
    etree.strip_elements(root, "title", with_tail=False)
    hidden = set(hidden_elements(root))
    for element in list(root.iterdescendants("*")):
        tag = element.tag
        part = _marked_part(element) if element.keys() else None
        if on_a_site and tag in _OWNERS and not part:
            part = None if any(True for _ in element.iterancestors(*_OWNERS[tag])) else "navigation"
        part = part or _PART_OF_ELEMENT.get(tag)
        if tag not in _KNOWN:  # a site's own elements are mostly styled as blocks
            element.tag = "div" if "-" in tag else "span"
        # A body is hidden only until the page has loaded.
        if not part and tag != "body" and (element in hidden or _has_hidden_mark(element)):
            part = "hidden text"
        if not part:
            continue
        if sieve.removes(part, bool(len(element) or element.text)):
            element.clear(keep_tail=True)
        elif part == "notes":  # a note may touch the word that it follows
            element.text = f" {element.text or ''}"
    if outline.requested(sieve.keep):
        outline.mark_html(root)
    return flatten(root.getroottree(), _FLOW)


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


def _has_hidden_mark(element: Element) -> bool:
    """What is hidden "until found" is only folded away."""
    return element.get("hidden", "until-found").lower() != "until-found"


def _marked_part(element: Element) -> str | None:
    for attribute, value in element.items():
        if attribute in ("role", "epub:type"):
            parts = PART_OF_ROLE
        elif attribute in ("class", "id") and element.tag != "body":  # there, the site's layout
            parts = _PART_OF_CLASS
        else:
            continue
        for mark in value.lower().replace("doc-", "").split():
            if mark in parts:
                return parts[mark]
    return None
