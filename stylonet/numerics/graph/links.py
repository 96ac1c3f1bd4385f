"""A weighted graph, and how ranked neighbours add up to one."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

_WEIGHTINGS: dict[str, Any] = {"linear": np.asarray, "quadratic": np.square, "log": np.log1p}


@dataclass(frozen=True, eq=False)
class Graph:
    """Edges sorted by source, then target. An undirected edge stands once, lower node first."""

    n_nodes: int
    sources: NDArray[np.int64]
    targets: NDArray[np.int64]
    weights: NDArray[np.float64]
    directed: bool

    @classmethod
    def summed(
        cls,
        n_nodes: int,
        sources: ArrayLike,
        targets: ArrayLike,
        weights: ArrayLike,
        *,
        directed: bool,
    ) -> "Graph":
        """The graph in which repeated edges add up, and loops are dropped."""
        starts, ends = np.asarray(sources, np.int64), np.asarray(targets, np.int64)
        if not directed:
            starts, ends = np.minimum(starts, ends), np.maximum(starts, ends)
        kept = starts != ends
        pairs, edge = np.unique((starts * n_nodes + ends)[kept], return_inverse=True)
        sums = np.bincount(edge, np.asarray(weights, float)[kept], len(pairs)).astype(float)
        return cls(n_nodes, pairs // n_nodes, pairs % n_nodes, sums, directed)

    def undirected(self) -> "Graph":
        """The graph with both directions of each pair added up."""
        if not self.directed:
            return self
        return Graph.summed(self.n_nodes, self.sources, self.targets, self.weights, directed=False)

    def merged(self, groups: NDArray[np.int64]) -> "Graph":
        """The undirected graph of the groups, which are numbered from 0."""
        ends = groups[self.sources], groups[self.targets]
        return Graph.summed(int(groups.max()) + 1, *ends, self.weights, directed=False)

    def degrees(self) -> NDArray[np.int64]:
        """The edges at each node."""
        return np.bincount(np.append(self.sources, self.targets), minlength=self.n_nodes)

    def pairs(self) -> list[tuple[int, int]]:
        """Each edge's source and target."""
        return list(zip(self.sources.tolist(), self.targets.tolist(), strict=True))

    def in_igraph(self) -> Any:
        """The same nodes and edges as an ``igraph.Graph``, without weights."""
        import igraph

        return igraph.Graph(self.n_nodes, self.pairs(), self.directed)


def link_neighbors(neighbors: NDArray[np.integer], weighting: str = "linear") -> Graph:
    """Add up (n_snapshots, n_nodes, k) ranked neighbours as a directed graph; -1 is no neighbour.

    Ranks weigh k, ..., 1; ``quadratic`` squares that, and ``log`` takes log(1 + weight).
    """
    _, n_nodes, k = neighbors.shape
    # In order of rank, so that links with the same ranks get the same sum to the last bit.
    ranks, _, sources = found = np.nonzero((by_rank := neighbors.transpose(2, 0, 1)) >= 0)
    weights = _WEIGHTINGS[weighting](np.arange(k, 0, -1.0))
    return Graph.summed(n_nodes, sources, by_rank[found], weights[ranks], directed=True)
