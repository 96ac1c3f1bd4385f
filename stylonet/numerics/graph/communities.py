"""Groups of nodes that maximise modularity."""

import random
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stylonet.numerics.graph.links import Graph

_RESTART_EDGES = 20_000  # small graphs get several starts, for about the work of one this large
_MOST_STARTS = 10  # a round number; the start with the highest modularity wins
_igraph_random = Lock()  # igraph has one generator for the whole process


def find_communities(
    graph: Graph, method: str = "leiden", seed: int = 0
) -> tuple[NDArray[np.int64], float]:
    """Each node's community, numbered from 0 by falling size, and the partition's modularity."""
    graph = graph.undirected()
    if not len(graph.weights):
        return np.arange(graph.n_nodes), 0.0
    linked, weights = graph.in_igraph(), graph.weights.tolist()
    membership = _leiden(linked, weights, seed) if method == "leiden" else _louvain(graph, seed)
    _, firsts, labels, sizes = np.unique(
        membership, return_index=True, return_inverse=True, return_counts=True
    )
    communities = np.argsort(np.lexsort((firsts, -sizes)))[labels]
    return communities, linked.modularity(communities.tolist(), weights)


def adjusted_rand(a: NDArray[np.int64], b: NDArray[np.int64]) -> float:
    """How far two partitions agree: 0 as by chance, 1 fully."""
    import igraph

    index = igraph.compare_communities(a.tolist(), b.tolist(), "adjusted_rand")
    return 1.0 if np.isnan(index) else index  # both are one community


def _leiden(linked: Any, weights: list[float], seed: int) -> list[int]:
    import igraph

    starts = min(_MOST_STARTS, max(1, _RESTART_EDGES // len(weights)))
    with _igraph_random:
        igraph.set_random_number_generator(random.Random(seed))
        try:
            found = [
                linked.community_leiden("modularity", weights, n_iterations=4).membership
                for _ in range(starts)
            ]
        finally:
            igraph.set_random_number_generator(random)
    return max(found, key=lambda membership: linked.modularity(membership, weights))


def _louvain(graph: Graph, seed: int) -> list[int]:
    import networkx as nx
    from community import best_partition

    linked = nx.empty_graph(graph.n_nodes)
    columns = graph.sources.tolist(), graph.targets.tolist(), graph.weights.tolist()
    linked.add_weighted_edges_from(zip(*columns, strict=True))
    partition = best_partition(linked, random_state=seed)
    return [partition[node] for node in range(graph.n_nodes)]
