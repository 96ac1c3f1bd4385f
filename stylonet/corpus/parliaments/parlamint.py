"""ParlaMint: TEI, annotated TEI, CoNLL-U, and text with its tables."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path, PurePosixPath
from unicodedata import normalize
from urllib.parse import unquote

from lxml import etree

from stylonet._core import progress
from stylonet._core.errors import InputError, some
from stylonet._core.settings import ReadingSettings
from stylonet.corpus import limits
from stylonet.corpus.decoding import about, decode
from stylonet.corpus.files import File
from stylonet.corpus.formats import tagged, tei
from stylonet.corpus.formats.markup import Element, parse_xml
from stylonet.corpus.model import Content, Corpus
from stylonet.corpus.parliaments.names import CHAIR, Part, parlamint_part
from stylonet.corpus.parliaments.persons import XML_ID, Persons
from stylonet.corpus.parliaments.speeches import Debate, Speaker, Speeches, day_in
from stylonet.corpus.tables import cells
from stylonet.corpus.tables.table import read_table

_FORMS = (".ana.xml", ".xml", ".conllu", ".txt", ".vert")  # the one that knows most comes first
_TABLES = ("-meta-en.tsv", "-ana-meta-en.tsv", "-meta.tsv", "-ana-meta.tsv")  # English roles first
_ROLES = {"chair": CHAIR, "chairperson": CHAIR, "regular": "regular", "guest": "guest"}
_HOUSES = {"#parla.lower": "Lower house", "#parla.upper": "Upper house"}
_COMMENTS = ("{*}note", "{*}kinesic", "{*}vocal", "{*}incident")
_COMMENT = re.compile(r"\[\[.*?\]\]+")
_REMOVED = ("the transcribers' comments",)
_NEW_SPEECH = re.compile(r"^# newdoc id *= *(\S+).*\n", re.MULTILINE)
_COLUMNS = {
    "id": ("Speaker_ID", "Speaker_name"),
    "name": ("Speaker_name", "Speaker_ID"),
    "party": ("Speaker_party",),
    "gender": ("Speaker_gender",),
    "role": ("Speaker_role",),
    "date": ("Date", "From"),
    "agenda": ("Agenda",),
    "house": ("Body", "House"),
}


def of_parlamint(files: Sequence[File], settings: ReadingSettings) -> Corpus:
    """A text for each speech. A root file that comes alone brings the files that it names."""
    return _Reader(settings).read(files)


class _Reader:
    def __init__(self, settings: ReadingSettings) -> None:
        self.settings = settings
        self.keep = settings.keep_parts or ()
        self.speeches = Speeches()
        self.persons: dict[str, Persons] = defaultdict(Persons)
        self.undescribed: list[str] = []
        self.unspoken: list[str] = []
        self.strange_roles: set[str] = set()

    def read(self, given: Sequence[File]) -> Corpus:
        speeches, files = self.speeches, list(given)
        named = self._read_roots(files)
        for file in files:
            if found := re.fullmatch(r"(.+?)(-[a-z]{2,3})?-list(Person|Org)\.xml", file.name):
                self.persons[found[1]].read(self._parsed(file)[0])
        parts = [(part, file) for file in files if (part := parlamint_part(file.name))]
        tables = {part: file for part, file in parts if part.form in _TABLES}
        sittings = self._one_form_each(parts)
        there = {(part.corpus, part.sitting) for part, _ in sittings}
        self.unspoken += [f.name for p, f in tables.items() if (p.corpus, p.sitting) not in there]
        speeches.remark(
            (name for key, name in named.items() if key not in there),
            "sitting",
            "The root file names {count} that cannot be found: {names}.",
        )
        for part, file in progress.track(sittings, "Opening sittings", len(sittings)):
            if part.form.endswith(".xml"):
                self._read_tei(file, part)
            else:
                beside = (tables.get(part._replace(form=form)) for form in _TABLES)
                self._read_lines(file, part, next(filter(None, beside), None))
        self._remark_on_gaps(any(not part.form.endswith(".xml") for part, _ in sittings))
        return speeches.corpus(some((file.origin for file in given), 3))

    def _parsed(self, file: File) -> tuple[Element, str]:
        with about(file.origin):
            return parse_xml(self._load(file), self.settings.encoding)

    def _load(self, file: File) -> bytes:
        limits.check_size(file.size)
        if not file.size:
            raise InputError("this file is empty. Get a new copy, or remove it.")
        self.speeches.files.append(file)
        return file.load()

    def _read_roots(self, files: list[File]) -> dict[tuple[str, str], str]:
        """The sittings that root files name. `files` gains those of a root that came alone."""
        parts = [(part, file) for file in files if (part := parlamint_part(file.name))]
        alone = not any(part.sitting for part, _ in parts)
        named, outside = {}, []
        for part, file in parts:
            if part.sitting:
                continue
            root, _ = self._parsed(file)
            self.persons[part.corpus].read(root)
            for include in root.iter("{http://www.w3.org/2001/XInclude}include"):
                href = unquote(include.get("href", ""))
                name = PurePosixPath(href).name
                if (sitting := parlamint_part(name)) and sitting.sitting:
                    named[sitting.corpus, sitting.sitting] = name
                elif "-list" not in name:
                    continue  # a taxonomy
                if alone and file.member is None:
                    if (path := _within(Path(file.origin).parent, href)) is None:
                        outside.append(href)
                    elif path.is_file():
                        files.append(File.at(path))
        files[:] = {(file.path, file.member): file for file in files}.values()
        self.speeches.remark(
            outside, "file", "Did not read {count} named outside the root file's folder: {names}."
        )
        return named

    def _one_form_each(self, parts: list[tuple[Part, File]]) -> list[tuple[Part, File]]:
        """ParlaMint gives each sitting in several forms, and in translation. One is read."""
        sittings = [(part, file) for part, file in parts if part.sitting and part.form in _FORMS]
        language: dict[str, str] = {}
        best: dict[tuple[str, str], tuple[Part, File]] = {}
        for part, file in sorted(
            sittings, key=lambda s: (s[0].translation, _FORMS.index(s[0].form))
        ):
            if language.setdefault(part.corpus, part.translation) == part.translation:
                best.setdefault((part.corpus, part.sitting), (part, file))
        chosen = [best[key] for key in sorted(best)]
        if vertical := [file.origin for part, file in chosen if part.form == ".vert"]:
            raise InputError(
                f"{vertical[0]} is ParlaMint's form for concordancers. "
                "Give its TEI, CoNLL-U or text instead."
            )
        self.speeches.remark(
            (f.name for p, f in sittings if best.get((p.corpus, p.sitting)) != (p, f)),
            "file",
            "Skipped {count} of sittings in another form or language: {names}.",
        )
        return chosen

    def _read_tei(self, file: File, part: Part) -> None:
        root, encoding = self._parsed(file)
        sitting, persons = file.name.removesuffix(part.form), self.persons[part.corpus]
        header, body = root.find("{*}teiHeader"), root.find("{*}text")
        if header is None or body is None:
            raise InputError(f"{file.origin} lacks its teiHeader or its text. Get a new copy.")
        dates = header.iterfind("{*}profileDesc/{*}settingDesc//{*}date")
        day = day_in(*(date.get("when") or date.get("from") for date in dates), sitting)
        marks = " ".join(each.get("ana", "") for each in header.iter("{*}meeting")).split()
        house = ";".join(house for mark, house in _HOUSES.items() if mark in marks)
        debates: dict[Element, Debate] = {}
        for number, (speech, content) in enumerate(self._spoken(body, encoding), 1):
            division = speech.getparent()
            if (debate := debates.get(division)) is None:
                heading = " ".join("".join(h.itertext()) for h in division.iterchildren("{*}head"))
                debate = debates[division] = Debate(sitting, len(debates), day, heading, house)
            role = _role(speech.get("ana", ""))
            name = speech.get(XML_ID) or f"{sitting}.u{number}"
            speaker = persons.on(day, speech.get("who", ""))
            self.speeches.add(name, file, content, speaker, role, debate)
        if not debates:
            self.unspoken.append(file.name)

    def _spoken(self, body: Element, encoding: str) -> Iterator[tuple[Element, Content]]:
        """Each speech, and the words that were spoken in it."""
        # A comment parts words, even where no space stands beside it.
        commented = set()
        for comment in list(body.iter("{*}gap", *_COMMENTS)):
            if "notes" in self.keep and not comment.tag.endswith("gap"):
                comment.text, comment.tail = f" {comment.text or ''}", f" {comment.tail or ''}"
            else:
                commented.add(next(comment.iterancestors("{*}u"), None))
                comment.clear(keep_tail=True)
                comment.text = " "
        if next(body.iter("{*}w"), None) is not None:
            etree.strip_elements(body, "{*}linkGrp", "{*}measure", with_tail=False)
            etree.strip_attributes(body, "pos")  # so the tags are the universal ones, as in CoNLL-U
            for speech in list(body.iter("{*}u")):
                content = tei.content_of(speech, self.keep)
                removed = _REMOVED * (speech in commented)
                yield speech, replace(content, encoding=encoding, removed=removed)
            return
        # Without annotation a speech is only paragraphs, and this is several times quicker.
        for paragraph in body.iter("{*}seg"):
            if "\n" not in (tail := paragraph.tail or ""):
                paragraph.tail = "\n" + tail
        for speech in body.iter("{*}u"):
            text = etree.tostring(speech, method="text", encoding="unicode", with_tail=False)
            yield speech, Content(text.strip(), encoding, _REMOVED * (speech in commented))

    def _read_lines(self, file: File, part: Part, table: File | None) -> None:
        sitting = file.name.removesuffix(part.form)
        rows = self._rows(table) if table else {}
        found, undescribed = set(), []
        with about(file.origin):
            whole = decode(self._load(file), self.settings.encoding)
            for name, content in (self._lines if part.form == ".txt" else _documents)(whole):
                found.add(name)
                if (row := rows.get(name)) is None:
                    undescribed.append(name)
                    row = dict.fromkeys(_COLUMNS, "")
                if not (role := _role(row["role"])) and (role := row["role"]):
                    self.strange_roles.add(role)
                speaker = Speaker(row["id"], row["name"], row["party"], row["gender"])
                day, agenda = day_in(row["date"], sitting), row["agenda"]
                debate = Debate(sitting, agenda, day, agenda, row["house"])
                self.speeches.add(name, file, content, speaker, role, debate)
        self.undescribed += undescribed if table else [f"all of {file.name}"]
        self.unspoken += [name for name in rows if name not in found]

    def _lines(self, whole: Content) -> Iterator[tuple[str, Content]]:
        for number, line in enumerate(re.split(r"\r\n?|\n", whole.text), 1):
            name, tab, text = line.partition("\t")
            if not line.strip():
                continue
            if not tab and len(line.split()) > 1:
                raise InputError(
                    f"line {number} does not start with a speech's identifier and a tab. Mend it."
                )
            text, comments = (text, 0) if "notes" in self.keep else _COMMENT.subn(" ", text)
            yield name.strip(), Content(text.strip(), whole.encoding, _REMOVED * bool(comments))

    def _rows(self, file: File) -> dict[str, dict[str, str]]:
        """Each speech's facts, by its identifier."""
        self.speeches.files.append(file)
        table = read_table(file, ("ID", "Speaker_name"), replace(self.settings, sheet=None))
        if table.find(*_COLUMNS["name"]) is None:
            raise InputError(f"{file.origin} has no column Speaker_name. Get a new copy.")
        columns = {}
        for key, headings in _COLUMNS.items():
            at = table.find(*headings)
            written = [""] * len(table) if at is None else table.strings(at)
            columns[key] = ["" if cell == "-" else cell for cell in written]
        columns["date"] = [cells.spelled(day) for day in cells.typed(columns["date"])]
        rows = (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
        return dict(zip(table.strings("ID"), rows, strict=True))

    def _remark_on_gaps(self, by_sitting: bool) -> None:
        remark = self.speeches.remark
        remark(
            (key for each in self.persons.values() for key in each.unlisted),
            "speaker",
            "No list of persons (-listPerson.xml) has the name and party of {count}: {names}.",
        )
        remark(
            (key for each in self.persons.values() for key in each.unlisted_groups),
            "organisation",
            "No list (-listOrg.xml) has {count} that speakers belong to: {names}.",
        )
        remark(self.undescribed, "", "No table (-meta.tsv) says who spoke {names}.")
        remark(self.unspoken, "", "Found no speech for {names}.")
        remark(
            sorted(self.strange_roles),
            "",
            "The chair cannot be told among the roles {names}. Add the tables that end in "
            "-meta-en.tsv, or leave the chair out with --where.",
        )
        if by_sitting:
            self.speeches.remarks.append(
                "Only ParlaMint's TEI marks the debates, so here a debate is a whole sitting, "
                "or an item of its agenda."
            )


def _documents(whole: Content) -> Iterator[tuple[str, Content]]:
    """The speeches of a CoNLL-U file."""
    before, *pieces = _NEW_SPEECH.split(whole.text)
    read = tagged.reader_for(whole.text[: 2 * tagged.HEAD].encode())
    if read is None or re.search(r"^\d", before, re.MULTILINE):
        raise InputError("it is not CoNLL-U with '# newdoc id' before each speech. Get a new copy.")
    for name, lines in zip(pieces[::2], pieces[1::2], strict=True):
        with about(f"in speech {name}"):
            content = read(lines.encode())
        yield name, replace(content, encoding=whole.encoding)


@lru_cache
def _role(marks: str) -> str:
    """From a table's cell, or from an attribute `ana`, which may hold topics too."""
    words = (word.strip("#.") for word in normalize("NFKC", marks).lower().split())
    return next((_ROLES[word] for word in words if word in _ROLES), "")


def _within(folder: Path, href: str) -> Path | None:
    """The file that an include names, unless it lies outside `folder`."""
    if re.search(r"[:\0]|^[/\\]", href):  # an address or another drive, which is not even looked at
        return None
    path = folder / href
    return path if path.resolve().is_relative_to(folder.resolve()) else None
