"""Links, communities, centralities and layout. Nothing here knows about texts."""

from stylonet.numerics.graph.centrality import centralities
from stylonet.numerics.graph.communities import adjusted_rand, find_communities
from stylonet.numerics.graph.labelled import LabelledGraph
from stylonet.numerics.graph.layout import force_atlas
from stylonet.numerics.graph.links import Graph, link_neighbors

__all__ = [
    "Graph",
    "LabelledGraph",
    "adjusted_rand",
    "centralities",
    "find_communities",
    "force_atlas",
    "link_neighbors",
]
