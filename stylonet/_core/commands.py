"""Every command, and how messages name its options."""

import re
from collections import defaultdict
from contextlib import suppress
from functools import cache
from importlib import import_module

from stylonet import ANALYSES
from stylonet._core import kinds
from stylonet._core.options import Command, Option
from stylonet._core.settings import OutputSettings, ReadingSettings

COMMANDS: dict[str, Command] = {
    command.name: command
    for package in (*ANALYSES, "cli")
    for command in import_module(f"stylonet.{package}.settings").COMMANDS
}
_FLAG = re.compile(
    r"`stylonet [^`]*`|"
    r"(?<![^\s(])--(no-)?([a-z-]*[a-z])(?!\.?\w)(?: (\w(?:[\w.:-]*\w)?)(?![\w=]|,\d))?"
)


def options_of(command: Command) -> dict[str, Option]:
    """The command's own options, then those of reading and output."""
    shared = dict(ReadingSettings.options()) | dict(OutputSettings.options())
    own = dict(command.settings.options())
    if clash := own.keys() & shared.keys():
        raise TypeError(f"{command.name} declares {clash} again")
    return own | shared


@cache
def _kinds_by_option() -> dict[str, list[kinds.Kind]]:
    found = defaultdict(list, force=[kinds.FLAG])
    for command in COMMANDS.values():
        for name, option in options_of(command).items():
            found[name].append(option.kind)
    return dict(found)


def for_python(message: str) -> str:
    """A message with ``--sample-size 500`` spelled as the argument ``sample_size=500``."""

    def respelled(found: re.Match[str]) -> str:
        if found[0].startswith("`"):  # a whole command line
            return found[0]
        negated, flag, word = found.groups()
        name, rest = flag.replace("-", "_"), f" {word}" if word else ""
        declared = _kinds_by_option().get(name, ())
        if kinds.FLAG in declared:
            return f"`{name}={not negated}`{rest}"
        # Only a number or a choice can be told from the sentence's next word.
        for kind in (each for each in declared if re.search("int|float|Literal", each.annotation)):
            with suppress(ValueError, TypeError):
                kind.parse(word)
                return f"`{name}={word if re.fullmatch('[0-9.]+', word) else repr(word)}`"
        return f"`{name}`{rest}" if declared else found[0]

    return _FLAG.sub(respelled, message)
