"""Chooses the words and word pairs to compare, from known passages alone, and measures them."""

import math
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from stylonet._core.errors import InputError
from stylonet.authorship.kernels import count_stretches, spread_over_works, take_roots
from stylonet.authorship.method import Method
from stylonet.authorship.passages import Passages
from stylonet.text.segments import Positions
from stylonet.text.stopwords import is_stopped

Values = NDArray[np.float32]

_PAIRED = 1000  # pairs are made of this many leading tokens, which keeps their table at 2 MB


@dataclass(frozen=True, eq=False)
class FeatureSet:
    """The features, as ids of the known texts' stream: single tokens first, then pairs."""

    tokens: tuple[str, ...]  # the spelling of each id
    singles: Positions
    paired: Positions  # the tokens that pairs are made of
    pairs: Positions  # (n_pairs, 2), positions in `paired`
    places: NDArray[np.uint16]  # each id's column and position in `paired`, or just past the last
    pair_columns: NDArray[np.uint16]  # by two such positions; the last stands for any other token
    size: float  # the known passages' mean length
    rates: Values  # each feature's uses per word, in the known passages

    @classmethod
    def fit(
        cls, passages: Passages, groups: Positions, method: Method
    ) -> tuple["FeatureSet", Values]:
        """The most widespread features, and their counts in `passages`.

        Features rank by the sum of the square roots of their counts in each group of works. Plain
        totals would favour one book's names and subject, which say nothing about the next book.
        """
        tokens, spans = passages.stream.tokens, passages.token_spans()
        slots = np.zeros(len(tokens), np.int32)
        ranked = _ranked(*spread_over_works(*spans, groups, slots, 0, True))
        if method.listed is not None:
            found = {tokens[at]: at for at in ranked.tolist()}
            ranked = np.array([found[each] for each in method.listed if each in found], np.int64)
        if method.stopped:
            ranked = ranked[[not is_stopped(tokens[at], method.stopped) for at in ranked.tolist()]]
        if method.unshared:
            ranked = ranked[[tokens[at] not in method.unshared for at in ranked.tolist()]]
        if method.culling:
            ids, n_works = spread_over_works(*spans, passages.texts, slots, 0, False)
            needed = method.culling * len(np.unique(passages.texts)) / 100
            ranked = ranked[np.isin(ranked, ids[n_works >= needed])]
        if not len(ranked):
            raise InputError("No word is left to compare. Check --culling and the lists of words.")
        singles, paired = ranked[: method.mfw], ranked[: _PAIRED if method.pairs else 0]
        other = len(paired)
        pairs = np.zeros((0, 2), np.int64)
        if method.pairs:
            slots[:] = other
            slots[paired] = np.arange(other)
            codes = _ranked(*spread_over_works(*spans, groups, slots, other + 1, True))
            pairs = np.column_stack(np.divmod(codes, other + 1))
            pairs = pairs[pairs.max(axis=1) < other][: method.pairs]
        n_features = len(singles) + len(pairs)
        # One more id stands for every token that the known texts lack.
        places = np.full((len(tokens) + 1, 2), (n_features, other), np.uint16)
        places[singles, 0], places[paired, 1] = np.arange(len(singles)), np.arange(other)
        pair_columns = np.full((other + 1, other + 1), n_features, np.uint16)
        pair_columns[*pairs.T] = len(singles) + np.arange(len(pairs))
        size = float(passages.lengths.mean())
        features = cls(tokens, singles, paired, pairs, places, pair_columns, size, np.zeros(0, "f"))
        counts = features.count(passages)
        return replace(features, rates=counts.mean(axis=0) / np.float32(size)), counts

    def labels(self) -> list[str]:
        """Each feature as text."""
        features = [*self.singles[:, None].tolist(), *self.paired[self.pairs].tolist()]
        return [" ".join(self.tokens[token] for token in feature) for feature in features]

    def count(self, passages: Passages) -> Values:
        """(n_passages, n_features) counts. The passages must use the known texts' ids."""
        counts = np.empty((len(passages), len(self.singles) + len(self.pairs)), np.float32)
        count_stretches(*passages.token_spans(), self.places, self.pair_columns, counts)
        return counts

    def roots(self, counts: Values, lengths: Positions) -> Values:
        """Turn counts, in place, into root frequencies that do not drift with a passage's length.

        The mean root of a small count is far below the root of its mean. Uncorrected, every short
        text would resemble the author with the poorest features.
        """
        usual = _mean_root(self.rates * self.size)
        # Lengths within a few percent of each other share one correction.
        steps, which = np.unique(np.rint(20 * np.log(lengths / self.size)), return_inverse=True)
        offsets = np.empty((len(steps), len(usual)), np.float32)
        for offset, step in zip(offsets, steps, strict=True):
            length = self.size * math.exp(step / 20)
            offset[:] = usual - _mean_root(self.rates * length) * math.sqrt(self.size / length)
        take_roots(counts, np.sqrt(self.size / lengths).astype(np.float32), offsets, which)
        return counts


def percentages(counts: Values, lengths: NDArray[np.number]) -> Values:
    """Turn counts, in place, into percentages of each passage's words."""
    counts *= (100 / lengths[:, None]).astype(np.float32)
    return counts


def _ranked(codes: Positions, spreads: NDArray[np.float64]) -> Positions:
    # Ties go by first appearance in the passages, which no other text can influence.
    return codes[np.argsort(-spreads, kind="stable")]


def _mean_root(means: Values) -> Values:
    """The expected square root of Poisson counts with these means."""
    logs, ratios = _root_table()
    return (np.sqrt(means) * np.interp(np.log(means), logs, ratios)).astype(np.float32)


@cache
def _root_table() -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    logs, counts = np.linspace(-16, 5, 400), np.arange(1, 300)
    chances = np.exp(np.outer(logs, counts) - np.exp(logs)[:, None] - np.log(counts).cumsum())
    return logs, chances @ np.sqrt(counts) / np.exp(logs / 2)
