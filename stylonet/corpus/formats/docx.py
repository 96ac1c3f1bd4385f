"""Word documents."""

from lxml import etree

from stylonet.corpus.formats import outline
from stylonet.corpus.formats.markup import Element
from stylonet.corpus.formats.package import Package
from stylonet.corpus.model import Content

_MARKS = {"p": "\n\n", "br": "\n", "cr": "\n", "tab": " ", "ptab": " ", "noBreakHyphen": "-"}


def extract(data: bytes, keep: tuple[str, ...]) -> Content:
    """The body with its tracked changes accepted. Notes and page headers are parts of their own."""
    package = Package(data)
    relations = package.xml("_rels/.rels").iterchildren("*")
    main = [each.get("Target") for each in relations if each.get("Type", "").endswith("Document")]
    document = package.xml(main[0].lstrip("/") if main else "word/document.xml")
    if outline.requested(keep):
        outline.mark_docx(document, package)
    removed = []
    if next(document.iter("{*}delText"), None) is not None:
        removed.append("deletions")
    if next(document.iter("{*}headerReference", "{*}footerReference"), None) is not None:
        removed.append("running heads")
    if "word/comments.xml" in package.names:
        removed.append("comments")
    parts = [document]
    for kind in ("footnote", "endnote"):
        if next(document.iter(f"{{*}}{kind}Reference"), None) is not None:
            if "notes" in keep:
                parts.append(package.xml(f"word/{kind}s.xml"))
            else:
                removed.append("notes")
    return Content("".join(map(_text, parts)), removed=tuple(sorted(set(removed))))


def _text(root: Element) -> str:
    # A text box is stored twice, the second time for older programs; so is text that was moved.
    etree.strip_elements(root, "{*}Fallback", "{*}moveFrom")
    prefix = root.tag.rpartition("}")[0] + "}"
    marks = {prefix + name: mark for name, mark in _MARKS.items()}
    return "".join(
        [marks.get(each.tag) or each.text or "" for each in root.iter(prefix + "t", *marks)]
    )
