"""Reads every text once, and sums up what was found."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylonet._core.frames import Frame, as_frame
from stylonet._core.options import takes_options
from stylonet.corpus import Columns, Corpus, Value, WordTable, as_corpus
from stylonet.inspection import languages, overlaps
from stylonet.inspection.settings import InspectionSettings
from stylonet.text.pieces import pieces
from stylonet.text.reading import Opened, read_each
from stylonet.text.tokenizer import Tokenizer

# For each flaw: what a text with it must hold, which is quick to rule out, and what proves it.
_FLAWS = {
    "garbled letters": (
        "\ufffdÃÐÅÕ€",
        re.compile("\ufffd|[ÃÐÅ][\x80-\x9f¡-ªµ-º¼-¿‚„›]|â€|Õ(?<=[a-z].)"),
    ),
    "leftover markup": (("</", "&"), re.compile(r"</[a-zA-Z]\w*>|&(?:nbsp|amp|quot|#\d+);")),
    "Gutenberg notice": (("Gutenberg",), re.compile(r"Project\s+Gutenberg")),
}


class Overlap(NamedTuple):
    """A text that repeats another, which is at least as long."""

    other: str
    share: float  # of the text's runs of six words, the part found in the other
    exact: bool  # the same words in the same order


@dataclass(frozen=True, eq=False, repr=False)
class Inspection:
    """What each text is like. `warnings` maps each kind of trouble to the texts that have it."""

    names: tuple[str, ...]
    words: tuple[int | None, ...]  # unknown for a table of percentages
    formats: tuple[str, ...]
    encodings: tuple[str, ...]
    languages: tuple[str, ...]  # ISO 639-1 codes; empty where unknown
    removed: tuple[tuple[str, ...], ...]
    overlaps: Mapping[str, Overlap]
    warnings: Mapping[str, tuple[str, ...]]
    short: int  # a text with fewer words is short
    metadata: Columns
    notes: tuple[str, ...]

    def __repr__(self) -> str:
        counts = [f"{kind}: {len(names):,}" for kind, names in self.warnings.items()]
        return f"<Inspection of {len(self.names):,} texts; {', '.join(counts) or 'no warnings'}>"

    def columns(self) -> dict[str, tuple[Value, ...]]:
        """The columns of texts.csv."""
        warned = {kind: set(names) for kind, names in self.warnings.items()}
        repeats = [self.overlaps.get(name) for name in self.names]
        own: dict[str, tuple[Value, ...]] = {
            "name": self.names,
            "author": self.metadata["author"],
            "words": self.words,
            "format": self.formats,
            "encoding": self.encodings,
            "language": self.languages,
            "warnings": tuple("; ".join(k for k in warned if n in warned[k]) for n in self.names),
            "duplicate_of": tuple(each.other if each else None for each in repeats),
            "overlap": tuple(round(each.share, 2) if each else None for each in repeats),
            "removed": tuple(map("; ".join, self.removed)),
        }
        return own | {
            f"metadata_{key}" if key.lower() in own else key: values
            for key, values in self.metadata.items()
            if key != "author"
        }

    def to_frame(self) -> Frame:
        """A row for each text."""
        return as_frame(self.columns()).set_index("name")


class _Seen(NamedTuple):
    words: int | None
    digest: bytes
    shares: NDArray[np.floating]
    sketch: overlaps.Sketch = np.zeros(0, np.uint64)
    encoding: str = ""
    removed: tuple[str, ...] = ()
    flaws: tuple[str, ...] = ()


def _look_at(_: str, content: Opened, step: int) -> _Seen:
    tokens = Tokenizer().split(content.text)
    flaws = tuple(
        flaw
        for flaw, (signs, proof) in _FLAWS.items()
        if any(
            any(sign in piece for sign in signs) and proof.search(piece)
            for piece in pieces(content.text)
        )
    )
    return _Seen(
        len(tokens),
        hashlib.sha256(tokens.stream[: tokens.bounds[-1]].data).digest(),
        languages.shares_of_text(tokens),
        overlaps.sketch(tokens, step),
        content.encoding.lower(),
        content.removed,
        flaws,
    )


def _look_at_table(table: WordTable) -> list[_Seen]:
    from scipy.sparse import csr_array

    rows, seen = csr_array(table.values), []
    for row, shares in enumerate(languages.shares_of_table(table)):
        cells = slice(rows.indptr[row], rows.indptr[row + 1])
        digest = hashlib.sha256(rows.indices[cells].tobytes() + rows.data[cells].tobytes())
        words = None if table.relative else int(rows.data[cells].sum())
        seen.append(_Seen(words, digest.digest(), shares))
    return seen


def _overlaps(names: tuple[str, ...], seen: list[_Seen]) -> dict[str, Overlap]:
    found = overlaps.find_overlaps([s.sketch for s in seen], [s.words or 0 for s in seen])
    first_with: dict[bytes, int] = {}
    repeats = {}
    for row, (name, text) in enumerate(zip(names, seen, strict=True)):
        if (first := first_with.setdefault(text.digest, row)) != row and text.words != 0:
            repeats[name] = Overlap(names[first], 1.0, exact=True)
        elif row in found:
            repeats[name] = Overlap(names[found[row][0]], found[row][1], exact=False)
    return repeats


@takes_options(InspectionSettings)
def inspect_corpus(corpus: Any, *, settings: InspectionSettings) -> Inspection:
    """Measure each text, and find short ones, duplicates, other languages and damaged ones."""
    opened: Corpus = as_corpus(corpus)
    names = opened.names
    if opened.table is None:
        languages.stop_lists()  # before the threads start, or each would build them
        step = overlaps.sampling_step([text.size for text in opened.texts])
        seen = list(read_each(_look_at, opened, step, task="Inspecting"))
        formats = tuple(re.split(r"[+ ]", text.format)[0] for text in opened.texts)
    else:
        seen = _look_at_table(opened.table)
        formats = ("percentages" if opened.table.relative else "counts",) * len(names)
    words = tuple(text.words for text in seen)
    long_enough = [count is None or count >= languages.FEWEST_WORDS for count in words]
    spoken, foreign = languages.judge(np.array([text.shares for text in seen]), long_enough)
    repeats = _overlaps(names, seen)
    lengths = {name: count for name, count in zip(names, words, strict=True) if count is not None}
    warnings = {
        "no words": [name for name, count in lengths.items() if not count],
        "short": [name for name, count in lengths.items() if 0 < count < settings.short],
        "duplicate": [name for name, repeat in repeats.items() if repeat.exact],
        "near duplicate": [name for name, repeat in repeats.items() if not repeat.exact],
        "other language": [names[row] for row in foreign],
        **{f: [n for n, s in zip(names, seen, strict=True) if f in s.flaws] for f in _FLAWS},
    }
    return Inspection(
        names,
        words,
        formats,
        tuple(text.encoding for text in seen),
        tuple(spoken),
        tuple(text.removed for text in seen),
        repeats,
        {kind: tuple(found) for kind, found in warnings.items() if found},
        settings.short,
        opened.metadata,
        opened.notes,
    )
