"""Letter case in a table of counts, which no tokeniser has seen."""

import numpy as np

from stylonet.corpus import WordTable
from stylonet.text.tokenizer import Tokenizer


def cased_like(tokenizer: Tokenizer, table: WordTable) -> WordTable:
    """The table as its texts would be counted: ``The`` joins ``the`` unless case is kept."""
    lowered = table.words if tokenizer.keep_case else tuple(map(str.lower, table.words))
    position = {word: at for at, word in enumerate(dict.fromkeys(lowered))}
    if len(position) == len(lowered):
        return table
    from scipy.sparse import csr_array

    ids = np.array([position[word] for word in lowered])
    order = np.argsort(-np.bincount(ids, table.values.sum(axis=0)), kind="stable")
    joining = csr_array((np.ones(len(ids)), (np.arange(len(ids)), np.argsort(order)[ids])))
    words = list(position)
    return WordTable(tuple(words[at] for at in order), table.values @ joining, table.relative)
