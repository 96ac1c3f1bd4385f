"""The forces of t-SNE (van der Maaten and Hinton 2008), summed exactly."""

import numpy as np
from numba import float32, uintp
from numpy.typing import NDArray

from stylonet._core.jit import kernel


@kernel(fastmath={"reassoc", "nsz", "contract"})
def sum_forces(
    first: int,
    last: int,
    points: NDArray[np.float32],
    starts: NDArray[np.intp],
    neighbors: NDArray[np.intp],
    affinities: NDArray[np.float64],
    out: NDArray[np.float64],
) -> None:
    """For the (2, n) `points` from `first` to `last`, fill a column of the (5, n) `out`.

    With w = 1 / (1 + squared distance), it gets the sums over the other points of p w dx, p w dy,
    w² dx, w² dy and w. The affinities p are a sparse table, row by row.
    """
    xs, ys, one = points[0], points[1], float32(1)
    for i in range(first, min(last, len(xs))):
        x, y = xs[i], ys[i]
        push_x = push_y = total = float32(0)
        for j in range(uintp(len(xs))):
            dx, dy = x - xs[j], y - ys[j]
            w = one / (one + dx * dx + dy * dy)
            push_x += w * w * dx
            push_y += w * w * dy
            total += w
        pull_x = pull_y = 0.0
        for at in range(uintp(starts[i]), uintp(starts[i + 1])):
            dx, dy = x - xs[uintp(neighbors[at])], y - ys[uintp(neighbors[at])]
            pull = affinities[at] / (one + dx * dx + dy * dy)
            pull_x += pull * dx
            pull_y += pull * dy
        out[0, i], out[1, i], out[2, i], out[3, i] = pull_x, pull_y, push_x, push_y
        out[4, i] = total - 1
