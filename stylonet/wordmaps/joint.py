"""Individual and joint frequencies, and the similarities made from them."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from stylonet.wordmaps.kernels import cooccurrence as kernel
from stylonet.wordmaps.occurrences import Integers, Occurrences

Array = NDArray[np.float64]

# From the units that hold both entries, the one, and the other, and the number of all units.
_COEFFICIENTS: dict[str, Callable[[Array, Array, Array, int], Array]] = {
    "jaccard": lambda both, a, b, total: both / (a + b - both),
    "matching": lambda both, a, b, total: (total - a - b + 2 * both) / total,
    "dice": lambda both, a, b, total: 2 * both / (a + b),
    "cosine": lambda both, a, b, total: both / np.sqrt(a * b),
    "phi": lambda both, a, b, total: (
        (total * both - a * b) / np.sqrt(a * b * ((total - a) * (total - b)))
    ),
}


@dataclass(frozen=True, eq=False)
class JointFrequencies:
    """How many of `n_units` hold each two entries. The diagonal has each entry's own frequency."""

    counts: Integers  # (n_entries, n_entries)
    n_units: int

    @property
    def own(self) -> Integers:
        """The units that hold each entry."""
        return self.counts.diagonal()

    def expected(self) -> Array:
        """The joint frequencies if entries fell into units independently."""
        return np.outer(self.own, self.own.astype(float)) / max(self.n_units, 1)

    def similarity(self, coefficient: str, *, by_chance: bool = False) -> Array:
        """Each two entries' similarity; 0 where it is undefined."""
        own = self.own.astype(float)
        both = self.expected() if by_chance else self.counts.astype(float)
        with np.errstate(invalid="ignore", divide="ignore"):
            values = _COEFFICIENTS[coefficient](both, own[:, None], own, self.n_units)
        return np.where(np.isfinite(values), values, 0.0)

    def take(self, entries: Integers) -> "JointFrequencies":
        """The frequencies of some of the entries."""
        return JointFrequencies(self.counts[np.ix_(entries, entries)], self.n_units)

    def linked(self) -> NDArray[np.bool_]:
        """The entries that share a unit with another. Nothing places the others on a map."""
        return self.counts.sum(1) > self.own


class PartCounts:
    """Joint frequencies in consecutive parts of a corpus, to be added up in any selection."""

    def __init__(self, found: Occurrences, part_units: Integers) -> None:
        """`part_units` has each part's first unit, then the number of units."""
        self._n_entries = len(found.matcher.entries)
        self._sizes = np.diff(part_units)
        self._ends = np.zeros(len(part_units), np.int64)
        parts = np.searchsorted(found.firsts, part_units)
        hits = found.entries, found.firsts, found.stops, parts, self._n_entries
        size = kernel.count_shared(*hits, np.empty(0, np.int32), np.empty(0, np.int64), self._ends)
        self._cells, self._counts = np.empty(size, np.int32), np.zeros(size, np.int64)
        kernel.count_shared(*hits, self._cells, self._counts, self._ends)

    def total(self, parts: Integers) -> JointFrequencies:
        """The sum of these parts, which may repeat."""
        upper = np.zeros((self._n_entries, self._n_entries), np.int64)
        kernel.add_parts(self._cells, self._counts, self._ends, parts, upper.ravel())
        return JointFrequencies(np.maximum(upper, upper.T), int(self._sizes[parts].sum()))
