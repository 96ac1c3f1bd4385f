"""Positions from words: Wordscores, Wordfish and Wordshoal."""

from stylonet.scaling.analysis import scale
from stylonet.scaling.result import Scale
from stylonet.scaling.saved import SavedScale

__all__ = ["SavedScale", "Scale", "scale"]
