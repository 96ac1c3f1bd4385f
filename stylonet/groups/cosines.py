"""The cosines between pooled groups, with and without sampling noise, and their intervals."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylonet._core.settings import ALPHA

Floats = NDArray[np.float64]


def add_up(rows: Any, sets: NDArray[np.int64]) -> Any:
    """The sum of the sparse `rows` of each set; the sets are numbered from 0."""
    from scipy.sparse import csr_array

    return csr_array((np.ones(len(sets)), (sets, np.arange(len(sets))))) @ rows


class Estimate(NamedTuple):
    """A value with its 95% interval, and the p-value of its being 0. NaN if the units are few."""

    value: float
    lower: float
    upper: float
    p: float


def jackknife(value: float, left_out: Sequence[Floats]) -> Estimate:
    """The interval of `value`, from what it becomes as each unit of each group is left out."""
    from scipy.special import stdtr, stdtrit

    freedoms = np.array([len(each) - 1 for each in left_out])
    variances = freedoms * np.array([each.var() for each in left_out])
    if not np.isfinite(value + variances.sum()) or not freedoms.all():
        return Estimate(value, np.nan, np.nan, np.nan)
    variances = np.maximum(variances, 1e-30)
    error = np.sqrt(variances.sum())
    freedom = variances.sum() ** 2 / (variances**2 / freedoms).sum()  # Welch's
    margin = stdtrit(freedom, 1 - ALPHA / 2) * error
    p = 2 * stdtr(freedom, -abs(value) / error)
    return Estimate(value, float(value - margin), float(value + margin), float(p))


@dataclass(frozen=True, eq=False)
class Cosines:
    """The cosine of each two groups, and for each group, as each of its units is left out."""

    values: Floats  # (n_groups, n_groups)
    left_out: list[Floats]  # (the group's units, n_groups)

    def between(self, a: int, b: int) -> Estimate:
        """The cosine of two groups."""
        found = jackknife(self.values[a, b], [self.left_out[a][:, b], self.left_out[b][:, a]])
        return Estimate(*np.clip(found, 0, 1).tolist())

    def lean(self, group: int, a: int, b: int) -> Estimate:
        """How much higher a group's cosine is with `b` than with `a`."""
        own, left_out = self.left_out[group], self.left_out
        *limits, p = jackknife(
            float(self.values[group, b] - self.values[group, a]),
            [own[:, b] - own[:, a], left_out[a][:, group], left_out[b][:, group]],
        )
        value, lower, upper = np.clip(limits, -1, 1).tolist()  # as far as two cosines can differ
        return Estimate(value, lower, upper, p)


@dataclass(frozen=True, eq=False)
class PooledGroups:
    """Units of text, such as answers or speakers, pooled by group."""

    units: Any  # (n_units, n_words), CSR, with no empty row
    groups: NDArray[np.int64]  # of each unit, from 0 without a gap

    @cached_property
    def sums(self) -> Any:
        """Each group's vector, as a CSR row."""
        return add_up(self.units, self.groups)

    @cached_property
    def members(self) -> list[NDArray[np.intp]]:
        """Each group's units."""
        return [np.flatnonzero(self.groups == group) for group in range(self.groups.max() + 1)]

    @cached_property
    def _products(self) -> Floats:
        """Each unit's dot product with each group."""
        return np.column_stack([self.units @ row.toarray() for row in self.sums])

    def cosines(self, corrected: bool) -> Cosines:
        """The plain cosines, or those that the groups would have with no end of text.

        Noise lengthens a group's vector, through each unit's product with itself. The correction
        takes the length from the products of different units alone.
        """
        selves, words = self.units.power(2).sum(axis=1), self.units.sum(axis=1)
        gram = np.array([self._products[rows].sum(axis=0) for rows in self.members])
        lengths, lengths_without = [], []
        with np.errstate(divide="ignore", invalid="ignore"):
            for group, rows in enumerate(self.members):
                # Each array starts with the whole group, for which nothing is left out.
                own, shared, size = (
                    np.append(0, each[rows]) for each in (selves, self._products[:, group], words)
                )
                square = gram[group, group] - 2 * shared + own
                if corrected:
                    square -= own.sum() - own
                    total, by_itself = (size.sum() - size) ** 2, (size**2).sum() - size**2
                    square *= total / (total - by_itself)
                usable = np.isfinite(square) & (square > 1e-12 * gram[group, group])
                length = np.sqrt(np.where(usable, square, np.nan))
                lengths.append(length[0])
                lengths_without.append(length[1:])
        left_out = [
            (gram[group] - self._products[rows]) / np.outer(lengths_without[group], lengths)
            for group, rows in enumerate(self.members)
        ]
        return Cosines(gram / np.outer(lengths, lengths), left_out)
