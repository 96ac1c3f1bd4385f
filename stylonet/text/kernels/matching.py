"""Finds a vocabulary's terms among tokens."""

import numpy as np
from numba import uintp
from numpy.typing import NDArray

from stylonet._core.jit import kernel

Bytes = NDArray[np.uint8]
Integers = NDArray[np.int64]

ANY_LETTER, ANY_REST, SPACE, END = map(ord, "@* \0")
LOOSE = 1 << 16  # the bucket of the patterns with a wildcard in their first two bytes


@kernel(inline="always")
def _matches(patterns: Bytes, step: int, stream: Bytes, at: int) -> bool:
    """Whether the pattern that starts at `step` fits the stream from `at`. Words end in a space."""
    star = resume = -1
    while patterns[step] != END:
        wanted = patterns[step]
        if wanted == ANY_REST:
            step += 1
            star, resume = step, at
            continue
        if wanted == stream[at] or (wanted == ANY_LETTER and stream[at] != SPACE):
            at += 1
            while wanted == ANY_LETTER and stream[at] & 0xC0 == 0x80:
                at += 1
            star = -1 if wanted == SPACE else star
            step += 1
        elif star >= 0 and stream[resume] != SPACE:
            resume += 1
            while stream[resume] & 0xC0 == 0x80:
                resume += 1
            step, at = star, resume
        else:
            return False
    return True


@kernel()
def find_terms(
    stream: Bytes,
    bounds: NDArray[np.uint32],
    barriers: Integers,
    patterns: Bytes,
    buckets: NDArray[np.int32],
    terms: Integers,
    hits: Integers,
) -> tuple[int, int]:
    """Write each match, left to right, to `hits` as (token, term). None crosses a barrier.

    A row of `terms` is (start in `patterns`, words, precedence, entry). The terms that begin
    with the two bytes b are rows ``buckets[b]:buckets[b + 1]``.

    Returns the number of hits, and -1; or else a term that ties with the last hit's.
    """
    n_hits = token = 0
    any_loose = buckets[LOOSE] < buckets[LOOSE + 1]
    for barrier in barriers:
        while token < barrier:
            at = np.int64(bounds[uintp(token)])
            key = np.int64(stream[uintp(at)]) << 8 | stream[uintp(at + 1)]
            if buckets[uintp(key)] == buckets[uintp(key + 1)] and not any_loose:
                token += 1
                continue
            best = rival = -1
            for bucket in (key, LOOSE):
                for term in range(buckets[bucket], buckets[bucket + 1]):
                    if token + terms[term, 1] > barrier:
                        continue
                    if not _matches(patterns, terms[term, 0], stream, at):
                        continue
                    if best < 0 or terms[term, 2] > terms[best, 2]:
                        best, rival = term, -1
                    elif terms[term, 2] == terms[best, 2] and terms[term, 3] != terms[best, 3]:
                        rival = term
            if best < 0:
                token += 1
                continue
            hits[n_hits, 0], hits[n_hits, 1] = token, best
            n_hits += 1
            if rival >= 0:
                return n_hits, rival
            token += terms[best, 1]
    return n_hits, -1
