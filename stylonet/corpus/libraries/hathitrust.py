"""HathiTrust's Extracted Features: each page's counts of words, for books in copyright too."""

import json
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import count, groupby
from typing import Any

import numpy as np

from stylonet._core import progress
from stylonet._core.errors import InputError, some
from stylonet._core.settings import ReadingSettings
from stylonet.corpus.decoding import about
from stylonet.corpus.labels import told_apart
from stylonet.corpus.libraries.packed import unpacked
from stylonet.corpus.listing import Placed
from stylonet.corpus.metadata import from_records
from stylonet.corpus.model import Corpus, WordTable
from stylonet.corpus.tables.frequencies import by_rows, matrix_of, ranking
from stylonet.corpus.texts import name_of

_BRACKET = re.compile(r"-[LR][RSC]B-")  # how the tagger writes ( ) [ ] { }
_DATES = re.compile(r"[\s,(]*(\b(b|d|fl|ca|active|approximately)\b\.? *)*\d{3,4}.*")
_ENDING = re.compile(r"(\.basic)?(\.json)?(\.bz2)?$", re.IGNORECASE)


def of_volumes(files: Sequence[Placed], settings: ReadingSettings) -> Corpus:
    """A table of counts, with a row for each volume. Running heads and feet are left out."""
    ids: dict[str, int] = defaultdict(count().__next__)
    origins: dict[str, str] = {}
    records, columns, values = [], [], []
    skipped, partial = [], []
    for folders, file in progress.track(files, "Opening volumes", len(files)):
        with about(file.origin):
            data = unpacked(file)
            try:
                volume = json.loads(data)
                pages, record = volume["features"]["pages"], _described(volume)
                counts = _body_counts(pages)
                whole = len(pages) >= (volume["features"].get("pageCount") or 0)
            except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
                raise InputError(
                    "it is damaged, or not HathiTrust's Extracted Features. "
                    "Get a new copy, or remove it."
                ) from None
        if not counts:
            skipped.append(file.name)
            continue
        name = name_of(folders, file._replace(name=_ENDING.sub("", file.name) + ".json"), settings)
        if origins.setdefault(name, file.origin) != file.origin:
            raise InputError(f"{origins[name]} and {file.origin} are both {name}. Remove one.")
        if not whole:
            partial.append(file.name)
        records.append(record)
        columns.append(np.fromiter(map(ids.__getitem__, counts), np.int32, len(counts)))
        values.append(np.fromiter(counts.values(), np.float64, len(counts)))
    if not records:
        raise InputError(f"There are no counts of words in {some(skipped)}. Give other volumes.")
    remarks = ["Counted the body of each page, without running heads and feet."]
    if skipped:
        remarks.append(f"Skipped volumes with no counts of words: {some(skipped)}.")
    if partial:
        remarks.append(f"Pages are missing from {some(partial)}.")
    # Dates tell Dumas the father from the son; elsewhere they would only part one person in two.
    people = [_person(record["author"]) for record in records]
    born = {name: year for name, year in people if year}
    people = [(name, year or born.get(name, "")) for name, year in people]
    called = told_apart({person: person[0] for person in sorted(people) if person[0]})
    for record, person in zip(records, people, strict=True):
        record["author"] = called.get(person, "")
    facts = {key: cells for key, cells in from_records(records).items() if any(cells)}
    table = _table(list(ids), columns, values)
    return Corpus(tuple(origins), facts, table=table, remarks=tuple(remarks))


def _body_counts(pages: list[dict[str, Any]]) -> Counter[str]:
    tokens: dict[str, int] = defaultdict(int)
    for page in pages:
        body = page.get("body") or {}
        for token, by_tag in (body.get("tokenPosCount") or body.get("tokens") or {}).items():
            for times in by_tag.values():
                tokens[token] += times
    counts: Counter[str] = Counter()
    for token, times in tokens.items():
        for word in (token,) if token.isascii() and token.isalpha() else _words_in(token):
            counts[word] += times
    return counts


def _words_in(token: str) -> list[str]:
    """Runs of letters, as in a text. The tagger has cut "don't" in two, which cannot be undone."""
    if _BRACKET.fullmatch(token):
        return []
    if token.lower() in ("n't", "n’t"):
        return [token.replace("’", "'")]
    letters = unicodedata.normalize("NFC", token.replace("\xad", ""))
    runs = groupby(letters, key=lambda letter: unicodedata.category(letter)[0] in "LM")
    return ["".join(run) for is_word, run in runs if is_word]


def _table(words: list[str], columns: list[Any], values: list[Any]) -> WordTable:
    rows = np.repeat(np.arange(len(columns), dtype=np.int32), list(map(len, columns)))
    word_ids, cells = np.concatenate(columns), np.concatenate(values)
    order = ranking(words, np.bincount(word_ids, cells).tolist())
    word_ids = np.argsort(order).astype(np.int32)[word_ids]
    matrix = by_rows(matrix_of(cells, rows, word_ids, (len(columns), len(words))))
    return WordTable(tuple(words[at] for at in order), matrix, relative=False)


def _described(volume: dict[str, Any]) -> dict[str, str]:
    facts = volume.get("metadata") or {}

    def listed(*keys: str) -> list[str]:
        """Any field may be a value, a record with a name, or a list of either."""
        given: Any = next(filter(None, map(facts.get, keys)), [])
        values = given if isinstance(given, list) else [given]
        names = (each.get("name") if isinstance(each, dict) else each for each in values)
        return [str(name).strip() for name in names if name]

    year = "".join(listed("pubDate")[:1])
    return {
        "author": "".join(listed("contributor", "names")[:1]),
        "title": "".join(listed("title")[:1]).rstrip(" /:;,."),
        "year": year if year.isdecimal() and year != "9999" else "",  # catalogues' "unknown"
        "volume": "".join(listed("enumerationChronology")[:1]),
        "language": ";".join(listed("language")),
        "genre": ";".join(each.rpartition("/")[2] for each in listed("genre")),
        "htid": str(volume.get("htid") or volume.get("id") or ""),
    }


def _person(heading: str) -> tuple[str, str]:
    """The name and first year in a catalogue's heading, such as "Parker, Gilbert, 1862-1932."."""
    year = re.search(r"\d{3,4}", heading)
    name = _DATES.sub("", heading).rstrip(" ,")
    return re.sub(r"(?<=\w\w)\.$", "", name), year[0] if year else ""
