"""Counts tokens, and pairs of tokens, in stretches of one long sequence of token ids."""

import numpy as np
from numba import uint64, uintp
from numpy.typing import NDArray

from stylonet._core.jit import kernel
from stylonet.numerics.kernels.pairs import pair_distances
from stylonet.text.kernels.counting import SCATTER
from stylonet.text.lexicon import Ids
from stylonet.text.segments import Positions

OPENING = 64  # tokens: the bits of a hash, so that each is shifted out after so many steps


@kernel()
def first_tokens(ids: Ids, starts: Ids, firsts: Positions, lasts: Positions) -> Ids:
    """The id at each word's start, for one stretch of words after another."""
    out, filled = np.empty((lasts - firsts).sum(), np.int32), 0
    for stretch in range(len(firsts)):
        for start in starts[firsts[stretch] : lasts[stretch]]:
            out[uintp(filled)] = ids[uintp(start)]
            filled += 1
    return out


@kernel()
def places_of_openings(ids: Ids, openings: Ids) -> list[int]:
    """Where a row of (n, OPENING) `openings` starts among `ids`; and, seldom, where none does."""
    hashes = np.zeros(len(openings), np.uint64)
    for row in range(len(openings)):
        for token in openings[row]:
            hashes[row] = (hashes[row] << uint64(1)) + uint64(token) * SCATTER
    wanted = np.zeros(1 << 22, np.bool_)
    for each in hashes:
        wanted[each >> uint64(42)] = True
    places, rolling = [], uint64(0)
    for at, token in enumerate(ids):
        rolling = (rolling << uint64(1)) + uint64(token) * SCATTER
        if wanted[rolling >> uint64(42)] and at >= OPENING - 1:
            places.append(at + 1 - OPENING)
    return places


@kernel()
def note_uses(ids: Ids, starts: Ids, bounds: Positions, totals: Positions) -> Ids:
    """Each word as twice its id, plus one straight after another word. `totals` counts those."""
    uses = np.empty(bounds[-1], np.int32)
    for text in range(len(bounds) - 1):
        before = -2
        for word in range(bounds[text], bounds[text + 1]):
            start = starts[uintp(word)]
            uses[uintp(word)] = use = 2 * ids[uintp(start)] + (start == before + 1)
            totals[uintp(use)] += 1
            before = start
    return uses


@kernel()
def add_holders(
    units: Ids, words: Ids, number: int, last_holders: Positions, counts: Positions
) -> None:
    """Add to `counts` the rows of `units` that hold each word. The rows count on from `number`."""
    for row in range(len(units)):
        for use in units[row]:
            word = uintp(words[uintp(use)])
            counts[word] += last_holders[word] != number + row
            last_holders[word] = number + row


@kernel()
def spread_over_works(
    ids: Ids,
    firsts: Positions,
    lasts: Positions,
    works: Positions,
    slots: Ids,
    n_slots: int,
    rooted: bool,
) -> tuple[Positions, NDArray[np.float64]]:
    """The codes that occur, in order of appearance, and how widely each is spread over the works.

    That is the sum of the roots of its count in each work, or unless `rooted`, their number.
    With no `n_slots`, a token's code is its id. Otherwise each pair of neighbours has the code
    ``slots[first] * n_slots + slots[second]``. The stretches of a work must follow each other.
    """
    n_codes = n_slots * n_slots if n_slots else len(slots)
    counts, totals = np.zeros(n_codes, np.int32), np.zeros(n_codes)
    in_work, in_all = np.empty(n_codes + 1, np.int32), np.empty(n_codes, np.int64)
    n_in_work = n_in_all = 0
    for stretch in range(len(firsts)):
        before = n_slots - 1
        for token in ids[firsts[stretch] : lasts[stretch]]:
            code = token
            if n_slots:
                code, before = before * n_slots + slots[token], slots[token]
            in_work[n_in_work] = code
            n_in_work += counts[code] == 0
            counts[code] += 1
        if stretch + 1 == len(firsts) or works[stretch + 1] != works[stretch]:
            for code in in_work[:n_in_work]:
                if totals[code] == 0:
                    in_all[n_in_all] = code
                    n_in_all += 1
                totals[code] += np.sqrt(counts[code]) if rooted else 1.0
                counts[code] = 0
            n_in_work = 0
    return in_all[:n_in_all], totals[in_all[:n_in_all]]


@kernel()
def count_stretches(
    ids: Ids,
    firsts: Positions,
    lasts: Positions,
    places: NDArray[np.uint16],
    pair_columns: NDArray[np.uint16],
    out: NDArray[np.float32],
) -> None:
    """Write each stretch's counts of tokens and pairs to its row of `out`.

    `places` holds each id's column and its slot in `pair_columns`. A column just past the last is
    for all that is not counted, which is quicker than a branch that cannot be predicted.
    """
    singles, pairs = np.zeros((2, out.shape[1] + 1), np.int32)
    for stretch in range(len(firsts)):
        before = np.uint16(len(pair_columns) - 1)
        for token in ids[firsts[stretch] : lasts[stretch]]:
            column, slot = places[np.uint32(token), 0], places[np.uint32(token), 1]
            singles[column] += 1
            pairs[pair_columns[before, slot]] += 1
            before = slot
        for at in range(out.shape[1]):
            out[stretch, at] = singles[at] + pairs[at]
        singles[:] = pairs[:] = 0


@kernel()
def take_roots(
    counts: NDArray[np.float32],
    scales: NDArray[np.float32],
    offsets: NDArray[np.float32],
    steps: Positions,
) -> None:
    """Turn each row of `counts` into its roots, times its scale, plus row `steps` of `offsets`."""
    for row in range(len(counts)):
        values, scale, offset = counts[row], scales[row], offsets[steps[row]]
        for at in range(len(values)):
            values[at] = np.sqrt(values[at]) * scale + offset[at]


@kernel()
def distances_to_leading(
    vectors: NDArray[np.float64], n_leading: int, reducer: int
) -> NDArray[np.float64]:
    """The distance from each of the later rows to each of the first `n_leading`."""
    sizes, found = np.array([vectors.shape[1]]), np.empty(1)
    out = np.empty((len(vectors) - n_leading, n_leading))
    for tile in range(0, n_leading, 32):  # so that the leading rows stay in the cache
        for row in range(len(out)):
            for leading in range(tile, min(tile + 32, n_leading)):
                pair_distances(vectors, n_leading + row, leading, sizes, reducer, found)
                out[row, leading] = found[0]
    return out
