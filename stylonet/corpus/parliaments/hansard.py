"""TheyWorkForYou's XML, with the parties from its people.json."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from stylonet._core import progress
from stylonet._core.errors import InputError, some
from stylonet._core.settings import ReadingSettings
from stylonet.corpus import limits
from stylonet.corpus.decoding import about, decode
from stylonet.corpus.files import File
from stylonet.corpus.formats.markup import Element, parse_xml
from stylonet.corpus.model import Content, Corpus
from stylonet.corpus.parliaments.names import CHAIR
from stylonet.corpus.parliaments.speeches import Debate, Speaker, Speeches, day_in, lasts

_SPEECHES = ("speech", "ques", "reply")
_HEADINGS = ("oral-heading", "major-heading", "minor-heading")
_INLINE = ("phrase", "i", "b", "em", "strong", "a", "span", "sub", "sup")
_COMMENT = re.compile(r"\[[^\[\]]{0,300}\]")
_CHAIRS_TITLE = re.compile(r"\b(Speaker|Presiding Officer|Llywydd)\b|^The (\w+ )*Chair(man)?\b")
_CHAIRS_PARTY = re.compile(r"speaker|presiding|llywydd")
_PRESIDING = re.compile(
    r"Order(, order)?[.!]|I (now )?call (the ([Ss]hadow|Minister|Secretary)\b|[A-Z][a-z]+ [A-Z])"
)


class _Members:
    """What people.json knows."""

    def __init__(self, files: Sequence[File]) -> None:
        self._person_of: dict[str, str] = {}  # older sittings name a term of office, not a person
        self._terms: dict[str, list[tuple[str | None, str | None, str]]] = defaultdict(list)
        for file in files:
            with about(file.origin):
                limits.check_size(file.size)
                try:
                    self._read(json.loads(decode(file.load()).text))
                except (ValueError, LookupError, TypeError, AttributeError):
                    raise InputError("it is damaged. Get a new copy, or remove it.") from None

    def _read(self, people: dict[str, list[dict[str, str]]]) -> None:
        names = {each["id"]: each["name"] for each in people.get("organizations", ())}
        for term in people["memberships"]:
            if person := term.get("person_id"):
                self._person_of[term["id"]] = person
                if party := term.get("on_behalf_of_id"):
                    period = term.get("start_date"), term.get("end_date")
                    self._terms[person].append((*period, names.get(party, party)))
        for each in (*people.get("persons", ()), *people["memberships"]):
            if target := each.get("redirect"):
                self._person_of[each["id"]] = self._person_of.get(target, target)

    def speaker(self, speech: Element, day: str) -> Speaker:
        """Who made a speech, with the party that they last joined of those they were in."""
        name = " ".join(speech.get("speakername", "").split())
        key = speech.get("person_id") or speech.get("speakerid") or "unknown"
        key = name if key == "unknown" else self._person_of.get(key, key)
        terms = [(a or "", party) for a, b, party in self._terms.get(key, ()) if lasts(a, b, day)]
        return Speaker(key, name or key, max(terms)[1] if terms else "")


def of_hansard(files: Sequence[File], people: Sequence[File], settings: ReadingSettings) -> Corpus:
    """A text for each speech, from the latest version of each sitting."""
    speeches, members = Speeches(), _Members(people)
    speeches.files += [*files, *people]
    outdated, speechless = [], []
    chairs: dict[str, None] = {}
    unspoken = 0
    for file in progress.track(files, "Opening sittings", len(files)):
        with about(file.origin):
            limits.check_size(file.size)
            root, encoding = parse_xml(file.load(), settings.encoding)
        if root.get("latest") == "no":
            outdated.append(file.name)
            continue
        found, presiding = [], set()
        for name, speech, debate in _speeches(root, file.name[: -len(file.suffix)]):
            if speech.get("nospeaker", "").lower() == "true":
                unspoken += 1
                continue
            speaker = members.speaker(speech, debate.date)
            content = _spoken(speech, encoding, settings.keep_parts or ())
            found.append((name, content, speaker, debate))
            if speaker.id and _presides(speaker, speech.get("speakeroffice", ""), content.text):
                presiding.add(speaker.id)
                chairs[speaker.name] = None
        for name, content, speaker, debate in found:
            role = CHAIR if speaker.id in presiding else "regular"
            speeches.add(name, file, content, speaker, role, debate)
        if not found:
            speechless.append(file.name)
    speeches.remark(outdated, "file", "Skipped {count} that a later version replaces: {names}.")
    speeches.remark(speechless, "file", "Skipped {count} with no speeches: {names}.")
    if unspoken:
        speeches.remarks.append(f"Skipped entries that are nobody's speech: {unspoken:,}.")
    if chairs:
        speeches.remarks.append(
            f"Taken for the chair, by title or by calling others to order: {some(chairs, 10)}."
        )
    if not people:
        speeches.remarks.append("For the parties, put TheyWorkForYou's people.json in the folder.")
    return speeches.corpus(some((file.origin for file in files), 3))


def _speeches(root: Element, sitting: str) -> Iterator[tuple[str, Element, Debate]]:
    """Each speech's name, element and debate. A debate runs from one heading to the next."""
    first = next(root.iter(*_SPEECHES), root)
    day = day_in(sitting, first.get("id"))
    kind = re.match(r"uk\.org\.publicwhip/(\w+)/", first.get("id", ""))
    debate = Debate(sitting, 0, day, "", kind[1].replace("debate", "commons") if kind else "")
    major, number = "", 0
    for element in root.iter(*_HEADINGS, *_SPEECHES):
        if element.tag in _SPEECHES:
            number += 1
            yield f"{sitting}.{number:04}", element, debate
            continue
        heading = " ".join("".join(element.itertext()).split())
        if element.tag != "minor-heading":
            major = heading
        elif major:
            heading = f"{major}: {heading}"
        debate = debate._replace(number=number, heading=heading)


def _spoken(speech: Element, encoding: str, keep: tuple[str, ...]) -> Content:
    """Indented paragraphs are quoted, and those in italics or brackets are the reporters'."""
    paragraphs, removed = [speech.text or ""], set()
    for paragraph in speech:
        style = paragraph.get("class") or ""
        if "italic" in style and "notes" not in keep:
            removed.add("the reporters' comments")
        elif "indent" in style and "quotes" not in keep:
            removed.add("indented quotations")
        elif not len(paragraph) and isinstance(paragraph.tag, str):
            paragraphs.append((paragraph.text or "").strip())
        elif isinstance(paragraph.tag, str):
            for inner in paragraph.iterdescendants("*"):
                if inner.tag not in _INLINE:
                    inner.tail = " " + (inner.tail or "")
            paragraphs.append("".join(paragraph.itertext()).strip())
        paragraphs.append((paragraph.tail or "").strip())
    text = "\n".join(filter(None, paragraphs)).strip()
    if "notes" not in keep and "[" in text:
        text, comments = _COMMENT.subn(" ", text)
        removed.update(["the reporters' comments"][:comments])
    return Content(text, encoding, tuple(sorted(removed)))


def _presides(speaker: Speaker, office: str, text: str) -> bool:
    """The files do not mark the chair, and give the Speaker's deputies by their own names."""
    return bool(
        _CHAIRS_TITLE.search(speaker.name)
        or _CHAIRS_TITLE.search(office)
        or _CHAIRS_PARTY.search(speaker.party.lower())
        or any(map(_PRESIDING.match, text.split("\n")))
    )
