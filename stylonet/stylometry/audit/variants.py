"""The variants of a network that an audit tries, each with one choice changed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylonet.corpus import as_corpus
from stylonet.stylometry.frequencies.halves import table_with_halves
from stylonet.stylometry.frequencies.table import FrequencyTable
from stylonet.stylometry.frequencies.tabulating import table_for, words_needed
from stylonet.stylometry.settings import AuditSettings

CHOICES = ("distance", "mfw", "culling", "samples")
_SHORT_TEXT = 0.1  # the quantile of the lengths that equal samples have by default


class Variant(NamedTuple):
    """A network to build."""

    choice: str
    value: str
    table: FrequencyTable
    settings: AuditSettings


@dataclass(frozen=True, eq=False)
class Sweep:
    """A corpus, counted once for every variant."""

    settings: AuditSettings
    table: FrequencyTable  # with the words of every culling level and size
    first_halves: NDArray[np.float64] | None
    n_features: NDArray[np.int64] | None  # in each row

    @classmethod
    def of(cls, source: Any, settings: AuditSettings) -> "Sweep":
        """Count a corpus."""
        wide = replace(settings, culling=settings.culling + settings.try_culling)
        width = max(words_needed(*settings.distance, *settings.try_distance), *settings.try_mfw)
        if isinstance(source, FrequencyTable):  # its lengths need not count its features
            return cls(settings, table_for(source, wide, at_least=width), None, None)
        corpus = as_corpus(source)
        if corpus.table is None:
            return cls(settings, *table_with_halves(corpus, wide, width))
        table = table_for(corpus, wide, at_least=width)
        return cls(settings, table, None, table.lengths)

    def at_culling(self, levels: tuple[int, ...]) -> FrequencyTable:
        """The table as if only these culling levels had been asked for."""
        return replace(self.table, selections={at: self.table.selections[at] for at in levels})

    def words_used(self, levels: tuple[int, ...]) -> NDArray[np.intp]:
        """The columns that some snapshot at these culling levels compares."""
        most = max(self.settings.mfw)
        return np.unique(np.concatenate([self.table.selections[at][:most] for at in levels]))

    def variants(self) -> Iterator[Variant]:
        """Each variant that the corpus allows, and that differs from the audited network."""
        settings, base = self.settings, self.at_culling(self.settings.culling)
        for name in settings.try_distance:
            if (name,) != settings.distance:
                yield Variant("distance", name, base, replace(settings, distance=(name,)))
        for size in settings.try_mfw:
            enough = tuple(at for at, kept in base.selections.items() if len(kept) >= size)
            if enough and (size,) != settings.mfw:
                table = self.at_culling(enough)
                yield Variant("mfw", str(size), table, replace(settings, mfw=(size,)))
        for level in settings.try_culling:
            words = self.words_used((level,))
            if len(words) and not np.array_equal(words, self.words_used(settings.culling)):
                yield Variant("culling", str(level), self.at_culling((level,)), settings)
        for label, values in self._samples():
            yield Variant("samples", label, replace(base, values=values), settings)

    def _samples(self) -> Iterator[tuple[str, NDArray[np.float64]]]:
        totals, lengths = self.n_features, self.table.lengths
        if totals is None or lengths is None:
            return
        counts = _counts(self.table.values, totals)
        if self.first_halves is not None:
            yield "first half", self.first_halves
            rest = counts - _counts(self.first_halves, totals // 2)
            yield "second half", rest / (totals - totals // 2)[:, None] * 100
        short = max(1, int(np.quantile(lengths, _SHORT_TEXT, method="lower")))
        for size in self.settings.try_samples or (short,):
            if size < lengths.max():
                rng = np.random.default_rng([self.settings.seed, size])
                yield f"{size} random words", _drawn(counts, totals, size / lengths, rng)


def _drawn(
    counts: NDArray[np.int64],
    totals: NDArray[np.int64],
    shares: NDArray[np.float64],
    rng: np.random.Generator,
) -> NDArray[np.float64]:
    """The percentages in a share of each row's features, drawn without replacement."""
    values = np.empty(counts.shape)
    for row, own in enumerate(counts):
        urn = np.append(own, max(0, round(totals[row]) - own.sum()))  # the last: all other features
        n_drawn = min(urn.sum(), max(1, round(urn.sum() * shares[row])))
        values[row] = rng.multivariate_hypergeometric(urn, n_drawn)[:-1] * 100 / max(n_drawn, 1)
    return values


def _counts(percentages: NDArray[np.float64], totals: NDArray[np.int64]) -> NDArray[np.int64]:
    return np.rint(percentages * (totals[:, None] / 100)).astype(np.int64)
