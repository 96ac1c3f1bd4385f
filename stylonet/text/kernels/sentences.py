"""Finds where sentences end, in a text given as code points."""

import numpy as np
from numba import uintp
from numpy.typing import NDArray

from stylonet._core.jit import kernel

# What a character is. Those from LINE on can end a sentence.
OTHER, SPACE, CLOSER, DIGIT, LOWER, UPPER, UNCASED, LINE, DOT, ELLIPSIS, CRY, FULL_STOP = range(12)
# What a listed word means, before a dot (TITLE, COUNTER, SHORTENED) or after one (OPENER).
TITLE, COUNTER, SHORTENED, OPENER = 1, 2, 4, 8

Codes = NDArray[np.uint32]
Kinds = NDArray[np.uint8]

_LONGEST_LISTED = 9
_LONGEST_GAP = 16
_DOT, _APOSTROPHE, _CURLY_APOSTROPHE, _PRONOUN, _FEED, _RETURN = map(ord, ".'’I\n\r")


@kernel(inline="always")
def word_key(codes: Codes, start: int, stop: int) -> int:
    """A hash of ``codes[start:stop]``."""
    key = 0
    for at in range(start, stop):
        key = (key * 65599 + codes[at]) & ((1 << 46) - 1)
    return key


@kernel()
def _kind(codes: Codes, kinds: Kinds, at: int) -> int:
    if at < 0 or at >= len(codes):
        return SPACE
    return kinds[min(codes[at], len(kinds) - 1)]


@kernel()
def _listed(codes: Codes, start: int, stop: int, keys: NDArray[np.int64]) -> int:
    """A word's flags. `keys` is sorted, and holds each listed word's hash above its four flags."""
    key = word_key(codes, start, stop)
    low, high = 0, len(keys) - 1
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if keys[middle] >> 4 < key else (low, middle)
    return keys[low] & 15 if keys[low] >> 4 == key else 0


@kernel()
def _dot_ends(codes: Codes, kinds: Kinds, keys: NDArray[np.int64], dot: int, word: int) -> bool:
    """Whether a lone dot ends its sentence, when the next word or number starts at `word`."""
    start, stop = dot, word
    while dot - start <= _LONGEST_LISTED and LOWER <= _kind(codes, kinds, start - 1) <= UNCASED:
        start -= 1
    following = _kind(codes, kinds, word)
    if start == dot:
        return not (_kind(codes, kinds, dot - 1) == DIGIT and following == LOWER)  # an ordinal
    before = codes[start - 1] if start else 0
    if _kind(codes, kinds, start - 1) == DIGIT or (
        before in (_APOSTROPHE, _CURLY_APOSTROPHE) and _kind(codes, kinds, start - 2) >= LOWER
    ):
        return True  # the tail of "1990s" or "don't"
    flags = _listed(codes, start, dot, keys)
    if not flags and dot - start > 2:
        return True
    if flags & TITLE or (flags & COUNTER and following == DIGIT):
        return False
    while stop - word <= _LONGEST_LISTED and LOWER <= _kind(codes, kinds, stop) <= UNCASED:
        stop += 1
    initial_next = stop == word + 1 and stop < len(codes) and codes[stop] == _DOT
    dotted = before == _DOT and _kind(codes, kinds, start - 2) >= LOWER and dot - start <= 2
    if dot - start == 1 and initial_next:
        return False
    initial = dot - start == 1 and _kind(codes, kinds, start) == UPPER and codes[start] != _PRONOUN
    if initial or dotted or flags & SHORTENED:
        return _listed(codes, word, stop, keys) & OPENER != 0
    return True


@kernel()
def sentence_ends(codes: Codes, kinds: Kinds, keys: NDArray[np.int64], ends: Codes) -> int:
    """Write to `ends` the position after each sentence, and return how many there are."""
    n_ends = at = begun = 0
    last = np.uint32(len(kinds) - 1)
    while True:
        while at < len(codes) and kinds[min(codes[uintp(at)], last)] < LINE:
            at += 1
        if at == len(codes):
            return n_ends
        first, kind = at, _kind(codes, kinds, at)
        if kind == LINE:
            feeds = returns = 0
            while at < len(codes) and _kind(codes, kinds, at) in (LINE, SPACE):
                feeds += codes[at] == _FEED
                returns += codes[at] == _RETURN
                at += 1
            ended = (feeds or returns) > 1
        else:
            while _kind(codes, kinds, at) >= DOT or (
                _kind(codes, kinds, at) == SPACE and _kind(codes, kinds, at + 1) == DOT
            ):
                kind = max(kind, _kind(codes, kinds, at))
                at += 1
            lone_dot = kind == DOT and at == first + 1
            while _kind(codes, kinds, at) == CLOSER:
                at += 1
            word = at
            while word < at + _LONGEST_GAP and not DIGIT <= _kind(codes, kinds, word) <= UNCASED:
                word += 1
            following = _kind(codes, kinds, word)
            if kind == FULL_STOP:
                ended = not (
                    word == first + 1 and _kind(codes, kinds, first - 1) == following == DIGIT
                )
            elif word == first + 1 and not (
                following == UPPER
                and _kind(codes, kinds, first - 1) == _kind(codes, kinds, word + 1) == LOWER
            ):
                ended = False  # inside 3.14, U.S or example.org, rather than a forgotten space
            elif lone_dot:
                ended = _dot_ends(codes, kinds, keys, first, word)
            elif following == LOWER:
                # '"Why?" he asked' goes on, unless the writer uses no capitals.
                while begun < first and not LOWER <= _kind(codes, kinds, begun) <= UNCASED:
                    begun += 1
                ended = kind == CRY and _kind(codes, kinds, begun) != UPPER
            else:
                ended = True
        if ended:
            ends[n_ends] = begun = at
            n_ends += 1
