"""Options and commands of the audit."""

from stylonet.settings.options import Command

COMMANDS: tuple[Command, ...] = ()
