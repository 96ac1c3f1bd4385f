"""What the page holds that needs the distances of all pairs: trees, maps and exact ranks."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stylonet.numerics.distances.measures import MEASURES
from stylonet.numerics.ordination import classical_mds, distance_correlation
from stylonet.numerics.ordination.procrustes import polar
from stylonet.numerics.trees import Tree, build_tree, consensus
from stylonet.output.pages import narrowed
from stylonet.stylometry.distances.space import Snapshot
from stylonet.stylometry.evidence.link import ranks_among, spaces_of
from stylonet.stylometry.evidence.pulls import Floats
from stylonet.stylometry.network.links import link_groups
from stylonet.stylometry.network.result import Network

# Round limits, past which measuring every pair would make the page the slow part of a run.
MOST_CELLS = 1_000_000  # of all the snapshots' matrices, for a tree and a map of each
MOST_TEXTS = 2_000  # for a tree and a map of one snapshot
_MOST_SNAPSHOTS = 200
_MOST_RANK_CELLS = 100_000_000


def view_data(network: Network, pairs: NDArray[np.int64], omitted: list[str]) -> dict[str, Any]:
    """The tree and the map, in as much depth as is quick; where it is, the ranks of `pairs` too."""
    n_texts, n_snapshots = len(network.names), len(network.snapshots)
    if (
        n_snapshots <= _MOST_SNAPSHOTS
        and n_snapshots * n_texts**2 <= MOST_CELLS
        and n_snapshots * n_texts * len(pairs) <= _MOST_RANK_CELLS
    ):
        return _of_every_snapshot(network, pairs)
    k = network.settings.neighbors
    omitted.append(f"Ranks beyond the {k} nearest. In Python, link_evidence gives them exactly.")
    if n_texts <= MOST_TEXTS:
        if n_snapshots > 1:
            omitted.append(
                "The consensus tree, and each snapshot's own tree and map: both views show a "
                "single snapshot. The commands “stylonet tree” and “stylonet map” draw any other."
            )
        return _of_one_snapshot(network)
    reason = (
        f"Above {MOST_TEXTS:,} texts, measuring every pair is too slow for this page. "
        "Run “stylonet {}”, if need be on a part of the corpus (--where)."
    )
    omitted.append("The tree and the map. " + reason.format("tree” or “stylonet map"))
    return {
        view: {"absent": f"The {view} is left out. {reason.format(view)}"}
        for view in ("tree", "map")
    }


def _of_every_snapshot(network: Network, pairs: NDArray[np.int64]) -> dict[str, Any]:
    snapshots, groups = network.snapshots, link_groups(network.table, network.settings)
    choosers, chosen = pairs.ravel(), pairs[:, ::-1].ravel()
    matrices = [matrix for space in spaces_of(network) for matrix in space.matrices()]
    ranks = [ranks_among(matrix[choosers], choosers, chosen, groups) for matrix in matrices]
    trees = [build_tree(matrix) for matrix in matrices]
    names = [_named(network, snapshot) for snapshot in snapshots]
    dendrograms = [
        _tree(tree, _dendrogram_caption(name)) for tree, name in zip(trees, names, strict=True)
    ]
    if len(snapshots) == 1:
        tree, overall = dendrograms[0], _map(matrices[0], names[0])
    else:
        caption = (
            f"Majority consensus of the {len(snapshots)} snapshots' Ward trees. "
            "Dashed branches are not in all of them."
        )
        tree = _tree(consensus(trees), caption)
        # Each snapshot counts alike, whatever the scale of its distances.
        mean = np.mean([matrix / (matrix.mean() or 1) for matrix in matrices], axis=0)
        overall = _map(mean, f"the mean distances of the {len(snapshots)} snapshots")
    maps = [_map(*each, like=overall["positions"]) for each in zip(matrices, names, strict=True)]
    return {
        "ranks": narrowed(np.array(ranks)),
        "tree": {"overall": tree, "bySnapshot": dendrograms},
        "map": {"overall": overall, "bySnapshot": maps},
    }


def _of_one_snapshot(network: Network) -> dict[str, Any]:
    space = next(iter(spaces_of(network)))
    middle = replace(space, sizes=(space.sizes[(len(space.sizes) - 1) // 2],))
    [matrix], name = middle.matrices(), _named(network, middle.snapshots[0])
    return {
        "tree": {"overall": _tree(build_tree(matrix), _dendrogram_caption(name))},
        "map": {"overall": _map(matrix, name)},
    }


def _named(network: Network, snapshot: Snapshot) -> str:
    settings = network.settings
    features = (
        settings.features if (settings.ngram_unit, settings.ngram) == ("words", 1) else "n-grams"
    )
    culling = f", culling {snapshot.culling}%" if snapshot.culling else ""
    return f"{MEASURES[snapshot.distance].title} at {snapshot.mfw:,} {features}{culling}"


def _dendrogram_caption(name: str) -> str:
    return f"Ward tree of {name}. Branch lengths are not to scale."


def _tree(tree: Tree, caption: str) -> dict[str, Any]:
    # In a circle, true heights would crowd nearly all the branches against the rim.
    depths, rows = Tree(tree.n_leaves, tree.parents).coordinates()
    return {
        "parents": tree.parents.astype(np.int32),
        "radii": np.sqrt(depths / depths.max()).astype(np.float32),
        "angles": (2 * np.pi * (rows + 0.5) / tree.n_leaves - np.pi / 2).astype(np.float32),
        "support": None if tree.support is None else tree.support.astype(np.float32),
        "caption": caption,
    }


def _map(matrix: Floats, name: str, like: NDArray[np.float32] | None = None) -> dict[str, Any]:
    points = classical_mds(matrix)
    fit = distance_correlation(matrix, points)
    points /= np.abs(points).max() or 1
    if like is not None:  # turned, so that only real changes show from snapshot to snapshot
        points = points @ polar(points.T @ like)
    said = (
        ""
        if np.isnan(fit)
        else f" Distances on the map correlate with them at r\xa0=\xa0{fit:.2f}."
    )
    return {"positions": points.astype(np.float32), "caption": f"Classical MDS of {name}.{said}"}
