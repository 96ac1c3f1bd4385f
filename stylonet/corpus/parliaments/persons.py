"""ParlaMint's lists of persons and organisations: who a speaker was on a given day."""

from collections import defaultdict

from stylonet.corpus.formats.markup import Element
from stylonet.corpus.parliaments.speeches import Speaker, lasts

XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
# As in ParlaMint's own tables, these roles make one a member.
_MEMBERS = ("member", "candidateMP", "president", "vicePresident", "secretary", "representative")

_Spell = tuple[str | None, str | None, str, str]  # from, to, what it was, and its name


class Persons:
    """The persons and parties of one corpus."""

    def __init__(self) -> None:
        self._persons: dict[str, Element] = {}
        self._groups: dict[str, tuple[str, str]] = {}  # each one's kind and name
        self._careers: dict[str, tuple[str, list[_Spell]]] = {}
        self._known: dict[tuple[str, str], Speaker] = {}
        self.unlisted: dict[str, None] = {}  # speakers whom no list has
        self.unlisted_groups: dict[str, None] = {}

    def read(self, root: Element) -> None:
        """Take in the lists, which older releases keep in the root file."""
        self._persons |= {each.get(XML_ID): each for each in root.iter("{*}person")}
        for group in root.iterfind(f".//{{*}}org[@{XML_ID}]"):
            self._groups[group.get(XML_ID)] = group.get("role", ""), _short_name(group)

    def on(self, day: str, who: str) -> Speaker:
        """The speaker that an attribute `who` points to."""
        if (speaker := self._known.get((day, who))) is None:
            speaker = self._known[day, who] = self._speaker(day, who.lstrip("#"))
        return speaker

    def _speaker(self, day: str, key: str) -> Speaker:
        if key not in self._careers:
            if key not in self._persons:
                if key:
                    self.unlisted[key] = None
                return Speaker(key, key)
            self._careers[key] = self._career(self._persons[key])
        gender, spells = self._careers[key]
        now: dict[str, list[str]] = defaultdict(list)
        for start, end, kind, value in spells:
            if lasts(start, end, day):
                now[kind].append(value)
        names = now["name"] or [value for *_, kind, value in spells if kind == "name"]
        parties = now["parliamentaryGroup"] or now["politicalParty"]  # as in ParlaMint's tables
        return Speaker(key, (names and names[0]) or key, ";".join(sorted(set(parties))), gender)

    def _career(self, person: Element) -> tuple[str, list[_Spell]]:
        gender, spells = "", []
        for child in person.iterchildren("{*}persName", "{*}affiliation", "{*}sex"):
            period = child.get("from"), child.get("to")
            if child.tag.endswith("sex"):
                gender = child.get("value", "")
            elif child.tag.endswith("persName"):
                spells.append((*period, "name", _written(child)))
            elif child.get("role") in _MEMBERS and (group := child.get("ref", "").lstrip("#")):
                if group in self._groups:
                    spells.append((*period, *self._groups[group]))
                else:
                    self.unlisted_groups[group] = None
        return gender, spells


def _written(name: Element) -> str:
    """Surnames, then forenames, as in ParlaMint's tables."""
    last: list[str] = []
    first: list[str] = []
    for part in name.iterchildren("{*}surname", "{*}nameLink", "{*}forename"):
        given = part.tag.endswith("forename") or part.get("type") == "patronym"
        (first if given else last).extend((part.text or "").split())
    written = ", ".join(" ".join(words) for words in (last, first) if words)
    return written or " ".join("".join(name.itertext()).split())


def _short_name(party: Element) -> str:
    short = [
        each for each in party.iterchildren("{*}orgName") if each.get("full") in ("abb", "init")
    ]
    own = [each for each in short if each.get(_XML_LANG) != "en"] or short
    return (own and (own[-1].text or "").strip()) or party.get(XML_ID).split(".", 1)[-1]
