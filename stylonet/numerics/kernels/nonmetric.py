"""The moves of non-metric scaling.

Points are (n, 3), with zeros in the unused columns. A pair i, j is the number i * 65536 + j. Pairs
stand in order of dissimilarity, and `ties` holds the (start, stop) of each run of equal ones.
"""

import numpy as np
from numba import uintp
from numpy.typing import NDArray

from stylonet._core.jit import kernel

Floats = NDArray[np.float64]
Pairs = NDArray[np.uint32]
Runs = NDArray[np.intp]

RANK_IMAGE_MOVES = 50  # the first moves aim at rank images, as in MINISSA; a round number
_SHORT = 24


@kernel()
def _sort(values: Floats, pairs: Pairs, spare: Floats, spare_pairs: Pairs, ends: Pairs) -> None:
    """Sort `values`, and `pairs` with them: into as many buckets as values, then by insertion."""
    n = len(values)
    if n > _SHORT:
        low = high = values[0]
        for at in range(n):
            low, high, ends[at] = min(low, values[at]), max(high, values[at]), 0
        scale = (n - 1) / (high - low) if high - low > 1e-200 else 0.0
        for at in range(n):
            spare[at], spare_pairs[at] = values[at], pairs[at]
            ends[uintp((values[at] - low) * scale)] += 1
        for at in range(1, n):
            ends[at] += ends[at - 1]
        for at in range(n - 1, -1, -1):
            bucket = uintp((spare[at] - low) * scale)
            ends[bucket] -= 1
            values[ends[bucket]], pairs[ends[bucket]] = spare[at], spare_pairs[at]
    # Where the points collapse, one bucket takes most values, and insertion alone would crawl.
    budget, gap = 16 * n, 1
    while gap:
        for at in range(gap, n):
            value, pair, to = values[at], pairs[at], at
            while to >= gap and values[uintp(to - gap)] > value:
                values[uintp(to)], pairs[uintp(to)] = values[to - gap], pairs[to - gap]
                to -= gap
            values[uintp(to)], pairs[uintp(to)] = value, pair
            budget -= at - to
            if budget < 0:
                break
        if budget < 0:
            budget, gap = 1 << 62, n
        gap = 1 if gap == 2 else gap * 5 // 11


@kernel()
def _regress(distances: Floats, units: Runs, targets: Floats, sums: Floats, ends: Pairs) -> None:
    """Pool adjacent violators. The pairs between two of `units` share a target from the start."""
    pools = 0
    for unit in range(len(units) - 1):
        start, stop, total = units[unit], units[unit + 1], 0.0
        for at in range(uintp(start), uintp(stop)):
            total += distances[at]
        while pools:
            before = np.intp(ends[uintp(pools - 2)]) if pools > 1 else 0
            if sums[uintp(pools - 1)] * (stop - start) < total * (start - before):
                break
            pools -= 1
            start, total = before, total + sums[uintp(pools)]
        sums[uintp(pools)], ends[uintp(pools)] = total, stop
        pools += 1
    first = uintp(0)
    for pool in range(pools):
        last = uintp(ends[pool])
        mean = sums[pool] / (last - first)
        for at in range(first, last):
            targets[at] = mean
        first = last


@kernel(fastmath={"reassoc", "nsz", "contract"})
def move_points(
    points: Floats,
    pairs: Pairs,
    ties: Runs,
    units: Runs,
    first_move: int,
    last_move: int,
    tolerance: float,
    distances: Floats,
    targets: Floats,
) -> tuple[float, bool]:
    """Move `points` until stress-1 gains less than `tolerance`; return it, and whether it did.

    `pairs` are reordered within ties. At the end `distances` are those of the points, and `targets`
    their monotone regression, provided that `last_move` is past the rank images.

    While stress keeps falling, a growing share of the last move is added to the next (Nesterov's
    momentum). That reaches the same minimum in fewer moves; only a plain move can end the search.
    """
    n_pairs = len(pairs)
    spare, pulls = np.empty(n_pairs), np.empty((len(points), 3))
    spare_pairs, ends = np.empty(n_pairs, np.uint32), np.empty(n_pairs, np.uint32)
    primary = len(units) > n_pairs
    stress, streak, plain = np.inf, 0, points.copy()
    for move in range(first_move, last_move + 1):
        for at in range(n_pairs):
            i, j = uintp(pairs[at] >> 16), uintp(pairs[at] & 65535)
            x, y = points[i, 0] - points[j, 0], points[i, 1] - points[j, 1]
            distances[at] = x * x + y * y + (points[i, 2] - points[j, 2]) ** 2
        for at in range(n_pairs):
            distances[at] = np.sqrt(distances[at])
        for tie in range(len(ties) if primary or move < RANK_IMAGE_MOVES else 0):
            start, stop = ties[tie, 0], ties[tie, 1]
            _sort(distances[start:stop], pairs[start:stop], spare, spare_pairs, ends)
        if move < RANK_IMAGE_MOVES:
            for at in range(n_pairs):
                targets[at] = distances[at]
            _sort(targets, spare_pairs, spare, spare_pairs, ends)  # only the values matter
        else:
            _regress(distances, units, targets, spare, ends)
            misfit = total = 0.0
            for at in range(n_pairs):
                misfit += (distances[at] - targets[at]) ** 2
                total += distances[at] ** 2
            before, stress = stress, np.sqrt(misfit / total)
            if not before - stress >= tolerance:
                if streak <= 1:
                    return stress, True
                streak = 0
        if move == last_move:
            break
        for at in range(n_pairs):
            spare[at] = targets[at] / distances[at] if distances[at] > 0 else 0.0
        pulls.fill(0.0)
        for at in range(n_pairs):
            i, j, ratio = uintp(pairs[at] >> 16), uintp(pairs[at] & 65535), spare[at]
            for axis in range(3):
                pull = ratio * (points[i, axis] - points[j, axis])
                pulls[i, axis] += pull
                pulls[j, axis] -= pull
        squares = 0.0
        for point in range(len(points)):
            squares += pulls[point, 0] ** 2 + pulls[point, 1] ** 2 + pulls[point, 2] ** 2
        for point in range(len(points)):
            for axis in range(3):
                moved = pulls[point, axis] / np.sqrt(squares)
                points[point, axis] = moved + (moved - plain[point, axis]) * streak / (streak + 3)
                plain[point, axis] = moved
        streak += move >= RANK_IMAGE_MOVES
    return stress, False
