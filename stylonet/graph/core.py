"""igraph's algorithms, without its drawing code.

``import igraph`` loads pyplot and plotly, which takes longer than a small analysis. Its compiled
core needs neither. A later ``import igraph`` finds the core loaded, and builds on it as usual.
"""

import sys
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from threading import Lock
from types import ModuleType

_NAME = "igraph._igraph"
_loading = Lock()  # the core refuses to be loaded twice


def igraph_core() -> ModuleType:
    """The module that holds ``igraph.GraphBase``."""
    with _loading:
        if _NAME not in sys.modules:
            package = find_spec("igraph")
            assert package
            spec = PathFinder.find_spec(_NAME, package.submodule_search_locations)
            assert spec and spec.loader
            sys.modules[_NAME] = module_from_spec(spec)
            spec.loader.exec_module(sys.modules[_NAME])
    return sys.modules[_NAME]
