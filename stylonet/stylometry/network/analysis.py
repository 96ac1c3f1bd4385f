"""The bootstrap consensus network of Eder (2017)."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np

from stylonet._core.errors import counted, some
from stylonet._core.options import takes_options
from stylonet.corpus import Columns, column_of
from stylonet.numerics.graph import LabelledGraph, centralities, find_communities, force_atlas
from stylonet.stylometry.distances.space import shortfall_notes
from stylonet.stylometry.frequencies.table import FrequencyTable
from stylonet.stylometry.frequencies.tabulating import table_for
from stylonet.stylometry.methods import describe
from stylonet.stylometry.network.links import Links, link_texts
from stylonet.stylometry.settings import NetworkSettings

_MEASURED = ("community", "degree", "in_degree", "out_degree", "betweenness", "pagerank", "words")
# With "source" or "target", Gephi would take nodes.csv for a table of edges.
_TAKEN = {"id", "label", "name", "x", "y", "source", "target", "betweenness_sampled", *_MEASURED}
_HUB_SHARE, _HUB_TIMES = 0.1, 20  # chosen by this share of the texts, and so many times the average


@dataclass(frozen=True, eq=False, repr=False)
class Network(LabelledGraph):
    """Texts linked to their nearest in style. See `edges`, `nodes` and `to_networkx`."""

    table: FrequencyTable
    links: Links
    modularity: float
    settings: NetworkSettings
    notes: tuple[str, ...]

    @property
    def unit(self) -> str:
        """What the nodes are called."""
        return self.table.unit

    def _caption(self) -> list[str]:
        settings, snapshots = self.settings, self.links.snapshots
        across = f" in another {settings.link_across}" if settings.link_across else ""
        made = (
            f"Consensus network of {len(self.names):,} {self.unit}: "
            f"{describe(snapshots, settings)}; {counted(len(snapshots), 'snapshot')}, "
            f"{counted(settings.neighbors, 'neighbour')}{across}."
        )
        return [made, "Arrows point from a text to its nearest."] if settings.directed else [made]

    def strongest_links_by_author(self) -> tuple[int, list[tuple[str, str]]]:
        """How many texts' heaviest outgoing link stays with their author, and the links that leave.

        Only texts whose author has another text count.
        """
        authors = self.node_columns["author"]
        texts_of = Counter(authors)
        links = [
            (source, target)
            for source, target in enumerate(self.links.choices.strongest().tolist())
            if authors[source] is not None and texts_of[authors[source]] > 1
        ]
        strays = [(self.names[a], self.names[b]) for a, b in links if authors[a] != authors[b]]
        return len(links) - len(strays), strays


@takes_options(NetworkSettings)
def consensus_network(corpus: Any, *, settings: NetworkSettings) -> Network:
    """Link each text to its nearest neighbours in many snapshots, and add the links up.

    `corpus` is a `Corpus`, anything that `read_corpus` opens, or a `FrequencyTable`.
    """
    table = table_for(corpus, settings)
    renamed = _free_names(table.metadata)
    color_by = _color_column(table, renamed, settings.color_by)
    links = link_texts(table, settings)
    graph = links.choices if settings.directed else links.choices.undirected()
    communities, modularity = find_communities(graph, settings.communities, settings.seed)
    with ThreadPoolExecutor(1) as pool:  # the layout leaves the GIL to igraph
        central = pool.submit(centralities, graph, links.choices, settings.seed)
        positions = force_atlas(graph, communities, settings.seed)
    columns: dict[str, Sequence[Any]] = {"community": communities.tolist()}
    columns |= {key: values.tolist() for key, values in central.result().items()}
    if table.lengths is not None:
        columns["words"] = table.lengths.tolist()
    columns |= {renamed[key]: values for key, values in table.metadata.items()}
    edge_columns = {}
    if settings.bootstrap:
        from stylonet.stylometry.network.bootstrap import link_support

        edge_columns["support"] = link_support(table, graph, settings, links.spaces).tolist()
    notes = table.notes + shortfall_notes(table, settings.mfw) + _hub_notes(table, links)
    notes += tuple(
        f"The column {old!r} is called {new!r} here, since its name is taken."
        for old, new in renamed.items()
        if old != new
    )
    if color_by not in columns:
        color_by = f"{color_by}_sampled"
    return Network(
        table.names,
        graph,
        positions,
        columns,
        edge_columns,
        color_by,
        table,
        links,
        modularity,
        settings,
        notes,
    )


def _hub_notes(table: FrequencyTable, links: Links) -> tuple[str, ...]:
    choosers = np.bincount(links.choices.targets, minlength=len(table.names))
    hubs = np.flatnonzero(choosers > max(_HUB_SHARE * len(choosers), _HUB_TIMES * choosers.mean()))
    if not len(hubs):
        return ()
    hubs = hubs[np.argsort(-choosers[hubs], kind="stable")]
    shares = (f"{table.names[hub]} ({choosers[hub] / len(choosers):.0%})" for hub in hubs)
    untried = "cosine-delta" not in {each.distance for each in links.snapshots}
    return (
        f"Hubs distort this network: many {table.unit} choose {some(shares, 3)}. "
        "A hub often has few of the compared words, being short or in another language."
        + " Try --distance cosine-delta."
        * untried,
    )


def _free_names(metadata: Columns) -> dict[str, str]:
    names: dict[str, str] = {}
    taken = set(_TAKEN)
    for key in metadata:
        name = key
        while name.strip().lower() in taken:
            name = f"meta_{name}"
        taken.add(name.strip().lower())
        names[key] = name
    return names


def _color_column(table: FrequencyTable, renamed: dict[str, str], asked: str | None) -> str:
    """The column asked for; else the author, unless the authors tell nothing."""
    if asked is None:
        authors = table.column("author")
        return "author" if 1 < len(set(authors)) < len(authors) else "community"
    names = {old: (new,) for old, new in renamed.items()}
    taken = {old.casefold() for old in renamed} | ({"words"} if table.lengths is None else set())
    return str(column_of(names | {key: (key,) for key in _MEASURED if key not in taken}, asked)[0])
