"""Options and commands of word association."""

from stylonet.settings.options import Command

COMMANDS: tuple[Command, ...] = ()
