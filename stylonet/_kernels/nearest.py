"""The k nearest rows at several nested numbers of words, with no n x n matrix.

A float32 pass over tiles of 16 x 16 pairs gives a lower bound of each distance. Only a pair whose
bound could beat a row's k-th best so far is measured in float64, and that value alone decides.
"""

import numpy as np
from numpy.typing import NDArray

from stylonet._kernels.jit import kernel
from stylonet._kernels.lanes import (
    WIDTH,
    add,
    divide,
    greater,
    lesser,
    load,
    multiply,
    not_above,
    repeat,
    store,
    subtract,
)
from stylonet._kernels.pairs import CANBERRA, L1, MINMAX, pair_distances

NOBODY = -1
_CHUNK = 128  # words at a time, so that both panels' share stays in the first-level cache


@kernel()
def offer(
    distances: NDArray[np.float64],
    indices: NDArray[np.int32],
    limits: NDArray[np.float32],
    row: int,
    s: int,
    other: int,
    distance: float,
) -> None:
    """Put `other` among the row's best at size `s`, if it belongs; ties go to the earlier."""
    k = place = distances.shape[2]
    while place and (
        distance < distances[row, s, place - 1]
        or (distance == distances[row, s, place - 1] and other < indices[row, s, place - 1])
    ):
        place -= 1
    if place == k:
        return
    for at in range(k - 1, place, -1):
        distances[row, s, at] = distances[row, s, at - 1]
        indices[row, s, at] = indices[row, s, at - 1]
    distances[row, s, place] = distance
    indices[row, s, place] = other
    worst = distances[row, s, k - 1]
    worst += abs(worst) * 1e-6  # so that rounding to float32 cannot lower it
    if worst < limits[row // WIDTH, s, row % WIDTH]:
        limits[row // WIDTH, s, row % WIDTH] = worst


@kernel()
def merge(
    distances: NDArray[np.float64],
    indices: NDArray[np.int32],
    limits: NDArray[np.float32],
    rows: NDArray[np.int64],
    new_distances: NDArray[np.float64],
    new_indices: NDArray[np.int32],
) -> None:
    """Offer what one stripe found for `rows`."""
    for at in range(len(rows)):
        for s in range(new_indices.shape[1]):
            for rank in range(new_indices.shape[2]):
                other = np.int64(new_indices[at, s, rank])
                if other != NOBODY:
                    offer(
                        distances, indices, limits, rows[at], s, other, new_distances[at, s, rank]
                    )


@kernel(forceinline=True)
def _accumulate(
    sums: NDArray[np.float32],
    panels: NDArray[np.float32],
    left: int,
    right: int,
    n_words: int,
    by_minimum: bool,
) -> None:
    """Add minima or products over `n_words` to a tile's sums, four rows at a time in registers."""
    for row in range(0, WIDTH, 4):
        at = row * WIDTH
        a, b = load(sums, at), load(sums, at + WIDTH)
        c, d = load(sums, at + 2 * WIDTH), load(sums, at + 3 * WIDTH)
        if by_minimum:
            for word in range(n_words):
                others, own = load(panels, right + word * WIDTH), left + word * WIDTH + row
                a = add(a, lesser(repeat(panels, own), others))
                b = add(b, lesser(repeat(panels, own + 1), others))
                c = add(c, lesser(repeat(panels, own + 2), others))
                d = add(d, lesser(repeat(panels, own + 3), others))
        else:
            for word in range(n_words):
                others, own = load(panels, right + word * WIDTH), left + word * WIDTH + row
                a = add(a, multiply(repeat(panels, own), others))
                b = add(b, multiply(repeat(panels, own + 1), others))
                c = add(c, multiply(repeat(panels, own + 2), others))
                d = add(d, multiply(repeat(panels, own + 3), others))
        store(sums, at, a)
        store(sums, at + WIDTH, b)
        store(sums, at + 2 * WIDTH, c)
        store(sums, at + 3 * WIDTH, d)


@kernel()
def search_stripe(
    first: int,
    last: int,
    limits: NDArray[np.float32],
    distances: NDArray[np.float64],
    indices: NDArray[np.int32],
    vectors: NDArray[np.float64],
    panels: NDArray[np.float32],
    bases: NDArray[np.float32],
    scales: NDArray[np.float32],
    discounts: NDArray[np.float64],
    groups: NDArray[np.int64],
    sizes: NDArray[np.int64],
    reducer: int,
) -> None:
    """Offer each pair of a row in panels `first` to `last` with a later row of another group.

    `panels` is `vectors` as (n_panels, n_words, 16). `limits`, `bases` and `scales` are
    (n_panels, n_sizes, 16). With `sum` the pair's sum of minima or products, its lower bound is
    ``base_i + base_j - sum * scale_i * scale_j``, or ``1 - sum / (base_i + base_j - sum)`` for
    MINMAX. Each row's `discounts`, (n, n_sizes), are taken off its distances.
    """
    n_rows, n_sizes, n_words = len(vectors), len(sizes), panels.shape[1]
    sums = np.empty(WIDTH * WIDTH, np.float32)
    close = np.empty(WIDTH, np.int64)
    exact = np.empty(n_sizes)
    by_minimum = reducer in (L1, MINMAX)
    for right in range(first, len(panels)):
        for left in range(first, min(last, right + 1)):
            for at in range(WIDTH * WIDTH):
                sums[at] = 0
            for row in range(WIDTH):
                close[row] = 0xFFFF if reducer == CANBERRA else 0  # it has no cheap bound
            word = 0
            for s in range(0 if reducer == CANBERRA else n_sizes):
                while word < sizes[s]:
                    step = min(_CHUNK, sizes[s] - word)
                    own, others = (left * n_words + word) * WIDTH, (right * n_words + word) * WIDTH
                    _accumulate(sums, panels, own, others, step, by_minimum)
                    word += step
                own, others = (left * n_sizes + s) * WIDTH, (right * n_sizes + s) * WIDTH
                for row in range(WIDTH):
                    total = load(sums, row * WIDTH)
                    base = add(repeat(bases, own + row), load(bases, others))
                    if reducer == MINMAX:
                        union = subtract(base, total)
                        bound = divide(subtract(union, total), union)
                    else:
                        scale = multiply(repeat(scales, own + row), load(scales, others))
                        bound = subtract(base, multiply(total, scale))
                    limit = greater(repeat(limits, own + row), load(limits, others))
                    close[row] |= not_above(bound, limit)
            for row in range(WIDTH):
                if not close[row]:
                    continue
                i = left * WIDTH + row
                for j in range(max(i + 1, right * WIDTH), min(n_rows, (right + 1) * WIDTH)):
                    if close[row] >> j % WIDTH & 1 and groups[i] != groups[j]:
                        pair_distances(vectors, i, j, sizes, reducer, exact)
                        for s in range(n_sizes):
                            distance = exact[s] - (discounts[i, s] + discounts[j, s])
                            if distance <= limits[left, s, row]:
                                offer(distances, indices, limits, i, s, j, distance)
                            if distance <= limits[right, s, j % WIDTH]:
                                offer(distances, indices, limits, j, s, i, distance)
