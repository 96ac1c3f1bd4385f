"""The words or phrases that are compared, and those among them that lie behind a gap."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylonet._core.resampling import benjamini_hochberg
from stylonet.groups.cosines import Floats, PooledGroups, add_up
from stylonet.text.counts import Counts

_LEAST_TESTED = 5  # uses; rarer terms could never stand out, and would only raise the bar


@dataclass(frozen=True, eq=False)
class Terms:
    """Each text's counts, and each term's weight."""

    words: tuple[str, ...]
    counts: Any  # (n_texts, n_terms), CSR
    weights: Floats

    @classmethod
    def of(cls, counted: Counts, weighting: str) -> "Terms":
        """Weigh the terms."""
        counts, weights = counted.values.astype(float), np.ones(len(counted.words))
        if weighting == "tfidf":
            n_texts = np.count_nonzero(np.diff(counts.indptr))
            weights = np.log(n_texts / np.bincount(counts.indices, minlength=len(weights)))
        return cls(counted.words, counts, weights)

    @cached_property
    def weighted(self) -> Any:
        """The counts times the weights."""
        weighted = self.counts.copy()
        weighted.data *= self.weights[weighted.indices]
        return weighted


class Term(NamedTuple):
    """A term on one side of a gap."""

    word: str
    side: int
    share: float  # of the gap
    z: float  # the side's lead in its rate, in standard errors
    p_adjusted: float  # of that lead, among all the terms; 1 for the rarest
    rates: tuple[float, ...]  # uses in 10,000 terms, by group
    text: int  # the one that uses it most


@dataclass(frozen=True, eq=False)
class TermUsage:
    """How the groups of some texts use the terms."""

    terms: Terms
    rows: NDArray[np.intp]  # the texts
    units: NDArray[np.int64]  # of each of them, from 0
    groups: NDArray[np.int64]  # of each unit

    @cached_property
    def _pooled(self) -> PooledGroups:
        return PooledGroups(add_up(self.terms.counts[self.rows], self.units), self.groups)

    def _direction(self, group: int) -> Floats:
        vector = self._pooled.sums[[group]].toarray()[0] * self.terms.weights
        return vector / (np.sqrt(np.square(vector).sum()) or 1)

    def behind_gap(self, a: int, b: int, top: int) -> Iterator[Term]:
        """Each side's terms by their share of 1 - cosine, which is the sum of (u - v)^2 / 2."""
        lead = self._direction(a) - self._direction(b)
        return self._ranked(np.square(lead), lead, (a, b), top)

    def behind_lean(self, group: int, a: int, b: int, top: int) -> Iterator[Term]:
        """Each side's own terms that `group` takes up, by their share of all the pull on it."""
        u, v = self._direction(a), self._direction(b)
        # Over all terms, this adds up to cos(group, a) - cos(group, b).
        pull = (self._direction(group) - (u + v) / 2) * (u - v)
        lead = np.where(pull * (u - v) > 0, u - v, 0)
        return self._ranked(np.abs(pull), lead, (a, b, group), top)

    def _ranked(
        self, parts: Floats, lead: Floats, groups: tuple[int, ...], top: int
    ) -> Iterator[Term]:
        chosen = [_largest(parts * (sign * lead > 1e-12), top) for sign in (1, -1)]
        columns, total = np.concatenate(chosen), parts.sum()
        rates, variances = zip(*(self._rates(group, columns) for group in groups), strict=True)
        texts = [self._top_texts(group, columns) for group in groups]
        z = self._leads(groups[0], groups[1], rates, variances)
        adjusted = self._adjusted_p(groups[0], groups[1])[columns]
        for at, column in enumerate(columns.tolist()):
            side = int(at >= len(chosen[0]))
            yield Term(
                self.terms.words[column],
                groups[side],
                float(parts[column] / total),
                float(-z[at] if side else z[at]),
                float(adjusted[at]),
                tuple(float(rate[at] * 10_000) for rate in rates),
                int(texts[side if len(groups) == 2 else 2][at]),
            )

    def _leads(
        self, a: int, b: int, rates: Sequence[Floats], variances: Sequence[Floats]
    ) -> Floats:
        """The differences between two groups' rates, in standard errors."""
        size_a, size_b = (max(self._by_group[group][3].sum(), 1) for group in (a, b))
        # A small group that never uses a word shows no spread in it, so borrow that of both.
        pooled = variances[0] * size_a / size_b + variances[1] * size_b / size_a
        with np.errstate(divide="ignore", invalid="ignore"):
            return (rates[0] - rates[1]) / np.sqrt(np.maximum(variances[0] + variances[1], pooled))

    def _adjusted_p(self, a: int, b: int) -> Floats:
        """Each term's p-value by Welch's test over the units, corrected for all that are tested."""
        from scipy.special import stdtr

        columns, by_group = self._common
        rates, variances = zip(by_group[a], by_group[b], strict=True)
        z = abs(self._leads(a, b, rates, variances))
        freedoms = [len(self._pooled.members[group]) - 1 for group in (a, b)]
        adjusted, tested = np.ones(len(self.terms.words)), np.count_nonzero(np.isfinite(z))
        if all(freedoms) and len(far := np.flatnonzero(z > 1)):  # the rest cannot matter
            u, v = variances[0][far], variances[1][far]
            p = 2 * stdtr((u + v) ** 2 / (u**2 / freedoms[0] + v**2 / freedoms[1]), -z[far])
            adjusted[columns[far]] = np.array(benjamini_hochberg(p.tolist())) * tested / len(far)
        return adjusted.clip(max=1)

    @cached_property
    def _common(self) -> tuple[NDArray[np.intp], list[tuple[Floats, Floats]]]:
        columns = np.flatnonzero(self._pooled.sums.sum(axis=0) >= _LEAST_TESTED)
        return columns, [self._rates(group, columns) for group in range(len(self._by_group))]

    def _rates(self, group: int, columns: NDArray[np.intp]) -> tuple[Floats, Floats]:
        """A group's rate of each term, and its variance over the units."""
        _, _, by_unit, lengths = self._by_group[group]
        total, counts = max(lengths.sum(), 1), by_unit[:, columns]
        rates = counts.sum(axis=0) / total
        spread = counts.power(2).sum(axis=0) - 2 * rates * (lengths @ counts)
        spread += rates**2 * np.square(lengths).sum()
        spread *= len(lengths) / max(len(lengths) - 1, 1)
        # A few units can agree by luck, so never claim less than the noise of counting.
        return rates, np.maximum(spread, rates * total) / total**2

    def _top_texts(self, group: int, columns: NDArray[np.intp]) -> NDArray[np.intp]:
        """The group's text that uses each term most."""
        rows, by_text, _, _ = self._by_group[group]
        cells, top_texts = by_text[:, columns].tocoo(), np.zeros(len(columns), np.intp)
        order = np.argsort(-cells.data, kind="stable")
        used, firsts = np.unique(cells.col[order], return_index=True)
        top_texts[used] = rows[cells.row[order[firsts]]]
        return top_texts

    @cached_property
    def _by_group(self) -> list[tuple[NDArray[np.intp], Any, Any, Floats]]:
        found = []
        for group, members in enumerate(self._pooled.members):
            rows, units = self.rows[self.groups[self.units] == group], self._pooled.units[members]
            found.append((rows, self.terms.counts[rows], units, units.sum(axis=1)))
        return found


def _largest(values: Floats, top: int) -> NDArray[np.intp]:
    """Where the `top` largest positive values are, largest first; ties go to the earlier."""
    least = np.partition(values, -top)[-top] if len(values) > top else 0
    found = np.flatnonzero((values >= least) & (values > 0))
    return found[np.argsort(-values[found], kind="stable")[:top]]
