"""The bootstrap consensus network of Eder (2017)."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from stylonet._core.errors import some
from stylonet._core.options import takes_options
from stylonet.corpus import Columns, Source, column_of
from stylonet.numerics.graph import centralities, find_communities, force_atlas
from stylonet.stylometry.distances.space import shortfall_notes
from stylonet.stylometry.frequencies.result import Counted, FrequencyTable
from stylonet.stylometry.frequencies.tabulating import table_for
from stylonet.stylometry.network.links import Links, link_texts
from stylonet.stylometry.network.result import Network
from stylonet.stylometry.settings import NetworkSettings

_MEASURED = ("community", "degree", "in_degree", "out_degree", "betweenness", "pagerank", "words")
# With "source" or "target", Gephi would take nodes.csv for a table of edges.
_TAKEN = {"id", "label", "name", "x", "y", "source", "target", "betweenness_sampled", *_MEASURED}
# A note names a text that is chosen by this share of the texts, and so many times the average.
# Round numbers, not tuned: a Latin passage among samples of english100 drew 59% of them.
_HUB_SHARE, _HUB_TIMES = 0.1, 20


@takes_options(NetworkSettings)
def consensus_network(corpus: Source | Counted, *, settings: NetworkSettings) -> Network:
    """Link each text to those that are nearest to it in style (Eder 2017).

    The texts are compared several times: by default on their 100, 200, ... 1,000 most frequent
    words. Each comparison is a snapshot, in which every text is linked to its nearest. The links
    are added up, so a heavy one is found in many snapshots.

    Parameters
    ----------
    corpus
        The texts: whatever `read_corpus` opens or returns. Or their `Counts` or `FrequencyTable`.

    Returns
    -------
    Network
        The links are in ``edges``, and the texts in ``nodes``.

    Examples
    --------
    >>> network = sn.consensus_network(sn.demo_corpus(), mfw=[100, 200], neighbors=2)
    >>> print(network.findings[0])
    249 texts, 2 snapshots, ... links, ... communities (modularity 0...).
    """
    table = table_for(corpus, settings)
    if settings.quotes:
        table.corpus.require_texts("--quotes")
    renamed = _free_names(table.metadata)
    color_by = _color_column(table, renamed, settings.color_by)
    links = link_texts(table, settings)
    graph = links.graph
    communities, modularity = find_communities(graph, settings.communities, settings.seed)
    with ThreadPoolExecutor(1) as pool:  # the layout leaves the GIL to igraph
        central = pool.submit(centralities, graph, links.directed, settings.seed)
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
        names=table.names,
        graph=graph,
        positions=positions,
        node_columns=columns,
        edge_columns=edge_columns,
        color_by=color_by,
        table=table,
        links=links,
        modularity=modularity,
        settings=settings,
        corpora=(table.corpus,),
        notes=notes,
    )


def _hub_notes(table: FrequencyTable, links: Links) -> tuple[str, ...]:
    choosers = np.bincount(links.directed.targets, minlength=len(table.names))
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
