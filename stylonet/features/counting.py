"""Reads and counts a corpus as a stream, a few texts at a time."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from stylonet import progress
from stylonet.corpus import Corpus, Text
from stylonet.corpus.decoding import about
from stylonet.features.bags import Bag, Counter
from stylonet.features.saved import Counted, SavedCounts
from stylonet.features.spool import Spool
from stylonet.workers import parallel_map

Result = TypeVar("Result")
Shape = tuple[int, int, int]  # a text's words, rows and filled cells
Removed = tuple[str, ...]

_BATCH_BYTES = 1 << 19
_BATCH_TEXTS = 256


def _batches(texts: Sequence[Text]) -> Iterator[Sequence[Text]]:
    first = size = 0
    for last, text in enumerate(texts, 1):
        size += text.size
        if size >= _BATCH_BYTES or last - first == _BATCH_TEXTS or last == len(texts):
            yield texts[first:last]
            first, size = last, 0


def _loaded(text: Text) -> Text:
    """The text with its bytes inside, since a cluster's workers may not see our files."""
    with about(text.origin):
        return replace(text, load=partial(bytes, text.load()))


def map_batches(
    function: Callable[..., tuple[list[Result], list[Removed]]],
    corpus: Corpus,
    *shared: Any,
    task: str,
    scheduler: str | None = None,
    order: Sequence[int] | None = None,
) -> Iterator[Result]:
    """`map_texts` for a function that takes a batch of texts, and returns two lists."""
    done = 0
    order = range(len(corpus.texts)) if order is None else order
    jobs = _batches([corpus.texts[at] for at in order])
    if scheduler is not None:
        jobs = ([_loaded(text) for text in batch] for batch in jobs)
    batches = parallel_map(function, jobs, *shared, scheduler=scheduler)
    with closing(batches):
        for results, removals in batches:
            for removed in removals:
                corpus.record_removed(order[done], removed)
                done += 1
            yield from results
            progress.update(task, done, len(order))


def _each(
    texts: Sequence[Text], function: Callable[..., tuple[Result, Removed]], *shared: Any
) -> tuple[list[Result], list[Removed]]:
    pairs = [function(text, *shared) for text in texts]
    return [result for result, _ in pairs], [removed for _, removed in pairs]


def map_texts(
    function: Callable[..., tuple[Result, Removed]],
    corpus: Corpus,
    *shared: Any,
    task: str,
    scheduler: str | None = None,
    order: Sequence[int] | None = None,
) -> Iterator[Result]:
    """Yield the result of ``function(text, *shared)`` for each text, working in parallel.

    `function` returns its result together with the `removed` of the content that it read. `order`
    lists the texts to take, if not all as they stand.
    """
    return map_batches(
        _each, corpus, function, *shared, task=task, scheduler=scheduler, order=order
    )


def _read_together(
    texts: Sequence[Text], function: Callable[..., Result], *shared: Any
) -> tuple[list[Result], list[Removed]]:
    contents = [text.read() for text in texts]
    result = function([each.text for each in contents], *shared)
    return [result], [each.removed for each in contents]


def read_batches(
    function: Callable[..., Result], corpus: Corpus, *shared: Any, **options: Any
) -> Iterator[Result]:
    """Yield ``function(strings, *shared)`` for a few texts at a time; options as `map_texts`."""
    return map_batches(_read_together, corpus, function, *shared, **options)


def _count_unless_saved(text: Text, counter: Counter, saved: SavedCounts) -> Counted:
    with about(text.origin):
        data = text.load()
    path = saved.path(text, data, counter)
    if (counted := saved.load(path)) is None:
        content = text.read(data)
        counted = counter.count([content.text]), content.removed
        saved.save(path, counted)
    return counted


def count_texts(
    corpus: Corpus, counter: Counter, cache: Path | None = None, scheduler: str | None = None
) -> Iterator[Bag]:
    """Bags that between them hold each text, in order."""
    if cache is None:
        return read_batches(counter.count, corpus, task="Counting", scheduler=scheduler)
    saved = SavedCounts(cache.resolve())
    return map_texts(
        _count_unless_saved, corpus, counter, saved, task="Counting", scheduler=scheduler
    )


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
