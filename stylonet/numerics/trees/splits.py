"""Unrooted trees as sets of splits, and their consensus.

A branch splits the leaves in two. A split is its smaller side, as an integer with one bit for each
leaf; of two equal sides it is the one without leaf 0. So the splits of one tree nest.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from stylonet.numerics.trees.tree import Tree


def splits_of(tree: Tree) -> list[int]:
    """The split made by the branch above each node but the root."""
    n_leaves = tree.n_leaves
    under = [1 << leaf for leaf in range(n_leaves)] + [0] * (len(tree.parents) - n_leaves)
    for node, parent in enumerate(tree.parents[:-1].tolist()):
        under[parent] |= under[node]
    return [
        side if 2 * side.bit_count() + (side & 1) <= n_leaves else side ^ under[-1]
        for side in under[:-1]
    ]


def consensus(trees: Iterable[Tree], strength: float = 0.5) -> Tree:
    """The splits found in more than half of the trees, and in at least the share `strength`."""
    counts: Counter[int] = Counter()
    n_trees = n_leaves = 0
    for tree in trees:
        counts.update(set(splits_of(tree)))
        n_trees, n_leaves = n_trees + 1, tree.n_leaves
    kept = [s for s, count in counts.items() if 2 * count > n_trees and count / n_trees >= strength]
    sides, parents = _nested(kept, n_leaves)
    support = [counts[side] / n_trees if side.bit_count() > 1 else 1.0 for side in sides[:-1]]
    return Tree(n_leaves, parents, support=np.array([*support, 1.0]))


def centred(tree: Tree) -> Tree:
    """The same unrooted tree with lengths, hung from its most central node."""
    assert tree.lengths is not None
    lengths = dict(zip(splits_of(tree), tree.lengths.tolist(), strict=False))
    sides, parents = _nested(list(lengths), tree.n_leaves)
    return Tree(tree.n_leaves, parents, np.array([lengths.get(side, 0.0) for side in sides]))


def _nested(splits: Sequence[int], n_leaves: int) -> tuple[list[int], NDArray[np.intp]]:
    """The leaves under each node, and its parent, in the tree that has these splits."""
    inner = sorted((s for s in splits if s.bit_count() > 1), key=lambda s: (s.bit_count(), s))
    sides = [*(1 << leaf for leaf in range(n_leaves)), *inner, (1 << n_leaves) - 1]
    parents = np.full(len(sides), -1)
    tops = list(range(n_leaves))  # for a leaf, the largest node so far whose last leaf it is
    for node, side in enumerate(sides[n_leaves:], n_leaves):
        rest = side
        while rest:
            child = tops[rest.bit_length() - 1]
            parents[child] = node
            rest ^= sides[child]
        tops[side.bit_length() - 1] = node
    return sides, parents
