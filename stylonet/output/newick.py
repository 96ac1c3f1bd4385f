"""Trees in the Newick format, which FigTree, iTOL, ape and Biopython read."""

import re
from collections.abc import Sequence

from stylonet.numerics.trees import Tree


def newick(tree: Tree, names: Sequence[str]) -> str:
    """The tree on one line. Names are quoted, or ``_`` would be a blank; support labels a node."""
    spelled = {
        leaf: "'" + re.sub(r"[\x00-\x1f]", " ", name).replace("'", "''") + "'"
        for leaf, name in enumerate(names)
    }
    root = len(tree.parents) - 1
    for node, children in enumerate(tree.children):
        if children:
            spelled[node] = f"({','.join(map(spelled.pop, children))})"
            if tree.support is not None and node != root:
                spelled[node] += f"{tree.support[node]:.4g}"
        if tree.lengths is not None and node != root:
            spelled[node] += f":{tree.lengths[node] + 0.0:.12g}"
    return spelled[root] + ";"
