"""ALTO and PAGE, the XML in which libraries and transcription tools keep the text of a scan."""

import re
from collections.abc import Iterator

from stylonet.corpus.formats.hyphens import mended
from stylonet.corpus.formats.markup import Element, local_name
from stylonet.corpus.model import Content

_Block = tuple[str, list[str]]  # its kind, and its lines

# What is not the author's running text: its name in messages, its part in --keep-parts, kinds.
_REMOVED = {
    "running heads": (None, "TopMargin BottomMargin header footer page-number"),
    "printer's marks": (None, "signature-mark catch-word"),
    "notes": ("notes", "LeftMargin RightMargin marginalia footnote footnote-continued endnote"),
    "headings": ("headings", "heading"),
}
_MARGINS = ("{*}TopMargin", "{*}BottomMargin", "{*}LeftMargin", "{*}RightMargin")
_STRUCTURE = re.compile(r"structure\s*\{[^}]*?type:\s*([\w-]+)")  # as Transkribus tags a region
_LINE_END_HYPHEN = re.compile(r"(?<=[^\W\d])([-\xad‐⸗¬]) *\n+")


def content(root: Element, encoding: str, keep: tuple[str, ...]) -> Content:
    """The blocks of text, without the page's furniture, and with broken words made whole."""
    called = {
        kind: name
        for name, (part, kinds) in _REMOVED.items()
        if part not in keep
        for kind in kinds.split()
    }
    found = _alto_blocks(root) if local_name(root) == "alto" else _page_blocks(root)
    blocks = [(kind, text) for kind, lines in found if (text := "\n".join(lines).strip())]
    text = "".join(
        text if kind == "drop-capital" else f"{text}\n\n"
        for kind, text in blocks
        if kind not in called
    )
    # A word may go on in the next column. Transcribers write ¬ where it is surely one word.
    text = _LINE_END_HYPHEN.sub(lambda end: "\xad\n" if end[1] in "\xad¬" else "-\n", text)
    removed = {called[kind] for kind, _ in blocks if kind in called}
    return Content(mended(text), encoding, tuple(sorted(removed)))


def _alto_blocks(root: Element) -> Iterator[_Block]:
    for block in root.iter("{*}TextBlock"):
        margin = next(block.iterancestors(*_MARGINS), None)
        lines = filter(None, map(_alto_line, block.iterchildren("{*}TextLine")))
        yield "" if margin is None else local_name(margin), list(lines)


def _alto_line(line: Element) -> str:
    words = line.findall("{*}String")
    text = " ".join(filter(None, map(_alto_word, words)))
    if text[-1:].isalpha() and not _whole_word(words[-1]):
        broken = words[-1].get("SUBS_TYPE") == "HypPart1" or line.find("{*}HYP") is not None
        return text + "-" * broken
    return text


def _alto_word(word: Element) -> str:
    if whole := _whole_word(word):
        return whole if word.get("SUBS_TYPE") == "HypPart1" else ""
    return word.get("CONTENT", "")


def _whole_word(half: Element) -> str:
    """Both halves of a broken word may name all of it."""
    return half.get("SUBS_CONTENT", "") if half.get("SUBS_TYPE") in ("HypPart1", "HypPart2") else ""


def _page_blocks(root: Element) -> Iterator[_Block]:
    listed = root.iterfind(".//{*}ReadingOrder//*[@regionRef]")
    order = {each.get("regionRef"): at for at, each in enumerate(listed)}
    regions = sorted(root.iter("{*}TextRegion"), key=lambda r: order.get(r.get("id"), len(order)))
    for region in regions:
        tagged = _STRUCTURE.search(region.get("custom", ""))
        # Regions, lines and words each repeat the same text. People correct the lines.
        lines = [
            _reading(line) or " ".join(map(_reading, line.iterchildren("{*}Word")))
            for line in region.iterchildren("{*}TextLine")
        ]
        if not any(lines) and region.find("{*}TextRegion") is None:
            lines = [_reading(region)]
        yield tagged[1] if tagged else region.get("type", ""), lines


def _reading(element: Element) -> str:
    """The main one of an element's own readings, which has the lowest index."""
    readings = {
        int(index) if (index := each.get("index", "")).isdecimal() else 0: each
        for each in element.iterchildren("{*}TextEquiv", reversed=True)
    }
    return readings[min(readings)].findtext("{*}Unicode", "").strip() if readings else ""
