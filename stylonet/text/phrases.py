"""Runs of words that stop at the end of a sentence."""

from dataclasses import dataclass, field

import numpy as np

from stylonet.text.bags import Counter
from stylonet.text.lexicon import Ids
from stylonet.text.segments import Segments
from stylonet.text.stream import TokenStream


@dataclass(frozen=True)
class PhraseCounter(Counter):
    """Counts word n-grams in whole texts, so that "... death. Tax ..." holds no "death tax"."""

    sentences: bool = field(default=True, kw_only=True)

    def samples(self, stream: TokenStream) -> tuple[Ids, Segments]:
        ids, rows = super().samples(stream)
        crossing = np.unique(stream.structure["sentence"][:, None] - np.arange(1, self.ngram))
        crossing = crossing[(crossing >= 0) & (crossing < len(ids))]
        firsts, lasts = (at - np.searchsorted(crossing, at) for at in (rows.firsts, rows.lasts))
        return np.delete(ids, crossing), Segments(rows.texts, firsts, lasts)
