"""Agglomerative clustering, and neighbour joining.

SciPy has no neighbour joining. Its linkage settles ties in no stated order, where a word map's
clusters need the vocabulary's, and importing it adds a fifth to the time of a tree of 100 novels.
"""

import numpy as np
from numba import uintp
from numpy.typing import NDArray

from stylonet._core.jit import kernel

Floats = NDArray[np.float64]
Nodes = NDArray[np.intp]

WARD, COMPLETE, AVERAGE, SINGLE = range(4)


@kernel()
def merge_clusters(table: Floats, rule: int, nodes: Nodes, parents: Nodes, heights: Floats) -> None:
    """Fill `parents` and `heights` by Lance-Williams updates, overwriting `table` and `nodes`.

    A cluster lives in the row of its first item. No merge brings two clusters nearer, so a row's
    least distance to a later row stays a lower bound, and is renewed only when it leads.
    """
    n_leaves = len(table)
    sizes, bounds = np.empty(n_leaves), np.empty(n_leaves)
    for row in range(n_leaves):
        sizes[row], bounds[row] = 1, -np.inf
    for merged in range(n_leaves, 2 * n_leaves - 1):
        a, b, least = 0, 0, np.inf
        while True:
            a = 0
            for row in range(n_leaves):
                if bounds[row] < bounds[a]:
                    a = row
            least = np.inf
            for row in range(a + 1, n_leaves):
                if table[a, row] < least and sizes[row] > 0:
                    b, least = row, table[a, row]
            if least <= bounds[a]:
                break
            bounds[a] = least
        parents[nodes[a]] = parents[nodes[b]] = merged
        heights[merged], nodes[a] = least, merged
        size_a, size_b = sizes[a], sizes[b]
        for row in range(n_leaves):
            size = sizes[row]
            if size > 0:
                to_a, to_b = table[min(a, row), max(a, row)], table[min(b, row), max(b, row)]
                if rule == WARD:
                    joined = (size_a + size) * to_a + (size_b + size) * to_b - size * least
                    joined /= size_a + size_b + size
                elif rule == AVERAGE:
                    joined = (size_a * to_a + size_b * to_b) / (size_a + size_b)
                else:
                    joined = to_a if (to_a > to_b) == (rule == COMPLETE) else to_b
                table[min(a, row), max(a, row)] = joined
        sizes[a], sizes[b], bounds[b] = size_a + size_b, 0, np.inf


@kernel()
def join_neighbors(
    table: Floats, sums: Floats, nodes: Nodes, parents: Nodes, lengths: Floats
) -> None:
    """Fill `parents` and `lengths` for 3 or more leaves, after Saitou and Nei (1987).

    The first `live` rows of `table`, its row `sums` and their `nodes` are the clusters still to be
    joined; all three are overwritten. Only the lower triangle is used.
    """
    n_leaves = len(table)
    means = np.empty(n_leaves)
    for live in range(n_leaves, 3, -1):
        for i in range(live):
            means[i] = sums[i] / (live - 2)
        a, b, least = 1, 0, np.inf
        for i in range(1, live):
            # Counting, unlike finding a minimum, compiles to vector instructions.
            bound, below = least + means[i], 0
            for j in range(uintp(i)):
                below += table[uintp(i), j] - means[j] < bound
            for k in range(i if below else 0):
                if table[i, k] - means[k] - means[i] < least:
                    a, b, least = i, k, table[i, k] - means[k] - means[i]
        apart, joined, last = table[a, b], 2 * n_leaves - live, live - 1
        parents[nodes[a]] = parents[nodes[b]] = joined
        lengths[nodes[a]] = (apart + means[a] - means[b]) / 2
        lengths[nodes[b]] = apart - lengths[nodes[a]]
        sums[b], nodes[b] = 0.0, joined
        for k in range(live):
            if k != a and k != b:
                both = table[max(a, k), min(a, k)] + table[max(b, k), min(b, k)]
                table[max(b, k), min(b, k)] = distance = (both - apart) / 2
                sums[k] += distance - both
                sums[b] += distance
        for k in range(last):  # the last cluster takes the free row
            table[max(a, k), min(a, k)] = table[last, k]
        sums[a], nodes[a] = sums[last], nodes[last]
    half = (table[1, 0] + table[2, 0] + table[2, 1]) / 2
    for i, opposite in enumerate((table[2, 1], table[2, 0], table[1, 0])):
        parents[nodes[i]], lengths[nodes[i]] = len(parents) - 1, half - opposite
