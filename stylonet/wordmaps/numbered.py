"""A corpus as numbered words that can be gone through several times, without being held."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from stylonet.corpus import Corpus
from stylonet.text.bags import Counter
from stylonet.text.kernels.counting import renumbered
from stylonet.text.lexicon import Lexicon
from stylonet.text.pieces import Prose
from stylonet.text.reading import read_batches
from stylonet.text.spool import Spool
from stylonet.text.tokenizer import Tokenizer
from stylonet.wordmaps.occurrences import Integers

Ids = NDArray[np.int32]


class NumberedTexts:
    """Reads the texts once, and keeps their words in `spool` at four bytes each."""

    def __init__(self, corpus: Corpus, tokenizer: Tokenizer, spool: Spool[Ids]) -> None:
        corpus.require_texts("Drafting a vocabulary")
        self.lexicon, self._spool, self._bounds = Lexicon(), spool, []
        counts = np.zeros(0, np.int64)
        for own, ids, bounds in read_batches(_number, corpus, tokenizer, task="Reading"):
            numbers = self.lexicon.add(own.entries())
            if len(counts) < len(self.lexicon):
                counts = np.pad(counts, (0, len(self.lexicon)))
            counts[numbers] += np.bincount(ids)
            spool.append(renumbered(ids, numbers))
            self._bounds.append(bounds)
        self.counts = counts[: len(self.lexicon)]
        self.lengths = np.concatenate([np.diff(bounds) for bounds in self._bounds])

    def batches(self, numbers: Ids) -> Iterator[tuple[Ids, Integers]]:
        """A few texts at a time: each word as its entry in `numbers`, and the texts' bounds."""
        for at, bounds in enumerate(self._bounds):
            yield renumbered(self._spool[at], numbers), bounds


def _number(texts: Sequence[Prose], tokenizer: Tokenizer) -> tuple[Lexicon, Ids, Integers]:
    lexicon = Lexicon.for_text(sum(map(len, texts)))
    numbered = Counter(tokenizer).number(texts, lexicon.add)
    return lexicon, numbered.ids, numbered.bounds
