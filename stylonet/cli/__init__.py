"""The command line: parse, call, show progress, report errors."""

from stylonet.cli.process import main

__all__ = ["main"]
