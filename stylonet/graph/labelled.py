"""A graph with all that an export or a figure needs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stylonet.frames import Frame, as_frame
from stylonet.graph.links import Graph


@dataclass(frozen=True, eq=False, repr=False)
class LabelledGraph:
    """Named, placed nodes with their columns. Networks of texts and of words are both this."""

    names: tuple[str, ...]
    graph: Graph
    positions: NDArray[np.float64]  # (n_nodes, 2)
    node_columns: Mapping[str, Sequence[Any]]  # plain Python values, one type a column, or None
    edge_columns: Mapping[str, Sequence[Any]]
    color_by: str  # a key of node_columns

    def __repr__(self) -> str:
        sizes = f"{len(self.names):,} nodes and {len(self.graph.weights):,} edges"
        return f"<{type(self).__name__} of {sizes}>"

    def node_sizes(self) -> NDArray[np.float64]:
        """Radii from 10 to 30, in the units of `positions`; area grows with the links' weight."""
        graph = self.graph
        ends = np.append(graph.sources, graph.targets)
        strengths = np.bincount(ends, np.tile(graph.weights, 2), graph.n_nodes)
        shares = (strengths - strengths.min()) / (np.ptp(strengths) or 1)
        return np.round(np.sqrt(100 + 800 * shares), 1)

    def edge_table(self) -> dict[str, Sequence[Any]]:
        """The columns of edges.csv."""
        graph = self.graph
        return {
            "Source": [self.names[node] for node in graph.sources.tolist()],
            "Target": [self.names[node] for node in graph.targets.tolist()],
            "Weight": graph.weights.tolist(),
            "Type": ["Directed" if graph.directed else "Undirected"] * len(graph.weights),
            **self.edge_columns,
        }

    def node_table(self) -> dict[str, Sequence[Any]]:
        """The columns of nodes.csv."""
        leading = {
            key: self.node_columns[key]
            for key in ("author", "community")
            if key in self.node_columns
        }
        x, y = self.positions.T.tolist()
        return {
            "Id": self.names,
            "Label": self.names,
            **leading,
            "x": x,
            "y": y,
            **self.node_columns,
        }

    @property
    def edges(self) -> Frame:
        """A row for each edge."""
        return as_frame(self.edge_table())

    @property
    def nodes(self) -> Frame:
        """A row for each node."""
        return as_frame(self.node_table())

    def to_igraph(self) -> Any:
        """An igraph graph, with ``name``, ``x``, ``y``, ``weight`` and every column."""
        graph = self.graph.igraph.copy()
        x, y = self.positions.T.tolist()
        for key, values in {**self.node_columns, "name": self.names, "x": x, "y": y}.items():
            graph.vs[key] = list(values)
        for key, values in {"weight": self.graph.weights.tolist(), **self.edge_columns}.items():
            graph.es[key] = list(values)
        return graph

    def to_networkx(self) -> Any:
        """A networkx graph whose nodes are the names, with the attributes of `to_igraph`."""
        import networkx as nx

        source, graph = self.to_igraph(), nx.DiGraph() if self.graph.directed else nx.Graph()
        for node in source.vs:
            known = {key: value for key, value in node.attributes().items() if value is not None}
            graph.add_nodes_from([(known.pop("name"), known)])
        graph.add_edges_from(
            (self.names[edge.source], self.names[edge.target], edge.attributes())
            for edge in source.es
        )
        return graph
