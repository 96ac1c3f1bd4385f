"""Marks in a reader's text that show where its headings and divisions lie, for --split-by.

A reader leaves them only if `keep` holds `request(unit)`. They travel in the text itself, so a
mark goes wherever the words around it go, and is removed with them.
"""

import json
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from stylonet._core.errors import InputError

# Noncharacters, which Unicode sets aside for a program's own use, and XML allows.
_MARK = re.compile("\ufdd0([ -~]*)\ufdd1")
_REQUEST = "split:"
_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}
_LONGEST_HEADING = 200


class Heading(NamedTuple):
    """Starts a stretch that ends at the next heading of its level or above."""

    level: int  # 1 is the highest
    title: str


class Division(NamedTuple):
    """Starts a stretch that ends at its `END`. Stretches with one key are one part."""

    key: str
    label: str  # ends the part's name
    columns: dict[str, str]


END = "\ufdd0\ufdd1"
PAGE = Heading(99, "")  # one of the files of an EPUB


def request(unit: str) -> str:
    """The entry of `keep` that asks for marks."""
    return _REQUEST + unit


def requested(keep: tuple[str, ...]) -> str | None:
    """The unit that the text is to be split by."""
    return next((each.removeprefix(_REQUEST) for each in keep if each.startswith(_REQUEST)), None)


def mark(what: Heading | Division) -> str:
    """What stands in the text for a heading, or for the start of a division."""
    return f"\ufdd0{json.dumps(what)}\ufdd1"


def heading(level: int, title: str) -> Heading:
    """A heading, with its title on one short line."""
    return Heading(level, " ".join(title.split())[:_LONGEST_HEADING])


def marks(text: str) -> Iterator[tuple[int, int, Heading | Division | None]]:
    """Where each mark starts and stops, and what it says. None is an `END`."""
    for found in _MARK.finditer(text):
        try:
            said = json.loads(found[1] or "null")
            what = said and (Heading if len(said) == 2 else Division)(*said)
        except (ValueError, TypeError):
            raise InputError("it holds U+FDD0, which is no character. Remove that.") from None
        yield *found.span(), what


def numeral(written: str) -> int | None:
    """The value of a number in figures or Roman numerals."""
    if written.isdecimal() and len(written) < 10:
        return int(written)
    if not re.fullmatch("[IVXLC]+", written := written.upper()):
        return None
    values = [_ROMAN[letter] for letter in written]
    return sum(-each if each < after else each for each, after in pairwise([*values, 0]))


def blanked(text: str) -> str:
    """The text with a space for each character of its marks."""
    return _MARK.sub(lambda found: " " * len(found[0]), text)


def put_first(element: Any, text: str) -> None:
    """Start an element's content with `text`."""
    element.text = text + (element.text or "")


def mark_html(root: Any) -> None:
    """Mark a page's start and its headings."""
    for element in root.iter("h1", "h2", "h3", "h4", "h5", "h6"):
        pieces = element.xpath(".//text() | .//br")
        title = "".join(each if isinstance(each, str) else " " for each in pieces)
        if title.strip():
            put_first(element, mark(heading(int(element.tag[1]), title)))
    put_first(root, mark(PAGE))


def mark_odt(root: Any) -> None:
    """Mark the headings of an OpenDocument text."""
    for element in root.iter("{*}h"):
        level = element.get(element.tag[:-1] + "outline-level", "")
        if (title := "".join(element.itertext())).strip():
            put_first(element, mark(heading(int(level) if level.isdecimal() else 1, title)))


def mark_docx(document: Any, package: Any) -> None:
    """Mark the paragraphs that Word's outline shows, by their own level or their style's."""
    w = document.tag.rpartition("}")[0] + "}"
    styles = package.xml("word/styles.xml") if "word/styles.xml" in package.names else ()
    by_id = {each.get(w + "styleId"): each for each in styles}

    def value(element: Any, path: str) -> str:
        found = element.find(path)
        return "" if found is None else found.get(w + "val", "")

    def level_of(element: Any) -> int:
        for _ in range(len(by_id) + 2):  # styles may be based on each other in a ring
            if (level := value(element, f"{w}pPr/{w}outlineLvl")).isdecimal():
                return (int(level) + 1) % 10  # 9 is body text
            style = value(element, f"{w}pPr/{w}pStyle") or value(element, w + "basedOn")
            element = by_id.get(style)
            name = style if element is None else value(element, w + "name")
            if built_in := re.fullmatch(r"heading ?(\d)", name, re.IGNORECASE):
                return int(built_in[1])
            if element is None:
                break
        return 0

    for paragraph in document.iter(w + "p"):
        if level := level_of(paragraph):
            runs = list(paragraph.iter(w + "t"))
            if (title := "".join(run.text or "" for run in runs)).strip():
                put_first(runs[0], mark(heading(level, title)))
