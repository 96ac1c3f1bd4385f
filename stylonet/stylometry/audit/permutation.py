"""Permutation tests of one column against the links, and against the words behind them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from stylonet._core.resampling import replicates
from stylonet._core.settings import ALPHA
from stylonet.numerics.distances.measures import zscores
from stylonet.numerics.graph import Graph
from stylonet.stylometry.audit.kernels import assortativities, explained
from stylonet.stylometry.network.links import numbered

Floats = NDArray[np.float64]
Orders = NDArray[np.int64]  # (n_shuffles, n_nodes): whose value each node takes

_BATCH = 125  # shuffles for one thread at a time; another size would draw other shuffles
_WORD_BLOCK = 128  # words at a time, so that they stay in the cache over a batch of shuffles


@dataclass(frozen=True, eq=False)
class Units:
    """What is shuffled as a whole, each as one node: texts, works or authors."""

    graph: Graph  # directed, and without the links inside a node
    sizes: NDArray[np.int64]  # the texts or samples in each
    codes: NDArray[np.int64]  # each one's value
    ordered: bool  # whether the codes are in an order that means something
    words: NDArray[np.float32] | None  # (n_nodes, n_words)

    @cached_property
    def column(self) -> tuple[NDArray[np.int64], Floats]:
        """The groups and scores that the kernels take. Numbers count by their rank."""
        if self.ordered:
            return np.zeros(len(self.codes), np.int64), _standard_ranks(self.codes)
        return np.unique(self.codes, return_inverse=True)[1], np.ones(len(self.codes))

    def assortativity(self, orders: Orders) -> Floats:
        """How far links join nodes of like value: 0 as by chance, 1 always."""
        graph = self.graph
        weights = graph.weights / graph.weights.sum()
        ends = np.append(graph.sources, graph.targets)
        strengths = np.bincount(ends, np.tile(weights / 2, 2), graph.n_nodes).astype(float)
        edges = graph.sources, graph.targets, weights, strengths
        return assortativities(orders, *self.column, *edges)

    def hub_correlation(self, orders: Orders) -> Floats:
        """The rank correlation of the value with the weight that a node's texts receive."""
        received = np.bincount(self.graph.targets, self.graph.weights, len(self.sizes))
        ranks = _standard_ranks(received / self.sizes)
        return np.einsum("si,i->s", self.column[1][orders], ranks) / max(len(ranks) - 1, 1)


@dataclass(frozen=True)
class PermutationTest:
    """The result of `permutation_test`."""

    effect: float  # how far the links are from the shuffles' mean, towards 1
    p: float
    p_words: float | None  # of the word that goes best with the column
    p_combined: float  # of the smaller of the two
    least_p: float  # the smallest that any arrangement of this column could give
    words: tuple[int, ...]  # those that beat the best word of 95% of the shuffles, best first


def permutation_test(
    units: Units,
    strata: NDArray[np.int64] | None = None,
    *,
    hubs: bool,
    permutations: int,
    seed: int,
) -> PermutationTest:
    """Shuffle the values among the nodes of each stratum, and see where the real ones stand."""
    strata = np.zeros(len(units.codes), np.int64) if strata is None else numbered(strata.tolist())
    blocks = [] if hubs or units.words is None else _centred_blocks(units.words, strata)
    groups, scores = units.column
    squares = np.maximum(np.bincount(groups, scores**2), 1)
    by_stratum = np.argsort(strata, kind="stable")

    def measure(orders: Orders) -> tuple[Floats, Floats]:
        by_word = [explained(orders, groups, scores, squares, block) for block in blocks]
        links = units.hub_correlation(orders) if hubs else units.assortativity(orders)
        return links, np.hstack(by_word) if by_word else np.zeros((len(orders), 1))

    def batch(key: tuple[int, int], rng: np.random.Generator) -> tuple[Floats, Floats]:
        shape = min(_BATCH, permutations - key[0]), len(strata)
        orders = np.empty(shape, np.int64)
        orders[:, by_stratum] = (strata + rng.random(shape)).argsort(axis=1)
        links, by_word = measure(orders)
        return links, by_word.max(axis=1)

    [real], [real_by_word] = measure(np.arange(len(strata))[None])
    keys = [(first, _BATCH) for first in range(0, permutations, _BATCH)]
    links, best_words = np.hstack(list(replicates(batch, keys, seed)))
    chance = links.mean()
    gaps = np.append(real, links) - chance
    p_links = _p_of_each(np.abs(gaps - gaps.mean()) if hubs else gaps)
    p_words = _p_of_each(np.append(real_by_word.max(), best_words))
    p_combined = _p_of_each(-np.minimum(p_links, p_words))
    beyond = np.flatnonzero(real_by_word > np.quantile(best_words, 1 - ALPHA))
    return PermutationTest(
        float(gaps[0] / max(1 - chance * (np.sign(gaps[0]) if hubs else 1), 1e-9)),
        float(p_links[0]),
        float(p_words[0]) if blocks else None,
        float(p_combined[0]),
        float(p_combined.min()),
        tuple(beyond[np.argsort(-real_by_word[beyond], kind="stable")].tolist()),
    )


def _p_of_each(statistics: Floats) -> Floats:
    """For each, the share that is at least as high, counting what differs only by rounding.

    The shuffles need p-values too, so that the smaller of two can itself be tested.
    """
    slack = 1e-6 * np.abs(statistics).max() + 1e-12
    return np.searchsorted(np.sort(-statistics), slack - statistics) / len(statistics)


def _standard_ranks(values: NDArray[np.number]) -> Floats:
    _, codes, counts = np.unique(values, return_inverse=True, return_counts=True)
    return zscores((np.cumsum(counts) - counts / 2)[codes, None]).ravel()


def _centred_blocks(
    words: NDArray[np.float32], strata: NDArray[np.int64]
) -> list[NDArray[np.float32]]:
    """Each word as z-scores about its stratum's mean, in blocks of columns."""
    order, sizes = np.argsort(strata, kind="stable"), np.bincount(strata)
    blocks = []
    for first in range(0, words.shape[1], _WORD_BLOCK):
        block = words[:, first : first + _WORD_BLOCK].astype(float)
        means = np.add.reduceat(block[order], np.cumsum(sizes) - sizes) / sizes[:, None]
        blocks.append(zscores(block - means[strata]).astype(np.float32))
    return blocks
