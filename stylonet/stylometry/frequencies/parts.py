"""Counts the parts of each row of a table, between which the whitened distance sees variation."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from stylonet.stylometry.frequencies.result import FrequencyTable
from stylonet.stylometry.frequencies.sequences import column_sequences
from stylonet.text.segments import Segments

# Up to 40 parts of 2,000 words, as authorship cuts its known works: a convention.
_PART_WORDS = 2000
_MOST_PARTS = 40


def count_parts(table: FrequencyTable) -> Iterator[NDArray[np.integer]]:
    """Each row's parts, as (n_parts, 1 + n_words) counts; the first column is of all other words.

    They can take ten times the room of the table, so they are counted as they are asked for.
    """
    table.corpus.require_texts("--distance whitened")
    assert table.lengths is not None
    for sequence, n_words in zip(column_sequences(table), table.lengths.tolist(), strict=True):
        if len(sequence) > 1:
            whole = Segments.whole(np.array([0, len(sequence)]))
            n_parts = np.array([max(2, n_words // _PART_WORDS)])
            parts = whole.divided(n_parts, _MOST_PARTS, longer_first=True)[0]
            kept = [sequence[a:b] + 1 for a, b in zip(parts.firsts, parts.lasts, strict=True)]
            counts = np.array([np.bincount(part, minlength=len(table.words) + 1) for part in kept])
            yield counts.astype(np.min_scalar_type(len(kept[0])))
