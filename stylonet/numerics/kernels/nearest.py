"""The k nearest rows at several nested numbers of words, with no n x n matrix.

A coarse pass over tiles of 16 x 16 pairs gives a lower bound of each distance. Only a pair whose
bound could beat a row's k-th best so far is measured in float64, and that value alone decides.
"""

import numpy as np
from numba import uintp
from numpy.typing import NDArray

from stylonet._core.jit import inner, kernel
from stylonet.numerics.kernels.lanes import (
    WIDTH,
    add,
    add_lesser_halves,
    divide,
    greater,
    lesser,
    load,
    multiply,
    not_above,
    repeat,
    store,
    subtract,
    sum_halves,
    zeros,
)
from stylonet.numerics.kernels.pairs import CANBERRA, L1, MINMAX, pair_distances

NOBODY = -1


@inner()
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


@inner(forceinline=True)
def _accumulate(
    sums: NDArray[np.float32],
    panels: NDArray[np.float32],
    left: int,
    right: int,
    n_cells: int,
    steps: NDArray[np.float32],
    chunk: int,
    by_minimum: bool,
) -> None:
    """Add one chunk's minima or products to a tile's sums, four rows at a time in registers."""
    for row in range(0, WIDTH, 4):
        a = b = c = d = zeros()
        if by_minimum:
            for cell in range(n_cells):
                others, own = load(panels, right + cell * WIDTH), left + cell * WIDTH + row
                a = add_lesser_halves(a, repeat(panels, own), others)
                b = add_lesser_halves(b, repeat(panels, own + 1), others)
                c = add_lesser_halves(c, repeat(panels, own + 2), others)
                d = add_lesser_halves(d, repeat(panels, own + 3), others)
            a, b, c, d = sum_halves(a), sum_halves(b), sum_halves(c), sum_halves(d)
        else:
            for cell in range(n_cells):
                others, own = load(panels, right + cell * WIDTH), left + cell * WIDTH + row
                a = add(a, multiply(repeat(panels, own), others))
                b = add(b, multiply(repeat(panels, own + 1), others))
                c = add(c, multiply(repeat(panels, own + 2), others))
                d = add(d, multiply(repeat(panels, own + 3), others))
        at, step = row * WIDTH, repeat(steps, chunk)
        store(sums, at, add(load(sums, at), multiply(a, step)))
        store(sums, at + WIDTH, add(load(sums, at + WIDTH), multiply(b, step)))
        store(sums, at + 2 * WIDTH, add(load(sums, at + 2 * WIDTH), multiply(c, step)))
        store(sums, at + 3 * WIDTH, add(load(sums, at + 3 * WIDTH), multiply(d, step)))


@kernel()
def search_stripe(
    first: int,
    last: int,
    limits: NDArray[np.float32],
    distances: NDArray[np.float64],
    indices: NDArray[np.int32],
    vectors: NDArray[np.float64],
    discounts: NDArray[np.float64],
    groups: NDArray[np.int64],
    sizes: NDArray[np.int64],
    reducer: int,
    panels: NDArray[np.float32],
    ends: NDArray[np.int64],
    steps: NDArray[np.float32],
    n_chunks: NDArray[np.int64],
    bases: NDArray[np.float32],
    terms: NDArray[np.float32],
) -> None:
    """Offer each pair of a row in panels `first` to `last` with a later row of another group.

    `panels` is (n_panels, n_cells, 16), in chunks that stop at `ends`; size s takes the first
    ``n_chunks[s]``. `limits`, `bases` and `terms` are (n_panels, n_sizes, 16). Each row's
    `discounts`, (n, n_sizes), are taken off its distances. With ``base = base_i + base_j``:

    - For L1 and MINMAX a cell holds two words, in whole `steps` of its chunk. With `sum` the sum
      of minima plus ``min(term_i, term_j)``, the bounds are ``base - 2 sum`` and
      ``(base - 2 sum) / (base - sum)``.
    - Otherwise a cell is one word, and the bound is ``base - term_i term_j (sum of products)``.
    """
    n_rows, n_sizes, n_cells = len(vectors), len(sizes), panels.shape[1]
    sums = np.empty(WIDTH * WIDTH, np.float32)
    close = np.empty((n_sizes, WIDTH), np.uint16)
    for s in range(n_sizes):
        for row in range(WIDTH):
            close[s, row] = 0xFFFF  # it stays so for CANBERRA, which has no bound
    exact = np.empty(n_sizes)
    by_minimum = reducer in (L1, MINMAX)
    for right in range(first, len(panels)):
        for left in range(first, min(last, right + 1)):
            for row in range(WIDTH):
                store(sums, row * WIDTH, zeros())
            chunk = cell = 0
            any_close = np.int64(reducer == CANBERRA)
            for s in range(0 if reducer == CANBERRA else n_sizes):
                while chunk < n_chunks[s]:
                    own, others = (left * n_cells + cell) * WIDTH, (right * n_cells + cell) * WIDTH
                    width = ends[chunk] - cell
                    _accumulate(sums, panels, own, others, width, steps, chunk, by_minimum)
                    chunk, cell = chunk + 1, cell + width
                own, others = (left * n_sizes + s) * WIDTH, (right * n_sizes + s) * WIDTH
                for row in range(WIDTH):
                    total = load(sums, row * WIDTH)
                    base = add(repeat(bases, own + row), load(bases, others))
                    term, other_terms = repeat(terms, own + row), load(terms, others)
                    if by_minimum:
                        total = add(total, lesser(term, other_terms))
                        union = subtract(base, total)
                        bound = subtract(union, total)
                        if reducer == MINMAX:  # rounding up can even pass the union
                            bound = divide(greater(bound, zeros()), union)
                    else:
                        bound = subtract(base, multiply(total, multiply(term, other_terms)))
                    limit = greater(repeat(limits, own + row), load(limits, others))
                    close[uintp(s), row] = bits = not_above(bound, limit)
                    any_close |= bits
            for row in range(WIDTH if any_close else 0):
                i, measured = left * WIDTH + row, 0
                for s in range(n_sizes - 1, -1, -1):  # each pair as far as its last close size
                    fresh = close[uintp(s), row] & ~measured
                    measured |= fresh
                    for lane in range(WIDTH if fresh else 0):
                        j = right * WIDTH + lane
                        if fresh >> lane & 1 and i < j < n_rows and groups[i] != groups[j]:
                            pair_distances(vectors, i, j, sizes[: s + 1], reducer, exact)
                            for at in range(s + 1):
                                distance = exact[at] - (discounts[i, at] + discounts[j, at])
                                if distance <= limits[left, at, row]:
                                    offer(distances, indices, limits, i, at, j, distance)
                                if distance <= limits[right, at, lane]:
                                    offer(distances, indices, limits, j, at, i, distance)
