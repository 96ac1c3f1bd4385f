"""Every command, in the order of ``stylonet --help``."""

from stylonet._core import kinds
from stylonet._core import settings as reading
from stylonet._core.options import Command, Option, Settings, option
from stylonet.association import settings as association
from stylonet.authorship import settings as authorship
from stylonet.groups import settings as groups
from stylonet.scaling import settings as scaling
from stylonet.stylometry import settings as stylometry
from stylonet.stylometry.audit import settings as audit
from stylonet.stylometry.views import settings as views
from stylonet.wordmaps import settings as cooccurrence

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
