"""Reads and counts a corpus as a stream, a few texts at a time."""

import pickle
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from stylonet import progress
from stylonet.corpus import Corpus, Text
from stylonet.features.bags import Bag, Counter
from stylonet.features.saved import Counted, SavedCounts
from stylonet.workers import parallel_map

Result = TypeVar("Result")
Shape = tuple[int, int, int]  # a bag's words, rows and filled cells

_BATCH_BYTES = 1 << 21
_BATCH_TEXTS = 256
_SPOOL_MEMORY = 1 << 26


def _batches(texts: Sequence[Text]) -> Iterator[Sequence[Text]]:
    first = size = 0
    for last, text in enumerate(texts, 1):
        size += text.size
        if size >= _BATCH_BYTES or last - first == _BATCH_TEXTS or last == len(texts):
            yield texts[first:last]
            first, size = last, 0


def _each(texts: Sequence[Text], function: Callable[..., Result], *shared: Any) -> list[Result]:
    return [function(text, *shared) for text in texts]


def map_texts(
    function: Callable[..., tuple[Result, tuple[str, ...]]],
    corpus: Corpus,
    *shared: Any,
    task: str,
    scheduler: str | None = None,
) -> Iterator[Result]:
    """Yield the result of ``function(text, *shared)`` for each text, working in parallel.

    `function` returns its result together with the `removed` of the content that it read.
    """
    batches = parallel_map(_each, _batches(corpus.texts), function, *shared, scheduler=scheduler)
    with closing(batches):
        results = progress.track(chain.from_iterable(batches), task, len(corpus))
        for index, (result, removed) in enumerate(results):
            corpus.record_removed(index, removed)
            yield result


def _count(text: Text, counter: Counter, saved: SavedCounts | None) -> Counted:
    data = None
    if saved:
        data = text.load()
        path = saved.path(text, data, counter)
        if counted := saved.load(path):
            return counted
    content = text.read(data)
    counted = counter.count(content.text).to_bytes(), content.removed
    if saved:
        saved.save(path, counted)
    return counted


def count_texts(
    corpus: Corpus, counter: Counter, cache: Path | None = None, scheduler: str | None = None
) -> Iterator[bytes]:
    """Each text's bag, as bytes."""
    saved = None if cache is None else SavedCounts(cache.resolve())
    return map_texts(_count, corpus, counter, saved, task="Counting", scheduler=scheduler)


class Spool:
    """Bags that can be gone through again. Past 64 MB they wait in a temporary file."""

    def __init__(self, source: Iterator[bytes]) -> None:
        self._source = source
        self._file = tempfile.SpooledTemporaryFile(_SPOOL_MEMORY)  # noqa: SIM115
        self.shapes: list[Shape] = []

    def __iter__(self) -> Iterator[Bag]:
        self._file.seek(0)
        for _ in progress.track(self.shapes, "Tabulating", len(self.shapes)):
            yield Bag.from_bytes(pickle.load(self._file))
        for data in self._source:
            pickle.dump(data, self._file)
            bag = Bag.from_bytes(data)
            self.shapes.append((bag.n_words, len(bag.lengths), len(bag.counts)))
            yield bag

    def close(self) -> None:
        """Free the memory or file."""
        self._file.close()
