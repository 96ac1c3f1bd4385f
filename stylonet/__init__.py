"""Stylometry by network analysis.

>>> import stylonet as sn
>>> network = sn.consensus_network(sn.demo_corpus())
>>> sn.write_gexf(network, "addresses.gexf")
"""

from functools import cache
from importlib import import_module
from typing import Any

from stylonet._version import __version__ as __version__

# Each has PUBLIC in its __init__.py and COMMANDS in its settings.py, and neither imports NumPy.
ANALYSES = (
    "stylometry",
    "inspection",
    "authorship",
    "wordmaps",
    "association",
    "scaling",
    "groups",
)

_SHARED = {
    "_core.errors": "StylonetError InputError",
    "cli.methods": "methods_paragraph",
    "cli.runner": "Report run rerun",
    "corpus": "Corpus demo_corpus",
    "output.gephi": "write_gephi_csv",
    "output.gexf": "write_gexf",
    "output.graphml": "write_graphml",
    "output.pages": "Page",
    "output.plot.network": "plot_network",
    "output.result": "Result",
    "text.counts": "Counts count_words",
    "text.sources": "read_corpus",
}


@cache
def _homes() -> dict[str, str]:
    """Each public name's module. Importing them all would take longer than a small run."""
    modules = _SHARED | {
        f"{package}.{module}": names
        for package in ANALYSES
        for module, names in import_module(f"stylonet.{package}").PUBLIC.items()
    }
    return {name: module for module, names in modules.items() for name in names.split()}


def __getattr__(name: str) -> Any:
    if name == "__all__":
        return __dir__()
    if name not in _homes():
        raise AttributeError(f"module 'stylonet' has no attribute {name!r}")
    return getattr(import_module(f"stylonet.{_homes()[name]}"), name)


def __dir__() -> list[str]:
    return sorted(_homes())
