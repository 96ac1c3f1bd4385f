"""Every command, in the order of ``stylonet --help``."""

from stylonet.settings import (
    association,
    audit,
    authorship,
    cooccurrence,
    groups,
    kinds,
    reading,
    scaling,
    stylometry,
    views,
)
from stylonet.settings.options import Command, Option, Settings, option

_AREAS = (stylometry, views, audit, reading, authorship, cooccurrence, association, scaling, groups)
COMMANDS = {command.name: command for area in _AREAS for command in area.COMMANDS}


class OutputSettings(Settings):
    figures: bool = option(True, kinds.FLAG, "Draw figures and pages.")


def options_of(command: Command) -> dict[str, Option]:
    """The command's own options, then those of reading and output."""
    shared = dict(reading.ReadingSettings.options()) | dict(OutputSettings.options())
    own = dict(command.settings.options())
    if clash := own.keys() & shared.keys():
        raise TypeError(f"{command.name} declares {clash} again")
    return own | shared
