"""Pools texts into groups, for many shuffles side by side, which makes every loop a vector one."""

import numpy as np
from numpy.typing import NDArray

from stylonet._kernels.jit import kernel


@kernel()
def shuffled(labels: NDArray[np.int8], chances: NDArray[np.float64]) -> NDArray[np.int8]:
    """A shuffle of `labels` for each column of `chances`, which are uniform on [0, 1)."""
    out = np.empty(chances.shape, np.int8)
    for row in range(len(labels)):
        for shuffle in range(chances.shape[1]):
            other = int(chances[row, shuffle] * (row + 1))
            out[row, shuffle] = out[other, shuffle]
            out[other, shuffle] = labels[row]
    return out


@kernel(fastmath={"contract"})
def squared_lengths(
    starts: NDArray[np.int64],
    rows: NDArray[np.int64],
    cells: NDArray[np.float64],
    shares: NDArray[np.float64],
) -> NDArray[np.float64]:
    """For a CSC matrix X, the squared length of ``X.T @ share`` for each column of `shares`."""
    width = shares.shape[1]
    out, sums = np.zeros(width), np.zeros(width)
    for word in range(len(starts) - 1):
        if starts[word] == starts[word + 1]:
            continue
        for cell in range(starts[word], starts[word + 1]):
            row, count = rows[cell], cells[cell]
            for at in range(width):
                sums[at] += count * shares[row, at]
        for at in range(width):
            out[at] += sums[at] * sums[at]
            sums[at] = 0
    return out
