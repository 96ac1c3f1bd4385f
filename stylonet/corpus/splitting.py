"""Cuts the texts of a corpus into their acts, scenes, chapters, speakers or speeches."""

import pickle
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from stylonet._core import progress
from stylonet._core.errors import some
from stylonet._core.workers import parallel_map
from stylonet.corpus import metadata
from stylonet.corpus.chapters import chapter_starts
from stylonet.corpus.decoding import about
from stylonet.corpus.formats import keeping, outline
from stylonet.corpus.formats.outline import Division, Heading
from stylonet.corpus.model import Annotation, Content, Corpus, Text
from stylonet.corpus.tables import cells

Span = tuple[int, int]

_REST = Division("", "other", {"division": "other"})
_RESPELLED = (b"orig>", b"orig=", b"reg=", b"norm=", b"\0")  # the last is any UTF-16
_LETTER = re.compile(r"[^\W\d_]")


class _Part(NamedTuple):
    text: Text
    columns: dict[str, str]


def split(corpus: Corpus, unit: str) -> Corpus:
    """One text for each part. A file is read once, now, and its parts stay in memory."""
    corpus.require_texts("--split-by")
    parts: list[_Part] = []
    sources: list[int] = []
    whole = []
    with closing(parallel_map(_parts_of, corpus.texts, unit)) as results:
        for row, own in enumerate(results):
            if not own:
                whole.append(corpus.names[row])
            parts += own or [_Part(corpus.texts[row], {})]
            sources += [row] * (len(own) or 1)
            progress.update("Splitting", row + 1, len(corpus))
    # A work that came as several files stays one work.
    of_works = metadata.merged([corpus.metadata, {"work": corpus.names}])
    inherited = {key: tuple(values[row] for row in sources) for key, values in of_works.items()}
    columns = metadata.from_records([part.columns for part in parts])
    filled = {key: values for key, values in columns.items() if set(values) != {None}}
    return Corpus(
        tuple(part.text.name for part in parts),
        metadata.merged([filled, inherited]),
        tuple(part.text for part in parts),
        files=corpus.files,
        remarks=(*corpus.remarks, *_remarks(parts, len(corpus) - len(whole), whole, unit)),
        readings=corpus.readings,
    )


def _remarks(parts: Sequence[_Part], n_split: int, whole: list[str], unit: str) -> Iterator[str]:
    if n_split:
        texts = "1 text" if n_split == 1 else f"{n_split:,} texts"
        yield f"Split {texts} into {len(parts) - len(whole):,} by {unit}."
    if others := [p.text.name for p in parts if p.columns.get("division", unit) != unit]:
        yield (
            f"Words in no {unit.replace('speaker', 'speech')} are texts of their own: "
            f"{some(others, 3)}. "
            f"--where division={unit} leaves them out."
        )
    if whole:
        yield f"Left whole, as no {unit} is marked in them: {some(whole, 10)}."


def _parts_of(text: Text, unit: str) -> list[_Part]:
    """A text's parts that hold words, if it has any of this unit."""
    marked = replace(text, extract=keeping(text.extract, outline.request(unit)))
    with about(text.origin):
        data = text.load()
    content = marked.read(data)
    with about(text.origin):
        divided = _divided(content, unit)
    if not any(division.columns["division"] == unit for division, _ in divided.values()):
        return []
    # Which spelling is counted is chosen later, by each analysis.
    written = {}
    if (source := marked.as_written()) is not marked and any(each in data for each in _RESPELLED):
        written = {key: own for key, (_, own) in _divided(source.read(data), unit).items()}
    labels = _distinct([division.label for division, _ in divided.values()])
    form = "part+" + re.split("[+ ]", text.format)[0]
    parts = []
    for label, (key, (division, excerpt)) in zip(labels, divided.items(), strict=True):
        # The bytes never come from a file, and never go to one.
        packed = pickle.dumps((excerpt, written.get(key, excerpt)), 5)
        name, origin = cells.tidy(f"{text.name}_{label}"), f"{text.origin}, {label}"
        part = Text(name, origin, len(packed), partial(bytes, packed), _unpacked, form)
        parts.append(_Part(part, division.columns))
    return parts


def _divided(content: Content, unit: str) -> dict[str, tuple[Division, Content]]:
    """Each division that holds words, by its key."""
    divisions: dict[str, Division] = {}
    spans: dict[str, list[Span]] = {}
    for start, stop, division in _stretches(content.text, unit):
        divisions.setdefault(division.key, division)
        spans.setdefault(division.key, []).append((start, stop))
    keys = [key for key in spans if any(_LETTER.search(content.text, *at) for at in spans[key])]
    excerpts = _excerpts(content, [spans[key] for key in keys])
    return {key: (divisions[key], each) for key, each in zip(keys, excerpts, strict=True)}


def _stretches(text: str, unit: str) -> Iterator[tuple[int, int, Division]]:
    """All the text between the marks, each stretch with the innermost division that holds it."""
    marks = list(outline.marks(text))
    if unit == "chapter" and not any(isinstance(what, Division) for *_, what in marks):
        headings = [(start, what) for start, _, what in marks if isinstance(what, Heading)]
        # Blanks take the marks' place, so that a line is seen as the reader would see it.
        starts = chapter_starts(outline.blanked(text), headings)
        cuts = [(at, at, what) for at, own in starts for what in (None, own or _REST)]
        marks = sorted([*cuts, *marks], key=lambda each: each[:2])
    within: list[Division] = []
    at = 0
    for start, stop, what in [*marks, (len(text), len(text), None)]:
        if at < start and not text[at:start].isspace():
            yield at, start, within[-1] if within else _REST
        at = max(at, stop)
        if isinstance(what, Division):
            within.append(what)
        elif what is None and within:
            within.pop()


def _distinct(labels: list[str]) -> list[str]:
    """Labels that differ, and whose numbers sort in order."""
    widths: dict[int, int] = {}
    for label in labels:
        for place, piece in enumerate(label.split(".")):
            widths[place] = max(widths.get(place, 0), len(piece) * piece.isdecimal())
    seen: Counter[str] = Counter()
    distinct = []
    for label in labels:
        pieces = enumerate(label.split("."))
        padded = ".".join(p.zfill(widths[at]) if p.isdecimal() else p for at, p in pieces)
        seen[padded.casefold()] += 1
        times = seen[padded.casefold()]
        distinct.append(padded if times == 1 else f"{padded} ({times})")
    return distinct


def _excerpts(content: Content, parts: list[list[Span]]) -> Iterator[Content]:
    """Each part's stretches as paragraphs, with their share of the annotation."""
    whole = content.annotation
    layers = [whole.lemmas.split("\n"), whole.tags.split("\n")] if whole else []
    for spans in parts:
        text = "\n\n".join(content.text[start:stop] for start, stop in spans)
        annotation = None
        if whole:
            moves, length = [], 0
            for start, stop in spans:
                tokens = range(bisect_left(whole.starts, start), bisect_left(whole.starts, stop))
                moves += [(token, length - start) for token in tokens]
                length += stop - start + 2
            own = Annotation.of(
                (whole.starts[token] + shift for token, shift in moves),
                (whole.stops[token] + shift for token, shift in moves),
                *([layer[token] for token, _ in moves] for layer in layers),
            )
            annotation = replace(own, as_given=whole.as_given)
        yield replace(content, text=text, annotation=annotation)


def _unpacked(data: bytes, as_written: bool = False) -> Content:
    return pickle.loads(data)[as_written]
