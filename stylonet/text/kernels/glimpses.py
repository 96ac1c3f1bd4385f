"""Sums up the few words of each text that screening looks at."""

import numpy as np
from numba import uint64, uintp
from numpy.typing import NDArray

from stylonet._core.jit import kernel
from stylonet.text.kernels.counting import SCATTER

_END_WORDS = 8


@kernel()
def sum_up(
    keys: NDArray[np.uint64],
    rows: NDArray[np.int32],
    bounds: NDArray[np.int64],
    held: NDArray[np.float32],
) -> tuple[NDArray[np.uint64], NDArray[np.float32]]:
    """For each text, a hash of the `keys` at both its ends, and the sum of its `rows` of `held`."""
    hashes = np.zeros(len(bounds) - 1, np.uint64)
    sums = np.zeros((len(hashes), held.shape[1]), np.float32)
    for text in range(len(hashes)):
        first, stop = bounds[text], bounds[text + 1]
        for word in range(first, stop):
            if word < first + _END_WORDS or word >= stop - _END_WORDS:
                mixed = (hashes[text] ^ keys[word]) * SCATTER
                hashes[text] = mixed ^ mixed >> uint64(32)
            if rows[word] >= 0:
                own, row = sums[text], held[uintp(rows[word])]
                for column in range(len(row)):
                    own[uintp(column)] += row[uintp(column)]
    return hashes, sums
