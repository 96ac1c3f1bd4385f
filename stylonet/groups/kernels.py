"""Pools texts into groups, for many shuffles side by side, which makes every loop a vector one."""

import numpy as np
from numpy.typing import NDArray

from stylonet._core.jit import kernel
from stylonet.numerics.kernels.lanes import WIDTH, add, load, multiply, repeat, store

Floats = NDArray[np.float64]

SHUFFLES = 2 * WIDTH  # that are worked on together


@kernel()
def shuffled(labels: NDArray[np.int8], chances: Floats) -> NDArray[np.int8]:
    """A shuffle of `labels` for each column of `chances`, which are uniform on [0, 1)."""
    out = np.empty(chances.shape, np.int8)
    for row in range(len(labels)):
        for shuffle in range(chances.shape[1]):
            other = int(chances[row, shuffle] * (row + 1))
            out[row, shuffle] = out[other, shuffle]
            out[other, shuffle] = labels[row]
    return out


@kernel()
def group_sums(labels: NDArray[np.int8], values: Floats, n_groups: int) -> Floats:
    """The sum of the rows' `values` in each group and shuffle."""
    out = np.zeros((n_groups, labels.shape[1]))
    for row in range(len(labels)):
        for shuffle in range(labels.shape[1]):
            out[np.uint8(labels[row, shuffle]), shuffle] += values[row]
    return out


@kernel()
def squared_lengths(
    starts: NDArray[np.int64],
    rows: NDArray[np.int64],
    cells: NDArray[np.float32],
    labels: NDArray[np.int8],
    weights: NDArray[np.float32],
) -> Floats:
    """For each shuffle, the squared length of a weighted sum of a CSC matrix's rows.

    A row weighs ``weights[its label, shuffle]``. The shuffles are a multiple of SHUFFLES.
    """
    out = np.zeros(labels.shape[1])
    shares = np.empty(len(labels) * SHUFFLES, np.float32)
    squares, zeros = np.empty(SHUFFLES, np.float32), np.zeros(WIDTH, np.float32)
    for first in range(0, labels.shape[1], SHUFFLES):
        for row in range(len(labels)):
            for at in range(SHUFFLES):
                shuffle = np.uintp(first + at)
                shares[np.uintp(row * SHUFFLES + at)] = weights[
                    np.uint8(labels[row, shuffle]), shuffle
                ]
        left = right = zero = load(zeros, 0)
        for word in range(len(starts) - 1):
            a = b = zero
            for cell in range(starts[word], starts[word + 1]):
                count, at = repeat(cells, cell), rows[cell] * SHUFFLES
                a = add(a, multiply(count, load(shares, at)))
                b = add(b, multiply(count, load(shares, at + WIDTH)))
            left, right = add(left, multiply(a, a)), add(right, multiply(b, b))
            # Rare words would be lost against the sum so far, in float32.
            if word % 256 == 0 or word == len(starts) - 2:
                store(squares, 0, left)
                store(squares, WIDTH, right)
                for at in range(SHUFFLES):
                    out[first + at] += squares[at]
                left = right = zero
    return out
