"""Parses XML safely, and flattens a tree of elements into running text."""

import re
import threading
from dataclasses import dataclass
from html import escape
from html.entities import html5
from typing import Any

from lxml import etree

from stylonet._core.errors import InputError
from stylonet.corpus import limits
from stylonet.corpus.decoding import decode

Element = Any

TOO_DEEP = f"its elements nest over {limits.XML_DEPTH:,} deep, which is the limit. Close its tags."

_STYLESHEET = """
<stylesheet xmlns="http://www.w3.org/1999/XSL/Transform" {declaration} version="1.0">
  <template match="/"><element name="all"><apply-templates/></element></template>
  <template match="*"><text>&#10;</text><apply-templates/><text>&#10;</text></template>
  <template match="{spaced}"><text> </text><apply-templates/><text> </text></template>
  <template match="{inline}"><apply-templates/></template>
  <template match="{gaps}" priority="1"><text> </text></template>
  <template match="{unseen}" priority="1"/>
  {rules}
</stylesheet>"""
_per_thread = threading.local()  # lxml copies a stylesheet whenever another thread uses it


@dataclass(frozen=True)
class Flow:
    """How elements part words. One that is not listed is a paragraph of its own."""

    inline: str  # names of those that may lie within a word
    spaced: str  # names of those that part words but not sentences
    rules: str = ""  # more templates, in which ``n:`` starts an element's name


def flatten(
    root: Element, flow: Flow, namespace: str | None = None, without: tuple[str, ...] = ()
) -> str:
    """The text within `root`, but for the elements named. XSLT is far quicker than Python here."""
    made = vars(_per_thread).setdefault("stylesheets", {})
    key = flow, namespace, without
    if key not in made:
        inline = flow.inline.split()
        groups = {
            "inline": inline,
            "spaced": flow.spaced.split(),
            "gaps": [name for name in without if name not in inline],
            "unseen": [name for name in without if name in inline],
        }
        prefix = "n:" if namespace else ""
        stylesheet = _STYLESHEET.format(
            declaration=f'xmlns:n="{escape(namespace)}"' if namespace else "",
            rules=flow.rules.replace("n:", prefix),
            **{
                group: "|".join(prefix + name for name in names) or "comment()"
                for group, names in groups.items()
            },
        )
        made[key] = etree.XSLT(etree.XML(stylesheet))
    try:
        return made[key](root).getroot().text or ""
    except etree.XSLTApplyError:  # its own limit on depth, which an older parser lets a page reach
        raise InputError(TOO_DEEP) from None


def local_name(element: Element) -> str:
    """An element's name without its namespace."""
    return element.tag.rpartition("}")[2]


class _NothingOutside(etree.Resolver):
    """Without `collect_ids`, libxml2 fetches a DTD even when told not to. It gets a blank one."""

    def resolve(self, url: str, public_id: str, context: Any) -> Any:
        return self.resolve_string(" ", context)


def safe_parser(kind: Any = etree.XMLParser, **options: Any) -> Any:
    """A parser of UTF-8 that expands only the entities that the file itself spells out."""
    parser = kind(
        encoding="utf-8",
        resolve_entities="internal",
        load_dtd=False,
        no_network=True,
        huge_tree=True,
        collect_ids=False,  # a repeated xml:id is no reason to refuse a text
        **options,
    )
    parser.resolvers.add(_NothingOutside())
    return parser


def _parse(data: bytes) -> Element:
    return etree.fromstring(data, safe_parser())


def parse_xml(data: bytes, stated: str | None = None) -> tuple[Element, str]:
    """The root element, and the encoding."""
    try:
        return _parse(data), "utf-8"
    except etree.XMLSyntaxError:
        content = decode(data, stated)
    # Older files leave entities such as &mdash; to a DTD, which is never opened.
    declared = set(re.findall(r"<!ENTITY\s+(\w+)\s+[\"']", content.text))

    def spelled_out(entity: re.Match[str]) -> str:
        letters = None if entity[1] in declared else html5.get(f"{entity[1]};")
        return "".join(f"&#{ord(letter)};" for letter in letters) if letters else entity[0]

    try:
        return _parse(
            re.sub(r"&(\w+);", spelled_out, content.text.lstrip()).encode()
        ), content.encoding
    except etree.XMLSyntaxError as error:
        raise InputError(_complaint(error.msg)) from None


def _complaint(message: str) -> str:
    if "Excessive depth" in message:
        return TOO_DEEP
    if "amplification" in message:
        return "its entities swell far beyond the file's size. Write their text out."
    if re.search(r"Entity .* not defined|PEReference: .* not found", message):
        return f"{message}. Entities in other files are never read: write its text out."
    return f"it is not well-formed XML ({' '.join(message.split())}). Mend or remove it."
