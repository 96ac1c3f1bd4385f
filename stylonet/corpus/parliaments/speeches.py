"""Gathers speeches, whatever their format, into a corpus."""

import re
from collections.abc import Hashable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from stylonet._core.errors import InputError, counted, some
from stylonet.corpus.files import File
from stylonet.corpus.labels import told_apart
from stylonet.corpus.model import Content, Corpus, Text, Value
from stylonet.corpus.parliaments import shelf
from stylonet.corpus.parliaments.names import CHAIR, CHAIRS_SPEECH, SPEECH
from stylonet.corpus.tables import cells

_LETTER = re.compile(r"[^\W\d_]")
_HEADING = 100  # characters that name a debate; some headings run to pages


class Speaker(NamedTuple):
    """A person, as on the day of a speech. What is not known is empty."""

    id: str = ""
    name: str = ""
    party: str = ""
    gender: str = ""


class Debate(NamedTuple):
    """One division of a sitting."""

    sitting: str
    number: Hashable  # tells it from the sitting's others
    date: str
    heading: str
    house: str


class Speeches:
    """The speeches found so far, and what there is to say of their files."""

    def __init__(self) -> None:
        self.remarks: list[str] = []
        self.files: list[File] = []  # those that were read
        self._shelf = shelf.Shelf()
        self._texts: list[Text] = []
        self._facts: list[tuple[Speaker, str, Debate]] = []
        self._wordless: list[str] = []

    def add(
        self, name: str, file: File, content: Content, speaker: Speaker, role: str, debate: Debate
    ) -> None:
        """Take in one speech."""
        if not _LETTER.search(content.text):
            self._wordless.append(name)
            return
        origin, load = f"{file.origin}, speech {name}", self._shelf.put(content)
        form = CHAIRS_SPEECH if role == CHAIR else SPEECH
        self._texts.append(Text(name, origin, len(content.text), load, shelf.extract, form))
        self._facts.append((speaker, role, debate))

    def remark(self, names: Iterable[str], one: str, sentence: str, many: str = "") -> None:
        """Say something of `names`, if there are any. `sentence` has {count} and {names}."""
        if listed := list(names):
            count = counted(len(listed), one, many)
            self.remarks.append(sentence.format(count=count, names=some(listed, 3)))

    def corpus(self, source: str) -> Corpus:
        """A text for each speech that has words."""
        self.remark(self._wordless, "speech", "Skipped {count} with no words: {names}.", "speeches")
        if not self._texts:
            why = " ".join(self.remarks) or "Give the folder that holds the sittings."
            raise InputError(f"There is no speech to read in {source}. {why}")
        speakers, roles, debates = zip(*self._facts, strict=True)
        # One name for each person, whatever they were called on the day.
        called = told_apart({each.id: cells.tidy(each.name) for each in speakers if each.id})
        titled = told_apart({each: _title(each) for each in dict.fromkeys(debates)})
        names = [called.get(each.id, "") for each in speakers]
        columns: Mapping[str, Iterable[Value]] = {
            "author": [name or "unknown" for name in names],
            "speaker": names,
            "speaker_id": [each.id for each in speakers],
            "party": [each.party for each in speakers],
            "gender": [each.gender for each in speakers],
            "role": roles,
            "date": [each.date for each in debates],
            "year": [int(each.date[:4]) if each.date else None for each in debates],
            "house": [each.house for each in debates],
            "sitting": [each.sitting for each in debates],
            "debate": [titled[each] for each in debates],
        }
        return Corpus(
            tuple(text.name for text in self._texts),
            {
                key: tuple([value or None for value in values])
                for key, values in columns.items()
                if any(values)
            },
            tuple(self._texts),
            files=tuple(map(Path, dict.fromkeys(file.path for file in self.files))),
            remarks=tuple(self.remarks),
            source_order=tuple(range(len(self._texts))),
        )


def day_in(*written: str | None) -> str:
    """The first date such as 2021-02-25 in any of these."""
    found = re.search(r"\d{4}-\d\d-\d\d", " ".join(filter(None, written)))
    return found[0] if found else ""


def lasts(start: str | None, end: str | None, day: str) -> bool:
    """Whether `day` lies in a period, whose ends may be open, or only a year or a month."""
    return (start or "")[:10] <= day and (not end or day[: len(end)] <= end[:10])


def _title(debate: Debate) -> str:
    heading = " ".join(debate.heading.split())
    if len(heading) > _HEADING:
        heading = heading[:_HEADING].rsplit(" ", 1)[0] + "…"
    return f"{debate.date} {heading}".strip() if heading else debate.sitting
