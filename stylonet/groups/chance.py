"""How far apart groups of these sizes fall by chance: their labels, shuffled over the units."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylonet import progress
from stylonet._kernels.pooling import shuffled, squared_lengths
from stylonet.groups.cosines import Floats, Pooled
from stylonet.workers import parallel_map

_FEW_UNITS = 300  # up to here, their dot products are quicker to work with than their words
_BATCH_CELLS = 100_000  # units times shuffles, so that a batch stays in the cache
_LEAST_BATCH = 32


class Gap(NamedTuple):
    """A measure of how unlike groups are."""

    observed: float
    chance: float  # what the shuffles lead one to expect
    p: float


@dataclass(frozen=True, eq=False)
class _Units:
    """Labelled units, known by their words or by their dot products."""

    labels: NDArray[np.int8]
    with_total: Floats  # each unit's dot product with the sum of all
    astray: Floats  # the square of the part of it that does not point along that sum
    products: Floats | None
    columns: tuple[Any, ...]  # or else the arrays of a CSC matrix

    @classmethod
    def of(cls, matrix: Any, labels: NDArray[Any], products: Floats | None = None) -> "_Units":
        columns: tuple[Any, ...] = ()
        if products is None and len(labels) <= _FEW_UNITS:
            products = (matrix @ matrix.T).toarray()
        if products is None:
            csc = matrix.tocsc()
            columns = csc.indptr.astype(np.int64), csc.indices.astype(np.int64), csc.data
            with_total, selves = matrix @ matrix.sum(axis=0), matrix.power(2).sum(axis=1)
        else:
            with_total, selves = products.sum(axis=1), products.diagonal()
        astray = np.maximum(selves - with_total**2 / with_total.sum(), 1e-9 * selves)
        return cls(labels.astype(np.int8), with_total, astray, products, columns)

    def squares(self, shares: Floats) -> Floats:
        """The squared length of the units' sum under each column of weights."""
        if self.products is None:
            return squared_lengths(*self.columns, shares)
        return np.einsum("is,is->s", self.products @ shares, shares)

    def gaps(self, labels: NDArray[np.int8]) -> Floats:
        """For each column of labels: the gap, and about how much of it is sampling noise.

        The gap is the mean of 1 - cosine between the groups of two units drawn at random.
        """
        parts = np.bincount(self.labels) / len(labels)
        if len(parts) == 2:  # the larger group is what the smaller one leaves of the total
            member = (labels == parts.argmin()).astype(float)
            own, shared = self.squares(member), _dot(self.with_total, member)
            rest, astray = self.with_total.sum() - 2 * shared + own, _dot(self.astray, member)
            gap = 2 * (1 - (shared - own) / np.sqrt(own * rest))
            return parts.prod() * np.array(
                [gap, astray / own + (self.astray.sum() - astray) / rest]
            )
        scales, noise = [], np.zeros(labels.shape[1])
        for group, part in enumerate(parts):
            member = (labels == group).astype(float)
            own = self.squares(member)
            scales.append(part / np.sqrt(own))
            noise += part * (1 - part) * _dot(self.astray, member) / own
        gap = 1 - self.squares(np.take_along_axis(np.array(scales), labels, axis=0))
        return np.array([gap, noise])


def _dot(values: Floats, shares: Floats) -> Floats:
    return np.einsum("i,is->s", values, shares)  # not BLAS, whose sums depend on its threads


def _shuffled_gaps(job: tuple[_Units, int, int], seed: int) -> Floats:
    units, first, width = job
    chances = np.random.default_rng([seed, first]).random((len(units.labels), width))
    labels = shuffled(units.labels, chances)
    if not first:
        labels[:, 0] = units.labels
    return units.gaps(labels)


def shuffle_groups(
    pooled: Pooled, pairs: Sequence[tuple[int, int]], permutations: int, seed: int
) -> tuple[Gap, list[Gap]]:
    """Test the gap among all groups, and 1 - cosine for each pair.

    A pair's labels are shuffled over its own units, so that no third group can sway its test.
    """
    whole, sizes = _Units.of(pooled.units, pooled.groups), np.bincount(pooled.groups)
    narrower = pairs if len(pairs) > 1 else ()

    def each_test() -> Iterator[_Units]:
        yield whole
        for a, b in narrower:
            rows = np.flatnonzero((pooled.groups == a) | (pooled.groups == b))
            if whole.products is None:
                yield _Units.of(pooled.units[rows], pooled.groups[rows] == b)
            else:
                yield _Units.of(None, pooled.groups[rows] == b, whole.products[np.ix_(rows, rows)])

    def batches(n_units: int) -> list[tuple[int, int]]:
        step, total = (
            max(1, _BATCH_CELLS // n_units // _LEAST_BATCH) * _LEAST_BATCH,
            permutations + 1,
        )
        return [(first, min(step, total - first)) for first in range(0, total, step)]

    jobs = ((units, *batch) for units in each_test() for batch in batches(len(units.labels)))
    done = parallel_map(_shuffled_gaps, jobs, seed)
    n_units = [sizes.sum(), *(sizes[a] + sizes[b] for a, b in narrower)]
    found = [
        _summary(*np.hstack(list(islice(done, len(batches(n))))))
        for n in progress.track(n_units, "Shuffling", len(n_units))
    ]
    scales = ((sizes[a] + sizes[b]) ** 2 / (2 * sizes[a] * sizes[b]) for a, b in pairs)
    return found[0], [
        Gap(float(gap.observed * scale), float(gap.chance * scale), gap.p)
        for gap, scale in zip(found[-len(pairs) :], scales, strict=True)
    ]


def _summary(gaps: Floats, noises: Floats) -> Gap:
    """The first of `gaps` is the real one.

    Each is measured against its own noise. Otherwise a group of short texts would stand out from
    the shuffles, which give it longer ones.
    """
    ratios = np.where(gaps > 1e-12, gaps / noises, 0)
    as_wide = ratios >= ratios[0] * (1 - 1e-6)  # what differs only by rounding is a tie
    return Gap(
        max(0.0, float(gaps[0])), float(ratios[1:].mean() * noises[0]), float(as_wide.mean())
    )


def adjusted(p_values: Sequence[float]) -> list[float]:
    """Benjamini and Hochberg's correction for making several tests. NaN stays NaN."""
    p = np.array(p_values, float)
    order = np.argsort(p)[: np.isfinite(p).sum()][::-1]
    p[order] = np.minimum.accumulate(p[order] * len(order) / np.arange(len(order), 0, -1))
    return p.tolist()
