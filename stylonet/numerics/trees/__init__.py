"""Linkage and consensus of trees. Nothing here knows about texts."""

from stylonet.numerics.trees.linkage import build_tree
from stylonet.numerics.trees.splits import consensus, splits_of
from stylonet.numerics.trees.tree import Tree

__all__ = ["Tree", "build_tree", "consensus", "splits_of"]
