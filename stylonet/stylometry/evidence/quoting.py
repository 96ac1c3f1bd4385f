"""Quotations from the rows of a frequency table: from whole texts, or from within a sample."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from operator import itemgetter

import numpy as np

from stylonet.stylometry.frequencies.result import FrequencyTable
from stylonet.text.bags import Counter
from stylonet.text.pieces import Prose
from stylonet.text.quotations import Concordance, Quotation, quote_each
from stylonet.text.segments import Segments

WORDS_AROUND = 6  # on either side of the match
_PLACES = 5  # in a text, or all its common words would be quoted from one sentence

Quotations = dict[tuple[int, int], Quotation]


def quote_rows(table: FrequencyTable, wanted: Mapping[int, Sequence[int]]) -> Quotations:
    """A use of each of the columns wanted for each row, by (row, column). Reads each text once."""
    counter = Counter.of(table.settings).spelling_as(table.corpus)
    features = [counter.feature_of_label(word) for word in table.words]

    def quote(text: Prose, rows: list[int]) -> Iterator[Quotations]:
        tokens = counter.tokenizer.locate(text)
        samples = counter.segments(Segments.whole(np.array([0, len(tokens)])))
        for row in rows:
            # A random sample is no passage, so its whole text stands for it.
            at = (
                0
                if counter.random_samples
                else row - table.origins.searchsorted(table.origins[row])
            )
            concordance = Concordance(tokens, int(samples.firsts[at]), int(samples.lasts[at]))
            look_up = partial(
                concordance.quotations,
                most=_PLACES,
                words=WORDS_AROUND,
                whole_words=counter.features == "words",
            )
            found = {column: look_up(features[column]) for column in wanted[row]}
            yield {
                (row, column): uses[column % len(uses)] for column, uses in found.items() if uses
            }

    requests = [(int(table.origins[row]), row) for row in wanted]
    quoted = quote_each(table.corpus, sorted(requests, key=itemgetter(0)), quote)
    return {key: quotation for each in quoted for key, quotation in each.items()}
