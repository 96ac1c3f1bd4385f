"""How central each node is."""

import numpy as np
from numpy.typing import NDArray

from stylonet.numerics.graph.links import Graph

# Exact betweenness takes nodes times edges. Both are round numbers that bound the wait.
EXACT_BETWEENNESS_NODES = 5000
BETWEENNESS_SAMPLES = 256


def centralities(graph: Graph, choices: Graph, seed: int = 0) -> dict[str, NDArray[np.number]]:
    """Degrees, betweenness and PageRank of `graph`; in- and out-degree of its directed `choices`.

    Betweenness counts shortest paths by steps, as Gephi does. Above 5,000 nodes it is estimated
    from a sample of starting nodes, and is called ``betweenness_sampled``. PageRank uses weights.
    """
    n_nodes, linked = graph.n_nodes, graph.in_igraph()
    if n_nodes <= EXACT_BETWEENNESS_NODES:
        betweenness = {"betweenness": np.array(linked.betweenness())}
    else:
        starts = np.random.default_rng(seed).choice(n_nodes, BETWEENNESS_SAMPLES, replace=False)
        sampled = np.array(linked.betweenness(sources=starts.tolist()))
        betweenness = {"betweenness_sampled": sampled * (n_nodes / BETWEENNESS_SAMPLES)}
    # igraph's threads add in any order, and it solves to 1e-10; keep the digits that are certain.
    pagerank = np.array(linked.personalized_pagerank(weights=graph.weights.tolist()))
    return {
        "degree": graph.degrees(),
        "in_degree": np.bincount(choices.targets, minlength=n_nodes),
        "out_degree": np.bincount(choices.sources, minlength=n_nodes),
        **betweenness,
        "pagerank": np.array([float(f"{value:.6g}") for value in pagerank.tolist()]),
    }
