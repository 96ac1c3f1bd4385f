"""Texts as vectors under one measure, and the nested snapshots that those vectors serve."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylonet._core.errors import InputError
from stylonet._core.workers import parallel_map
from stylonet.numerics.distances.measures import MEASURES, Floats, Measure
from stylonet.numerics.distances.search import search
from stylonet.numerics.distances.whitened import whitened_vectors
from stylonet.numerics.kernels.pairs import SQUARED_L2, fill_matrices, row_distances
from stylonet.stylometry.frequencies.parts import count_parts
from stylonet.stylometry.frequencies.result import FrequencyTable
from stylonet.stylometry.settings import SnapshotSettings

_MATRIX_CELLS = 25_000_000  # held at once, where that saves passes over the words
_MATRIX_ROWS = 32


class Snapshot(NamedTuple):
    """One way of measuring the texts."""

    distance: str
    culling: int
    mfw: int


@dataclass(frozen=True, eq=False)
class Neighbors:
    """Each text's nearest, nearest first. A text with too few candidates has -1 and infinity."""

    indices: NDArray[np.int32]  # (n_snapshots, n_texts, k)
    distances: Floats


@dataclass(frozen=True, eq=False)
class Space:
    """The snapshot of m words compares the first m columns of `vectors`."""

    distance: str
    culling: int
    sizes: tuple[int, ...]
    columns: NDArray[np.intp]  # of the frequency table, one for each column of `vectors`
    vectors: Floats  # (n_texts, sizes[-1]), C order

    @property
    def measure(self) -> Measure:
        """The definition of the distance."""
        return MEASURES[self.distance]

    @property
    def snapshots(self) -> list[Snapshot]:
        """One for each size."""
        return [Snapshot(self.distance, self.culling, size) for size in self.sizes]

    def nearest(
        self, k: int, groups: NDArray[np.int64] | None = None, scheduler: str | None = None
    ) -> Neighbors:
        """Each text's `k` nearest outside its group, at every size. Ties go to the earlier text."""
        groups = np.arange(len(self.vectors)) if groups is None else groups
        discounts = self.hub_discounts
        found = [
            search(
                vectors, sizes, self.measure.reducer, k, groups, discounts[:, at].copy(), scheduler
            )
            for vectors, sizes, at in self._nested(len(self.sizes))
        ]
        indices, distances = (
            np.concatenate(part, axis=1).swapaxes(0, 1) for part in zip(*found, strict=True)
        )
        finished = [self._finish(d, size) for d, size in zip(distances, self.sizes, strict=True)]
        return Neighbors(np.ascontiguousarray(indices), np.array(finished))

    def matrices(self) -> Iterator[Floats]:
        """The (n_texts, n_texts) distances at each size, none of them negative."""
        n_texts = len(self.vectors)
        for vectors, sizes, at in self._nested(max(1, _MATRIX_CELLS // n_texts**2)):
            stack = np.zeros((len(sizes), n_texts, n_texts))
            firsts = range(0, n_texts, _MATRIX_ROWS)
            list(parallel_map(_fill_rows, firsts, vectors, sizes, self.measure.reducer, stack))
            for matrix, size, discounts in zip(stack, sizes, self.hub_discounts.T[at], strict=True):
                if self.measure.hub_neighbors:
                    # The added constant keeps every distance positive, and changes no ranking.
                    matrix += 2 * discounts.max() - np.add.outer(discounts, discounts)
                    np.fill_diagonal(matrix, 0)
                yield self._finish(matrix, size)

    def distances_from(self, row: int) -> Floats:
        """That row of each of `matrices`, as (n_sizes, n_texts), with no matrix."""
        reducer, discounts = self.measure.reducer, self.hub_discounts
        parts = [
            row_distances(v, row, sizes, reducer) for v, sizes, _ in self._nested(len(self.sizes))
        ]
        reduced = np.hstack(parts) + (2 * discounts.max(axis=0) - (discounts + discounts[row]))
        reduced[row] = 0
        return np.array(
            [self._finish(d, size) for d, size in zip(reduced.T, self.sizes, strict=True)]
        )

    @cached_property
    def hub_discounts(self) -> Floats:
        """What is taken off every distance of each text, as (n_texts, n_sizes)."""
        n_texts = len(self.vectors)
        none = np.zeros((n_texts, len(self.sizes)))
        k = min(self.measure.hub_neighbors, n_texts - 1)
        if not k:
            return none
        sizes, everyone = np.array(self.sizes), np.arange(n_texts)
        return search(self.vectors, sizes, self.measure.reducer, k, everyone, none)[1].mean(2) / 2

    def _nested(self, most: int) -> Iterator[tuple[Floats, NDArray[np.int64], slice]]:
        """Vectors, with up to `most` of the sizes that one pass over them can serve."""
        weigh = self.measure.word_weights
        step = 1 if weigh else most
        for first in range(0, len(self.sizes), step):
            at = slice(first, first + step)
            size = self.sizes[first]
            vectors = self.vectors[:, :size] * weigh(size) if weigh else self.vectors
            yield vectors, np.array(self.sizes[at]), at

    def _finish(self, reduced: Floats, size: int) -> Floats:
        if self.measure.reducer == SQUARED_L2:
            np.sqrt(reduced, out=reduced)
        if self.measure.per_word:
            reduced /= size
        return reduced


def _fill_rows(first: int, vectors: Floats, *rest: Any) -> None:
    fill_matrices(vectors, first, first + _MATRIX_ROWS, *rest)


def snapshot_sizes(table: FrequencyTable, mfw: Sequence[int]) -> dict[int, tuple[int, ...]]:
    """The sizes that each culling level has the words for; or else all its words, once."""
    sizes: dict[int, tuple[int, ...]] = {}
    exhausted = set()
    for level, columns in table.selections.items():
        if fitting := tuple(size for size in mfw if size <= len(columns)):
            sizes[level] = fitting
        elif len(columns) and columns.tobytes() not in exhausted:
            exhausted.add(columns.tobytes())
            sizes[level] = (len(columns),)
    return sizes


def snapshots_of(table: FrequencyTable, settings: SnapshotSettings) -> tuple[Snapshot, ...]:
    """The snapshots of `spaces`, in their order."""
    levels = snapshot_sizes(table, settings.mfw).items()
    return tuple(
        Snapshot(name, level, size)
        for name in settings.distance
        for level, sizes in levels
        for size in sizes
    )


def spaces(table: FrequencyTable, settings: SnapshotSettings) -> Iterator[Space]:
    """One space for each distance and culling level, made as it is asked for."""
    if len(table.names) < 2:
        raise InputError(f"Distances need at least 2 texts; got only {table.names[0]}.")
    for name in settings.distance:
        for level, sizes in snapshot_sizes(table, settings.mfw).items():
            columns = table.selections[level]
            vectors = _vectors(MEASURES[name], table, columns, sizes[-1])
            vectors = np.require(vectors, np.float64, ["C", "W"])
            yield Space(name, level, sizes, columns[: sizes[-1]], vectors)


def _vectors(
    measure: Measure, table: FrequencyTable, columns: NDArray[np.intp], width: int
) -> Floats:
    columns = columns[: max(width, measure.words_needed)]
    values = table.percentages(columns)
    if measure.vectors is not None:
        return measure.vectors.learn(values)(values)
    shares = (
        counts.take(columns + 1, axis=1) / counts.sum(axis=1, keepdims=True)
        for counts in table.parts or count_parts(table)
    )
    return whitened_vectors(values, shares, width)


def shortfall_notes(table: FrequencyTable, mfw: Sequence[int]) -> tuple[str, ...]:
    """Say where there were too few words for the sizes asked for."""
    return tuple(
        f"Only {len(columns):,} words are available"
        + (f" at culling {level}" if level else "")
        + ", so no snapshot uses more."
        for level, columns in table.selections.items()
        if len(columns) < max(mfw)
    )
