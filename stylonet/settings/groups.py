"""Options and commands of similarity between groups."""

from stylonet.settings.options import Command

COMMANDS: tuple[Command, ...] = ()
