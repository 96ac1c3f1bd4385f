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
    "consensus.evidence": "LinkEvidence link_evidence",
    "consensus.audit": "audit",
    "authorship": "attribute verify evaluate rolling contrast",
    "authorship.estimators": "MostFrequentWords WhitenedClassifier DeltaClassifier",
    "cooccurrence": "WordMap cooccur draft_vocabulary",
    "association": "Associations associate",
    "scaling": "Scale scale",
    "groups": "similarity",
    "export.gexf": "write_gexf",
    "export.graphml": "write_graphml",
    "export.gephi": "write_gephi_csv",
    "export.newick": "write_newick",
    "export.scale": "write_scale",
    "export.methods": "methods_paragraph",
    "plot.network": "plot_network",
    "plot.tree": "plot_tree",
    "plot.maps": "plot_map plot_loadings",
    "plot.audit": "plot_audit",
    "plot.wordmap": "plot_word_map plot_word_trees plot_shepard",
    "plot.pindis": "plot_subjects plot_fits plot_group_maps",
    "plot.association": "plot_activations plot_neighborhood plot_comparison",
    "plot.verdicts": "plot_attribution plot_verification plot_evidence",
    "plot.evaluation": "plot_evaluation plot_confusion",
    "plot.rolling": "plot_rolling",
    "plot.contrast": "plot_contrast",
    "plot.scale": "plot_scale plot_words plot_debates",
    "plot.groups": "plot_similarity plot_gap_words plot_columns plot_topics plot_leanings",
    "explorer.network": "explore write_page",
    "explorer.wordmap": "explore_words",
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
