"""Reads every text once, and sums up what was found."""

import re
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from stylonet._core.options import takes_options
from stylonet.corpus import Source, WordTable, as_corpus
from stylonet.inspection import overlaps
from stylonet.inspection.overlaps import Overlap
from stylonet.inspection.result import Inspection
from stylonet.inspection.settings import InspectionSettings
from stylonet.text.conventions import divisions
from stylonet.text.layers import annotation_of
from stylonet.text.lengths import length_tokenizer
from stylonet.text.pieces import pieces
from stylonet.text.reading import Opened, read_each
from stylonet.text.screening import screen
from stylonet.text.settings import TokenSettings
from stylonet.text.spelling.finding import spelled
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


class _TextProfile(NamedTuple):
    words: int | None
    sketch: overlaps.Sketch = np.zeros(0, np.uint64)
    encoding: str = ""
    removed: tuple[str, ...] = ()
    flaws: tuple[str, ...] = ()
    annotated: bool = False


def _profile_text(_: str, content: Opened, tokenizer: Tokenizer, step: int) -> _TextProfile:
    tokens = tokenizer.split(content.text)
    flaws = tuple(
        flaw
        for flaw, (signs, proof) in _FLAWS.items()
        if any(
            any(sign in piece for sign in signs) and proof.search(piece)
            for piece in pieces(content.text)
        )
    )
    return _TextProfile(
        len(tokens),
        overlaps.sketch(tokens, step),
        content.encoding.lower(),
        content.removed,
        flaws,
        annotation_of(content.text) is not None,
    )


def _profile_rows(table: WordTable) -> list[_TextProfile]:
    return [_TextProfile(None if table.relative else int(n)) for n in table.values.sum(axis=1)]


def _overlaps(
    names: tuple[str, ...], profiles: list[_TextProfile], duplicates: dict[str, str]
) -> dict[str, Overlap]:
    found = overlaps.find_overlaps([p.sketch for p in profiles], [p.words or 0 for p in profiles])
    repeats = {}
    for row, name in enumerate(names):
        if name in duplicates:
            repeats[name] = Overlap(duplicates[name], 1.0, exact=True)
        elif row in found:
            repeats[name] = Overlap(names[found[row][0]], found[row][1], exact=False)
    return repeats


@takes_options(InspectionSettings)
def inspect_corpus(corpus: Source, *, settings: InspectionSettings) -> Inspection:
    """Measure each text, and find short ones, duplicates, other languages and damaged ones.

    Parameters
    ----------
    corpus
        The texts, or a table of their word frequencies: anything that `read_corpus` takes.

    Returns
    -------
    Inspection
        Its `to_frame()` has a row for each text, and `warnings` names the doubtful ones.

    Examples
    --------
    >>> found = sn.inspect_corpus(sn.demo_corpus())
    >>> set(found.to_frame().language)
    {'en'}
    >>> "short" in found.warnings
    True
    """
    opened = spelled(as_corpus(corpus), TokenSettings())
    names = opened.names
    if opened.table is None:
        step = overlaps.sampling_step([text.size for text in opened.texts])
        tokenizer = length_tokenizer(opened)
        profiles = list(read_each(_profile_text, opened, tokenizer, step, task="Inspecting"))
        formats = tuple(
            "tagged" if profile.annotated else re.split(r"[+ ]", text.format)[0]
            for text, profile in zip(opened.texts, profiles, strict=True)
        )
    else:
        profiles = _profile_rows(opened.table)
        formats = ("percentages" if opened.table.relative else "counts",) * len(names)
    words = tuple(text.words for text in profiles)
    [found] = screen([opened])
    repeats = _overlaps(names, profiles, found.duplicates)
    lengths = {name: count for name, count in zip(names, words, strict=True) if count is not None}
    warnings = {
        "no words": [name for name, count in lengths.items() if not count],
        "short": [name for name, count in lengths.items() if 0 < count < settings.short],
        "duplicate": [name for name, repeat in repeats.items() if repeat.exact],
        "near duplicate": [name for name, repeat in repeats.items() if not repeat.exact],
        "other language": found.foreign,
        "no spaces": found.unspaced,
        **{f: [n for n, p in zip(names, profiles, strict=True) if f in p.flaws] for f in _FLAWS},
    }
    return Inspection(
        settings=settings,
        corpora=(replace(opened, spelling=None),),  # no variant spellings were joined
        _divisions=divisions(opened),
        words=words,
        formats=formats,
        encodings=tuple(text.encoding for text in profiles),
        languages=tuple(found.languages.values()),
        removed=tuple(text.removed for text in profiles),
        overlaps=repeats,
        warnings={kind: tuple(texts) for kind, texts in warnings.items() if texts},
    )
