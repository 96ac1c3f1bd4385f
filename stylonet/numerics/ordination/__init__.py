"""Places items on a map of few dimensions. Nothing here knows about texts."""

from stylonet.numerics.ordination.linear import (
    Components,
    classical_mds,
    distance_correlation,
    pca,
    principal_axes,
)
from stylonet.numerics.ordination.nonmetric import NonmetricMap, chance_stress, nonmetric_mds
from stylonet.numerics.ordination.tsne import Embedding, tsne

__all__ = [
    "Components",
    "Embedding",
    "NonmetricMap",
    "chance_stress",
    "classical_mds",
    "distance_correlation",
    "nonmetric_mds",
    "pca",
    "principal_axes",
    "tsne",
]
