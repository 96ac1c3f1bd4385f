"""A consensus network, and all that is written of it."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from stylonet._core.errors import counted, some
from stylonet.numerics.graph import LabelledGraph
from stylonet.output.gephi import write_gephi_csv
from stylonet.output.gexf import write_gexf
from stylonet.output.graphml import write_graphml
from stylonet.output.result import Plots, Result
from stylonet.output.tables import Table
from stylonet.stylometry.distances.space import Snapshot
from stylonet.stylometry.frequencies.result import FrequencyTable
from stylonet.stylometry.methods import describe, network_sentences
from stylonet.stylometry.network.links import Links, link_groups, numbered
from stylonet.stylometry.settings import NetworkSettings


class Network(Result, LabelledGraph):
    """Texts linked to their nearest in style: the result of `consensus_network`.

    `to_networkx` and `to_igraph` hand it to other libraries.

    Attributes
    ----------
    edges
        A row for each link: ``Source``, ``Target`` and ``Weight``, and with a bootstrap its
        ``support``, the share of the resamples that have it.
    nodes
        A row for each text: its metadata, its place in the figure, how central it is, and its
        ``community``, a group of texts that are linked mostly to each other.
    names
        The texts, or their samples.
    modularity
        How cleanly the network falls into its communities, from about 0 (as by chance) to 1.
    table
        The word frequencies that were compared.

    Examples
    --------
    >>> network = sn.consensus_network(sn.demo_corpus())
    >>> list(network.edges.columns)
    ['Source', 'Target', 'Weight', 'Type']
    >>> len(network.nodes)
    249
    """

    settings: NetworkSettings
    table: FrequencyTable
    links: Links
    modularity: float

    @property
    def unit(self) -> str:
        """What the nodes are called: texts or samples."""
        return self.table.unit

    @property
    def snapshots(self) -> tuple[Snapshot, ...]:
        """The distance, culling level and number of words of each comparison."""
        return self.links.snapshots

    def _tables(self) -> dict[str, Table]:
        return {"edges": self.edge_table(), "nodes": self.node_table()}

    def _findings(self) -> Iterator[str]:
        n_communities = max(self.node_columns["community"]) + 1
        yield (
            f"{len(self.names):,} {self.unit}, {counted(len(self.snapshots), 'snapshot')}, "
            f"{counted(len(self.graph.weights), 'link')}, "
            f"{counted(n_communities, 'community', 'communities')} "
            f"(modularity {self.modularity:.2f})."
        )
        authors, names = self.node_columns["author"], self.names
        heaviest = self._heaviest_links()
        leaving = [f"{names[a]} (to {names[b]})" for a, b in heaviest if authors[a] != authors[b]]
        if heaviest:
            n_staying, across = len(heaviest) - len(leaving), self.settings.link_across
            yield (
                f"The strongest link stays with the author for {n_staying:,} of the "
                f"{len(heaviest):,} {self.unit} whose author has another"
                f"{f' in a different {across}' if across else ''}."
            )
            if leaving:
                yield f"It leaves for {some(leaving, 3)}."

    def _heaviest_links(self) -> list[tuple[int, int]]:
        """For each text that may link to its author, its heaviest link in the table of edges.

        A tie with a link to another author counts as leaving.
        """
        authors, graph = self.node_columns["author"], self.graph
        groups = link_groups(self.table, self.settings).tolist()
        groups_of = Counter(author for author, _ in set(zip(authors, groups, strict=True)))
        ends = np.array([graph.sources, graph.targets])
        own, other = ends if graph.directed else np.hstack([ends, ends[::-1]])
        numbers = numbered(authors)
        order = np.lexsort(
            (other, numbers[own] == numbers[other], -np.resize(graph.weights, len(own)), own)
        )
        firsts = order[np.unique(own[order], return_index=True)[1]]
        return [
            (a, b)
            for a, b in zip(own[firsts].tolist(), other[firsts].tolist(), strict=True)
            if authors[a] is not None and groups_of[authors[a]] > 1
        ]

    def _methods(self) -> Iterator[str]:
        return network_sentences(self.settings, self)

    def _caption(self) -> list[str]:
        settings, snapshots = self.settings, self.snapshots
        across = f" in another {settings.link_across}" if settings.link_across else ""
        made = (
            f"Consensus network of {len(self.names):,} {self.unit}: "
            f"{describe(snapshots, settings)}; {counted(len(snapshots), 'snapshot')}, "
            f"{counted(settings.neighbors, 'neighbour')}{across}."
        )
        return [made, "Arrows point from a text to its nearest."] if settings.directed else [made]

    def _plots(self) -> Plots:
        from stylonet.output.plot.network import plot_network

        return {"network": partial(plot_network, self)}

    def _write_files(self, folder: Path) -> None:
        write_gephi_csv(self, folder)
        write_gexf(self, folder / "network.gexf")
        write_graphml(self, folder / "network.graphml")

    def _write_pages(self, folder: Path) -> None:
        from stylonet.stylometry.page.network import write_page

        write_page(self, folder / "index.html")
