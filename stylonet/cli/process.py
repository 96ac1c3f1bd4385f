"""Sets up the process for one short run. A library may not do these things; a command may."""

import gc
import io
import signal
import sys
from importlib import import_module

from stylonet.cli.app import execute

_GRAPH_COMMANDS = {"demo", "network", "audit", "cooccur", "associate", "rerun"}


def _import_igraph_without_drawing() -> None:
    """igraph loads pyplot and plotly wherever it finds them, which takes 0.3 s."""
    hidden = {"matplotlib", "plotly"} - sys.modules.keys()
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]  # None fails an import
    try:
        import_module("igraph")
    finally:
        for name in hidden:
            del sys.modules[name]


def main() -> None:
    """The ``stylonet`` command."""
    # Imports make many objects and no garbage; sweeping them again and again is a tenth of a run.
    gc.set_threshold(200_000)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it cleans up too
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a console may lack a name's letters
    arguments = sys.argv[1:]
    if _GRAPH_COMMANDS.intersection(arguments[:1]):
        _import_igraph_without_drawing()
    status = execute(arguments)
    gc.freeze()  # spares the last sweep, on exit
    sys.exit(status)
