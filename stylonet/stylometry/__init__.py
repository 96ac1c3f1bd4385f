"""Which texts are alike: the consensus network, its evidence and audit, trees and maps."""

PUBLIC = {
    "frequencies.table": "frequency_table",
    "frequencies.result": "FrequencyTable",
    "distances.matrix": "distance_matrix",
    "distances.result": "DistanceMatrix",
    "network.analysis": "consensus_network",
    "network.result": "Network",
    "views.tree": "consensus_tree",
    "views.maps": "text_map",
    "views.result": "TextMap TextTree write_newick",
    "evidence.link": "link_evidence",
    "evidence.result": "LinkEvidence",
    "audit.analysis": "audit",
    "audit.result": "Audit",
    "views.plots.tree": "plot_tree",
    "views.plots.maps": "plot_map plot_loadings",
    "audit.plots": "plot_audit",
    "page.network": "explore write_page",
}
