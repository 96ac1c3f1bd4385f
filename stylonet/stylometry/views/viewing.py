"""What trees and maps of texts start from."""

from collections.abc import Iterator

from stylonet.corpus import Source, as_corpus
from stylonet.numerics.distances.measures import Floats
from stylonet.stylometry.distances.result import DistanceMatrix
from stylonet.stylometry.distances.space import spaces
from stylonet.stylometry.frequencies.result import Counted, FrequencyTable
from stylonet.stylometry.frequencies.tabulating import Capacity, table_for
from stylonet.stylometry.settings import MapSettings, TreeSettings

Viewed = Source | Counted | DistanceMatrix


def table_within(
    source: Viewed, settings: TreeSettings | MapSettings, capacity: Capacity
) -> FrequencyTable:
    """`table_for`, once the column to colour by is known to exist."""
    counted = source.table if isinstance(source, DistanceMatrix) else source
    counted = counted if isinstance(counted, Counted) else as_corpus(counted)
    if settings.color_by and settings.color_by.casefold() != "work":
        counted.column(settings.color_by)  # a misspelt name should not cost a run
    if isinstance(source, DistanceMatrix):
        capacity.check(source.table)
        return source.table
    return table_for(counted, settings, capacity)


def matrices(
    source: Viewed, table: FrequencyTable, settings: TreeSettings | MapSettings
) -> Iterator[Floats]:
    """The distances in each of `snapshots_of`, for the caller to overwrite."""
    if isinstance(source, DistanceMatrix):
        yield source.values.copy()
    else:
        for space in spaces(table, settings):
            yield from space.matrices()
