"""What trees and maps of texts share."""

from dataclasses import dataclass
from typing import Any

from stylonet.corpus import as_corpus
from stylonet.stylometry.distances.space import Snapshot
from stylonet.stylometry.frequencies.table import FrequencyTable
from stylonet.stylometry.frequencies.tabulating import Capacity, table_for
from stylonet.stylometry.settings import MapSettings, TreeSettings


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
        return self.table.unit


def table_within(
    source: Any, settings: TreeSettings | MapSettings, capacity: Capacity
) -> FrequencyTable:
    """`table_for`, once the column to colour by is known to exist."""
    if not isinstance(source, FrequencyTable):
        source = as_corpus(source)
        if settings.color_by and settings.color_by.casefold() != "work":
            source.column(settings.color_by)  # a misspelt name should not cost a run
    return table_for(source, settings, capacity)
