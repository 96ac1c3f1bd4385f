"""Exact distances between pairs of rows, at several nested numbers of words in one pass."""

import numpy as np
from numba import uintp
from numpy.typing import NDArray

from stylonet._core.jit import inner, kernel

L1, SQUARED_L2, COSINE, MINMAX, CANBERRA = range(5)


@inner(fastmath={"reassoc", "nsz"})
def pair_distances(
    vectors: NDArray[np.float64],
    i: int,
    j: int,
    sizes: NDArray[np.int64],
    reducer: int,
    out: NDArray[np.float64],
) -> None:
    """Write to ``out[s]`` the distance between rows `i` and `j` over their first ``sizes[s]``."""
    total = second = third = 0.0
    first = uintp(0)
    row, other = uintp(i), uintp(j)
    for s in range(len(sizes)):
        last = uintp(sizes[s])
        if reducer == L1:
            for word in range(first, last):
                total += abs(vectors[row, word] - vectors[other, word])
            out[s] = total
        elif reducer == SQUARED_L2:
            for word in range(first, last):
                gap = vectors[row, word] - vectors[other, word]
                total += gap * gap
            out[s] = total
        elif reducer == COSINE:
            for word in range(first, last):
                a, b = vectors[row, word], vectors[other, word]
                total += a * b
                second += a * a
                third += b * b
            out[s] = max(0.0, 1 - total / np.sqrt(second * third)) if second * third else 1.0
        elif reducer == MINMAX:
            for word in range(first, last):
                a, b = vectors[row, word], vectors[other, word]
                total += a if a < b else b
                second += a if a > b else b
            out[s] = 1 - total / second if second else 0.0
        else:
            for word in range(first, last):
                a, b = vectors[row, word], vectors[other, word]
                total += abs(a - b) / (a + b if a + b > 0 else 1.0)
                second += 1.0 if a + b > 0 else 0.0
            out[s] = total * sizes[s] / second if second else 0.0
        first = last


@kernel()
def fill_matrices(
    vectors: NDArray[np.float64],
    first: int,
    last: int,
    sizes: NDArray[np.int64],
    reducer: int,
    out: NDArray[np.float64],
) -> None:
    """Fill the pairs of rows `first` to `last` with later rows, in (n_sizes, n, n) `out`."""
    distances = np.empty(len(sizes))
    for j in range(first + 1, len(vectors)):
        for i in range(first, min(j, last)):
            pair_distances(vectors, i, j, sizes, reducer, distances)
            for s in range(len(sizes)):
                out[s, i, j] = out[s, j, i] = distances[s]


@kernel()
def row_distances(
    vectors: NDArray[np.float64], i: int, sizes: NDArray[np.int64], reducer: int
) -> NDArray[np.float64]:
    """The distances from row `i` to every row, as (n, n_sizes)."""
    out = np.empty((len(vectors), len(sizes)))
    for j in range(len(vectors)):
        pair_distances(vectors, i, j, sizes, reducer, out[j])
    return out
