"""The command line: parse, call, show progress, report errors."""

from stylonet.cli.app import main

__all__ = ["main"]
