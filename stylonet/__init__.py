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
    "_core.errors": "StylonetError InputError",
    "corpus": "Corpus read_corpus demo_corpus",
    "inspection.report": "inspect_corpus",
    "stylometry.frequencies.table": "FrequencyTable frequency_table",
    "stylometry.distances.matrix": "DistanceMatrix distance_matrix",
    "stylometry.network.analysis": "Network consensus_network",
    "stylometry.views.tree": "consensus_tree",
    "stylometry.views.maps": "text_map",
    "stylometry.evidence.link": "LinkEvidence link_evidence",
    "stylometry.audit.analysis": "audit",
    "authorship.attribution": "attribute",
    "authorship.verification": "verify",
    "authorship.evaluation": "evaluate",
    "authorship.windows": "rolling",
    "authorship.zeta": "contrast",
    "authorship.estimators": "MostFrequentWords WhitenedClassifier DeltaClassifier",
    "wordmaps.wordmap": "WordMap",
    "wordmaps.analysis": "cooccur",
    "wordmaps.draft": "draft_vocabulary",
    "association.network": "Associations associate",
    "scaling.result": "Scale",
    "scaling.analysis": "scale",
    "groups.analysis": "similarity",
    "output.gexf": "write_gexf",
    "output.graphml": "write_graphml",
    "output.gephi": "write_gephi_csv",
    "output.newick": "write_newick",
    "scaling.files": "write_scale",
    "stylometry.methods": "methods_paragraph",
    "output.plot.network": "plot_network",
    "stylometry.views.plots.tree": "plot_tree",
    "stylometry.views.plots.maps": "plot_map plot_loadings",
    "stylometry.audit.plots": "plot_audit",
    "wordmaps.plots.wordmap": "plot_word_map plot_word_trees plot_shepard",
    "wordmaps.plots.pindis": "plot_subjects plot_fits plot_group_maps",
    "association.plots": "plot_activations plot_neighborhood plot_comparison",
    "authorship.plots.verdicts": "plot_attribution plot_verification plot_evidence",
    "authorship.plots.evaluation": "plot_evaluation plot_confusion",
    "authorship.plots.rolling": "plot_rolling",
    "authorship.plots.contrast": "plot_contrast",
    "scaling.plots": "plot_scale plot_words plot_debates",
    "groups.plots": "plot_similarity plot_gap_words plot_columns plot_topics plot_leanings",
    "stylometry.page.network": "explore write_page",
    "wordmaps.page": "explore_words",
    "cli.runner": "run rerun",
}
_HOME = {name: module for module, names in _PUBLIC.items() for name in names.split()}
__all__ = sorted(_HOME)


def __getattr__(name: str) -> Any:
    if name not in _HOME:
        raise AttributeError(f"module 'stylonet' has no attribute {name!r}")
    return getattr(import_module(f"stylonet.{_HOME[name]}"), name)


def __dir__() -> list[str]:
    return __all__
