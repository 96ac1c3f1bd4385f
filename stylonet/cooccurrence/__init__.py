"""Word maps: which entries of a vocabulary occur together, and how that differs between groups."""

from stylonet.cooccurrence.analysis import cooccur
from stylonet.cooccurrence.comparison import Comparison
from stylonet.cooccurrence.draft import Draft, draft_vocabulary
from stylonet.cooccurrence.wordmap import WordMap

__all__ = ["Comparison", "Draft", "WordMap", "cooccur", "draft_vocabulary"]
