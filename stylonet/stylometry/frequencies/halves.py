"""Counts each text and its first half in one reading."""

from contextlib import closing
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stylonet.corpus import Corpus
from stylonet.stylometry.frequencies.result import FrequencyTable
from stylonet.stylometry.frequencies.table import as_frequency_table, dense_counts
from stylonet.stylometry.settings import FeatureSettings
from stylonet.text.bags import Bag, Counter
from stylonet.text.counting import KeptBags, count_texts
from stylonet.text.lexicon import Ids
from stylonet.text.segments import Segments
from stylonet.text.spelling.finding import spelled
from stylonet.text.stream import TokenStream


class _HalvingCounter(Counter):
    """Its bags hold the usual rows, and then the first half of each."""

    def samples(self, stream: TokenStream) -> tuple[Ids, Segments]:
        ids, rows = super().samples(stream)
        halves = rows.divided(np.full(len(rows), 2))[0].take(slice(0, None, 2))
        return ids, Segments(
            np.tile(rows.texts, 2), np.tile(rows.firsts, 2), np.append(rows.lasts, halves.lasts)
        )


def table_with_halves(
    corpus: Corpus, settings: FeatureSettings, at_least: int
) -> tuple[FrequencyTable, NDArray[Any]]:
    """`as_frequency_table`, and the counts of its words in each row's first half."""
    corpus = spelled(corpus, settings)
    counter = _HalvingCounter.of(settings)
    counted = count_texts(corpus, counter, settings.cache, settings.scheduler)
    with closing(KeptBags(counted)) as bags:
        table = as_frequency_table(corpus, settings, at_least, (_rows(bag, 0) for bag in bags))
        features = [counter.feature_of_label(word) for word in table.words]
        return table, dense_counts((_rows(bag, 1) for bag in bags), features, len(table.names))


def _rows(bag: Bag, which: int) -> Bag:
    """The usual rows (0), or their first halves (1)."""
    n_rows = len(bag.lengths) // 2
    first, last = which * n_rows, (which + 1) * n_rows
    cells = slice(bag.rows[first], bag.rows[last])
    return bag._replace(
        n_rows=bag.n_rows // 2,
        rows=bag.rows[first : last + 1] - bag.rows[first],
        columns=bag.columns[cells],
        counts=bag.counts[cells],
        lengths=bag.lengths[first:last],
    )
