"""The frequency table behind an analysis, made from texts or from an earlier table."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, TypeVar

from stylonet.distances import MEASURES
from stylonet.features import FrequencyTable, as_frequency_table
from stylonet.features.bags import Bag
from stylonet.settings.stylometry import (
    CountSettings,
    FeatureSettings,
    SnapshotSettings,
    StopWordSettings,
)

Chosen = TypeVar("Chosen", bound=FeatureSettings)


def words_needed(*distances: str) -> int:
    """The words that a table must have for these distances, whatever the snapshots use."""
    return max(MEASURES[name].words_needed for name in distances)


def tabulate(
    source: Any, settings: SnapshotSettings, at_least: int = 0, counted: Iterator[Bag] | None = None
) -> FrequencyTable:
    """`as_frequency_table`, where an earlier table keeps its texts and how they were counted."""
    width = max(at_least, words_needed(*settings.distance))
    table = as_frequency_table(source, settings, width, counted)
    if not isinstance(source, FrequencyTable):
        return table
    kept = ("lengths", "origins", "corpus", "settings")
    return replace(table, **{name: getattr(source, name) for name in kept})


def as_applied(source: Any, settings: Chosen) -> Chosen:
    """`settings`, with the choices that were made when `source` was counted, if it is a table."""
    if not isinstance(source, FrequencyTable):
        return settings
    earlier = source.settings
    choices = {
        name: getattr(earlier, name)
        for name, declared in CountSettings.options()
        if declared.recorded and name != "seed"
    }
    for name in (*dict(StopWordSettings.options()), "word_list"):
        if getattr(settings, name) is None:
            choices[name] = getattr(earlier, name)
    return replace(settings, **choices, start_at=earlier.start_at + settings.start_at - 1)


def unit_of(table: FrequencyTable) -> str:
    """What the rows are called."""
    return "samples" if table.settings.sample_size else "texts"
