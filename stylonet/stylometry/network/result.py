"""A consensus network, and all that is written of it."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path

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
from stylonet.stylometry.network.links import Links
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
        texts_of = Counter(authors)
        strongest = [
            (source, target)
            for source, target in enumerate(self.links.directed.strongest().tolist())
            if authors[source] is not None and texts_of[authors[source]] > 1
        ]
        leaving = [f"{names[a]} (to {names[b]})" for a, b in strongest if authors[a] != authors[b]]
        if n_staying := len(strongest) - len(leaving):
            yield (
                f"The strongest link stays with the author for {n_staying:,} of the "
                f"{len(strongest):,} {self.unit} whose author has another."
            )
            if leaving:
                yield f"It leaves for {some(leaving, 3)}."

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
