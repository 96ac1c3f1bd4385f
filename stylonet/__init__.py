"""Stylometry by network analysis.

>>> import stylonet as sn
>>> network = sn.consensus_network(sn.demo_corpus())
>>> sn.write_gexf(network, "addresses.gexf")
"""

from importlib import import_module
from typing import Any

from stylonet._version import __version__ as __version__

# Names load on first use: importing every analysis would take longer than a small run.
_PUBLIC = {
    "errors": "StylonetError InputError",
    "corpus": "Corpus read_corpus demo_corpus",
    "inspection": "inspect_corpus",
    "features": "FrequencyTable frequency_table",
    "distances": "DistanceMatrix distance_matrix",
    "consensus.network": "Network consensus_network",
    "consensus.tree": "consensus_tree",
    "consensus.maps": "text_map",
    "consensus.evidence": "link_evidence",
    "consensus.audit": "audit",
    "authorship": "attribute verify evaluate rolling contrast",
    "authorship.estimators": "MostFrequentWords WhitenedClassifier DeltaClassifier",
    "cooccurrence": "cooccur draft_vocabulary",
    "association": "associate",
    "scaling": "scale",
    "groups": "similarity",
    "export.gexf": "write_gexf",
    "export.graphml": "write_graphml",
    "export.gephi": "write_gephi_csv",
    "export.newick": "write_newick",
    "export.methods": "methods_paragraph",
    "plot.network": "plot_network",
    "plot.tree": "plot_tree",
    "plot.maps": "plot_map",
    "explorer": "explore",
    "pipeline.runner": "run rerun",
}
_HOME = {name: module for module, names in _PUBLIC.items() for name in names.split()}
__all__ = sorted(_HOME)


def __getattr__(name: str) -> Any:
    if name not in _HOME:
        raise AttributeError(f"module 'stylonet' has no attribute {name!r}")
    return getattr(import_module(f"stylonet.{_HOME[name]}"), name)


def __dir__() -> list[str]:
    return __all__
