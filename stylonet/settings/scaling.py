"""Options and commands of text scaling."""

from stylonet.settings.options import Command

COMMANDS: tuple[Command, ...] = ()
