"""How far apart groups of these sizes fall by chance: their labels, shuffled over the units."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, groupby, islice
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylonet._core import progress
from stylonet._core.resampling import generator, least_p, p_values
from stylonet._core.workers import parallel_map
from stylonet.groups.cosines import Floats, PooledGroups
from stylonet.groups.kernels import SHUFFLES, group_sums, shuffled, squared_lengths

_FEW_UNITS = 300  # up to here, their dot products are quicker to work with than their words
# Units times shuffles, so that a batch stays in the cache. Each batch has its own random numbers.
_BATCH_CELLS = 100_000


class Gap(NamedTuple):
    """A measure of how unlike groups are."""

    observed: float
    chance: float  # what the shuffles lead one to expect
    p: float


@dataclass(frozen=True, eq=False)
class _UnitVectors:
    """Labelled units, known by their words or by their dot products."""

    labels: NDArray[np.int8]
    along: Floats  # how far each reaches in the direction of the sum of all
    residuals: Floats  # the squared length of the rest of it
    products: Floats | None
    columns: tuple[Any, ...]  # or else the arrays of a CSC matrix

    @classmethod
    def of(
        cls, matrix: Any, labels: NDArray[Any], products: Floats | None = None
    ) -> "_UnitVectors":
        columns: tuple[Any, ...] = ()
        if products is None and _are_few(len(labels), matrix.nnz):
            products = (matrix @ matrix.T).toarray()
        if products is None:
            csc = matrix.tocsc()
            starts = np.unique(csc.indptr).astype(np.int64)  # without the words that none uses
            columns = starts, csc.indices.astype(np.int64), csc.data.astype(np.float32)
            with_total, selves = matrix @ matrix.sum(axis=0), matrix.power(2).sum(axis=1)
        else:
            with_total, selves = products.sum(axis=1), products.diagonal()
        along = with_total / np.sqrt(with_total.sum())
        residuals = np.maximum(selves - along**2, 1e-9 * selves)
        return cls(labels.astype(np.int8), along, residuals, products, columns)

    def _across(self, labels: NDArray[np.int8], weights: Floats, along: Floats) -> Floats:
        """The squared length of a weighted sum of groups, less its part `along` the total.

        What is left is small, and so float32 loses little of it.
        """
        weights = weights - along / self.along.sum()
        if self.products is None:
            return squared_lengths(*self.columns, labels, weights.astype(np.float32))
        shares = np.take_along_axis(weights, labels, axis=0)
        return np.einsum("is,is->s", self.products @ shares, shares)

    def gaps(self, labels: NDArray[np.int8]) -> Floats:
        """For each column of labels: the gap, about how much of it is noise, and its score.

        The gap is the mean of 1 - cosine between the groups of two units drawn at random. A cosine
        flattens large noise, so the score takes the tangents of the groups' angles with the total
        instead. It is their spread, less what each unit adds alone, in standard deviations.
        """
        parts = np.bincount(self.labels)[:, None] / len(labels)
        along, residuals, residuals_squared = (
            group_sums(labels, each, len(parts))
            for each in (self.along, self.residuals, self.residuals**2)
        )
        gap, spread = self._gap_and_spread(labels, parts, along)
        shares, noises = parts * (1 - parts), residuals / along**2
        variance = (shares**2 * (noises**2 - residuals_squared / along**4)).sum(axis=0)
        variance += _cross_products(parts**2 * noises)
        score = (spread - (shares * noises).sum(axis=0)) / np.sqrt(abs(variance) + 1e-300)
        noise = shares.sum() - _cross_products(parts / np.sqrt(1 + noises))
        return np.array([gap, noise, score])

    def _gap_and_spread(
        self, labels: NDArray[np.int8], parts: Floats, along: Floats
    ) -> tuple[Floats, Floats]:
        alone = np.eye(len(parts))[:, :, None]
        if len(parts) == 2:  # the two stray from the total by the same vector, in opposite ways
            across = self._across(labels, alone[0], along[0])
            cosine = (along.prod(axis=0) - across) / np.sqrt((along**2 + across).prod(axis=0))
            spread = across * (1 / along).sum(axis=0) ** 2
            return 2 * parts.prod() * (1 - cosine), parts.prod() * spread
        across = np.array([self._across(labels, *each) for each in zip(alone, along, strict=True)])
        scales = parts / np.sqrt(along**2 + across)
        mean_along = (scales * along).sum(axis=0)
        gap = 1 - mean_along**2 - self._across(labels, scales, mean_along)
        centre = self._across(labels, parts / along, np.ones(labels.shape[1]))
        return gap, (parts * across / along**2).sum(axis=0) - centre


def _are_few(n_units: int, n_cells: int) -> bool:
    return bool(n_units <= min(_FEW_UNITS, 2 * n_cells**0.5))


def _pair_units(
    pooled: PooledGroups, pairs: Sequence[tuple[int, int]], products: Floats | None
) -> Iterator[_UnitVectors]:
    """Each pair's units. `products` are those of all units, if they are known."""
    members, cells = pooled.members, np.bincount(pooled.groups, np.diff(pooled.units.indptr))

    def dots(rows: NDArray[np.intp], others: NDArray[np.intp]) -> Floats:
        if products is not None:
            return products[np.ix_(rows, others)]
        return (pooled.units[rows] @ pooled.units[others].T).toarray()

    within = cache(lambda group: dots(members[group], members[group]))
    for a, own in groupby(pairs, itemgetter(0)):
        others, across = [b for _, b in own], {}
        few = [
            b
            for b in others
            if products is not None
            or _are_few(len(members[a]) + len(members[b]), cells[[a, b]].sum())
        ]
        if few:  # in one product, since each has a cost that grows with the vocabulary
            strip = dots(members[a], np.concatenate([members[b] for b in few]))
            ends = np.cumsum([len(members[b]) for b in few])
            across = dict(zip(few, np.hsplit(strip, ends[:-1]), strict=True))
        for b in others:
            rows = np.append(members[a], members[b])
            order = rows.argsort()
            labels = order >= len(members[a])
            if b in across:
                block = np.block([[within(a), across[b]], [across[b].T, within(b)]])
                yield _UnitVectors.of(None, labels, block[np.ix_(order, order)])
            else:
                yield _UnitVectors.of(pooled.units[rows[order]], labels)


def _cross_products(by_group: Floats) -> Floats:
    """The sum of the products of each group's value with every other's."""
    return by_group.sum(axis=0) ** 2 - (by_group**2).sum(axis=0)


def _shuffled_gaps(job: tuple[_UnitVectors, int, int], seed: int) -> Floats:
    units, first, width = job
    shape = len(units.labels), -(-width // SHUFFLES) * SHUFFLES
    labels = shuffled(units.labels, generator(seed, first).random(shape))
    if not first:
        labels[:, 0] = units.labels
    return units.gaps(labels)[:, :width]


def permutation_tests(
    pooled: PooledGroups, pairs: Sequence[tuple[int, int]], permutations: int, seed: int
) -> tuple[Gap, list[Gap]]:
    """Test the gap among all groups, and 1 - cosine for each pair.

    A pair's labels are shuffled over its own units, so that no third group can sway its test.
    """
    whole, sizes = _UnitVectors.of(pooled.units, pooled.groups), np.bincount(pooled.groups)
    narrower = pairs if len(pairs) > 1 else ()

    def batches(n_units: int) -> list[tuple[int, int]]:
        step, total = max(1, _BATCH_CELLS // n_units // SHUFFLES) * SHUFFLES, permutations + 1
        return [(first, min(step, total - first)) for first in range(0, total, step)]

    tests = chain([whole], _pair_units(pooled, narrower, whole.products))
    jobs = ((units, *batch) for units in tests for batch in batches(len(units.labels)))
    done = parallel_map(_shuffled_gaps, jobs, seed)
    compared = [sizes, *(sizes[[a, b]] for a, b in narrower)]
    found = [
        _summary(least_p(each), *np.hstack(list(islice(done, len(batches(each.sum()))))))
        for each in progress.track(compared, "Shuffling", len(compared))
    ]
    scales = ((sizes[a] + sizes[b]) ** 2 / (2 * sizes[a] * sizes[b]) for a, b in pairs)
    return found[0], [
        Gap(float(gap.observed * scale), float(gap.chance * scale), gap.p)
        for gap, scale in zip(found[-len(pairs) :], scales, strict=True)
    ]


def _summary(least: float, gaps: Floats, noises: Floats, scores: Floats) -> Gap:
    """The first of each is the real one.

    Each gap is measured against its own noise. Otherwise a group of short texts would stand out
    from the shuffles, which give it longer ones.
    """
    ratios = np.where(gaps > 1e-12, gaps / noises, 0)
    # What differs only by rounding is a tie.
    p = p_values(scores[0], scores[1:], 1e-5 * (1 + abs(scores[0]))) if ratios[0] else 1
    return Gap(max(0.0, float(gaps[0])), float(ratios[1:].mean() * noises[0]), max(float(p), least))
