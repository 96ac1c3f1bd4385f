"""The table of most frequent words, from which every distance is computed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stylonet._core.errors import InputError, some
from stylonet._core.frames import Frame, as_frame
from stylonet._core.options import AtLeast, Stage, takes_options
from stylonet.corpus import (
    Columns,
    Corpus,
    Value,
    WordTable,
    as_corpus,
    column_of,
    read_word_list,
    stop_words,
)
from stylonet.stylometry.frequencies.rows import Rows
from stylonet.stylometry.settings import FeatureSettings, FrequencyListSettings
from stylonet.text.bags import Bag, Counter
from stylonet.text.counting import KeptBags, count_texts
from stylonet.text.counts import count_words
from stylonet.text.kernels.counting import add_totals, fill_percentages
from stylonet.text.lexicon import Lexicon
from stylonet.text.ranking import most_frequent
from stylonet.text.settings import CountSettings
from stylonet.text.stopwords import is_stopped, stop_tokens

_RANKED = 5000  # as in stylo, culling chooses among this many words, unless more are asked for
_MOST_CELLS = 1_000_000_000


@dataclass(frozen=True, eq=False, repr=False)
class FrequencyTable(Stage):
    """Each selected word's frequency, as a percentage of all the words of a text or sample."""

    names: tuple[str, ...]
    words: tuple[str, ...]  # most frequent first
    values: NDArray[np.float64]  # (n_texts, n_words)
    selections: Mapping[int, NDArray[np.intp]]  # for each culling level, the columns that it keeps
    metadata: Columns  # for each row; samples name their text in the column "work"
    lengths: NDArray[np.int64] | None  # each row's words; unknown for a table of percentages
    origins: NDArray[np.intp]  # each row's text, as a position in the corpus
    corpus: Corpus
    settings: FeatureSettings
    notes: tuple[str, ...]
    parts: tuple[NDArray[np.integer], ...] = ()  # kept by a caller that whitens many times

    def __repr__(self) -> str:
        return f"<FrequencyTable of {len(self.names):,} texts and {len(self.words):,} words>"

    @property
    def settled(self) -> dict[str, Any]:
        """The options that later steps cannot change: the counting, and what was left out."""
        counting = CountSettings.pick(self.settings.values()).values()
        fixed = counting | self.settings.chosen() | {"culling": AtLeast(min(self.settings.culling))}
        features = dict(FeatureSettings.options()).keys() - {"mfw", "seed", "scheduler"}
        return {name: value for name, value in fixed.items() if name in features}

    @property
    def unit(self) -> str:
        """What the rows are called."""
        return "samples" if self.settings.sample_size else "texts"

    def column(self, name: str) -> tuple[Value, ...]:
        """Each row's value in a metadata column. Whole texts are each their own ``work``."""
        return column_of({**self.metadata, "work": self.metadata.get("work", self.names)}, name)

    def to_frame(self) -> Frame:
        """The frequencies, with a row for each text."""
        return as_frame(self.values, self.names, list(self.words))


@takes_options(FrequencyListSettings)
def frequency_table(corpus: Any, *, settings: FeatureSettings) -> FrequencyTable:
    """Count a corpus, and tabulate its most frequent words or n-grams."""
    return as_frequency_table(corpus, settings)


def as_frequency_table(
    source: Any, settings: FeatureSettings, at_least: int = 0, counted: Iterator[Bag] | None = None
) -> FrequencyTable:
    """The table that `settings` need, with `at_least` so many words at each culling level.

    An earlier table keeps its texts, and how they were counted. A caller that counts the texts
    itself passes their bags as `counted`.
    """
    counter = Counter.of(source.settings if isinstance(source, FrequencyTable) else settings)
    stopped = stop_tokens(stop_words(settings), counter.tokenizer)
    if stopped and counter.features == "chars":
        raise InputError("Stop words and pronouns can be left out only with --features words.")
    width = max(at_least, *settings.mfw)
    if isinstance(source, FrequencyTable):
        words = WordTable(source.words, source.values, relative=True)
        corpus = Corpus(source.names, source.metadata, table=words)
        unsampled = replace(settings, sample_size=None, sample_overlap=0, random_samples=None)
        if settings.word_list is None or source.settings.word_list is not None:  # its own ranking
            start_at = settings.start_at - source.settings.start_at + 1
            unsampled = replace(unsampled, word_list=None, start_at=start_at)
        table = _from_table(corpus, unsampled, counter, stopped, width)
        kept = ("lengths", "origins", "corpus")
        return replace(table, settings=settings, **{name: getattr(source, name) for name in kept})
    corpus = as_corpus(source)
    if corpus.table is not None:
        return _from_table(corpus, settings, counter, stopped, width)
    counted = counted or count_texts(corpus, counter, settings.cache, settings.scheduler)
    return _from_texts(corpus, counted, settings, counter, stopped, width)


def _from_texts(
    corpus: Corpus,
    counted: Iterator[Bag],
    settings: FeatureSettings,
    counter: Counter,
    stopped: frozenset[str],
    width: int,
) -> FrequencyTable:
    listed = _listed(settings, counter, stopped)
    with closing(KeptBags(counted)) as bags:
        if listed is None:
            unwanted = partial(Bag.holding, words=Lexicon.of(stopped), ngram=counter.ngram)
            limit = max(_RANKED, settings.start_at - 1 + width)
            ranked = most_frequent(bags, limit, unwanted if stopped else None)
            spreads = {feature: spread for feature, (_, spread) in ranked.items()}
        else:
            spreads = _spreads(bags, listed)
        rows = Rows.of(corpus, bags.shapes, settings)
        features, selections = _select(spreads, len(rows.names), settings, width)
        lexicon, values, first = Lexicon.of(features), np.zeros((len(rows.names), len(features))), 0
        for bag in bags:
            ids = lexicon.find(bag.features())
            fill_percentages(ids, bag.rows, bag.columns, bag.counts, bag.lengths, values[first:])
            first += len(bag.lengths)
    words = tuple(map(counter.label, features))
    return _assemble(corpus, rows, words, values, selections, settings)


def _from_table(
    corpus: Corpus, settings: FeatureSettings, counter: Counter, stopped: frozenset[str], width: int
) -> FrequencyTable:
    assert corpus.table is not None
    if settings.sample_size:
        corpus.require_texts("--sample-size")
    words, cells, lengths = corpus.table.words, corpus.table.values, None
    if not corpus.table.relative:
        ranked = count_words(corpus, keep_case=settings.keep_case)
        words, cells, lengths = ranked.words, ranked.values, ranked.lengths
    rows = Rows.of_table(corpus, cells.sum(axis=1), lengths)
    if settings.ngram > 1 and not any(" " in word for word in words):
        corpus.require_texts("--ngram")
    if settings.features == "chars" and any(len(word) > 2 * settings.ngram - 1 for word in words):
        corpus.require_texts("--features chars")
    position = {word: at for at, word in enumerate(words)}
    if settings.word_list is None:
        candidates = [word for word in words if not is_stopped(word, stopped)]
        candidates = candidates[: max(_RANKED, settings.start_at - 1 + width)]
    else:
        entries = read_word_list(settings.word_list)
        spelled = (e if e in position else counter.label(counter.feature(e)) for e in entries)
        candidates = [word for word in spelled if word and not is_stopped(word, stopped)]
    held = (cells > 0).sum(axis=0).tolist()
    spreads = {word: held[position[word]] if word in position else 0 for word in candidates}
    chosen, selections = _select(spreads, len(corpus), settings, width)
    values = cells[:, [position.get(word, 0) for word in chosen]]
    values = np.array(
        values if isinstance(values, np.ndarray) else values.toarray(), float, order="C"
    )
    values *= [word in position for word in chosen]
    if lengths is not None:
        values = values / lengths[:, None] * 100
    return _assemble(corpus, rows, tuple(chosen), values, selections, settings)


def _listed(
    settings: FeatureSettings, counter: Counter, stopped: frozenset[str]
) -> list[str] | None:
    if settings.word_list is None:
        return None
    features = dict.fromkeys(map(counter.feature, read_word_list(settings.word_list)))
    return [feature for feature in features if feature and not is_stopped(feature, stopped)]


def _spreads(bags: Iterable[Bag], features: Sequence[str]) -> dict[str, int]:
    lexicon, totals = Lexicon.of(features), np.zeros((len(features), 2), np.int64)
    for bag in bags:
        add_totals(lexicon.find(bag.features()), bag.columns, bag.counts, totals)
    return dict(zip(features, totals[:, 1].tolist(), strict=True))


def _select(
    spreads: Mapping[str, int], n_rows: int, settings: FeatureSettings, width: int
) -> tuple[list[str], dict[int, NDArray[np.intp]]]:
    """Cull the ranked words, skip the first few, and take `width`, at each culling level."""
    if not any(spreads.values()):
        raise InputError("No word is left to compare. Check the word list and the stop words.")
    held = np.array(list(spreads.values()))
    ranks = {
        level: np.flatnonzero(held * 100 >= level * n_rows)[settings.start_at - 1 :][:width]
        for level in settings.culling
    }
    used = np.flatnonzero(np.bincount(np.concatenate(list(ranks.values()))))
    if not len(used):
        raise InputError(
            f"--culling {min(ranks)} and --start-at {settings.start_at} leave none of the "
            f"{len(held):,} words. Lower them."
        )
    if n_rows * len(used) > _MOST_CELLS:
        raise InputError(
            f"{n_rows:,} texts by {len(used):,} words is over the limit of {_MOST_CELLS:,} cells. "
            "Lower --mfw."
        )
    words = list(spreads)
    selections = {level: np.searchsorted(used, kept) for level, kept in ranks.items()}
    return [words[rank] for rank in used], selections


def _assemble(
    corpus: Corpus,
    rows: Rows,
    words: tuple[str, ...],
    values: NDArray[np.float64],
    selections: Mapping[int, NDArray[np.intp]],
    settings: FeatureSettings,
) -> FrequencyTable:
    notes = rows.notes
    if unused := [words[at] for at in np.flatnonzero(~values.any(axis=0))]:
        notes += (f"Listed, but found in no text: {some(unused)}.",)
    if foreign := [rows.names[at] for at in np.flatnonzero(~values.any(axis=1))]:
        notes += (f"None of the chosen words occurs in {some(foreign)}: distances mean little.",)
    values.flags.writeable = False
    return FrequencyTable(
        rows.names,
        words,
        values,
        selections,
        rows.metadata,
        rows.lengths,
        rows.origins,
        corpus,
        settings,
        notes,
    )
