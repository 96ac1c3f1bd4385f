"""Texts laid end to end as token ids, so that a passage is just two word positions."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count

import numpy as np
from numpy.typing import NDArray

from stylonet._kernels.passages import DROPPED, ELLIPSIS, FULL_STOP, Ids, Positions, tidy_marks
from stylonet.corpus import Corpus, Text
from stylonet.errors import InputError
from stylonet.features import Tokenizer, tokenize
from stylonet.features.counting import map_texts
from stylonet.features.lexicon import Lexicon, Spans
from stylonet.settings.authorship import ModelSettings
from stylonet.workers import parallel_map

_MARKUP = frozenset("*#@&%/\\§¶†‡•·[]{}")
_MOST_TOKENS = 2_000_000_000  # so that positions fit in 32 bits
_FEWEST_MARKS = 0.02  # for each word; prose has five to ten times as many


@dataclass(frozen=True, eq=False)
class Stream:
    """Words and their punctuation marks, or else n-grams. Positions always count words."""

    tokens: tuple[str, ...]  # the spelling of each id
    ids: Ids
    starts: Ids  # (n_words + 1,), where each word's tokens start among `ids`
    bounds: Positions  # (n_texts + 1,), each text's first word
    has_marks: bool = False

    @classmethod
    def read(cls, corpus: Corpus, settings: ModelSettings) -> "Stream":
        """Read what the settings count."""
        corpus.require_texts("Attribution")
        tokenizer = Tokenizer.of(settings)
        if settings.features == "words" and settings.ngram == 1:
            return cls.of_words(corpus, tokenizer)
        lexicon = Lexicon()
        split = map_texts(_ngrams, corpus, tokenizer, settings, task="Reading")
        texts = [(lexicon.add(spans), starts) for spans, starts in split]
        return cls._of_texts(tuple(lexicon.entries().strings()), texts)

    @classmethod
    def of_words(cls, corpus: Corpus, tokenizer: Tokenizer) -> "Stream":
        """Words and marks. Quotation marks, dashes and dots count alike however they were typed."""
        tokenized = tokenize(corpus, replace(tokenizer, punctuation=True))
        tokens = ["", "", *tokenized.vocabulary]
        tokens[FULL_STOP], tokens[ELLIPSIS] = ".", "…"
        plain = np.arange(2, len(tokens), dtype=np.int32)
        is_word = np.arange(len(tokens)) >= 2
        numbers = {".": FULL_STOP, "…": ELLIPSIS, "": DROPPED}
        for at in [at for at, token in enumerate(tokenized.vocabulary) if len(token) == 1]:
            if unicodedata.category(tokens[at + 2])[0] in "PS":
                mark = _plain_mark(tokens[at + 2])
                plain[at], is_word[at + 2] = numbers.setdefault(mark, at + 2), False
                tokens[at + 2] = mark if plain[at] == at + 2 else ""
        texts = list(parallel_map(tidy_marks, tokenized.ids, plain, is_word))
        del tokenized  # as large as the stream that is about to be made
        return replace(cls._of_texts(tuple(tokens), texts), has_marks=True)

    @classmethod
    def _of_texts(cls, tokens: tuple[str, ...], texts: Sequence[tuple[Ids, Ids]]) -> "Stream":
        places = np.cumsum([0, *(len(ids) for ids, _ in texts)])
        bounds = np.cumsum([0, *(len(starts) for _, starts in texts)])
        if places[-1] > _MOST_TOKENS:
            raise InputError(f"The limit is {_MOST_TOKENS:,} tokens. Keep fewer with --where.")
        starts = np.full(bounds[-1] + 1, places[-1], np.int32)
        for (_, own), place, first in zip(texts, places.tolist(), bounds.tolist(), strict=False):
            np.add(own, place, out=starts[first : first + len(own)])
        return cls(tokens, np.concatenate([ids for ids, _ in texts]), starts, bounds)

    @property
    def lengths(self) -> Positions:
        """Each text's words."""
        return np.diff(self.bounds)

    def text(self, at: int) -> tuple[Ids, Ids]:
        """One text's ids, and where its words start among them."""
        first, last = self.bounds[at : at + 2]
        place = self.starts[first]
        return self.ids[place : self.starts[last]], self.starts[first:last] - place

    def punctuated(self) -> NDArray[np.bool_]:
        """For each text, whether it has its punctuation."""
        n_tokens = np.diff(self.starts[self.bounds])
        return self.has_marks & (n_tokens >= self.lengths * (1 + _FEWEST_MARKS))

    def without_marks(self) -> "Stream":
        """The same texts with no punctuation."""
        if not self.has_marks:
            return self
        ids = self.ids.take(self.starts[:-1])
        return Stream(self.tokens, ids, np.arange(len(self.starts), dtype=np.int32), self.bounds)

    def regrouped(self, order: Iterable[int], lengths: Iterable[int]) -> "Stream":
        """These texts in this order, as new texts of these lengths."""
        chosen = list(order)
        stream = self
        if chosen != list(range(len(self.lengths))):
            stream = self._of_texts(self.tokens, [self.text(at) for at in chosen])
        return replace(stream, bounds=np.cumsum([0, *lengths]), has_marks=self.has_marks)

    def spelled_as(self, tokens: tuple[str, ...]) -> "Stream":
        """The same texts with the ids of another stream. What that lacks gets one further id."""
        numbers = dict(zip(tokens, count()))
        ids = np.array([numbers.get(token, len(tokens)) for token in self.tokens], np.int32)
        return replace(self, tokens=(*tokens, ""), ids=ids.take(self.ids))


def _ngrams(
    text: Text, tokenizer: Tokenizer, settings: ModelSettings
) -> tuple[tuple[Spans, Ids], tuple[str, ...]]:
    content = text.read()
    tokens = tokenizer.split(content.text)
    spans = tokens.ngrams(settings.ngram, settings.features)
    starts = np.searchsorted(spans.starts, tokens.bounds[:-1]).astype(np.int32)
    return (spans, starts), content.removed


def _plain_mark(mark: str) -> str:
    """A mark as it is counted; nothing for symbols and markup."""
    category = unicodedata.category(mark)
    if category in ("Pi", "Pf") or mark in "\"'`´「」『』":
        return "'"
    if category == "Pd" or mark == "−":
        return "-"
    return "" if category[0] == "S" or category == "Pc" or mark in _MARKUP else mark
