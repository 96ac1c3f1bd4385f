"""Runs of words that stop at the end of a sentence."""

from dataclasses import dataclass, field

import numpy as np

from stylonet.text.bags import Counter
from stylonet.text.lexicon import Ids
from stylonet.text.segments import Positions, Segments
from stylonet.text.stream import TokenStream

_BLOCK = 1 << 20


@dataclass(frozen=True)
class PhraseCounter(Counter):
    """Counts word n-grams in whole texts, so that "... death. Tax ..." holds no "death tax"."""

    sentences: bool = field(default=True, kw_only=True)

    def samples(self, stream: TokenStream) -> tuple[Ids, Segments]:
        ids, rows = super().samples(stream)
        crossing = np.unique(stream.structure["sentence"][:, None] - np.arange(1, self.ngram))
        crossing = crossing[(crossing >= 0) & (crossing < len(ids))]
        firsts, lasts = (at - np.searchsorted(crossing, at) for at in (rows.firsts, rows.lasts))
        return _without(ids, crossing), Segments(rows.texts, firsts, lasts)


def _without(ids: Ids, places: Positions) -> Ids:
    """`np.delete` in place, since a second copy of a long text's ids would set the peak."""
    filled = 0
    for first in range(0, len(ids), _BLOCK):
        own = places[slice(*places.searchsorted([first, first + _BLOCK]))]
        kept = np.delete(ids[first : first + _BLOCK], own - first)
        ids[filled : filled + len(kept)] = kept
        filled += len(kept)
    return ids[:filled]
