"""Cosine similarity between groups of texts, and framing."""

from stylonet.groups.analysis import similarity
from stylonet.groups.result import Similarity

__all__ = ["Similarity", "similarity"]
