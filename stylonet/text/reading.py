"""Takes a corpus through a function as a stream: in parallel, in order, a few texts at a time."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

from stylonet._core import progress
from stylonet._core.workers import parallel_map
from stylonet.corpus import Content, Corpus, Text
from stylonet.corpus.decoding import about
from stylonet.corpus.streaming import as_it_stands
from stylonet.text.glimpses import glimpses
from stylonet.text.languages import stop_lists
from stylonet.text.layers import MissingLayer, has_layer, prose_of
from stylonet.text.pieces import LONG, LongText, Prose

Result = TypeVar("Result")
Seen = tuple[tuple[str, ...], bytes]  # what was removed from a text, and its glimpse
Done = tuple[list[Result], list[Seen]]

_BATCH_BYTES = 1 << 19
_BATCH_TEXTS = 256


class Opened(NamedTuple):
    """A text's `Content`, in the form that analyses take."""

    text: Prose
    encoding: str
    removed: tuple[str, ...]

    @classmethod
    def of(cls, text: Text, data: bytes | None = None) -> "Opened":
        """As `Text.read`, but a very long text leaves memory, to make room for its tokens."""
        if text.size > LONG:
            with about(text.origin):
                data = text.load() if data is None else data
            if plain := as_it_stands(text, data):
                return cls(LongText(plain[0]), plain[1], ())
        content = text.read(data)
        is_long = len(content.text) > LONG and not content.annotation
        prose = LongText([content.text]) if is_long else prose_of(content)
        return cls(prose, content.encoding, content.removed)


def read_each(
    function: Callable[..., Result], corpus: Corpus, *shared: Any, **options: Any
) -> Iterator[Result]:
    """Yield ``function(name, opened, *shared)`` for each text. Options as for `map_unread`."""
    return map_unread(_one_by_one, corpus, function, *shared, **options)


def read_batches(
    function: Callable[..., Result], corpus: Corpus, *shared: Any, **options: Any
) -> Iterator[Result]:
    """Yield ``function(texts, *shared)`` for each batch, which is quicker for short texts."""
    return map_unread(_together, corpus, function, *shared, **options)


def map_unread(
    function: Callable[..., Done[Result]],
    corpus: Corpus,
    *shared: Any,
    task: str,
    scheduler: str | None = None,
    order: Sequence[int] | None = None,
) -> Iterator[Result]:
    """Yield the results of ``function(texts, *shared)``, which reads each batch itself.

    `order` lists the texts to take, if not all as they stand.
    """
    done = 0
    stop_lists()  # before the threads start, or each would build them
    order = range(len(corpus.texts)) if order is None else order
    jobs = _batches([corpus.texts[at] for at in order])
    if scheduler is not None:
        jobs = ([_loaded(text) for text in batch] for batch in jobs)
    with closing(parallel_map(_naming, jobs, function, *shared, scheduler=scheduler)) as batches:
        for results, seen in batches:
            for removed, glimpse in seen:
                text = corpus.texts[order[done]]
                corpus.glimpses[text.name, text.size] = glimpse
                corpus.record_removed(order[done], removed)
                done += 1
            yield from results
            progress.update(task, done, len(order))


def _naming(texts: Sequence[Text], function: Callable[..., Result], *shared: Any) -> Result:
    """`function` of the texts. If one of them lacks the layer that is counted, it is named."""
    try:
        return function(texts, *shared)
    except MissingLayer as error:
        lacking = (text for text in texts if not has_layer(text.read().annotation, error.layer))
        raise error.of(next(lacking, texts[0]).origin) from None


def seen_in(contents: Sequence[Opened | Content]) -> list[Seen]:
    """What a corpus keeps of texts that have been read."""
    found = glimpses([each.text for each in contents])
    return [(each.removed, glimpse) for each, glimpse in zip(contents, found, strict=True)]


def _batches(texts: Sequence[Text]) -> Iterator[Sequence[Text]]:
    first = size = 0
    for last, text in enumerate(texts, 1):
        if text.size > LONG and size:
            yield texts[first : last - 1]
            first, size = last - 1, 0
        size += text.size
        if size >= _BATCH_BYTES or last - first == _BATCH_TEXTS or last == len(texts):
            yield texts[first:last]
            first, size = last, 0


def _loaded(text: Text) -> Text:
    """The text with its bytes inside, since a cluster's workers may not see our files."""
    with about(text.origin):
        return replace(text, load=partial(bytes, text.load()))


def _one_by_one(
    texts: Sequence[Text], function: Callable[..., Result], *shared: Any
) -> Done[Result]:
    read = [(text.name, Opened.of(text)) for text in texts]
    return [function(*each, *shared) for each in read], seen_in([each for _, each in read])


def _together(texts: Sequence[Text], function: Callable[..., Result], *shared: Any) -> Done[Result]:
    # Only a text that is alone may be a `LongText`.
    if len(texts) == 1:
        opened = Opened.of(texts[0])
        return [function([opened.text], *shared)], seen_in([opened])
    contents = [text.read() for text in texts]
    return [function(list(map(prose_of, contents)), *shared)], seen_in(contents)
