"""Counts each text and its first half in one reading."""

from contextlib import closing

import numpy as np
from numpy.typing import NDArray

from stylonet.corpus import Corpus
from stylonet.stylometry.frequencies.table import FrequencyTable, as_frequency_table
from stylonet.stylometry.settings import FeatureSettings
from stylonet.text.bags import Bag, Counter
from stylonet.text.counting import KeptBags, count_texts
from stylonet.text.kernels.counting import fill_percentages
from stylonet.text.lexicon import Ids, Lexicon
from stylonet.text.segments import Segments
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
) -> tuple[FrequencyTable, NDArray[np.float64], NDArray[np.int64]]:
    """`as_frequency_table`, the same columns for each row's first half, and each row's features."""
    counter = _HalvingCounter.of(settings)
    with closing(
        KeptBags(count_texts(corpus, counter, settings.cache, settings.scheduler))
    ) as bags:
        table = as_frequency_table(corpus, settings, at_least, counted=map(_wholes, bags))
        lexicon = Lexicon.of(map(counter.feature_of_label, table.words))
        halves, n_features, first = np.zeros(table.values.shape), [], 0
        for bag in bags:
            n_rows, ids = len(bag.lengths) // 2, lexicon.find(bag.features())
            rows, lengths = bag.rows[n_rows:], bag.lengths[n_rows:]
            fill_percentages(ids, rows, bag.columns, bag.counts, lengths, halves[first:])
            n_features.append(bag.lengths[:n_rows])
            first += n_rows
    return table, halves, np.concatenate(n_features).astype(np.int64)


def _wholes(bag: Bag) -> Bag:
    n_rows = len(bag.lengths) // 2
    n_cells = bag.rows[n_rows]
    return bag._replace(
        n_rows=bag.n_rows // 2,
        rows=bag.rows[: n_rows + 1],
        columns=bag.columns[:n_cells],
        counts=bag.counts[:n_cells],
        lengths=bag.lengths[:n_rows],
    )
