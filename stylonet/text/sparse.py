"""Counts of every word, for the analyses that need more than the most frequent."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from stylonet._core.errors import InputError
from stylonet.corpus import Corpus
from stylonet.text.bags import Counter
from stylonet.text.casing import cased_like
from stylonet.text.counting import count_texts
from stylonet.text.lexicon import Lexicon, Spans
from stylonet.text.stopwords import is_stopped, stop_tokens
from stylonet.text.tokenizer import Tokenizer


@dataclass(frozen=True, eq=False)
class DocumentTermMatrix:
    """Sparse counts, with a row for each text, empty texts included."""

    names: tuple[str, ...]
    words: tuple[str, ...]  # most frequent first; ties go by code point
    counts: Any  # (n_texts, n_words), a SciPy CSR array


def document_term_matrix(
    corpus: Corpus,
    tokenizer: Tokenizer | None = None,
    *,
    ngram: int = 1,
    exclude: Iterable[str] = (),
    min_count: int = 0,
) -> DocumentTermMatrix:
    """Count every word or word n-gram, but for the rare and those with a word of `exclude`.

    A corpus that is a table of counts gives its own words; only their case follows the tokeniser.
    """
    from scipy.sparse import csr_array

    tokenizer = tokenizer or Tokenizer()
    if corpus.table is None:
        lexicon = Lexicon()
        columns, cells, widths = [], [], [0]
        for bag in count_texts(corpus, Counter(tokenizer, ngram=ngram)):
            columns.append(lexicon.add(bag.features())[bag.columns])
            cells.append(bag.counts.astype(np.int32))
            widths += np.diff(bag.rows).tolist()
        rows = np.cumsum(widths)
        rows = rows.astype(np.int32) if rows[-1] < 2**31 else rows
        shape = (len(corpus), len(lexicon))
        counts = csr_array((np.concatenate(cells), np.concatenate(columns), rows), shape)
        spellings = lexicon.packed()
        del lexicon, bag, cells, columns  # the strings below need the room
    elif corpus.table.relative:
        raise InputError(
            "This needs counts of words, and the table holds percentages. Give the texts."
        )
    else:
        if ngram > 1:
            corpus.require_texts("Counting phrases")
        table = cased_like(tokenizer, corpus.table)
        counts = csr_array(table.values)
    totals = counts.sum(axis=0)
    stopped = stop_tokens(tuple(exclude), tokenizer)
    common = np.flatnonzero((totals > 0) & (totals >= min_count))
    if corpus.table is None:
        words = Spans.between(*spellings).take(common).strings()
    else:
        words = [table.words[column] for column in common.tolist()]
    kept = (at for at, word in enumerate(words) if not (stopped and is_stopped(word, stopped)))
    order = np.array(sorted(kept, key=words.__getitem__), np.intp)
    order = order[np.argsort(-totals[common[order]].astype(float), kind="stable")]
    counts = counts[:, common[order]]
    counts.sort_indices()
    return DocumentTermMatrix(corpus.names, tuple(words[at] for at in order.tolist()), counts)
