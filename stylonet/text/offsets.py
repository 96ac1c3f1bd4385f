"""Where tokens stand in their text."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray


class Offsets:
    """Each token's first and one-past-last character.

    Held whole, they would outweigh a long text, so they are found a piece at a time. Piece p is
    characters ``cuts[p]:cuts[p + 1]`` and begins with token ``firsts[p]``. `locate` gives its
    (n_tokens, 2) offsets, counted from its start.
    """

    def __init__(
        self,
        cuts: Sequence[int],
        firsts: Sequence[int],
        locate: Callable[[int], NDArray[np.uint32]],
    ) -> None:
        self._cuts, self._firsts, self._locate = cuts, firsts, lru_cache(16)(locate)

    def __getitem__(self, token: int) -> tuple[int, int]:
        piece = bisect_right(self._firsts, token) - 1
        start, stop = self._locate(piece)[token - self._firsts[piece]].tolist()
        return self._cuts[piece] + start, self._cuts[piece] + stop

    def tokens_before(self, characters: NDArray[np.integer]) -> NDArray[np.intp]:
        """How many tokens start before each of these characters, which are in order."""
        found = np.empty(len(characters), np.intp)
        shares = [0, *characters.searchsorted(self._cuts[1:-1]), len(characters)]
        for piece, (first, stop) in enumerate(pairwise(shares)):
            if first < stop:
                own = (characters[first:stop] - self._cuts[piece]).astype(np.uint32)
                found[first:stop] = self._locate(piece)[:, 0].searchsorted(own)
                found[first:stop] += self._firsts[piece]
        return found
