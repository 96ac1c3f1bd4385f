"""A tree as arrays, and where to draw its nodes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Tree:
    """Leaves are the nodes 0 to n_leaves - 1. Each parent follows its children; the root is last.

    A dendrogram has `heights` and `lengths`, a neighbour-joining tree only `lengths`, and a
    consensus only `support`. The last two are unrooted: their root is just their most central node.
    """

    n_leaves: int
    parents: NDArray[np.intp]  # -1 for the root
    lengths: Floats | None = None  # of the branch above each node
    heights: Floats | None = None  # the distance at which each node was formed
    support: Floats | None = None  # the share of the trees that have the branch above each node

    @cached_property
    def children(self) -> list[list[int]]:
        """Each node's children, the one that holds the earliest leaf first."""
        children: list[list[int]] = [[] for _ in self.parents]
        first = list(range(len(self.parents)))
        for node, parent in enumerate(self.parents[:-1].tolist()):
            children[parent].append(node)
            first[parent] = min(first[parent], first[node])
        return [sorted(each, key=first.__getitem__) for each in children]

    @cached_property
    def sizes(self) -> NDArray[np.intp]:
        """The number of leaves under each node."""
        sizes = [1] * self.n_leaves + [0] * (len(self.parents) - self.n_leaves)
        for node, parent in enumerate(self.parents[:-1].tolist()):
            sizes[parent] += sizes[node]
        return np.array(sizes)

    def leaves(self, node: int = -1) -> list[int]:
        """The leaves under `node`, or all of them, in the order in which they are drawn."""
        found, waiting = [], [node % len(self.parents)]
        while waiting:
            node = waiting.pop()
            waiting += reversed(self.children[node])
            if node < self.n_leaves:
                found.append(node)
        return found

    def coordinates(self) -> tuple[Floats, Floats]:
        """Each node's depth from the root, and its row: the leaves stand at 0, 1, 2, ...

        Without lengths, a node stands one step before its earliest child, so the leaves line up.
        """
        rows, steps = np.zeros(len(self.parents)), np.zeros(len(self.parents))
        rows[self.leaves()] = np.arange(self.n_leaves)
        for node, children in enumerate(self.children[self.n_leaves :], self.n_leaves):
            rows[node] = (rows[children[0]] + rows[children[-1]]) / 2
            steps[node] = 1 + steps[children].max()
        if self.lengths is None:
            return steps[-1] - steps, rows
        depths = np.zeros(len(self.parents))
        for node in range(len(depths) - 2, -1, -1):
            depths[node] = depths[self.parents[node]] + self.lengths[node]
        return depths, rows

    def cut(self, n_clusters: int) -> NDArray[np.intp]:
        """Each leaf's cluster, from 0 in drawing order, before a dendrogram's last merges."""
        kept = len(self.parents) - min(n_clusters, self.n_leaves) + 1
        tops = np.arange(kept)
        for node in range(kept - 1, -1, -1):
            if 0 <= self.parents[node] < kept:
                tops[node] = tops[self.parents[node]]
        numbers = {top: at for at, top in enumerate(dict.fromkeys(tops[self.leaves()].tolist()))}
        return np.array([numbers[top] for top in tops[: self.n_leaves].tolist()])
