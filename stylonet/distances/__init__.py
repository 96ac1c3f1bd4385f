"""Each measure, defined once; its full matrix for trees and maps; its k nearest for networks."""

from stylonet.distances.matrix import DistanceMatrix, distance_matrix
from stylonet.distances.measures import MEASURES, Measure, zscores
from stylonet.distances.space import Neighbors, Snapshot, Space, shortfall_notes, spaces
from stylonet.distances.tabulating import Capacity, table_for, words_needed

__all__ = [
    "MEASURES",
    "Capacity",
    "DistanceMatrix",
    "Measure",
    "Neighbors",
    "Snapshot",
    "Space",
    "distance_matrix",
    "shortfall_notes",
    "spaces",
    "table_for",
    "words_needed",
    "zscores",
]
