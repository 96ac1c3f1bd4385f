"""Runs a command line, and turns what goes wrong into one line."""

import sys
from contextlib import closing

from stylonet._core import progress
from stylonet._core.errors import StylonetError
from stylonet.cli.display import Terminal, one_line, show_report
from stylonet.cli.parser import UsageError, parse
from stylonet.cli.process import INTERRUPTED


def _run(arguments: list[str]) -> None:
    command, inputs, options = parse(arguments)
    from stylonet._core.workers import thread_count

    thread_count()  # a bad one is refused before Numba loads, and stumbles on it
    from stylonet.cli.runner import rerun, run

    with closing(Terminal()) as terminal, progress.listening(terminal):
        report = (
            rerun(*inputs, **options) if command == "rerun" else run(command, *inputs, **options)
        )
    show_report(report)


def execute(arguments: list[str]) -> int:
    """Run one command line, and return its exit status."""
    try:
        _run(arguments)
    except SystemExit as shown:  # --help or --version
        return int(shown.code or 0)
    except StylonetError as error:
        message, status = error.message, 2 if isinstance(error, UsageError) else 1
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        return 0
    except OSError as error:
        message, status = f"{error.filename or 'A file'}: {error.strerror or error}.", 1
    except MemoryError:
        message, status = "Out of memory. Use fewer texts or fewer words.", 1
    except KeyboardInterrupt:
        message, status = INTERRUPTED
    else:
        return 0
    print(f"Error: {one_line(message)}", file=sys.stderr)
    return status
