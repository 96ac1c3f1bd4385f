"""Builds the command line from the declared commands and options."""

import argparse
from typing import Any, NoReturn

from stylonet._core import kinds
from stylonet._core.commands import COMMANDS, options_of
from stylonet._core.errors import InputError, did_you_mean
from stylonet._core.options import Input, Option, flag_name
from stylonet._core.settings import ReadingSettings
from stylonet._version import __version__

_RERUN = "Repeat an earlier run, and name any input that has changed."


class UsageError(InputError):
    """A command line that cannot be parsed."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message[0].upper()}{message[1:]}. See {self.prog} --help.")


def shown_default(option: Option) -> str:
    """An option's default as one would type it; empty if there is none to show."""
    default = option.default
    if default is None or option.kind is kinds.FLAG:
        return ""
    return ",".join(map(str, default)) if isinstance(default, tuple) else str(default)


def _add_option(group: Any, name: str, option: Option) -> None:
    default = shown_default(option)
    about = (f"{option.help} Default: {default}" if default else option.help).replace("%", "%%")
    if option.kind is kinds.FLAG:
        action = argparse.BooleanOptionalAction if option.default else "store_true"
        group.add_argument(flag_name(name), action=action, help=about)
    else:
        # Repeats are collected, so that none is silently dropped.
        group.add_argument(
            flag_name(name), action="append", metavar=option.kind.metavar, help=about
        )


def _command_parser(name: str) -> tuple[_Parser, list[str], dict[str, Option]]:
    command = COMMANDS.get(name)
    inputs = command.inputs if command else {"recipe": Input("A recipe.toml, or its folder.")}
    parser = _Parser(
        f"stylonet {name}",
        usage=" ".join(["%(prog)s", *map(str.upper, inputs), "[options]"]),
        description=command.summary if command else _RERUN,
        allow_abbrev=False,
        argument_default=argparse.SUPPRESS,
    )
    for key, each in inputs.items():
        parser.add_argument(key, metavar=key.upper(), help=each.help.replace("%", "%%"))
    parser.add_argument(
        "-o", "--output", metavar="DIR", help="Where to write. Default: in outputs/"
    )
    parser.add_argument("--force", action="store_true", help="Replace earlier results there.")
    options = options_of(command) if command else {}
    reading, reading_names = parser.add_argument_group("reading"), dict(ReadingSettings.options())
    for key, option in options.items():
        _add_option(reading if key in reading_names else parser, key, option)
    return parser, list(inputs), options


def _main_parser() -> _Parser:
    summaries = {name: command.summary for name, command in COMMANDS.items()} | {"rerun": _RERUN}
    listed = "".join(f"\n  {name:<12}{summary}" for name, summary in summaries.items())
    parser = _Parser(
        "stylonet",
        usage="%(prog)s COMMAND [options]",
        description=f"Stylometry by network analysis.\n\ncommands:{listed}".replace("%", "%%"),
        epilog="Start with: stylonet demo\nA command's options: stylonet COMMAND --help",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"stylonet {__version__}")
    return parser


def parse(arguments: list[str]) -> tuple[str, list[str], dict[str, Any]]:
    """The command, its inputs, and the options that were given."""
    name, *rest = arguments or ["--help"]
    names = [*COMMANDS, "rerun"]
    if name not in names:
        if name.startswith("-"):
            _main_parser().parse_args([name])
        raise UsageError(
            f"{name!r} is not a command.{did_you_mean(name, names)} See stylonet --help."
        )
    parser, inputs, options = _command_parser(name)
    parsed, unknown = parser.parse_known_args(rest)
    if unknown and unknown[0].startswith("-"):
        flag = unknown[0].partition("=")[0]
        raise UsageError(
            f"{name} has no option {flag}.{did_you_mean(flag, map(flag_name, options))} "
            f"See stylonet {name} --help."
        )
    if unknown:
        raise UsageError(
            f"{name} does not expect {unknown[0]!r}. Give one folder rather than many files, "
            "and put quotes around a name with spaces."
        )
    given = {
        key: value[0] if isinstance(value, list) and len(value) == 1 else value
        for key, value in vars(parsed).items()
    }
    return name, [given.pop(key) for key in inputs], given
