"""From a table of distances to a tree."""

import numpy as np
from numpy.typing import ArrayLike

from stylonet.numerics.kernels import joining
from stylonet.numerics.trees.splits import centred
from stylonet.numerics.trees.tree import Floats, Tree

_RULES = {
    "ward.D": joining.WARD,
    "ward.D2": joining.WARD,
    "complete": joining.COMPLETE,
    "average": joining.AVERAGE,
    "single": joining.SINGLE,
}


def build_tree(distances: ArrayLike, linkage: str = "ward.D") -> Tree:
    """Cluster the items of a finite, symmetric (n, n) table, n >= 2.

    `linkage` is ``nj`` for neighbour joining, or one of R's ``ward.D``, ``ward.D2``, ``complete``,
    ``average`` and ``single``. Of equally near clusters, those with the earliest items merge first.
    """
    table = np.array(distances, np.float64, order="C")
    if not np.isfinite(table.sum()):
        raise ValueError("The distances must be finite.")
    if linkage == "nj":
        return _joined(table)
    n_leaves = len(table)
    parents, heights = np.full(2 * n_leaves - 1, -1), np.zeros(2 * n_leaves - 1)
    if linkage == "ward.D2":
        table **= 2
    joining.merge_clusters(table, _RULES[linkage], np.arange(n_leaves), parents, heights)
    heights = np.maximum.accumulate(heights)  # rounding can put a tied merge a hair too low
    if linkage == "ward.D2":
        heights **= 0.5
    return Tree(n_leaves, parents, heights[parents] - heights, heights)


def _joined(table: Floats) -> Tree:
    n_leaves = len(table)
    if n_leaves == 2:
        return Tree(2, np.array([2, 2, -1]), np.array([0.5, 0.5, 0]) * table[0, 1])
    parents, lengths = np.full(2 * n_leaves - 2, -1), np.zeros(2 * n_leaves - 2)
    joining.join_neighbors(table, table.sum(axis=1), np.arange(n_leaves), parents, lengths)
    return centred(Tree(n_leaves, parents, lengths))
