"""Tidies the punctuation among token ids."""

import numpy as np
from numba import uintp
from numpy.typing import NDArray

from stylonet._core.jit import kernel

Ids = NDArray[np.int32]
Positions = NDArray[np.int64]

DROPPED, FULL_STOP, ELLIPSIS = -1, 0, 1


@kernel()
def tidy_marks(
    ids: Ids, bounds: Positions, plain: Ids, is_word: NDArray[np.bool_]
) -> tuple[Ids, Ids, Positions]:
    """Respell texts by `plain`: their ids, their words among those, and each text's first word.

    Marks before a text's first word go. A run of one mark becomes one mark, and dots an ellipsis.
    The new ids are written over the old.
    """
    tidy, starts = ids, np.empty(len(ids) + 1, np.int32)
    firsts = np.zeros(len(bounds), np.int64)
    n_tokens = n_words = 0
    for text in range(len(bounds) - 1):
        last = DROPPED
        for each in ids[bounds[text] : bounds[text + 1]]:
            token, word = plain[uintp(each)], is_word[uintp(each)]
            if (uintp(token) <= ELLIPSIS) & (uintp(last) <= ELLIPSIS):
                tidy[n_tokens - 1] = last = ELLIPSIS
                continue
            # No branch on words against marks, which cannot be predicted.
            kept = word | ((last != DROPPED) & (token != DROPPED) & (token != last))
            starts[uintp(n_words)], tidy[uintp(n_tokens)] = n_tokens, token
            n_words += word
            n_tokens += kept
            last = token if kept else last
        firsts[text + 1] = n_words
    starts[n_words] = n_tokens
    return tidy[:n_tokens], starts[: n_words + 1], firsts
