"""What trees and maps of texts share."""

from dataclasses import dataclass
from typing import Any

from stylonet.corpus import as_corpus
from stylonet.distances import Snapshot, table_for
from stylonet.errors import InputError, some
from stylonet.features import FrequencyTable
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
        return "samples" if self.table.settings.sample_size else "texts"


@dataclass(frozen=True)
class Capacity:
    """How many texts a view can take."""

    view: str
    least: int
    most: int | None
    instead: str = ""

    def check(self, n_texts: int, unit: str = "texts") -> None:
        """Refuse too many."""
        if self.most is not None and n_texts > self.most:
            fewer = (
                "take fewer or longer samples"
                if unit == "samples"
                else "take fewer with --where or --pool-by"
            )
            raise InputError(
                f"{self.view} takes at most {self.most:,} {unit}; got {n_texts:,}. "
                f"Use {self.instead}, or {fewer}."
            )


def table_within(
    source: Any, settings: TreeSettings | MapSettings, capacity: Capacity
) -> FrequencyTable:
    """Count the corpus, unless it is plain beforehand that the view cannot take it."""
    if not isinstance(source, FrequencyTable):
        source = as_corpus(source)
        if settings.sample_size is None:
            capacity.check(len(source))
        elif settings.random_samples:
            capacity.check(len(source) * settings.random_samples, "samples")
        if settings.color_by and settings.color_by.casefold() != "work":
            source.column(settings.color_by)  # a misspelt name should not cost a run
    table = table_for(source, settings)
    capacity.check(len(table.names), "samples" if settings.sample_size else "texts")
    if len(table.names) < capacity.least:
        raise InputError(
            f"{capacity.view} needs at least {capacity.least} texts; got {len(table.names)} "
            f"({some(table.names)}). Add texts, or cut them with --sample-size."
        )
    return table
