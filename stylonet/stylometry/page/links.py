"""The links and their evidence as the page holds them, within limits that bound its size."""

from collections import defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stylonet.numerics.graph import link_neighbors
from stylonet.output.pages import narrowed
from stylonet.stylometry.evidence.link import PairWords, pair_words
from stylonet.stylometry.evidence.quoting import WORDS_AROUND, quote_rows
from stylonet.stylometry.network.result import Network
from stylonet.text.bags import Counter

Indices = NDArray[np.int64]

# At 2,000 texts these limits add up to under 13 MB, however many links the settings make.
LINKS_FOR_A_TEXT, LEAST_LINKS = 12, 150_000
NEIGHBORS_FOR_A_TEXT, LEAST_NEIGHBORS = 60, 1_000_000
EXPLAINED_LINKS = 25_000  # or each text's heaviest, if those are more
_HELD_CELLS = 1 << 27  # of the spaces, while words are found

# Round numbers, set low so that a page can be passed on where the texts cannot.
QUOTED_WORDS = 3  # for a link
QUOTATIONS_FOR_A_TEXT, MOST_QUOTATIONS = 30, 10_000
QUOTED_SHARE = 0.05  # of a text's words, at most


def kept_links(network: Network, omitted: list[str]) -> Indices:
    """The edges that the page holds, in the graph's order."""
    weights = network.graph.weights
    most = max(LEAST_LINKS, LINKS_FOR_A_TEXT * len(network.names))
    if len(weights) <= most:
        return np.arange(len(weights))
    omitted.append(f"The {len(weights) - most:,} lightest links. They are in edges.csv.")
    return np.sort(np.argsort(-weights, kind="stable")[:most])


def pairs_of(network: Network, edges: Indices) -> Indices:
    """The two texts of each edge, as (n_edges, 2)."""
    return np.column_stack([network.graph.sources[edges], network.graph.targets[edges]])


def link_data(network: Network, edges: Indices, omitted: list[str]) -> dict[str, Any]:
    """The links, each snapshot's neighbours, and the words and quotations behind the links."""
    graph, settings = network.graph, network.settings
    weights, codes = np.unique(graph.weights[edges], return_inverse=True)
    links = {
        "directed": graph.directed,
        "sources": narrowed(graph.sources[edges]),
        "targets": narrowed(graph.targets[edges]),
        "weights": weights,
        "weightCodes": narrowed(codes),
    }
    if settings.bootstrap:
        links["support"] = np.array(network.edge_columns["support"], np.float32)[edges]
    explained = _explained(network, edges, omitted)
    pairs = pairs_of(network, edges[explained])
    words = pair_words(network, pairs)
    data = {
        "links": links,
        "greatestWeight": _greatest_weight(network),
        "neighbors": _neighbors(network, omitted),
        "words": _word_data(network, explained, words),
    }
    if settings.quotes:
        heaviest_first = np.argsort(-graph.weights[edges[explained]], kind="stable")
        data["quotations"] = _quotations(network, pairs, words, heaviest_first)
    return data


def _greatest_weight(network: Network) -> float:
    """That of two texts which are each other's nearest in every snapshot."""
    n_snapshots, _, k = network.links.neighbors.indices.shape
    chosen = np.full((n_snapshots, 2, k), -1)
    chosen[:, 0, 0] = 1
    [one_way] = link_neighbors(chosen, network.settings.weights).weights
    return float(one_way if network.graph.directed else 2 * one_way)


def _neighbors(network: Network, omitted: list[str]) -> NDArray | None:
    indices, n_texts = network.links.neighbors.indices, len(network.names)
    if indices.size > max(LEAST_NEIGHBORS, NEIGHBORS_FOR_A_TEXT * n_texts):
        omitted.append(
            f"The {len(indices):,} single snapshots, which would make the page too large. "
            "In Python, link_evidence gives a link's rank in each."
        )
        return None
    return narrowed(np.where(indices < 0, n_texts, indices))


def _explained(network: Network, edges: Indices, omitted: list[str]) -> Indices:
    """Which of `edges` get their words: each text's heaviest link, then the heaviest others."""
    pairs, n_texts = pairs_of(network, edges), len(network.names)
    order = np.argsort(-network.graph.weights[edges], kind="stable")
    _, firsts = np.unique(pairs[order], return_index=True)
    is_heaviest = np.zeros(len(edges), bool)
    is_heaviest[firsts // 2] = True
    most = max(EXPLAINED_LINKS, int(is_heaviest.sum()))
    widths = {snapshot[:2]: snapshot.mfw for snapshot in network.snapshots}
    if n_texts * sum(widths.values()) > _HELD_CELLS:
        most = min(most, max(1, _HELD_CELLS // sum(widths.values()) // 2))
    if most < len(edges):
        which = "each text's heaviest among them" if most >= is_heaviest.sum() else "the heaviest"
        omitted.append(
            f"The words behind the lighter links: {most:,} of the {len(edges):,} links have them, "
            f"{which}. In Python, link_evidence gives them for any link."
        )
    return np.sort(order[np.argsort(~is_heaviest, kind="stable")[:most]])


def _word_data(network: Network, explained: Indices, words: PairWords) -> dict[str, Any]:
    counter, labels = Counter.of(network.settings), network.table.words
    if counter.features == "chars":
        labels = tuple(counter.feature_of_label(label).replace(" ", "␣") for label in labels)
    return {
        "links": narrowed(explained),
        "labels": labels,
        "averages": words.averages.astype(np.float32),
        "columns": narrowed(np.where(words.columns < 0, len(labels), words.columns)),
        "pulls": words.pulls.astype(np.float32),
        "rates": words.rates.astype(np.float32),
    }


def _quotations(
    network: Network, pairs: Indices, words: PairWords, order: Indices
) -> dict[str, tuple[str, str, str]]:
    """Quotations for the links in `order`, so few that no text can be pieced together from them."""
    table = network.table
    assert table.lengths is not None
    settings = network.settings
    # Samples that overlap, or are drawn at random, share their words and so their allowance.
    own_words = (table.lengths - settings.sample_overlap) / (settings.random_samples or 1)
    fitting = own_words * QUOTED_SHARE // (2 * WORDS_AROUND + settings.ngram)
    allowed = np.clip(fitting, 0, QUOTATIONS_FOR_A_TEXT).tolist()
    wanted: dict[int, set[int]] = defaultdict(set)
    favoured, n_wanted = words.favoured(), 0
    # Every link gets its first word before any gets a second.
    places = np.where(favoured, favoured.cumsum(axis=1), 0)[order]
    for place in range(1, QUOTED_WORDS + 1):
        links, at = np.nonzero(places == place)
        columns = words.columns[order[links], at]
        for pair, column in zip(pairs[order[links]].tolist(), columns.tolist(), strict=True):
            lacking = [row for row in pair if column not in wanted[row]]
            if n_wanted < MOST_QUOTATIONS and all(len(wanted[r]) < allowed[r] for r in lacking):
                n_wanted += len(lacking)
                for row in lacking:
                    wanted[row].add(column)
    found = quote_rows(table, {row: sorted(columns) for row, columns in wanted.items() if columns})
    return {
        f"{row} {column}": (quotation.before, quotation.match, quotation.after)
        for (row, column), quotation in found.items()
    }
