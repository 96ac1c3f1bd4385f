"""Options and commands of word maps."""

from stylonet.settings.options import Command

COMMANDS: tuple[Command, ...] = ()
