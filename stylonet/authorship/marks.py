"""Reads words with their punctuation, which counts alike however it was typed."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from stylonet._kernels.passages import DROPPED, Ids, tidy_marks
from stylonet.corpus import Corpus, Text
from stylonet.features import Tokenizer
from stylonet.features.counting import map_texts
from stylonet.features.lexicon import Lexicon, Spans

_MARKUP = frozenset("*#@&%/\\§¶†‡•·[]{}")
PLAIN_MARKS = (".", "…", "'", "-")  # the kernel relies on the ids of the first two


def words_and_marks(
    corpus: Corpus, tokenizer: Tokenizer, lexicon: Lexicon, order: Sequence[int] | None = None
) -> Iterator[tuple[Ids, Ids]]:
    """Each text's ids, and where its words stand among them.

    `lexicon` must begin with `PLAIN_MARKS`, and gains each new token.
    """
    tokenizer = replace(tokenizer, punctuation=True)
    for entries, ids, starts in map_texts(_read, corpus, tokenizer, task="Reading", order=order):
        yield lexicon.add(entries).take(ids), starts


def _read(text: Text, tokenizer: Tokenizer) -> tuple[tuple[Spans, Ids, Ids], tuple[str, ...]]:
    content = text.read()
    tokens = tokenizer.split(content.text)
    own = Lexicon.for_text(len(tokens))
    own.add(_plain_marks())
    ids, entries = own.add(tokens.ngrams()), own.entries()
    plain, is_word = np.arange(len(own), dtype=np.int32), np.ones(len(own), bool)
    alone = np.flatnonzero(entries.are_characters())
    for at, character in zip(alone.tolist(), entries.take(alone).strings(), strict=True):
        if (mark := _counted_as(character)) is not None:
            is_word[at] = False
            plain[at] = PLAIN_MARKS.index(mark) if mark in PLAIN_MARKS else at if mark else DROPPED
    ids, starts = tidy_marks(ids, plain, is_word)
    return (entries, ids, starts), content.removed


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
