"""A graph with all that an export or a figure needs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from stylonet._core.frames import Frame, as_frame
from stylonet.numerics.graph.links import Graph

if TYPE_CHECKING:
    import igraph
    import networkx as nx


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

    def _caption(self) -> list[str]:
        """The sentences with which a figure's caption begins."""
        return []

    def node_sizes(self) -> NDArray[np.float64]:
        """Sizes from 10 to 30, whose square grows with the links' weight."""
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

    def to_igraph(self) -> "igraph.Graph":
        """An igraph graph, with ``name``, ``x``, ``y``, ``weight`` and every column."""
        import igraph

        nodes, edges = self._attributes()
        return igraph.Graph(
            len(self.names),
            self.graph.pairs(),
            self.graph.directed,
            vertex_attrs=nodes | {"name": list(self.names)},
            edge_attrs=edges,
        )

    def to_networkx(self) -> "nx.Graph":
        """A networkx graph whose nodes are the names, with the attributes of `to_igraph`."""
        import networkx as nx

        names, graph = self.names, nx.DiGraph() if self.graph.directed else nx.Graph()
        nodes, edges = map(_rows, self._attributes())
        graph.add_nodes_from(zip(names, nodes, strict=True))
        graph.add_edges_from(
            (names[source], names[target], row)
            for (source, target), row in zip(self.graph.pairs(), edges, strict=True)
        )
        return graph

    def _attributes(self) -> tuple[dict[str, list[Any]], dict[str, list[Any]]]:
        x, y = self.positions.T.tolist()
        nodes = {key: list(values) for key, values in self.node_columns.items()}
        edges = {key: list(values) for key, values in self.edge_columns.items()}
        return nodes | {"x": x, "y": y}, {"weight": self.graph.weights.tolist()} | edges


def _rows(columns: Mapping[str, Sequence[Any]]) -> Iterator[dict[str, Any]]:
    """Each row's values, without the missing ones."""
    for row in zip(*columns.values(), strict=True):
        yield {key: value for key, value in zip(columns, row, strict=True) if value is not None}
