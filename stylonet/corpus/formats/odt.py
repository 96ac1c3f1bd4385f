"""OpenDocument text, as LibreOffice saves it."""

from stylonet.corpus.formats import outline
from stylonet.corpus.formats.markup import Flow, flatten, local_name
from stylonet.corpus.formats.package import Package
from stylonet.corpus.model import Content

_NAMESPACE = "urn:oasis:names:tc:opendocument:xmlns:text:1.0"
_FLOW = Flow(
    inline="span a soft-page-break bookmark bookmark-start bookmark-end change change-start "
    "change-end reference-mark reference-mark-start reference-mark-end",
    spaced="s tab line-break note",
)
_REMOVED = {"note": "notes", "annotation": "comments", "tracked-changes": "deletions"}


def extract(data: bytes, keep: tuple[str, ...]) -> Content:
    """The body with its tracked changes accepted."""
    root = Package(data).xml("content.xml")
    if outline.requested(keep):
        outline.mark_odt(root)
    removed = set()
    for element in list(root.iter(*(f"{{*}}{name}" for name in _REMOVED))):
        if (called := _REMOVED[local_name(element)]) not in keep:
            removed.add(called)
            element.clear(keep_tail=True)
    return Content(flatten(root, _FLOW, _NAMESPACE), removed=tuple(sorted(removed)))
