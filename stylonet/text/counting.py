"""Counts a corpus as a stream of bags, which may be saved between runs or kept within one."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from stylonet._core import progress
from stylonet.corpus import Corpus, Text
from stylonet.corpus.decoding import about
from stylonet.text.bags import Bag, Counter
from stylonet.text.reading import Done, Opened, map_unread, read_batches, seen_in
from stylonet.text.saved import SavedCounts
from stylonet.text.spool import Spool

Shape = tuple[int, int, int]  # a text's words, rows and filled cells


def count_texts(
    corpus: Corpus, counter: Counter, cache: Path | None = None, scheduler: str | None = None
) -> Iterator[Bag]:
    """Bags that between them hold each text, in order."""
    counter = counter.spelling_as(corpus)
    if cache is None:
        return read_batches(counter.count, corpus, task="Counting", scheduler=scheduler)
    saved = SavedCounts(cache.resolve())
    return map_unread(_unless_saved, corpus, counter, saved, task="Counting", scheduler=scheduler)


def _unless_saved(texts: Sequence[Text], counter: Counter, saved: SavedCounts) -> Done[Bag]:
    found = []
    for text in texts:
        with about(text.origin):
            data = text.load()
        path = saved.path(text, data, counter)
        if (counted := saved.load(path)) is None:
            content = Opened.of(text, data)
            del data  # counting a long text needs the room
            counted = counter.count([content.text]), seen_in([content])[0]
            saved.save(path, counted)
        found.append(counted)
    return [bag for bag, _ in found], [seen for _, seen in found]


class KeptBags:
    """Bags that are counted once, and can be gone through again."""

    def __init__(self, source: Iterator[Bag]) -> None:
        self._source = source
        self._kept: Spool[Bag] = Spool()
        self.shapes: list[Shape] = []

    def __iter__(self) -> Iterator[Bag]:
        for at in progress.track(range(len(self._kept)), "Tabulating", len(self._kept)):
            yield self._kept[at]
        for bag in self._source:
            self._kept.append(bag)
            n_cells = np.diff(bag.rows[np.append(0, np.cumsum(bag.n_rows, dtype=int))])
            self.shapes += zip(
                bag.n_words.tolist(), bag.n_rows.tolist(), n_cells.tolist(), strict=True
            )
            yield bag

    def close(self) -> None:
        """Free the memory or file."""
        self._kept.close()
