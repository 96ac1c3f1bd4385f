"""Sets up the process for one short run. A library may not do these things; a command may."""

import gc
import io
import signal
import sys

from stylonet.cli.app import execute


def main() -> None:
    """The ``stylonet`` command."""
    # Imports make many objects and no garbage; sweeping them again and again is a tenth of a run.
    gc.set_threshold(200_000)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it cleans up too
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a console may lack a name's letters
    status = execute(sys.argv[1:])
    gc.freeze()  # spares the last sweep, on exit
    sys.exit(status)
