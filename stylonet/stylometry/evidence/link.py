"""Why two texts are linked: their ranks in each snapshot, and the words behind them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylonet._core.errors import InputError, counted, did_you_mean, some
from stylonet._core.frames import Frame, as_frame
from stylonet.stylometry.distances.space import Snapshot, Space, spaces
from stylonet.stylometry.evidence.pulls import Floats, word_pulls
from stylonet.stylometry.evidence.quoting import quote_rows
from stylonet.stylometry.network.analysis import Network
from stylonet.stylometry.network.links import link_groups

N_TOGETHER, N_APART = 12, 5
_PER_TEN_THOUSAND = 100  # the table holds percentages


class Ranks(NamedTuple):
    """One snapshot's verdict. 1 is the nearest; None means that `link_across` forbids the link."""

    snapshot: Snapshot
    b_for_a: int | None
    a_for_b: int | None
    distance: float


class WordPull(NamedTuple):
    """One word's uses per 10,000, and its pull, which is negative if it holds the texts apart."""

    word: str
    a: float
    b: float
    corpus: float  # the mean of the texts
    pull: float


class Quoted(NamedTuple):
    """One use of a word in one of the two texts."""

    word: str
    text: str
    quotation: str


@dataclass(frozen=True, eq=False, repr=False)
class LinkEvidence:
    """The evidence for a link. `ranks`, `words` and `quotations` are tables."""

    a: str
    b: str
    weight: float  # 0 if the two are not linked
    support: float | None  # only for a link, and with a bootstrap
    n_linking: int  # the snapshots that have the link
    by_snapshot: tuple[Ranks, ...]
    together: tuple[WordPull, ...]
    apart: tuple[WordPull, ...]
    quoted: tuple[Quoted, ...]

    @property
    def ranks(self) -> Frame:
        """For each snapshot, each text's rank among the other's neighbours, and their distance."""
        rows = [(*each.snapshot, *each[1:]) for each in self.by_snapshot]
        return _frame(rows, ("measure", "culling", "mfw", *Ranks._fields[1:]))

    @property
    def words(self) -> Frame:
        """The words that draw the two together, then those that hold them apart."""
        return _frame(self.together + self.apart, WordPull._fields)

    @property
    def quotations(self) -> Frame:
        """Each text's use of the words that both favour; empty unless `quotes` was set."""
        return _frame(self.quoted, Quoted._fields)

    def __repr__(self) -> str:
        support = "" if self.support is None else f", support {self.support:.0%}"
        snapshots = counted(len(self.by_snapshot), "snapshot")
        lines = [
            f"{self.a} and {self.b}: weight {self.weight:g}{support}, "
            f"linked in {self.n_linking} of {snapshots}."
        ]
        lists = {
            "Both use more": [each for each in self.together if each.a + each.b > 2 * each.corpus],
            "Both use less": [each for each in self.together if each.a + each.b <= 2 * each.corpus],
            "They differ in": list(self.apart),
        }
        lines += [
            f"{title}: {', '.join(each.word for each in words)}."
            for title, words in lists.items()
            if words
        ]
        return "\n".join(lines)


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
    """The evidence for the link between the texts named `a` and `b`, or for its absence.

    It lists up to `words` words that draw them together. With `quotes`, the two are read again.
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
        a,
        b,
        float(graph.weights[edges].sum()),
        supports[0] if supports else None,
        int((chosen[:, 0] if graph.directed else chosen.any(axis=1)).sum()),
        tuple(_ranks(network, pair)),
        tuple(each for each in listed if each.pull > 0),
        tuple(each for each in listed if each.pull < 0),
        _quoted(network, pair.tolist(), found) if quotes else (),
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


def _frame(rows: Iterable[tuple], columns: tuple[str, ...]) -> Frame:
    return as_frame(list(rows), columns=list(columns))
