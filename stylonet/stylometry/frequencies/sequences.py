"""The rows of a frequency table as sequences of its columns, in the texts' own order."""

from collections.abc import Iterator

from stylonet.stylometry.frequencies.result import FrequencyTable
from stylonet.text.bags import Counter
from stylonet.text.lexicon import Ids, Lexicon
from stylonet.text.reading import Opened, read_each


def _columns(_: str, content: Opened, counter: Counter, words: Lexicon) -> list[Ids]:
    ids, rows = counter.columns([content.text], words)
    return [ids[first:last] for first, last in zip(rows.firsts, rows.lasts, strict=True)]


def column_sequences(table: FrequencyTable) -> Iterator[Ids]:
    """For each row of `table`, its features in order, as columns; -1 for those it lacks.

    This reads the texts again, and holds only a few at a time.
    """
    table.corpus.require_texts("Following the order of words")
    counter = Counter.of(table.settings).spelling_as(table.corpus)
    words = Lexicon.of(map(counter.feature_of_label, table.words))
    scheduler = table.settings.scheduler
    for rows in read_each(
        _columns, table.corpus, counter, words, task="Reading", scheduler=scheduler
    ):
        yield from rows
