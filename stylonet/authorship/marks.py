"""Reads words with their punctuation, which counts alike however it was typed."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from stylonet.authorship.kernels import DROPPED, Ids, Positions, tidy_marks
from stylonet.corpus import Corpus
from stylonet.text.bags import Counter
from stylonet.text.kernels.counting import renumbered
from stylonet.text.lexicon import Lexicon, Spans
from stylonet.text.pieces import Prose
from stylonet.text.reading import read_batches
from stylonet.text.tokenizer import Tokenizer

_MARKUP = frozenset("*#@&%/\\§¶†‡•·[]{}")
PLAIN_MARKS = (".", "…", "'", "-")  # the kernel relies on the ids of the first two


class Run(NamedTuple):
    """A few texts, end to end."""

    ids: Ids
    starts: Ids  # where each word's tokens start among `ids`
    bounds: Positions  # (n_texts + 1,), each text's first word


def words_and_marks(
    corpus: Corpus, tokenizer: Tokenizer, lexicon: Lexicon, order: Sequence[int] | None = None
) -> Iterator[Run]:
    """The texts, as ids of `lexicon`. It must begin with `PLAIN_MARKS`, and gains the rest."""
    tokenizer = replace(tokenizer, punctuation=True)
    for entries, run in read_batches(_read, corpus, tokenizer, task="Reading", order=order):
        yield run._replace(ids=renumbered(run.ids, lexicon.add(entries)))


def _read(texts: Sequence[Prose], tokenizer: Tokenizer) -> tuple[Spans, Run]:
    own = Lexicon.for_text(sum(map(len, texts)))
    own.add(_plain_marks())
    ids, bounds, _, _ = Counter(tokenizer).number(texts, own.add)
    entries = own.entries()
    plain, is_word = np.arange(len(own), dtype=np.int32), np.ones(len(own), bool)
    alone = np.flatnonzero(entries.are_characters())
    for at, character in zip(alone.tolist(), entries.take(alone).strings(), strict=True):
        if (mark := _counted_as(character)) is not None:
            is_word[at] = False
            plain[at] = PLAIN_MARKS.index(mark) if mark in PLAIN_MARKS else at if mark else DROPPED
    return entries, Run(*tidy_marks(ids, bounds, plain, is_word))


@cache
def _plain_marks() -> Spans:
    return Spans.of(PLAIN_MARKS)


@cache
def _counted_as(character: str) -> str | None:
    """A mark's plain form; empty for symbols and markup, and None for what is no mark."""
    category = unicodedata.category(character)
    if category[0] not in "PS":
        return None
    if category in ("Pi", "Pf") or character in "\"'`´「」『』":
        return "'"
    if category == "Pd" or character == "−":
        return "-"
    return "" if category[0] == "S" or category == "Pc" or character in _MARKUP else character
