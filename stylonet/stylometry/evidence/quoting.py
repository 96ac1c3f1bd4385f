"""Quotations from the rows of a frequency table: from whole texts, or from within a sample."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from stylonet.stylometry.frequencies.table import FrequencyTable
from stylonet.text.bags import Counter
from stylonet.text.quotations import Concordance, Quotation
from stylonet.text.reading import Opened, read_each

WORDS_AROUND = 6  # on either side of the match
_PLACES = 5  # in a text, or all its common words would be quoted from one sentence

Request = tuple[int, int, Sequence[int]]  # a row, its number among its text's rows, its columns
Quotations = dict[tuple[int, int], Quotation]


def quote_rows(table: FrequencyTable, wanted: Mapping[int, Sequence[int]]) -> Quotations:
    """A use of each of the columns wanted for each row, by (row, column). Reads each text once."""
    table.corpus.require_texts("Quoting")
    requests: dict[str, list[Request]] = defaultdict(list)
    for row, columns in wanted.items():
        origin = table.origins[row]
        number = row - int(np.searchsorted(table.origins, origin))
        requests[table.corpus.names[origin]].append((row, number, columns))
    corpus = table.corpus.take({int(table.origins[row]) for row in wanted})
    counter = Counter.of(table.settings)
    features = [counter.feature_of_label(word) for word in table.words]
    found = read_each(_quote_text, corpus, requests, counter, features, task="Quoting")
    return {key: quotation for each in found for key, quotation in each.items()}


def _quote_text(
    name: str,
    content: Opened,
    requests: Mapping[str, list[Request]],
    counter: Counter,
    features: Sequence[str],
) -> Quotations:
    tokens = counter.tokenizer.locate(content.text)
    found = {}
    for row, number, columns in requests[name]:
        concordance = Concordance(tokens, *_sample(counter, number))
        for column in columns:
            uses = concordance.quotations(
                features[column],
                most=_PLACES,
                words=WORDS_AROUND,
                whole_words=counter.features == "words",
            )
            if uses:
                found[row, column] = uses[column % len(uses)]
    return found


def _sample(counter: Counter, number: int) -> tuple[int, int | None]:
    """One sample's bounds. A random sample is no passage, so its whole text stands for it."""
    if counter.sample_size is None or counter.random_samples:
        return 0, None
    first = number * (counter.sample_size - counter.sample_overlap)
    return first, first + counter.sample_size
