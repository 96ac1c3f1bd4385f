"""Counts the segments and works that hold each word, with only a few texts in memory."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from stylonet.authorship.kernels import add_holders, note_uses
from stylonet.authorship.names import name_uses
from stylonet.authorship.settings import ContrastSettings
from stylonet.corpus import Corpus, stop_words
from stylonet.text.lexicon import Ids
from stylonet.text.segments import Positions
from stylonet.text.spool import Spool
from stylonet.text.stopwords import stop_tokens
from stylonet.text.stream import Indexer, token_streams
from stylonet.text.tokenizer import Tokenizer


@dataclass(frozen=True, eq=False)
class WordUses:
    """Texts as uses of words: twice a token's id, plus one straight after another word."""

    texts: Spool[Ids]
    words: list[str]  # the first, "", stands for all that is left out
    word_of_use: Ids

    @classmethod
    def read(
        cls,
        corpus: Corpus,
        works: Sequence[Sequence[int]],
        settings: ContrastSettings,
        texts: Spool[Ids],
    ) -> "WordUses":
        """Read the corpus into `texts`. `works` lists each work's texts."""
        tokenizer = Tokenizer.of(settings).spelling_as(corpus)
        indexer = Indexer(replace(tokenizer, keep_case=True), marks=True)
        lexicon, totals = indexer.new_lexicon(), np.zeros(0, np.int64)
        for batch in token_streams(corpus, indexer, lexicon):
            if 2 * len(lexicon) > len(totals):
                totals = np.append(totals, np.zeros(2 * len(lexicon), np.int64))
            noted = note_uses(batch.ids, batch.starts, batch.bounds, totals)
            for uses in np.split(noted, batch.bounds[1:-1]):
                texts.append(uses)
        tokens, numbers = lexicon.entries().strings(), {"": 0}
        lower = np.array([numbers.setdefault(t.lower(), len(numbers)) for t in tokens], np.int32)
        words, word_of_token = list(numbers), lower.copy()
        if tokenizer.keep_case:
            words, word_of_token = ["", *tokens], np.arange(1, len(tokens) + 1, dtype=np.int32)
        if stopped := stop_tokens(stop_words(settings), tokenizer):
            word_of_token[np.array([word in stopped for word in words])[word_of_token]] = 0
        word_of_use = np.repeat(word_of_token, 2)
        if not settings.keep_names and settings.features != "tags":
            tokens_of_works = (np.concatenate([texts[at] for at in work]) >> 1 for work in works)
            inside = totals[1 : len(word_of_use) : 2]
            word_of_use[name_uses(tokens, lower, inside, tokens_of_works).ravel()] = 0
        return cls(texts, words, word_of_use)

    def in_segments(self, texts: Iterable[int], size: int) -> tuple[int, Positions]:
        """How many whole segments these texts have, and how many of those hold each word.

        Texts shorter than a segment are cut as one.
        """
        return self._holders(self._segments(texts, size))

    def in_works(self, works: Iterable[Sequence[int]]) -> Positions:
        """How many of the works hold each word."""
        whole = (np.concatenate([self.texts[at] for at in work]) for work in works)
        return self._holders(uses.reshape(1, -1) for uses in whole)[1]

    def _segments(self, texts: Iterable[int], size: int) -> Iterator[Ids]:
        waiting = np.zeros(0, np.int32)
        for at in texts:
            uses = self.texts[at]
            if len(uses) < size:
                uses = np.append(waiting, uses)
                waiting = uses[len(uses) // size * size :]
            yield uses[: len(uses) // size * size].reshape(-1, size)

    def _holders(self, batches: Iterable[Ids]) -> tuple[int, Positions]:
        counts, last_holders = np.zeros((2, len(self.words)), np.int64)
        n_units = 0
        for units in batches:
            add_holders(units, self.word_of_use, n_units + 1, last_holders, counts)
            n_units += len(units)
        return n_units, counts
