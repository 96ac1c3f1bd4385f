"""Why two texts are linked: their ranks in each snapshot, and the words behind them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from stylonet._core.errors import InputError, did_you_mean, some
from stylonet.stylometry.distances.space import Space, spaces
from stylonet.stylometry.evidence.pulls import Floats, word_pulls
from stylonet.stylometry.evidence.quoting import quote_rows
from stylonet.stylometry.evidence.result import LinkEvidence, Quoted, Ranks, WordPull
from stylonet.stylometry.network.links import link_groups
from stylonet.stylometry.network.result import Network

N_TOGETHER, N_APART = 12, 5  # words listed for a link: few enough to read, and not tuned
_PER_TEN_THOUSAND = 100  # the table holds percentages


@dataclass(frozen=True, eq=False)
class PairWords:
    """The words of many pairs of texts: those that pull most, then those that push most."""

    columns: NDArray[np.int32]  # (n_pairs, n_words), of the frequency table; -1 fills a short list
    pulls: Floats
    rates: Floats  # (n_pairs, n_words, 2), per 10,000
    averages: Floats  # for every column of the table

    def favoured(self) -> NDArray[np.bool_]:
        """Which words draw a pair together by being frequent in both: those worth quoting."""
        above = self.rates.min(axis=2) > self.averages[self.columns]
        return (self.columns >= 0) & (self.pulls > 0) & above


def link_evidence(
    network: Network, a: str, b: str, *, words: int = N_TOGETHER, quotes: bool = False
) -> LinkEvidence:
    """Show why two texts of a network are linked, or why they are not.

    It describes the link, and is no test of significance.

    Parameters
    ----------
    network
        From `consensus_network`.
    a, b
        The names of the two texts.
    words
        How many of the words that draw them together to list, at most.
    quotes
        Read the two texts again, and quote the words that both favour.

    Returns
    -------
    LinkEvidence
        The link's weight, the two texts' ranks for each other, and the words behind them.

    Examples
    --------
    >>> network = sn.consensus_network(sn.demo_corpus())
    >>> print(sn.link_evidence(network, "Lincoln_1861", "Lincoln_1862"))
    Lincoln_1861 and Lincoln_1862: weight ..., linked in ... of 10 snapshots.
    Both use more: ...
    """
    if not isinstance(words, int | np.integer) or words < 1:
        raise InputError(f"words must be a whole number, 1 or more; got {words!r}.")
    pair = np.array([_row(network, a), _row(network, b)])
    if a == b:
        raise InputError(f"A link has two different texts; got {a!r} twice.")
    table, graph = network.table, network.graph
    source, target = pair if graph.directed else sorted(pair)
    edges = np.flatnonzero((graph.sources == source) & (graph.targets == target)).tolist()
    supports = [network.edge_columns["support"][at] for at in edges if network.settings.bootstrap]
    chosen = chosen_in(network, pair[None])[0]
    found = pair_words(network, pair[None], int(words))
    cells = (each[0].tolist() for each in (found.columns, found.rates, found.pulls))
    listed = [
        WordPull(table.words[column], in_a, in_b, float(found.averages[column]), pull)
        for column, (in_a, in_b), pull in zip(*cells, strict=True)
        if column >= 0
    ]

    return LinkEvidence(
        network=network,
        a=a,
        b=b,
        weight=float(graph.weights[edges].sum()),
        support=supports[0] if supports else None,
        n_linking=int((chosen[:, 0] if graph.directed else chosen.any(axis=1)).sum()),
        by_snapshot=tuple(_ranks(network, pair)),
        together=tuple(each for each in listed if each.pull > 0),
        apart=tuple(each for each in listed if each.pull < 0),
        quoted=_quoted(network, pair.tolist(), found) if quotes else (),
        settings=network.settings,
        corpora=network.corpora,
        notes=network.notes,
    )


def spaces_of(network: Network) -> Iterable[Space]:
    """The spaces behind a network, made again if it could not keep them."""
    return network.links.spaces or spaces(network.table, network.settings)


def chosen_in(network: Network, pairs: NDArray[np.int64]) -> NDArray[np.bool_]:
    """Whether each text of (n_pairs, 2) chose the other, as (n_pairs, n_snapshots, 2)."""
    others = pairs[:, ::-1, None]
    neighbors = network.links.neighbors.indices
    return np.stack([(chosen[pairs] == others).any(axis=2) for chosen in neighbors], axis=1)


def pair_words(network: Network, pairs: NDArray[np.int64], most: int = N_TOGETHER) -> PairWords:
    """The words behind each of (n_pairs, 2) rows, in the snapshots that link them."""
    table = network.table
    linked = chosen_in(network, pairs).max(axis=2)
    most = min(most, len(table.words))
    columns, pulls = word_pulls(table, spaces_of(network), pairs, linked, most, N_APART)
    rates = table.values[pairs[:, None, :], columns[:, :, None]] * _PER_TEN_THOUSAND
    return PairWords(columns, pulls, rates, table.values.mean(axis=0) * _PER_TEN_THOUSAND)


def ranks_among(
    distances: Floats, choosers: NDArray[np.int64], chosen: NDArray[np.int64], groups: NDArray
) -> NDArray[np.int64]:
    """The rank of each of `chosen` in a row of `distances`, the row of its chooser.

    As among neighbours, the chooser's own group does not count, and ties go to the earlier text.
    """
    own = np.take_along_axis(distances, chosen[:, None], axis=1)
    earlier = np.arange(distances.shape[1]) < chosen[:, None]
    nearer = (distances < own) | ((distances == own) & earlier)
    return 1 + np.count_nonzero(nearer & (groups != groups[choosers, None]), axis=1)


def _ranks(network: Network, pair: NDArray[np.int64]) -> Iterator[Ranks]:
    groups = link_groups(network.table, network.settings)
    allowed = groups[pair[0]] != groups[pair[1]]
    for space in spaces_of(network):
        by_size = np.stack([space.distances_from(row) for row in pair.tolist()], axis=1)
        for snapshot, rows in zip(space.snapshots, by_size, strict=True):
            both = ranks_among(rows, pair, pair[::-1], groups).tolist() if allowed else [None] * 2
            yield Ranks(snapshot, both[0], both[1], float(rows[0, pair[1]]))


def _quoted(network: Network, pair: list[int], found: PairWords) -> tuple[Quoted, ...]:
    columns = found.columns[found.favoured()].tolist()
    quotations = quote_rows(network.table, dict.fromkeys(pair, columns))
    return tuple(
        Quoted(network.table.words[column], network.names[row], str(quotations[row, column]))
        for column in columns
        for row in pair
        if (row, column) in quotations
    )


def _row(network: Network, name: str) -> int:
    if name not in network.names:
        hint = did_you_mean(str(name), network.names) or f" It has {some(network.names, 3)}."
        raise InputError(f"The network has no text named {name!r}.{hint}")
    return network.names.index(name)
