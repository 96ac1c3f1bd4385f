"""Goes through texts as numbered words, for a draft vocabulary.

Text t is ``ids[bounds[t]:bounds[t + 1]]``, and -1 is a word that takes no part.
"""

import numpy as np
from numpy.typing import NDArray

from stylonet._core.jit import kernel

Ids = NDArray[np.int32]
Integers = NDArray[np.int64]


@kernel()
def count_pairs(ids: Ids, bounds: Integers, uses: Ids) -> None:
    """Add to ``uses[a, b]`` each time that word b follows word a."""
    for text in range(len(bounds) - 1):
        for at in range(bounds[text], bounds[text + 1] - 1):
            if ids[at] >= 0 and ids[at + 1] >= 0:
                uses[ids[at], ids[at + 1]] += 1


@kernel()
def join_phrases(ids: Ids, bounds: Integers, phrases: NDArray[np.int16], counts: Integers) -> None:
    """From left to right, replace words a and b by ``phrases[a, b]`` unless it is 0; and count."""
    for text in range(len(bounds) - 1):
        last = bounds[text + 1] - 1
        for at in range(bounds[text], last + 1):
            if ids[at] < 0:
                continue
            if at < last and ids[at + 1] >= 0 and phrases[ids[at], ids[at + 1]]:
                ids[at], ids[at + 1] = phrases[ids[at], ids[at + 1]], -1
            counts[ids[at]] += 1


@kernel()
def count_spread(ids: Ids, bounds: Integers, passage: int, found: Integers) -> None:
    """Add to ``found[0]`` the passages of this length that hold each word, and to 1 the texts."""
    seen = np.full(found.shape[1], -1, np.int64)  # where each word last stood
    for text in range(len(bounds) - 1):
        for first in range(bounds[text], bounds[text + 1], passage):
            for at in range(first, min(first + passage, bounds[text + 1])):
                word = ids[at]
                if word >= 0:
                    found[0, word] += seen[word] < first
                    found[1, word] += seen[word] < bounds[text]
                    seen[word] = at
