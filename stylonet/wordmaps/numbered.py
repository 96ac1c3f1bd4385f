"""A corpus as numbered words that can be gone through several times, without being held."""

from collections.abc import Iterator

import numpy as np

from stylonet.corpus import Corpus
from stylonet.text.kernels.counting import renumbered
from stylonet.text.lexicon import Ids, Lexicon
from stylonet.text.spool import Spool
from stylonet.text.stream import Indexer, token_streams
from stylonet.text.tokenizer import Tokenizer
from stylonet.wordmaps.occurrences import Integers


class NumberedTexts:
    """Reads the texts once, and keeps their words in `spool` at four bytes each."""

    def __init__(self, corpus: Corpus, tokenizer: Tokenizer, spool: Spool[Ids]) -> None:
        corpus.require_texts("Drafting a vocabulary")
        self.lexicon, self._spool, self._bounds = Lexicon(), spool, []
        counts = np.zeros(0, np.int64)
        for batch in token_streams(corpus, Indexer(tokenizer), self.lexicon):
            if len(counts) < len(self.lexicon):
                counts = np.pad(counts, (0, len(self.lexicon)))
            np.add.at(counts, batch.ids, 1)
            spool.append(batch.ids)
            self._bounds.append(batch.bounds)
        self.counts = counts[: len(self.lexicon)]
        self.lengths = np.concatenate([np.diff(bounds) for bounds in self._bounds])

    def batches(self, numbers: Ids) -> Iterator[tuple[Ids, Integers]]:
        """A few texts at a time: each word as its entry in `numbers`, and the texts' bounds."""
        for at, bounds in enumerate(self._bounds):
            yield renumbered(self._spool[at], numbers), bounds
