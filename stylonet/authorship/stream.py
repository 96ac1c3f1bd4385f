"""Texts laid end to end as token ids, so that a passage is just two word positions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from stylonet._core.errors import InputError
from stylonet.authorship.kernels import Ids, Positions, first_tokens
from stylonet.authorship.marks import PLAIN_MARKS, Run, words_and_marks
from stylonet.authorship.settings import ModelSettings
from stylonet.corpus import Corpus
from stylonet.text.bags import Counter
from stylonet.text.kernels.counting import renumbered
from stylonet.text.lexicon import Lexicon, Spans
from stylonet.text.reading import Opened, read_each
from stylonet.text.tokenizer import Tokenizer

_MOST_TOKENS = 2_000_000_000  # so that positions fit in 32 bits


@dataclass(frozen=True, eq=False)
class Stream:
    """Words and their punctuation marks, or else n-grams. Positions always count words."""

    tokens: tuple[str, ...]  # the spelling of each id
    ids: Ids
    starts: Ids  # (n_words + 1,), where each word's tokens start among `ids`
    bounds: Positions  # (n_texts + 1,), each text's first word
    has_marks: bool
    skips_marks: bool = False  # they stay in `ids`, so that both views share one copy

    @classmethod
    def read(
        cls, corpus: Corpus, settings: ModelSettings, order: Sequence[int] | None = None
    ) -> "Stream":
        """Read what the settings count, in every text or in those that `order` lists."""
        corpus.require_texts("Attribution")
        tokenizer, lexicon = Tokenizer.of(settings), Lexicon.of(PLAIN_MARKS)
        has_marks = settings.features == "words" and settings.ngram == 1
        if has_marks:
            runs = words_and_marks(corpus, tokenizer, lexicon, order)
        else:
            counter = Counter(tokenizer, settings.features, settings.ngram)
            read = read_each(_ngrams, corpus, counter, task="Reading", order=order)
            runs = (run._replace(ids=renumbered(run.ids, lexicon.add(own))) for own, run in read)
        # These grow in place; joining arrays at the end would take twice the memory.
        ids, starts, bounds, n_tokens = bytearray(), bytearray(), [0], 0
        for run in runs:
            if n_tokens + len(run.ids) > _MOST_TOKENS:
                raise InputError(f"The limit is {_MOST_TOKENS:,} tokens. Keep fewer with --where.")
            ids += run.ids.data
            starts += np.add(run.starts, n_tokens, out=run.starts).data
            bounds += (run.bounds[1:] + bounds[-1]).tolist()
            n_tokens += len(run.ids)
        starts += np.int32(n_tokens).tobytes()
        arrays = np.frombuffer(ids, np.int32), np.frombuffer(starts, np.int32)
        return cls(tuple(lexicon.entries().strings()), *arrays, np.array(bounds), has_marks)

    @property
    def lengths(self) -> Positions:
        """Each text's words."""
        return np.diff(self.bounds)

    def text(self, at: int) -> Ids:
        """One text's ids."""
        first, last = self.starts[self.bounds[at : at + 2]]
        return self.ids[first:last]

    def without(self, stretches: Positions) -> "Stream":
        """The stream less these (n, 2) stretches of words, in order. It takes over our arrays."""
        kept = np.array([0, *stretches.ravel(), self.bounds[-1]]).reshape(-1, 2)
        n_tokens = n_words = 0
        for first, last in kept.tolist():
            start, stop = self.starts[[first, last]].tolist()
            self.ids[n_tokens : n_tokens + stop - start] = self.ids[start:stop]
            moved = self.starts[n_words : n_words + last - first]
            moved[:] = self.starts[first:last]
            moved -= start - n_tokens
            n_tokens, n_words = n_tokens + stop - start, n_words + last - first
        self.starts[n_words] = n_tokens
        before = np.repeat(np.append(0, np.diff(kept).cumsum()), 2)[1:-1]
        bounds = np.interp(self.bounds, kept.ravel(), before).round().astype(np.int64)
        ids, starts = self.ids[:n_tokens], self.starts[: n_words + 1]
        return replace(self, ids=ids, starts=starts, bounds=bounds)

    def token_spans(self, firsts: Positions, lasts: Positions) -> tuple[Ids, Positions, Positions]:
        """Ids, and where each of these stretches of words starts and stops among them."""
        if self.skips_marks:
            ends = np.cumsum(lasts - firsts)
            return first_tokens(self.ids, self.starts, firsts, lasts), ends - lasts + firsts, ends
        return self.ids, self.starts[firsts].astype(np.int64), self.starts[lasts].astype(np.int64)

    def without_marks(self) -> "Stream":
        """The same texts with no punctuation."""
        return replace(self, has_marks=False, skips_marks=True) if self.has_marks else self

    def spelled_as(self, tokens: tuple[str, ...]) -> "Stream":
        """The same texts with the ids of another stream. What that lacks gets one further id.

        It takes over our arrays.
        """
        numbers = dict(zip(tokens, count()))
        ids = np.array([numbers.get(token, len(tokens)) for token in self.tokens], np.int32)
        return replace(self, tokens=(*tokens, ""), ids=renumbered(self.ids, ids))


def _ngrams(_: str, content: Opened, counter: Counter) -> tuple[Spans, Run]:
    own = Lexicon.for_text(len(content.text))
    ids, bounds, starts, _checksums = counter.number([content.text], own.add)
    starts = np.arange(bounds[-1], dtype=np.int32) if starts is None else starts[:-1]
    return own.entries(), Run(ids, np.minimum(starts, len(ids), out=starts), bounds)
