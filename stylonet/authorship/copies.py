"""Finds questioned texts among the known ones, where they would be evidence for themselves."""

from collections import defaultdict
from collections.abc import Iterator
from hashlib import sha256

import numpy as np

from stylonet.authorship.kernels import OPENING, places_of_openings
from stylonet.authorship.settings import SHORTEST_JUDGED
from stylonet.authorship.stream import HeldStream
from stylonet.text.segments import Positions


def copied_stretches(known: HeldStream, questioned: HeldStream) -> Positions:
    """(n, 2) stretches of the known words, in order and apart. The streams share their ids."""
    stretches: list[list[int]] = []
    for first, last in sorted([*_whole(known, questioned), *_within(known, questioned)]):
        if stretches and first <= stretches[-1][1]:
            stretches[-1][1] = max(stretches[-1][1], last)
        else:
            stretches.append([first, last])
    return np.array(stretches, np.int64).reshape(-1, 2)


def _whole(known: HeldStream, questioned: HeldStream) -> Iterator[tuple[int, int]]:
    texts = {sha256(questioned.text(at).data).digest() for at in range(len(questioned.lengths))}
    for at in np.flatnonzero(np.isin(known.lengths, questioned.lengths)).tolist():
        if sha256(known.text(at).data).digest() in texts:
            yield known.bounds[at], known.bounds[at + 1]


def _within(known: HeldStream, questioned: HeldStream) -> Iterator[tuple[int, int]]:
    """Copies inside a longer text, such as a pool. A short one may recur by chance, and stays."""
    by_opening, lengths = defaultdict(list), questioned.lengths
    for at in np.flatnonzero(lengths >= SHORTEST_JUDGED).tolist():
        # The last word's marks may run into those that follow it.
        start, stop = questioned.starts[[questioned.bounds[at], questioned.bounds[at + 1] - 1]]
        ids = questioned.ids[start:stop]
        by_opening[ids[:OPENING].tobytes()].append((ids, lengths[at]))
    openings = np.frombuffer(bytearray().join(by_opening), np.int32).reshape(-1, OPENING)
    for place in places_of_openings(known.ids, openings) if by_opening else ():
        for ids, n_words in by_opening.get(known.ids[place : place + OPENING].tobytes(), ()):
            if np.array_equal(known.ids[place : place + len(ids)], ids):
                first = int(known.starts.searchsorted(np.int32(place)))
                yield first, min(first + n_words, known.bounds[-1])
