"""The variants of a network that an audit tries, each with one choice changed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylonet._core.options import AtLeast
from stylonet._core.resampling import generator
from stylonet.corpus import Corpus, Source, as_corpus
from stylonet.stylometry.frequencies.halves import table_with_halves
from stylonet.stylometry.frequencies.result import Counted, FrequencyTable
from stylonet.stylometry.frequencies.tabulating import table_for, words_needed
from stylonet.stylometry.settings import AuditSettings

CHOICES = ("distance", "mfw", "culling", "samples")
# The quantile of the lengths that equal samples have by default. A convention: nine texts in ten
# can give a whole sample, and a single scrap does not set the size.
_SHORT_TEXT = 0.1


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
    first_halves: NDArray[Any] | None  # the counts in each row's first half
    sampled: bool = True  # whether parts of the rows are tried

    @classmethod
    def of(cls, source: Source | Counted, settings: AuditSettings) -> "Sweep":
        """Count a corpus."""
        floor = source.settled.get("culling") if isinstance(source, Counted) else None
        if isinstance(floor, AtLeast):
            levels = [max(level, floor.lowest) for level in settings.try_culling]
            settings = replace(settings, try_culling=tuple(levels))  # culled words are gone
        wide = replace(settings, culling=settings.culling + settings.try_culling)
        width = max(words_needed(*settings.distance, *settings.try_distance), *settings.try_mfw)
        source = source if isinstance(source, Counted) else as_corpus(source)
        if isinstance(source, Corpus) and source.table is None:
            return cls(settings, *table_with_halves(source, wide, width))
        table = table_for(source, wide, at_least=width)
        return cls(settings, table, None, sampled=not isinstance(source, FrequencyTable))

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
        for label, cells, totals in self._samples():
            yield Variant("samples", label, replace(base, cells=cells, totals=totals), settings)

    def _samples(self) -> Iterator[tuple[str, NDArray[Any], NDArray[np.int64]]]:
        """Parts of the rows: what each is called, its counts, and their totals."""
        counts, totals, lengths = self.table.cells, self.table.totals, self.table.lengths
        if totals is None or lengths is None or not self.sampled:
            return
        if self.first_halves is not None:
            yield "first half", self.first_halves, totals // 2
            yield "second half", counts - self.first_halves, totals - totals // 2
        short = max(1, int(np.quantile(lengths, _SHORT_TEXT, method="lower")))
        for size in self.settings.try_samples or (short,):
            if size < lengths.max():
                rng = generator(self.settings.seed, size)
                n_drawn = np.rint(totals * (size / lengths)).clip(1, totals).astype(np.int64)
                yield f"{size} random words", _drawn(counts, totals, n_drawn, rng), n_drawn


def _drawn(
    counts: NDArray[Any],
    totals: NDArray[np.int64],
    n_drawn: NDArray[np.int64],
    rng: np.random.Generator,
) -> NDArray[Any]:
    """The counts among so many of each row's features, drawn without replacement."""
    drawn = np.empty_like(counts)
    for row, own in enumerate(counts):
        urn = np.append(own, totals[row] - own.sum()).astype(np.int64)  # the last: all the others
        drawn[row] = rng.multivariate_hypergeometric(urn, n_drawn[row])[:-1]
    return drawn
