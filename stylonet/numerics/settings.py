"""The names of the distances, which options need before NumPy is loaded."""

CLASSIC_DISTANCES = (
    "delta",
    "cosine-delta",
    "eder",
    "argamon",
    "eder-simple",
    "manhattan",
    "euclidean",
    "canberra",
    "cosine",
    "entropy",
    "minmax",
)


DISTANCES = (*CLASSIC_DISTANCES, "whitened")
