"""The settings to report for an analysis, which may start from a table counted earlier."""

from dataclasses import replace
from typing import Any, TypeVar

from stylonet._core.settings import StopWordSettings
from stylonet.stylometry.frequencies.table import FrequencyTable
from stylonet.stylometry.settings import FeatureSettings
from stylonet.text.settings import CountSettings

Chosen = TypeVar("Chosen", bound=FeatureSettings)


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
