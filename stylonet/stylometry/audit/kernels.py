"""Statistics of a column, for many shuffles of it.

A column is a group and a score for each node: categories score 1, and numbers are all of group 0.
In shuffle s, node i takes the value of node ``orders[s, i]``.
"""

import numpy as np
from numpy.typing import NDArray

from stylonet._core.jit import kernel


@kernel()
def assortativities(
    orders: NDArray[np.int64],
    groups: NDArray[np.int64],
    scores: NDArray[np.float64],
    sources: NDArray[np.int64],
    targets: NDArray[np.int64],
    weights: NDArray[np.float64],
    strengths: NDArray[np.float64],
) -> NDArray[np.float64]:
    """Newman's assortativity. The `weights` add up to 1, and so do the nodes' `strengths`."""
    out = np.zeros(len(orders))
    for s in range(len(orders)):
        order, means = orders[s], np.zeros(len(groups))
        alike = square = expected = 0.0
        for node in range(len(order)):
            means[groups[order[node]]] += strengths[node] * scores[order[node]]
            square += strengths[node] * scores[order[node]] ** 2
        for mean in means:
            expected += mean * mean
        for edge in range(len(weights)):
            a, b = order[sources[edge]], order[targets[edge]]
            alike += weights[edge] * scores[a] * scores[b] * (groups[a] == groups[b])
        if square - expected > 1e-12 * square:
            out[s] = (alike - expected) / (square - expected)
    return out


@kernel()
def explained(
    orders: NDArray[np.int64],
    groups: NDArray[np.int64],
    scores: NDArray[np.float64],
    squares: NDArray[np.float64],
    values: NDArray[np.float32],
) -> NDArray[np.float64]:
    """The sum of squares that the column explains in each column of `values`, for each shuffle.

    `squares` is each group's sum of squared scores.
    """
    n_nodes, n_words = values.shape
    out = np.zeros((len(orders), n_words))
    for s in range(len(orders)):
        sums = np.zeros((len(squares), n_words), np.float32)
        for node in range(n_nodes):
            row, own = sums[groups[orders[s, node]]], values[node]
            score = np.float32(scores[orders[s, node]])
            for word in range(n_words):
                row[word] += score * own[word]
        for group in range(len(squares)):
            for word in range(n_words):
                out[s, word] += sums[group, word] ** 2 / squares[group]
    return out
