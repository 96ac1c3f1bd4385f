"""How much each word draws two texts together; `pulls` gives the definition."""

import numpy as np
from numba import uintp
from numpy.typing import NDArray

from stylonet._core.jit import kernel
from stylonet.numerics.kernels.pairs import CANBERRA, COSINE, SQUARED_L2


@kernel(fastmath={"reassoc", "nsz"})
def add_pulls(
    vectors: NDArray[np.float64],
    columns: NDArray[np.intp],
    sizes: NDArray[np.int64],
    reducer: int,
    scales: NDArray[np.float64],
    averages: NDArray[np.float64],
    word_weights: NDArray[np.float64],
    pairs: NDArray[np.int64],
    shares: NDArray[np.float64],
    pulls: NDArray[np.float64],
) -> None:
    """Add each size's pulls, times ``shares[pair, size]``, to ``pulls[pair, columns]``.

    `scales` is (n_rows, n_sizes); `averages` and `word_weights` are (n_sizes, n_columns).
    """
    own, summed = np.empty(len(columns)), np.empty(len(columns))
    for pair in range(len(pairs)):
        i, j = uintp(pairs[pair, 0]), uintp(pairs[pair, 1])
        widest = uintp(0)
        for word in range(len(summed)):  # loops compile far quicker than slices
            summed[word] = 0
        for s in range(len(sizes)):
            if shares[pair, s] == 0:
                continue
            widest, total = uintp(sizes[s]), 0.0
            if reducer == CANBERRA:
                for word in range(widest):
                    a, b, mean = vectors[i, word], vectors[j, word], averages[s, word]
                    away = (abs(a - mean) / (a + mean) + abs(b - mean) / (b + mean)) / 2
                    # As in the distance itself, a word that neither text uses is skipped.
                    own[word] = away - abs(a - b) / (a + b) if a + b > 0 else 0.0
                    total += away if a + b > 0 else 0.0
            elif reducer == SQUARED_L2 or reducer == COSINE:  # noqa: SIM109
                scale_a, scale_b = scales[i, s], scales[j, s]
                for word in range(widest):
                    a = vectors[i, word] * scale_a - averages[s, word]
                    b = vectors[j, word] * scale_b - averages[s, word]
                    away = (a * a + b * b) / 2
                    own[word] = away - (a - b) * (a - b)
                    total += away
            else:
                for word in range(widest):
                    a = (vectors[i, word] - averages[s, word]) * word_weights[s, word]
                    b = (vectors[j, word] - averages[s, word]) * word_weights[s, word]
                    away = (abs(a) + abs(b)) / 2
                    own[word] = away - abs(a - b)
                    total += away
            factor = shares[pair, s] / total if total > 0 else 0.0
            for word in range(widest):
                summed[word] += factor * own[word]
        for word in range(widest):
            pulls[pair, uintp(columns[word])] += summed[word]


@kernel()
def strongest_columns(
    values: NDArray[np.float64], sign: float, floor: float, out: NDArray[np.int32]
) -> None:
    """Each row's columns with the largest ``sign * value`` above `floor`, then -1s.

    Ties go to the earlier column.
    """
    most = out.shape[1]
    best = np.empty(most)
    for row in range(len(values)):
        for at in range(most):
            best[at], out[row, at] = floor, -1
        least = floor
        for column in range(values.shape[1]):
            value = sign * values[row, column]
            if value > least:
                at = most - 1
                while at > 0 and value > best[at - 1]:
                    best[at], out[row, at] = best[at - 1], out[row, at - 1]
                    at -= 1
                best[at], out[row, at] = value, column
                least = best[most - 1]
