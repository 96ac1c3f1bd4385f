"""What a TEI file says about its text: author, title, year, genre and the like."""

import re
from copy import deepcopy

from lxml import etree

from stylonet.corpus.files import File
from stylonet.corpus.formats.markup import Element, local_name, parse_xml, safe_parser
from stylonet.corpus.formats.tei_flow import LINE

XML_ID = "{http://www.w3.org/XML/1998/namespace}id"

_TELLING = ("{*}titleStmt", "{*}language", "{*}authorGender", "{*}creation", "{*}bibl")
_TEXT_STARTS = re.compile(rb"<(?:\w+:)?(?:text|sourceDoc|facsimile)[\s>]")
_HEADER_BLOCKS = 64
_DRACOR_EVENTS = ("written", "premiere", "print")
_GENRES = {  # DraCor gives them as items of Wikidata
    "Q40831": "Comedy",
    "Q80930": "Tragedy",
    "Q192881": "Tragicomedy",
    "Q1050848": "Satyr play",
    "Q131084": "Libretto",
}


def header_facts(file: File, stated: str | None = None) -> dict[str, str]:
    """Author, title, year and the like, from the top of a TEI file; nothing for other XML."""
    parser = safe_parser(etree.XMLPullParser, events=("end",), tag="{*}teiHeader")
    try:
        with file.open() as stream:
            for _ in range(_HEADER_BLOCKS):
                block = stream.read(4096)
                found = _TEXT_STARTS.search(block)
                parser.feed(block[: found.start()] if found else block)
                if found or not block:
                    for _, header in parser.read_events():
                        return described(header)
                    break
    except etree.XMLSyntaxError:
        pass  # another encoding, or a fault, which parsing the whole file will name
    header = parse_xml(file.load(), stated)[0].find(".//{*}teiHeader")
    return {} if header is None else described(header)


def described(header: Element) -> dict[str, str]:
    """The facts in a header, and in the ``standOff`` beside it."""
    facts: dict[str, str] = {}
    for element in header.iter(*_TELLING):
        name = local_name(element)
        if name == "titleStmt" and "author" not in facts:  # a later one describes the source
            facts["author"] = "; ".join(
                filter(None, map(_person, element.iterchildren("{*}author")))
            )
            titles = list(element.iterchildren("{*}title"))
            title = min(titles, key=lambda each: each.get("type") != "main", default=None)
            facts["title"] = re.sub(r"\s*:[^:]*ELTeC[^:]*$", "", words_in(title))
        elif name == "language":
            facts.setdefault("language", element.get("ident", ""))
        elif name == "authorGender":
            facts.setdefault("gender", element.get("key", ""))
        elif name == "creation" or element.get("type") == "firstEdition":
            for date in element.iterchildren("{*}date"):
                if year := re.search(r"\d{4}", date.get("when") or words_in(date)):
                    facts.setdefault("year", year[0])
    facts["year"] = _first_event(header) or facts.get("year", "")
    facts["genre"] = _genre(header)
    return {column: value for column, value in facts.items() if value}


def _first_event(header: Element) -> str:
    """The earliest year in which a play was finished, staged or printed."""
    events = [each for part in header.itersiblings("{*}standOff") for each in part.iter("{*}event")]
    dates = [
        each.get("when") or each.get("notAfter") or each.get("notBefore") or ""
        for each in (*events, *header.iterfind(".//{*}bibl/{*}date"))  # older files have the latter
        if each.get("type") in _DRACOR_EVENTS
    ]
    years = [int(found[0]) for date in dates if (found := re.match(r"-?\d{3,4}", date))]
    return str(min(years, default=""))


def _genre(header: Element) -> str:
    for classes in header.iterfind("{*}profileDesc/{*}textClass"):
        named = [_GENRES.get(words_in(code), "") for code in classes.iter("{*}classCode")]
        for term in classes.iter("{*}term"):
            # Other keywords may be subjects.
            kind = term.get("type", "") + term.getparent().get("scheme", "")
            if "genre" in kind.lower() or words_in(term).capitalize() in _GENRES.values():
                named.append(words_in(term))
        return next(filter(None, named), "")
    return ""


def _person(author: Element) -> str:
    name = author.find("{*}persName")
    # Dates would part "Wells (1866-1946)" from "Wells" in another file.
    return re.sub(r"\s*\([^()]*\d[^()]*\)", "", words_in(author if name is None else name))


def words_in(element: Element) -> str:
    """A name or title on one line, without its notes and identifiers."""
    if element is None:
        return ""
    if len(element):
        element = deepcopy(element)
        etree.strip_elements(element, "{*}idno", "{*}note", "{*}affiliation", with_tail=False)
        etree.strip_tags(element, "{*}hi")  # it may hold one letter of a word
    words = " ".join(element.itertext()).replace(LINE, " ").split()
    return " ".join(words).replace(" ,", ",").replace(" .", ".")
