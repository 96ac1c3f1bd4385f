"""What trees and maps of texts share."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NoReturn

from stylonet.consensus.tabulating import tabulate, unit_of
from stylonet.corpus import Corpus, as_corpus
from stylonet.distances import Snapshot
from stylonet.errors import InputError, some
from stylonet.features import FrequencyTable
from stylonet.features.bags import Bag, Counter
from stylonet.features.counting import count_texts
from stylonet.settings.stylometry import CountSettings
from stylonet.settings.views import MapSettings, TreeSettings


@dataclass(frozen=True, eq=False, repr=False)
class View:
    """A tree or map of the rows of `table`."""

    table: FrequencyTable
    snapshots: tuple[Snapshot, ...]
    notes: tuple[str, ...]

    @property
    def names(self) -> tuple[str, ...]:
        """The texts, or samples."""
        return self.table.names

    @property
    def unit(self) -> str:
        """What the rows are called."""
        return unit_of(self.table)


@dataclass(frozen=True)
class Capacity:
    """How many texts a view can take."""

    view: str
    least: int
    most: float
    instead: str = ""

    def refuse(self, got: str, unit: str) -> NoReturn:
        """Say that there are too many."""
        fewer = (
            "take fewer or longer samples"
            if unit == "samples"
            else "take fewer with --where or --pool-by"
        )
        raise InputError(
            f"{self.view} takes at most {self.most:,} {unit}; got {got}. "
            f"Use {self.instead}, or {fewer}."
        )


def table_within(
    source: Any, settings: TreeSettings | MapSettings, capacity: Capacity
) -> FrequencyTable:
    """Count the corpus, but stop as soon as it is plain that the view cannot take it."""
    counted = None
    if isinstance(source, FrequencyTable):
        n_rows = len(source.names)
    else:
        source = as_corpus(source)
        n_rows = len(source)
        if settings.color_by and settings.color_by.casefold() != "work":
            source.column(settings.color_by)  # a misspelt name should not cost a run
        if settings.sample_size:
            counted = _samples_within(source, settings, capacity)
    if counted is None and n_rows > capacity.most:
        capacity.refuse(f"{n_rows:,}", "texts")
    table = tabulate(source, settings, counted=counted)
    if len(table.names) < capacity.least:
        raise InputError(
            f"{capacity.view} needs at least {capacity.least} texts; got {len(table.names)} "
            f"({some(table.names)}). Add texts, or cut them with --sample-size."
        )
    return table


def _samples_within(corpus: Corpus, settings: CountSettings, capacity: Capacity) -> Iterator[Bag]:
    """Only reading a text tells how many samples it gives."""
    n_texts = n_samples = 0
    bags = count_texts(corpus, Counter.of(settings), settings.cache, settings.scheduler)
    for bag in bags:
        n_texts, n_samples = n_texts + len(bag.n_rows), n_samples + len(bag.lengths)
        if n_samples > capacity.most:
            so_far = f" from {n_texts:,} of the {len(corpus):,} texts" * (n_texts < len(corpus))
            capacity.refuse(f"{n_samples:,}{so_far}", "samples")
        yield bag
