"""ALTO and PAGE, the XML in which libraries and transcription tools keep the text of a scan."""

import math
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from stylonet.corpus.formats.markup import Element, local_name
from stylonet.corpus.formats.parts import Sieve, by_name
from stylonet.corpus.model import Content

_Line = tuple[list[str], str]  # its kinds, and its text
_Block = tuple[list[str], list[_Line]]

# Kinds as ALTO, PAGE and the SegmOnto vocabulary name them, in bare small letters.
_PART_OF = by_name(
    {
        "running heads": "topmargin bottommargin header footer pagenumber runningtitle "
        "runningtitlezone numberingzone",
        "printer's marks": "signaturemark catchword quiremarkszone",
        "notes": "leftmargin rightmargin innermargin outermargin marginalia footnote endnote "
        "footnotecontinued margintextzone interlinearline",
        "headings": "heading headingline mainzonehead",
        "front matter": "titlepage titlepagezone",
        "navigation": "tocentry",
        "stamps": "stamp stampzone sealzone digitizationartefactzone",
    }
)
_DROP_CAPITALS = {"dropcapital", "dropcapitalline"}
_MARGINS = [f"{{*}}{side}Margin" for side in ("Top", "Bottom", "Left", "Right", "Inner", "Outer")]
_STRUCTURE = re.compile(r"structure\s*\{[^}]*?type:\s*([^;}]+)")  # as Transkribus tags a region
_INDEX = re.compile(r"readingOrder\s*\{\s*index:\s*(\d{1,9})")
_PUNCTUATION = re.compile(r"(\W*)(?:.*\w)?(\W*)", re.DOTALL)
_SURE_BREAK = re.compile(r"[\xad¬](?<=\S.) *\n+(?=\w)")


def content(root: Element, encoding: str, keep: tuple[str, ...]) -> Content:
    """The blocks of text, without the page's furniture."""
    sieve = Sieve(keep)
    found = _alto_blocks(root) if local_name(root) == "alto" else _page_blocks(root)
    text = "".join(_counted(block, sieve) for block in found)
    # Transcribers write ¬ where it is surely one word. What a hyphen joins, the corpus shows.
    return sieve.content(_SURE_BREAK.sub("", text), encoding)


def _counted(block: _Block, sieve: Sieve) -> str:
    """A block's text. A drop capital is joined to the line or block after it."""

    def removed(kinds: list[str]) -> bool:
        return any(sieve.removes(_PART_OF.get(kind)) for kind in kinds)

    kinds, lines = block
    if not any(line.strip() for _, line in lines) or removed(kinds):
        return ""
    text = "".join(
        line.strip() + "\n" * _DROP_CAPITALS.isdisjoint(own)
        for own, line in lines
        if line.strip() and not removed(own)
    ).strip()
    return text + "\n\n" * (bool(text) and "dropcapital" not in kinds)


@lru_cache(maxsize=256)
def _kinds(label: str) -> list[str]:
    """``MainZone:Head#1`` is a ``mainzone``, and a ``mainzonehead``."""
    words = re.findall("[a-z]+", label.lower())
    return ["".join(words), *(word for word in words[:1] if word.endswith(("zone", "line")))]


def _in_reading_order(blocks: Iterable[Element], listed: Iterable[str], key: str) -> list[Element]:
    """A block that is not listed goes with the region that holds it, or else comes last."""
    order = {name: at for at, name in enumerate(dict.fromkeys(listed))}

    def place(block: Element) -> int:
        names = (each.get(key) for each in (block, *block.iterancestors()))
        return next((order[name] for name in names if name in order), len(order))

    return sorted(blocks, key=place) if order else list(blocks)


def _alto_blocks(root: Element) -> Iterator[_Block]:
    tags = {tag.get("ID"): _kinds(tag.get("LABEL", "")) for tag in root.iterfind("{*}Tags/*")}

    def tagged(element: Element) -> list[str]:
        return [kind for name in element.get("TAGREFS", "").split() for kind in tags.get(name, ())]

    references = root.iterfind("{*}ReadingOrder//{*}ElementRef")
    listed = [name for each in references for name in each.get("REF", "").split()]
    wholes = _whole_words(root)
    for block in _in_reading_order(root.iter("{*}TextBlock"), listed, "ID"):
        kinds = tagged(block)
        for holder in block.iterancestors("{*}ComposedBlock", *_MARGINS):
            kinds += tagged(holder) + _kinds(holder.get("TYPE", local_name(holder)))
        lines = block.iterchildren("{*}TextLine")
        yield kinds, [(tagged(line), _alto_line(line, wholes)) for line in lines]


def _alto_line(line: Element, wholes: dict[Element, str]) -> str:
    words = line.findall("{*}String")
    text = " ".join(filter(None, [wholes.get(word, word.get("CONTENT")) for word in words]))
    if text[-1:].isalpha() and words[-1] not in wholes:
        if (hyphen := line.find("{*}HYP")) is not None:
            return text + ("¬" if hyphen.get("CONTENT") in ("¬", "\xad") else "-")
        return text + "-" * (words[-1].get("SUBS_TYPE") == "HypPart1")
    return text


def _whole_words(root: Element) -> dict[Element, str]:
    """What stands for an abbreviation, and for each half of a word that either half spells out."""
    marked = root.xpath("//*[@SUBS_TYPE]")
    wholes = {}
    for word, following in pairwise([*marked, root]):
        kind, whole = word.get("SUBS_TYPE"), word.get("SUBS_CONTENT")
        printed = word.get("CONTENT", "")
        if kind == "HypPart1":
            paired = following.get("SUBS_TYPE") == "HypPart2"
            if paired and (whole := whole or following.get("SUBS_CONTENT")):
                wholes[following] = ""
                printed += following.get("CONTENT", "")
            if whole:
                wholes[word] = _punctuated(whole, printed if paired else printed.rstrip("-¬⸗"))
        elif whole:  # a second half's word is counted where it began, on the page before
            wholes[word] = "" if kind == "HypPart2" else whole
    return wholes


def _punctuated(whole: str, printed: str) -> str:
    """Some scanners spell a word out without the marks around it."""
    around = _PUNCTUATION.fullmatch(printed)
    before, after = around.groups() if around else ("", "")
    return before * whole[0].isalnum() + whole + after * whole[-1].isalnum()


def _page_blocks(root: Element) -> Iterator[_Block]:
    listed = [name for order in root.iter("{*}ReadingOrder") for name in _listed(order)]
    regions = root.iter("{*}TextRegion", "{*}TableCell")  # the latter is Transkribus's own
    for region in _in_reading_order(regions, listed, "id"):
        # Regions, lines and words each repeat the same text. People correct the lines.
        lines = [
            (_page_kinds(line), _reading(line) or " ".join(map(_page_word, line.iter("{*}Word"))))
            for line in sorted(region.iterchildren("{*}TextLine"), key=_index)
        ]
        if not any(text.strip() for _, text in lines) and region.find("{*}TextRegion") is None:
            lines = [([], _reading(region))]
        holders = region.iterancestors("{*}TextRegion", "{*}GraphicRegion")
        yield [kind for each in (region, *holders) for kind in _page_kinds(each)], lines


def _listed(group: Element) -> Iterator[str]:
    """The regions of a reading order. Its groups nest, and `index` orders their members."""
    waiting = [group]
    while waiting:
        member = waiting.pop()
        if name := member.get("regionRef"):
            yield name
        waiting += sorted(member.iterchildren("*"), key=_index)[::-1]


def _index(element: Element) -> float:
    if (index := element.get("index", "")).isdecimal():
        return float(index)
    return float(found[1]) if (found := _INDEX.search(element.get("custom", ""))) else math.inf


def _page_kinds(element: Element) -> list[str]:
    tagged = _STRUCTURE.search(element.get("custom", ""))
    return _kinds(tagged[1] if tagged else element.get("type", ""))


def _page_word(word: Element) -> str:
    return _reading(word) or "".join(map(_reading, word.iterchildren("{*}Glyph")))


def _reading(element: Element) -> str:
    """The main one of an element's own readings, which has the lowest index."""
    readings = {
        int(index) if (index := each.get("index", "")).isdecimal() else 0: each
        for each in element.iterchildren("{*}TextEquiv", reversed=True)
    }
    return readings[min(readings)].findtext("{*}Unicode", "").strip() if readings else ""
