"""Options and commands of trees and maps."""

from stylonet.settings.options import Command

COMMANDS: tuple[Command, ...] = ()
