"""Tells proper names from other words by their capitals, with no dictionary."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from stylonet.text.lexicon import Ids
from stylonet.text.segments import Positions

_NOUNS_HAVE_CAPITALS = 0.15  # of the words inside a clause: about 0.05 in English, 0.3 in German
# With more words all in capitals, they are no abbreviations, and show nothing. Never tuned.
_TEXTS_IN_CAPITALS = 0.05


def name_uses(
    tokens: Sequence[str], folded: Ids, inside: Positions, works: Iterable[Ids]
) -> NDArray[np.bool_]:
    """(n_tokens, 2): whether a token is a name after a mark, and straight after another word.

    `folded` gives each token's id in lower case, and `inside` its uses straight after a word. There
    a name has a capital; after a mark, or all in capitals, it is a name if that word mostly is one
    elsewhere. So "Rose" goes and "rose" stays.
    """
    capital = np.array([len(token) > 1 and token[0].isupper() for token in tokens])
    shouted = capital & list(map(str.isupper, tokens))
    if inside[shouted].sum() > _TEXTS_IN_CAPITALS * inside.sum():
        inside = inside * ~shouted
    with_capital, in_all = np.bincount(folded, inside * capital), np.bincount(folded, inside)
    if with_capital.sum() > _NOUNS_HAVE_CAPITALS * in_all.sum():
        capital &= _mostly_in_one_work(works, len(tokens))
    mostly = capital & (2 * with_capital > in_all)[folded]
    return np.column_stack([mostly, np.where(shouted, mostly, capital)])


def _mostly_in_one_work(works: Iterable[Ids], n_tokens: int) -> NDArray[np.bool_]:
    """For each token, whether one work has a rate of it above all the other works' together."""
    highest, total = np.zeros((2, n_tokens))
    for ids in works:
        used, counts = np.unique(ids, return_counts=True)
        highest[used] = np.maximum(highest[used], counts / len(ids))
        total[used] += counts / len(ids)
    return 2 * highest > total
