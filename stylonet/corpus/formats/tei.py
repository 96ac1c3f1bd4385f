"""TEI, as in ELTeC and DraCor, and other XML."""

import re

from lxml import etree

from stylonet.corpus.files import File
from stylonet.corpus.formats import web
from stylonet.corpus.formats.markup import (
    Element,
    Flow,
    flatten,
    local_name,
    parse_xml,
    safe_parser,
)
from stylonet.corpus.model import Content
from stylonet.errors import InputError, some

_FLOW = Flow(
    inline="hi emph foreign title corr sic reg orig abbr expan ex am choice subst add del supplied "
    "unclear damage surplus app lem rdg seg c g pc m name persName placeName orgName geogName rs "
    "date time num measure term mentioned soCalled distinct ref ptr anchor pb cb milestone note fw "
    "b i u em strong span a sub sup sc italic bold",
    spaced="l lb br w s phr cl q said quote cit gap space caesura cell label stage speaker "
    "forename surname roleName addName nameLink genName",
)
# Each element that is not the author's running text: its part in --keep-parts, and what to call it.
_REMOVED = {
    name: (part, called)
    for names, part, called in (
        ("teiHeader standOff facsimile", None, "the TEI header"),
        ("front", "front", "front matter"),
        ("back", "back", "back matter"),
        ("note noteGrp bibl listBibl", "notes", "notes"),
        ("head trailer", "headings", "headings"),
        ("speaker castList", "speakers", "speaker labels"),
        ("stage", "stage", "stage directions"),
        ("gap figDesc desc", None, "editors' descriptions"),
        ("fw", None, "running heads"),
        ("del surplus", None, "deletions"),
        ("script style", None, "scripts and styles"),
    )
    for name in names.split()
}
_DIVISIONS = {"titlepage": "front", "liminal": "front", "contents": "front", "notes": "note"}
_SECOND_READINGS = ("sic", "orig", "abbr", "rdg", "rdgGrp")
_WATCHED = [
    f"{{*}}{name}" for name in (*_REMOVED, "div", "ref", "choice", "app", "subst", "lb", "pb")
]
_ROOTS = ("TEI", "TEI.2", "teiCorpus")
_HEADERS = ("header", "meta", "metadata", "info", "articleinfo", "bookinfo")
_FACTS = ("author", "title", "date", "year", "id", "url", "source")
_HEADER_BLOCKS = 16
_BODIES = ("body", "text", "content")


def extract(data: bytes, keep: tuple[str, ...]) -> Content:
    """The body, without what editors added."""
    root, encoding = parse_xml(data)
    kind = local_name(root)
    if kind == "html":
        return web.extract(data, keep)
    if kind == "teiCorpus":
        _require_one_author(root)
    removed = set() if kind in _ROOTS else _remove_description(root)
    for element in list(root.iterdescendants(*_WATCHED)):
        name = element.tag.rpartition("}")[2]
        if name not in _REMOVED:
            name = _treated_as(element, name)
        if name in _REMOVED and _REMOVED[name][0] not in keep:
            removed.add(_REMOVED[name][1])
            element.clear(keep_tail=True)
        elif name == "note":
            element.tag = "p"  # a note that is kept must not run into the word before it
    text = flatten(root, _FLOW, etree.QName(root).namespace)
    return Content(text, encoding, tuple(sorted(removed)))


def _treated_as(element: Element, name: str) -> str:
    """Settle an element whose fate depends on its place or attributes; name its like."""
    if name in ("lb", "pb"):
        if element.get("break") == "no":
            _join_across(element)
    elif name == "div":
        return _DIVISIONS.get(element.get("type", "").lower(), name)
    elif name == "ref":
        return "note" if len(element.text or "") < 4 and not len(element) else name
    else:
        # The readings of one place: keep the editor's, with no space around it.
        readings = list(element.iterchildren("*"))
        readings.sort(key=lambda each: local_name(each) in (*_SECOND_READINGS, "note"))
        element.text = None
        for reading in readings:
            reading.tail = None
        if name != "subst":
            del element[:]
            element.extend(readings[:1])
    return name


def _join_across(line_break: Element) -> None:
    before = line_break.getprevious()
    holder, slot = (line_break.getparent(), "text") if before is None else (before, "tail")
    setattr(holder, slot, (getattr(holder, slot) or "").rstrip().removesuffix("-"))
    line_break.tail = (line_break.tail or "").lstrip()
    line_break.tag = line_break.tag[:-2] + "anchor"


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
            beside = name not in (*_BODIES, *_REMOVED) and 2 * in_body > sum(length.values())
            if beside or name.lower() in (*_HEADERS, *_FACTS):
                removed.add(f"<{name}>")
                child.clear(keep_tail=True)
    return removed


def _require_one_author(root: Element) -> None:
    headers = root.iterfind("{*}TEI/{*}teiHeader")
    if len(authors := {_described(header).get("author", "") for header in headers}) > 1:
        raise InputError(
            f"it holds works by several authors ({some(sorted(authors), 3)}). "
            "Save each <TEI> element as a file of its own."
        )


def header_facts(file: File) -> dict[str, str]:
    """Author, title, year and the like, from the top of a TEI file; nothing for other XML."""
    parser = safe_parser(etree.XMLPullParser, events=("end",), tag="{*}teiHeader")
    try:
        with file.open() as stream:
            for _ in range(_HEADER_BLOCKS):
                parser.feed(stream.read(4096))
                for _, header in parser.read_events():
                    return _described(header)
    except etree.XMLSyntaxError:
        pass  # another encoding, or a fault, which parsing the whole file will name
    header = parse_xml(file.load())[0].find(".//{*}teiHeader")
    return {} if header is None else _described(header)


def _described(header: Element) -> dict[str, str]:
    def first(*paths: str) -> Element:
        found = (header.find(".//{*}" + path.replace("/", "/{*}")) for path in paths)
        return next((element for element in found if element is not None), None)

    authors = header.iterfind("{*}fileDesc/{*}titleStmt/{*}author")
    facts = {
        "author": "; ".join(filter(None, map(_person, authors))),
        "title": _words(first("titleStmt/title[@type='main']", "titleStmt/title")),
    }
    facts["title"] = re.sub(r"\s*:[^:]*ELTeC[^:]*$", "", facts["title"])
    if (date := first("bibl[@type='firstEdition']/date", "creation/date")) is not None:
        facts["year"] = "".join(re.findall(r"\d{4}", date.get("when") or _words(date))[:1])
    for column, path, attribute in (
        ("language", "langUsage/language", "ident"),
        ("gender", "authorGender", "key"),
    ):
        if (element := first(path)) is not None:
            facts[column] = element.get(attribute, "")
    return {column: value for column, value in facts.items() if value}


def _person(author: Element) -> str:
    etree.strip_elements(author, "{*}idno", "{*}note", "{*}affiliation", with_tail=False)
    name = author.find("{*}persName")
    # Dates would part "Wells (1866-1946)" from "Wells" in another file.
    return re.sub(r"\s*\([^()]*\d[^()]*\)", "", _words(author if name is None else name))


def _words(element: Element) -> str:
    if element is None:
        return ""
    return " ".join(" ".join(element.itertext()).split()).replace(" ,", ",")
