"""Settles the elements of TEI whose fate depends on their attributes or content."""

import re
from copy import deepcopy

from lxml import etree

from stylonet._core.errors import InputError
from stylonet.corpus.formats.markup import Element, local_name
from stylonet.corpus.formats.tei_header import XML_ID

_DIVISIONS = {
    **dict.fromkeys(("titlepage", "liminal", "contents"), "front"),
    **dict.fromkeys(("notes", "apparatus", "commentary", "bibliography"), "noteGrp"),
}
_BREAKS = ("lb", "pb", "cb", "gb", "milestone")
_BY_BREAK = {"no": "no-break", "yes": "lb"}
_EDITORS_FORMS = {"sic": "corr", "abbr": "expan", "orig": "reg"}  # in P4 these were attributes
_NOTE_MARK = re.compile(r"[\W\d]*|[\[(]\w{1,3}[\])]|\w\)")
_MOST_COPIED = 10  # times the text's own length


def settle(root: Element, prefix: str, *, as_written: bool, with_notes: bool) -> None:
    """Leave one reading of each place, and give each such element the name of its like."""
    breaks = {prefix + name for name in _BREAKS}
    unsettled = ["div", "ref", "choice", "app", "subst", "am", "restore", *_EDITORS_FORMS]
    second = {"sic", "abbr", "am", "note", "reg" if as_written else "orig"}
    for element in list(root.iterdescendants(*breaks, *(prefix + name for name in unsettled))):
        if element.tag in breaks:
            if like := _BY_BREAK.get(element.get("break")):
                element.tag = prefix + like
            continue
        name, like = local_name(element), None
        if name == "div":
            like = _division(element)
        elif name == "ref":
            like = "note" if _is_note_mark(element) else None
        elif name == "am":  # an expansion has letters in the place of the abbreviation's mark
            like = (
                "del" if next(element.iterancestors(prefix + "expan"), None) is not None else None
            )
        elif name == "restore":
            for deleted in list(element.iterchildren(prefix + "del")):
                deleted.tag = prefix + "seg"
        elif name in _EDITORS_FORMS:
            if (form := element.get(_EDITORS_FORMS[name])) and name in second:
                element[:], element.text = [], form
        else:
            _choose(element, name, second)
        if like:
            element.tag = prefix + like
    for note in list(root.iterdescendants(prefix + "note")) if with_notes else ():
        note.tag = prefix + "p"  # a note that is kept must not run into the word before it


def _division(element: Element) -> str | None:
    kind = element.get("type", "").lower()
    if kind == "translation":  # EpiDoc gives one beside the text
        beside = element.getparent().iterchildren(element.tag)
        return "noteGrp" if any(each.get("type") == "edition" for each in beside) else None
    return _DIVISIONS.get(kind)


def _is_note_mark(ref: Element) -> bool:
    """A sign, or a letter or two that are raised or cling to a word. "God" may be a link too."""
    text = "".join(ref.itertext()).strip()
    if _NOTE_MARK.fullmatch(text):
        return bool(text)
    if len(text) > 3:
        return False
    looks = " ".join(
        value for each in ref.iter("{*}*") for key, value in each.items() if key != "target"
    )
    before = ref.getprevious()
    last = ((ref.getparent().text if before is None else before.tail) or " ")[-1]
    clings = len(text) == 1 and (last.isalpha() or last in ".,;:!?")
    return clings or re.search(r"(?<![a-z])sup|note", looks.lower()) is not None


def _choose(element: Element, name: str, second: set[str]) -> None:
    """Keep the editor's reading of one place, with no space around it."""
    readings = list(element.iterchildren("*"))
    if name == "choice":
        readings = sorted(readings, key=lambda each: local_name(each) in second)[:1]
    elif name == "app":
        while any(local_name(each) == "rdgGrp" for each in readings):
            groups = (each if local_name(each) == "rdgGrp" else [each] for each in readings)
            readings = [each for group in groups for each in group if isinstance(each.tag, str)]
        # An apparatus that points into the text has its lemma there already.
        wanted = () if element.get("from") else ("lem",) if element.get("loc") else ("lem", "rdg")
        readings = [each for kind in wanted for each in readings if local_name(each) == kind][:1]
    element.text = None
    for reading in readings:
        reading.tail = None
    element[:] = readings


def fill_glyphs(root: Element) -> None:
    """Write out each empty ``g`` as the header's ``charDecl`` maps it."""
    letters = {}
    for glyph in root.iterfind("{*}teiHeader/{*}encodingDesc/{*}charDecl/*"):
        mappings = [each for each in glyph.iterchildren("{*}mapping") if each.get("type") != "PUA"]
        if mappings:
            best = min(mappings, key=lambda each: not each.get("type", "").startswith("standard"))
            letters[f"#{glyph.get(XML_ID)}"] = "".join(best.itertext()).strip()
    for element in root.iter("{*}g") if letters else ():
        if not element.text or "\ue000" <= element.text[0] <= "\uf8ff":
            element.text = letters.get(element.get("ref"), element.text)


def fill_copies(root: Element, length: int) -> None:
    """Give each empty element with ``copyOf``, such as a refrain, the content that it names."""
    by_id = {f"#{each.get(XML_ID)}": each for each in root.xpath("//*[@xml:id]")}
    allowed = _MOST_COPIED * length
    for element in root.xpath("//*[@copyOf][not(*)][not(normalize-space())]"):
        if (original := by_id.get(element.get("copyOf"))) is not None:
            if (allowed := allowed - len(etree.tostring(original, encoding="utf-8"))) < 0:
                raise InputError("its copies (copyOf) swell far beyond its size. Write them out.")
            copy = deepcopy(original)
            element.text, element[:] = copy.text, list(copy)
