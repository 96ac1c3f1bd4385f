"""Texts laid end to end as token ids, so that a passage is just two word positions."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import count

import numpy as np

from stylonet.authorship.kernels import first_tokens
from stylonet.authorship.settings import ModelSettings
from stylonet.corpus import Corpus
from stylonet.text.kernels.counting import renumbered
from stylonet.text.lexicon import Ids
from stylonet.text.segments import Positions
from stylonet.text.stream import Indexer, TokenStream, token_streams
from stylonet.text.tokenizer import Tokenizer


@dataclass(frozen=True, eq=False, kw_only=True)
class HeldStream(TokenStream):
    """All the texts at once: words and their punctuation marks, or else n-grams."""

    starts: Ids = field()
    tokens: tuple[str, ...]  # the spelling of each id
    has_marks: bool
    skips_marks: bool = False  # they stay in `ids`, so that both views share one copy

    @classmethod
    def read(
        cls, corpus: Corpus, settings: ModelSettings, order: Sequence[int] | None = None
    ) -> "HeldStream":
        """Read what the settings count, in every text or in those that `order` lists."""
        corpus.require_texts("Judging passages, as verify and rolling do,")
        indexer = Indexer(Tokenizer.of(settings), settings.ngram_unit, settings.ngram)
        indexer = replace(indexer, marks=indexer.counts_words and settings.features != "tags")
        lexicon = indexer.new_lexicon()
        whole = TokenStream.joined(token_streams(corpus, indexer, lexicon, order))
        return cls(
            **vars(whole), tokens=tuple(lexicon.entries().strings()), has_marks=indexer.marks
        )

    def text(self, at: int) -> Ids:
        """One text's ids."""
        first, last = self.starts[self.bounds[at : at + 2]]
        return self.ids[first:last]

    def without(self, stretches: Positions) -> "HeldStream":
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
        return self.ids, self.first_ids(firsts), self.first_ids(lasts)

    def without_marks(self) -> "HeldStream":
        """The same texts with no punctuation."""
        return replace(self, has_marks=False, skips_marks=True) if self.has_marks else self

    def spelled_as(self, tokens: tuple[str, ...]) -> "HeldStream":
        """The same texts with the ids of another stream. What that lacks gets one further id.

        It takes over our arrays.
        """
        numbers = dict(zip(tokens, count()))
        ids = np.array([numbers.get(token, len(tokens)) for token in self.tokens], np.int32)
        return replace(self, tokens=(*tokens, ""), ids=renumbered(self.ids, ids))
