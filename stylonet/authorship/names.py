"""Tells proper names from other words by their capitals, with no dictionary."""

import numpy as np
from numpy.typing import NDArray

from stylonet.authorship.stream import Positions, Stream

_NOUNS_HAVE_CAPITALS = 0.15  # of the words inside a clause: about 0.05 in English, 0.3 in German


def name_uses(stream: Stream, folded: NDArray[np.int32], works: Positions) -> NDArray[np.bool_]:
    """For each word of a stream that keeps case, whether it is used as a name.

    `folded` gives each token's id in lower case, and `works` each text's work. A name has a capital
    straight after another word; after a mark it is a name if that word mostly is one elsewhere.
    So "Rose" goes and "rose" stays.
    """
    ids = stream.ids.take(stream.starts[:-1])
    inside = np.diff(stream.starts[:-1], prepend=0) == 1
    capital = np.array([len(token) > 1 and token[0].isupper() for token in stream.tokens])
    uses = np.bincount(ids[inside], minlength=len(capital))
    with_capital, in_all = np.bincount(folded, uses * capital), np.bincount(folded, uses)
    if with_capital.sum() > _NOUNS_HAVE_CAPITALS * in_all.sum():
        capital &= _mostly_in_one_work(stream, works)
    mostly = capital & (2 * with_capital > in_all)[folded]
    return np.where(inside, capital.take(ids), mostly.take(ids))


def _mostly_in_one_work(stream: Stream, works: Positions) -> NDArray[np.bool_]:
    """For each token, whether one work has a rate of it above all the other works' together."""
    highest, total = np.zeros((2, len(stream.tokens)))
    for work in np.unique(works):
        ids = np.concatenate([stream.text(at)[0] for at in np.flatnonzero(works == work).tolist()])
        rates = np.bincount(ids, minlength=len(total)) / max(len(ids), 1)
        highest, total = np.maximum(highest, rates), total + rates
    return 2 * highest > total
