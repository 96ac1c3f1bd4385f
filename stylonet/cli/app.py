"""Builds the commands from the declared options."""

import inspect
import io
import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Annotated, Any

import typer

from stylonet import progress
from stylonet._version import __version__
from stylonet.cli.display import Terminal, one_line, show_report
from stylonet.errors import StylonetError
from stylonet.settings import kinds
from stylonet.settings.commands import COMMANDS, options_of
from stylonet.settings.options import Command, Option, flag_name
from stylonet.settings.reading import ReadingSettings

Output = Annotated[
    Path | None,
    typer.Option(
        "--output", "-o", metavar="DIR", help="Where to write; else a new folder in outputs/."
    ),
]
Force = Annotated[bool, typer.Option("--force", help="Replace earlier results in that folder.")]


def _report(function: str, *args: Any, **options: Any) -> None:
    from stylonet.pipeline import runner

    with closing(Terminal()) as terminal, progress.listening(terminal):
        report = getattr(runner, function)(*args, **options)
    show_report(report)


def _keyword(
    name: str, annotation: Any, default: Any = inspect.Parameter.empty
) -> inspect.Parameter:
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, annotation=annotation, default=default
    )


def _parameter(name: str, option: Option) -> inspect.Parameter:
    flag = flag_name(name)
    panel = "Reading the texts" if name in dict(ReadingSettings.options()) else None
    if option.kind is kinds.FLAG:
        flags = flag if option.default is False else f"{flag}/--no-{flag[2:]}"
        switch = typer.Option(flags, help=option.help, rich_help_panel=panel)
        return _keyword(name, Annotated[bool | None, switch], option.default)
    default = option.default
    shown = ",".join(map(str, default)) if isinstance(default, tuple) else default
    valued = typer.Option(
        flag,
        help=option.help,
        metavar=option.kind.metavar,
        show_default=False if default is None else str(shown),
        rich_help_panel=panel,
    )
    # A repeated option is joined into a list, so that no value is silently dropped.
    return _keyword(name, Annotated[list[str] | None, valued], None)


def _callback(command: Command) -> Callable[..., None]:
    def call(**given: Any) -> None:
        inputs = [given.pop(name) for name in command.inputs]
        options = {
            name: value[0] if isinstance(value, list) and len(value) == 1 else value
            for name, value in given.items()
            if value is not None
        }
        _report("run", command.name, *inputs, **options)

    parameters = [
        _keyword(name, Annotated[Path, typer.Argument(help=about, metavar=name.upper())])
        for name, about in command.inputs.items()
    ]
    parameters += [_keyword("output", Output, None), _keyword("force", Force, False)]
    parameters += [_parameter(name, option) for name, option in options_of(command).items()]
    vars(call)["__signature__"] = inspect.Signature(parameters)
    return call


def _rerun(
    recipe: Annotated[Path, typer.Argument(metavar="RECIPE", help="A recipe.toml, or its folder.")],
    output: Output = None,
    force: Force = False,
) -> None:
    """Repeat an earlier run, and name any input that has changed."""
    _report("rerun", recipe, output=output, force=force)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"stylonet {__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Stylometry by network analysis. Start with: stylonet demo"""


def build_app(arguments: list[str]) -> typer.Typer:
    """The application. Only the command that is asked for gets its options, which saves time."""
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_root)
    for command in COMMANDS.values():
        callback = _callback(command) if command.name in arguments else lambda: None
        app.command(command.name, help=command.summary)(callback)
    app.command("rerun")(_rerun)
    return app


def execute(arguments: list[str]) -> int:
    """Run one command line, and return its exit status."""
    try:
        app = build_app(arguments)
        return app(arguments or ["--help"], prog_name="stylonet", standalone_mode=False) or 0
    except StylonetError as error:
        message, status = str(error), 1
    except OSError as error:
        message, status = f"{error.filename or 'A file'}: {error.strerror or error}.", 1
    except MemoryError:
        message, status = "Out of memory. Use fewer texts or fewer words.", 1
    except typer.TyperException as error:
        message, status = f"{error.format_message()} See --help.", 2
    print(f"Error: {one_line(message)}", file=sys.stderr)
    return status


def main() -> None:
    """The ``stylonet`` command."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a console may lack a name's letters
    sys.exit(execute(sys.argv[1:]))
