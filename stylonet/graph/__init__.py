"""Links, communities, centralities and layout. Nothing here knows about texts."""

from stylonet.graph.centrality import centralities
from stylonet.graph.communities import adjusted_rand, find_communities
from stylonet.graph.labelled import LabelledGraph
from stylonet.graph.layout import force_atlas
from stylonet.graph.links import Graph, link_neighbors

__all__ = [
    "Graph",
    "LabelledGraph",
    "adjusted_rand",
    "centralities",
    "find_communities",
    "force_atlas",
    "link_neighbors",
]
