"""The frequency table that some distances need, unless it has more rows than its use can take."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NoReturn

from stylonet._core.errors import InputError, some
from stylonet.corpus import Corpus, Source, as_corpus
from stylonet.numerics.distances.measures import MEASURES
from stylonet.stylometry.frequencies.result import Counted, FrequencyTable
from stylonet.stylometry.frequencies.table import as_frequency_table
from stylonet.stylometry.settings import SnapshotSettings
from stylonet.text.bags import Bag, Counter
from stylonet.text.counting import count_texts
from stylonet.text.settings import CountSettings
from stylonet.text.spelling.finding import spelled


@dataclass(frozen=True)
class Capacity:
    """How many texts a view can take."""

    view: str
    least: int
    most: float = math.inf
    instead: str = "the network command"

    def check(self, table: FrequencyTable) -> None:
        """Refuse too few rows, or too many."""
        if len(table.names) > self.most:
            self.refuse(f"{len(table.names):,}", table.unit)
        if len(table.names) < self.least:
            raise InputError(
                f"{self.view} needs at least {self.least} texts; got {len(table.names)} "
                f"({some(table.names)}). Add texts, or cut them with --sample-size."
            )

    def refuse(self, got: str, unit: str) -> NoReturn:
        """Say that there are too many."""
        fewer = "or longer samples" if unit == "samples" else "with --where or --pool-by"
        raise InputError(
            f"{self.view} takes at most {self.most:,} {unit}; got {got}. "
            f"Use {self.instead}, or take fewer {fewer}."
        )


_ANY_NUMBER = Capacity("Measuring distances", 2)


def refuse_identical(table: FrequencyTable, settings: SnapshotSettings) -> None:
    """Among texts that do not differ, only their order would decide what is near."""
    for columns in table.selections.values():
        used = columns[: max(settings.mfw)]
        rows = (table.percentages(used, slice(at, at + 1)) for at in range(len(table.names)))
        if any((a != b).any() for a, b in pairwise(rows)):
            return
    raise InputError("The texts do not differ in the chosen words, so there is nothing to compare.")


def words_needed(*distances: str) -> int:
    """The words that a table must have for these distances, whatever the snapshots use."""
    return max(MEASURES[name].words_needed for name in distances)


def table_for(
    source: Source | Counted,
    settings: SnapshotSettings,
    capacity: Capacity = _ANY_NUMBER,
    at_least: int = 0,
) -> FrequencyTable:
    """Count a corpus once for all snapshots, but stop as soon as it is plainly too large."""
    counted = None
    if not isinstance(source, Counted):
        source = as_corpus(source)
        if settings.sample_size:
            source = spelled(source, settings)
            counted = _samples_within(source, settings, capacity)
    if counted is None and len(source.names) > capacity.most:
        capacity.refuse(f"{len(source.names):,}", "texts")
    width = max(at_least, words_needed(*settings.distance))
    table = as_frequency_table(source, settings, width, counted)
    capacity.check(table)
    return table


def _samples_within(corpus: Corpus, settings: CountSettings, capacity: Capacity) -> Iterator[Bag]:
    """Only reading a text tells how many samples it gives."""
    n_texts = n_samples = 0
    for bag in count_texts(corpus, Counter.of(settings), settings.cache, settings.scheduler):
        n_texts, n_samples = n_texts + len(bag.n_rows), n_samples + len(bag.lengths)
        if n_samples > capacity.most:
            so_far = f" from {n_texts:,} of the {len(corpus):,} texts" * (n_texts < len(corpus))
            capacity.refuse(f"{n_samples:,}{so_far}", "samples")
        yield bag
