"""Options and commands of authorship."""

from stylonet.settings.options import Command

COMMANDS: tuple[Command, ...] = ()
